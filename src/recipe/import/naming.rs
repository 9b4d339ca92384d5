//! Gives imported tools names and descriptions that Smarter accepts.

use std::collections::{BTreeMap, BTreeSet};

use crate::finding::words::quoted;
use crate::platform::{limits, names};
use crate::recipe::derive;
use crate::recipe::design::Tool;
use crate::recipe::text::{cut, tidy};

/// A valid name for each of `given`, different from the others and from `taken`. A name that can stay always does.
pub fn unique_names(given: &[&str], taken: &[&str]) -> Vec<String> {
    let mut used: BTreeSet<String> = taken.iter().map(|&name| name.into()).collect();
    let can_stay: Vec<bool> = given.iter().map(|&name| names::is_tool_name(name) && used.insert(name.into())).collect();
    // Thousands of tools may have the same name, so the search for a free number goes on where it ended.
    let mut last_numbers: BTreeMap<String, usize> = BTreeMap::new();
    let rename = |(&name, can_stay): (&&str, bool)| {
        if can_stay {
            return name.into();
        }
        let plain = derive::tool_name(name).unwrap_or_else(|| "tool".into());
        let stem = if used.contains(&plain) { cut(&plain, limits::TOOL_NAME_LENGTH - 8) } else { &plain };
        let number = last_numbers.entry(stem.into()).or_insert(1);
        let mut name = stem.to_owned();
        while used.contains(&name) {
            *number += 1;
            name = format!("{stem}_{number}");
        }
        used.insert(name.clone());
        name
    };
    given.iter().zip(can_stay).map(rename).collect()
}

pub fn renaming_note(old: &str, new: &str) -> String {
    let reason = if names::is_tool_name(old) {
        "another tool has that name"
    } else {
        "a tool's name has up to 48 letters, digits and underscores"
    };
    format!("{} is now {}: {reason}.", quoted(old), quoted(new))
}

pub fn make_valid(added: &mut [Tool], existing: &[Tool], notes: &mut Vec<String>) {
    fn names(tools: &[Tool]) -> Vec<&str> {
        tools.iter().map(|tool| tool.name.trim()).collect()
    }
    let unique = unique_names(&names(added), &names(existing));
    for (tool, name) in added.iter_mut().zip(unique) {
        if tool.name != name {
            notes.push(renaming_note(&tool.name, &name));
        }
        tool.description = description(&tool.description, &name, notes);
        tool.name = name;
    }
}

fn description(given: &str, name: &str, notes: &mut Vec<String>) -> String {
    let given = tidy(given);
    if given.is_empty() {
        notes.push(format!("{} has no description, so one was made from its name. Write a better one.", quoted(name)));
        let words = derive::snake_case(name, limits::DESCRIPTION_LENGTH).unwrap_or_default().replace('_', " ");
        return format!("The {words} tool.");
    }
    let kept = cut(&given, limits::DESCRIPTION_LENGTH);
    if kept.len() < given.len() {
        notes.push(format!("{}: the description was cut to the 1,024 characters that Smarter keeps.", quoted(name)));
    }
    kept.trim_end().into()
}
