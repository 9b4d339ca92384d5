//! What is wrong with the URL of a release's archive, as far as its text shows.

use super::Release;
use crate::platform::placeholders;
use crate::platform::version::Version;

/// `version` is the archive's.
pub fn url_problem(url: &str, version: Option<&str>) -> Option<&'static str> {
    if url.is_empty() {
        return Some("Give the URL of the attached zip. On GitHub, it follows from the publisher id.");
    }
    let Some(parts) = Parts::of(url) else { return Some("The registry takes only a URL that starts with `https://`.") };
    if url.contains(|character: char| character.is_whitespace() || character.is_control()) {
        Some("A URL has no spaces. Copy the link of the attached file from the release's page.")
    } else if url.contains(placeholders::GITHUB_OWNER) {
        Some("`your-github-account` is a placeholder.")
    } else if url.contains(['<', '>', '{', '}']) {
        Some("This URL still has a placeholder in brackets.")
    } else if parts.file_name().ends_with(".sha256") {
        Some("This is the URL of the checksum file. Copy the link of the zip itself.")
    } else if matches!(parts.in_repository(), Some(["releases", "latest", ..])) {
        Some("This URL changes with each release. Use the one that names the version.")
    } else if matches!(parts.in_repository(), Some(["archive" | "zipball", "refs", "heads", ..])) {
        Some("This zip of a branch changes with each commit. Copy the link of the attached zip itself.")
    } else if parts.is_web_page() {
        Some("This is the URL of a web page. Copy the link of the attached zip itself.")
    } else if is_other_version(parts.version_in_name(), version) {
        Some("This URL names the zip of another version.")
    } else {
        None
    }
}

/// What may be right, but is more likely a mistake.
pub(super) fn url_doubt(url: &str, release: &Release) -> Option<&'static str> {
    let parts = Parts::of(url)?;
    let name = parts.file_name().replace("%2B", "+");
    match parts.in_repository() {
        Some(["releases", "download", tag, ..]) if is_other_version(Some(tag), release.version.as_deref()) => {
            Some("The URL is under the tag of another version.")
        }
        Some(["archive" | "zipball", ..]) => {
            Some("This is GitHub's own zip of the source code, whose digest is not that of an attached archive.")
        }
        _ if release.file_name().is_some_and(|expected| expected != name) => {
            Some("The URL does not end in this archive's `<slug>-<version>.zip`. Make sure that it serves this one.")
        }
        _ => None,
    }
}

fn is_other_version(written: Option<&str>, version: Option<&str>) -> bool {
    let [written, version] = [written, version].map(|text| Version::parse(text?));
    written.zip(version).is_some_and(|(written, version)| written != version)
}

struct Parts<'a> {
    host: &'a str,
    path: Vec<&'a str>,
}

impl<'a> Parts<'a> {
    fn of(url: &'a str) -> Option<Self> {
        let mut segments = url.strip_prefix("https://")?.split(['?', '#']).next()?.split('/');
        let host = segments.next().filter(|host| !host.is_empty())?;
        Some(Self { host, path: segments.filter(|segment| !segment.is_empty()).collect() })
    }

    fn file_name(&self) -> &'a str {
        self.path.last().unwrap_or(&"")
    }

    /// The `1.2.0-rc1` of `demo-1.2.0-rc1.zip`. A number without a dot may as well be the end of a slug.
    fn version_in_name(&self) -> Option<&'a str> {
        let stem = self.file_name().strip_suffix(".zip")?;
        let before_dot = &stem[..stem.find('.')?];
        Some(&stem[before_dot.rfind(['-', '_']).map_or(0, |separator| separator + 1)..])
    }

    /// On GitHub, the path after the owner and the repository.
    fn in_repository(&self) -> Option<&[&'a str]> {
        (self.host.trim_start_matches("www.") == "github.com").then(|| self.path.get(2..).unwrap_or_default())
    }

    fn is_web_page(&self) -> bool {
        match self.in_repository() {
            Some(["releases", "download", _, _, ..] | ["archive" | "raw" | "files" | "zipball", _, ..]) => false,
            Some(_) => !self.path.starts_with(&["user-attachments"]),
            None => self.path.is_empty(),
        }
    }
}
