//! One project, and all that the user has done to it.
//!
//! Answers that are changed in Create stay *pending* beside the edits, so that a half-typed name is never merged for good.
//! The merge becomes part of the project when another step is opened.

use std::rc::Rc;

use toolsmith::recipe::{Key, Recipe};
use toolsmith::update::{Resolution, Resolutions};

use super::Discarded;
use crate::client::JobError;
use crate::project::{Answered, Dropped, Edits, Origin, Project};

const MAX_UNDONE_FIXES: usize = 20;

#[derive(Clone, PartialEq)]
pub struct Work {
    pub project: Project,
    pub pending: Option<Pending>,
    pub(super) own_answers: Option<OwnAnswers>,
    /// The edits before each fix, the latest last.
    pub before_fixes: Vec<Rc<Edits>>,
    /// Counts the user's changes in this tab. Only those are saved, so that no tab writes back what another has saved.
    pub(super) revision: u32,
    /// Goes up when the work is saved over other work, rather than following from it. That tells other tabs to ask.
    pub(super) lineage: u32,
    pub discarded: Option<Discarded>,
}

#[derive(Clone, PartialEq)]
pub struct Pending {
    pub answered: Rc<Answered>,
    pub resolutions: Rc<Resolutions>,
}

/// The answers that the worker has read from a project's files, perhaps before its latest edit.
#[derive(Clone, PartialEq)]
pub struct OwnAnswers {
    pub of: Project,
    pub result: Result<Rc<Answered>, JobError>,
}

impl Work {
    fn new(origin: Origin) -> Self {
        let project = Project { origin, edits: Rc::default() };
        Self {
            project,
            pending: None,
            own_answers: None,
            before_fixes: Vec::new(),
            revision: 0,
            lineage: 0,
            discarded: None,
        }
    }

    pub fn created(recipe: Recipe) -> Self {
        Self::new(Origin::Created(Answered::new(recipe)))
    }

    pub fn dropped(dropped: Rc<Dropped>) -> Self {
        Self::new(Origin::Dropped(dropped))
    }

    pub fn id(&self) -> &str {
        self.project.id()
    }

    /// The draft's answer, as the form shows it.
    fn draft_value(&self, key: Key) -> Option<&str> {
        Some(self.answered().filter(|_| self.project.dropped().is_none())?.resolved.value(key))
    }

    pub fn name(&self) -> String {
        self.draft_value(Key::ExtensionName).map_or_else(|| self.project.name(), String::from)
    }

    /// The name of the folder in its download, and of the zip. A release's name must stay the release's.
    pub fn download_name(&self) -> String {
        let edited = || format!("{}-edited", self.project.name().trim_end_matches(".zip"));
        self.draft_value(Key::RepositoryName).map_or_else(edited, String::from)
    }

    /// Like `id`, but the draft becomes another extension with another slug.
    pub fn release_id(&self) -> String {
        self.draft_value(Key::ExtensionSlug).map_or_else(|| self.id().into(), |slug| format!("{} {slug}", self.id()))
    }

    pub fn has_edits(&self) -> bool {
        !self.project.edits.is_empty() || self.pending.is_some()
    }

    /// Whether it is more than its answers generate.
    pub fn needs_merging(&self) -> bool {
        self.has_edits() || self.project.dropped().is_some()
    }

    /// Whether no step but Create can show it before a merge.
    pub fn awaits_merge(&self) -> bool {
        self.pending.is_some() || self.project.edits.need_migration
    }

    pub fn answered(&self) -> Option<&Rc<Answered>> {
        self.pending.as_ref().map(|pending| &pending.answered).or(self.settled_answers())
    }

    /// Its answers without the pending ones.
    fn settled_answers(&self) -> Option<&Rc<Answered>> {
        let own = self
            .own_answers
            .as_ref()
            .filter(|own| self.project.has_own_answers() && own.of.origin == self.project.origin);
        match (own.map(|own| &own.result), &self.project.origin) {
            (Some(Ok(answered)), _) | (_, Origin::Created(answered)) => Some(answered),
            (_, Origin::Dropped(_)) => None,
        }
    }

    /// What reading its answers gave, unless an edit since may have changed that.
    pub fn current_own_answers(&self) -> Option<&Result<Rc<Answered>, JobError>> {
        let OwnAnswers { of, result } = self.own_answers.as_ref()?;
        (if result.is_ok() { of.has_same_answers(&self.project) } else { *of == self.project }).then_some(result)
    }

    pub fn has_unread_answers(&self) -> bool {
        self.project.has_own_answers() && self.current_own_answers().is_none()
    }

    /// Whether the form can show its answers. Changing stale ones would undo an edit to the manifest.
    pub fn can_be_answered(&self) -> bool {
        self.pending.is_some() || self.answered().is_some() && !self.has_unread_answers()
    }

    /// Whether placeholders take the place of answers that are in error.
    pub fn has_wrong_answers(&self) -> bool {
        match (&self.pending, &self.project.origin) {
            (Some(Pending { answered, .. }), _) | (None, Origin::Created(answered)) => !answered.resolved.is_ready(),
            (None, Origin::Dropped(_)) => false,
        }
    }

    pub(super) fn answer(&mut self, recipe: Recipe) {
        let resolutions = self.pending.take().map(|pending| pending.resolutions).unwrap_or_default();
        self.pending = Some(Pending { answered: Answered::new(recipe), resolutions });
        self.changed();
    }

    pub(super) fn resolve(&mut self, conflict: String, resolution: Option<Resolution>) {
        let Some(pending) = &mut self.pending else { return };
        let resolutions = Rc::make_mut(&mut pending.resolutions);
        match resolution {
            Some(resolution) => resolutions.insert(conflict, resolution),
            None => resolutions.remove(&conflict),
        };
        self.changed();
    }

    pub(super) fn cancel_merge(&mut self) {
        self.pending = None;
        self.changed();
    }

    /// The project once its pending answers have been merged into these edits.
    pub(super) fn merged(&self, edits: Rc<Edits>) -> Project {
        match (&self.project.origin, &self.pending) {
            (Origin::Created(_), Some(pending)) => Project { origin: Origin::Created(pending.answered.clone()), edits },
            (origin, _) => Project { origin: origin.clone(), edits },
        }
    }

    /// This is not saved by itself, since what is saved gives the same merge again.
    pub(super) fn accept_merge(&mut self, project: Project) {
        self.own_answers = self.pending.take().map(|it| OwnAnswers { of: project.clone(), result: Ok(it.answered) });
        (self.project, self.before_fixes) = (project, Vec::new());
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Edits)) {
        // Undoing an earlier fix would take this edit with it.
        self.before_fixes.clear();
        change(Rc::make_mut(&mut self.project.edits));
        self.changed();
    }

    pub(super) fn fix(&mut self, edits: Edits) {
        self.before_fixes.push(std::mem::replace(&mut self.project.edits, edits.into()));
        self.before_fixes.drain(..self.before_fixes.len().saturating_sub(MAX_UNDONE_FIXES));
        self.changed();
    }

    pub(super) fn undo_fix(&mut self) {
        if let Some(edits) = self.before_fixes.pop() {
            self.project.edits = edits;
            self.changed();
        }
    }

    pub(super) fn changed(&mut self) {
        self.revision += 1;
        let is_unchanged = !self.has_unread_answers() && self.answered() == self.settled_answers();
        let Origin::Created(answered) = &mut self.project.origin else { return };
        // A draft without edits has nothing to merge, and simply follows its answers.
        match self.pending.take_if(|_| self.project.edits.is_empty() || is_unchanged) {
            Some(pending) if self.project.edits.is_empty() => *answered = pending.answered,
            _ => {}
        }
    }
}
