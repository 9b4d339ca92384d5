//! Puts into words what a schema tells the LLM that an argument has no field for.

use serde_json::Value;

use super::convert::Purpose;
use super::prose::{plain, says, sentences};
use super::schema::{MergedSchema, Trail};
use crate::credentials;
use crate::platform::names::is_among;
use crate::recipe::design::{Argument, ArgumentKind};
use crate::recipe::text::tidy;

/// An API's descriptions are written for a reference manual, so they are cut to these lengths.
const ARGUMENT_LENGTH: usize = 400;
const NESTED_LENGTH: usize = 160;
/// The longest default or example that is worth its tokens.
const VALUE_LENGTH: usize = 80;
/// These say how a program stores a number, which is nothing to an LLM.
const STORAGE_FORMATS: &str = "int8 int16 int32 int64 uint8 uint16 uint32 uint64 uint integer float double number";

/// The schema's own words: its title, if that says more than the name does, and its description.
pub fn prose(schema: &MergedSchema, trail: &Trail, purpose: Purpose) -> String {
    let (title, description) = (schema.text("title"), schema.text("description"));
    let is_news = !says(trail.name, title) && !says(description, title);
    if purpose == Purpose::Definition {
        return sentences([if is_news { tidy(title) } else { String::new() }, tidy(description)]);
    }
    // An API's titles are mostly the names of classes.
    let text = if description.is_empty() && is_news && title.contains(' ') { title } else { description };
    plain(text, if trail.level > 1 { NESTED_LENGTH } else { ARGUMENT_LENGTH })
}

/// A sentence for each annotation that `argument` does not show yet.
pub fn remarks(schema: &MergedSchema, trail: &Trail, argument: &Argument, purpose: Purpose) -> Vec<String> {
    let labeled = |label: &str, text: &str| {
        (!text.is_empty() && !says(&argument.description, text)).then(|| format!("{label}: {}.", tidy(text)))
    };
    let has_own_format = |option: &Argument| !option.format.is_empty() || option.kind == ArgumentKind::Date;
    let format = Some(schema.text("format")).filter(|format| {
        !is_among(STORAGE_FORMATS, format) && !has_own_format(argument) && !argument.options.iter().any(has_own_format)
    });
    let default = schema.get("default").filter(|_| argument.default.is_empty()).and_then(short);
    let example =
        example(schema, trail).filter(|_| purpose == Purpose::Definition || argument.kind == ArgumentKind::Text);
    let misplaced_choices = schema.get("enum").filter(|_| argument.kind == ArgumentKind::List);
    let remarks = [
        misplaced_choices.map(|choices| plain(&format!("Choose from {choices}."), ARGUMENT_LENGTH)),
        schema.flag("uniqueItems").then(|| "No item may repeat.".into()).filter(|_| purpose == Purpose::Definition),
        (schema.flag("deprecated") && !says(&argument.description, "deprecated")).then(|| "Deprecated.".into()),
        labeled("Format", format.unwrap_or_default()),
        labeled("Encoding", schema.text("contentEncoding")),
        labeled("Media type", schema.text("contentMediaType")),
        default.map(|default| format!("Default: {default}.")),
        example.and_then(short).and_then(|example| labeled("Example", &example)),
    ];
    remarks.into_iter().flatten().collect()
}

/// `None` too for an example of a key or a password, which Check would report in the generated tests.
pub fn example<'a>(schema: &MergedSchema<'a>, trail: &Trail) -> Option<&'a Value> {
    let name = trail.name.rsplit('.').next().unwrap_or_default();
    let is_credential = |example| !credentials::find("", format!("\"{name}\": {example}").as_bytes(), &[]).is_empty();
    schema.example().filter(|&example| !is_credential(example))
}

/// Says which keys go together, for an object whose alternatives were merged.
pub fn key_groups(variants: &[MergedSchema]) -> Option<String> {
    const MAX_VARIANTS: usize = 12;
    let is_common = |name: &str| variants.iter().all(|variant| variant.required().any(|required| required == name));
    let mut groups: Vec<Vec<&str>> = Vec::new();
    for variant in Some(variants).filter(|variants| (2..=MAX_VARIANTS).contains(&variants.len()))? {
        let mut names = Vec::from_iter(variant.required().take(MAX_VARIANTS).filter(|name| !is_common(name)));
        names.sort_unstable();
        names.dedup();
        if !groups.contains(&names) {
            groups.push(names);
        }
    }
    let written = Vec::from_iter(groups.iter().map(|names| tidy(&names.join(" and "))));
    written.iter().all(|group| !group.is_empty()).then(|| format!("Give {}.", written.join(", or ")))
}

/// Names the keys of an object that are allowed but not described.
pub fn other_keys(names: &[&str]) -> Option<String> {
    (!names.is_empty()).then(|| plain(&format!("Optional keys: {}.", names.join(", ")), ARGUMENT_LENGTH))
}

fn short(value: &Value) -> Option<String> {
    Some(tidy(&value.to_string())).filter(|json| json.len() <= VALUE_LENGTH && !value.is_null() && *value != "")
}
