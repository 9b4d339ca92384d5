//! Brings what a real Python saw when it loaded a project into the report from reading it.
//!
//! The page and the command each start a Python with `toolsmith_load/`, hand it the [`job`] and the [`loaded_files`],
//! and make a [`Run`] of how that ended. Every check that is given the run in its options then uses it, for as long as
//! it holds. The project's own code can forge the answer, so that never lifts a refusal, and only its shape is trusted.
//!
//! ```
//! use toolsmith::check::{self, Options, confirm};
//! use toolsmith::files::Files;
//!
//! let manifest = "project = {name = 'a', version = '1.0.0'}\n\
//!                 tool.smarter = {slug = 'demo', package = 'demo', tools = ['demo:Hello']}";
//! let files = Files::from_iter([("pyproject.toml", manifest), ("demo/__init__.py", "exec(input())")]);
//! let options = Options::default();
//! let report = check::project(&files, &options);
//!
//! assert!(confirm::can_help(&report));
//! assert!(confirm::job(&report, &files, options.platform).contains("pydantic"));
//! ```

mod answer;
mod job;
mod run;

use std::collections::BTreeSet;

use super::stages::{sort, stage_result};
use super::{CheckedBy, Leaks, Options, Report, StageResult, definitions, locate};
use crate::files::Files;
use crate::finding::rules::code::{SCHEMA_NOT_JSON, SCHEMA_UNKNOWN};
use crate::finding::rules::running::RUN_INCONCLUSIVE;
use crate::finding::{Finding, Severity, Stage, rules, words};
use crate::manifest::{self, EntryPoint, Manifest};
use crate::platform::{Library, Platform, Tool, names};
use answer::{LoadOutcome, RunResult};
pub use job::{job, loaded_files, platform_facts};
pub use run::{Ending, Run, Runner};

/// Whether a run could tell something new. Where something is refused already, it can only tell whether code that
/// reading left open will load once that is fixed, and so only if the fixes are known.
pub fn can_help(report: &Report) -> bool {
    let mut refusals = report.findings.iter().filter(|finding| finding.severity == Severity::Refused);
    let is_open = report.stages.code == StageResult::Undetermined;
    refusals.all(|refusal| is_open && refusal.edit.is_some()) && awaits_run(report) && inconclusive(report).is_none()
}

/// The platform's libraries that the code needs in order to load, and that a Python with these pins lacks.
/// Each is given as `name==version`, as it starts a line of `pins`.
pub fn lacking_libraries(report: &Report, platform: &Platform, pins: &str) -> Vec<String> {
    let pin = |library: &Library| format!("{}=={}", library.name, library.version);
    let is_pinned = |library: &Library| pins.lines().any(|line| line.split(' ').next() == Some(&pin(library)));
    let modules = BTreeSet::from_iter(report.imports.iter().filter_map(|path| path.split('.').next()));
    let lacking = modules.into_iter().filter(|module| !platform.providers(module).any(is_pinned));
    let libraries = lacking.filter_map(|module| platform.providers(module).next());
    libraries.filter(|library| !library.version.is_empty()).map(pin).collect()
}

/// The finding that says why a run settled nothing.
pub fn inconclusive(report: &Report) -> Option<&Finding> {
    report.findings.iter().find(|finding| finding.rule == RUN_INCONCLUSIVE.id)
}

fn awaits_run(report: &Report) -> bool {
    matches!(report.stages.code, StageResult::Passed | StageResult::Undetermined)
        && report.checked_by == CheckedBy::Reading
}

/// Brings the options' run into a report on these files, if it holds for them.
pub fn apply(report: &mut Report, files: &Files, leaks: &Leaks, options: &Options) {
    let Some(run) = options.run.filter(|_| awaits_run(report)) else { return };
    let answer = RunResult::of(run, report, options.platform);
    if !run.holds(&answer, report, files, options.platform) {
        return;
    }
    let (mut added, is_settled) = match answer.outcome {
        LoadOutcome::Inconclusive(finding) => (vec![*finding], false),
        LoadOutcome::Refused(refusal) => (vec![refusal.finding(files)], true),
        LoadOutcome::Loaded { tools, docstring } => (fill_in(report, files, tools, docstring), true),
    };
    added.retain(|finding| options.reports(finding));
    locate(&mut added, files);
    report.findings.extend(added);
    sort(&mut report.findings);
    if is_settled {
        report.findings.retain(|finding| (finding.stage, finding.severity) != (Stage::Code, Severity::NeedsRun));
        report.stages.code = stage_result(&report.findings, Stage::Code, true);
        (report.verdict, report.checked_by) = (report.stages.verdict(), CheckedBy::Running);
    }
    leaks.conceal(report, files);
}

/// The tools in an answer of the sandbox, if it has any.
pub fn loaded_tools(answer: &str, slug: Option<&str>) -> Vec<Tool> {
    named(answer::tools(answer), slug)
}

fn named(mut tools: Vec<Tool>, slug: Option<&str>) -> Vec<Tool> {
    for tool in &mut tools {
        tool.function_name = slug.zip(tool.name.as_deref()).map(|(slug, name)| names::function_name(slug, name));
    }
    tools
}

/// Puts the real tools in the place of those that were read, and gives the findings about them.
fn fill_in(report: &mut Report, files: &Files, tools: Vec<Tool>, docstring: Option<String>) -> Vec<Finding> {
    let extension = report.extension.get_or_insert_default();
    extension.docstring = docstring;
    let tools = named(tools, extension.slug.as_deref());
    let entry_points = manifest_of(files).tools;
    report.findings.retain(|finding| finding.rule != SCHEMA_UNKNOWN.id);
    report.findings.retain(|finding| rules::definitions::ALL.iter().all(|rule| rule.id != finding.rule));
    let mut findings = definitions::review(&tools, &entry_points);
    if report.findings.iter().all(|finding| finding.rule != SCHEMA_NOT_JSON.id) {
        // The answer leaves out a schema only if JSON cannot hold it.
        let left_out = tools.iter().zip(&entry_points).filter(|(tool, _)| tool.parameters.is_none());
        findings.extend(left_out.map(|(_, entry)| not_json(entry)));
    }
    report.tools = Some(tools);
    findings
}

fn not_json(entry: &EntryPoint) -> Finding {
    let class = words::quoted(&entry.class);
    let message = format!("The schema of {class} holds a value that is not JSON, such as `Infinity` or `NaN`.");
    let help = "Every prompt that offers this tool fails. Use only finite numbers and other JSON values.";
    Finding::new(&SCHEMA_NOT_JSON, message, help).at(manifest::PATH, entry.span.clone())
}

fn manifest_of(files: &Files) -> Manifest {
    manifest::read(files.bytes(manifest::PATH).unwrap_or_default()).0
}
