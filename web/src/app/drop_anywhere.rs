//! Lets files be dropped on any part of the page. A part that takes drops of its own calls `prevent_default`.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::files::Selection;
use crate::browser::{document, window};
use crate::state::{Action, Store, intake};

#[hook]
pub fn use_drop_anywhere(store: &Store) {
    let store = store.dispatcher();
    use_effect_with((), move |()| {
        let listeners = ["dragover", "dragleave", "drop"].map(|name| {
            let store = store.clone();
            EventListener::new_with_options(
                &window(),
                name,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
                    // Dragged text belongs to the field under it.
                    let Some(transfer) = transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0))
                    else {
                        return;
                    };
                    if let Some(body) = document().body() {
                        let _ = body.class_list().toggle_with_force("is-dropping", name == "dragover");
                    }
                    if name == "drop" && !event.default_prevented() {
                        let (listing, store) = (Selection::dropped(&transfer), store.clone());
                        spawn_local(async move {
                            match listing.await {
                                Ok(selection) => intake::open(store, selection),
                                Err(reason) => {
                                    store.dispatch(Action::Notice(Some(format!("That could not be read: {reason}"))))
                                }
                            }
                        });
                    }
                    event.prevent_default();
                },
            )
        });
        || drop(listeners)
    });
}
