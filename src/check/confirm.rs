//! Brings what the sandbox saw when it loaded a project into the report from reading it.
//!
//! The project's own code can forge the sandbox's answer, so that never lifts a refusal, and only its shape is trusted.

use serde::Deserialize;

use super::stages::{sort, stage_result};
use super::{CheckedBy, Report, StageResult, place};
use crate::files::Files;
use crate::finding::rules::code::SCHEMA_UNKNOWN;
use crate::finding::rules::running::{LOAD_FAILED, RUN_INCONCLUSIVE};
use crate::finding::{Finding, Severity, Span, Stage, words};
use crate::platform::{Platform, Tool, names};

const MAX_MESSAGE_CHARACTERS: usize = 500;

/// What web/sandbox/driver answers.
#[derive(Deserialize)]
struct Load {
    tools: Option<Vec<Tool>>,
    docstring: Option<String>,
    refusal: Option<Refusal>,
    /// What the code needed that a platform has and the sandbox lacks.
    gaps: Vec<String>,
    #[serde(default)]
    unread_manifest: bool,
}

#[derive(Deserialize)]
struct Refusal {
    message: String,
    place: Option<Place>,
}

#[derive(Deserialize)]
struct Place {
    file: String,
    line: usize,
}

/// The platform's libraries and their top-level modules, by which the sandbox tells what it lacks from what does not
/// exist. `None` if they are not all known.
pub fn library_names(platform: &Platform) -> Option<Vec<String>> {
    let libraries = platform.libraries.iter();
    let names = libraries.clone().flat_map(|library| library.imports.iter().chain([&library.name])).cloned();
    libraries.clone().all(|library| !library.imports_guessed).then(|| names.collect())
}

/// The tools in the sandbox's answer, if it has any.
pub fn loaded_tools(answer: &str, slug: Option<&str>) -> Vec<Tool> {
    named(serde_json::from_str(answer).ok().and_then(|load: Load| load.tools).unwrap_or_default(), slug)
}

/// `run` is the sandbox's answer, or a sentence on why there is none.
pub fn confirmed(mut report: Report, files: &Files, run: Result<&str, &str>) -> Report {
    let mut added = match run.map_err(clipped).and_then(|answer| settle(&mut report, files, answer)) {
        Ok(refusal) => Vec::from_iter(refusal),
        Err(reason) => vec![Finding::new(
            &RUN_INCONCLUSIVE,
            format!("{reason} The verdict from reading stands."),
            "Run `manage.py validate_extension` on a Smarter platform for the last word.",
        )],
    };
    place(&mut added, files);
    report.findings.extend(added);
    sort(&mut report.findings);
    if report.checked_by == CheckedBy::Running {
        report.stages.code = stage_result(&report.findings, Stage::Code, true);
        report.verdict = report.stages.verdict();
    }
    report
}

/// Gives the refusal that reading missed, if there is one. An error says why the run settles nothing.
fn settle(report: &mut Report, files: &Files, answer: &str) -> Result<Option<Finding>, String> {
    let unreadable = || "The sandbox's answer could not be read.".to_owned();
    let load: Load = serde_json::from_str(answer).map_err(|_| unreadable())?;
    if load.unread_manifest {
        return Err("The sandbox could not read `pyproject.toml`, and so loaded nothing.".into());
    }
    if !load.gaps.is_empty() {
        return Err(clipped(&format!("Loading this needs {}, which the sandbox lacks.", words::list(&load.gaps))));
    }
    let was_refused = report.stages.code == StageResult::Failed;
    let refusal = match (load.refusal, load.tools) {
        (Some(refusal), _) => (!was_refused).then(|| refusal.finding(files)),
        (None, Some(_)) if was_refused => {
            return Err("It loads in the sandbox, whose Python and libraries are not quite the platform's.".into());
        }
        (None, Some(tools)) if report.tools.as_ref().is_none_or(|read| read.len() == tools.len()) => {
            fill_in(report, tools, load.docstring);
            None
        }
        (None, _) => return Err(unreadable()),
    };
    report.findings.retain(|finding| (finding.stage, finding.severity) != (Stage::Code, Severity::NeedsRun));
    report.checked_by = CheckedBy::Running;
    Ok(refusal)
}

fn named(mut tools: Vec<Tool>, slug: Option<&str>) -> Vec<Tool> {
    for tool in &mut tools {
        tool.function_name = slug.zip(tool.name.as_deref()).map(|(slug, name)| names::function_name(slug, name));
    }
    tools
}

fn fill_in(report: &mut Report, tools: Vec<Tool>, docstring: Option<String>) {
    let extension = report.extension.get_or_insert_default();
    extension.docstring = docstring;
    let tools = named(tools, extension.slug.as_deref());
    if tools.iter().all(|tool| tool.parameters.is_some()) {
        report.findings.retain(|finding| finding.rule != SCHEMA_UNKNOWN.name);
    }
    report.tools = Some(tools);
}

impl Refusal {
    fn finding(self, files: &Files) -> Finding {
        let finding = Finding::new(
            &LOAD_FAILED,
            format!("Loading it failed: {}", clipped(&self.message)),
            "Mend the cause, or move work that can fail from the top of the module into `call`.",
        );
        let place = self.place.and_then(|Place { file, line }| Some((line_span(files.bytes(&file)?, line)?, file)));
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
