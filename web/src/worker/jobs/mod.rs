//! Everything that the worker can be asked to do.

mod check;
mod fix;
mod import;
mod merge;
mod publish;
mod rules;
mod samples;
mod trying;

use serde::{Deserialize, Serialize};

pub use check::{Check, Checked, ReadFile, Snapshot, TestPlatform};
pub use fix::{FixAll, FixOne, Repaired};
pub use import::{DetectedApi, ImportFile, ImportTools, ImportedTools, ListCandidates, PreviewImport};
pub use merge::{ChangedFile, Merge, Merged, Patch, ReadAnswers};
pub use publish::{BuildRelease, CompareReleases, PrepareRelease, ReadRelease, VerifyEntry};
pub use rules::ListRules;
pub use samples::{CheckSample, Sample};
pub use trying::{Confirm, Inspect, Inspected, Keep, LoadedForms, SandboxTask, ZipProject};

/// A file to hand to the user.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Download {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReleaseDownload {
    pub file: Download,
    /// No file that the user edited was left out of it.
    pub has_all_edits: bool,
}
