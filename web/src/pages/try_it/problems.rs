//! The findings for the project as it is being typed.

use toolsmith::finding::{Change, Finding};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::bench::Bench;
use crate::client::ask;
use crate::components::basics::{Tone, badge, hint};
use crate::components::finding::finding_view;
use crate::components::paged::paged;
use crate::state::Action;
use crate::worker::jobs::{FixOne, Inspected};

const AT_ONCE: usize = 20;

pub fn summary(project: &Inspected) -> Option<(Tone, String)> {
    Some((Tone::of(project.findings.first()?.severity), project.findings.len().to_string()))
}

pub fn view(bench: &Bench) -> Html {
    let bench = bench.clone();
    match bench.project.findings.len() {
        0 => html! { <div class="panel-body">{ hint("No problems. The code is checked as you type.") }</div> },
        total => paged(total, AT_ONCE, move |shown| {
            html! { <div class="divided">{ for bench.project.findings[shown].iter().map(|one| problem(&bench, one)) }</div> }
        }),
    }
}

fn problem(bench: &Bench, finding: &Finding) -> Html {
    let tone = Tone::of(finding.severity);
    let change = finding.edit.as_ref().map(|edit| edit.change.clone());
    let onfix = change.map(|change| bench.callback(move |bench, _| fix(bench, change.clone())));
    html! {
        <div class={classes!("problem", tone.class())}>
            { badge(tone, finding.severity.heading()) }{ finding_view(finding, &bench.onopen(), onfix) }
        </div>
    }
}

fn fix(bench: &Bench, change: Change) {
    // The change's offsets are into the text that was checked.
    if !bench.is_current {
        return;
    }
    let (store, subject) = (bench.store.clone(), bench.store.subject());
    spawn_local(async move {
        store.dispatch(match ask(Some(subject.clone()), FixOne(change)).await {
            Ok(edits) => Action::Fix(subject.project, edits),
            Err(reason) => Action::notice(reason),
        });
    });
}
