//! Keeps the merge of the open project's pending answers up to date. The worker does the merging.

use std::rc::Rc;

use yew::prelude::*;

use super::{Action, Pending, State, Store, Work};
use crate::client::{JobError, start};
use crate::project::{Answered, Project};
use crate::worker::jobs::{Merge, Merged};

#[derive(PartialEq)]
pub struct LatestMerge {
    /// What was merged.
    of: (Project, Option<Pending>),
    /// The result, and the project that it gives.
    pub result: Result<(Rc<Merged>, Project), JobError>,
}

impl Work {
    pub fn merge_job(&self) -> Merge {
        let recipe = self.pending.as_ref().map(|pending| pending.answered.recipe.to_json());
        let resolutions = self.pending.as_ref().map(|pending| (*pending.resolutions).clone()).unwrap_or_default();
        Merge { recipe, resolutions }
    }

    pub fn finish_merge(&self, result: Result<Rc<Merged>, JobError>) -> Rc<LatestMerge> {
        let result = result.map(|merged| (merged.clone(), self.merged(merged.edits.clone())));
        Rc::new(LatestMerge { of: (self.project.clone(), self.pending.clone()), result })
    }
}

impl State {
    /// Of the open project, though perhaps before its latest change.
    pub fn latest_merge(&self) -> Option<&LatestMerge> {
        self.merge.as_deref().filter(|merge| merge.of.0.id() == self.open && self.work().needs_merging())
    }

    pub fn merged(&self) -> Option<&Rc<Merged>> {
        Some(&self.latest_merge()?.result.as_ref().ok()?.0)
    }

    pub fn current_merge(&self) -> Option<&LatestMerge> {
        let Work { project, pending, .. } = self.work();
        self.latest_merge().filter(|merge| merge.of.0 == *project && merge.of.1 == *pending)
    }

    /// The open project as Create shows it, with its pending answers.
    pub fn merged_project(&self) -> Project {
        let merged = self.latest_merge().and_then(|merge| merge.result.as_ref().ok());
        merged.map_or_else(|| self.project(), |(_, project)| project.clone())
    }

    pub(super) fn take_merge(&mut self, merge: Rc<LatestMerge>) {
        self.merge = Some(merge);
        let Some(Ok((merged, _))) = self.current_merge().map(|merge| &merge.result) else { return };
        if self.work().own_answers.is_none() && self.work().project.dropped().is_some() {
            let answered = Answered::read(&merged.own_recipe);
            self.work_mut().own_answers = answered;
        }
    }

    pub(super) fn accept_merge(&mut self) {
        let Some(Ok((merged, project))) = self.current_merge().map(|merge| merge.result.clone()) else { return };
        if self.work().pending.is_some() && merged.is_acceptable() {
            self.work_mut().accept_merge(project);
        }
    }
}

/// Create shows the merge as it goes. Any other step waits for it, and then takes it for good.
#[hook]
pub fn use_merging(store: &Store, is_creating: bool) {
    let work = store.work();
    let is_wanted = if is_creating { work.needs_merging() } else { work.pending.is_some() };
    let is_known = store.current_merge().is_some_and(|merge| merge.result.is_err() || work.answered().is_some());
    let wanted = (is_wanted && !is_known && !work.has_wrong_answers()).then(|| (work.clone(), store.subject()));
    use_effect_with(wanted, {
        let store = store.dispatcher();
        move |wanted| {
            let job = wanted.clone().map(|(work, subject)| {
                let job = work.merge_job();
                start(Some(subject), &job, Callback::noop(), move |result| {
                    store.dispatch(Action::Merged(work.finish_merge(result)))
                })
            });
            || drop(job)
        }
    });
    let can_accept = !is_creating && is_wanted && is_known && store.merged().is_some_and(|it| it.is_acceptable());
    let store = store.dispatcher();
    use_effect(move || {
        if can_accept {
            store.dispatch(Action::AcceptMerge);
        }
    });
}
