//! Merges a change of recipe, or of Toolsmith's version, with what the author has edited.
//!
//! Each file has three versions. *Base* is what the old recipe generates, *mine* is the author's, and *new* is what the
//! new recipe generates. `merger` decides what becomes of each file, and `manifest`, `python` and `text` merge one.
//!
//! Old templates are not kept, so base always comes from today's. A file that an earlier template made is *outdated*:
//! if its digest shows it untouched it is replaced, and otherwise it gets only the changes of the recipe.

mod adopt;
mod change;
mod conflict;
mod existing;
mod first_release;
mod handwritten;
mod manifest;
mod merger;
mod places;
mod python;
mod rename;
mod text;

use std::collections::BTreeSet;
use std::io;

use serde::{Deserialize, Serialize};

use crate::check::{self, Options, Verdict};
use crate::files::Files;
use crate::finding::words::quoted_list;
use crate::finding::{Finding, Severity};
use crate::package::Folder;
use crate::recipe::Resolved;
pub use adopt::Instruction;
pub use change::{Authorship, FileChange, Status};
pub use conflict::{Conflict, Resolution, Resolutions};
pub use existing::{ExistingProject, OpenError};
pub use first_release::draft::{SET_ASIDE, migrate_draft};

/// What merging would do. Nothing has been written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// Sorted by path. An open conflict counts as decided for the author's version.
    pub changes: Vec<FileChange>,
    pub conflicts: Vec<Conflict>,
    /// Edited files that keep the form that an earlier Toolsmith gave them, and the files that depend on those.
    pub outdated: Vec<String>,
    /// Files that are no longer generated, and stay because they were edited or are still used.
    pub leftovers: Vec<String>,
    /// Files in which some generated text was left out, because the author's text has no place for it.
    pub incomplete: Vec<String>,
    /// Today's targets that an edited Makefile of an earlier Toolsmith lacks.
    pub missing_targets: Vec<String>,
    /// The author's files, other than Python, that still have the old name of a renamed package.
    pub naming_old_package: Vec<String>,
    /// The slug that the project had, if that changes.
    pub old_slug: Option<String>,
    /// What the check finds in the result and did not find before, apart from advice.
    pub regressions: Vec<Finding>,
    /// Smarter would refuse the result, and did not refuse the project before.
    pub is_refused: bool,
    /// How to use what was added, if the project has just been adopted.
    pub instructions: Vec<Instruction>,
}

impl ExistingProject {
    /// Works out how the project changes with this recipe, which must be ready.
    ///
    /// ```
    /// use toolsmith::recipe::{Key, Recipe};
    /// use toolsmith::update::{ExistingProject, Resolutions};
    ///
    /// let mut files = toolsmith::generate::GeneratedProject::new(&Recipe::default().resolve()).files();
    /// files.insert("pyproject.toml", format!("# Mine\n{}", files.text("pyproject.toml").unwrap()));
    ///
    /// let project = ExistingProject::open(&files)?;
    /// let mut recipe = project.recipe.clone();
    /// recipe.set(Key::Timeout, "60");
    /// project.update(&files, &recipe.resolve(), &Resolutions::new())?.apply(&mut files);
    ///
    /// let manifest = files.text("pyproject.toml").unwrap();
    /// assert!(manifest.starts_with("# Mine") && manifest.contains("timeout = 60"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn update(&self, folder: &dyn Folder, resolved: &Resolved, resolutions: &Resolutions) -> io::Result<Update> {
        let resolved = self.handwritten.remove_from(resolved);
        let (mut files, mut update) = merger::merge(self, folder, &resolved, resolutions)?;
        if !self.hand_edits.is_empty() {
            // An edit to the manifest does not ask to change what the author has written elsewhere.
            let (_, unasked) = merger::merge(self, folder, &self.current(), &Resolutions::new())?;
            let is_unasked = |conflict: &Conflict| unasked.conflicts.iter().any(|other| other.id == conflict.id);
            update.conflicts.retain(|conflict| conflict.path == crate::manifest::PATH || !is_unasked(conflict));
        }
        if !update.changes.is_empty() {
            let before = check::project(&files, &Options::default());
            update.apply(&mut files);
            let after = check::project(&files, &Options::default());
            update.is_refused = after.verdict == Verdict::Invalid && before.verdict != Verdict::Invalid;
            let known: BTreeSet<&str> = before.findings.iter().map(|finding| finding.message.as_str()).collect();
            let is_new = |finding: &Finding| finding.severity != Severity::Advice && !known.contains(&*finding.message);
            update.regressions = after.findings.into_iter().filter(is_new).collect();
        }
        Ok(update)
    }
}

impl Update {
    pub fn open_conflicts(&self) -> impl Iterator<Item = &Conflict> {
        self.conflicts.iter().filter(|conflict| conflict.resolution.is_none())
    }

    /// What may fail because of how a conflict was resolved, though no check can tell.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.conflicts.iter().filter(|conflict| conflict.resolution.is_some()).filter_map(Conflict::warning)
    }

    /// What the author should know besides the changes, in sentences with code between backticks.
    pub fn notes(&self) -> Vec<String> {
        let lists = [
            (
                &self.outdated,
                "An earlier Toolsmith generated these, and they may have edits, so they get only the changes of the recipe",
            ),
            (&self.leftovers, "These are no longer generated, and stay because they were edited or are still used"),
            (&self.incomplete, "Your text has no place for some of the new text in these, so look them over"),
            (&self.naming_old_package, "These still have the package's old name, so look them over"),
            (&self.missing_targets, "Your Makefile lacks these targets, which you can copy from a new project's"),
        ];
        let listed = lists.into_iter().filter(|(paths, _)| !paths.is_empty() && !self.changes.is_empty());
        let mut notes: Vec<String> = listed.map(|(paths, note)| format!("{note}: {}.", quoted_list(paths))).collect();
        if self.changes.iter().any(|change| change.path == "scripts/init.py" && change.new.is_some()) {
            notes.push("The development tools may have changed. Run `make init` again.".into());
        }
        notes.extend(self.old_slug.iter().map(|slug| {
            format!(
                "Smarter takes a new slug as another extension. If this one is published, keep `extension_slug={slug}`."
            )
        }));
        notes
    }

    pub fn apply(&self, files: &mut Files) {
        self.changes.iter().for_each(|change| change.apply(files));
    }

    /// The changes as a patch for `git apply`.
    pub fn patch(&self) -> String {
        self.changes.iter().map(FileChange::patch).collect()
    }
}
