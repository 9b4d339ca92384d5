//! The `[tool.smarter]` table, except for its settings and switches.

use super::document::Value;
use super::reader::{Item, Reader, Section};
use super::{Manifest, PATH, Spanned, convert, entry_points};
use crate::finding::Edit;
use crate::finding::rules::manifest as rule;
use crate::finding::words::quoted;
use crate::platform::text::title;
use crate::platform::version::{self, Specifiers};
use crate::platform::{limits, names};

pub fn read<'a>(reader: &mut Reader<'a>, section: &Section<'a>, manifest: &mut Manifest) {
    manifest.slug = reader.required_text(section, "slug", "slug = \"weather\"").filter(|text| is_slug(reader, text));
    manifest.package =
        reader.required_text(section, "package", "package = \"weather\"").filter(|text| is_package(reader, text));
    manifest.display_name = display_name(reader, section, manifest.slug.as_ref());
    manifest.requires_smarter = reader.optional_text(section, "requires-smarter").filter(|text| is_range(reader, text));
    manifest.timeout =
        section.get("timeout").map_or(Some(limits::DEFAULT_TIMEOUT_SECONDS), |item| timeout(reader, item));
    manifest.icon = reader.optional_text(section, "icon");
    entry_points::read(reader, section, manifest);
    advise_on_underscores(reader, section);
}

fn advise_on_underscores(reader: &mut Reader, section: &Section) {
    for key in ["display-name", "requires-smarter"].into_iter().filter(|key| section.table.get(key).is_none()) {
        let written = key.replace('-', "_");
        if let Some(entry) = section.table.entries.get(&written) {
            let message = format!("Smarter reads `{written}`, but the registry does not.");
            reader.report(&rule::UNDERSCORE_KEY, &entry.key, message, format!("Write `{key}`.")).edit =
                Some(Edit::replace(format!("Rename `{written}` to `{key}`"), PATH, entry.key.clone(), key));
        }
    }
}

fn is_slug(reader: &mut Reader, slug: &Spanned<String>) -> bool {
    let text = &slug.value;
    if !names::has_slug_shape(without_final_line_feed(text)) {
        let help = "Use lowercase letters and digits, starting with a letter, with single hyphens between \
            words: `date-calculator`.";
        reader.report(&rule::INVALID_SLUG, &slug.span, format!("{} is not a valid slug.", quoted(text)), help);
        return false;
    }
    if text.len() > limits::SLUG_LENGTH {
        let message = format!("The slug has {} characters, and {} is the maximum.", text.len(), limits::SLUG_LENGTH);
        reader.report(
            &rule::INVALID_SLUG,
            &slug.span,
            message,
            "Choose a shorter one. The display name can stay long.",
        );
        return false;
    }
    advise_on_line_feed(reader, slug);
    true
}

/// The `$` of Smarter's patterns lets one final line feed through.
pub fn without_final_line_feed(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

pub fn advise_on_line_feed(reader: &mut Reader, name: &Spanned<String>) {
    if name.value.ends_with('\n') {
        let message =
            format!("{} ends with a line break, which Smarter keeps as part of the name.", quoted(&name.value));
        reader.report(&rule::ODD_VALUE, &name.span, message, "Delete the line break.");
    }
}

fn is_package(reader: &mut Reader, package: &Spanned<String>) -> bool {
    let text = &package.value;
    let (fault, help) = if names::is_keyword(text) {
        ("is a Python keyword, so it cannot name a package", "Rename the package's folder, here and in `tools`.")
    } else if text.contains(['/', '\\', '.']) {
        (
            "is a path, not a package's name",
            "Put the package's folder beside `pyproject.toml`, and write only its name.",
        )
    } else if !names::is_identifier(text) {
        (
            "is not a name that Python can import",
            "Use letters, digits and underscores, starting with a letter: `date_calculator`.",
        )
    } else {
        return true;
    };
    reader.report(&rule::INVALID_PACKAGE, &package.span, format!("{} {fault}.", quoted(text)), help);
    false
}

fn display_name(reader: &mut Reader, section: &Section, slug: Option<&Spanned<String>>) -> Option<String> {
    let derived = slug.and_then(|slug| title(&slug.value.replace('-', " ")));
    if section.get("display-name").is_none() {
        return derived;
    }
    let name = reader.optional_text(section, "display-name")?;
    if name.value.chars().count() > limits::STORED_TEXT_LENGTH {
        reader.too_long(&name.span, "The display name", limits::STORED_TEXT_LENGTH);
    } else if name.value.trim().is_empty() {
        reader.report(&rule::ODD_VALUE, &name.span, "The display name is blank.", "Write a name, or delete the line.");
    }
    if name.value.is_empty() { derived } else { Some(name.value) }
}

fn is_range(reader: &mut Reader, range: &Spanned<String>) -> bool {
    if Specifiers::parse(&range.value).is_some() {
        return true;
    }
    let meant = version::meant(&range.value);
    let help = match &meant {
        Some(meant) => format!("Write {}.", quoted(meant)),
        None => "Write a comparison and a version, such as `>=0.27`, with commas between several.".into(),
    };
    let edit = meant.map(|meant| reader.replace_text(&range.span, &meant));
    let message = format!("{} is not a range of versions.", quoted(&range.value));
    reader.report(&rule::INVALID_SMARTER_RANGE, &range.span, message, help).edit = edit;
    false
}

fn timeout(reader: &mut Reader, item: &Item) -> Option<u32> {
    let (least, most) = limits::TIMEOUT_SECONDS.into_inner();
    let help = format!("Write a whole number of seconds from {least} to {most}, such as `timeout = 30`.");
    let written = quoted(reader.raw(item));
    match convert::lax_integer(&item.value).map(|seconds| seconds as u32) {
        Some(seconds) if limits::TIMEOUT_SECONDS.contains(&seconds) => {
            if !matches!(item.value, Value::Integer { .. }) {
                reader.odd(item, "timeout", &seconds.to_string());
            }
            return Some(seconds);
        }
        Some(_) => {
            let message = format!("The timeout must be from {least} to {most} seconds, not {written}.");
            reader.report(&rule::TIMEOUT_OUT_OF_RANGE, &item.span, message, help);
        }
        None if matches!(item.value, Value::Unreadable) => {}
        None => drop(reader.report(
            &rule::WRONG_TYPE,
            &item.span,
            format!("The timeout {written} is not a whole number."),
            help,
        )),
    }
    None
}
