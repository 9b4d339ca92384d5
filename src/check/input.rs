//! What a path or a dropped file is taken for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    Archive,
    Folder,
    Manifest,
}

impl InputKind {
    /// Any file but a manifest is checked as a zip, so that the report can say what it is instead.
    ///
    /// ```
    /// use toolsmith::check::InputKind;
    ///
    /// // Notepad adds `.txt`.
    /// assert_eq!(InputKind::of_file("Pyproject.TOML.txt"), InputKind::Manifest);
    /// assert_eq!(InputKind::of_file("demo.tar.gz"), InputKind::Archive);
    /// ```
    pub fn of_file(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        if name.ends_with(".toml") || name.ends_with(".toml.txt") { Self::Manifest } else { Self::Archive }
    }
}
