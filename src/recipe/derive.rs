//! Makes a valid name of each kind out of any text. There is none for a text without a Latin letter or a digit.

use super::reserved;
use super::text::{ascii_words, cut};
use crate::platform::{limits, names};

// With these two lengths, `from <package>.tools import <Class>` fits in the generated project's 120 columns.
pub const PACKAGE_LENGTH: usize = 48;
pub const CLASS_LENGTH: usize = 52;
pub const REPOSITORY_LENGTH: usize = 100;

pub fn slug(text: &str) -> Option<String> {
    Some(join(text, "-", limits::SLUG_LENGTH)?.to_ascii_lowercase())
}

pub fn package(text: &str) -> Option<String> {
    let name = join(text, "_", PACKAGE_LENGTH)?.to_ascii_lowercase();
    Some(if reserved::is_package(&name) { name + "_extension" } else { name })
}

pub fn tool_name(text: &str) -> Option<String> {
    join(text, "_", limits::TOOL_NAME_LENGTH)
}

/// As Cookiecutter derives it: each word has one capital, so `get_URL` gives `GetUrl`.
pub fn class(tool_name: &str) -> Option<String> {
    class_keeping_capitals(&tool_name.to_ascii_lowercase())
}

pub fn class_keeping_capitals(text: &str) -> Option<String> {
    let name = capitalized(&join(text, "_", limits::TOOL_NAME_LENGTH)?);
    Some(if reserved::is_class(&name) { name + "Tool" } else { name })
}

/// The words of a text run together, each starting with a capital.
pub fn capitalized(text: &str) -> String {
    ascii_words(text).iter().map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}

/// Lowercase words joined by underscores, so `maxResults` and `Max-Results` both give `max_results`.
pub fn snake_case(text: &str, length: usize) -> Option<String> {
    let mut spaced = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    Some(join(&spaced, "_", length)?.to_ascii_lowercase())
}

/// A name for one of the author's Python modules, without `.py`.
pub fn module(text: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let name = snake_case(text, PACKAGE_LENGTH).unwrap_or_else(|| "logic".into());
    numbered(&if reserved::is_module(&name) { format!("my_{name}") } else { name }, "_", is_taken)
}

pub fn hyphenated(text: &str, length: usize) -> Option<String> {
    let name = cut(&ascii_words(text).join("-"), length).trim_end_matches('-').to_owned();
    (!name.is_empty()).then_some(name)
}

/// The Python name for an argument: its own, if that is possible.
pub fn attribute(name: &str) -> String {
    let is_possible = name.is_ascii() && names::is_identifier(name) && name.starts_with(char::is_lowercase);
    let plain = if is_possible { Some(name.into()) } else { snake_case(name, limits::TOOL_NAME_LENGTH) };
    match plain.unwrap_or_else(|| "value".into()) {
        plain if reserved::is_model_attribute(&plain) => format!("the_{plain}"),
        plain if reserved::is_field(&plain) => plain + "_",
        plain => plain,
    }
}

/// `stem`, or the first of `stem_2`, `stem_3` and so on that is free.
pub fn numbered(stem: &str, separator: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let mut name = stem.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}{separator}{number}");
    }
    name
}

/// As many whole words as fit, starting with a letter.
fn join(text: &str, separator: &str, length: usize) -> Option<String> {
    let mut words = ascii_words(text);
    if words.first()?.starts_with(|first: char| first.is_ascii_digit()) {
        words.insert(0, "my".into());
    }
    let name = words.join(separator);
    if name.len() <= length {
        return Some(name);
    }
    Some(name[..name[..=length].rfind(separator).unwrap_or(length)].into())
}
