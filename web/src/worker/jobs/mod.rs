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

use super::{Job, JobResult, Workspace};

pub use check::{Check, Checked, ReadFile, Snapshot, TestPlatform};
pub use fix::{FixAll, FixOne, Repaired};
pub use import::{DetectedApi, ImportFile, ImportTools, ImportedTools, ListCandidates, PreviewImport};
pub use merge::{ChangedFile, Merge, Merged, Patch, ReadAnswers};
pub use publish::{BuildRelease, CompareReleases, PrepareRelease, ReadRelease, VerifyEntry};
pub use rules::ListRules;
pub use samples::Sample;
pub use trying::{Confirm, Inspect, Inspected, Keep, LoadedForms, SandboxTask, ZipProject};

/// Does nothing, and so is answered as soon as the worker has loaded.
#[derive(Serialize, Deserialize)]
pub struct Ping;

impl Job for Ping {
    const NAME: &str = "ping";
    type Output = ();

    fn run(self, _: &mut Workspace) -> JobResult<()> {
        Ok(())
    }
}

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
