//! What the author has chosen, typed and run on this page. It outlives a visit to another page but is never stored,
//! since it holds secrets.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use yew::prelude::*;

use super::file_dialog::FileTask;
use super::run::Run;
use crate::components::finding::Place;
use crate::project::Project;
use crate::sandbox::Sandbox;
use crate::state::Store;
use crate::worker::jobs::Inspected;
use toolsmith::describe::Form;

thread_local!(static LATEST: RefCell<Rc<RefCell<Session>>> = RefCell::default());

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Call,
    Tests,
    Problems,
}

/// Which control a text was typed into. A number is that of a tool, or of a request.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Argument(usize, String),
    Json(usize),
    Setting(String),
    Switch(String),
    ReplyStatus(usize),
    ReplyBody(usize),
}

impl Slot {
    /// The id of its control.
    pub fn id(&self) -> String {
        match self {
            Self::Argument(_, name) => format!("argument-{}", name.replace(' ', "-")),
            Self::Json(_) => "arguments".into(),
            Self::Setting(name) => format!("setting-{name}"),
            Self::Switch(name) => format!("switch-{name}"),
            Self::ReplyStatus(index) => format!("status-{index}"),
            Self::ReplyBody(index) => format!("reply-{index}"),
        }
    }
}

#[derive(Default)]
pub struct Session {
    identity: String,
    pub sandbox: Rc<Sandbox>,
    pub path: String,
    /// A line to go to. Each request is a new allocation, so that the same line can be asked for twice.
    pub reveal: Option<Rc<u32>>,
    pub file_task: Option<FileTask>,
    pub tab: Tab,
    pub tool: usize,
    pub forms: Vec<Form>,
    pub typed: BTreeMap<Slot, String>,
    pub call: Run,
    pub tests: Run,
}

pub fn identity(project: &Project) -> String {
    format!("{} {}", project.id(), project.name())
}

/// The session of this project. That of another is ended, with its interpreter.
pub fn session_of(project: &Project) -> Rc<RefCell<Session>> {
    LATEST.with_borrow_mut(|latest| {
        if latest.borrow().identity != identity(project) {
            latest.borrow().sandbox.stop();
            *latest = Rc::new(Session { identity: identity(project), ..Session::default() }.into());
        }
        latest.clone()
    })
}

#[hook]
pub fn use_session(project: &Project) -> Rc<RefCell<Session>> {
    let session = session_of(project);
    use_effect_with((), {
        let session = session.clone();
        // Nothing runs on without a Stop button in sight.
        |()| move || session.borrow_mut().leave()
    });
    session
}

impl Session {
    pub fn text(&self, slot: &Slot) -> &str {
        self.typed.get(slot).map_or("", String::as_str)
    }

    pub fn is_running(&self) -> bool {
        self.call.phase.is_some() || self.tests.phase.is_some()
    }

    pub fn open(&mut self, (path, line): Place) {
        (self.path, self.reveal) = (path, line.map(Rc::new));
    }

    /// The last tool's result and replies go with it.
    pub fn choose_tool(&mut self, tool: usize) {
        self.tool = tool;
        self.typed.retain(|slot, _| !matches!(slot, Slot::ReplyStatus(_) | Slot::ReplyBody(_)));
        if self.call.phase.is_none() {
            self.call = Run::default();
        }
    }

    /// Keeps up with the project. While the code is half typed, a form stays as it last was.
    pub fn follow(&mut self, project: &Inspected, is_current: bool) {
        if self.path.is_empty() || (is_current && !project.paths.contains(&self.path)) {
            self.open((project.main_file.clone(), None));
        }
        if !project.forms.is_empty() {
            let mut earlier = std::mem::take(&mut self.forms).into_iter();
            let latest = |form: &Form| {
                earlier
                    .next()
                    .filter(|known| known.fields.is_some() && form.fields.is_none())
                    .unwrap_or_else(|| form.clone())
            };
            self.forms = project.forms.iter().map(latest).collect();
            self.tool = self.tool.min(self.forms.len() - 1);
        }
    }

    fn leave(&mut self) {
        (self.reveal, self.file_task) = (None, None);
        if self.is_running() {
            self.sandbox.stop();
        }
    }
}

/// All that the page's views draw from and act on.
#[derive(Clone)]
pub struct Bench {
    pub store: Store,
    pub project: Rc<Inspected>,
    /// Whether `project` is as of the latest edit.
    pub is_current: bool,
    pub session: Rc<RefCell<Session>>,
    pub redraw: UseForceUpdateHandle,
}

/// The session changes in place, so a component that is given the bench is always redrawn.
impl PartialEq for Bench {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Bench {
    pub fn change(&self, change: impl FnOnce(&mut Session)) {
        change(&mut self.session.borrow_mut());
        self.redraw.force_update();
    }

    pub fn callback<Event>(&self, act: impl Fn(&Self, Event) + 'static) -> Callback<Event> {
        let bench = self.clone();
        Callback::from(move |event| act(&bench, event))
    }

    pub fn on<Event>(&self, change: impl Fn(&mut Session, Event) + 'static) -> Callback<Event> {
        self.callback(move |bench, event| bench.change(|session| change(session, event)))
    }

    pub fn onopen(&self) -> Callback<Place> {
        self.on(Session::open)
    }
}
