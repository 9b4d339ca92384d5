//! Try: edit the open project, call its tools and run its tests.

mod arguments;
mod call;
mod controls;
mod editor;
mod file_dialog;
mod files;
mod output;
mod paths;
mod problems;
mod run;
mod session;
mod unit_tests;

use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, badge, note};
use crate::components::finding::Place;
use crate::project::Project;
use crate::route::Route;
use crate::state::{Action, on, use_job, use_store};
use crate::worker::jobs::Inspect;
use session::{Bench, Tab, use_session};

/// Goes to the editor, at a place in the open project.
pub fn edit_at(project: &Project, place: Place) {
    session::session_of(project).borrow_mut().open(place);
    Route::Try.go();
}

#[component]
pub fn Try() -> Html {
    let store = use_store();
    let project = store.project();
    html! { <>
        <h1 class="sr-only">{ "Try " }{ project.name() }</h1>
        <Workbench key={session::identity(&project)} />
    </> }
}

#[component]
fn Workbench() -> Html {
    let store = use_store();
    let (session, redraw) = (use_session(&store.project()), use_force_update());
    use_effect_with(session.borrow().is_running(), {
        let has_run = session.borrow().call.ending.is_some();
        move |is_running| {
            if has_run && !is_running {
                scroll_to_result();
            }
        }
    });
    let Some((inspected, is_current)) = use_job(Some(store.subject()), Inspect) else {
        return html! { <p class="page hint" role="status">{ "Opening the project" }</p> };
    };
    let project = match inspected.as_ref() {
        Ok(project) if project.is_complete => project.clone(),
        unusable => {
            let incomplete = "Part of this project could not be read, so it cannot be edited or run.";
            let onclick = on(&store, || Action::ShowReport(true));
            let check = html! { <a class="button small push" href={Route::Check.href()} {onclick}>{ "Check it" }</a> };
            let reason = unusable.as_ref().err().map_or(incomplete.into(), ToString::to_string);
            return html! { <div class="page">{ note(Tone::Fail, &reason, check) }</div> };
        }
    };
    let bench = Bench { store, project, is_current, session, redraw };
    bench.session.borrow_mut().follow(&bench.project, is_current);

    let tab = bench.session.borrow().tab;
    let panel = match tab {
        Tab::Call => call::view(&bench),
        Tab::Tests => unit_tests::view(&bench),
        Tab::Problems => problems::view(&bench),
    };
    let onkeydown = bench.callback(move |bench, event: KeyboardEvent| {
        let is_in_field = || browser::element(".call input:focus").is_some();
        if event.key() == "Enter" && !event.is_composing() && (event.ctrl_key() || event.meta_key() || is_in_field()) {
            event.prevent_default();
            if tab == Tab::Tests { unit_tests::start(bench) } else { call::start(bench) }
        }
    });
    html! {
        <div class="bench" {onkeydown}>
            <files::Files bench={bench.clone()} />
            <aside class="panel tabbed" aria-label="Run">
                <h2 class="sr-only">{ "Run" }</h2>
                <div class="tabs" role="radiogroup" aria-label="Run">
                    { tab_view(&bench, Tab::Call, "Call a tool", None) }
                    { tab_view(&bench, Tab::Tests, "Tests ", unit_tests::summary(&bench.session.borrow())) }
                    { tab_view(&bench, Tab::Problems, "Problems ", problems::summary(&bench.project)) }
                </div>
                <div class="tab-view">{ panel }</div>
            </aside>
        </div>
    }
}

/// Scrolls the panel alone, and no further than shows the start of a call's result.
fn scroll_to_result() {
    const SHOWN_PIXELS: i32 = 280;
    if let (Some(panel), Some(button)) = (browser::element(".tab-view"), browser::element(".call .start")) {
        panel.set_scroll_top(panel.scroll_top().max(button.offset_top() + SHOWN_PIXELS - panel.client_height()));
    }
}

fn tab_view(bench: &Bench, tab: Tab, label: &str, summary: Option<(Tone, String)>) -> Html {
    let onchange = bench.on(move |session, _: Event| session.tab = tab);
    html! {
        <label class="tab">
            <input type="radio" name="run" checked={bench.session.borrow().tab == tab} {onchange} />
            { label }
            if let Some((tone, text)) = summary { { badge(tone, &text) } }
        </label>
    }
}
