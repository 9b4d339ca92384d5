//! Building a release, and comparing and verifying it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use toolsmith::publish::{self, Comparison, PreparedRelease, Release, Verification};

use super::{Download, ReleaseDownload};
use crate::worker::{Job, JobResult, Workspace};

/// The open project's release, with this version if one is given.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PrepareRelease(pub Option<String>);

impl Job for PrepareRelease {
    const NAME: &str = "prepare-release";
    type Output = PreparedRelease;

    fn run(self, workspace: &mut Workspace) -> JobResult<PreparedRelease> {
        Ok(workspace.release_source().prepare(self.0.as_deref(), &workspace.options())?)
    }
}

#[derive(Serialize, Deserialize)]
pub struct BuildRelease {
    pub name: String,
    pub version: Option<String>,
}

impl Job for BuildRelease {
    const NAME: &str = "build-release";
    type Output = ReleaseDownload;

    fn run(self, workspace: &mut Workspace) -> JobResult<ReleaseDownload> {
        let bytes = workspace.release_source().build(self.version.as_deref())?.into();
        Ok(ReleaseDownload { file: Download { name: self.name, bytes }, has_all_edits: workspace.are_edits_released() })
    }
}

/// Reads an earlier release's archive.
#[derive(Serialize, Deserialize)]
pub struct ReadRelease(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Job for ReadRelease {
    const NAME: &str = "read-release";
    type Output = Rc<Release>;

    fn run(self, workspace: &mut Workspace) -> JobResult<Rc<Release>> {
        Ok(Release::read(&self.0, &workspace.options()).identified()?.into())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CompareReleases {
    pub previous: Rc<Release>,
    pub next: Rc<Release>,
}

impl Job for CompareReleases {
    const NAME: &str = "compare-releases";
    type Output = Comparison;

    fn run(self, _: &mut Workspace) -> JobResult<Comparison> {
        Ok(publish::compare(&self.previous, &self.next))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct VerifyEntry {
    pub text: String,
    pub file_name: Option<String>,
    pub release: Rc<Release>,
}

impl Job for VerifyEntry {
    const NAME: &str = "verify-entry";
    type Output = Vec<Verification>;

    fn run(self, _: &mut Workspace) -> JobResult<Self::Output> {
        Ok(publish::verify(&self.text, self.file_name.as_deref(), &self.release))
    }
}
