//! Repairs. Each gives the project's new edits, so that the page can take them back.

use serde::{Deserialize, Serialize};
use toolsmith::finding::words::quoted;
use toolsmith::finding::{Change, Finding};
use toolsmith::{check, fix, manifest, package};

use super::Download;
use crate::project::Edits;
use crate::worker::{Job, JobResult, Workspace};

/// A list in the summary is cut after this many lines.
const LINES: usize = 50;

#[derive(Serialize, Deserialize)]
pub struct FixOne(pub Change);

impl Job for FixOne {
    const NAME: &str = "fix-one";
    type Output = Edits;

    fn run(self, workspace: &mut Workspace) -> JobResult<Edits> {
        let changes = fix::one(workspace.files()?, &self.0);
        Ok(workspace.edits().and(changes))
    }
}

#[derive(Serialize, Deserialize)]
pub struct FixAll;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Repaired {
    pub archive: Download,
    pub edits: Edits,
    pub changed: Vec<String>,
    pub left_out: Vec<String>,
    pub remaining: Vec<String>,
}

impl Job for FixAll {
    const NAME: &str = "fix-all";
    type Output = Repaired;

    fn run(self, workspace: &mut Workspace) -> JobResult<Repaired> {
        let (checked, options) = (workspace.to_checked(), workspace.options());
        let fixes = fix::all(&checked.files, &options);
        let edits = workspace.edits().and(fixes.changes);
        let (archive, changed, left_out, report) = if workspace.is_lone_manifest() {
            let bytes = edits.contents_over(manifest::PATH, |path| workspace.file(path)).unwrap_or_default();
            let report = check::manifest(&bytes, &options).report;
            (Download { name: manifest::PATH.into(), bytes }, fixes.fixed, Vec::new(), report)
        } else {
            let repair = fix::repair(&checked, &options)?;
            let extension = repair.report.extension.clone().unwrap_or_default();
            let name = package::archive_name(
                extension.slug.as_deref().unwrap_or("extension"),
                extension.version.as_deref().unwrap_or("fixed"),
            );
            (Download { name, bytes: repair.archive }, repair.changed, repair.left_out, repair.report)
        };
        let what_was_done = |finding: &Finding| match &finding.edit {
            Some(edit) if edit.change != Change::Repack => edit.summary.clone(),
            _ => format!("Repacked: {}", finding.message),
        };
        Ok(Repaired {
            archive,
            edits,
            changed: lines(&changed, what_was_done),
            left_out: lines(&left_out, |path| quoted(path)),
            remaining: lines(&report.findings, |finding| finding.message.clone()),
        })
    }
}

fn lines<T>(items: &[T], line: impl Fn(&T) -> String) -> Vec<String> {
    let more = (items.len() > LINES).then(|| format!("and {} more", items.len() - LINES));
    items.iter().take(LINES).map(line).chain(more).collect()
}
