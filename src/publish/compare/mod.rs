//! What a release changes for those who use the previous one, and the version that this calls for.

mod access;
mod keywords;
mod manifest;
mod schema;
mod tools;

use serde::{Deserialize, Serialize};

use super::Release;
use crate::platform::version::Version;

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Impact {
    Breaks,
    /// It can access something new. That alone calls for no larger version.
    NewAccess,
    /// It could not be compared, or its effect is not known.
    Unknown,
    /// Something is new or gone, and what worked still works.
    Compatible,
    /// Nothing that users can do has changed, as with a new description.
    Patch,
}

impl Impact {
    pub fn label(self) -> &'static str {
        match self {
            Self::Breaks => "Breaks",
            Self::NewAccess => "New access",
            Self::Unknown => "Review",
            Self::Compatible => "Compatible",
            Self::Patch => "Patch",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub impact: Impact,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The least version that tells users what to expect.
    pub suggested_version: Option<String>,
    /// Worst first.
    pub differences: Vec<Difference>,
    /// The version is not above the previous one, so no platform would offer it as an upgrade.
    pub did_not_rise: bool,
    /// It rose by less than its differences call for.
    pub rose_too_little: bool,
}

impl Comparison {
    /// What to say in place of an empty list of differences.
    pub const NO_DIFFERENCES: &str =
        "The tools, arguments, settings and switches are the same. What the tools do is not compared.";

    /// Whether the version fits the differences, as a sentence.
    pub fn version_advice(&self, previous: &Release, next: &Release) -> String {
        let [old, new] = [previous, next].map(|release| release.version.as_deref().unwrap_or("This version"));
        if previous.sha256 == next.sha256 {
            "That is this same archive. Choose the release before it.".into()
        } else if self.did_not_rise {
            format!("`{new}` is not above the previous `{old}`, so no platform would offer it as an upgrade.")
        } else if self.rose_too_little {
            format!("`{new}` is a smaller step from `{old}` than these changes call for.")
        } else {
            format!("`{new}` is a fitting step from `{old}`.")
        }
    }
}

#[derive(Default)]
struct Differences(Vec<Difference>);

impl Differences {
    fn add(&mut self, impact: Impact, message: String) {
        self.0.push(Difference { impact, message });
    }
}

/// Lists the differences between two releases, and suggests a version for the second.
///
/// ```
/// use toolsmith::check::Options;
/// use toolsmith::publish::{self, Release};
///
/// let release = |version: &str, more: &str| {
///     let manifest = format!(
///         "project = {{ name = 'demo', version = '{version}' }}\n\
///          [tool.smarter]\nslug = 'demo'\npackage = 'demo'\ntools = ['demo:Hello']\n{more}"
///     );
///     let archive = publish::build(&[("pyproject.toml", manifest)].into_iter().collect(), None).unwrap();
///     Release::read(&archive, &Options::default())
/// };
/// let comparison = publish::compare(&release("1.2.3", ""), &release("1.2.4", "switches = [{ name = 'loud' }]"));
/// assert_eq!(comparison.suggested_version.as_deref(), Some("1.3.0"));
/// ```
pub fn compare(previous: &Release, next: &Release) -> Comparison {
    let mut found = Differences::default();
    manifest::compare(previous, next, &mut found);
    tools::compare(previous, next, &mut found);
    access::compare(previous, next, &mut found);
    let mut differences = found.0;
    differences.sort_by_key(|difference| difference.impact);

    let [old, new] = [previous, next].map(|release| Version::parse(release.version.as_ref()?));
    let least = old.as_ref().map(|old| next_version(old, &differences));
    let did_not_rise = old.is_some() && new.is_some() && new <= old;
    let rose_too_little = !did_not_rise && new.zip(least).is_some_and(|(new, least)| parts(&new) < least);
    let suggested_version = least.map(|[major, minor, patch]| format!("{major}.{minor}.{patch}"));
    // No version makes up for a refusal, so it has no say in the suggestion.
    differences.splice(..0, next.refusal.clone().map(|message| Difference { impact: Impact::Breaks, message }));
    Comparison { suggested_version, differences, did_not_rise, rose_too_little }
}

fn parts(version: &Version) -> [u64; 3] {
    [0, 1, 2].map(|index| version.part(index))
}

/// Semantic versioning, in which the minor number marks a break before 1.0.
fn next_version(previous: &Version, differences: &[Difference]) -> [u64; 3] {
    let has = |impact| differences.iter().any(|difference| difference.impact == impact);
    let [major, minor, patch] = parts(previous);
    // A pre-release has promised nothing yet, so its own release may follow it.
    if previous.is_prerelease() {
        [major, minor, patch]
    } else if has(Impact::Breaks) && major > 0 {
        [major.saturating_add(1), 0, 0]
    } else if has(Impact::Breaks) || has(Impact::Compatible) {
        [major, minor.saturating_add(1), 0]
    } else {
        [major, minor, patch.saturating_add(1)]
    }
}
