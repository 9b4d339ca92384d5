//! The banner with the verdict, and the four stages under it.

use std::rc::Rc;

use toolsmith::check::{CheckedBy, Report, StageResult, Verdict};
use toolsmith::finding::{Severity, Stage};
use yew::prelude::*;

use super::confirm::VerdictActions;
use super::repair::{self, Repairs};
use crate::browser;
use crate::components::basics::{Tone, badge, button, code, count, hint, icon};
use crate::components::copy_button::{CopyButton, copy_button};
use crate::state::{Action, on};
use crate::worker::jobs::Checked;

fn number_of(report: &Report, severity: Severity, stage: Option<Stage>) -> usize {
    let findings = report.findings.iter();
    findings.filter(|finding| finding.severity == severity && stage.is_none_or(|stage| finding.stage == stage)).count()
}

pub fn headline(report: &Report) -> &'static str {
    let awaits_run = report.verdict == Verdict::Undetermined && report.stages.code == StageResult::Undetermined;
    if awaits_run { "Not confirmed yet" } else { report.headline().trim_end_matches('.') }
}

pub fn view(repairs: &Repairs, checked: &Rc<Checked>) -> Html {
    let (store, report) = (&repairs.store, &checked.report);
    let [refused, breaks] = [Severity::Refused, Severity::Breaks].map(|severity| number_of(report, severity, None));
    let risks = report.high_risk_count();
    let (tone, mark, summary) = match report.verdict {
        Verdict::Invalid => {
            (Tone::Fail, "cross", format!("has {} that would stop the install", count(refused, "problem")))
        }
        Verdict::Valid if report.has(Severity::Leaks) => {
            (Tone::Fail, "warn", "must not be published, though it installs".into())
        }
        Verdict::Undetermined if report.has(Severity::Leaks) => {
            (Tone::Fail, "warn", "must not be published, whether or not it installs".into())
        }
        Verdict::Undetermined if report.stages.code == StageResult::Undetermined => {
            (Tone::Warn, "question", "must be run to tell whether it loads".into())
        }
        Verdict::Undetermined => (Tone::Warn, "question", "passes what could be checked".into()),
        Verdict::Valid if breaks > 0 => {
            (Tone::Warn, "warn", format!("has {} that would show after the install", count(breaks, "problem")))
        }
        Verdict::Valid if report.names_left_out_files() => {
            (Tone::Warn, "warn", "names files that a release leaves out, though it installs".into())
        }
        Verdict::Valid if risks > 0 => {
            (Tone::Idle, "warn", "needs a review of what it can access, though it installs".into())
        }
        Verdict::Valid => (Tone::Pass, "tick", "passes all four stages".into()),
    };
    let checked_by = if report.checked_by == CheckedBy::Running { "running" } else { "reading" };
    let project = store.project();
    let (for_download, for_copy) = (checked.clone(), checked.clone());
    let download = Callback::from(move |_| browser::download("toolsmith-report.json", for_download.json.as_bytes()));
    let markdown = Callback::from(move |copy: Callback<String>| copy.emit(for_copy.markdown.clone()));
    html! { <>
        <div class={classes!("verdict", tone.class())} data-verdict={report.verdict.name()} data-checked-by={checked_by}
            data-sha256={report.sha256.clone().unwrap_or_default()}>
            <span class="hallmark">{ icon(mark) }</span>
            <div class="verdict-text">
                <div class="row">
                    <h1>{ headline(report) }</h1>
                    if risks > 0 {
                        <button type="button" class="badge is-fail" onclick={|_| browser::focus("#access")}>
                            { count(risks, "high-risk item") }
                        </button>
                    }
                </div>
                <p>
                    <strong>{ store.work().name() }</strong>{ if project.edits.is_empty() { " " } else { ", with your changes, " } }
                    { format!("{summary} on Smarter {}. ", report.platform.smarter) }
                    <button type="button" class="link" onclick={on(store, || Action::ShowReport(false))}>{ "Check another" }</button>
                </p>
                if let Some(digest) = &report.sha256 {
                    <p class="digest"><span>{ "sha256" }</span>{ code(digest) }{ copy_button("sha256", digest) }</p>
                }
            </div>
            <VerdictActions checked={checked.clone()}>
                { repair::fix_all_button(repairs, checked).unwrap_or_default() }
                { button("", "download", "Download report", download) }
                <CopyButton text={markdown} label="Copy report" />
            </VerdictActions>
        </div>
        <h2 class="sr-only">{ "Stages" }</h2>
        <ol class="stages">{ for Stage::ALL.map(|stage| stage_view(report, stage)) }</ol>
    </> }
}

fn stage_view(report: &Report, stage: Stage) -> Html {
    let (tone, word, detail) = match report.stages.get(stage) {
        StageResult::Passed => (Tone::Pass, "Passed", what_passed(report, stage)),
        StageResult::Failed => (
            Tone::Fail,
            "Failed",
            format!("{} to fix.", count(number_of(report, Severity::Refused, Some(stage)), "problem")),
        ),
        StageResult::Undetermined if stage == Stage::Code => (
            Tone::Warn,
            "Not confirmed",
            format!("Reading left {} open.", count(number_of(report, Severity::NeedsRun, Some(stage)), "question")),
        ),
        StageResult::Undetermined => (Tone::Warn, "Not settled", "Reading could not tell.".into()),
        StageResult::Skipped if report.verdict == Verdict::Invalid => {
            (Tone::Idle, "Not checked", "Needs the earlier stages.".into())
        }
        StageResult::Skipped => (Tone::Idle, "Not checked", "Needs the whole project.".into()),
    };
    html! {
        <li class={classes!("stage", tone.class())}>
            <h3>{ tone.icon() }{ stage.title() }{ " " }{ badge(tone, word) }</h3>{ hint(&detail) }
        </li>
    }
}

fn what_passed(report: &Report, stage: Stage) -> String {
    match stage {
        Stage::Archive => {
            let files = report.sizes.and_then(|sizes| sizes.files).unwrap_or(report.files.len());
            format!("{}, within the limits.", count(files, "file"))
        }
        Stage::Manifest => {
            let extension = report.extension.clone().unwrap_or_default();
            format!("`{}`, version {}.", extension.slug.unwrap_or_default(), extension.version.unwrap_or_default())
        }
        Stage::Compatibility => format!("Smarter {}, Python {}.", report.platform.smarter, report.platform.python),
        Stage::Code => {
            let loads = if report.checked_by == CheckedBy::Running { "loaded" } else { "would load" };
            format!("{} {loads}.", count(report.tools.as_ref().map_or(0, Vec::len), "tool"))
        }
    }
}
