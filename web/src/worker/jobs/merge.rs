//! Merging a change of answers into a project that has edits.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use toolsmith::files::Files;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::Recipe;
use toolsmith::update::{
    Authorship, Conflict, ExistingProject, FileChange, Instruction, Resolutions, Status, Update, migrate_draft,
};

use crate::project::{Edits, FileEdit};
use crate::worker::{Job, JobResult, Workspace};

/// The whole project, with the edits of a first release's draft fitted to today's files.
fn current_files(workspace: &mut Workspace) -> JobResult<Files> {
    if workspace.edits().need_migration {
        return Ok(migrate_draft(&workspace.original_files()?, |files| workspace.edits().changes(files))?);
    }
    if workspace.is_lone_manifest() || !workspace.is_complete() {
        return Err("This is only a part of a project. Open its whole folder, or a zip of that.".into());
    }
    workspace.files().cloned()
}

/// Gives the JSON of the project's recipe, with the answers that were changed by hand in its manifest.
#[derive(Serialize, Deserialize)]
pub struct ReadAnswers;

impl Job for ReadAnswers {
    const NAME: &str = "read-answers";
    type Output = String;

    fn run(self, workspace: &mut Workspace) -> JobResult<String> {
        Ok(ExistingProject::open(&current_files(workspace)?)?.recipe.to_json())
    }
}

/// Without a recipe, it only lists what has been changed so far.
#[derive(Serialize, Deserialize)]
pub struct Merge {
    pub recipe: Option<String>,
    pub resolutions: Resolutions,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Merged {
    /// Toolsmith has neither generated nor adopted it.
    pub is_foreign: bool,
    /// Over a dropped project's original, or over what the new recipe generates.
    pub edits: Rc<Edits>,
    pub paths: Rc<Vec<String>>,
    /// How the result differs from the original.
    pub changed: Vec<ChangedFile>,
    /// The other files, the author's own first.
    pub left_alone: Rc<Vec<(Authorship, String)>>,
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

    /// Whether it may become part of the project, after which it cannot be taken back.
    pub fn is_acceptable(&self) -> bool {
        !self.is_refused && self.open_conflicts().next().is_none()
    }
}

impl Job for Merge {
    const NAME: &str = "merge";
    type Output = Rc<Merged>;

    fn run(self, workspace: &mut Workspace) -> JobResult<Rc<Merged>> {
        let (original, mut files) = (workspace.original_files()?, current_files(workspace)?);
        let project = ExistingProject::open(&files)?;
        let resolved = self.recipe.map(|json| Recipe::read(json.as_bytes())).transpose()?.map(|it| it.resolve());
        let plan = |files: &Files| match &resolved {
            Some(resolved) => project.update(files, resolved, &self.resolutions),
            None => Ok(Update::default()),
        };
        let update = plan(&files)?;
        let deleted = merge_deleted(workspace.edits(), &original, &files, plan)?;
        update.apply(&mut files);
        let regenerated = resolved.filter(|_| !workspace.is_dropped()).map(|it| GeneratedProject::new(&it).files());
        let beneath = regenerated.as_ref().unwrap_or(&original);
        let changes = FileChange::between(beneath, &files);
        let edits = Edits { trash: trash(deleted, beneath), ..workspace.edits().replaced_by(changes) };
        let changed = changed_files(&original, &files);
        Ok(Rc::new(Merged {
            is_foreign: project.is_foreign(),
            edits: edits.into(),
            paths: Rc::new(files.paths().map(String::from).collect()),
            left_alone: left_alone(&files, &changed, &update.conflicts).into(),
            changed,
            notes: update.notes(),
            regressions: update.regressions.iter().map(|it| it.message.clone()).chain(update.warnings()).collect(),
            conflicts: update.conflicts,
            is_refused: update.is_refused,
            instructions: update.instructions,
        }))
    }
}

/// The deleted files as the update would have left them, so that they still fit when they are restored.
fn merge_deleted(
    edits: &Edits,
    original: &Files,
    files: &Files,
    plan: impl Fn(&Files) -> io::Result<Update>,
) -> io::Result<Files> {
    let as_edits = Edits { files: edits.trash.clone(), ..Edits::default() };
    let contents = as_edits.changes(original).into_iter().filter(|(path, _)| !files.contains(path));
    let mut deleted: Files = contents.filter_map(|(path, contents)| Some((path, contents?))).collect();
    if deleted.is_empty() {
        return Ok(deleted);
    }
    let mut restored = files.clone();
    deleted.iter().for_each(|(path, file)| restored.insert_file(path, file.clone()));
    let mut update = plan(&restored)?;
    update.changes.retain(|change| deleted.contains(change.old_path()));
    update.apply(&mut deleted);
    Ok(deleted)
}

fn trash(deleted: Files, original: &Files) -> BTreeMap<String, FileEdit> {
    let edit = |path: &str, contents: Vec<u8>| match original.bytes(path) == Some(&contents) {
        true => FileEdit::CopyOf(path.into()),
        false => Some(contents).into(),
    };
    deleted.into_iter().map(|(path, file)| (path.clone(), edit(&path, file.contents))).collect()
}

fn changed_files(original: &Files, files: &Files) -> Vec<ChangedFile> {
    let shown = |change: FileChange| {
        let diff = change.diff().map(Rc::from);
        ChangedFile { path: change.path, moved_from: change.moved_from, status: change.status, diff }
    };
    FileChange::between(original, files).into_iter().map(shown).collect()
}

fn left_alone(files: &Files, changed: &[ChangedFile], conflicts: &[Conflict]) -> Vec<(Authorship, String)> {
    let authorship = Authorship::of(files);
    let listed_elsewhere: BTreeSet<&str> =
        changed.iter().map(|file| &*file.path).chain(conflicts.iter().map(|conflict| &*conflict.path)).collect();
    let paths = files.paths().filter(|path| !listed_elsewhere.contains(path));
    let mut listed = Vec::from_iter(paths.map(|path| (authorship(path), path.to_owned())));
    listed.sort();
    listed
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
