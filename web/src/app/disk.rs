//! Says when the open folder may differ from the one on disk, since the page goes on showing what it read.

use std::cell::Cell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use toolsmith::finding::words::quoted_list;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::document;
use crate::components::basics::{Tone, button, note};
use crate::components::file_chooser::FileChooser;
use crate::project::Dropped;
use crate::state::{Action, ProjectAction, Store, use_store};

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
    let text = format!("“{}” has changed on disk, and this page still has the old files.", folder.selection.name());
    offer_to_read(&store, Tone::Warn, &text, Callback::from(move |_| changed.set(None)))
}

#[component]
pub fn StoredCopy() -> Html {
    let store = use_store();
    let dismissed = use_state(|| None::<Rc<Dropped>>);
    let copy = store.work().project.dropped().filter(|it| dismissed.as_ref() != Some(it));
    let Some(copy) = copy.cloned() else { return Html::default() };
    let (name, is_folder) = (copy.selection.name(), copy.selection.is_folder_copy);
    let left_out = match copy.selection.left_out.as_deref().unwrap_or_default() {
        [] if !is_folder => return Html::default(),
        [] => String::new(),
        paths => format!(" It lacks {}, since files of secrets are not stored.", quoted_list(paths)),
    };
    let text = format!("This is the browser's copy of “{name}”, as it was at your first edit.{left_out}");
    let ondismiss = Callback::from(move |_| dismissed.set(Some(copy.clone())));
    match is_folder {
        true => offer_to_read(&store, Tone::Info, &text, ondismiss),
        false => note(Tone::Info, &text, button("small quiet push", "", "Dismiss", ondismiss)),
    }
}

/// Edits are whole files, so over a newer folder they would undo its changes. It opens as another project instead.
fn offer_to_read(store: &Store, tone: Tone, text: &str, ondismiss: Callback<MouseEvent>) -> Html {
    let edits = match store.work().has_edits() {
        true => " Reading it again opens it as a new project. This one stays in the header, with your edits.",
        false => "",
    };
    let store = store.dispatcher();
    let open = move |selection| store.dispatch(Action::Project(ProjectAction::Add(Dropped::new(selection))));
    let chooser = FileChooser { name: "reread", label: "Read it again", style: "small push", is_for_folder: true };
    let actions = [chooser.view(open.into()), button("small quiet", "", "Dismiss", ondismiss)];
    note(tone, &format!("{text}{edits}"), actions.into_iter().collect())
}

async fn watch(folder: Rc<Dropped>, is_watched: Rc<Cell<bool>>, changed: UseStateSetter<Option<Rc<Dropped>>>) {
    while is_watched.get() {
        TimeoutFuture::new(INTERVAL_MS + INTERVAL_PER_FILE_MS * folder.selection.handles.len() as u32).await;
        if !document().hidden() && folder.selection.has_changed_on_disk().await {
            return changed.set(Some(folder));
        }
    }
}
