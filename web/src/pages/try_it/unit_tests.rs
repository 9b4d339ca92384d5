//! Running the project's tests, with the coverage of its package.

use std::rc::Rc;

use serde_json::json;
use toolsmith::workbench::SAVED_CALLS_PATH;
use yew::prelude::*;

use super::bench::Bench;
use super::output;
use super::run;
use crate::components::basics::{Tone, badge, button, code, hint, note};
use crate::components::paged::paged;
use crate::sandbox::{Answer, Coverage, Halt, Test, TestOutcome};
use crate::state::session::{SessionAction, Target};
use crate::worker::jobs::SandboxTask;

const SECONDS: u32 = 120;
const ROWS_AT_ONCE: usize = 50;
const MAX_RANGES: usize = 20;

pub fn start(bench: &Bench) {
    let task = SandboxTask::Everything(json!({ "kind": "test" }).to_string());
    run::start(bench, SessionAction::StartTests(bench.store.project()), Target::Tests, task, SECONDS);
}

fn word_and_tone(outcome: TestOutcome) -> (&'static str, Tone) {
    match outcome {
        TestOutcome::Failed => ("failed", Tone::Fail),
        TestOutcome::Passed => ("passed", Tone::Pass),
        TestOutcome::Skipped => ("skipped", Tone::Idle),
    }
}

/// How many tests had each outcome, the worst first.
fn counts(answer: &Answer) -> impl Iterator<Item = (Tone, String)> {
    [TestOutcome::Failed, TestOutcome::Passed, TestOutcome::Skipped].into_iter().filter_map(|outcome| {
        let (word, tone) = word_and_tone(outcome);
        let count = answer.tests.iter().filter(|test| test.outcome == outcome).count();
        (count > 0).then(|| (tone, format!("{count} {word}")))
    })
}

fn is_stale(bench: &Bench) -> bool {
    bench.session.tests.is_stale(&bench.store.project(), |path| path != SAVED_CALLS_PATH)
}

pub fn summary(bench: &Bench) -> Option<(Tone, String)> {
    let worst = counts(bench.session.tests.answer()?).next()?;
    Some(if is_stale(bench) { (Tone::Idle, "stale".into()) } else { worst })
}

pub fn view(bench: &Bench) -> Html {
    let run = &bench.session.tests;
    let is_stale = is_stale(bench);
    let counts = run.answer().into_iter().flat_map(|answer| counts(answer));
    let tally = counts.map(|(tone, text)| badge(if is_stale { Tone::Idle } else { tone }, &text));
    let results = match &run.ending {
        Some(Ok(answer)) if answer.tests.is_empty() => {
            hint("No tests were found. pytest looks for them in files named `test_*.py`.")
        }
        Some(Ok(answer)) => html! { <>
            { results(bench, answer) }
            { coverage(bench, answer) }
        </> },
        Some(Err(Halt::TimedOut)) => {
            let text = format!("The tests were stopped after {SECONDS} seconds. The last to start was `{}`.", run.test);
            note(Tone::Fail, &text, Html::default())
        }
        None if run.phase.is_none() => {
            hint("Runs the project's tests with pytest, in real Python, here in your browser.")
        }
        _ => code(&run.test),
    };
    html! {
        <div class="panel-body stack">
            <div class="row">
                { button("small", "play", "Run tests", bench.callback(|bench, _| start(bench))) }
                <p class="row tally" role="status">
                    { tally.collect::<Html>() }
                    if is_stale { { badge(Tone::Warn, "Stale: the code has changed") } }
                </p>
            </div>
            { results }
            { output::details(bench, run) }
            if !run.logs.is_empty() { { output::figure(bench, "Logs", &run.logs) } }
        </div>
    }
}

fn results(bench: &Bench, answer: &Rc<Answer>) -> Html {
    let (bench, answer) = (bench.clone(), answer.clone());
    paged(answer.tests.len(), ROWS_AT_ONCE, move |shown| {
        html! { <ul class="results divided">{ for answer.tests[shown].iter().map(|test| test_view(&bench, test)) }</ul> }
    })
}

fn test_view(bench: &Bench, test: &Test) -> Html {
    let (outcome, tone) = word_and_tone(test.outcome);
    html! {
        <li class={tone.class()}>
            { tone.icon() }
            <div class="stack">
                <span class="sr-only">{ outcome }</span>{ code(&test.name) }
                if !test.detail.is_empty() { <div class="snippet">{ output::lines(bench, &test.detail) }</div> }
            </div>
        </li>
    }
}

/// Rounded down, so that only full coverage is 100.
fn percent(files: &[Coverage]) -> u64 {
    let statements: u64 = files.iter().map(|file| u64::from(file.statements)).sum();
    let missed: u64 = files.iter().map(|file| u64::from(file.missed)).sum();
    (100 * statements.saturating_sub(missed)).checked_div(statements).unwrap_or(100)
}

fn coverage(bench: &Bench, answer: &Rc<Answer>) -> Option<Html> {
    let total = Some(percent(&answer.coverage)).filter(|_| !answer.coverage.is_empty())?;
    let (bench, answer) = (bench.clone(), answer.clone());
    let table = paged(answer.coverage.len(), ROWS_AT_ONCE, move |shown| {
        html! {
            <table class="table">
                <thead><tr><th>{ "File" }</th><th>{ "Lines not run" }</th><th class="number">{ "Covered" }</th></tr></thead>
                <tbody>{ for answer.coverage[shown].iter().map(|file| file_row(&bench, file)) }</tbody>
            </table>
        }
    });
    Some(html! { <>
        <div class="gauge">
            <label for="coverage">{ "Coverage" }</label><span>{ format!("{total}% of lines") }</span>
            <div class="gauge-scale"><meter id="coverage" value={total.to_string()} max="100" low="95" optimum="100" /></div>
        </div>
        { table }
    </> })
}

fn file_row(bench: &Bench, file: &Coverage) -> Html {
    let ranges = file
        .ranges
        .split(", ")
        .take(MAX_RANGES)
        .filter_map(|range| Some(output::link(bench, &file.file, range.split('-').next()?.parse().ok()?, range)));
    html! {
        <tr>
            <th scope="row">{ code(&file.file) }</th>
            <td class="ranges">{ for ranges }</td>
            <td class="number">{ format!("{}%", percent(std::slice::from_ref(file))) }</td>
        </tr>
    }
}
