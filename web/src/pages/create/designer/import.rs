//! Takes tool definitions, and lists what was not carried over.

use toolsmith::recipe::import::MAX_BYTES;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::fields::{div, span, tag};
use crate::browser::{self, files};
use crate::components::basics::{Tone, bullets, button, count, hint, note};
use crate::components::file_chooser::FileChooser;
use crate::state::importing::{self, ImportOutcome};
use crate::state::{Action, Store};

pub fn section(store: &Store) -> Html {
    let from_field = Callback::from({
        let store = store.clone();
        move |_| spawn_local(import_pasted(store.clone()))
    });
    let from_file = Callback::from({
        let store = store.clone();
        move |selection| spawn_local(import_chosen(store.clone(), selection))
    });
    let chooser =
        FileChooser { name: "definitions-file", label: "Choose a file", style: "small", is_for_folder: false };
    let field = html! { <textarea class="input mono" name="definitions" spellcheck="false" /> };
    let body = vec![
        hint(
            "Paste OpenAI function definitions, Anthropic tools or an MCP `tools/list` result, or drop their `.json` file on the page.",
        ),
        tag("label", "field", vec![span("field-label", "Definitions"), field]),
        div("row", vec![button("small", "", "Import", from_field), chooser.view(from_file)]),
        html! { <div id="import-outcome" class="stack" tabindex="-1">{ store.import.as_ref().map(|import| outcome(&import.outcome)) }</div> },
    ];
    div("panel", vec![super::fold("Import tool definitions", false, vec![span("hint", "from JSON")], body)])
}

async fn import_pasted(store: Store) {
    let Some(field) = browser::element("[name=definitions]") else { return };
    let field: HtmlTextAreaElement = field.unchecked_into();
    let text = field.value();
    let outcome = if text.trim().is_empty() {
        Err("Paste the definitions first.".into())
    } else {
        importing::read(text.into()).await
    };
    if outcome.is_ok() {
        field.set_value("");
    }
    store.dispatch(Action::Import(outcome));
}

async fn import_chosen(store: Store, selection: files::Selection) {
    let Some(file) = selection.lone_file() else { return };
    store.dispatch(Action::Import(match files::read(file, MAX_BYTES).await {
        Ok(bytes) => importing::read(bytes).await,
        Err(reason) => Err(reason.to_string()),
    }));
}

fn outcome(outcome: &ImportOutcome) -> Html {
    let imported = match outcome {
        Ok(imported) => imported,
        Err(reason) => return note(Tone::Fail, &format!("Nothing was imported. {reason}"), Html::default()),
    };
    let added = format!("Added {} under “Tools and arguments”.", count(imported.design.tools.len(), "tool"));
    if imported.notes.is_empty() {
        return note(Tone::Pass, &format!("{added} Everything was carried over."), Html::default());
    }
    let text = format!("{added} These were changed or not carried over:");
    [note(Tone::Warn, &text, Html::default()), bullets(&imported.notes)].into_iter().collect()
}
