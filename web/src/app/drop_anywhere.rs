//! Lets files be dropped on any part of the page. A part that takes drops of its own calls `prevent_default`.

use std::cell::Cell;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::DataTransfer;
use yew::prelude::*;

use crate::browser::files::Selection;
use crate::browser::{Exception, document, window};
use crate::state::{Action, State, Store, intake};

#[hook]
pub fn use_drop_anywhere(store: &Store) {
    let store = store.dispatcher();
    use_effect_with((), move |()| {
        let listeners = ["dragover", "dragleave", "drop"].map(|name| {
            let (store, options) = (store.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&window(), name, options, move |event| {
                handle(&store, event.unchecked_ref())
            })
        });
        || drop(listeners)
    });
}

fn handle(store: &UseReducerDispatcher<State>, event: &DragEvent) {
    // Dragged text belongs to the field under it.
    let has_files = |transfer: &DataTransfer| transfer.types().includes(&"Files".into(), 0);
    let Some(transfer) = event.data_transfer().filter(has_files) else { return };
    show_overlay("is-dropping", event.type_() == "dragover");
    if event.type_() == "drop" && !event.default_prevented() {
        spawn_local(open(store.clone(), Selection::dropped(&transfer)));
    }
    event.prevent_default();
}

async fn open(store: UseReducerDispatcher<State>, listing: impl Future<Output = Result<Selection, Exception>>) {
    thread_local!(static DROPS: Cell<u32> = const { Cell::new(0) });
    let this_drop = DROPS.get() + 1;
    DROPS.set(this_drop);
    show_overlay("is-listing", true);
    let listed = listing.await;
    // A large folder may still be being listed when something else is dropped.
    if DROPS.get() == this_drop {
        show_overlay("is-listing", false);
        match listed {
            Ok(selection) => intake::open(store, selection),
            Err(reason) => store.dispatch(Action::notice(format!("That could not be read: {reason}"))),
        }
    }
}

fn show_overlay(class: &str, is_shown: bool) {
    if let Some(body) = document().body() {
        let _ = body.class_list().toggle_with_force(class, is_shown);
    }
}
