//! What the app has to say or ask, whichever page is open.

use toolsmith::finding::words::quoted;
use toolsmith::recipe::{Key, Recipe};
use yew::prelude::*;

use super::disk::{FolderWatch, StoredCopy};
use crate::components::basics::{Tone, button, count, note};
use crate::components::dialog::Dialog;
use crate::route::Route;
use crate::state::designer::{Tab, View};
use crate::state::{Action, ProjectAction, Store, Work, on};

const NOT_SAVED: &str = "This browser's storage is full or turned off, so your work will not survive a reload. \
                         Download the project to keep it.";

pub fn view(store: &Store, saving_failed: bool) -> Html {
    let dismiss = button("small push", "", "Dismiss", on(store, || Action::Notice(None)));
    html! {
        <div class="messages stack">
            if saving_failed { { note(Tone::Warn, NOT_SAVED, Html::default()) } }
            if let Some(path) = store.work().project.edits.edited_secrets().next() {
                { note(Tone::Warn, &format!("{} may hold secrets, so your edits to it will not survive a reload.", quoted(path)), Html::default()) }
            }
            if let Some(work) = store.discarded_work() { { discarded(store, work) } }
            <FolderWatch /><StoredCopy />
            if let Some(notice) = &store.notice { { note(Tone::Fail, notice, dismiss) } }
            if let Some(offer) = &store.offer { { question(store, offer) } }
        </div>
    }
}

/// In place of a step that would otherwise work on a project that the user did not ask for.
pub fn wrong_answers(store: &Store, step: &str) -> Html {
    let store = store.dispatcher();
    let back = Callback::from(move |_| {
        store.dispatch(Action::ShowReport(false));
        Route::Create.go();
    });
    let text = "An answer in the form needs correcting first. Or drop a finished project here.";
    html! {
        <div class="page stack loose">
            <h1>{ step }</h1>{ note(Tone::Fail, text, button("small push", "", "Back to the form", back)) }
        </div>
    }
}

/// In place of a step while the answers that were changed in Create are not merged.
pub fn unmerged(store: &Store, step: &str) -> Html {
    let reason = match store.current_merge().map(|merge| &merge.result) {
        Some(Err(error)) => error.to_string(),
        Some(Ok((merged, _))) if merged.open_conflicts().next().is_some() => {
            "Your new answers conflict with your edits. Resolve that first.".into()
        }
        Some(Ok((merged, _))) if merged.is_refused => {
            "Smarter would refuse the project with your new answers. Change them, or take them back.".into()
        }
        _ => return html! { <p class="page hint" role="status">{ "Merging your new answers with your edits…" }</p> },
    };
    let (view, store) = (View { tab: Tab::Changes, ..store.designer.view.clone() }, store.dispatcher());
    let review = Callback::from(move |_| {
        store.dispatch(Action::Show(view.clone()));
        Route::Create.go();
    });
    html! {
        <div class="page stack loose">
            <h1>{ step }</h1>{ note(Tone::Fail, &reason, button("small push", "", "Review the changes", review)) }
        </div>
    }
}

fn discarded(store: &Store, work: &Work) -> Html {
    let buttons = [
        button("small push", "", "Keep them", on(store, || Action::Project(ProjectAction::KeepDiscarded(true)))),
        button(
            "small",
            "",
            "Discard them here too",
            on(store, || Action::Project(ProjectAction::KeepDiscarded(false))),
        ),
    ];
    let mut text =
        format!("Your changes to “{}” were discarded in another tab. This tab still has them, unsaved.", work.name());
    if let Some(other) = work.discarded.as_ref().and_then(|discarded| discarded.replacement.as_ref()) {
        text += &format!(" Keeping them replaces {}, as saved there.", contents(other));
    }
    note(Tone::Warn, &text, buttons.into_iter().collect())
}

fn contents(work: &Work) -> String {
    let edits = match work.project.edits.files.len() {
        0 => String::new(),
        files => format!(" and your edits to {}", count(files, "file")),
    };
    format!("your answers for “{}”{edits}", work.name())
}

fn question(store: &Store, recipe: &Recipe) -> Html {
    let doing = match recipe.get(Key::ExtensionName).is_some() || recipe.design.is_some() {
        true => format!("Opening “{}”", recipe.resolve().value(Key::ExtensionName)),
        false => "Starting over".into(),
    };
    html! {
        <Dialog title="Replace your draft?" onclose={on(store, || Action::DeclineOffer)}>
            <p>{ format!("{doing} replaces {}.", contents(store.draft())) }</p>
            <div class="row">
                { button("primary", "", "Keep my draft", on(store, || Action::DeclineOffer)) }
                { button("", "", "Replace it", on(store, || Action::AcceptOffer)) }
            </div>
        </Dialog>
    }
}
