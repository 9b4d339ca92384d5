//! What the author has chosen, typed and run in Try. It outlives a visit to another page but is never stored, since it
//! holds secrets.

use std::collections::BTreeMap;
use std::rc::Rc;

use toolsmith::describe::Form;

use crate::components::finding::Location;
use crate::sandbox::{Answer, Event, Halt, Line, Phase, Update};
use crate::worker::jobs::Inspected;

// The project's code decides how much it reports, so only this much is kept.
pub const MAX_LINES: usize = 300;
pub const MAX_REQUESTS: usize = 20;

#[derive(Clone, Default)]
pub struct Session {
    /// The `Project::session_id` of the project that it is for.
    pub id: String,
    /// The file in the editor.
    pub path: String,
    /// A line to go to. Each request is a new allocation, so that the same line can be asked for twice.
    pub reveal: Option<Rc<u32>>,
    pub file_task: Option<FileTask>,
    pub tab: Tab,
    pub tool: usize,
    pub forms: Rc<[Form]>,
    pub typed: BTreeMap<Input, String>,
    pub call: Execution,
    pub tests: Execution,
}

pub enum SessionAction {
    Open(Location),
    ShowFileDialog(Option<FileTask>),
    ShowTab(Tab),
    ChooseTool(usize),
    Type(Input, String),
    /// Leaves a tool's JSON for its form, with each argument's name and text.
    UseForm(usize, Vec<(String, String)>),
    /// The project was read anew. If `is_current`, that was after its latest edit.
    Follow {
        project: Rc<Inspected>,
        is_current: bool,
    },
    /// A run found the arguments that reading could not.
    LoadForms(Vec<Form>),
    Start(Target),
    Update(Target, Update),
    End(Target, Result<Rc<Answer>, Halt>),
    Leave,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Call,
    Tests,
    Problems,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FileTask {
    Add,
    Rename,
    Delete,
    Revert,
}

/// Which control a text was typed into. A number is that of a tool, or of a request.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    Argument(usize, String),
    Json(usize),
    Setting(String),
    Switch(String),
    MockStatus(usize),
    MockBody(usize),
}

/// What is run in the sandbox.
#[derive(Clone, Copy)]
pub enum Target {
    Call,
    Tests,
}

/// One run in the sandbox, from its start to its answer.
#[derive(Clone, Default)]
pub struct Execution {
    /// `Some` while it is under way.
    pub phase: Option<Phase>,
    pub logs: Rc<Vec<Line>>,
    pub requests: Rc<Vec<String>>,
    /// The test that started last.
    pub test: String,
    pub ending: Option<Result<Rc<Answer>, Halt>>,
}

/// The store holds a session behind an `Rc`, which every change replaces.
impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Session {
    pub fn new(id: String) -> Self {
        Self { id, ..Self::default() }
    }

    pub fn text(&self, input: &Input) -> &str {
        self.typed.get(input).map_or("", String::as_str)
    }

    /// The phase of the run that is under way.
    pub fn phase(&self) -> Option<&Phase> {
        self.call.phase.as_ref().or(self.tests.phase.as_ref())
    }

    pub fn apply(&mut self, action: SessionAction) {
        match action {
            SessionAction::Open((path, line)) => (self.path, self.reveal) = (path, line.map(Rc::new)),
            SessionAction::ShowFileDialog(task) => self.file_task = task,
            SessionAction::ShowTab(tab) => self.tab = tab,
            SessionAction::ChooseTool(tool) => self.choose_tool(tool),
            SessionAction::Type(input, text) => _ = self.typed.insert(input, text),
            SessionAction::UseForm(tool, arguments) => {
                self.typed.remove(&Input::Json(tool));
                self.typed.extend(arguments.into_iter().map(|(name, text)| (Input::Argument(tool, name), text)));
            }
            SessionAction::Follow { project, is_current } => self.follow(&project, is_current),
            SessionAction::LoadForms(forms) => self.forms = forms.into(),
            SessionAction::Start(target) => {
                *self.execution(target) = Execution { phase: Some(Phase::default()), ..Execution::default() };
            }
            SessionAction::Update(target, update) => self.execution(target).update(update),
            SessionAction::End(target, ending) => {
                let execution = self.execution(target);
                (execution.phase, execution.ending) = (None, Some(ending));
            }
            SessionAction::Leave => (self.reveal, self.file_task) = (None, None),
        }
    }

    fn execution(&mut self, target: Target) -> &mut Execution {
        match target {
            Target::Call => &mut self.call,
            Target::Tests => &mut self.tests,
        }
    }

    /// The previous tool's result and mock responses are dropped.
    fn choose_tool(&mut self, tool: usize) {
        self.tool = tool;
        self.typed.retain(|input, _| !matches!(input, Input::MockStatus(_) | Input::MockBody(_)));
        if self.call.phase.is_none() {
            self.call = Execution::default();
        }
    }

    /// While a tool's code is half typed and has no schema, its form stays as it last was.
    fn follow(&mut self, project: &Inspected, is_current: bool) {
        if self.path.is_empty() || (is_current && !project.paths.contains(&self.path)) {
            (self.path, self.reveal) = (project.main_file.clone(), None);
        }
        if !project.forms.is_empty() {
            let latest = |(index, form): (usize, &Form)| {
                let earlier = self.forms.get(index).filter(|earlier| earlier.fields.is_some() && form.fields.is_none());
                earlier.unwrap_or(form).clone()
            };
            self.forms = project.forms.iter().enumerate().map(latest).collect();
            self.tool = self.tool.min(self.forms.len() - 1);
        }
    }
}

impl Execution {
    pub fn answer(&self) -> Option<&Rc<Answer>> {
        self.ending.as_ref()?.as_ref().ok()
    }

    fn update(&mut self, update: Update) {
        match update {
            Update::Phase(phase) => self.phase = Some(phase),
            Update::Event(Event::Log(line)) if self.logs.len() < MAX_LINES => Rc::make_mut(&mut self.logs).push(line),
            Update::Event(Event::Request(request)) if self.requests.len() < MAX_REQUESTS => {
                Rc::make_mut(&mut self.requests).push(request);
            }
            Update::Event(Event::Test(name)) => self.test = name,
            Update::Event(Event::Log(_) | Event::Request(_)) => {}
        }
    }
}
