//! What the author has chosen, typed and run in Try. It outlives a visit to another page but is never stored, since it
//! holds secrets.

use std::collections::BTreeMap;
use std::rc::Rc;

use toolsmith::describe::Form;
use toolsmith::workbench::{MockResponse, Request, SavedCall, Secrets};

use crate::project::Location;
use crate::project::Project;
use crate::sandbox::{Answer, Event, Halt, Line, Phase, Update};
use crate::worker::jobs::Inspected;

// The project's code decides how much it reports, so only this much is kept.
pub const MAX_LINES: usize = 300;
const MAX_REQUESTS: usize = 20;

#[derive(Clone, Default)]
pub struct Session {
    /// The `Project::session_id` of the project that it is for.
    pub id: String,
    /// The file in the editor.
    pub path: String,
    /// A line to go to. Each request is a new allocation, so that the same line can be asked for twice.
    pub reveal: Option<Rc<u32>>,
    pub dialog: Option<Dialog>,
    /// `None` until there is output to show.
    pub tab: Option<Tab>,
    /// Each tool's entry point and form.
    pub tools: Rc<[(String, Form)]>,
    /// The entry point of the chosen tool.
    pub tool: String,
    pub typed: BTreeMap<Input, String>,
    /// By the position of its request, each response that is not the default one.
    pub mocks: Rc<BTreeMap<usize, MockResponse>>,
    /// The name of the saved call that the chosen tool's arguments came from.
    pub saved_call: Option<String>,
    /// A call was held back, since a required setting has no value.
    pub asks_for_settings: bool,
    pub call: Execution,
    /// What `call` was started with.
    pub called: Option<Rc<Called>>,
    pub tests: Execution,
}

pub enum SessionAction {
    Open(Location),
    ShowDialog(Option<Dialog>),
    ShowTab(Tab),
    ChooseTool(String),
    Type(Input, String),
    /// Leaves the chosen tool's JSON for its form, with each argument's name and text.
    UseForm(Vec<(String, String)>),
    Mock(usize, MockResponse),
    /// Chooses its tool, with its arguments as JSON and its responses.
    LoadCall(SavedCall),
    NameCall(String),
    AskForSettings,
    /// The project was read anew. If `is_current`, that was after its latest edit.
    Follow {
        project: Rc<Inspected>,
        is_current: bool,
    },
    /// A run found the arguments that reading could not, for each tool in turn.
    LoadForms(Vec<Form>),
    StartCall(Project, Called),
    StartTests(Project),
    Update(Target, Update),
    End(Target, Result<Rc<Answer>, Halt>),
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Result,
    Requests,
    Logs,
    Tests,
    Problems,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    File(FileTask),
    SaveCall,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FileTask {
    Add,
    Rename,
    Delete,
    Revert,
}

/// Which control a text was typed into.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    Argument {
        tool: String,
        name: String,
    },
    Json {
        tool: String,
    },
    Setting(String),
    /// Apart from the other settings, so that it never shows in a text field while the setting's type is being edited.
    Secret(String),
    Switch(String),
}

/// What is run in the sandbox.
#[derive(Clone, Copy)]
pub enum Target {
    Call,
    Tests,
}

pub struct Called {
    pub tool: String,
    pub arguments: String,
    pub mocks: Rc<BTreeMap<usize, MockResponse>>,
    pub secrets: Secrets,
}

/// One run in the sandbox, from its start to its answer.
#[derive(Clone, Default)]
pub struct Execution {
    /// As it was when the run started.
    pub project: Option<Project>,
    /// `Some` while it is under way.
    pub phase: Option<Phase>,
    pub logs: Rc<Vec<Line>>,
    pub requests: Rc<Vec<Request>>,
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

    pub fn argument(&self, name: &str) -> Input {
        Input::Argument { tool: self.tool.clone(), name: name.into() }
    }

    pub fn json(&self) -> Input {
        Input::Json { tool: self.tool.clone() }
    }

    pub fn form_of(&self, tool: &str) -> Option<&Form> {
        self.tools.iter().find(|(entry, _)| entry == tool).map(|(_, form)| form)
    }

    /// The phase of the run that is under way.
    pub fn phase(&self) -> Option<&Phase> {
        self.call.phase.as_ref().or(self.tests.phase.as_ref())
    }

    pub fn apply(&mut self, action: SessionAction) {
        match action {
            SessionAction::Open((path, line)) => (self.path, self.reveal) = (path, line.map(Rc::new)),
            SessionAction::ShowDialog(dialog) => self.dialog = dialog,
            SessionAction::ShowTab(tab) => self.tab = Some(tab),
            SessionAction::ChooseTool(tool) => self.choose_tool(tool),
            SessionAction::Type(input, text) => _ = self.typed.insert(input, text),
            SessionAction::UseForm(arguments) => {
                self.typed.remove(&self.json());
                for (name, text) in arguments {
                    self.typed.insert(self.argument(&name), text);
                }
            }
            SessionAction::Mock(position, response) => _ = Rc::make_mut(&mut self.mocks).insert(position, response),
            SessionAction::LoadCall(call) => {
                self.choose_tool(call.tool);
                self.typed.insert(self.json(), call.arguments);
                self.mocks = Rc::new(call.responses.into_iter().enumerate().collect());
                self.saved_call = Some(call.name);
            }
            SessionAction::NameCall(name) => (self.saved_call, self.dialog) = (Some(name), None),
            SessionAction::AskForSettings => self.asks_for_settings = true,
            SessionAction::Follow { project, is_current } => self.follow(&project, is_current),
            SessionAction::LoadForms(forms) if forms.len() == self.tools.len() => {
                self.tools = self.tools.iter().map(|(entry, _)| entry.clone()).zip(forms).collect();
            }
            SessionAction::LoadForms(_) => {}
            SessionAction::StartCall(project, called) => {
                (self.call, self.called, self.asks_for_settings) =
                    (Execution::new(project), Some(called.into()), false);
                self.tab = self.tab.filter(|tab| matches!(tab, Tab::Requests | Tab::Logs)).or(Some(Tab::Result));
            }
            SessionAction::StartTests(project) => self.tests = Execution::new(project),
            SessionAction::Update(target, update) => self.execution(target).update(update),
            SessionAction::End(target, ending) => {
                let execution = self.execution(target);
                (execution.phase, execution.ending) = (None, Some(ending));
            }
            SessionAction::Leave => (self.reveal, self.dialog) = (None, None),
        }
    }

    fn execution(&mut self, target: Target) -> &mut Execution {
        match target {
            Target::Call => &mut self.call,
            Target::Tests => &mut self.tests,
        }
    }

    /// The previous tool's result and mock responses are dropped.
    fn choose_tool(&mut self, tool: String) {
        (self.tool, self.mocks, self.saved_call) = (tool, Rc::default(), None);
        if self.call.phase.is_none() {
            (self.call, self.called) = (Execution::default(), None);
        }
    }

    /// While a tool's code is half typed and has no schema, its form stays as it last was.
    fn follow(&mut self, project: &Inspected, is_current: bool) {
        if self.path.is_empty() || (is_current && !project.paths.contains(&self.path)) {
            (self.path, self.reveal) = (project.main_file.clone(), None);
        }
        let Some((first, _)) = project.tools.first() else { return };
        let latest = |(entry, form): &(String, Form)| {
            let earlier = self.form_of(entry).filter(|earlier| earlier.fields.is_some() && form.fields.is_none());
            (entry.clone(), earlier.unwrap_or(form).clone())
        };
        self.tools = project.tools.iter().map(latest).collect();
        if self.form_of(&self.tool).is_none() {
            self.choose_tool(first.clone());
        }
    }
}

impl Execution {
    fn new(project: Project) -> Self {
        Self { project: Some(project), phase: Some(Phase::default()), ..Self::default() }
    }

    pub fn answer(&self) -> Option<&Rc<Answer>> {
        self.ending.as_ref()?.as_ref().ok()
    }

    /// Whether it has ended, and a file that `matters` has changed since it started.
    pub fn is_stale(&self, project: &Project, matters: fn(&str) -> bool) -> bool {
        let edits = |project: &Project| {
            Vec::from_iter(project.edits.files.clone().into_iter().filter(|(path, _)| matters(path)))
        };
        let differs = |ran: &Project| ran.origin != project.origin || edits(ran) != edits(project);
        self.ending.is_some() && self.project.as_ref().is_some_and(differs)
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
