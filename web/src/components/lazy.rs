//! Views whose code is downloaded when they are first shown.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::basics::{Tone, button, note};
use crate::browser;
use crate::chunk::{Chunk, NotLoaded};

/// The chunk's value, or else what to show in its place. `None` loads nothing.
#[hook]
pub fn use_chunk<T>(chunk: Option<Chunk<T>>) -> Result<T, Html>
where
    T: Copy + 'static,
{
    let failed = use_state(|| None);
    let has_failed = chunk.is_some() && *failed == chunk;
    let value = chunk.filter(|_| !has_failed).and_then(Chunk::get);
    use_effect_with(chunk.filter(|_| value.is_none() && !has_failed), {
        let failed = failed.setter();
        move |&missing| {
            if let Some(chunk) = missing {
                spawn_local(async move { failed.set(chunk.load().await.err().map(|_| chunk)) });
            }
        }
    });
    let retry = move |_| {
        // The button is about to go.
        browser::focus("main");
        failed.set(None);
    };
    value.ok_or_else(|| placeholder(has_failed.then(|| retry.into())))
}

fn placeholder(onretry: Option<Callback<MouseEvent>>) -> Html {
    let content = match onretry {
        Some(onretry) => note(Tone::Fail, &NotLoaded.to_string(), button("small push", "", "Try again", onretry)),
        None => html! { <p class="hint" role="status">{ "Loading…" }</p> },
    };
    html! { <div class="unloaded">{ content }</div> }
}
