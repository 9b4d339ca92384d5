//! The output under the editor, in its tabs.

use yew::prelude::*;

use super::bench::Bench;
use super::{exchange, output, problems, result, saving, unit_tests};
use crate::components::basics::{Tone, badge, hint, icon};
use crate::state::session::{SessionAction, Tab};

pub fn view(bench: &Bench, is_maximized: bool, onmaximize: Callback<MouseEvent>) -> Html {
    let call = &bench.session.call;
    let amount = |amount: usize| (amount > 0).then(|| (Tone::Idle, amount.to_string()));
    let panel = match bench.session.tab {
        None => Html::default(),
        Some(Tab::Result) => result::view(bench),
        Some(Tab::Requests) => exchange::view(bench),
        Some(Tab::Logs) if call.logs.is_empty() => {
            html! { <div class="panel-body">{ hint("What a call prints or logs shows here.") }</div> }
        }
        Some(Tab::Logs) => html! { <figure aria-label="Logs">{ output::lines(bench, &call.logs) }</figure> },
        Some(Tab::Tests) => unit_tests::view(bench),
        Some(Tab::Problems) => problems::view(bench),
    };
    html! {
        <section class="panel tabbed outcome" aria-label="Output">
            <h2 class="sr-only">{ "Output" }</h2>
            <div class="tabs">
                <div class="tab-list" role="radiogroup" aria-label="Output">
                    { tab(bench, Tab::Result, "Result", None) }
                    { tab(bench, Tab::Requests, "Requests", amount(call.requests.len())) }
                    { tab(bench, Tab::Logs, "Logs", amount(call.logs.len())) }
                    { tab(bench, Tab::Tests, "Tests", unit_tests::summary(bench)) }
                    { tab(bench, Tab::Problems, "Problems", problems::summary(&bench.project)) }
                </div>
                <div class="row push">
                    { saving::save_as_test(bench).unwrap_or_default() }
                    <button type="button" class="button small quiet icon-only wide-only" aria-label="Maximize the output"
                        aria-pressed={is_maximized.to_string()} hidden={bench.session.tab.is_none()} onclick={onmaximize}>
                        { icon("expand") }
                    </button>
                </div>
            </div>
            <div class="tab-view" tabindex="0" hidden={bench.session.tab.is_none()}>{ panel }</div>
            <p class="panel-foot" role="status">{ result::status(bench) }</p>
        </section>
    }
}

fn tab(bench: &Bench, tab: Tab, label: &str, summary: Option<(Tone, String)>) -> Html {
    let onchange = bench.on(move |_: Event| SessionAction::ShowTab(tab));
    html! {
        <label class="tab">
            <input type="radio" name="output" checked={bench.session.tab == Some(tab)} {onchange} />
            { label }{ " " }
            if let Some((tone, text)) = summary { { badge(tone, &text) } }
        </label>
    }
}
