//! The `[project]` table.

use super::document::Value;
use super::reader::{Item, Reader, Section};
use super::{Author, Dependency, Manifest, Spanned, convert};
use crate::finding::rules::manifest as rule;
use crate::finding::words::quoted;
use crate::platform::version::{self, Version};
use crate::platform::{Requirement, RequirementError, limits};

pub fn read<'a>(reader: &mut Reader<'a>, section: &Section<'a>, manifest: &mut Manifest) {
    manifest.name = reader.required_text(section, "name", "name = \"smarter-extension-weather\"");
    manifest.version = version(reader, section);
    manifest.description = reader.optional_text(section, "description");
    manifest.requires_python = reader.optional_text(section, "requires-python");
    manifest.homepage = section.get("urls").and_then(|urls| homepage(reader, urls));
    if let Some(item) = section.get("authors") {
        manifest.authors = authors(reader, item);
    }
    if let Some(item) = section.get("license") {
        manifest.license = license(reader, item);
    }
    if let Some(item) = section.get("dependencies") {
        let texts = reader.texts(item, "dependencies", "[\"requests>=2\"]");
        manifest.dependencies = texts.into_iter().filter_map(|text| dependency(reader, text)).collect();
    }
}

fn version<'a>(reader: &mut Reader<'a>, section: &Section<'a>) -> Option<Spanned<String>> {
    if section.get("version").is_none()
        && let Some(dynamic) = section.table.get("dynamic").filter(|dynamic| reader.raw(dynamic).contains("version"))
    {
        let message = "The version is dynamic, but Smarter builds nothing and must find it in this file.";
        let help = "Take `version` out of `dynamic`, and add a line such as `version = \"1.0.0\"`.";
        reader.report(&rule::MISSING_KEY, &dynamic.span, message, help);
        return None;
    }
    let version = reader.required_text(section, "version", "version = \"1.0.0\"")?;
    let (text, location) = (&version.value, &version.span);
    let Some(parsed) = Version::parse(text) else {
        let help = "Write numbers with dots, such as `1.2.0`. A pre-release looks like `1.2.0rc1` or `1.2.0.dev1`.";
        reader.report(
            &rule::INVALID_VERSION,
            location,
            format!("{} is not a version that Python accepts.", quoted(text)),
            help,
        );
        return None;
    };
    let plain = parsed.to_string();
    let plain = plain.trim_start_matches(['v', 'V']);
    if text.chars().count() > limits::STORED_VERSION_LENGTH {
        reader.too_long(location, "The version", limits::STORED_VERSION_LENGTH);
    } else if plain != text {
        let message = format!("Smarter keeps the version {} as written, in file names and URLs too.", quoted(text));
        reader.report(
            &rule::ODD_VALUE,
            location,
            message,
            format!("Write {}, as the registry expects.", quoted(plain)),
        );
    }
    Some(version)
}

fn homepage<'a>(reader: &mut Reader<'a>, urls: &'a Item) -> Option<Spanned<String>> {
    let table = reader.table(urls, "`urls`", "Write `[project.urls]`, with `Homepage = \"https://…\"` below it.")?;
    let mut homepage = None;
    for (label, entry) in &table.entries {
        let url = reader.text(&entry.value, "Each URL");
        if label == "Homepage" || (homepage.is_none() && label.eq_ignore_ascii_case("homepage")) {
            homepage = url;
        }
    }
    homepage
}

fn authors<'a>(reader: &mut Reader<'a>, list: &'a Item) -> Vec<Author> {
    let help = "Write it like `authors = [{ name = \"Pat Lee\", email = \"pat@example.org\" }]`.";
    let mut authors = Vec::new();
    for item in reader.list(list, "authors", help).unwrap_or_default() {
        let Some(table) = reader.table(item, "Each author", help) else { continue };
        let mut field = |key: &str| reader.text(table.get(key)?, &format!("An author's `{key}`"));
        authors.push(Author { name: field("name"), email: field("email") });
    }
    let shown: Vec<_> = authors.iter().filter_map(Author::shown).collect();
    if shown.join(", ").chars().count() > limits::STORED_TEXT_LENGTH {
        reader.too_long(&list.span, "The list of authors", limits::STORED_TEXT_LENGTH);
    }
    authors
}

fn license(reader: &mut Reader, item: &Item) -> Option<String> {
    let item = match &item.value {
        Value::Table(table) => table.get("text").filter(|text| convert::is_truthy(&text.value)).or(table.get("file")),
        _ => Some(item),
    }?;
    let Value::Text(text) = &item.value else {
        reader.wrong_type(item, "The license", "text", "Write it like `license = \"MIT\"`.");
        return None;
    };
    Some(text.to_string())
}

fn dependency(reader: &mut Reader, Spanned { value: text, span }: Spanned<String>) -> Option<Dependency> {
    let error = match Requirement::parse(&text) {
        Ok(requirement) => return Some(Dependency { name: requirement.name, text, span }),
        Err(error) => error,
    };
    let meant = meant_requirement(&text, error);
    let (fault, advice) = match error {
        RequirementError::Name => (
            "does not start with a library's name",
            "Write the name as on PyPI, such as `requests>=2`. Options and paths for pip do not work here.",
        ),
        RequirementError::Extras => ("has a broken list of extras", "Write it like `requests[socks]>=2`."),
        RequirementError::Url => ("has a broken URL", "Write `name @ URL`, with a space before any `;`."),
        RequirementError::Range(_) => {
            ("has no valid range of versions after the name", "Write it like `requests>=2` or `requests>=2,<3`.")
        }
        RequirementError::Marker => (
            "has a broken condition after the `;`",
            "Write it like `requests; python_version >= '3.12'`, with the value in quotes.",
        ),
    };
    let help = meant.as_ref().map_or(advice.into(), |meant| format!("Write {}.", quoted(meant)));
    let edit = meant.map(|meant| reader.replace_text(&span, &meant));
    reader.report(&rule::INVALID_DEPENDENCY, &span, format!("The dependency {} {fault}.", quoted(&text)), help).edit =
        edit;
    None
}

fn meant_requirement(text: &str, error: RequirementError) -> Option<String> {
    let RequirementError::Range(start) = error else { return None };
    let (name, rest) = text.split_at(start);
    let (range, marker) = rest.split_at(rest.find(';').unwrap_or(rest.len()));
    let range = if range.trim().is_empty() { String::new() } else { version::meant(range.trim())? };
    Some(format!("{}{range}{marker}", name.trim())).filter(|meant| Requirement::parse(meant).is_ok())
}
