//! Asks for an existing project, and stands in for the form until that has been read.

use yew::prelude::*;

use super::start::{card, intro};
use crate::components::basics::{button, hint};
use crate::components::dialog::Dialog;
use crate::components::file_chooser::FileChooser;
use crate::project::DRAFT_ID;
use crate::state::{Action, ProjectAction, Store, intake, on, retry_note, use_store};

#[component]
pub fn ExistingProjectCard() -> Html {
    let store = use_store();
    let is_asking = use_state_eq(|| false);
    let (ask, close) = (is_asking.setter(), is_asking.setter());
    let choosers = [("project", "Choose a folder", true), ("project-zip", "Choose a zip", false)].map(
        |(name, label, is_for_folder)| {
            FileChooser { name, label, style: "", is_for_folder }.view(intake::opener(&store))
        },
    );
    html! { <>
        <button type="button" class="source" onclick={move |_| ask.set(true)}>{ card("folder", "Existing project", "Folder or .zip") }</button>
        if *is_asking {
            <Dialog title="Open an existing project" onclose={move |()| close.set(false)}>
                <p>{ "Drop its folder or its zip here. New answers and tools are merged with your code, and the original is not changed." }</p>
                <div class="row">{ for choosers }</div>
            </Dialog>
        }
    </> }
}

pub fn open_draft(store: &Store) -> Callback<MouseEvent> {
    on(store, || Action::Project(ProjectAction::Open(DRAFT_ID.into())))
}

/// A project whose answers are not known, or not yet.
pub fn unread(store: &Store) -> Html {
    let status = match store.work().current_own_answers() {
        Some(Err(error)) => retry_note(store, error),
        _ => hint("Reading the project…"),
    };
    let close = store.work().project.dropped().map(|_| button("small quiet", "", "Close project", open_draft(store)));
    html! { <div class="page creating">{ intro(&store.work().name(), Html::default(), Vec::from_iter(close)) }{ status }</div> }
}
