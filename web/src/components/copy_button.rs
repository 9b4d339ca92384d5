//! A button that copies text and says whether it did.

use gloo_timers::future::sleep;
use std::time::Duration;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::basics::icon;
use super::dialog::Dialog;
use crate::browser;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Called on a click, with the callback to hand the text to, at once or later.
    pub text: Callback<Callback<String>>,
    pub label: AttrValue,
    /// Tells screen readers which of several such buttons this is.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    #[prop_or("")]
    pub style: &'static str,
    #[prop_or("copy")]
    pub icon: &'static str,
}

#[component]
pub fn CopyButton(props: &Props) -> Html {
    let is_copied = use_state(|| false);
    let refused = use_state(|| None::<String>);
    let copy = Callback::from({
        let (is_copied, refused) = (is_copied.clone(), refused.clone());
        move |text: String| {
            let (is_copied, refused) = (is_copied.clone(), refused.clone());
            spawn_local(async move {
                if !browser::copy(&text).await {
                    return refused.set(Some(text));
                }
                is_copied.set(true);
                sleep(Duration::from_secs(2)).await;
                is_copied.set(false);
            });
        }
    });
    let by_hand = refused.as_ref().map(|text| {
        let refused = refused.clone();
        html! {
            <Dialog title="Copy this by hand" onclose={move |()| refused.set(None)}>
                <textarea class="input mono" rows="6" readonly=true aria-label="Text to copy" value={text.clone()} />
            </Dialog>
        }
    });
    let onclick = props.text.reform(move |_| copy.clone());
    html! { <>
        <button type="button" class={classes!("button", props.style)} aria-label={&props.name} {onclick}>
            { icon(if *is_copied { "tick" } else { props.icon }) }{ if *is_copied { "Copied" } else { &props.label } }
        </button>
        <span class="sr-only" role="status">{ if *is_copied { "It is on the clipboard." } else { "" } }</span>
        { by_hand.unwrap_or_default() }
    </> }
}

/// A small "Copy" for text that is at hand. `what` names it for screen readers.
pub fn copy_button(what: &str, text: &str) -> Html {
    let text = text.to_owned();
    let text = Callback::from(move |copy: Callback<String>| copy.emit(text.clone()));
    html! { <CopyButton {text} label="Copy" name={format!("Copy {what}")} style="small quiet push" /> }
}
