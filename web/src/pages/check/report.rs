//! Checks the open project, and lays out the result.

use std::rc::Rc;

use yew::prelude::*;

use super::repair::{self, Repairs};
use super::viewer::Viewer;
use super::{access, aside, bookmark, confirm, findings, verdict};
use crate::browser;
use crate::components::basics::{Tone, button, note};
use crate::components::file_chooser::FileChooser;
use crate::project::Location;
use crate::route::Route;
use crate::state::{Store, intake, retry_note, use_check, use_store};
use crate::worker::Progress;
use crate::worker::jobs::{Check, Checked};

#[component]
pub fn ReportView() -> Html {
    let store = use_store();
    let checking = use_check(store.project(), Check::Packed);
    let repairs = Repairs { store: store.clone(), last: use_state(|| None) };
    let viewed = use_state(|| None::<Location>);
    let onopen = Callback::from({
        let viewed = viewed.setter();
        move |place| viewed.set(Some(place))
    });

    use_effect_with(store.project().id().to_owned(), |project| bookmark::restore(project));
    use_effect_with((checking.is_current, store.subject().run), |_| {
        // The control that started the check or the run has gone, and the focus with it.
        if browser::element(":focus").is_none() {
            browser::focus("main");
        }
    });

    let checked = checking.result.as_ref().and_then(|result| result.as_ref().ok());
    let (announcement, banner) = match &checking.result {
        Some(Ok(checked)) if checking.is_current => {
            (verdict::headline(&checked.report), verdict::view(&repairs, checked))
        }
        Some(Err(reason)) if checking.is_current => ("", failure(&store, &reason.to_string())),
        _ => ("Checking", working(&store, checking.progress)),
    };
    let chooser = FileChooser { name: "archive", label: "Choose a file", style: "small quiet", is_for_folder: false };
    let viewer = (*viewed).clone().map(|place| html! { <Viewer {place} onclose={move |()| viewed.set(None)} /> });
    html! {
        <div class="page stack loose">
            <p class="sr-only" role="status">{ announcement }</p>
            <section class="panel" aria-label="Verdict">
                { banner }
                { checked.and_then(|checked| repair::left_out_note(&repairs, checked)).unwrap_or_default() }
                <div class="panel-foot">
                    <span>{ checked.map(|checked| confirm::footnote(checked)).unwrap_or_default() }</span>
                    <span class="push">{ chooser.view(intake::opener(&store)) }</span>
                </div>
            </section>
            if let Some(checked) = checked {
                { repair::status(&repairs) }
                { reopening(&store, checked).unwrap_or_default() }
                { details(&repairs, checked, &onopen, checking.is_current) }
            }
            { viewer.unwrap_or_default() }
        </div>
    }
}

pub fn details(repairs: &Repairs, checked: &Rc<Checked>, onopen: &Callback<Location>, is_current: bool) -> Html {
    html! {
        <div class="stack loose" inert={!is_current}>
            { findings::errors(repairs, checked, onopen) }
            if checked.report.extension.is_some() { { access::view(checked, onopen) } }
            <div class="with-aside">
                <div class="stack loose">{ findings::warnings_and_tools(repairs, checked, onopen) }</div>
                { aside::view(checked, onopen) }
            </div>
        </div>
    }
}

fn working(store: &Store, progress: Option<Progress>) -> Html {
    let doing = progress.map_or("Reading", |progress| progress.stage.title());
    html! {
        <div class="working stack">
            <h1>{ "Checking " }{ store.work().name() }</h1>
            <label class="hint">{ doing }<progress max="100" value={progress.map(|step| step.percent.to_string())} /></label>
        </div>
    }
}

fn failure(store: &Store, reason: &str) -> Html {
    html! {
        <div class="working stack">
            <h1>{ store.work().name() }{ " could not be checked" }</h1>
            { retry_note(store, &reason) }
        </div>
    }
}

fn reopening(store: &Store, checked: &Rc<Checked>) -> Option<Html> {
    store.work().project.dropped().filter(|_| checked.has_recipe)?;
    let text = "This project has its answers. Change them or add a tool, and that is merged with your code.";
    Some(note(Tone::Info, text, button("small push", "", "Reopen in Create", Callback::from(|_| Route::Create.go()))))
}
