//! What Try and "Run to confirm" ask of the worker.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;
use serde_json::Value;
use toolsmith::check::confirm::{self, Ending, Run, Runner};
use toolsmith::finding::Finding;
use toolsmith::manifest::{self, EntryPoint, Manifest};
use toolsmith::platform::{Tool, limits};
use toolsmith::workbench::{Recording, Request, SAVED_CALLS_PATH, SavedCall, SavedCalls, SavedCallsError, Secrets};
use toolsmith::{archive, workbench};
use wasm_bindgen::JsValue;

use super::{Checked, Download};
use crate::worker::protocol::encode;
use crate::worker::{Job, JobResult, Workspace};
use toolsmith::describe::{Field, Form};

fn manifest_of(workspace: &Workspace) -> Manifest {
    manifest::read(&workspace.file(manifest::PATH).unwrap_or_default()).0
}

fn saved_calls(workspace: &Workspace) -> Result<SavedCalls, SavedCallsError> {
    SavedCalls::read(workspace.file(SAVED_CALLS_PATH).as_deref())
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Inspect;

/// The project as Try draws it.
#[derive(Serialize, Deserialize)]
pub struct Inspected {
    pub is_complete: bool,
    pub paths: Rc<Vec<String>>,
    /// The paths that the original project lacks.
    pub added: Vec<String>,
    pub package: String,
    /// The file to open first.
    pub main_file: String,
    pub findings: Rc<Vec<Finding>>,
    pub slug: String,
    /// Each tool's entry point and form.
    pub tools: Vec<(String, Form)>,
    pub saved_calls: Result<SavedCalls, SavedCallsError>,
    pub settings: Vec<Field>,
    pub switches: Vec<Field>,
    pub timeout: u32,
}

impl Job for Inspect {
    const NAME: &str = "inspect";
    type Output = Rc<Inspected>;

    fn run(self, workspace: &mut Workspace) -> JobResult<Self::Output> {
        let paths: Vec<String> = workspace.files()?.paths().map(String::from).collect();
        let (manifest, report) = (manifest_of(workspace), workspace.report(false));
        let form = |(index, entry): (usize, &EntryPoint)| {
            let tool = report.tools.as_ref().and_then(|tools| tools.get(index)).cloned().unwrap_or_default();
            (entry.to_string(), Form::of(&Tool { name: tool.name.or_else(|| Some(entry.class.clone())), ..tool }))
        };
        let main_file = workbench::first_file(workspace.files()?, &manifest).unwrap_or_default();
        Ok(Rc::new(Inspected {
            is_complete: workspace.is_complete(),
            main_file,
            paths: paths.into(),
            added: workspace.added().cloned().collect(),
            slug: manifest.slug.map(|slug| slug.value).unwrap_or_default(),
            saved_calls: saved_calls(workspace),
            tools: manifest.tools.iter().enumerate().map(form).collect(),
            findings: report.findings.into(),
            package: manifest.package.map(|package| package.value).unwrap_or_default(),
            settings: manifest.settings.iter().map(Field::of_setting).collect(),
            switches: manifest.switches.iter().map(Field::of_switch).collect(),
            timeout: manifest.timeout.unwrap_or(limits::DEFAULT_TIMEOUT_SECONDS),
        }))
    }
}

/// The forms for the tools in the sandbox's answer.
#[derive(Serialize, Deserialize)]
pub struct LoadedForms(pub String);

impl Job for LoadedForms {
    const NAME: &str = "loaded-forms";
    type Output = Vec<Form>;

    fn run(self, workspace: &mut Workspace) -> JobResult<Vec<Form>> {
        let slug = manifest_of(workspace).slug.map(|slug| slug.value);
        Ok(confirm::loaded_tools(&self.0, slug.as_deref()).iter().map(Form::of).collect())
    }
}

/// Gathers files for the sandbox, and completes its job.
#[derive(Serialize, Deserialize)]
pub enum SandboxTask {
    /// For "Run to confirm".
    Load,
    /// For this job of Try, in JSON, on what a platform would get.
    Release(String),
    Everything(String),
}

#[derive(Serialize, Deserialize)]
pub struct SandboxInput {
    /// Each path with its bytes, which the page only passes on.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub files: JsValue,
    pub job: String,
}

impl Job for SandboxTask {
    const NAME: &str = "sandbox-task";
    type Output = SandboxInput;

    fn run(self, workspace: &mut Workspace) -> JobResult<SandboxInput> {
        let gathered = |files: &mut dyn Iterator<Item = (&str, &[u8])>, job| SandboxInput {
            files: encode(&Vec::from_iter(files.map(|(path, contents)| (path, Bytes::new(contents))))),
            job,
        };
        let (job, takes_all) = match self {
            Self::Load => {
                let (report, files) = (workspace.report(true), workspace.released_files());
                let job = confirm::job(&report, files, workspace.options().platform);
                return Ok(gathered(&mut confirm::loaded_files(&report, files), job));
            }
            Self::Release(job) => (job, workspace.untouched_archive().is_some()),
            Self::Everything(job) => (job, true),
        };
        let mut job: Value = serde_json::from_str(&job)?;
        job["platform"] = confirm::platform_facts(workspace.released_files(), workspace.options().platform);
        let (manifest, files) = (manifest_of(workspace), workspace.files()?);
        let files: Vec<_> =
            if takes_all { files.iter().collect() } else { workbench::for_call(files, &manifest).collect() };
        Ok(gathered(&mut files.into_iter().map(|(path, file)| (path, &*file.contents)), job.to_string()))
    }
}

/// Makes a run of how the sandbox's load ended, and checks the project with it.
#[derive(Serialize, Deserialize)]
pub struct Confirm(pub Ending);

impl Job for Confirm {
    const NAME: &str = "confirm";
    type Output = (Rc<Run>, Rc<Checked>);

    fn run(self, workspace: &mut Workspace) -> JobResult<Self::Output> {
        let (files, platform) = (workspace.released_files(), workspace.options().platform);
        let run = Rc::new(Run::new(&workspace.report(true), files, platform, Runner::Sandbox, self.0));
        workspace.run = Some(run.clone());
        Ok((run, Checked::new(workspace.report(true), true, workspace).into()))
    }
}

/// Gives the files to write, each with its path. The first is the one to show.
#[derive(Serialize, Deserialize)]
pub enum Keep {
    Call(SavedCall, Secrets),
    /// Every saved call but the one with this name.
    CallsWithout(String),
    Test {
        call: SavedCall,
        recording: Recording,
        requests: Vec<Request>,
        secrets: Secrets,
    },
}

impl Job for Keep {
    const NAME: &str = "keep";
    type Output = Vec<(String, String)>;

    fn run(self, workspace: &mut Workspace) -> JobResult<Self::Output> {
        let calls = match self {
            Self::Test { call, recording, requests, secrets } => {
                return Ok(recording.test_files(workspace.files()?, &call, &requests, &secrets)?);
            }
            Self::Call(call, secrets) => saved_calls(workspace)?.with(&call, &secrets)?,
            Self::CallsWithout(name) => saved_calls(workspace)?.without(&name),
        };
        Ok(vec![(SAVED_CALLS_PATH.into(), calls.to_json())])
    }
}

/// Zips the whole project inside a folder of this name.
#[derive(Serialize, Deserialize)]
pub struct ZipProject(pub String);

impl Job for ZipProject {
    const NAME: &str = "zip-project";
    type Output = Download;

    fn run(self, workspace: &mut Workspace) -> JobResult<Download> {
        Ok(Download { bytes: archive::write_project(&self.0, workspace.files()?), name: self.0 + ".zip" })
    }
}
