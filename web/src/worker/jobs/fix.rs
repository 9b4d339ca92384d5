//! Repairs. Each gives the project's new edits, so that the page can undo them.

use serde::{Deserialize, Serialize};
use toolsmith::finding::Change;
use toolsmith::finding::words::quoted;
use toolsmith::fix;

use super::{Download, ReleaseDownload};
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
    pub archive: ReleaseDownload,
    pub edits: Edits,
    pub changed: Vec<String>,
    pub left_out: Vec<String>,
    pub remaining: Vec<String>,
    /// The code names something that was left out.
    pub has_losses: bool,
}

impl Job for FixAll {
    const NAME: &str = "fix-all";
    type Output = Repaired;

    fn run(self, workspace: &mut Workspace) -> JobResult<Repaired> {
        let repair = fix::repair(&workspace.to_checked(), &workspace.options())?;
        Ok(Repaired {
            changed: first_lines(repair.summaries()),
            left_out: first_lines(repair.left_out.iter().map(|path| quoted(path)).collect()),
            remaining: first_lines(repair.remaining().map(|finding| finding.message.clone()).collect()),
            has_losses: !repair.losses.is_empty(),
            edits: workspace.edits().and(repair.changes),
            archive: ReleaseDownload {
                file: Download { name: repair.file_name, bytes: repair.archive },
                has_all_edits: workspace.are_edits_released(),
            },
        })
    }
}

pub(super) fn first_lines(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > LINES {
        let more = lines.drain(LINES..).len();
        lines.push(format!("and {more} more"));
    }
    lines
}
