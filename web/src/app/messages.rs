//! What the app has to say or ask, whichever page is open.

use toolsmith::recipe::Key;
use yew::prelude::*;

use crate::components::basics::{Tone, button, count, note};
use crate::components::dialog::Dialog;
use crate::route::Route;
use crate::state::{Action, Offer, Store, on};

const NOT_SAVED: &str = "This browser's storage is full or turned off, so your work will not survive a reload. \
                         Download the project to keep it.";

pub fn view(store: &Store, saving_failed: bool) -> Html {
    let dismiss = button("small push", "", "Dismiss", on(store, || Action::Notice(None)));
    html! {
        <div class="messages stack">
            if saving_failed { { note(Tone::Warn, NOT_SAVED, Html::default()) } }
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

fn question(store: &Store, offer: &Offer) -> Html {
    let (title, text, keep, replace) = match offer {
        Offer::Recipe(recipe) => {
            let edits = match store.draft_edits.files.len() {
                0 => String::new(),
                files => format!(" and your edits to {}", count(files, "file")),
            };
            let (offered, own) = (recipe.resolve(), store.draft().name());
            let doing = match recipe.get(Key::ExtensionName).is_some() || recipe.design.is_some() {
                true => format!("Opening “{}”", offered.value(Key::ExtensionName)),
                false => "Starting afresh".into(),
            };
            let text = format!("{doing} replaces your answers for “{own}”{edits}.");
            ("Replace your draft?", text, "Keep my draft", "Replace it")
        }
        Offer::Dropped(dropped) => {
            let own = store.dropped().map(|project| project.name()).unwrap_or_default();
            let text = format!("Opening “{}” discards your edits to “{own}”.", dropped.selection.name());
            ("Discard your edits?", text, "Keep my edits", "Discard them")
        }
    };
    html! {
        <Dialog {title} onclose={on(store, || Action::DeclineOffer)}>
            <p>{ text }</p>
            <div class="row">
                { button("primary", "", keep, on(store, || Action::DeclineOffer)) }
                { button("", "", replace, on(store, || Action::AcceptOffer)) }
            </div>
        </Dialog>
    }
}
