//! Importing tools: choosing a document, picking from what it offers, and what came of that.

mod apis;
mod candidates;
mod picker;
mod source;

use std::rc::Rc;

use toolsmith::recipe::Key;
use yew::prelude::*;

use super::editor::Editor;
use super::elements::{div, span, tag, when};
use crate::client::Pending;
use crate::components::basics::{Tone, bullets, button, count, note};
use crate::components::paged::paged;
use crate::state::Action;
use crate::state::importing::Import;
use source::{Reading, SourceForm};

const NOTES_AT_ONCE: usize = 20;

pub fn view(editor: &Editor) -> Html {
    match &editor.store.import {
        Some(Import::Asking(kind)) => html! { <SourceForm kind={*kind} editor={editor.clone()} /> },
        Some(Import::Picking(file)) => {
            html! { <><Reading key={file.id} file={file.clone()} editor={editor.clone()} /></> }
        }
        Some(Import::Done { tools, notes }) => outcome(editor, *tools, notes),
        None => Html::default(),
    }
}

fn outcome(editor: &Editor, tools: usize, notes: &Rc<[String]>) -> Html {
    let mut added = format!("Added {}.", count(tools, "tool"));
    if notes.is_empty() {
        added += " Everything was carried over.";
    }
    if editor.store.answered().recipe.get(Key::Description).is_none() {
        added += " Check the project's name, and describe it, on the Project tab.";
    }
    let summary =
        tag("summary", "", vec!["Changed or not carried over".into(), span("badge count", &notes.len().to_string())]);
    let details = tag("details", "fold panel", vec![summary, notes_list(notes)]);
    html! {
        <div id="import-outcome" class="stack" tabindex="-1">
            { note(Tone::Pass, &added, button("small quiet push", "", "Dismiss", close(editor))) }
            { when(!notes.is_empty(), || details) }
        </div>
    }
}

fn notes_list(notes: &Rc<[String]>) -> Html {
    let notes = notes.clone();
    paged(notes.len(), NOTES_AT_ONCE, move |shown| div("panel-body", vec![bullets(&notes[shown])]))
}

/// Holds a screen's job, which is withdrawn when the screen closes. The job's own callback would keep it alive.
#[hook]
fn use_pending() -> UseStateHandle<Option<Pending>> {
    let pending = use_state(|| None);
    use_effect_with(pending.setter(), |pending| {
        let pending = pending.clone();
        move || pending.set(None)
    });
    pending
}

fn close(editor: &Editor) -> Callback<MouseEvent> {
    editor.on(|editor, _| {
        editor.store.dispatch(Action::SetImport(None));
        editor.focus("h1");
    })
}
