//! What a run's ending means, in the words of findings.

use serde::Deserialize;

use super::{Ending, Run, Runner};
use crate::check::Report;
use crate::files::Files;
use crate::finding::rules::running::{LOAD_FAILED, RUN_INCONCLUSIVE};
use crate::finding::{Finding, Span, words};
use crate::platform::{Platform, Tool};

const MAX_MESSAGE_CHARACTERS: usize = 500;
const ASK_A_PLATFORM: &str = "Run `manage.py validate_extension` on a Smarter platform for a definitive answer.";

pub struct RunResult {
    pub outcome: LoadOutcome,
    /// The outcome may depend on any part of `pyproject.toml`, as when the code opens it.
    pub read_manifest: bool,
}

pub enum LoadOutcome {
    Loaded { tools: Vec<Tool>, docstring: Option<String> },
    Refused(Refusal),
    Inconclusive(Box<Finding>),
}

/// What `toolsmith_load/` answers.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Load {
    tools: Option<Vec<Tool>>,
    docstring: Option<String>,
    refusal: Option<Refusal>,
    /// What the code needed that only a platform has.
    gaps: Vec<String>,
    /// The platform's libraries that this Python lacks, or has at another version.
    lacking: Vec<String>,
    unread_manifest: bool,
    read_manifest: bool,
    /// The exception that ended the driver itself.
    crash: Option<String>,
}

#[derive(Deserialize)]
pub struct Refusal {
    message: String,
    place: Option<SourceLine>,
}

#[derive(Deserialize)]
struct SourceLine {
    file: String,
    line: usize,
}

impl RunResult {
    pub fn of(run: &Run, report: &Report, platform: &Platform) -> Self {
        let outcome = match &run.ending {
            Ending::Answered(json) => {
                let load = Load::parse(json);
                return Self {
                    read_manifest: load.read_manifest || load.unread_manifest,
                    outcome: load.outcome(&run.runner, report, platform),
                };
            }
            Ending::Broke(reason) => inconclusive(reason, ASK_A_PLATFORM),
            Ending::WrongPython(found) => wrong_python(found.as_deref(), &run.runner, platform),
        };
        Self { outcome, read_manifest: false }
    }
}

pub fn tools(json: &str) -> Vec<Tool> {
    Load::parse(json).tools.unwrap_or_default()
}

impl Load {
    fn parse(json: &str) -> Self {
        serde_json::from_str(json).unwrap_or_default()
    }

    fn outcome(self, runner: &Runner, report: &Report, platform: &Platform) -> LoadOutcome {
        if !self.lacking.is_empty() {
            return lacking(&self.lacking, runner, platform);
        }
        let reason = match self {
            Self { gaps, .. } if !gaps.is_empty() => match runner {
                Runner::Sandbox => format!("Loading this needs {}, which the sandbox lacks.", words::list(&gaps)),
                Runner::Python(_) => format!("Loading this needs {}, which a run leaves out.", words::list(&gaps)),
            },
            Self { crash: Some(error), .. } => format!("Python stopped before it had an answer ({error})."),
            Self { unread_manifest: true, .. } => "The run could not read `pyproject.toml`, and loaded nothing.".into(),
            Self { refusal: Some(refusal), .. } => return LoadOutcome::Refused(refusal),
            Self { tools: Some(tools), docstring, .. }
                if report.tools.as_ref().is_none_or(|read| read.len() == tools.len()) =>
            {
                return LoadOutcome::Loaded { tools, docstring };
            }
            _ => "The run's answer could not be read.".into(),
        };
        inconclusive(&reason, ASK_A_PLATFORM)
    }
}

fn inconclusive(reason: &str, help: impl Into<String>) -> LoadOutcome {
    let message = format!("{} The verdict from reading stands.", clipped(reason));
    LoadOutcome::Inconclusive(Finding::new(&RUN_INCONCLUSIVE, message, help).into())
}

fn lacking(names: &[String], runner: &Runner, platform: &Platform) -> LoadOutcome {
    let pins: Vec<String> = names.iter().filter_map(|name| pin(name, platform)).collect();
    let (needed, pins) = (words::quoted_list(&pins), pins.join(" "));
    match runner {
        Runner::Sandbox => inconclusive(
            &format!("Loading this needs {needed}, which the sandbox lacks."),
            format!("Run `toolsmith check --run` on your own machine, after `pip install {pins}`."),
        ),
        Runner::Python(python) => inconclusive(
            &format!("Loading this needs {needed}, which `{python}` lacks or has at another version."),
            format!("Run `{} -m pip install {pins}`, or choose another Python with `--python`.", shell_word(python)),
        ),
    }
}

fn wrong_python(found: Option<&str>, runner: &Runner, platform: &Platform) -> LoadOutcome {
    let wanted = platform.python_minor();
    let reason = match (runner, found) {
        (Runner::Python(python), Some(found)) => format!("`{python}` is {found}, but Smarter runs on Python {wanted}."),
        _ => format!("No Python {wanted} was found, and Smarter runs on that."),
    };
    let pydantic = pin("pydantic", platform).unwrap_or_default();
    let help = format!(
        "Install Python {wanted}, run `python{wanted} -m pip install {pydantic}`, and name that Python with `--python`."
    );
    inconclusive(&reason, help)
}

/// `name==version`. The answer only picks among the libraries that we know, so it cannot write a command for the user.
fn pin(name: &str, platform: &Platform) -> Option<String> {
    let library = platform.library(name).or_else(|| Platform::newest().library(name))?;
    Some(if library.version.is_empty() { name.into() } else { format!("{name}=={}", library.version) })
}

fn shell_word(path: &str) -> String {
    let is_plain = path.chars().all(|character| character.is_alphanumeric() || "/\\:._-+".contains(character));
    if is_plain { path.into() } else { format!("'{}'", path.replace('\'', r"'\''")) }
}

impl Refusal {
    pub fn finding(self, files: &Files) -> Finding {
        let finding = Finding::new(
            &LOAD_FAILED,
            format!("Loading it failed: {}", clipped(&self.message)),
            "Fix the cause, or move work that can fail from the top of the module into `call`.",
        );
        let place =
            self.place.and_then(|SourceLine { file, line }| Some((line_span(files.bytes(&file)?, line)?, file)));
        match place {
            Some((span, file)) => finding.at(file, span),
            None => finding,
        }
    }
}

/// A line without its indentation.
fn line_span(source: &[u8], line: usize) -> Option<Span> {
    let mut lines = source.split_inclusive(|&byte| byte == b'\n');
    let start: usize = lines.by_ref().take(line.checked_sub(1)?).map(<[u8]>::len).sum();
    let text = lines.next()?;
    let indented = start + text.len() - text.trim_ascii_start().len();
    Some(indented..indented + text.trim_ascii().len())
}

fn clipped(text: &str) -> String {
    words::clipped(text, MAX_MESSAGE_CHARACTERS)
}
