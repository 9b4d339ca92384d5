//! Importing tools: choosing a document, picking from what it offers, and what came of that.

mod apis;
mod candidates;
mod picker;
mod source;

use std::rc::Rc;

use yew::prelude::*;

use super::editor::Editor;
use super::elements::{div, span, tag, when};
use crate::components::basics::{Tone, bullets, button, count, note};
use crate::components::paged::paged;
use crate::state::Action;
use crate::state::importing::Import;
pub use source::{Reading, SourceForm};

const NOTES_AT_ONCE: usize = 20;

pub fn outcome(editor: &Editor) -> Option<Html> {
    let Some(Import::Done { tools, notes }) = &editor.store.import else { return None };
    let added = format!(
        "Added {}.{}",
        count(*tools, "tool"),
        if notes.is_empty() { " Everything was carried over." } else { "" }
    );
    let summary =
        tag("summary", "", vec!["Changed or not carried over".into(), span("badge count", &notes.len().to_string())]);
    let details = tag("details", "fold panel", vec![summary, notes_list(notes)]);
    Some(html! {
        <div id="import-outcome" class="stack" tabindex="-1">
            { note(Tone::Pass, &added, button("small quiet push", "", "Dismiss", close(editor))) }
            { when(!notes.is_empty(), || details) }
        </div>
    })
}

fn notes_list(notes: &Rc<[String]>) -> Html {
    let notes = notes.clone();
    paged(notes.len(), NOTES_AT_ONCE, move |shown| div("panel-body", vec![bullets(&notes[shown])]))
}

fn close(editor: &Editor) -> Callback<MouseEvent> {
    editor.on(|editor, _| {
        editor.store.dispatch(Action::SetImport(None));
        editor.focus("h1");
    })
}
