//! Finds a job by its name. Only checking is in the worker's first download.

use toolsmith_web::chunk;
use toolsmith_web::chunk::NotLoaded;
use toolsmith_web::worker::jobs::*;
use toolsmith_web::worker::protocol::{decode, encode};
use toolsmith_web::worker::{Job, JobResult, Workspace};
use wasm_bindgen::JsValue;

type Runner = fn(JsValue, &mut Workspace) -> JobResult<JsValue>;

macro_rules! from_chunk {
    ($chunk:ident, $job:ty) => {
        chunk!($chunk, Runner, run::<$job>).load().await?
    };
}

pub async fn find(name: &str) -> Result<Runner, NotLoaded> {
    Ok(match name {
        Check::NAME => run::<Check>,
        CheckSample::NAME => run::<CheckSample>,
        ReadFile::NAME => run::<ReadFile>,
        Sample::NAME => run::<Sample>,
        Snapshot::NAME => run::<Snapshot>,
        TestPlatform::NAME => run::<TestPlatform>,
        FixAll::NAME => from_chunk!(releasing, FixAll),
        FixOne::NAME => from_chunk!(releasing, FixOne),
        ListRules::NAME => from_chunk!(releasing, ListRules),
        Confirm::NAME => from_chunk!(trying, Confirm),
        Inspect::NAME => from_chunk!(trying, Inspect),
        Keep::NAME => from_chunk!(trying, Keep),
        LoadedForms::NAME => from_chunk!(trying, LoadedForms),
        SandboxTask::NAME => from_chunk!(trying, SandboxTask),
        ZipProject::NAME => run::<ZipProject>,
        ImportTools::NAME => from_chunk!(importing, ImportTools),
        ListCandidates::NAME => from_chunk!(importing, ListCandidates),
        PreviewImport::NAME => from_chunk!(importing, PreviewImport),
        Merge::NAME => from_chunk!(merging, Merge),
        Patch::NAME => from_chunk!(merging, Patch),
        ReadAnswers::NAME => from_chunk!(merging, ReadAnswers),
        BuildRelease::NAME => from_chunk!(releasing, BuildRelease),
        CompareReleases::NAME => from_chunk!(releasing, CompareReleases),
        PrepareRelease::NAME => from_chunk!(releasing, PrepareRelease),
        ReadRelease::NAME => from_chunk!(releasing, ReadRelease),
        VerifyEntry::NAME => from_chunk!(releasing, VerifyEntry),
        _ => panic!("the worker has no job called {name}"),
    })
}

fn run<J: Job>(job: JsValue, workspace: &mut Workspace) -> JobResult<JsValue> {
    Ok(encode(&decode::<J>(job)?.run(workspace)?))
}
