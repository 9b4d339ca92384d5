//! The files in `manifests/`, which Smarter applies after it has saved an install.

use super::{is_real_secret, shipped_secret};
use crate::files::Files;
use crate::finding::Finding;
use crate::finding::rules::assets as rule;
use crate::finding::words::quoted;
use crate::platform::names::API_VERSION;
use crate::yaml::{self, Kind, Node};

const LAYOUT: &str = "A resource has `apiVersion: smarter.sh/v1`, `kind`, `spec`, and `metadata` with `name`, \
    `description` and `version`.";

pub fn check(files: &Files, package: &str) -> Vec<Finding> {
    let folder = format!("{package}/manifests");
    let mut findings = Vec::new();
    for (path, file) in files.under(&folder) {
        let name = path[folder.len() + 1..].to_lowercase();
        if !name.contains('/') && [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending)) {
            findings.extend(resource(&file.contents).into_iter().map(|finding| finding.in_file(path)));
        }
    }
    findings
}

fn resource(bytes: &[u8]) -> Vec<Finding> {
    let Ok(text) = str::from_utf8(bytes) else {
        return vec![Finding::new(&rule::RESOURCE_UNREADABLE, "This file is not UTF-8 text.", "Save it as UTF-8.")];
    };
    // JSON may hold tabs, which YAML may not. Laid out anew, it is YAML too.
    let json = serde_json::from_str::<serde_json::Value>(text).ok().map(|value| value.to_string());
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
    [missing_keys(root), api_version(root), secret(root)].into_iter().flatten().collect()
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

fn secret(root: Node) -> Option<Finding> {
    let has_value = at(root, "kind")?.text().eq_ignore_ascii_case("Secret")
        && is_real_secret(at(root, "spec.config.value")?.text());
    has_value.then(|| shipped_secret("This `Secret` has its value in `spec.config.value`"))
}
