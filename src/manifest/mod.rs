//! Reads `pyproject.toml` as Smarter does, and checks it against a platform.

mod assets;
mod compatibility;
mod convert;
mod defaults;
mod document;
mod encoding;
mod entry_points;
mod keys;
mod model;
mod placeholders;
mod project;
mod reader;
mod secrets;
mod settings;
mod smarter;
mod tables;
mod version;
mod wording;

pub use assets::assets;
pub(crate) use assets::{json_as_yaml, resource_files};
pub use compatibility::compatibility;
pub use model::{Author, Dependency, EntryPoint, Manifest, Setting, Spanned, Switch};

pub use crate::platform::SettingType;
pub(crate) use version::with_version;

use crate::finding::{Finding, Severity};
use reader::Reader;

pub const PATH: &str = "pyproject.toml";

/// Gives whatever could be read, and every problem, in the file's order.
pub fn read(bytes: &[u8]) -> (Manifest, Vec<Finding>) {
    let mut manifest = Manifest::default();
    let mut findings = Vec::new();
    if let Some(text) = encoding::decode(bytes, &mut findings) {
        read_text(&text, &mut manifest, &mut findings);
        if text.as_bytes() != bytes {
            // An edit could copy the placeholder for an unreadable byte into the file.
            findings.iter_mut().for_each(|finding| finding.edit = None);
        }
    }
    manifest.has_errors =
        findings.iter().any(|finding| matches!(finding.severity, Severity::Refused | Severity::NeedsRun));
    findings.sort_by_key(|finding| finding.span.as_ref().map(|span| span.start));
    (manifest, findings)
}

fn read_text(text: &str, manifest: &mut Manifest, findings: &mut Vec<Finding>) {
    let mut statements = document::parse(text, findings);
    tables::correct_headers(&mut statements, findings);
    let document = document::build(text, statements, findings);
    let mut reader = Reader::new(&document, findings);
    let sections = keys::sort(&mut reader);
    if let Some(section) = &sections.project {
        project::read(&mut reader, section, manifest);
    }
    if let Some(section) = &sections.smarter {
        smarter::read(&mut reader, section, manifest);
    }
    settings::settings(&mut reader, &sections.settings, manifest);
    manifest.switches = settings::switches(&mut reader, &sections.switches, manifest.slug.as_ref());
    placeholders::advise(&mut reader, manifest);
}
