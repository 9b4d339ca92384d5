//! From whatever was checked to a clean release archive.

use std::fmt;

use super::changes::{Changes, between, fix_until_stable, is_fixed_by_repacking};
use crate::check::{self, CheckedProject, Completeness, Options, Report, Verdict};
use crate::files::Files;
use crate::finding::{Change, Finding};
use crate::{manifest, package};

#[derive(Debug)]
pub struct Repair {
    pub file_name: String,
    /// The release archive, or the manifest if that was checked alone.
    pub archive: Vec<u8>,
    /// The check of that archive.
    pub report: Report,
    /// What was done to the project's files.
    pub changes: Changes,
    /// The findings that were fixed.
    pub changed: Vec<Finding>,
    /// Files, and folders with a final `/`.
    pub left_out: Vec<String>,
    /// Where the code names something in `left_out`. The archive's own check cannot know that it existed.
    pub losses: Vec<Finding>,
}

impl Repair {
    /// What was done about each finding that was fixed.
    pub fn summaries(&self) -> Vec<String> {
        let summary = |finding: &Finding| match (&finding.edit, finding.location()) {
            (Some(edit), Some(location)) if edit.change != Change::Repack => format!("{location}: {}", edit.summary),
            _ => finding.message.clone(),
        };
        self.changed.iter().map(summary).collect()
    }

    pub fn remaining(&self) -> impl Iterator<Item = &Finding> {
        self.losses.iter().chain(&self.report.findings)
    }
}

/// Why no archive was built, and the report that has the cause.
#[derive(Debug)]
pub struct Unrepairable {
    obstacle: Obstacle,
    pub report: Box<Report>,
}

#[derive(Debug)]
enum Obstacle {
    Partial,
    NoArchive,
    NeedsWhatIsLeftOut,
}

impl fmt::Display for Unrepairable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self.obstacle {
            Obstacle::Partial => {
                "The whole project cannot be extracted without a guess, so this must be fixed by hand."
            }
            Obstacle::NoArchive => "No release archive can be built until this is fixed by hand.",
            Obstacle::NeedsWhatIsLeftOut => "The extension needs something that a release archive leaves out.",
        })
    }
}

impl std::error::Error for Unrepairable {}

/// Applies every safe edit, packs a release and checks that.
///
/// ```
/// use toolsmith::check::{self, Options};
///
/// let options = Options::default();
/// let checked = check::manifest(b"[tool.smarter]\ntimeOut = 5\n", &options);
/// assert_eq!(toolsmith::fix::repair(&checked, &options).unwrap().archive, b"[tool.smarter]\ntimeout = 5\n");
/// ```
pub fn repair(checked: &CheckedProject, options: &Options) -> Result<Repair, Unrepairable> {
    let unrepairable = |obstacle, report| Err(Unrepairable { obstacle, report: Box::new(report) });
    if checked.completeness == Completeness::Partial {
        return unrepairable(Obstacle::Partial, checked.report.clone());
    }
    let mut files = checked.files.clone();
    let fixed = fix_until_stable(&mut files, options);
    let is_repacked = |finding: &&Finding| is_fixed_by_repacking(finding) && !fixed.contains(finding);
    let mut changed: Vec<Finding> = checked.report.findings.iter().filter(is_repacked).cloned().collect();
    changed.extend(fixed);
    let changes = between(&checked.files, &files);

    let manifest_bytes = files.bytes(manifest::PATH).unwrap_or_default();
    if checked.completeness == Completeness::ManifestOnly {
        let (file_name, report) = (manifest::PATH.into(), check::manifest(manifest_bytes, options).report);
        let (left_out, losses) = Default::default();
        return Ok(Repair { file_name, archive: manifest_bytes.into(), report, changes, changed, left_out, losses });
    }
    let package = manifest::read(manifest_bytes).0.package.map(|package| package.value).unwrap_or_default();
    let left_out = check::left_out(&files, &checked.origin, &package);
    let mut losses = check::named_in_code(&files, &package, &left_out, options.platform);
    losses.retain(|finding| options.reports(finding));
    check::locate(&mut losses, &files);
    // An excerpt could show a credential, and these findings are in no report that hides those.
    losses.iter_mut().for_each(|finding| finding.excerpt = None);

    let CheckedProject { report, release, .. } = check::files(&released(files, &package), options);
    let Some(archive) = release else { return unrepairable(Obstacle::NoArchive, report) };
    if report.verdict == Verdict::Invalid && checked.report.verdict != Verdict::Invalid {
        return unrepairable(Obstacle::NeedsWhatIsLeftOut, report);
    }
    Ok(Repair { file_name: file_name(&report), archive, report, changes, changed, left_out, losses })
}

/// Without a package all files are kept, so that the check can say where it may be.
fn released(mut files: Files, package: &str) -> Files {
    if files.contains(&format!("{package}/__init__.py")) {
        files.retain(|path| package::holds(path, Some(package)));
    }
    files
}

fn file_name(report: &Report) -> String {
    let extension = report.extension.clone().unwrap_or_default();
    package::archive_name(
        extension.slug.as_deref().unwrap_or("extension"),
        extension.version.as_deref().unwrap_or("fixed"),
    )
}
