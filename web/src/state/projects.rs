//! Opening, adding and deleting projects, in this tab or in another.

use std::rc::Rc;

use toolsmith::recipe::Recipe;

use super::designer::Designer;
use super::{State, Work};
use crate::project::{DRAFT_ID, Dropped, Origin};

pub enum ProjectAction {
    /// Opens the project with this id.
    Open(String),
    /// Opens the project of an earlier visit, unless the user has turned to something else while it was being restored.
    Resume(String),
    /// Opens what was dropped. Other dropped projects stay if they have edits.
    Add(Rc<Dropped>),
    /// Puts the stored copy of a folder in the place of the folder, which can no longer be read.
    UseCopy(Rc<Dropped>),
    /// Deletes the open project. The draft starts over.
    Delete,
    /// What an earlier visit or another tab has saved under this id, or `None` if that has been deleted.
    Restore(String, Option<Box<Work>>),
    /// Answers the first [`Discarded`]: true saves this tab's work again, and false discards it here too.
    KeepDiscarded(bool),
}

/// Another tab has discarded work that this one has. It stays here, and is not saved, until the user decides.
#[derive(Clone, PartialEq)]
pub struct Discarded {
    /// What is saved in its place.
    pub replacement: Option<Rc<Work>>,
}

impl State {
    pub(super) fn work_mut(&mut self) -> &mut Work {
        let index = self.position(&self.open).unwrap_or(0);
        &mut self.works[index]
    }

    fn position(&self, id: &str) -> Option<usize> {
        self.works.iter().position(|work| work.id() == id)
    }

    pub fn discarded_work(&self) -> Option<&Work> {
        self.works.iter().find(|work| work.discarded.is_some())
    }

    pub(super) fn replace_draft(&mut self, recipe: Recipe, loses_work: bool) {
        let old = &mut self.works[0];
        let (revision, lineage) = (old.revision + 1, old.lineage + u32::from(loses_work));
        *old = Work { revision, lineage, discarded: old.discarded.take(), ..Work::created(recipe) };
        self.show(DRAFT_ID.into());
    }

    fn show(&mut self, id: String) {
        (self.shows_report, self.open) = (id != DRAFT_ID, id);
        (self.designer, self.import) = (Designer::new(&self.answered().recipe), None);
    }

    pub(super) fn apply_to_projects(&mut self, action: ProjectAction) {
        match action {
            ProjectAction::Open(id) if id != self.open && self.position(&id).is_some() => self.show(id),
            ProjectAction::Resume(id)
                if self.open == DRAFT_ID && self.draft().revision == 0 && self.offer.is_none() =>
            {
                self.apply_to_projects(ProjectAction::Open(id));
            }
            ProjectAction::Open(_) | ProjectAction::Resume(_) => {}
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
            ProjectAction::KeepDiscarded(keeps) => self.settle_discarded(keeps),
        }
    }

    fn restore(&mut self, id: String, saved: Option<Work>) {
        match self.position(&id) {
            Some(index) if self.must_ask(&self.works[index], saved.as_ref()) => {
                self.works[index].discarded = Some(Discarded { replacement: saved.map(Rc::new) });
            }
            _ if saved.is_some() || id != self.open => self.put(id, saved),
            _ => {}
        }
    }

    /// Whether taking over what another tab has saved would lose work that this tab shows, or has had a part in.
    fn must_ask(&self, own: &Work, saved: Option<&Work>) -> bool {
        let edits = &own.project.edits;
        let is_lost = match saved {
            Some(saved) if saved.lineage == own.lineage => {
                !edits.is_empty() && !saved.has_edits() || edits.edited_secrets().next().is_some()
            }
            _ if own.id() == DRAFT_ID => self.would_lose_work(&self.author),
            _ => own.has_edits(),
        };
        own.discarded.is_some() || is_lost && (own.id() == self.open || own.revision > 0)
    }

    fn settle_discarded(&mut self, keeps: bool) {
        let Some(work) = self.works.iter_mut().find(|work| work.discarded.is_some()) else { return };
        let replacement = work.discarded.take().and_then(|discarded| discarded.replacement);
        if keeps {
            work.lineage = work.lineage.max(replacement.map_or(0, |other| other.lineage)) + 1;
            work.changed();
        } else {
            let id = work.id().into();
            self.put(id, replacement.map(Rc::unwrap_or_clone));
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
