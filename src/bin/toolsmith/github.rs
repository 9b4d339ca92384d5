//! A report for GitHub Actions: annotations beside the lines of a pull request, and the step's summary.

use std::fs::File;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::{env, io};

use toolsmith::check::{CheckedProject, InputKind, Report};
use toolsmith::finding::words::{count, escape_control};
use toolsmith::finding::{Finding, Severity};

use crate::output::{CommandError, print, print_stderr};
use crate::text;

/// GitHub silently drops a step's further annotations of one level, and a larger summary altogether.
const ANNOTATIONS_PER_LEVEL: usize = 10;
const SUMMARY_BYTES: usize = 1024 * 1024;

/// `path` is what was checked.
pub fn report(checked: &CheckedProject, kind: InputKind, path: &Path) -> Result<(), CommandError> {
    let base = in_repository(path);
    let locate = |file: &str| match kind {
        InputKind::Folder => base.join(checked.origin.found_at(file)),
        InputKind::Manifest => base.clone(),
        InputKind::Archive => file.into(),
    };
    print(&(annotations(&checked.report, &locate) + &text::summary(&checked.report)))?;
    if let Some(file) = env::var_os("GITHUB_STEP_SUMMARY").filter(|file| !file.is_empty())
        && let Err(error) = append_summary(Path::new(&file), &checked.report)
    {
        // The exit status stays the verdict's.
        print_stderr(&format!("note: The step summary was not written: {error}\n"));
    }
    Ok(())
}

/// GitHub counts a path from the repository's root, whatever the step's `working-directory` is.
fn in_repository(path: &Path) -> PathBuf {
    let workspace = env::var_os("GITHUB_WORKSPACE").and_then(|folder| Path::new(&folder).canonicalize().ok());
    let is_root = |folder: &&Path| folder.join(".git").exists() || Some(*folder) == workspace.as_deref();
    let relative = |whole: PathBuf| Some(whole.strip_prefix(whole.ancestors().find(is_root)?).ok()?.into());
    path.canonicalize().ok().and_then(relative).unwrap_or_else(|| path.into())
}

fn append_summary(path: &Path, report: &Report) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let room = SUMMARY_BYTES.saturating_sub(file.metadata()?.len() as usize + 1);
    writeln!(file, "{}", report.to_markdown_within(room))
}

/// The findings come worst first, so those are annotated. The others go to the log as plain lines.
fn annotations(report: &Report, locate: &dyn Fn(&str) -> PathBuf) -> String {
    let (mut annotated, mut others) = (String::new(), Vec::new());
    for level in ["error", "notice", "warning"] {
        let mut findings = report.findings.iter().filter(|finding| level_of(finding) == level);
        annotated.extend(findings.by_ref().take(ANNOTATIONS_PER_LEVEL).map(|finding| annotation(finding, locate)));
        others.extend(findings.map(log_line));
    }
    if others.is_empty() {
        return annotated;
    }
    format!("{annotated}GitHub has no room to annotate {}:\n{}", count(others.len(), "more finding"), others.concat())
}

fn level_of(finding: &Finding) -> &'static str {
    match finding.severity {
        Severity::Refused | Severity::Leaks | Severity::Breaks => "error",
        Severity::NeedsRun => "notice",
        Severity::Advice => "warning",
    }
}

fn annotation(finding: &Finding, locate: &dyn Fn(&str) -> PathBuf) -> String {
    let file = finding.file.as_deref().map(|file| {
        let path: PathBuf = locate(file).components().filter(|part| *part != Component::CurDir).collect();
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    });
    let properties = [
        ("file", file),
        ("line", finding.line.map(|line| line.to_string())),
        ("col", finding.column.map(|column| column.to_string())),
        ("title", Some(format!("{} ({})", finding.severity.heading(), finding.rule))),
    ];
    let properties: Vec<String> =
        properties.into_iter().filter_map(|(name, value)| Some(format!("{name}={}", property(&value?)))).collect();
    format!("::{} {}::{}%0A{}\n", level_of(finding), properties.join(","), data(&finding.message), data(&finding.help))
}

/// The runner obeys `::` at the start of a line, and `##[` anywhere in one.
fn log_line(finding: &Finding) -> String {
    let location = finding.location().map(|location| format!(" {location}")).unwrap_or_default();
    escape_control(&format!("  {}{location}: {}", finding.rule, finding.message)).replace("##[", "## [") + "\n"
}

fn data(text: &str) -> String {
    escape_control(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
