//! Runs Smarter's four stages and builds the report.

pub mod confirm;
mod definitions;
mod gather;
mod input;
mod layout;
mod leaks;
mod left_out;
mod locate;
mod markdown;
mod mentions;
mod names;
mod project;
mod release;
mod report;
mod stages;
mod unpack;

use std::io;

use serde::{Deserialize, Serialize};

use crate::archive::{READ_LIMIT_BYTES, unread_finding};
use crate::capabilities;
use crate::files::{Files, sha256};
use crate::finding::{Finding, RuleId, Severity, Stage, rules};
use crate::package::Folder;
use crate::platform::Platform;
pub use input::InputKind;
pub use leaks::Leaks;
pub(crate) use left_out::{left_out, named_in_code};
pub use locate::locate;
use project::{ArchiveStage, Extracted};
pub use project::{Completeness, Provenance};
pub use release::ReleaseBlocker;
pub use report::{CheckedBy, Extension, FileEntry, PlatformName, Report, Sizes, StageResult, Stages, Verdict};

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub platform: &'a Platform,
    /// The rules whose findings are left out. Refusals stay, and the verdict is the same.
    pub ignore: &'a [RuleId],
    /// A load in real Python, which settles the code stage if it holds for the files that are checked.
    pub run: Option<&'a confirm::Run>,
}

impl Options<'_> {
    pub(crate) fn reports(&self, finding: &Finding) -> bool {
        finding.severity == Severity::Refused || !self.ignore.contains(&finding.rule)
    }
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { platform: Platform::newest(), ignore: &[], run: None }
    }
}

/// The stage that is running. The archive stage counts bytes; for the others both numbers are 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: Stage,
    pub done: u64,
    pub total: u64,
}

#[derive(Clone, Debug)]
pub struct CheckedProject {
    pub report: Report,
    /// The project as it was meant: unwrapped, with the manifest and the package in their places. The report's paths
    /// are these. From a folder, only what a release holds.
    pub files: Files,
    pub completeness: Completeness,
    pub origin: Provenance,
    /// What a release archive would leave out: files, and folders with a final `/`.
    pub left_out: Vec<String>,
    /// What a run's result must not show.
    pub leaks: Leaks,
    /// The archive that a folder was packed into.
    pub release: Option<Vec<u8>>,
}

impl CheckedProject {
    /// Whether `files` holds all that a release needs. Otherwise they must not be packed.
    pub fn is_complete(&self) -> bool {
        self.completeness == Completeness::Complete
    }

    fn with_capabilities(mut self) -> Self {
        self.report.capabilities = capabilities::list(&self.files, self.is_complete());
        self.leaks.conceal_in_capabilities(&mut self.report.capabilities);
        self
    }
}

/// A check that reached no files.
impl From<Report> for CheckedProject {
    fn from(report: Report) -> Self {
        let (files, origin, left_out, leaks) = Default::default();
        Self { report, files, completeness: Completeness::Partial, origin, left_out, leaks, release: None }
    }
}

/// The report for a file that is too large to be worth reading, if it is.
pub fn unread(size: u64, options: &Options) -> Option<Report> {
    (size > READ_LIMIT_BYTES).then(|| {
        let sizes = Some(Sizes::unread(size));
        stages::run(Extracted { sizes, ..Extracted::refused(unread_finding(size)) }, None, options, &mut |_| ()).report
    })
}

/// Checks a zip.
///
/// ```
/// use toolsmith::check::{self, Options, Verdict};
///
/// let report = check::archive(b"<html>Not found</html>", &Options::default(), &mut |_| ()).report;
/// assert_eq!((report.verdict, report.findings[0].rule.as_str()), (Verdict::Invalid, "not-a-zip"));
/// ```
pub fn archive(bytes: &[u8], options: &Options, progress: &mut dyn FnMut(Progress)) -> CheckedProject {
    zip(bytes, |bytes| Some(sha256(bytes)), options, progress)
}

/// The same for a caller that fills in the report's `sha256` itself.
pub fn archive_without_digest(bytes: &[u8], options: &Options, progress: &mut dyn FnMut(Progress)) -> CheckedProject {
    zip(bytes, |_| None, options, progress)
}

fn zip(
    bytes: &[u8],
    digest: fn(&[u8]) -> Option<String>,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> CheckedProject {
    if let Some(report) = unread(bytes.len() as u64, options) {
        return report.into();
    }
    let project = unpack::unpack(bytes, &mut |done, total| progress(Progress { stage: Stage::Archive, done, total }));
    stages::run(Extracted { archive_stage: ArchiveStage::Ran, ..project }, digest(bytes), options, progress)
        .with_capabilities()
}

/// Packages a folder as Smarter would, and checks that.
///
/// ```
/// use toolsmith::check::{self, Options};
/// use toolsmith::files::Files;
///
/// let folder = Files::from_iter([("README.md", "Not an extension.")]);
/// let checked = check::folder(&folder, &Options::default(), &mut |_| ())?;
/// assert_eq!(checked.report.findings[0].rule.as_str(), "manifest-missing");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn folder(
    folder: &dyn Folder,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> io::Result<CheckedProject> {
    let mut project =
        gather::gather(folder, &mut |done, total| progress(Progress { stage: Stage::Archive, done, total }))?;
    let release = gather::pack(&mut project);
    let checked = stages::run(project, release.as_deref().map(sha256), options, progress);
    Ok(CheckedProject { release, ..checked }.with_capabilities())
}

/// Packages a project in memory, and checks that.
pub fn files(files: &Files, options: &Options) -> CheckedProject {
    folder(files, options, &mut |_| ()).expect("files in memory can be read")
}

/// The same without the packing and the capabilities, which are the slow parts.
pub(crate) fn unpacked(files: &Files, options: &Options) -> CheckedProject {
    let mut project = gather::gather(files, &mut |_, _| ()).expect("files in memory can be read");
    gather::estimate_archive_stage(&mut project);
    stages::run(project, None, options, &mut |_| ())
}

/// The report for a project that is being edited. Nothing is zipped, so it has no digest, and skips the archive
/// stage of a project that might not fit. It lists all the files, also those that a release leaves out, and no capabilities.
pub fn project(project: &Files, options: &Options) -> Report {
    Report { files: FileEntry::list(project), ..unpacked(project, options).report }
}

/// Checks a `pyproject.toml` alone, which can settle only two of the stages.
///
/// ```
/// use toolsmith::check::{self, Options, StageResult};
///
/// let stages = check::manifest(b"[project", &Options::default()).report.stages;
/// assert_eq!((stages.manifest, stages.code), (StageResult::Failed, StageResult::Skipped));
/// ```
pub fn manifest(bytes: &[u8], options: &Options) -> CheckedProject {
    let (manifest, findings) = crate::manifest::read(bytes);
    let files = Files::from_iter([(crate::manifest::PATH, bytes)]);
    let completeness = Completeness::ManifestOnly;
    let mut project = Extracted { files, findings, manifest: Some(manifest), completeness, ..Extracted::default() };
    project.findings.push(Finding::new(
        &rules::archive::MANIFEST_ONLY,
        "Only the manifest was checked, not the archive or the code.",
        "Check the project's folder or its zip to get a verdict on the whole extension.",
    ));
    stages::run(project, None, options, &mut |_| ()).with_capabilities()
}
