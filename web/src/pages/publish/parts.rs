//! Pieces that the page's sections share.

use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, hint, icon, prose};
use crate::components::code::Listing;
use crate::components::copy_button::copy_button;

pub fn task(number: u8, title: &str, purpose: &str, body: Html) -> Html {
    html! {
        <section class="panel task">
            <header><span class="task-number">{ number }</span><h2>{ title }</h2>{ hint(purpose) }</header>
            { body }
        </section>
    }
}

/// A file to copy or download. `what` names it for screen readers.
pub fn file(what: &str, caption: &str, name: &str, text: &str) -> Html {
    let contents = (name.to_owned(), text.to_owned());
    let onclick = move |_| browser::download(&contents.0, contents.1.as_bytes());
    Listing { path: name, text, ..Listing::default() }.snippet(html! { <>
        <span>{ prose(caption) }</span>
        { copy_button(what, text) }
        <button type="button" class="button small quiet" aria-label={format!("Download {what}")} {onclick}>
            { icon("download") }{ "Download" }
        </button>
    </> })
}

/// A link that leaves this page open.
pub fn outside_link(class: &'static str, href: String, label: &str) -> Html {
    html! { <a {class} {href} target="_blank" rel="noreferrer">{ label }</a> }
}

/// One line of a list of results. `word` says in text what the icon shows.
pub fn result(tone: Tone, word: &str, text: &str, detail: &str) -> Html {
    html! {
        <li class={tone.class()}>
            { tone.icon() }
            <div class="stack">
                <p><span class="sr-only">{ word }{ ": " }</span>{ prose(text) }</p>
                if !detail.is_empty() { { hint(detail) } }
            </div>
        </li>
    }
}
