//! The files in `manifests/`, which Smarter applies after it has saved an install.

use crate::files::Files;
use crate::finding::rules::assets as rule;
use crate::finding::words::quoted;
use crate::finding::{Edit, Finding, Span};
use crate::platform::limits;
use crate::platform::names::API_VERSION;
use crate::yaml::{self, Kind, Node};

const LAYOUT: &str = "A resource has `apiVersion: smarter.sh/v1`, `kind`, `spec`, and `metadata` with `name`, \
    `description` and `version`.";

/// The path and contents of each file that Smarter applies.
pub fn resource_files<'a>(files: &'a Files, package: &str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    let folder = format!("{package}/manifests");
    files.under(&folder).map(|(path, file)| (path, &file.contents[..])).filter(move |(path, _)| {
        let name = path[folder.len() + 1..].to_lowercase();
        !name.contains('/') && [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending))
    })
}

/// JSON may hold tabs, which YAML may not. Reformatted, it is YAML too.
pub fn json_as_yaml(text: &str) -> Option<String> {
    serde_json::from_str::<serde_json::Value>(text).ok().map(|value| value.to_string())
}

pub fn check(files: &Files, package: &str) -> Vec<Finding> {
    let findings = |(path, bytes)| resource(path, bytes).into_iter().map(move |finding| finding.in_file(path));
    resource_files(files, package).flat_map(findings).collect()
}

fn resource(path: &str, bytes: &[u8]) -> Vec<Finding> {
    let Ok(text) = str::from_utf8(bytes) else {
        return vec![Finding::new(&rule::RESOURCE_UNREADABLE, "This file is not UTF-8 text.", "Save it as UTF-8.")];
    };
    let json = json_as_yaml(text);
    let document = match yaml::load(json.as_deref().unwrap_or(text)) {
        Ok(document) => document,
        Err(error) if error.is_certain && json.is_none() => {
            let help = "The file holds one resource. Indent with spaces, and put quotes around text that has `: \
                ` or starts with a sign.";
            let finding =
                Finding::new(&rule::RESOURCE_UNREADABLE, format!("This file cannot be read: {}.", error.cause), help);
            return vec![Finding { span: Some(error.span), ..finding }];
        }
        Err(_) => return Vec::new(),
    };
    let Some(root) = document.root().filter(|root| root.kind() == Kind::Mapping) else {
        return vec![Finding::new(&rule::RESOURCE_INCOMPLETE, "This file describes no resource.", LAYOUT)];
    };
    [missing_keys(root), api_version(root), name(root, text), version(root, path, text)].into_iter().flatten().collect()
}

fn at<'a>(root: Node<'a>, path: &str) -> Option<Node<'a>> {
    path.split('.').try_fold(root, Node::get).filter(|node| node.kind() != Kind::Null)
}

fn missing_keys(root: Node) -> Option<Finding> {
    let metadata: &[&str] = match at(root, "metadata") {
        Some(_) => &["metadata.name", "metadata.description", "metadata.version"],
        None => &["metadata"],
    };
    let required = [&["apiVersion", "kind"], metadata, &["spec"]].concat();
    let missing: Vec<_> = required.into_iter().filter(|path| at(root, path).is_none()).map(quoted).collect();
    let message = format!("This resource lacks {}.", missing.join(", "));
    (!missing.is_empty()).then(|| Finding::new(&rule::RESOURCE_INCOMPLETE, message, LAYOUT))
}

fn api_version(root: Node) -> Option<Finding> {
    let version = at(root, "apiVersion").filter(|version| version.text() != API_VERSION)?;
    let message = format!("Smarter does not know the `apiVersion` {}.", quoted(version.text()));
    Some(Finding::new(&rule::RESOURCE_INCOMPLETE, message, format!("Write `{API_VERSION}`.")))
}

fn name(root: Node, text: &str) -> Option<Finding> {
    let name = at(root, "metadata.name")?;
    let (length, most) = (name.text().chars().count(), limits::RESOURCE_NAME_LENGTH);
    let message = match name.kind() {
        Kind::Text if length <= most => return None,
        Kind::Text => format!("The resource's name has {length} characters, and {most} is the maximum."),
        kind => format!("The resource's name must be text, but is {}.", kind.description()),
    };
    let finding = Finding::new(&rule::RESOURCE_METADATA, message, "Write a short name, such as `demo_chat`.");
    Some(Finding { span: location(name, text), ..finding })
}

fn version(root: Node, path: &str, text: &str) -> Option<Finding> {
    let version = at(root, "metadata.version").filter(|it| it.kind() != Kind::Text || !is_semantic(it.text()))?;
    let message = match version.kind() {
        Kind::Text => format!("The resource's version, {}, is not a semantic version.", quoted(version.text())),
        kind => format!("The resource's version must be text, but is {}.", kind.description()),
    };
    let bare = version.text().trim_start_matches(['v', 'V']);
    let meant = ["", ".0", ".0.0"].map(|zeros| format!("{bare}{zeros}")).into_iter().find(|it| is_semantic(it));
    let span = location(version, text);
    let edit = meant
        .as_ref()
        .zip(span.clone())
        .map(|(meant, span)| Edit::replace(format!("Write `{meant}`"), path, span, format!("\"{meant}\"")));
    let help = format!("Write three numbers, as in `\"{}\"`.", meant.as_deref().unwrap_or("1.0.0"));
    Some(Finding { span, edit, ..Finding::new(&rule::RESOURCE_METADATA, message, help) })
}

/// As semver.org defines it: `1.2.3`, perhaps with `-rc.1` and `+build`.
fn is_semantic(version: &str) -> bool {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = |part: &str| part == "0" || (!part.is_empty() && !part.starts_with('0') && is_digits(part));
    let is_word =
        |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let (version, build) = version.split_once('+').unwrap_or((version, "0"));
    let (numbers, prerelease) = version.split_once('-').unwrap_or((version, "0"));
    numbers.split('.').count() == 3
        && numbers.split('.').all(is_number)
        && prerelease.split('.').all(|part| is_word(part) && (is_number(part) || !is_digits(part)))
        && build.split('.').all(is_word)
}

/// Where a scalar is written. The parser may have been given reformatted text, so its span is verified.
fn location(scalar: Node, text: &str) -> Option<Span> {
    let written = text.get(scalar.span())?;
    (!scalar.text().is_empty() && written.trim_matches(['"', '\'']) == scalar.text()).then(|| scalar.span())
}
