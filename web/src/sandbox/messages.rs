//! What the driver in web/sandbox/driver sends to the page. The project's code can forge all of it.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toolsmith::workbench::{Recording, Request};

/// What the driver reports during a run.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Log(Line),
    Request(Request),
    /// The test of this name has started.
    Test(String),
}

/// A line of a log or of a traceback.
#[derive(Clone, Deserialize)]
pub struct Line {
    pub label: String,
    pub text: String,
    #[serde(rename = "place")]
    pub source: Option<SourceLine>,
}

#[derive(Clone, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
}

/// The driver's answer to a call, or to a run of the tests.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub result: Option<CallResult>,
    pub traceback: Vec<Line>,
    pub notes: Vec<String>,
    /// What the code needed and the sandbox lacks.
    pub gaps: Vec<String>,
    pub tests: Vec<Test>,
    pub coverage: Vec<Coverage>,
}

#[derive(Deserialize)]
pub struct CallResult {
    /// Indented, and cut if it is long.
    pub text: String,
    /// As Smarter counts them.
    pub characters: usize,
    pub milliseconds: u32,
    /// False if it holds `NaN` or `Infinity`.
    pub is_json: bool,
    pub recording: Recording,
}

#[derive(Deserialize)]
pub struct Test {
    pub name: String,
    pub outcome: TestOutcome,
    pub detail: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TestOutcome {
    Failed,
    Passed,
    Skipped,
}

#[derive(Deserialize)]
pub struct Coverage {
    pub file: String,
    pub statements: u32,
    pub missed: u32,
    /// Such as `4, 9-12`.
    pub ranges: String,
}

/// Uses the browser's parser, which adds nothing to the page's download.
pub fn parse<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_wasm_bindgen::from_value(js_sys::JSON::parse(json).ok()?).ok()
}
