//! What a pull request adds to the registry. Every value is written so that PyYAML reads it as text.

use super::Release;
use super::url::url_problem;
use crate::package::archive_name;
use crate::platform::{names, placeholders};
use crate::yaml::write;

const REGISTRY: &str = "https://github.com/smarter-sh/extensions-registry";

/// The publisher of the slugs that the registry is known to list.
const OFFICIAL_PUBLISHER: &str = "smarter-sh";

#[derive(Clone, Debug, PartialEq)]
pub struct RegistryEntry {
    slug: String,
    version: String,
    publisher: String,
    archive_url: String,
    sha256: String,
}

impl RegistryEntry {
    pub(super) const KEYS: [&str; 5] = ["slug", "version", "publisher", "archive_url", "sha256"];

    /// `None` if the release is refused, or `publisher_problem` or `url_problem` finds something.
    pub fn new(release: &Release, publisher: &str, archive_url: &str) -> Option<Self> {
        let (slug, version) = (release.slug.clone()?, release.version.clone()?);
        let is_sound = release.refusal.is_none()
            && publisher_problem(publisher, &slug).or(url_problem(archive_url, Some(&version))).is_none();
        let sha256 = release.sha256.clone();
        is_sound.then(|| Self { slug, version, publisher: publisher.into(), archive_url: archive_url.into(), sha256 })
    }

    pub fn file_name(&self) -> String {
        format!("{}.yaml", self.version)
    }

    /// Its path in the registry.
    pub fn path(&self) -> String {
        format!("extensions/{}/{}", self.slug, self.file_name())
    }

    pub fn to_yaml(&self) -> String {
        let values = [&self.slug, &self.version, &self.publisher, &self.archive_url, &self.sha256];
        Self::KEYS.iter().zip(values).map(|(key, value)| format!("{key}: {}\n", write(value))).collect()
    }

    /// What the registry would take, though it looks like a mistake.
    pub fn warning(&self) -> Option<String> {
        if self.version == "0.0.0" {
            return Some("`0.0.0` marks a project that was never released. A first release is usually `1.0.0`.".into());
        }
        let name = archive_name(&self.slug, &self.version);
        let is_named = self.archive_url.contains(&name) || self.archive_url.contains(&percent_encoded(&name));
        (!is_named).then(|| format!("The URL does not name `{name}`. Make sure that it leads to this same archive."))
    }

    /// GitHub's page for a new file in the registry, with this entry filled in.
    pub fn github_link(&self) -> String {
        format!(
            "{REGISTRY}/new/main?filename={}&value={}",
            percent_encoded(&self.path()),
            percent_encoded(&self.to_yaml())
        )
    }
}

/// A newcomer's record in `publishers.yaml`.
pub struct Publisher<'a> {
    pub id: &'a str,
    pub name: &'a str,
    /// Left out when it is empty.
    pub url: &'a str,
}

impl Publisher<'_> {
    /// An item to add at the end of the file.
    pub fn to_yaml(&self) -> String {
        let url = if self.url.is_empty() { String::new() } else { format!("    url: {}\n", write(self.url)) };
        format!("  - id: {}\n    name: {}\n{url}    badge: community\n", write(self.id), write(self.name))
    }
}

/// GitHub's editor for `publishers.yaml` on the branch of a pull request, given as GitHub shows it: `pat:patch-1`.
///
/// A link to the registry's own copy would start a second pull request, and the entry's would then lack its publisher.
pub fn publishers_link(account_and_branch: &str) -> Option<String> {
    let (account, branch) = account_and_branch.split_once(':')?;
    let is_word = |text: &str| !text.is_empty() && !text.contains(char::is_whitespace) && !text.starts_with('.');
    let path = branch.split('/').map(percent_encoded).collect::<Vec<_>>().join("/");
    (is_word(account) && branch.split('/').all(is_word)).then(|| {
        format!("https://github.com/{}/extensions-registry/edit/{path}/publishers.yaml", percent_encoded(account))
    })
}

/// Where GitHub serves the archive of a release: in the homepage's repository, or else in the publisher's.
pub fn archive_url(release: &Release, publisher: &str) -> Option<String> {
    let (owner, repository) = release.homepage.as_deref().and_then(github_repository).unzip();
    let owner = owner.filter(|owner| *owner != placeholders::GITHUB_OWNER).unwrap_or(publisher);
    let repository = repository.or(release.name.as_deref())?;
    let tag = format!("v{}", release.version.as_ref()?);
    let path = [owner, repository, "releases", "download", &tag, &release.file_name()?].map(percent_encoded);
    (!owner.is_empty()).then(|| format!("https://github.com/{}", path.join("/")))
}

fn github_repository(url: &str) -> Option<(&str, &str)> {
    let mut parts =
        url.split_once("://")?.1.trim_start_matches("www.").strip_prefix("github.com/")?.split(['/', '#', '?']);
    let (owner, repository) = (parts.next()?, parts.next()?.trim_end_matches(".git"));
    (!repository.is_empty()).then_some((owner, repository))
}

impl Release {
    /// The publisher's id is the GitHub account in lowercase, by custom.
    pub fn likely_publisher(&self) -> Option<String> {
        let (owner, _) = github_repository(self.homepage.as_ref()?)?;
        (owner != placeholders::GITHUB_OWNER).then(|| owner.to_lowercase())
    }
}

pub fn publisher_problem(id: &str, slug: &str) -> Option<&'static str> {
    if id.is_empty() || is_placeholder(id) {
        Some("Give your id in the registry. A newcomer's is usually their GitHub account, in lowercase.")
    } else if id.contains(|character: char| character.is_whitespace() || "@/".contains(character)) {
        Some("An id is one word, without `@` or `/`, such as `pat-lee`.")
    } else {
        is_taken(slug, id).then_some(
            "The registry lists this slug under `smarter-sh`, so only they can add a version. Choose another slug.",
        )
    }
}

pub(super) fn is_placeholder(id: &str) -> bool {
    let id = id.to_lowercase();
    id.starts_with("your-")
        || id.starts_with("your_")
        || id.contains(['<', '{'])
        || ["todo", "publisher"].contains(&&*id)
}

pub(super) fn is_taken(slug: &str, publisher: &str) -> bool {
    names::LISTED_SLUGS.contains(&slug) && publisher != OFFICIAL_PUBLISHER
}

pub fn website_problem(url: &str) -> Option<&'static str> {
    let is_url = url.starts_with("https://") || url.starts_with("http://");
    (!url.is_empty() && !is_url).then_some("Give the whole URL, starting with `https://`.")
}

fn percent_encoded(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
    text.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}
