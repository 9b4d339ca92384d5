//! Try: edit the open project, call its tools and run its tests.

mod arguments;
mod bench;
mod call;
mod controls;
mod editor;
mod file_dialog;
mod files;
mod output;
mod paths;
mod problems;
mod run;
mod unit_tests;

use std::rc::Rc;

use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, badge, note};
use crate::components::finding::Location;
use crate::route::Route;
use crate::state::session::{SessionAction, Tab};
use crate::state::{Action, SharedResult, Store, on, use_job, use_store};
use crate::worker::jobs::Inspect;
use bench::Bench;

/// Goes to the editor, at a location in the open project.
pub fn edit_at(store: &Store, location: Location) {
    store.dispatch(Action::Session(store.project().session_id(), SessionAction::Open(location)));
    Route::Try.go();
}

#[component]
pub fn Try() -> Html {
    let store = use_store();
    let project = store.project();
    html! { <>
        <h1 class="sr-only">{ "Try " }{ project.name() }</h1>
        <Workbench key={project.session_id()} />
    </> }
}

#[component]
fn Workbench() -> Html {
    let store = use_store();
    let (session, inspected) = (store.session(), use_inspected());
    let is_running = session.phase().is_some();
    use_leaving(is_running);
    let has_result = session.call.ending.is_some();
    use_effect_with(is_running, move |is_running| {
        if has_result && !is_running {
            scroll_to_result();
        }
    });
    let Some((inspected, is_current)) = inspected else {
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
    let bench = Bench { store, session, project, is_current };

    let tab = bench.session.tab;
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
                    { tab_view(&bench, Tab::Tests, "Tests ", unit_tests::summary(&bench.session)) }
                    { tab_view(&bench, Tab::Problems, "Problems ", problems::summary(&bench.project)) }
                </div>
                <div class="tab-view">{ panel }<crate::sandbox::OfflineOffer /></div>
            </aside>
        </div>
    }
}

/// The open project as the worker reads it, once the session has followed it for the first time.
#[hook]
fn use_inspected() -> Option<(SharedResult<Inspect>, bool)> {
    let store = use_store();
    let inspected = use_job(Some(store.subject()), Inspect);
    let has_followed = use_state_eq(|| false);
    let reading = inspected.as_ref().map(|(result, is_current)| (Rc::as_ptr(result), *is_current));
    use_effect_with(reading, {
        let (inspected, has_followed) = (inspected.clone(), has_followed.setter());
        move |_| {
            let Some((result, is_current)) = inspected else { return };
            if let Ok(project) = (*result).clone() {
                let follow = SessionAction::Follow { project, is_current };
                store.dispatch(Action::Session(store.project().session_id(), follow));
            }
            has_followed.set(true);
        }
    });
    inspected.filter(|_| *has_followed)
}

/// Stops a run when the user leaves, so that nothing runs without a Stop button in sight.
#[hook]
fn use_leaving(is_running: bool) {
    let store = use_store();
    let was_running = use_mut_ref(|| false);
    was_running.replace(is_running);
    use_effect_with(store.project().session_id(), move |id| {
        let id = id.clone();
        move || {
            if was_running.take() {
                run::stop(&id);
            }
            store.dispatch(Action::Session(id, SessionAction::Leave));
        }
    });
}

/// Scrolls the panel alone, and no further than shows the start of a call's result.
fn scroll_to_result() {
    const SHOWN_PIXELS: i32 = 280;
    if let (Some(panel), Some(button)) = (browser::element(".tab-view"), browser::element(".call .start")) {
        panel.set_scroll_top(panel.scroll_top().max(button.offset_top() + SHOWN_PIXELS - panel.client_height()));
    }
}

fn tab_view(bench: &Bench, tab: Tab, label: &str, summary: Option<(Tone, String)>) -> Html {
    let onchange = bench.on(move |_: Event| SessionAction::ShowTab(tab));
    html! {
        <label class="tab">
            <input type="radio" name="run" checked={bench.session.tab == tab} {onchange} />
            { label }
            if let Some((tone, text)) = summary { { badge(tone, &text) } }
        </label>
    }
}
