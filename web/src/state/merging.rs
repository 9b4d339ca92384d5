//! Keeps the open project's own answers, and the merge of its pending ones, up to date. The worker finds both.

use std::rc::Rc;

use toolsmith::finding::words::quoted_list;
use toolsmith::update::SET_ASIDE;
use yew::prelude::*;

use super::{Action, OwnAnswers, Pending, State, Store, Work};
use crate::client::{JobError, start};
use crate::project::{Answered, Project};
use crate::worker::jobs::{Merge, Merged, ReadAnswers};

const TOOLING_SET_ASIDE: &str =
    "Some tooling that you edited in an earlier Toolsmith no longer fits the rest, and was replaced. Your text is in";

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

    pub(super) fn accept_merge(&mut self) {
        let Some(Ok((merged, project))) = self.current_merge().map(|merge| merge.result.clone()) else { return };
        if self.work().awaits_merge() && merged.is_acceptable() {
            let set_aside = Vec::from_iter(project.edits.files.keys().filter(|path| path.ends_with(SET_ASIDE)));
            if self.work().project.edits.need_migration && !set_aside.is_empty() {
                self.notice = Some(format!("{TOOLING_SET_ASIDE} {}.", quoted_list(&set_aside)));
            }
            self.work_mut().accept_merge(project);
        }
    }
}

/// Create shows the merge as it goes. Any other step waits for it, and then takes it for good.
#[hook]
pub fn use_merging(store: &Store, is_creating: bool) {
    let work = store.work();
    let is_wanted = if is_creating { work.needs_merging() } else { work.awaits_merge() };
    let is_known = store.current_merge().is_some();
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

/// The header names a draft by its answers, so those are read in every step. A dropped project's wait until `are_needed`.
#[hook]
pub fn use_own_answers(store: &Store, are_needed: bool) {
    let work = store.work();
    let is_wanted = work.has_unread_answers() && (are_needed || work.project.dropped().is_none());
    let dispatcher = store.dispatcher();
    use_effect_with(is_wanted.then(|| store.subject()), move |wanted| {
        let job = wanted.clone().map(|subject| {
            let project = subject.project.clone();
            start(Some(subject), &ReadAnswers, Callback::noop(), move |result| {
                let result = result.map(|json| Answered::read(&json).expect("the worker sends a recipe"));
                dispatcher.dispatch(Action::OwnAnswers(OwnAnswers { of: project.clone(), result }));
            })
        });
        || drop(job)
    });
}
