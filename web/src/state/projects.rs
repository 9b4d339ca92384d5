//! Opening, adding and deleting projects, in this tab or in another.

use std::rc::Rc;

use toolsmith::recipe::Recipe;

use super::designer::Designer;
use super::{State, Work};
use crate::project::{DRAFT_ID, Dropped, Origin};

pub enum ProjectAction {
    /// Opens the project with this id.
    Open(String),
    /// Opens what was dropped. Other dropped projects stay if they have edits.
    Add(Rc<Dropped>),
    /// Puts the stored copy of a folder in the place of the folder, which can no longer be read.
    UseCopy(Rc<Dropped>),
    /// Deletes the open project. The draft starts over.
    Delete,
    /// What an earlier visit or another tab has saved under this id, or `None` if that has been deleted.
    Restore(String, Option<Box<Work>>),
    /// Answers [`Discarded`]: true saves this tab's edits again, and false discards them here too.
    KeepDiscarded(bool),
}

/// Another tab has discarded edits that this one is showing. They stay here until the user decides.
#[derive(Clone, PartialEq)]
pub struct Discarded {
    pub id: String,
    /// This tab's revision at the time. A later change saves the edits again, which settles the matter.
    revision: u32,
    replacement: Option<Work>,
}

impl State {
    pub(super) fn work_mut(&mut self) -> &mut Work {
        let index = self.position(&self.open).unwrap_or(0);
        &mut self.works[index]
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.works.iter().position(|work| work.id() == id)
    }

    pub fn was_discarded_elsewhere(&self) -> bool {
        self.discarded.as_ref().is_some_and(|it| it.id == self.open && it.revision == self.work().revision)
    }

    pub(super) fn replace_draft(&mut self, recipe: Recipe) {
        self.works[0] = Work { revision: self.draft().revision + 1, ..Work::created(recipe) };
        self.show(DRAFT_ID.into());
    }

    fn show(&mut self, id: String) {
        (self.shows_report, self.open) = (id != DRAFT_ID, id);
        (self.designer, self.import) = (Designer::new(&self.answered().recipe), None);
    }

    pub(super) fn apply_to_projects(&mut self, action: ProjectAction) {
        match action {
            ProjectAction::Open(id) if id != self.open && self.position(&id).is_some() => self.show(id),
            ProjectAction::Open(_) => {}
            ProjectAction::Add(dropped) => {
                self.works.retain(|work| work.id() == DRAFT_ID || work.has_edits());
                self.runs.retain(|id, _| self.works.iter().any(|work| work.id() == id));
                self.works.push(Work::dropped(dropped.clone()));
                self.show(dropped.id.clone());
                self.notice = None;
            }
            ProjectAction::UseCopy(copy) => {
                if let Some(index) = self.position(&copy.id) {
                    self.works[index].project.origin = Origin::Dropped(copy);
                }
            }
            ProjectAction::Delete if self.open == DRAFT_ID => self.apply(super::Action::Offer(Box::default())),
            ProjectAction::Delete => self.put(self.open.clone(), None),
            ProjectAction::Restore(id, saved) => self.restore(id, saved.map(|work| *work)),
            ProjectAction::KeepDiscarded(keeps) => match self.discarded.take() {
                Some(_) if keeps => self.work_mut().changed(),
                Some(Discarded { id, replacement, .. }) => self.put(id, replacement),
                None => {}
            },
        }
    }

    fn restore(&mut self, id: String, saved: Option<Work>) {
        let loses_edits = !self.work().project.edits.is_empty() && !saved.as_ref().is_some_and(Work::has_edits);
        if id == self.open
            && (loses_edits || saved.is_none() && self.work().has_edits() || self.was_discarded_elsewhere())
        {
            self.discarded = Some(Discarded { id, revision: self.work().revision, replacement: saved });
        } else if saved.is_some() || id != self.open {
            self.put(id, saved);
        }
    }

    fn put(&mut self, id: String, work: Option<Work>) {
        match (self.position(&id), work) {
            (Some(index), Some(work)) => {
                let design = |work: &Work| work.answered().map(|answered| answered.recipe.design.clone());
                // An undo here would take another tab's change with it.
                if id == self.open && design(&work) != design(&self.works[index]) {
                    self.designer.forget_history();
                }
                self.works[index] = Work { revision: self.works[index].revision, ..work };
            }
            (None, Some(work)) => self.works.push(work),
            (Some(index @ 1..), None) => {
                self.works.remove(index);
                if id == self.open {
                    self.show(DRAFT_ID.into());
                }
            }
            (_, None) => {}
        }
    }
}
