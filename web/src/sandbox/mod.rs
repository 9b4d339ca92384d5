//! Runs a project in real Python. web/sandbox/sandbox.js does the work, and is loaded on first use.

mod messages;
mod offline;

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

use crate::browser::{Exception, construct, export_of};
use crate::client::ask;
use crate::components::basics::button;
use crate::project::Subject;
use crate::worker::jobs::SandboxTask;
pub use messages::{Answer, CallResult, Coverage, Event, Line, Test, TestOutcome, parse};
pub use offline::OfflineOffer;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type Interpreter;
    #[wasm_bindgen(method)]
    fn run(this: &Interpreter, files: JsValue, job: &str, seconds: u32, listener: &JsValue) -> Promise;
    #[wasm_bindgen(method)]
    fn stop(this: &Interpreter);
}

/// How far a run has come.
#[derive(Clone, Default, PartialEq)]
pub struct Phase {
    pub doing: String,
    pub percent: Option<String>,
}

pub enum Update {
    Phase(Phase),
    Event(Event),
}

/// Why a run has no answer. Each text is a sentence.
#[derive(Clone)]
pub enum Halt {
    Stopped,
    /// The job ran past its limit, once the project was loaded.
    TimedOut,
    /// The project's code brought Python down, or never finished loading.
    Crashed(String),
    /// None of the project's code ran.
    Unavailable(String),
}

/// Downloads and starts Python ahead of the first run.
pub async fn prepare() {
    if let Ok(prepare) = export_of("sandbox.js", "prepare").await
        && let Ok(done) = prepare.call0(&JsValue::UNDEFINED)
    {
        let _ = JsFuture::from(Promise::resolve(&done)).await;
    }
}

/// One interpreter, which serves run after run until it is stopped.
#[derive(Default)]
pub struct Sandbox {
    interpreter: RefCell<Option<Interpreter>>,
    stops: Cell<u32>,
}

impl Sandbox {
    /// Gives the driver's answer, which is JSON.
    pub async fn run(
        &self,
        subject: Subject,
        task: SandboxTask,
        seconds: u32,
        onupdate: Callback<Update>,
    ) -> Result<String, Halt> {
        let stops = self.stops.get();
        let input = ask(Some(subject), task).await.map_err(|error| Halt::Unavailable(error.to_string()))?;
        let existing = self.interpreter.borrow().clone();
        let interpreter: Interpreter = match existing {
            Some(interpreter) => interpreter,
            None => construct("sandbox.js", "Sandbox", &Array::new()).await.map_err(not_loaded)?.unchecked_into(),
        };
        if self.stops.get() != stops {
            return Err(Halt::Stopped);
        }
        self.interpreter.replace(Some(interpreter.clone()));

        let listener = Closure::<dyn Fn(String, String)>::new(move |kind: String, text| {
            if let Some(update) = update(&kind, text) {
                onupdate.emit(update);
            }
        });
        let ending = JsFuture::from(interpreter.run(input.files, &input.job, seconds, listener.as_ref())).await;
        let ending: Array = ending.map_err(|error| not_loaded(Exception::from(error)))?.unchecked_into();
        let [kind, text] = [0, 1].map(|index| ending.get(index).as_string().unwrap_or_default());
        Err(match (kind.as_str(), text.as_str()) {
            ("finished", _) => return Ok(text),
            ("stopped", _) => Halt::Stopped,
            ("timed-out", "running") => Halt::TimedOut,
            ("timed-out", "loading") => {
                Halt::Crashed("The code was still loading after a minute, and was stopped.".into())
            }
            ("timed-out", _) => not_loaded("It was still starting after two minutes."),
            ("unavailable", _) => not_loaded(text),
            _ => Halt::Crashed(format!("Python stopped before it had an answer ({text}).")),
        })
    }

    /// Ends any run. The next one gets a fresh interpreter.
    pub fn stop(&self) {
        self.stops.set(self.stops.get() + 1);
        if let Some(interpreter) = self.interpreter.take() {
            interpreter.stop();
        }
    }
}

fn not_loaded(reason: impl Display) -> Halt {
    Halt::Unavailable(format!("Python could not be loaded. {reason}"))
}

fn update(kind: &str, text: String) -> Option<Update> {
    let (doing, percent) = match kind {
        "event" => return parse(&text).map(Update::Event),
        "downloading" => ("Downloading Python and its libraries, only this once", Some(text)),
        "starting" => ("Starting Python", None),
        "loading" => ("Loading the code", None),
        _ => ("Running", None),
    };
    Some(Update::Phase(Phase { doing: doing.into(), percent }))
}

impl Phase {
    /// A progress bar, with a Stop button.
    pub fn view(&self, onstop: Callback<MouseEvent>) -> Html {
        let doing = if self.doing.is_empty() { "Getting ready" } else { &self.doing };
        html! {
            <div class="running">
                <label class="hint">{ doing }<progress max="100" value={self.percent.clone()} /></label>
                { button("small", "cross", "Stop", onstop) }
            </div>
        }
    }
}
