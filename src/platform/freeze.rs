//! Reads a list of installed libraries: `pip freeze`, a pinned requirements file, or the table of `pip list`.

use super::PlatformError;
use super::marker::Marker;
use super::requirement::{Requirement, normalize_name};
use super::version::Version;

const SHOWN_CHARACTERS: usize = 60;

#[derive(Debug, PartialEq)]
pub(super) enum Installed {
    /// A normalized name, and its version unless it was installed from a URL or a folder.
    Named(String, Option<String>),
    /// The line does not say which library it is, or whether the platform has it.
    Unknown,
}

/// `python` is the platform's version, which a line's marker may ask about.
pub(super) fn read(text: &str, python: &str) -> Result<Vec<Installed>, PlatformError> {
    if text.contains('\0') {
        return Err(PlatformError::ListNotUtf8);
    }
    let mut libraries = Vec::new();
    // pip gives the name of an editable install in a comment above its path.
    let mut announced = None;
    for (index, whole) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let whole =
            without_colors(whole).replace(['\u{feff}', '\u{200b}', '\x1a'], "").replace(char::is_whitespace, " ");
        if let Some(comment) = whole.trim().strip_prefix("# Editable ") {
            announced = comment.split(['(', ')']).nth(1).and_then(named);
        }
        let line =
            [" #", " --hash", " \\"].iter().fold(whole.trim(), |line, end| line.split(end).next().unwrap_or(line));
        if is_noise(line) {
            continue;
        }
        let (entry, applies) = without_marker(line, python);
        let announced = announced.take().filter(|_| entry.starts_with("-e"));
        let library = announced.or_else(|| located(entry)).or_else(|| named(entry)).ok_or_else(|| {
            PlatformError::NotPinned { line: index + 1, text: line.chars().take(SHOWN_CHARACTERS).collect() }
        })?;
        match applies {
            Some(true) => libraries.push(library),
            Some(false) => {}
            None => libraries.push(Installed::Unknown),
        }
    }
    if libraries.is_empty() { Err(PlatformError::ListEmpty) } else { Ok(libraries) }
}

/// uv writes names in bold when it sees a terminal, as under `docker exec -t`.
fn without_colors(line: &str) -> String {
    let mut parts = line.split("\x1b[");
    parts.next().into_iter().chain(parts.map(|part| part.split_once('m').map_or(part, |(_, text)| text))).collect()
}

/// Comments, options that install nothing, the remains of an interrupted upgrade (`~umpy`), the messages of pip and
/// uv, a pasted prompt, and the heading of `pip list`.
fn is_noise(line: &str) -> bool {
    let starts = ["#", "~", "[notice]", "WARNING:", "warning:", "DEPRECATION:", "Using Python", "Package ", "```"];
    let installs = ["-e", "--editable", "-r", "--requirement"].iter().any(|option| line.starts_with(option));
    line.is_empty()
        || (line.starts_with('-') && !installs)
        || starts.iter().any(|start| line.starts_with(start))
        || line.contains("pip freeze")
        || line.contains("pip list")
}

/// The line up to its marker, and whether that holds on the platform, if it does the same on every server.
fn without_marker<'a>(line: &'a str, python: &str) -> (&'a str, Option<bool>) {
    // A URL may hold a semicolon too, so there the marker must follow a space.
    let split =
        if line.contains("://") { line.split_once(" ;").or(line.split_once("; ")) } else { line.split_once(';') };
    let Some((entry, marker)) = split.filter(|(_, marker)| !marker.trim().is_empty()) else {
        return (line.trim_end_matches([';', ' ']), Some(true));
    };
    let [one, other] = Marker::parse(marker).map_or([None; 2], |marker| marker.on_likely_servers(python));
    (entry.trim_end(), one.filter(|_| one == other))
}

/// A line that gives a location instead of a version: a folder, a URL, or another file of requirements.
fn located(entry: &str) -> Option<Installed> {
    let location = entry.trim_start_matches("--editable").trim_start_matches("-e").trim_start_matches([' ', '=']);
    if let Some(requirement) = Requirement::parse(location).ok().filter(|_| location.contains('@')) {
        return Some(Installed::Named(requirement.name, None));
    }
    if let Some((_, egg)) = location.split_once("#egg=").or_else(|| location.split_once("&egg=")) {
        return Some(Installed::Named(normalize_name(egg.split(['&', '[', '=']).next()?), None));
    }
    let is_location = entry.starts_with(['-', '.', '/']) || entry.split(' ').next()?.contains("://");
    is_location.then_some(Installed::Unknown)
}

/// `name==version`, or a row of `pip list`. A version from before PEP 440, such as `2004d`, is kept as written.
fn named(entry: &str) -> Option<Installed> {
    let row = || entry.split_once(' ').filter(|(_, rest)| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    let (name, rest) = entry.split_once("==").or_else(row)?;
    let name = Requirement::parse(name).ok().filter(|bare| bare.specifiers.is_empty())?.name;
    let written = rest.trim_start_matches(['=', ' ']).split(' ').next()?;
    let is_exact = !written.is_empty() && !written.contains(['*', ',', '<', '>', '=']);
    let version = Version::parse(written).map_or_else(|| written.into(), |version| version.to_string());
    is_exact.then_some(Installed::Named(name, Some(version)))
}

#[cfg(test)]
mod tests {
    use super::Installed::Unknown;
    use super::*;

    fn list(text: &str) -> Vec<Installed> {
        read(text, "3.14.8").unwrap()
    }

    fn library(name: &str, version: &str) -> Installed {
        Installed::Named(name.into(), Some(version.to_owned()).filter(|version| !version.is_empty()))
    }

    #[test]
    fn a_list_is_read_however_it_was_made() {
        for text in [
            "PyYAML==6.0.3\n",
            "\x1b[1mpyyaml\x1b[0m==6.0.3",
            "\u{feff}PyYAML==6.0.3\r\n\r\n",
            "$ pip freeze\nWARNING: Ignoring invalid distribution\n~umpy==2.0\nPyYAML == 6.0.3",
            "Using Python 3.14.8 environment at: venv\nwarning: The `x` setting is deprecated\npyyaml==6.0.3",
            "Package Version\n------- -------\nPyYAML  6.0.3\n\n[notice] A new release of pip is available",
            "Package Version Editable project location\n------- ------- ---\nPyYAML  6.0.3   /src/yaml",
            "--index-url https://example.com\npyyaml[c]==6.0.3 ; os_name == 'posix' \\\n    --hash=sha256:00\n    # via x",
            "--extra-index-url https://example.com\n-c constraints.txt\nPyYAML==6.0.3",
        ] {
            assert_eq!(list(text), [library("pyyaml", "6.0.3")], "{text}");
        }
    }

    #[test]
    fn a_library_from_a_url_has_no_version() {
        for text in [
            "b_c @ file:///build/a;b",
            "b-c[x]@git+https://example.com/b.git@1#egg=other ; os_name == 'posix'",
            "-e git+https://example.com/b.git@1#egg=B_c&subdirectory=x",
            "--editable=git+ssh://git@example.com/b.git#subdirectory=x&egg=b.c",
        ] {
            assert_eq!(list(text), [library("b-c", "")], "{text}");
        }
    }

    #[test]
    fn pip_names_an_editable_install_in_a_comment() {
        let text = "# Editable install with no version control (a_b==1.2)\n-e /src/a b\n\
            # Editable Git install (c==2) with either a deleted local remote or invalid URI:\n# '/gone'\n-e c:\\src\\c\n\
            -e /src/d";
        assert_eq!(list(text), [library("a-b", "1.2"), library("c", "2"), Unknown]);
    }

    #[test]
    fn a_location_without_a_name_may_be_any_library() {
        for text in ["-e file:///src/a", "-e .", "-r base.txt", "./a.whl", "git+https://example.com/a.git@1"] {
            assert_eq!(list(text), [Unknown], "{text}");
        }
    }

    #[test]
    fn a_marker_decides_whether_a_line_counts() {
        let text = "a==1 ; python_version < '3.12'\na==2;python_version >= '3.12'\nb==1; sys_platform == 'win32'\n\
            c==1 ; platform_machine == 'x86_64'";
        assert_eq!(list(text), [library("a", "2"), Unknown]);
    }

    #[test]
    fn a_legacy_version_is_kept_as_written() {
        let libraries = [library("a", "2004d"), library("b", "0.23ubuntu1"), library("c", "1.1build1")];
        assert_eq!(list("a===2004d\nb==0.23ubuntu1\nc   1.1build1"), libraries);
    }

    #[test]
    fn anything_else_is_named() {
        let error = |text| read(text, "3.14.8").unwrap_err().to_string();
        for line in ["requests>=2", "requests", "requests==2.*", "command not found"] {
            assert!(read(&format!("a==1\n{line}"), "3.14.8").unwrap_err().to_string().contains("Line 2"), "{line}");
        }
        assert!(error("# nothing\n").contains("empty"));
        assert!(error("a\0=\0=\x001\0").contains("UTF-16"));
    }
}
