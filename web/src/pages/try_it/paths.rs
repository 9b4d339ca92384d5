//! Which paths a new or renamed file may have.

/// The path as it is meant, or what is wrong with it. `others` are the project's other files.
pub fn checked<'a>(typed: &str, others: impl IntoIterator<Item = &'a str>) -> Result<String, String> {
    let path = typed.trim().replace('\\', "/");
    let path = path.strip_prefix("./").unwrap_or(&path);
    if path.is_empty() || path.ends_with('/') {
        return Err("Give the file a name.".into());
    }
    if path.split('/').any(|part| ["", ".", ".."].contains(&part) || part.trim() != part || part.len() > 255) {
        return Err("Give a path inside the project, such as `tests/test_more.py`.".into());
    }
    if let Some(character) = path.chars().find(|&character| character.is_control() || "<>:\"|?*".contains(character)) {
        return Err(format!("Some systems cannot store a name with {character:?} in it."));
    }
    // macOS and Windows take names that differ only in case for the same.
    let is_inside = |inner: &str, outer: &str| {
        let start = inner.get(..outer.len()).filter(|start| start.eq_ignore_ascii_case(outer));
        start.is_some() && matches!(inner.as_bytes().get(outer.len()), None | Some(b'/'))
    };
    match others.into_iter().find(|other| is_inside(path, other) || is_inside(other, path)) {
        Some(other) if other.len() == path.len() => Err(format!("`{other}` exists already.")),
        Some(other) => Err(format!("A file and a folder cannot share a name, and there is `{other}`.")),
        None => Ok(path.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OTHERS: [&str; 2] = ["demo/tools.py", "README.md"];

    #[test]
    fn a_path_is_tidied() {
        assert_eq!(checked(" .\\demo\\tools.pyi ", OTHERS).unwrap(), "demo/tools.pyi");
    }

    #[test]
    fn a_path_that_leaves_the_project_or_clashes_is_refused() {
        for path in ["", "demo/", "/etc/x", "../x", "a//b", "a /b", "C:x", "readme.md", "demo", "README.md/x"] {
            assert!(checked(path, OTHERS).is_err(), "{path}");
        }
    }
}
