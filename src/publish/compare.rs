//! What a release changes for those who use the previous one, and the version that this calls for.

use serde::{Deserialize, Serialize};

use super::{Release, schema};
use crate::finding::words::{quoted, quoted_list};
use crate::manifest::{Setting, SettingType};
use crate::platform::Tool;
use crate::platform::version::{Specifiers, Version};

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Impact {
    Breaks,
    /// It could not be compared.
    Unknown,
    /// Something is new or gone, and what worked still works.
    Compatible,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub impact: Impact,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Worst first.
    pub differences: Vec<Difference>,
    /// The least version that tells users what to expect.
    pub suggested: Option<String>,
    /// The version is not above the previous one, so no platform would offer it as an upgrade.
    pub did_not_rise: bool,
    /// It rose by less than its differences call for.
    pub rose_too_little: bool,
}

#[derive(Default)]
pub(super) struct Differences(pub Vec<Difference>);

impl Differences {
    pub fn add(&mut self, impact: Impact, message: String) {
        self.0.push(Difference { impact, message });
    }
}

pub fn compare(previous: &Release, next: &Release) -> Comparison {
    let mut found = Differences::default();
    identity(previous, next, &mut found);
    match (named_tools(previous), named_tools(next)) {
        (Some(old), Some(new)) => tools(&old, &new, &mut found),
        _ => found.add(Impact::Unknown, "The tools could not be compared, since reading did not find them all.".into()),
    }
    settings(&previous.settings, &next.settings, &mut found);
    switches(previous, next, &mut found);
    let mut differences = found.0;
    differences.sort_by_key(|difference| difference.impact);

    let [old, new] = [previous, next].map(|release| Version::parse(release.version.as_ref()?));
    let least = old.as_ref().map(|old| next_version(old, &differences));
    let did_not_rise = old.is_some() && new.is_some() && new <= old;
    let rose_too_little = !did_not_rise && new.zip(least).is_some_and(|(new, least)| parts(&new) < least);
    let suggested = least.map(|[major, minor, patch]| format!("{major}.{minor}.{patch}"));
    Comparison { differences, suggested, did_not_rise, rose_too_little }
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

fn identity(previous: &Release, next: &Release, found: &mut Differences) {
    if let (Some(old), Some(new)) = (&previous.slug, &next.slug)
        && old != new
    {
        let (old, new) = (quoted(old), quoted(new));
        found.add(
            Impact::Breaks,
            format!(
                "The slug changed from {old} to {new}. That makes another extension, which no LLMClient lists yet."
            ),
        );
    }
    let least = |release: &Release| Specifiers::parse(release.requires_smarter.as_ref()?)?.minimum().cloned();
    if let Some(new) = least(next).filter(|new| Some(new) > least(previous).as_ref()) {
        found.add(
            Impact::Compatible,
            format!("It now needs Smarter {new}. Older platforms stay on the previous release."),
        );
    }
}

type Named<'a> = (&'a str, &'a Tool);

fn named_tools(release: &Release) -> Option<Vec<Named<'_>>> {
    let tools = release.tools.as_ref().filter(|tools| !tools.is_empty())?;
    tools.iter().map(|tool| Some((tool.name.as_deref()?, tool))).collect()
}

fn tools(previous: &[Named], next: &[Named], found: &mut Differences) {
    let mut added: Vec<_> = next.iter().filter(|(name, _)| previous.iter().all(|(old, _)| old != name)).collect();
    for (name, old) in previous {
        let shown = quoted(name);
        let is_alike = |new: &Tool| {
            (old.description.is_some() && old.description == new.description)
                || (old.parameters.is_some() && old.parameters == new.parameters)
        };
        if let Some((_, new)) = next.iter().find(|(new, _)| new == name) {
            match old.parameters.as_ref().zip(new.parameters.as_ref()) {
                Some((old, new)) => schema::compare(name, old, new, found),
                None => found.add(
                    Impact::Unknown,
                    format!("Only running the code can tell whether the arguments of {shown} changed."),
                ),
            }
        } else if let Some(position) = added.iter().position(|(_, new)| is_alike(new)) {
            let new = quoted(added.remove(position).0);
            found.add(
                Impact::Breaks,
                format!(
                    "The tool {shown} is gone, and seems to be renamed to {new}. Prompts that name it stop working."
                ),
            );
        } else {
            found.add(Impact::Breaks, format!("The tool {shown} is gone."));
        }
    }
    for (name, _) in added {
        found.add(Impact::Compatible, format!("The tool {} is new.", quoted(name)));
    }
}

fn settings(previous: &[Setting], next: &[Setting], found: &mut Differences) {
    for new in next {
        let name = quoted(&new.name.value);
        let old = previous.iter().find(|old| old.name.value == new.name.value);
        if new.needs_value() && !old.is_some_and(Setting::needs_value) {
            found.add(
                Impact::Breaks,
                format!("The setting {name} is now required. Upgrading disables the extension until it is set."),
            );
        } else if old.is_none() {
            found.add(Impact::Compatible, format!("The setting {name} is new."));
        }
        let Some(old) = old else { continue };
        let lost: Vec<_> = old.choices.iter().filter(|choice| !new.choices.contains(choice)).collect();
        if old.kind != new.kind {
            let impact = if takes_every_value(old.kind, new.kind) { Impact::Compatible } else { Impact::Breaks };
            found.add(
                impact,
                format!("The setting {name} changed from `{}` to `{}`.", old.kind.name(), new.kind.name()),
            );
        } else if new.kind == SettingType::Choice && !lost.is_empty() {
            found.add(Impact::Breaks, format!("The setting {name} no longer takes {}.", quoted_list(&lost)));
        } else if old.default != new.default && !new.needs_value() {
            found.add(Impact::Compatible, format!("The setting {name} has another default."));
        }
    }
    for old in previous.iter().filter(|old| next.iter().all(|new| new.name.value != old.name.value)) {
        found.add(
            Impact::Compatible,
            format!("The setting {} is gone, so its value is no longer used.", quoted(&old.name.value)),
        );
    }
}

/// Whether whatever an administrator entered for the old type still converts. Secrets are stored apart.
fn takes_every_value(old: SettingType, new: SettingType) -> bool {
    (old, new) == (SettingType::Integer, SettingType::Float)
        || (old != SettingType::Secret && new == SettingType::String)
}

fn switches(previous: &Release, next: &Release, found: &mut Differences) {
    for (release, other, fate) in [(next, previous, "is new"), (previous, next, "is gone, and upgrading deletes it")] {
        for switch in &release.switches {
            if other.switches.iter().all(|kept| kept.name.value != switch.name.value) {
                found.add(Impact::Compatible, format!("The switch {} {fate}.", quoted(&switch.name.value)));
            }
        }
    }
}
