//! `tools` and `lifecycle`, which name classes as `<module>:<class>`.

use std::collections::BTreeSet;

use super::document::Value;
use super::reader::{Reader, Section};
use super::smarter::without_final_line_feed;
use super::{EntryPoint, Manifest, Spanned};
use crate::finding::rules::manifest as rule;
use crate::finding::words::quoted;
use crate::platform::names;

pub fn read<'a>(reader: &mut Reader<'a>, section: &Section<'a>, manifest: &mut Manifest) {
    // What follows from a package's bad name is not reported again.
    let written_package = match section.get("package").map(|item| &item.value) {
        Some(Value::Text(name)) => Some(name.as_str()),
        _ => None,
    };
    let package = manifest.package.as_ref().map(|package| package.value.as_str());
    let read = |reader: &mut Reader, text: Spanned<String>| match written_package {
        Some(bad) if package.is_none() && text.value.starts_with(bad) => None,
        _ => entry_point(reader, text, package),
    };
    let example = format!("[\"{}.tools:MyTool\"]", package.unwrap_or("weather"));
    if let Some(item) = reader.required(section, "tools", &format!("tools = {example}")) {
        if matches!(&item.value, Value::List(items) if items.is_empty()) {
            let help = format!("List each tool's class, like `tools = {example}`.");
            reader.report(&rule::NO_TOOLS, &item.span, "`tools` is empty, and an extension needs at least one.", help);
        }
        let mut seen = BTreeSet::new();
        for text in reader.texts(item, "tools", &example) {
            if seen.insert(text.value.clone()) {
                manifest.tools.extend(read(reader, text));
            } else {
                let message = format!("The tool {} is listed twice.", quoted(&text.value));
                reader.report(&rule::REPEATED_NAME, &text.span, message, "Delete one, or correct its class.");
            }
        }
    }
    // Smarter takes an empty `lifecycle` for none.
    let lifecycle = reader.optional_text(section, "lifecycle").filter(|text| !text.value.is_empty());
    manifest.lifecycle = lifecycle.and_then(|text| read(reader, text));
}

fn entry_point(
    reader: &mut Reader,
    Spanned { value: text, span }: Spanned<String>,
    package: Option<&str>,
) -> Option<EntryPoint> {
    let (message, meant) = match split(without_final_line_feed(&text)) {
        Some((module, _)) if package.is_none_or(|package| is_inside(module, package)) => {
            let class = text[module.len() + 1..].into();
            return Some(EntryPoint { module: module.into(), class, span });
        }
        Some((module, _)) => (
            format!("The module {} is not in the package {}.", quoted(module), quoted(package.unwrap_or_default())),
            None,
        ),
        None if !text.is_ascii() => {
            (format!("{} has letters outside ASCII, which Smarter does not take here.", quoted(&text)), None)
        }
        None => (
            format!("{} is not of the form `module:Class`.", quoted(&text)),
            package.and_then(|package| meant(&text, package)),
        ),
    };
    let help = match &meant {
        Some(meant) => format!("Write {}.", quoted(meant)),
        None => format!(
            "Start with the package and end with the class, like `{}.tools:MyTool`.",
            package.unwrap_or("weather")
        ),
    };
    let edit = meant.map(|meant| reader.replace_text(&span, &meant));
    reader.report(&rule::INVALID_ENTRY_POINT, &span, message, help).edit = edit;
    None
}

fn split(text: &str) -> Option<(&str, &str)> {
    let (module, class) = text.split_once(':')?;
    (text.is_ascii() && module.split('.').chain([class]).all(names::is_identifier)).then_some((module, class))
}

fn is_inside(module: &str, package: &str) -> bool {
    module.split('.').next() == Some(package)
}

/// Fixes the punctuation of `demo.tools.Hello`, `demo/tools.py:Hello` or `.tools:Hello`.
fn meant(text: &str, package: &str) -> Option<String> {
    let text = text.replace(' ', "").replace("::", ":").replace(".py:", ":").replace(['/', '\\'], ".");
    let (module, class) = text
        .split_once(':')
        .or_else(|| text.rsplit_once('.').filter(|(_, class)| class.starts_with(char::is_uppercase)))?;
    let meant = format!("{}{module}:{class}", if module.starts_with('.') { package } else { "" });
    split(&meant).is_some_and(|(module, _)| is_inside(module, package)).then_some(meant)
}
