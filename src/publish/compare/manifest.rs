//! Compares what two manifests declare.

use super::{Differences, Impact};
use crate::finding::words::{quoted, quoted_list};
use crate::manifest::{Setting, SettingType, Switch};
use crate::platform::version::Specifiers;
use crate::publish::Release;

pub(super) fn compare(previous: &Release, next: &Release, found: &mut Differences) {
    slug(previous, next, found);
    if previous.has_manifest_errors || next.has_manifest_errors {
        return found.add(Impact::Unknown, "The manifests could not be compared, since Smarter refuses one.".into());
    }
    requirements(previous, next, found);
    details(previous, next, found);
    settings(&previous.settings, &next.settings, found);
    switches(&previous.switches, &next.switches, found);
}

fn slug(previous: &Release, next: &Release, found: &mut Differences) {
    if previous.slug != next.slug {
        let change = change("slug", previous.slug.as_deref(), next.slug.as_deref());
        found.add(Impact::Breaks, format!("{change} That makes another extension, which no LLMClient lists yet."));
    }
}

fn requirements(previous: &Release, next: &Release, found: &mut Differences) {
    let least = |release: &Release| Specifiers::parse(release.requires_smarter.as_ref()?)?.minimum().cloned();
    let raised = least(next).filter(|new| Some(new) > least(previous).as_ref());
    if let Some(new) = &raised {
        let message = format!("It now needs Smarter {new}. Older platforms stay on the previous release.");
        found.add(Impact::Compatible, message);
    }
    let smarter =
        raised.is_none().then_some(("`requires-smarter`", &previous.requires_smarter, &next.requires_smarter));
    let python = ("`requires-python`", &previous.requires_python, &next.requires_python);
    for (key, old, new) in smarter.into_iter().chain([python]).filter(|(_, old, new)| old != new) {
        found.add(Impact::Unknown, change(&format!("range in {key}"), old.as_deref(), new.as_deref()));
    }
    for new in missing_from(&previous.dependencies, &next.dependencies) {
        found.add(Impact::Unknown, format!("It now depends on {}, which a platform must have.", quoted(new)));
    }
    for old in missing_from(&next.dependencies, &previous.dependencies) {
        found.add(Impact::Patch, format!("It no longer depends on {}.", quoted(old)));
    }
}

fn details(previous: &Release, next: &Release, found: &mut Differences) {
    let details = |release: &Release| {
        [
            (Impact::Unknown, "timeout", release.timeout.map(|seconds| seconds.to_string())),
            (Impact::Unknown, "license", release.license.clone()),
            (Impact::Patch, "display name", release.display_name.clone()),
            (Impact::Patch, "description", release.description.clone()),
            (Impact::Patch, "author", release.author.clone()),
            (Impact::Patch, "homepage", release.homepage.clone()),
        ]
    };
    for ((impact, what, old), (.., new)) in details(previous).into_iter().zip(details(next)) {
        if old != new {
            found.add(impact, change(what, old.as_deref(), new.as_deref()));
        }
    }
}

fn change(what: &str, old: Option<&str>, new: Option<&str>) -> String {
    let [old, new] = [old, new].map(|value| value.map_or("nothing".into(), quoted));
    format!("The {what} changed from {old} to {new}.")
}

/// The items of `list` that `other` lacks.
fn missing_from<'a>(other: &[String], list: &'a [String]) -> Vec<&'a String> {
    list.iter().filter(|item| !other.contains(item)).collect()
}

fn settings(previous: &[Setting], next: &[Setting], found: &mut Differences) {
    for new in next {
        let old = previous.iter().find(|old| old.name.value == new.name.value);
        let mut add =
            |impact, clause: &str| found.add(impact, format!("The setting {} {clause}.", quoted(&new.name.value)));
        if new.needs_value() && !old.is_some_and(Setting::needs_value) {
            add(Impact::Breaks, "is now required. Upgrading disables the extension until it is set");
        } else if old.is_none() {
            add(Impact::Compatible, "is new");
        }
        if let Some(old) = old {
            setting(old, new, &mut add);
        }
    }
    for old in previous.iter().filter(|old| next.iter().all(|new| new.name.value != old.name.value)) {
        let message = format!("The setting {} is gone, so its value is no longer used.", quoted(&old.name.value));
        found.add(Impact::Compatible, message);
    }
}

/// `add` takes the end of a sentence about the setting.
fn setting(old: &Setting, new: &Setting, add: &mut dyn FnMut(Impact, &str)) {
    if old.kind != new.kind {
        let impact = if takes_every_value(old.kind, new.kind) { Impact::Compatible } else { Impact::Breaks };
        add(impact, &format!("changed from `{}` to `{}`", old.kind.name(), new.kind.name()));
    } else if new.kind == SettingType::Choice {
        let (lost, gained) = (missing_from(&new.choices, &old.choices), missing_from(&old.choices, &new.choices));
        if !lost.is_empty() {
            add(Impact::Breaks, &format!("no longer takes {}", quoted_list(&lost)));
        }
        if !gained.is_empty() {
            add(Impact::Compatible, &format!("now also takes {}", quoted_list(&gained)));
        }
    }
    if old.required && !new.required {
        add(Impact::Compatible, "is now optional");
    } else if new.required && !old.required && !new.needs_value() {
        add(Impact::Unknown, "is now marked as required, though it has a default");
    }
    if old.default != new.default && !new.needs_value() {
        add(Impact::Compatible, "has another default");
    }
    if old.description != new.description {
        add(Impact::Patch, "has another description");
    }
}

/// Whether whatever an administrator entered for the old type still converts. Secrets are stored apart.
fn takes_every_value(old: SettingType, new: SettingType) -> bool {
    (old, new) == (SettingType::Integer, SettingType::Float)
        || (old != SettingType::Secret && new == SettingType::String)
}

fn switches(previous: &[Switch], next: &[Switch], found: &mut Differences) {
    let mut add = |impact, switch: &Switch, clause| {
        found.add(impact, format!("The switch {} {clause}.", quoted(&switch.name.value)));
    };
    for new in next {
        let Some(old) = previous.iter().find(|old| old.name.value == new.name.value) else {
            add(Impact::Compatible, new, "is new");
            continue;
        };
        if old.default != new.default {
            add(Impact::Compatible, new, if new.default { "is now on by default" } else { "is now off by default" });
        }
        if old.description != new.description {
            add(Impact::Patch, new, "has another description");
        }
    }
    for old in previous.iter().filter(|old| next.iter().all(|new| new.name.value != old.name.value)) {
        add(Impact::Compatible, old, "is gone, and upgrading deletes it");
    }
}
