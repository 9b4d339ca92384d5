//! Compares what two releases can access.

use std::collections::BTreeMap;

use super::{Differences, Impact};
use crate::capabilities::{Capability, CapabilityKind};
use crate::finding::words::quoted;
use crate::publish::Release;

pub(super) fn compare(previous: &Release, next: &Release, found: &mut Differences) {
    let (old, new) = (distinct(previous), distinct(next));
    for (_, item) in new.iter().filter(|(key, _)| !old.contains_key(key)) {
        let risk = if item.high_risk { " This is a high risk." } else { "" };
        let change = if has_name(&old, item) { "is used in a new way" } else { "is new" };
        let message =
            format!("{} {change}, in {}. {}.{risk}", quoted(&item.detail), quoted(&item.location()), item.effect);
        found.add(Impact::NewAccess, message);
    }
    for (_, item) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        let way = if has_name(&new, item) { format!(" in this way: {}", item.effect) } else { String::new() };
        found.add(Impact::Patch, format!("It no longer uses {}{way}.", quoted(&item.detail)));
    }
}

/// By whether the risk is ordinary, then by kind, detail and effect.
type Items<'a> = BTreeMap<(bool, CapabilityKind, &'a str, &'a str), &'a Capability>;

fn has_name(items: &Items, item: &Capability) -> bool {
    items.values().any(|other| other.detail == item.detail)
}

/// Code that has only moved is no difference. A secret, and a URL without a host, are listed as settings already.
fn distinct(release: &Release) -> Items<'_> {
    let is_setting = |item: &Capability| release.settings.iter().any(|setting| setting.name.value == item.detail);
    let items =
        release.capabilities.iter().rev().filter(|item| item.file != crate::manifest::PATH || !is_setting(item));
    items.map(|item| ((!item.high_risk, item.kind, &*item.detail, &*item.effect), item)).collect()
}
