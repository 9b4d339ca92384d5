//! Everything that the pages share, changed only through `Action`.

pub mod designer;
mod hooks;
pub mod importing;
pub mod intake;
mod merging;
mod projects;
mod reducer;
pub mod saving;
pub mod session;
mod work;

use std::collections::BTreeMap;
use std::rc::Rc;

use toolsmith::check::confirm::Run;
use toolsmith::recipe::{Design, Recipe};
use yew::prelude::*;

use crate::client::JobError;
use crate::project::{Answered, DRAFT_ID, Edits, PlatformChoice, Project, Subject};
use crate::worker::jobs::Checked;
use designer::Designer;
pub use hooks::{SharedResult, retry_note, use_check, use_job};
use importing::Import;
pub use merging::{LatestMerge, use_merging, use_own_answers};
pub use projects::{Discarded, ProjectAction};
pub use reducer::Action;
use session::Session;
pub use work::{OwnAnswers, Pending, Work};

pub type Store = UseReducerHandle<State>;

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the app provides the store")
}

/// A callback that dispatches an action, whatever the event.
pub fn on<Event: 'static>(store: &Store, action: fn() -> Action) -> Callback<Event> {
    let store = store.dispatcher();
    Callback::from(move |_| store.dispatch(action()))
}

#[derive(Clone, PartialEq)]
pub struct State {
    /// The draft, which the form began, and then each dropped project that is open or has edits.
    works: Vec<Work>,
    /// The id of the project that every step shows.
    open: String,
    /// The latest merge, which may be of an earlier state of the project.
    merge: Option<Rc<LatestMerge>>,
    /// The details that the user last typed about themselves. They outlive the draft.
    pub author: Rc<Recipe>,
    /// The edits that the latest download holds. Discarding those loses nothing.
    pub downloaded_edits: Option<Rc<Edits>>,
    /// Whether Check shows the open project's report, rather than the drop zone.
    pub shows_report: bool,
    pub platform: Rc<PlatformChoice>,
    /// By a project's id, its latest "Run to confirm". The worker tells whether that still holds.
    pub runs: BTreeMap<String, Rc<Run>>,
    /// The latest check, which may be of an earlier state of the project.
    pub checked: Option<(Subject, Result<Rc<Checked>, JobError>)>,
    /// Waits for the user to confirm, since it would replace their draft.
    pub offer: Option<Rc<Recipe>>,
    pub designer: Designer,
    pub import: Option<Import>,
    /// Of the project that was last in Try.
    session: Rc<Session>,
    /// How often the user has asked to try again. Each time, the jobs on show are done again.
    retries: u32,
    /// Something that went wrong, until it is dismissed.
    pub notice: Option<String>,
}

impl State {
    pub fn new(draft: Work) -> Self {
        Self {
            designer: draft.answered().map(|answered| Designer::new(&answered.recipe)).unwrap_or_default(),
            works: vec![draft],
            open: DRAFT_ID.into(),
            merge: None,
            author: Rc::default(),
            downloaded_edits: None,
            shows_report: false,
            platform: Rc::default(),
            runs: BTreeMap::new(),
            checked: None,
            offer: None,
            import: None,
            session: Rc::default(),
            retries: 0,
            notice: None,
        }
    }

    pub fn works(&self) -> &[Work] {
        &self.works
    }

    pub fn draft(&self) -> &Work {
        &self.works[0]
    }

    /// The work on the open project.
    pub fn work(&self) -> &Work {
        self.works.iter().find(|work| work.id() == self.open).unwrap_or(self.draft())
    }

    /// The open project.
    pub fn project(&self) -> Project {
        self.work().project.clone()
    }

    /// What the form shows. Until a dropped project's own answers have been read, those are the draft's.
    pub fn answered(&self) -> &Rc<Answered> {
        self.work().answered().or(self.draft().answered()).expect("the draft has answers")
    }

    /// The design that imported tools join. They replace a starter's tool, unless the author has built on it.
    pub fn design_to_extend(&self) -> Option<Design> {
        let Answered { recipe, resolved } = &**self.answered();
        if self.work().needs_merging() { Some(&*resolved.design) } else { recipe.design.as_deref() }.cloned()
    }

    /// The open project's session in Try.
    pub fn session(&self) -> Rc<Session> {
        let id = self.project().session_id();
        if self.session.id == id { self.session.clone() } else { Session::new(id).into() }
    }

    pub fn subject_for(&self, project: Project) -> Subject {
        Subject { run: self.runs.get(project.id()).cloned(), project, platform: self.platform.clone() }
    }

    /// The open project, for the worker.
    pub fn subject(&self) -> Subject {
        self.subject_for(self.project())
    }
}

#[cfg(test)]
mod tests;
