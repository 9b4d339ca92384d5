//! Everything that the pages share, changed only through `Action`.

pub mod designer;
mod hooks;
pub mod importing;
pub mod intake;
mod reducer;
pub mod saving;
pub mod session;

use std::collections::BTreeMap;
use std::rc::Rc;

use toolsmith::check::confirm::Run;
use toolsmith::recipe::Recipe;
use yew::prelude::*;

use crate::project::{Answered, Dropped, Edits, Origin, PlatformChoice, Project, Subject};
use crate::worker::JobError;
use crate::worker::jobs::Checked;
use designer::Designer;
pub use hooks::{SharedResult, use_check, use_job};
use importing::Import;
pub use reducer::{Action, Saved};
use session::Session;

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

/// The form's project and a dropped one are kept side by side, so that neither costs the user the other.
#[derive(Clone, PartialEq)]
pub struct State {
    pub answered: Rc<Answered>,
    pub draft_edits: Rc<Edits>,
    /// The details that the user last typed about themselves. They outlive the draft.
    pub author: Rc<Recipe>,
    pub dropped: Option<(Rc<Dropped>, Rc<Edits>)>,
    pub prefers_dropped: bool,
    /// The edits that the latest download holds. Discarding those loses nothing.
    pub downloaded_edits: Option<Rc<Edits>>,
    /// The open project's edits before each fix, the latest last.
    pub before_fixes: Vec<Rc<Edits>>,
    /// Whether Check shows the open project's report, rather than the drop zone.
    pub shows_report: bool,
    pub platform: Rc<PlatformChoice>,
    /// By a project's id, its latest "Run to confirm". The worker tells whether that still holds.
    pub runs: BTreeMap<String, Rc<Run>>,
    /// The latest check, which may be of an earlier state of the project.
    pub checked: Option<(Subject, Result<Rc<Checked>, JobError>)>,
    /// Waits for the user to confirm, since it would replace their work.
    pub offer: Option<Offer>,
    pub designer: Designer,
    pub import: Option<Import>,
    /// Of the project that was last in Try.
    session: Rc<Session>,
    /// Something that went wrong, until it is dismissed.
    pub notice: Option<String>,
}

#[derive(Clone, PartialEq)]
pub enum Offer {
    Recipe(Box<Recipe>),
    Dropped(Rc<Dropped>),
}

impl State {
    pub fn new(recipe: Recipe) -> Self {
        Self {
            designer: Designer::new(&recipe),
            answered: Answered::new(recipe),
            draft_edits: Rc::default(),
            author: Rc::default(),
            dropped: None,
            prefers_dropped: false,
            downloaded_edits: None,
            before_fixes: Vec::new(),
            shows_report: false,
            platform: Rc::default(),
            runs: BTreeMap::new(),
            checked: None,
            offer: None,
            import: None,
            session: Rc::default(),
            notice: None,
        }
    }

    pub fn draft(&self) -> Project {
        Project { origin: Origin::Created(self.answered.clone()), edits: self.draft_edits.clone() }
    }

    pub fn dropped(&self) -> Option<Project> {
        self.dropped.clone().map(|(dropped, edits)| Project { origin: Origin::Dropped(dropped), edits })
    }

    /// The open project.
    pub fn project(&self) -> Project {
        self.dropped().filter(|_| self.prefers_dropped).unwrap_or_else(|| self.draft())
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
