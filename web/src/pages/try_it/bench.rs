//! All that Try's views draw from and act on.

use std::rc::Rc;

use yew::prelude::*;

use crate::project::Location;
use crate::state::session::{Session, SessionAction};
use crate::state::{Action, Store};
use crate::worker::jobs::Inspected;

#[derive(Clone)]
pub struct Bench {
    pub store: Store,
    pub session: Rc<Session>,
    pub project: Rc<Inspected>,
    /// Whether `project` is as of the latest edit.
    pub is_current: bool,
}

impl PartialEq for Bench {
    fn eq(&self, other: &Self) -> bool {
        self.store == other.store && Rc::ptr_eq(&self.project, &other.project) && self.is_current == other.is_current
    }
}

impl Bench {
    pub fn dispatch(&self, action: SessionAction) {
        self.store.dispatch(Action::Session(self.session.id.clone(), action));
    }

    pub fn callback<Event>(&self, act: impl Fn(&Self, Event) + 'static) -> Callback<Event> {
        let bench = self.clone();
        Callback::from(move |event| act(&bench, event))
    }

    /// A callback that dispatches the action made of its event.
    pub fn on<Event>(&self, action: impl Fn(Event) -> SessionAction + 'static) -> Callback<Event> {
        self.callback(move |bench, event| bench.dispatch(action(event)))
    }

    /// Whether the code has changed since the latest call.
    pub fn is_call_stale(&self) -> bool {
        self.session.call.is_stale(&self.store.project(), |path| !path.starts_with("tests/"))
    }

    pub fn onopen(&self) -> Callback<Location> {
        self.on(SessionAction::Open)
    }
}
