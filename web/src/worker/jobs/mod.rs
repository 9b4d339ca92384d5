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
use wasm_bindgen::JsValue;

use super::protocol::{decode, encode};
use super::{Job, JobResult, Workspace};
pub use check::{Check, Checked, ReadFile, Snapshot, TestPlatform};
pub use fix::{FixAll, FixOne, Repaired};
pub use import::{DetectedApi, ImportFile, ImportTools, ImportedTools, ListCandidates, PreviewImport};
pub use merge::{ChangedFile, Merge, Merged, Patch};
pub use publish::{BuildRelease, CompareReleases, PrepareRelease, ReadRelease, VerifyEntry};
pub use rules::ListRules;
pub use samples::Sample;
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

pub(super) fn run(name: &str, job: JsValue, workspace: &mut Workspace) -> JobResult<JsValue> {
    let run = match name {
        Check::NAME => run_as::<Check>,
        Confirm::NAME => run_as::<Confirm>,
        FixAll::NAME => run_as::<FixAll>,
        FixOne::NAME => run_as::<FixOne>,
        SandboxTask::NAME => run_as::<SandboxTask>,
        Inspect::NAME => run_as::<Inspect>,
        ImportTools::NAME => run_as::<ImportTools>,
        ListCandidates::NAME => run_as::<ListCandidates>,
        PreviewImport::NAME => run_as::<PreviewImport>,
        Keep::NAME => run_as::<Keep>,
        ListRules::NAME => run_as::<ListRules>,
        LoadedForms::NAME => run_as::<LoadedForms>,
        Merge::NAME => run_as::<Merge>,
        Patch::NAME => run_as::<Patch>,
        ReadFile::NAME => run_as::<ReadFile>,
        Sample::NAME => run_as::<Sample>,
        Snapshot::NAME => run_as::<Snapshot>,
        TestPlatform::NAME => run_as::<TestPlatform>,
        PrepareRelease::NAME => run_as::<PrepareRelease>,
        BuildRelease::NAME => run_as::<BuildRelease>,
        ReadRelease::NAME => run_as::<ReadRelease>,
        CompareReleases::NAME => run_as::<CompareReleases>,
        VerifyEntry::NAME => run_as::<VerifyEntry>,
        ZipProject::NAME => run_as::<ZipProject>,
        _ => return Err(format!("The worker has no job called `{name}`.").into()),
    };
    run(job, workspace)
}

fn run_as<J: Job>(job: JsValue, workspace: &mut Workspace) -> JobResult<JsValue> {
    Ok(encode(&decode::<J>(job)?.run(workspace)?))
}
