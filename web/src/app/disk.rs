//! Notices when the open folder changes on disk, since the page goes on showing what it read.

use std::cell::Cell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::document;
use crate::components::basics::{Tone, button, note};
use crate::components::file_chooser::FileChooser;
use crate::project::Dropped;
use crate::state::{Action, ProjectAction, use_store};

const INTERVAL_MS: u32 = 500;
/// Added to the interval for each file, so that a large folder is looked at less often.
const INTERVAL_PER_FILE_MS: u32 = 5;

#[component]
pub fn FolderWatch() -> Html {
    let store = use_store();
    let folder = store.work().project.dropped().filter(|dropped| dropped.selection.folder.is_some()).cloned();
    let changed = use_state(|| None::<Rc<Dropped>>);
    use_effect_with(folder.clone(), {
        let changed = changed.setter();
        move |folder| {
            let is_watched = Rc::new(Cell::new(true));
            if let Some(folder) = folder.clone() {
                spawn_local(watch(folder, is_watched.clone(), changed));
            }
            move || is_watched.set(false)
        }
    });

    let Some(folder) = folder.filter(|folder| changed.as_ref() == Some(folder)) else { return Html::default() };
    let edits = if store.work().has_edits() { " Files that you changed here stay as they are here." } else { "" };
    let text =
        format!("“{}” has changed on disk, and this page still has the old files.{edits}", folder.selection.name());
    let store = store.dispatcher();
    let reread = move |selection| store.dispatch(Action::Project(ProjectAction::Reread(Dropped::new(selection))));
    let chooser = FileChooser { name: "reread", label: "Read it again", style: "small push", is_for_folder: true };
    let dismiss = button("small quiet", "", "Dismiss", Callback::from(move |_| changed.set(None)));
    note(Tone::Warn, &text, [chooser.view(reread.into()), dismiss].into_iter().collect())
}

async fn watch(folder: Rc<Dropped>, is_watched: Rc<Cell<bool>>, changed: UseStateSetter<Option<Rc<Dropped>>>) {
    while is_watched.get() {
        TimeoutFuture::new(INTERVAL_MS + INTERVAL_PER_FILE_MS * folder.selection.handles.len() as u32).await;
        if !document().hidden() && folder.selection.has_changed_on_disk().await {
            return changed.set(Some(folder));
        }
    }
}
