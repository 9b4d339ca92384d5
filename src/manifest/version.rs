//! Writes a release's version into the manifest.

use super::document;
use crate::platform::text::toml_string;

/// The manifest with only its version changed, even if that was no valid one. `None` if `version` is not set to text.
pub fn with_version(text: &str, version: &str) -> Option<String> {
    let findings = &mut Vec::new();
    let root = document::build(text, document::parse(text, findings), findings).root;
    let location = &root.get("project")?.value.as_table()?.get("version")?;
    let is_text = matches!(location.value, document::Value::Text(_));
    is_text.then(|| [&text[..location.span.start], &toml_string(version), &text[location.span.end..]].concat())
}
