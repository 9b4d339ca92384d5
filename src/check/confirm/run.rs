//! One load in real Python, and which projects its result holds for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::answer::{LoadOutcome, RunResult};
use super::loaded_files;
use crate::check::Report;
use crate::files::{Files, sha256};
use crate::manifest;
use crate::platform::Platform;

/// How much of the archive's digest is in the name under which Smarter imports the package.
const DIGEST_IN_NAME: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub(super) runner: Runner,
    pub(super) ending: Ending,
    fingerprint: Fingerprint,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Runner {
    Sandbox,
    /// The path of the command's Python.
    Python(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The JSON from `toolsmith_load/`.
    Answered(String),
    /// A sentence on why there is no answer.
    Broke(String),
    /// No Python of the platform's version was found. This is the version that was, if any.
    WrongPython(Option<String>),
}

/// All that a load can depend on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Fingerprint {
    platform: String,
    package: String,
    /// The manifest's slug, tools and lifecycle.
    entry_points: Vec<String>,
    /// The digests of the archive, of the manifest, and of each other file.
    archive: String,
    manifest: String,
    files: BTreeMap<String, String>,
}

impl Run {
    /// `report` is the check that the run's job was made from.
    pub fn new(report: &Report, files: &Files, platform: &Platform, runner: Runner, ending: Ending) -> Self {
        Self { runner, ending, fingerprint: Fingerprint::of(report, files, platform) }
    }

    /// Whether a load of these files would end the same way. The manifest's other values, such as the version that
    /// Publish sets, matter only to code that reads them.
    pub(super) fn holds(&self, answer: &RunResult, report: &Report, files: &Files, platform: &Platform) -> bool {
        let (then, now) = (&self.fingerprint, Fingerprint::of(report, files, platform));
        let is_same_job =
            (&then.platform, &then.package, &then.entry_points) == (&now.platform, &now.package, &now.entry_points);
        let has_same_files = match answer.outcome {
            // Leaving out what is beside the package, as a repair does, fixes no failure.
            LoadOutcome::Refused(_) => {
                let folder = format!("{}/", then.package);
                now.files.iter().all(|(path, digest)| then.files.get(path) == Some(digest))
                    && then.files.keys().all(|path| !path.starts_with(&folder) || now.files.contains_key(path))
            }
            _ => then.files == now.files && (then.archive == now.archive || !self.names_the_archive()),
        };
        is_same_job && has_same_files && (then.manifest == now.manifest || !answer.read_manifest)
    }

    /// Two models of one name are told apart in a schema by their modules, whose names hold part of the digest.
    fn names_the_archive(&self) -> bool {
        let part = self.fingerprint.archive.get(..DIGEST_IN_NAME);
        matches!((&self.ending, part), (Ending::Answered(answer), Some(part)) if answer.contains(part))
    }
}

impl Fingerprint {
    fn of(report: &Report, files: &Files, platform: &Platform) -> Self {
        let mut digests: BTreeMap<_, _> =
            loaded_files(report, files).map(|(path, contents)| (path.to_owned(), sha256(contents))).collect();
        let manifest = super::manifest_of(files);
        let entries = manifest.tools.iter().map(|entry| ("tool", entry));
        let entries = entries.chain(manifest.lifecycle.iter().map(|entry| ("lifecycle", entry)));
        let entries = entries.map(|(kind, entry)| format!("{kind} {}:{}", entry.module, entry.class));
        Self {
            platform: sha256(super::platform_facts(files, platform).to_string().as_bytes()) + &platform.smarter_version,
            package: manifest.package.map(|package| package.value).unwrap_or_default(),
            entry_points: manifest.slug.map(|slug| slug.value).into_iter().chain(entries).collect(),
            archive: report.sha256.clone().unwrap_or_default(),
            manifest: digests.remove(manifest::PATH).unwrap_or_default(),
            files: digests,
        }
    }
}
