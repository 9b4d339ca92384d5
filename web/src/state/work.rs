//! One project, and all that the user has done to it.
//!
//! Answers that are changed in Create stay *pending* beside the edits, so that a half-typed name is never merged for good.
//! The merge becomes part of the project when another step is opened.

use std::rc::Rc;

use toolsmith::recipe::{Key, Recipe};
use toolsmith::update::{Resolution, Resolutions};

use crate::project::{Answered, Dropped, Edits, Origin, Project};

const MAX_UNDONE_FIXES: usize = 20;

#[derive(Clone, PartialEq)]
pub struct Work {
    pub project: Project,
    pub pending: Option<Pending>,
    /// A dropped project's own answers, once the worker has read them.
    pub(super) own_answers: Option<Rc<Answered>>,
    /// The edits before each fix, the latest last.
    pub before_fixes: Vec<Rc<Edits>>,
    /// Counts the user's changes in this tab. Only those are saved, so that no tab writes back what another has saved.
    pub(super) revision: u32,
}

#[derive(Clone, PartialEq)]
pub struct Pending {
    pub answered: Rc<Answered>,
    pub resolutions: Rc<Resolutions>,
}

impl Work {
    fn new(origin: Origin) -> Self {
        let project = Project { origin, edits: Rc::default() };
        Self { project, pending: None, own_answers: None, before_fixes: Vec::new(), revision: 0 }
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

    pub fn name(&self) -> String {
        match (&self.project.origin, &self.pending) {
            (Origin::Created(_), Some(pending)) => pending.answered.resolved.value(Key::ExtensionName).into(),
            _ => self.project.name(),
        }
    }

    pub fn has_edits(&self) -> bool {
        !self.project.edits.is_empty() || self.pending.is_some()
    }

    /// Whether it is more than its answers generate.
    pub fn needs_merging(&self) -> bool {
        self.has_edits() || self.project.dropped().is_some()
    }

    pub fn answered(&self) -> Option<&Rc<Answered>> {
        match (&self.pending, &self.project.origin) {
            (Some(Pending { answered, .. }), _) | (None, Origin::Created(answered)) => Some(answered),
            (None, Origin::Dropped(_)) => self.own_answers.as_ref(),
        }
    }

    /// Whether placeholders take the place of answers that are in error.
    pub fn has_wrong_answers(&self) -> bool {
        let is_typed = self.pending.is_some() || self.project.dropped().is_none();
        is_typed && self.answered().is_some_and(|answered| !answered.resolved.is_ready())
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
        self.own_answers = self.pending.take().map(|pending| pending.answered);
        (self.project, self.before_fixes) = (project, Vec::new());
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Edits)) {
        // Undoing an earlier fix would take this edit with it.
        self.before_fixes.clear();
        change(Rc::make_mut(&mut self.project.edits));
        self.edited();
    }

    pub(super) fn fix(&mut self, edits: Edits) {
        self.before_fixes.push(std::mem::replace(&mut self.project.edits, edits.into()));
        self.before_fixes.drain(..self.before_fixes.len().saturating_sub(MAX_UNDONE_FIXES));
        self.edited();
    }

    pub(super) fn undo_fix(&mut self) {
        if let Some(edits) = self.before_fixes.pop() {
            self.project.edits = edits;
            self.edited();
        }
    }

    fn edited(&mut self) {
        self.own_answers = None;
        self.changed();
    }

    pub(super) fn changed(&mut self) {
        self.revision += 1;
        // A draft without edits has nothing to merge, and simply follows its answers.
        if let Origin::Created(answered) = &mut self.project.origin
            && let Some(pending) = self.pending.take_if(|it| self.project.edits.is_empty() || it.answered == *answered)
        {
            *answered = pending.answered;
        }
    }
}
