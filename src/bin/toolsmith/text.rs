//! A report for a terminal. All that comes from the archive passes through `escape_control`.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use toolsmith::capabilities::CAVEAT;
use toolsmith::check::{CheckedProject, Report, confirm};
use toolsmith::finding::words::{count, escape_control, quoted_list};
use toolsmith::finding::{Excerpt, Finding, Severity, Stage};

pub fn findings<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> String {
    let renderer = Renderer::styled();
    findings.into_iter().map(|finding| renderer.render(&[diagnostic(finding)]) + "\n\n").collect()
}

fn diagnostic(finding: &Finding) -> Group<'_> {
    let level = match finding.severity {
        Severity::Refused | Severity::Leaks | Severity::Breaks => Level::ERROR,
        Severity::NeedsRun => Level::INFO,
        Severity::Advice => Level::WARNING,
    };
    let level = level.with_name(finding.severity.name());
    let fix = finding.edit.as_ref().map(|edit| Level::HELP.with_name("fix").message(escape_control(&edit.summary)));
    let snippet = finding.excerpt.as_ref().map(snippet);
    // The renderer counts the column itself, which is wrong where a long line was cut.
    let line_start = finding.excerpt.as_ref().and_then(|excerpt| excerpt.before.rsplit('\n').next());
    let is_whole =
        line_start.is_some_and(|before| Some(escape_control(before).chars().count() as u32 + 1) == finding.column);
    Group::with_title(level.primary_title(escape_control(&finding.message)).id(finding.rule.as_str()))
        .elements(finding.location().filter(|_| !is_whole).map(|location| Origin::path(escape_control(&location))))
        .elements(snippet.map(|snippet| snippet.path(finding.file.as_deref().filter(|_| is_whole).map(escape_control))))
        .element(Level::HELP.message(escape_control(&finding.help)))
        .elements(fix)
}

fn snippet(excerpt: &Excerpt) -> Snippet<'static, Annotation<'static>> {
    let escape_lines = |text: &String| text.split('\n').map(escape_control).collect::<Vec<_>>().join("\n");
    let parts = [&excerpt.before, &excerpt.marked, &excerpt.after].map(escape_lines);
    let marked = parts[0].len()..parts[0].len() + parts[1].len();
    Snippet::source(parts.concat())
        .line_start(excerpt.first_line as usize)
        .fold(false)
        .annotation(AnnotationKind::Primary.span(marked))
}

pub fn capabilities(report: &Report) -> String {
    if report.extension.is_none() {
        return String::new();
    }
    let mut text = String::from("What it can access:\n");
    for group in report.capabilities.chunk_by(|a, b| a.kind == b.kind) {
        text += &format!("  {}\n", group[0].kind.title());
        for item in group {
            let risk = if item.high_risk { "HIGH RISK  " } else { "" };
            text += &escape_control(&format!("    {risk}{} ({}): {}", item.detail, item.location(), item.effect));
            text.push('\n');
        }
    }
    let nothing = if report.capabilities.is_empty() { "  Nothing was found.\n" } else { "" };
    format!("{text}{nothing}  {CAVEAT}\n\n")
}

pub fn summary(report: &Report) -> String {
    let stages =
        Stage::ALL.map(|stage| format!("{} {}", stage.title().to_lowercase(), report.stages.get(stage).name()));
    let tools: Vec<&str> = report.tools.iter().flatten().filter_map(|tool| tool.function_name.as_deref()).collect();
    let risks = report.high_risk_count();
    let facts = [
        ("Extension", report.extension_name()),
        ("Tools", (!tools.is_empty()).then(|| tools.join(", "))),
        ("SHA-256", report.sha256.clone()),
        ("Platform", Some(report.platform.to_string())),
        ("Stages", Some(stages.join(", "))),
        ("Access", (risks > 0).then(|| count(risks, "high-risk item"))),
        ("Note", report.reading_note().map(String::from)),
    ];
    let lines = facts.into_iter().filter_map(|(name, fact)| Some(format!("  {name:<10} {}\n", escape_control(&fact?))));
    format!("{}: {}\n{}{}", report.verdict.name(), report.headline(), lines.collect::<String>(), run_hint(report))
}

fn run_hint(report: &Report) -> &'static str {
    if report.is_code_open() && confirm::can_help(report) {
        "If you trust the code, `--run` settles this by loading it. `--allow-undetermined` accepts it as it is.\n"
    } else {
        ""
    }
}

pub fn fix_hint(checked: &CheckedProject) -> String {
    let findings = &checked.report.findings;
    match findings.iter().filter(|finding| checked.is_complete() && finding.edit.is_some()).count() {
        0 => String::new(),
        fixable => {
            let left_out = Some(&checked.left_out).filter(|paths| !paths.is_empty());
            let left_out = left_out.map(|paths| format!(" It leaves out {}.", quoted_list(paths))).unwrap_or_default();
            format!("`toolsmith fix` can repair {fixable} of {}.{left_out}\n", count(findings.len(), "finding"))
        }
    }
}

pub const LACKS_FILES: &str = "Do not release this archive yet: it lacks files that the code names.\n";
