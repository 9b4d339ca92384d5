//! Settings and switches.

use std::collections::BTreeSet;

use super::document::Value;
use super::reader::{Reader, Section};
use super::smarter::{advise_on_line_feed, without_final_line_feed};
use super::{Manifest, Setting, SettingType, Spanned, Switch, defaults, secrets};
use crate::finding::rules::manifest as rule;
use crate::finding::spelling;
use crate::finding::words::{any_of, quoted};
use crate::platform::{limits, names};

pub fn settings<'a>(reader: &mut Reader<'a>, sections: &[Section<'a>], manifest: &mut Manifest) {
    let mut seen = BTreeSet::new();
    let read = |section: &Section<'a>| {
        let name = reader.required_text(section, "name", "name = \"api_key\"");
        let name = name.filter(|name| is_setting_name(reader, name) && is_first(reader, &mut seen, name, "setting"));
        let kind = kind(reader, section);
        secrets::note(reader, section, kind, manifest);
        let choices = choices(reader, section, kind);
        let default =
            section.get("default").zip(kind).and_then(|(item, kind)| defaults::read(reader, item, kind, &choices));
        let (description, required) = (description(reader, section), reader.flag(section, "required"));
        Some(Setting { name: name?, kind: kind.unwrap_or_default(), description, default, required, choices })
    };
    manifest.settings = sections.iter().filter_map(read).collect();
}

pub fn switches<'a>(reader: &mut Reader<'a>, sections: &[Section<'a>], slug: Option<&Spanned<String>>) -> Vec<Switch> {
    let mut seen = BTreeSet::new();
    let read = |section: &Section<'a>| {
        let name = reader.required_text(section, "name", "name = \"verbose\"");
        let name =
            name.filter(|name| is_switch_name(reader, name, slug) && is_first(reader, &mut seen, name, "switch"));
        let (description, default) = (description(reader, section), reader.flag(section, "default"));
        Some(Switch { name: name?, description, default })
    };
    sections.iter().filter_map(read).collect()
}

fn description(reader: &mut Reader, section: &Section) -> String {
    reader.optional_text(section, "description").map(|text| text.value).unwrap_or_default()
}

fn is_first(reader: &mut Reader, seen: &mut BTreeSet<String>, name: &Spanned<String>, noun: &str) -> bool {
    let is_first = seen.insert(name.value.clone());
    if !is_first {
        let message = format!("There is already a {noun} named {}.", quoted(&name.value));
        reader.report(&rule::REPEATED_NAME, &name.span, message, "Rename or delete one of the two.");
    }
    is_first
}

fn is_setting_name(reader: &mut Reader, name: &Spanned<String>) -> bool {
    let (text, shown) = (&name.value, quoted(&name.value));
    if names::is_keyword(text) || !names::is_identifier(text) {
        let fault = if names::is_keyword(text) { "it is a Python keyword" } else { "it is not a Python name" };
        let help = "The code reads it as `context.settings.<name>`, so use letters, digits and underscores: `api_key`.";
        reader.report(
            &rule::INVALID_SETTING_NAME,
            &name.span,
            format!("{shown} cannot name a setting: {fault}."),
            help,
        );
        return false;
    }
    if names::breaks_settings(text) {
        let (fault, help) = if text.starts_with('_') {
            ("starts with an underscore", "Start the name with a letter.")
        } else {
            ("is one that Pydantic uses itself", "Choose another name.")
        };
        let message = format!("The name {shown} {fault}, so Smarter cannot hand this setting to the tools.");
        reader.report(&rule::RESERVED_SETTING_NAME, &name.span, message, help);
    }
    true
}

fn is_switch_name(reader: &mut Reader, name: &Spanned<String>, slug: Option<&Spanned<String>>) -> bool {
    if !names::is_switch_name(without_final_line_feed(&name.value)) {
        let help = format!(
            "Use at most {} lowercase letters, digits and underscores, starting with a letter: `dry_run`.",
            limits::SWITCH_NAME_LENGTH
        );
        reader.report(
            &rule::INVALID_SWITCH_NAME,
            &name.span,
            format!("{} cannot name a switch.", quoted(&name.value)),
            help,
        );
        return false;
    }
    advise_on_line_feed(reader, name);
    if slug.is_some_and(|slug| names::qualified_name(&slug.value, &name.value).len() > limits::STORED_SWITCH_LENGTH) {
        reader.too_long(&name.span, "With `ext_` and the slug before it, this name", limits::STORED_SWITCH_LENGTH);
    }
    true
}

/// A misspelled type gives the one that was meant.
fn kind(reader: &mut Reader, section: &Section) -> Option<SettingType> {
    if section.get("type").is_none() {
        return Some(SettingType::default());
    }
    let written = reader.optional_text(section, "type")?;
    if let Some(kind) = SettingType::named(&written.value) {
        return Some(kind);
    }
    let names = SettingType::ALL.map(SettingType::name);
    let meant = match written.value.to_lowercase().as_str() {
        "str" | "text" => Some("string"),
        "int" => Some("integer"),
        "bool" => Some("boolean"),
        "double" | "decimal" => Some("float"),
        "enum" | "select" => Some("choice"),
        "password" | "secretstr" => Some("secret"),
        other => spelling::meant(other, &names),
    };
    let help = meant.map_or_else(|| format!("Use {}.", any_of(&names)), |meant| format!("Write `{meant}`."));
    let edit = meant.map(|meant| reader.replace_text(&written.span, meant));
    let message = format!("{} is not a type of setting.", quoted(&written.value));
    reader.report(&rule::UNKNOWN_SETTING_TYPE, &written.span, message, help).edit = edit;
    SettingType::named(meant?)
}

/// Empty unless every choice could be read.
fn choices<'a>(reader: &mut Reader<'a>, section: &Section<'a>, kind: Option<SettingType>) -> Vec<String> {
    let example = "[\"metric\", \"imperial\"]";
    let item = section.get("choices");
    let choices = item.map(|item| reader.texts(item, "choices", example)).unwrap_or_default();
    let listed =
        item.map_or(Some(0), |item| if let Value::List(items) = &item.value { Some(items.len()) } else { None });
    let location = item.map_or(&section.span, |item| &item.span);
    match kind {
        Some(SettingType::Choice) if listed == Some(0) && reader.document.is_complete => {
            let help = format!("List the allowed values, like `choices = {example}`.");
            reader.report(&rule::NO_CHOICES, location, "This setting is of type `choice`, but has no choices.", help);
        }
        Some(kind) if kind != SettingType::Choice && !choices.is_empty() => {
            let message = format!("Smarter ignores `choices` on a setting of type `{}`.", kind.name());
            reader.report(&rule::IGNORED_KEY, location, message, "Write `type = \"choice\"`, or delete this line.");
        }
        _ => {}
    }
    choices.iter().filter(|_| listed == Some(choices.len())).map(|choice| choice.value.clone()).collect()
}
