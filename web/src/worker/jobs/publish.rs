//! Building a release, and comparing and verifying it.

use std::borrow::Cow;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use toolsmith::manifest;
use toolsmith::publish::{self, Comparison, Release, Verification};

use super::Download;
use crate::worker::{Job, JobResult, Workspace};

/// The open project's release, with this version if one is given.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PrepareRelease(pub Option<String>);

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Prepared {
    pub release: Rc<Release>,
    /// It is the dropped archive, byte for byte.
    pub is_dropped_file: bool,
    /// Why the version could not be set. `release` then has the manifest's own.
    pub version_problem: Option<String>,
}

impl Job for PrepareRelease {
    const NAME: &str = "prepare-release";
    type Output = Rc<Prepared>;

    fn run(self, workspace: &mut Workspace) -> JobResult<Rc<Prepared>> {
        let (bytes, version_problem) = match archive(workspace, self.0.as_deref()) {
            Ok(bytes) => (bytes, None),
            Err(problem) => (archive(workspace, None)?, Some(problem.to_string())),
        };
        let release = Release::read(&bytes, &workspace.options()).into();
        Ok(Prepared { release, is_dropped_file: matches!(bytes, Cow::Borrowed(_)), version_problem }.into())
    }
}

#[derive(Serialize, Deserialize)]
pub struct BuildRelease {
    pub name: String,
    pub version: Option<String>,
}

impl Job for BuildRelease {
    const NAME: &str = "build-release";
    type Output = Download;

    fn run(self, workspace: &mut Workspace) -> JobResult<Download> {
        Ok(Download { name: self.name, bytes: archive(workspace, self.version.as_deref())?.into() })
    }
}

/// A dropped archive's own bytes, for as long as nothing in it has to change.
fn archive<'a>(workspace: &'a Workspace, version: Option<&str>) -> JobResult<Cow<'a, [u8]>> {
    let own = manifest::read(&workspace.file(manifest::PATH).unwrap_or_default()).0.version;
    let version = version.filter(|version| own.is_none_or(|own| own.value != *version));
    match workspace.untouched_archive() {
        Some(bytes) if version.is_none() => Ok(bytes.into()),
        _ if workspace.is_lone_manifest() => {
            Err("A manifest alone is no release. Drop the project's folder or zip.".into())
        }
        _ if !workspace.is_complete() => Err("Part of this project could not be read, so no archive is built.".into()),
        _ => Ok(publish::build(workspace.released_files(), version)?.into()),
    }
}

/// Reads an earlier release's archive.
#[derive(Serialize, Deserialize)]
pub struct ReadRelease(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Job for ReadRelease {
    const NAME: &str = "read-release";
    type Output = Rc<Release>;

    fn run(self, workspace: &mut Workspace) -> JobResult<Rc<Release>> {
        let release = Release::read(&self.0, &workspace.options());
        match (&release.slug, &release.version, &release.refusal) {
            (None, _, Some(refusal)) | (_, None, Some(refusal)) => Err(format!("That is no release. {refusal}").into()),
            _ => Ok(release.into()),
        }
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
