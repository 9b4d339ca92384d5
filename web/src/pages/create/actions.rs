//! The bar under the form.

use gloo_timers::callback::Timeout;
use toolsmith::generate;
use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, button, count, icon};
use crate::components::copy_button::CopyButton;
use crate::route::Route;
use crate::state::{Action, Store, on};

pub fn bar(store: &Store, ondownload: Callback<()>) -> Html {
    let answered = store.answered.clone();
    let errors = answered.resolved.errors().count();
    let zip_name = generate::zip_name(&answered.resolved);
    let download = Callback::from({
        let (answered, edits, name) = (answered.clone(), store.draft_edits.clone(), zip_name.clone());
        move |_| {
            if errors > 0 {
                return show_first_error();
            }
            browser::download(&name, &answered.zip(&edits));
            ondownload.emit(());
        }
    });
    let link = Callback::from(move |copy: Callback<String>| {
        let address = browser::window().location().href().unwrap_or_default();
        let page = address.split('#').next().unwrap_or_default();
        copy.emit(format!("{page}{}", Route::Link(answered.recipe.to_link()).href()));
    });
    html! {
        <div class="action-bar">
            { button("primary", "download", "Download project", download) }
            <a class="button" href={Route::Try.href()} onclick={on(store, || Action::PreferDropped(false))}>
                { icon("play") }{ "Try it" }
            </a>
            <CopyButton text={link} label="Copy link" icon="link" />
            <p class="action-status is-fail" role="status">
                if errors > 0 {
                    { Tone::Fail.icon() }{ " " }
                    <button type="button" class="link" onclick={|_| show_first_error()}>
                        { count(errors, "answer") }{ " to fix" }
                    </button>
                    { " before you download" }
                }
            </p>
            <code class="hint push">{ zip_name }</code>
        </div>
    }
}

fn show_first_error() {
    const ERROR: &str = "[aria-invalid=true], [data-has-errors]";
    browser::reveal(ERROR);
    // The designer draws the fields of a folded row only once it is unfolded.
    if let Some(toggle) = browser::element(ERROR).filter(|first| first.has_attribute("aria-expanded")) {
        toggle.click();
        Timeout::new(0, show_first_error).forget();
    }
}
