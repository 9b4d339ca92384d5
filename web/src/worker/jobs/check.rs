//! Checking a project, and looking into it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use toolsmith::archive::{self, size_text};
use toolsmith::check::Report;
use toolsmith::finding::words::quoted;
use toolsmith::generate::RECIPE_PATH;
use toolsmith::is_secrets_file;
use toolsmith::manifest;

use super::fix::first_lines;
use crate::project::PlatformChoice;
use crate::worker::{Job, JobResult, Workspace};
use toolsmith::check::confirm;
use toolsmith::describe::Card;

/// The most text that the page shows or edits.
const TEXT_BYTES: usize = 4 * 1024 * 1024;

const SANDBOX_PINS: &str = include_str!("../../../sandbox/wheels.txt");

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Check {
    /// For a project that is being typed: it is not zipped, so there is no digest.
    Quick,
    Packed,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Checked {
    pub report: Report,
    pub cards: Vec<Rc<Card>>,
    /// Written in the worker, where `1.0` and `1` are still different numbers.
    pub json: String,
    pub markdown: String,
    pub is_packed: bool,
    /// The project may be edited and packed.
    pub is_complete: bool,
    /// What a release archive leaves out, as lines of a list.
    pub left_out: Vec<String>,
    /// The libraries that loading needs and the sandbox lacks, as pins.
    pub sandbox_lacks: Vec<String>,
    /// Toolsmith generated or adopted it.
    pub has_recipe: bool,
}

impl Checked {
    pub fn new(report: Report, is_packed: bool, workspace: &Workspace) -> Self {
        Self {
            cards: report.tools.iter().flatten().map(|tool| Card::of(tool).into()).collect(),
            json: if is_packed { report.to_json() } else { String::new() },
            markdown: if is_packed { report.to_markdown() } else { String::new() },
            is_packed,
            is_complete: workspace.is_complete(),
            left_out: first_lines(workspace.left_out().iter().map(|path| quoted(path)).collect()),
            sandbox_lacks: confirm::lacking_libraries(&report, workspace.options().platform, SANDBOX_PINS),
            has_recipe: workspace.file(RECIPE_PATH).is_some(),
            report,
        }
    }
}

impl Job for Check {
    const NAME: &str = "check";
    type Output = Checked;

    fn run(self, workspace: &mut Workspace) -> JobResult<Checked> {
        let is_packed = self == Self::Packed;
        Ok(Checked::new(workspace.report(is_packed), is_packed, workspace))
    }
}

/// A file's text, or `None` if it is not UTF-8.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReadFile(pub String);

impl Job for ReadFile {
    const NAME: &str = "read-file";
    type Output = Option<Rc<str>>;

    fn run(self, workspace: &mut Workspace) -> JobResult<Self::Output> {
        let bytes = workspace.file(&self.0).ok_or("This file's contents were not read.")?;
        if bytes.len() > TEXT_BYTES {
            return Err(
                format!("This file is too large to show: the limit is {}.", size_text(TEXT_BYTES as u64)).into()
            );
        }
        Ok(str::from_utf8(&bytes).ok().map(Rc::from))
    }
}

/// An unedited dropped project as one file, made of what was read from the disk, which may have changed since.
/// It is for storage, so it has no file of secrets.
#[derive(Serialize, Deserialize)]
pub struct Snapshot;

impl Job for Snapshot {
    const NAME: &str = "snapshot";
    /// The file, and the paths that it leaves out.
    type Output = (ByteBuf, Vec<String>);

    fn run(self, workspace: &mut Workspace) -> JobResult<Self::Output> {
        let mut files = workspace.files()?.clone();
        let secrets = Vec::from_iter(files.paths().filter(|path| is_secrets_file(path)).map(String::from));
        secrets.iter().for_each(|path| drop(files.remove(path)));
        let bytes = match workspace.untouched_archive() {
            Some(archive) if secrets.is_empty() => archive.to_vec(),
            _ if workspace.is_lone_manifest() => workspace.file(manifest::PATH).unwrap_or_default(),
            _ => archive::write_project("project", &files),
        };
        Ok((bytes.into(), secrets))
    }
}

/// Says what is wrong with a choice of platform.
#[derive(Serialize, Deserialize)]
pub struct TestPlatform(pub PlatformChoice);

impl Job for TestPlatform {
    const NAME: &str = "test-platform";
    type Output = ();

    fn run(self, _: &mut Workspace) -> JobResult<()> {
        Ok(self.0.platform().map(drop)?)
    }
}
