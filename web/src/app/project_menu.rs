//! Names the open project in the header, and lets the user open another or delete it.

use yew::prelude::*;

use crate::browser;
use crate::components::basics::{button, icon};
use crate::components::dialog::Dialog;
use crate::state::{Action, ProjectAction, Store, Work, use_store};

#[component]
pub fn ProjectMenu() -> Html {
    let store = use_store();
    let is_asking = use_state_eq(|| false);
    let work = store.work();
    let delete = Callback::from({
        let (store, is_asking) = (store.dispatcher(), is_asking.setter());
        move |_| {
            is_asking.set(false);
            store.dispatch(Action::Project(ProjectAction::Delete));
        }
    });
    let ask = |asks| {
        let is_asking = is_asking.setter();
        Callback::from(move |()| is_asking.set(asks))
    };
    let is_downloaded = work.pending.is_none() && store.downloaded_edits.as_ref() == Some(&work.project.edits);
    // The draft has a question of its own.
    let asks_first = work.project.dropped().is_some() && !is_downloaded;
    let onclick = if asks_first { ask(true).reform(drop) } else { delete.clone() };
    html! {
        <div class="open-project">
            { icon("box") }{ choice(&store) }
            if work.has_edits() {
                <button type="button" class="button small quiet icon-only" aria-label="Delete project" title="Delete project" {onclick}>
                    { icon("trash") }
                </button>
            }
            if *is_asking {
                <Dialog title="Delete this project?" onclose={ask(false)}>
                    <p>{ format!("Your edits to “{}” are deleted from this browser. The original is not touched.", work.name()) }</p>
                    <div class="row">
                        { button("primary", "", "Keep my edits", ask(false).reform(drop)) }{ button("", "", "Delete it", delete) }
                    </div>
                </Dialog>
            }
        </div>
    }
}

fn choice(store: &Store) -> Html {
    let open = store.work();
    if store.works().len() == 1 {
        return html! { <><span class="sr-only">{ "Open project: " }</span><strong>{ open.name() }</strong></> };
    }
    let option = |work: &Work| {
        // Once the user has chosen an option, only a new element heeds `selected`.
        let key = format!("{} {}", work.id(), open.id());
        let is_copy = work.project.dropped().is_some_and(|dropped| dropped.selection.is_folder_copy);
        let label = work.name() + if is_copy { " (stored copy)" } else { "" };
        html! { <option {key} value={work.id().to_owned()} selected={work.id() == open.id()}>{ label }</option> }
    };
    let dispatcher = store.dispatcher();
    let onchange = move |event| dispatcher.dispatch(Action::Project(ProjectAction::Open(browser::typed_value(&event))));
    html! { <select aria-label="Open project" {onchange}>{ for store.works().iter().map(option) }</select> }
}
