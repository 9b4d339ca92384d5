//! Try: edit the open project, call its tools and run its tests.

mod arguments;
mod bench;
mod call;
mod caller;
mod controls;
mod editor;
mod exchange;
mod file_dialog;
mod files;
mod outcome;
mod output;
mod paths;
mod problems;
mod result;
mod run;
mod saving;
mod splitter;
mod unit_tests;

use std::rc::Rc;

use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, note};
use crate::project::Location;
use crate::route::Route;
use crate::state::session::{Dialog, SessionAction, Tab};
use crate::state::{Action, SharedResult, Store, on, retry_note, use_job, use_store};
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
        <h1 class="sr-only">{ "Try " }{ store.work().name() }</h1>
        <Workbench key={project.session_id()} />
    </> }
}

#[component]
fn Workbench() -> Html {
    let store = use_store();
    let (session, inspected) = (store.session(), use_inspected());
    use_leaving(session.phase().is_some());
    let is_maximized = use_state(|| false);
    let Some((inspected, is_current)) = inspected else {
        return html! { <p class="page hint" role="status">{ "Opening the project" }</p> };
    };
    let project = match inspected.as_ref() {
        Ok(project) if project.is_complete => project.clone(),
        Err(reason) => return html! { <div class="page">{ retry_note(&store, reason) }</div> },
        Ok(_) => {
            let incomplete = "Part of this project could not be read, so it cannot be edited or run.";
            let onclick = on(&store, || Action::ShowReport(true));
            let check = html! { <a class="button small push" href={Route::Check.href()} {onclick}>{ "Check it" }</a> };
            return html! { <div class="page">{ note(Tone::Fail, incomplete, check) }</div> };
        }
    };
    let bench = Bench { store, session, project, is_current };

    let onkeydown = bench.callback(move |bench, event: KeyboardEvent| {
        let is_in_field = || browser::element(".caller input:focus, .exchange input:focus").is_some();
        if event.key() == "Enter" && !event.is_composing() && (event.ctrl_key() || event.meta_key() || is_in_field()) {
            event.prevent_default();
            let is_for_tests = bench.session.tab == Some(Tab::Tests) && browser::element(".caller :focus").is_none();
            if is_for_tests { unit_tests::start(bench) } else { call::start(bench) }
        }
    });
    let layout = match bench.session.tab {
        None => "collapsed",
        Some(_) if *is_maximized => "maximized",
        Some(_) => "split",
    };
    let onmaximize = Callback::from({
        let is_maximized = is_maximized.clone();
        move |_| is_maximized.set(!*is_maximized)
    });
    html! {
        <div class={classes!("bench", layout)} {onkeydown}>
            <files::Files bench={bench.clone()} />
            <splitter::Splitter />
            <caller::Caller bench={bench.clone()} />
            { outcome::view(&bench, *is_maximized, onmaximize) }
            if bench.session.dialog == Some(Dialog::SaveCall) { <saving::SaveCallDialog bench={bench.clone()} /> }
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
