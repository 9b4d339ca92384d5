//! Merging a change of answers into a project that has edits.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use toolsmith::files::Files;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::Recipe;
use toolsmith::update::{Conflict, ExistingProject, FileChange, Instruction, Resolutions, Status, Update};

use crate::project::Edits;
use crate::worker::{Job, JobResult, Workspace};

/// Without a recipe, it only reads the project's own, and lists what has been changed so far.
#[derive(Serialize, Deserialize)]
pub struct Merge {
    pub recipe: Option<String>,
    pub resolutions: Resolutions,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Merged {
    /// The recipe that the project had before.
    pub own_recipe: String,
    /// Toolsmith has neither generated nor adopted it.
    pub is_foreign: bool,
    /// Over a dropped project's original, or over what the new recipe generates.
    pub edits: Rc<Edits>,
    pub paths: Rc<Vec<String>>,
    /// How the result differs from the original.
    pub changed: Vec<ChangedFile>,
    pub conflicts: Vec<Conflict>,
    pub notes: Vec<String>,
    /// The message of each problem that the merge brings.
    pub regressions: Vec<String>,
    pub is_refused: bool,
    pub instructions: Vec<Instruction>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct ChangedFile {
    pub path: String,
    pub moved_from: Option<String>,
    pub status: Status,
    /// The hunks of a unified diff, or `None` if it is not text.
    pub diff: Option<Rc<str>>,
}

impl Merged {
    pub fn open_conflicts(&self) -> impl Iterator<Item = &Conflict> {
        self.conflicts.iter().filter(|conflict| conflict.resolution.is_none())
    }
}

impl Job for Merge {
    const NAME: &str = "merge";
    type Output = Rc<Merged>;

    fn run(self, workspace: &mut Workspace) -> JobResult<Rc<Merged>> {
        if workspace.is_lone_manifest() || !workspace.is_complete() {
            return Err("This is only a part of a project. Open its whole folder, or a zip of that.".into());
        }
        let (original, mut files) = (workspace.original_files()?, workspace.files()?.clone());
        let project = ExistingProject::open(&files)?;
        let resolved = self.recipe.map(|json| Recipe::read(json.as_bytes())).transpose()?.map(|it| it.resolve());
        let update = match &resolved {
            Some(resolved) => project.update(&files, resolved, &self.resolutions)?,
            None => Update::default(),
        };
        update.apply(&mut files);
        let regenerated = resolved.filter(|_| !workspace.is_dropped()).map(|it| GeneratedProject::new(&it).files());
        let edits =
            workspace.edits().replaced_by(FileChange::between(regenerated.as_ref().unwrap_or(&original), &files));
        Ok(Rc::new(Merged {
            own_recipe: project.recipe.to_json(),
            is_foreign: project.is_foreign(),
            edits: edits.into(),
            paths: Rc::new(files.paths().map(String::from).collect()),
            changed: changed_files(&original, &files),
            notes: update.notes(),
            regressions: update.regressions.into_iter().map(|finding| finding.message).collect(),
            conflicts: update.conflicts,
            is_refused: update.is_refused,
            instructions: update.instructions,
        }))
    }
}

fn changed_files(original: &Files, files: &Files) -> Vec<ChangedFile> {
    let shown = |change: FileChange| {
        let diff = change.diff().map(Rc::from);
        ChangedFile { path: change.path, moved_from: change.moved_from, status: change.status, diff }
    };
    FileChange::between(original, files).into_iter().map(shown).collect()
}

/// The project's edits, as a patch for `git apply` in the original.
#[derive(Serialize, Deserialize)]
pub struct Patch;

impl Job for Patch {
    const NAME: &str = "patch";
    type Output = String;

    fn run(self, workspace: &mut Workspace) -> JobResult<String> {
        let changes = FileChange::between(&workspace.original_files()?, workspace.files()?);
        Ok(changes.iter().map(FileChange::patch).collect())
    }
}
