//! Keeps a view's data from the worker up to date. While the user types, only the latest job is done.

use std::rc::Rc;

use yew::prelude::*;

use super::{Action, Store, on, use_store};
use crate::client::{JobError, start};
use crate::components::basics::{Tone, button, note};
use crate::project::{Project, Subject};
use crate::worker::jobs::{Check, Checked};
use crate::worker::{Job, Progress};

pub type SharedResult<J> = Rc<Result<<J as Job>::Output, JobError>>;

/// The job's latest result, and whether that is for these same arguments.
#[hook]
pub fn use_job<J>(subject: Option<Subject>, job: J) -> Option<(SharedResult<J>, bool)>
where
    J: Job + Clone + PartialEq,
{
    let store = use_store();
    let latest = use_state(|| None);
    let wanted = (subject, job);
    use_effect_with((wanted.clone(), store.retries), {
        let latest = latest.setter();
        move |(wanted, _): &((Option<Subject>, J), _)| {
            let asked = wanted.clone();
            let ondone = move |result| latest.set(Some((asked.clone(), Rc::new(result))));
            let pending = start(wanted.0.clone(), &wanted.1, Callback::noop(), ondone);
            || drop(pending)
        }
    });
    latest.as_ref().map(|(asked, result)| (result.clone(), *asked == wanted))
}

/// Says why a job failed, and offers to run the jobs on show again.
pub fn retry_note(store: &Store, reason: &impl ToString) -> Html {
    note(Tone::Fail, &reason.to_string(), button("small push", "", "Try again", on(store, || Action::Retry)))
}

pub struct Checking {
    /// Of this project, though perhaps before its latest change.
    pub result: Option<Result<Rc<Checked>, JobError>>,
    pub is_current: bool,
    pub progress: Option<Progress>,
}

/// Checks a project whenever it changes. The result is kept in the store, where the next page finds it.
#[hook]
pub fn use_check(project: Project, check: Check) -> Checking {
    let store = use_store();
    let progress = use_state_eq(|| None);
    let subject = store.subject_for(project);
    let known = store.checked.as_ref().filter(|(checked, _)| checked.project.id() == subject.project.id());
    let is_current = known.is_some_and(|(checked, result)| {
        *checked == subject && result.as_ref().ok().is_none_or(|checked| checked.is_packed || check == Check::Quick)
    });
    use_effect_with((!is_current).then_some(subject), {
        let (store, progress) = (store.dispatcher(), progress.setter());
        move |wanted| {
            progress.set(None);
            let pending = wanted.clone().map(|subject| {
                let onprogress = Callback::from(move |step| progress.set(Some(step)));
                start(wanted.clone(), &check, onprogress, move |result| {
                    store.dispatch(Action::Checked(subject.clone(), result.map(Rc::new)));
                })
            });
            || drop(pending)
        }
    });
    Checking { result: known.map(|(_, result)| result.clone()), is_current, progress: *progress }
}
