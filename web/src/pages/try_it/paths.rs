//! Which paths a new or renamed file may have.

use std::fmt;

#[derive(Debug)]
pub enum PathError {
    NoName,
    OutsideProject,
    Character(char),
    Exists(String),
    FileAndFolder(String),
}

impl fmt::Display for PathError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoName => write!(formatter, "Give the file a name."),
            Self::OutsideProject => write!(formatter, "Give a path inside the project, such as `tests/test_more.py`."),
            Self::Character(character) => {
                write!(formatter, "Some systems cannot store a name with {character:?} in it.")
            }
            Self::Exists(other) => write!(formatter, "`{other}` exists already."),
            Self::FileAndFolder(other) => {
                write!(formatter, "A file and a folder cannot share a name, and there is `{other}`.")
            }
        }
    }
}

impl std::error::Error for PathError {}

/// Normalizes a typed path. `others` are the project's other files.
pub fn validate<'a>(typed: &str, others: impl IntoIterator<Item = &'a str>) -> Result<String, PathError> {
    let path = typed.trim().replace('\\', "/");
    let path = path.strip_prefix("./").unwrap_or(&path);
    if path.is_empty() || path.ends_with('/') {
        return Err(PathError::NoName);
    }
    if path.split('/').any(|part| ["", ".", ".."].contains(&part) || part.trim() != part || part.len() > 255) {
        return Err(PathError::OutsideProject);
    }
    if let Some(character) = path.chars().find(|&character| character.is_control() || "<>:\"|?*".contains(character)) {
        return Err(PathError::Character(character));
    }
    // macOS and Windows treat names that differ only in case as the same.
    let is_inside = |inner: &str, outer: &str| {
        let start = inner.get(..outer.len()).filter(|start| start.eq_ignore_ascii_case(outer));
        start.is_some() && matches!(inner.as_bytes().get(outer.len()), None | Some(b'/'))
    };
    match others.into_iter().find(|other| is_inside(path, other) || is_inside(other, path)) {
        Some(other) if other.len() == path.len() => Err(PathError::Exists(other.into())),
        Some(other) => Err(PathError::FileAndFolder(other.into())),
        None => Ok(path.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OTHERS: [&str; 2] = ["demo/tools.py", "README.md"];

    #[test]
    fn a_path_is_tidied() {
        assert_eq!(validate(" .\\demo\\tools.pyi ", OTHERS).unwrap(), "demo/tools.pyi");
    }

    #[test]
    fn a_path_that_leaves_the_project_or_clashes_is_refused() {
        for path in ["", "demo/", "/etc/x", "../x", "a//b", "a /b", "C:x", "readme.md", "demo", "README.md/x"] {
            assert!(validate(path, OTHERS).is_err(), "{path}");
        }
    }
}
