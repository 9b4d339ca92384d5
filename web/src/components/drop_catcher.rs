//! Takes a file that is dropped anywhere on the page, which would otherwise be opened as a project.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::File;
use yew::prelude::*;

use crate::browser;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Is given the file's name in lowercase.
    pub accepts: Callback<String, bool>,
    pub onfile: Callback<File>,
}

/// Draws nothing, and works for as long as it is in the page.
#[component]
pub fn DropCatcher(props: &Props) -> Html {
    use_effect_with((props.accepts.clone(), props.onfile.clone()), |callbacks| {
        let (accepts, onfile) = callbacks.clone();
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&browser::document(), "drop", options, move |event| {
            let dropped =
                event.unchecked_ref::<DragEvent>().data_transfer().and_then(|transfer| transfer.files()?.get(0));
            if let Some(file) = dropped.filter(|file| accepts.emit(file.name().to_lowercase())) {
                event.prevent_default();
                onfile.emit(file);
            }
        });
        || drop(listener)
    });
    Html::default()
}
