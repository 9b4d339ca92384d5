//! The manifest and compatibility stages, and the package's other files.

mod assets;
mod causes;
mod edits;
mod sturdiness;

use crate::support::MANIFEST as VALID;
use toolsmith::finding::{Change, Finding};
use toolsmith::manifest;
use toolsmith::platform::Platform;

fn findings(bytes: impl AsRef<[u8]>) -> Vec<Finding> {
    let (manifest, findings) = manifest::read(bytes.as_ref());
    [findings, manifest::compatibility(&manifest, Platform::newest())].concat()
}

fn rules(bytes: impl AsRef<[u8]>) -> Vec<String> {
    findings(bytes).into_iter().map(|finding| finding.rule.to_string()).collect()
}

/// The valid manifest with more lines at its end.
fn ending(lines: &str) -> String {
    format!("{VALID}{lines}")
}

/// The valid manifest with more lines in `[project]`.
fn project(lines: &str) -> String {
    VALID.replace("\n\n[tool", &format!("\n{lines}\n\n[tool"))
}

/// Applies one edit at a time, until none is offered.
fn repaired(bytes: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut bytes = bytes.into();
    for _ in 0..100 {
        let Some(edit) = findings(&bytes).into_iter().find_map(|finding| finding.edit) else { return bytes };
        let Change::Text { replacements, .. } = edit.change else { panic!("a manifest's edits are to its text") };
        for replacement in replacements.into_iter().rev() {
            bytes.splice(replacement.span, replacement.text.into_bytes());
        }
    }
    panic!("the edits never end: {}", String::from_utf8_lossy(&bytes));
}
