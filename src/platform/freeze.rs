//! Reads a list of installed libraries: `pip freeze`, a pinned requirements file, or the table of `pip list`.

use super::requirement::{Requirement, normalise_name};
use super::version::Version;

/// A normalised name, and its version unless it was installed from a URL or a folder.
pub(super) type Installed = (String, Option<String>);

pub(super) fn read(text: &str) -> Result<Vec<Installed>, String> {
    if text.contains('\0') {
        return Err("The list of libraries is not UTF-8 text; it may be UTF-16. Save it as UTF-8.".into());
    }
    let mut libraries = Vec::new();
    for (index, whole) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let line = whole.replace(['\u{feff}', '\u{200b}', '\x1a'], "").replace(char::is_whitespace, " ");
        let line =
            [" #", " --hash", " \\"].iter().fold(line.trim(), |line, end| line.split(end).next().unwrap_or(line));
        if let Some((_, name)) = line.split_once("#egg=") {
            libraries.push((normalise_name(name.split(['&', '[']).next().unwrap_or(name)), None));
        } else if !is_noise(line) {
            libraries.push(library(line).ok_or_else(|| {
                let shown: String = line.chars().take(60).collect();
                format!(
                    "Line {} of the list of libraries, `{shown}`, is not a name with its exact version. \
                     Give the output of `pip freeze`, whose lines look like `requests==2.32.3`.",
                    index + 1
                )
            })?);
        }
    }
    if libraries.is_empty() {
        return Err("The list of libraries is empty. Give the output of `pip freeze` on your platform.".into());
    }
    Ok(libraries)
}

/// Comments, options, pip's own messages, a pasted prompt, and the heading of `pip list`.
fn is_noise(line: &str) -> bool {
    let starts = ["#", "-", "[notice]", "WARNING:", "DEPRECATION:", "Using Python", "Package ", "```"];
    line.is_empty()
        || starts.iter().any(|start| line.starts_with(start))
        || line.contains("pip freeze")
        || line.contains("pip list")
}

fn library(line: &str) -> Option<Installed> {
    let (name, rest) = match line.split_once("==") {
        _ if line.contains(" @ ") => return Some((Requirement::parse(line).ok()?.name, None)),
        Some(pinned) => pinned,
        None => line.split_once(' ')?,
    };
    let version = rest.trim_start_matches(['=', ' ']).split([' ', ';']).next()?;
    let name = Requirement::parse(name).ok().filter(|bare| bare.specifiers.is_empty())?.name;
    Some((name, Some(Version::parse(version)?.to_string())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_however_it_was_made() {
        for text in [
            "PyYAML==6.0.3\n",
            "\u{feff}PyYAML==6.0.3\r\n\r\n",
            "$ pip freeze\nWARNING: Ignoring invalid distribution\nPyYAML == 6.0.3",
            "Package Version\n------- -------\nPyYAML  6.0.3\n\n[notice] A new release of pip is available",
            "--index-url https://example.com\npyyaml[c]==6.0.3 ; os_name == 'posix' \\\n    --hash=sha256:00\n    # via x",
        ] {
            assert_eq!(read(text), Ok(vec![("pyyaml".into(), Some("6.0.3".into()))]), "{text}");
        }
    }

    #[test]
    fn a_library_from_a_url_has_no_version() {
        let text = "a @ file:///build/a\n-e git+https://example.com/b.git@1#egg=B_c&subdirectory=x";
        assert_eq!(read(text), Ok(vec![("a".into(), None), ("b-c".into(), None)]));
    }

    #[test]
    fn anything_else_is_named() {
        assert!(read("a==1\nrequests>=2").unwrap_err().contains("Line 2"));
        assert!(read("# nothing\n").unwrap_err().contains("empty"));
        assert!(read("a\0=\0=\x001\0").unwrap_err().contains("UTF-16"));
    }
}
