//! The bar under the form, and the keys for its Undo and Redo.

use gloo_events::{EventListener, EventListenerOptions};
use toolsmith::generate;
use toolsmith::recipe::Recipe;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::download::{self, Format};
use super::editor::Editor;
use super::elements::span;
use crate::components::basics::{Tone, button, count, icon};
use crate::components::copy_button::CopyButton;
use crate::route::Route;
use crate::state::{Action, Store, on};
use crate::{browser, chunk};

pub fn bar(editor: &Editor, ondownload: Callback<()>) -> Html {
    let store = &editor.store;
    let download = |format| {
        let ondownload = ondownload.clone();
        editor.on(move |editor, click: MouseEvent| {
            // These buttons appear where the import's own just was, so they would get the rest of a double click.
            if click.detail() <= 1 {
                download::start(editor, format, ondownload.clone());
            }
        })
    };
    let work = store.work();
    let is_dropped = work.project.dropped().is_some();
    let link = editor.on(|editor, copy| spawn_local(copy_link(editor.store.clone(), copy)));
    html! {
        <div class="action-bar">
            { button("primary", "download", "Download project", download(Format::Zip)) }
            if is_dropped { { button("", "file", "Download patch", download(Format::Patch)) } }
            <a class="button" href={Route::Try.href()}>
                { icon("play") }{ "Try it" }
            </a>
            <CopyButton text={link} label="Copy link" icon="link" />
            if work.needs_merging() { { span("link-hint", "The link leaves out edits to files.") } }
            if store.designer.can_undo() || store.designer.can_redo() {
                <span class="history">
                    { history_button("undo", "Undo", store.designer.can_undo(), on(store, || Action::UndoDesign)) }
                    { history_button("redo", "Redo", store.designer.can_redo(), on(store, || Action::RedoDesign)) }
                </span>
            }
            { status(editor) }
            if !work.needs_merging() { <code class="hint push">{ generate::zip_name(editor.resolved()) }</code> }
        </div>
    }
}

async fn copy_link(store: Store, copy: Callback<String>) {
    let url = browser::window().location().href().unwrap_or_default();
    let page = url.split('#').next().unwrap_or_default();
    match chunk!(generator, fn(&Recipe) -> String, Recipe::to_link).load().await {
        Ok(pack) => copy.emit(format!("{page}{}", Route::Link(pack(&store.answered().recipe)).href())),
        Err(error) => store.dispatch(Action::notice(error)),
    }
}

/// What stands in the way of the download, as a link to it.
fn status(editor: &Editor) -> Html {
    let (errors, merged) = (editor.resolved().errors().count(), editor.store.merged());
    let conflicts = merged.map_or(0, |merged| merged.open_conflicts().count());
    let problems = merged.map_or(0, |merged| merged.regressions.len());
    let obstacles =
        [(errors, "answer", "fix"), (conflicts, "conflict", "resolve"), (problems, "new problem", "look at")];
    let first = obstacles.into_iter().find(|&(amount, ..)| amount > 0);
    let label = first.map(|(amount, noun, verb)| format!("{} to {verb}", count(amount, noun)));
    let go = if errors > 0 { go_to_first_error } else { download::show_changes };
    html! {
        <p class="action-status is-fail" role="status">
            if let Some(label) = label {
                { Tone::Fail.icon() }{ " " }
                <button type="button" class="link" onclick={editor.on(move |editor, _| go(editor))}>{ label }</button>
                { " before you download" }
            }
        </p>
    }
}

fn go_to_first_error(editor: &Editor) {
    if let Some(error) = editor.resolved().errors().next() {
        editor.go_to(&error.field);
    }
}

/// It is never really disabled, since it would then lose the focus.
fn history_button(icon_name: &str, label: &'static str, is_enabled: bool, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="button small quiet" title={label}
            aria-disabled={(!is_enabled).then_some("true")} {onclick}>
            { icon(icon_name) }{ span("", label) }
        </button>
    }
}

/// Ctrl+Z and Ctrl+Shift+Z or Ctrl+Y, except in a text field, which has an undo of its own.
#[hook]
pub fn use_undo_keys(store: &Store) {
    let store = store.dispatcher();
    use_effect_with((), move |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&browser::window(), "keydown", options, move |event| {
            if let Some(action) = event.dyn_ref().and_then(history_action) {
                event.prevent_default();
                store.dispatch(action);
            }
        });
        || drop(listener)
    });
}

fn history_action(key: &KeyboardEvent) -> Option<Action> {
    if !(key.ctrl_key() || key.meta_key()) || browser::element(":focus:read-write, dialog[open]").is_some() {
        return None;
    }
    match key.key().to_lowercase().as_str() {
        "z" if key.shift_key() => Some(Action::RedoDesign),
        "z" => Some(Action::UndoDesign),
        "y" if key.ctrl_key() => Some(Action::RedoDesign),
        _ => None,
    }
}
