//! What an extension can access once it is installed. Nothing here changes a verdict.
//!
//! `declared` reads the manifest and the SAM files. `code` goes over each Python file of the package, whether or not
//! anything imports it: `uses` collects the names that a file uses, `names` follows them through imports and aliases, and
//! `table` says what each gives access to. `screen` spares the parsing where it can.

mod code;
mod declared;
mod hosts;
mod names;
mod screen;
mod table;
mod uses;

use serde::{Deserialize, Serialize};

use crate::files::Files;
use crate::finding::words::{clipped, count};
use crate::manifest;

const MOST_ITEMS: usize = 1000;
const DETAIL_LENGTH: usize = 200;

/// Goes with every list.
pub const CAVEAT: &str =
    "Installable does not mean safe: this list comes from reading the code, and hidden code can escape it.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CapabilityKind {
    Network,
    Secret,
    Environment,
    Files,
    Subprocess,
    DynamicCode,
    Platform,
    Hook,
    Resource,
    Unread,
}

impl CapabilityKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Network => "Network",
            Self::Secret => "Secrets",
            Self::Environment => "Environment variables",
            Self::Files => "Files",
            Self::Subprocess => "Subprocesses",
            Self::DynamicCode => "Dynamic code",
            Self::Platform => "Smarter/Django internals",
            Self::Hook => "Lifecycle hooks",
            Self::Resource => "Platform resources",
            Self::Unread => "Not read",
        }
    }
}

/// The fields are in the order that a list is sorted by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Capability {
    pub kind: CapabilityKind,
    pub file: String,
    pub line: Option<u32>,
    /// The name that is used, with the host, variable or path if that is known.
    pub detail: String,
    /// What that does, in a few words.
    pub effect: String,
    /// Ordinary extensions do not need it.
    pub high_risk: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Risk {
    Ordinary,
    High,
}

/// A capability without its detail and location.
#[derive(Clone, Copy, PartialEq)]
struct Access(CapabilityKind, Risk, &'static str);

impl Access {
    fn at(self, detail: &str, file: &str, line: Option<u32>) -> Capability {
        let Self(kind, risk, effect) = self;
        let detail = clipped(detail, DETAIL_LENGTH);
        Capability { kind, file: file.into(), line, detail, effect: effect.into(), high_risk: risk == Risk::High }
    }
}

impl Capability {
    /// `file:line`, as far as that is known.
    pub fn location(&self) -> String {
        self.line.map_or_else(|| self.file.clone(), |line| format!("{}:{line}", self.file))
    }
}

/// Sorted by kind, then with the high risks first, then by location. `is_complete` is false if some of the project's
/// files are not in `files`.
pub(crate) fn list(files: &Files, is_complete: bool) -> Vec<Capability> {
    let Some(manifest_bytes) = files.bytes(manifest::PATH) else { return Vec::new() };
    let (manifest, _) = manifest::read(manifest_bytes);
    let mut found = declared::settings(&manifest, manifest_bytes);
    let package = manifest.package.as_ref().map(|package| &*package.value);
    let package = package.filter(|package| files.under(package).next().is_some());
    if let Some(package) = package {
        found.extend(declared::resources(files, package));
        found.extend(code::capabilities(files, package, manifest.lifecycle.is_some()));
    }
    let unread = |effect| Access(CapabilityKind::Unread, Risk::Ordinary, effect);
    if package.is_none() || !is_complete {
        found.push(unread("Some or all of its files were not read").at("The package", manifest::PATH, None));
    }
    found.sort_unstable();
    found.dedup();
    found.sort_by_key(|capability| !capability.high_risk);
    if found.len() > MOST_ITEMS {
        let more = count(found.drain(MOST_ITEMS..).len(), "more item");
        found.push(unread("The list was cut short").at(&more, manifest::PATH, None));
    }
    found.sort_by_key(|capability| capability.kind);
    found
}

/// Turns byte offsets into line numbers.
struct Lines(Vec<usize>);

impl Lines {
    fn of(text: &[u8]) -> Self {
        Self(memchr::memchr_iter(b'\n', text).collect())
    }

    fn at(&self, offset: usize) -> u32 {
        self.0.partition_point(|&line_end| line_end < offset) as u32 + 1
    }
}
