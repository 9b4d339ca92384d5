//! Keeps the user's work across reloads, and the same in every tab.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toolsmith::recipe::Recipe;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::StorageEvent;
use yew::prelude::*;

use super::{Action, Dropped, Edits, State, Store};
use crate::browser::storage::{self, Scope};
use crate::browser::window;

const DRAFT: &str = "toolsmith.draft";
const DRAFT_EDITS: &str = "toolsmith.draft-edits";
const PLATFORM: &str = "toolsmith.platform";
/// Followed by a dropped project's id. Each has its own key, so that tabs cannot overwrite each other's.
const DROPPED_EDITS: &str = "toolsmith.dropped-edits.";
/// The id of the project that this tab has open.
const OPEN: &str = "toolsmith.open";

fn load<T: DeserializeOwned + Default>(key: &str) -> T {
    Scope::AllTabs.get(key).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

fn save(key: &str, value: &impl Serialize) -> bool {
    serde_json::to_string(value).is_ok_and(|text| Scope::AllTabs.set(key, &text))
}

fn saved_draft() -> Result<Recipe, String> {
    let Some(text) = Scope::AllTabs.get(DRAFT) else { return Ok(Recipe::default()) };
    Recipe::read(text.as_bytes()).map_err(|error| error.to_string())
}

pub fn restored_state() -> State {
    let draft = saved_draft();
    let notice = draft.as_ref().err().map(|reason| format!("Your saved draft could not be opened. {reason}"));
    State { notice, ..State::new(draft.unwrap_or_default(), load(DRAFT_EDITS), load(PLATFORM)) }
}

/// Reopens the edited drop that this tab had, or else the latest one.
async fn restore_dropped(store: &Store) -> Option<()> {
    let open = Scope::ThisTab.get(OPEN);
    let keys = Scope::AllTabs.keys();
    let ids = keys.iter().filter_map(|key| key.strip_prefix(DROPPED_EDITS));
    let id = ids.max_by_key(|id| (open.as_deref() == Some(id), *id))?;
    let selection = storage::kept_selection(id).await?;
    let edits = load(&format!("{DROPPED_EDITS}{id}"));
    store.dispatch(Action::RestoreDropped(Rc::new(Dropped { id: id.into(), selection }), edits));
    store.dispatch(Action::PreferDropped(open.is_none_or(|open| open == id)));
    Some(())
}

/// What another tab has just saved.
fn from_other_tab(key: &str, dropped: Option<&Rc<Dropped>>) -> Option<Action> {
    if [DRAFT, DRAFT_EDITS].contains(&key) {
        return Some(Action::RestoreDraft(saved_draft().ok()?, load(DRAFT_EDITS)));
    }
    let dropped = dropped.filter(|dropped| key.strip_prefix(DROPPED_EDITS) == Some(&dropped.id))?;
    Some(Action::RestoreDropped(dropped.clone(), load(key)))
}

/// Saves the draft where it differs from the saved one. One that cannot be read is left alone: a newer Toolsmith may
/// have written it.
fn save_draft(state: &State) -> bool {
    // Reading a large design back on every keystroke would cost more than writing it.
    thread_local!(static WRITTEN: RefCell<String> = RefCell::default());
    let (recipe, saved) = (state.answered.recipe.to_json(), Scope::AllTabs.get(DRAFT).unwrap_or_default());
    let is_readable = || WRITTEN.with_borrow(|written| *written == saved) || saved_draft().is_ok();
    let is_saved = saved == recipe || (is_readable() && Scope::AllTabs.set(DRAFT, &recipe));
    WRITTEN.set(recipe);
    is_saved & save(DRAFT_EDITS, &state.draft_edits)
}

/// A dropped project is kept only while it has edits.
async fn save_dropped(earlier: &State, state: &State) -> bool {
    let edited = |state: &State| state.dropped.clone().filter(|(_, edits)| *edits != Rc::<Edits>::default());
    let (earlier, now) = (edited(earlier), edited(state));
    let mut is_saved =
        now.as_ref().is_none_or(|(dropped, edits)| save(&format!("{DROPPED_EDITS}{}", dropped.id), edits));
    let [earlier, now] = [earlier, now].map(|edited| edited.map(|(dropped, _)| dropped));
    if earlier != now {
        if let Some(gone) = earlier {
            Scope::AllTabs.remove(&format!("{DROPPED_EDITS}{}", gone.id));
            storage::forget_files(&gone.id).await;
        }
        if let Some(new) = now.filter(|_| is_saved) {
            is_saved =
                storage::kept_selection(&new.id).await.is_some() || storage::keep_files(&new.id, &new.selection).await;
        }
    }
    is_saved
}

pub struct Saving {
    /// False until what an earlier visit left has been opened.
    pub is_restored: bool,
    pub has_failed: bool,
}

#[hook]
pub fn use_saving(store: &Store) -> Saving {
    let is_restored = use_state_eq(|| false);
    let draft_failed = use_state_eq(|| false);
    let dropped_failed = use_state_eq(|| false);
    let last = use_mut_ref(|| (**store).clone());

    use_effect_with((), {
        let (store, is_restored) = (store.clone(), is_restored.clone());
        move |()| {
            spawn_local(async move {
                restore_dropped(&store).await;
                is_restored.set(true);
            });
        }
    });

    use_effect_with(store.dropped.clone().map(|(dropped, _)| dropped), {
        let (store, last) = (store.dispatcher(), last.clone());
        move |dropped| {
            let dropped = dropped.clone();
            let listener = EventListener::new(&window(), "storage", move |event| {
                let key = event.unchecked_ref::<StorageEvent>().key().unwrap_or_default();
                // Applied to the last saved state too, so that this tab does not write it back over a newer change.
                if let Some(action) = from_other_tab(&key, dropped.as_ref()) {
                    last.borrow_mut().apply(action);
                }
                if let Some(action) = from_other_tab(&key, dropped.as_ref()) {
                    store.dispatch(action);
                }
            });
            || drop(listener)
        }
    });

    use_effect({
        let (state, draft_failed, dropped_failed) = ((**store).clone(), draft_failed.clone(), dropped_failed.clone());
        move || {
            let earlier = last.replace(state.clone());
            if earlier.draft() != state.draft() {
                draft_failed.set(!save_draft(&state));
            }
            if earlier.platform != state.platform {
                save(PLATFORM, &state.platform);
            }
            if earlier.project() != state.project() {
                Scope::ThisTab.set(OPEN, state.project().id());
            }
            if earlier.dropped != state.dropped {
                spawn_local(async move { dropped_failed.set(!save_dropped(&earlier, &state).await) });
            }
        }
    });

    Saving { is_restored: *is_restored, has_failed: *draft_failed || *dropped_failed }
}
