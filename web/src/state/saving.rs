//! Keeps the user's work across reloads, and the same in every tab.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toolsmith::recipe::{ReadError, Recipe};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::StorageEvent;
use yew::prelude::*;

use super::{Action, Saved, State, Store};
use crate::browser::files::Selection;
use crate::browser::storage::{self, Scope};
use crate::browser::window;
use crate::project::DRAFT_ID;
use crate::project::{Answered, Dropped, Origin, Project};
use crate::route::Route;
use crate::worker::{self, jobs::Snapshot};

const DRAFT: &str = "toolsmith.draft";
const DRAFT_EDITS: &str = "toolsmith.draft-edits";
const AUTHOR: &str = "toolsmith.author";
const PLATFORM: &str = "toolsmith.platform";
/// Followed by a dropped project's id. Each has its own key, so that tabs cannot overwrite each other's.
const DROPPED_EDITS: &str = "toolsmith.dropped-edits.";
/// The id of the project that this tab has open.
const OPEN: &str = "toolsmith.open";

const NOT_KEPT: &str = "This is now the form's project: a dropped one is kept only once it has edits. Drop it again.";

fn load<T: DeserializeOwned + Default>(key: &str) -> T {
    Scope::AllTabs.get(key).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

fn save(key: &str, value: &impl Serialize) -> bool {
    serde_json::to_string(value).is_ok_and(|text| Scope::AllTabs.set(key, &text))
}

fn load_recipe(key: &str) -> Result<Recipe, ReadError> {
    Scope::AllTabs.get(key).map_or(Ok(Recipe::default()), |text| Recipe::read(text.as_bytes()))
}

fn edits_key(id: &str) -> String {
    format!("{DROPPED_EDITS}{id}")
}

pub fn restored_state() -> State {
    let draft = load_recipe(DRAFT);
    State {
        notice: draft.as_ref().err().map(|reason| format!("Your saved draft could not be opened. {reason}")),
        draft_edits: load(DRAFT_EDITS),
        author: load_recipe(AUTHOR).unwrap_or_default().into(),
        platform: load(PLATFORM),
        ..State::new(draft.unwrap_or_default())
    }
}

/// The edited drop that this tab had, or else the latest one.
async fn saved_dropped(open: Option<&str>) -> Option<Saved> {
    let keys = Scope::AllTabs.keys();
    let mut ids: Vec<&str> = keys.iter().filter_map(|key| key.strip_prefix(DROPPED_EDITS)).collect();
    ids.sort_unstable();
    for id in open.filter(|id| ids.contains(id)).into_iter().chain(ids.iter().rev().copied()) {
        if let Some(selection) = storage::kept_selection(id).await {
            return Some(Saved::Dropped(Dropped { id: id.into(), selection }.into(), load(&edits_key(id))));
        }
    }
    None
}

/// What another tab has just saved, if it concerns this one.
fn from_other_tab(key: &str, state: &State) -> Option<Saved> {
    if [DRAFT, DRAFT_EDITS].contains(&key) {
        return Some(Saved::Draft(Answered::new(load_recipe(DRAFT).ok()?), load(DRAFT_EDITS)));
    }
    let (dropped, _) = state.dropped.as_ref().filter(|(dropped, _)| key == edits_key(&dropped.id))?;
    Some(Saved::Dropped(dropped.clone(), load(key)))
}

/// A draft that a newer Toolsmith saved is left alone.
fn save_draft(state: &State) -> bool {
    // Reading a large design back on every keystroke would cost more than writing it.
    thread_local!(static WRITTEN: RefCell<String> = RefCell::default());
    let (recipe, saved) = (state.answered.recipe.to_json(), Scope::AllTabs.get(DRAFT).unwrap_or_default());
    let is_newer = WRITTEN.with_borrow(|written| *written != saved)
        && matches!(load_recipe(DRAFT), Err(ReadError::NewerFormat(_)));
    let is_saved = !is_newer && Scope::AllTabs.set(DRAFT, &recipe);
    WRITTEN.set(recipe);
    is_saved & save(DRAFT_EDITS, &state.draft_edits)
}

/// A dropped project is kept only while it has edits.
fn worth_keeping(state: &State) -> Option<Rc<Dropped>> {
    state.dropped.clone().filter(|(_, edits)| !edits.is_empty()).map(|(dropped, _)| dropped)
}

/// Whether the files that are now worth keeping were kept.
async fn swap_kept_files(gone: Option<Rc<Dropped>>, new: Option<Rc<Dropped>>, state: &State) -> bool {
    if let Some(gone) = gone {
        Scope::AllTabs.remove(&edits_key(&gone.id));
        storage::forget_files(&gone.id).await;
    }
    let Some(new) = new else { return true };
    let _until_kept = ask_before_leaving();
    let unedited = state.subject_for(Project { origin: Origin::Dropped(new.clone()), edits: Rc::default() });
    let Ok(bytes) = worker::ask(Some(unedited), Snapshot).await else { return false };
    storage::keep_files(&new.id, &Selection::of_bytes(&new.selection.name(), &bytes)).await
}

/// While this lives, the browser asks before it closes or reloads the page.
fn ask_before_leaving() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
}

pub struct Saving {
    /// False until what an earlier visit left has been opened.
    pub is_restored: bool,
    pub has_failed: bool,
}

#[hook]
pub fn use_saving(store: &Store) -> Saving {
    let is_restored = use_state_eq(|| false);
    let (kept_draft, kept_edits, kept_files) = (use_state_eq(|| true), use_state_eq(|| true), use_state_eq(|| true));
    let last = use_mut_ref(|| (**store).clone());

    use_effect_with((), {
        let (store, last, is_restored) = (store.dispatcher(), last.clone(), is_restored.setter());
        move |()| {
            let restore = Callback::from({
                let (store, last) = (store.clone(), last.clone());
                move |saved: Saved| {
                    // It counts as saved, so that this tab does not write it back over a newer change.
                    last.borrow_mut().apply(Action::Restore(saved.clone()));
                    store.dispatch(Action::Restore(saved));
                }
            });
            let listener = EventListener::new(&window(), "storage", {
                let (restore, last) = (restore.clone(), last.clone());
                move |event| {
                    let key = event.unchecked_ref::<StorageEvent>().key().unwrap_or_default();
                    let Some(saved) = from_other_tab(&key, &last.borrow()) else { return };
                    restore.emit(saved);
                }
            });
            spawn_local(async move {
                let open = Scope::ThisTab.get(OPEN);
                if let Some(saved) = saved_dropped(open.as_deref()).await {
                    restore.emit(saved);
                }
                let restored = last.borrow().dropped().map(|project| project.id().to_owned());
                if restored.is_some() && (open.is_none() || open == restored) {
                    store.dispatch(Action::PreferDropped(true));
                } else if open.is_some_and(|id| id != DRAFT_ID) {
                    Scope::ThisTab.set(OPEN, DRAFT_ID);
                    if matches!(Route::current(), Route::Try | Route::Publish) {
                        store.dispatch(Action::notice(NOT_KEPT));
                    }
                }
                is_restored.set(true);
            });
            || drop(listener)
        }
    });

    let has_failed = !(*kept_draft && *kept_edits && *kept_files);
    use_effect_with(has_failed, |has_failed| {
        let guard = has_failed.then(ask_before_leaving);
        || drop(guard)
    });
    let state = (**store).clone();
    use_effect(move || {
        let earlier = last.replace(state.clone());
        if earlier.draft() != state.draft() {
            kept_draft.set(save_draft(&state));
        }
        if earlier.author != state.author {
            Scope::AllTabs.set(AUTHOR, &state.author.to_json());
        }
        if earlier.platform != state.platform {
            save(PLATFORM, &state.platform);
        }
        if earlier.project().id() != state.project().id() {
            Scope::ThisTab.set(OPEN, state.project().id());
        }
        if earlier.dropped != state.dropped {
            let edited = state.dropped.iter().find(|(_, edits)| !edits.is_empty());
            kept_edits.set(edited.is_none_or(|(dropped, edits)| save(&edits_key(&dropped.id), edits)));
        }
        let (gone, new) = (worth_keeping(&earlier), worth_keeping(&state));
        if gone != new {
            spawn_local(async move { kept_files.set(swap_kept_files(gone, new, &state).await) });
        }
    });

    Saving { is_restored: *is_restored, has_failed }
}
