//! Keeps the user's work across reloads, and the same in every tab.

mod stored;

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Action, ProjectAction, State, Store, Work};
use crate::browser::files::Selection;
use crate::browser::storage::{self, Scope};
use crate::browser::window;
use crate::client;
use crate::project::{DRAFT_ID, Dropped, Project, Subject};
use crate::route::Route;
use crate::worker::jobs::Snapshot;
use stored::{AUTHOR, DRAFT, DRAFT_EDITS, DROPPED_EDITS, OPEN, PLATFORM};

const NOT_KEPT: &str = "This is now the form's project: a dropped one is kept only once it has edits. Drop it again.";

/// Another tab saves a project's edits at once, and its files a moment later.
const WAITS_FOR_FILES_MS: [u32; 4] = [0, 500, 2000, 8000];

type Dispatcher = UseReducerDispatcher<State>;

pub fn restored_state() -> State {
    stored::forget_secret_edits();
    let draft = stored::load_recipe(DRAFT);
    State {
        notice: draft.as_ref().err().map(|reason| format!("Your saved draft could not be opened. {reason}")),
        author: stored::load_recipe(AUTHOR).unwrap_or_default().into(),
        platform: stored::load(PLATFORM),
        ..State::new(stored::load_draft(draft.unwrap_or_default()))
    }
}

fn restore(store: &Dispatcher, id: &str, work: Option<Work>) {
    store.dispatch(Action::Project(ProjectAction::Restore(id.into(), work.map(Box::new))));
}

/// Lists every dropped project that has edits. It opens the one that this tab had, or in a new tab the latest.
async fn restore_dropped(store: &Dispatcher) {
    let (open, mut restored) = (Scope::ThisTab.get(OPEN), Vec::new());
    for id in stored::dropped_ids() {
        if let Some(dropped) = stored::load_dropped_files(&id).await {
            restore(store, &id, Some(stored::load_dropped(without_secrets(dropped).await)));
            restored.push(id);
        }
    }
    match open.or_else(|| restored.last().cloned().filter(|_| Route::current() != Route::Create)) {
        Some(id) if restored.contains(&id) => store.dispatch(Action::Project(ProjectAction::Resume(id))),
        Some(id) if id != DRAFT_ID => {
            Scope::ThisTab.set(OPEN, DRAFT_ID);
            if matches!(Route::current(), Route::Try | Route::Publish) {
                store.dispatch(Action::notice(NOT_KEPT));
            }
        }
        _ => {}
    }
}

/// Stores a copy again if an earlier Toolsmith made it, which kept files of secrets.
async fn without_secrets(copy: Rc<Dropped>) -> Rc<Dropped> {
    if copy.selection.left_out.is_some() {
        return copy;
    }
    // Under the same id, the worker would go on using the old files.
    let old = Work::dropped(Dropped::new(copy.selection.clone())).project;
    keep_files(&copy.id, Subject { project: old, platform: Rc::default(), run: None }).await;
    stored::load_dropped_files(&copy.id).await.unwrap_or(copy)
}

/// Takes over what another tab has just saved under this key.
async fn follow_other_tab(store: Dispatcher, key: String, state: Rc<RefCell<State>>) {
    if key == AUTHOR {
        store.dispatch(Action::RestoreAuthor(stored::load_recipe(AUTHOR).unwrap_or_default()));
    } else if [DRAFT, DRAFT_EDITS].contains(&key.as_str())
        && let Ok(recipe) = stored::load_recipe(DRAFT)
    {
        restore(&store, DRAFT_ID, Some(stored::load_draft(recipe)));
    } else if let Some(id) = key.strip_prefix(DROPPED_EDITS) {
        let mut dropped =
            state.borrow().works.iter().find(|work| work.id() == id).and_then(|it| it.project.dropped().cloned());
        for wait in WAITS_FOR_FILES_MS {
            if dropped.is_none() && stored::has_dropped(id) {
                TimeoutFuture::new(wait).await;
                dropped = stored::load_dropped_files(id).await;
            }
        }
        restore(&store, id, dropped.filter(|_| stored::has_dropped(id)).map(stored::load_dropped));
    }
}

/// Whether a dropped project's original files were kept.
async fn keep_files(id: &str, subject: Subject) -> bool {
    let _until_kept = ask_before_leaving();
    let project = Project { edits: Rc::default(), ..subject.project.clone() };
    let name = project.name();
    let is_folder_copy =
        project.dropped().is_some_and(|it| it.selection.folder.is_some() || it.selection.is_folder_copy);
    // If the folder cannot be read any more, the page says that instead.
    let Ok((bytes, left_out)) = client::ask(Some(Subject { project, ..subject }), Snapshot).await else { return true };
    let copy = Selection { is_folder_copy, left_out: Some(left_out), ..Selection::of_bytes(&name, &bytes) };
    storage::keep_files(id, &copy).await
}

/// The browser cannot read a folder that has changed, so the edits that are left behind go on over its stored copy.
async fn leave_folder(store: Dispatcher, folder: Rc<Dropped>) {
    if folder.selection.has_changed_on_disk().await
        && let Some(copy) = stored::load_dropped_files(&folder.id).await
    {
        store.dispatch(Action::Project(ProjectAction::UseCopy(copy)));
    }
}

/// While this lives, the browser asks before it closes or reloads the page.
fn ask_before_leaving() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
}

/// Saves each project that the user has changed in this tab. The setters hear whether its edits and its files were kept.
fn save_works(earlier: &State, state: &State, kept_edits: &UseStateSetter<bool>, kept_files: &UseStateSetter<bool>) {
    let find = |state: &'_ State, id: &str| state.works.iter().find(|work| work.id() == id).map(|work| work.revision);
    let is_changed = |work: &&Work| find(earlier, work.id()).unwrap_or(0) != work.revision;
    for work in state.works.iter().filter(is_changed).filter(|work| work.discarded.is_none()) {
        if work.has_edits() {
            storage::request_persistence();
        }
        if work.id() == DRAFT_ID {
            kept_edits.set(stored::save_draft(work));
        } else if work.has_edits() {
            let had_edits = earlier.works.iter().any(|old| old.id() == work.id() && old.has_edits());
            // Storage that refuses the edits is not offered the files again at every keystroke.
            let is_new = !stored::has_dropped(work.id());
            let is_saved = stored::save_dropped(work);
            kept_edits.set(is_saved);
            if is_new && (is_saved || !had_edits) {
                let (subject, kept_files) = (state.subject_for(work.project.clone()), kept_files.clone());
                let id = work.id().to_owned();
                spawn_local(async move { kept_files.set(keep_files(&id, subject).await) });
            }
        } else {
            spawn_local(stored::forget_dropped(work.id().into()));
        }
    }
    for gone in earlier.works.iter().filter(|work| work.has_edits() && find(state, work.id()).is_none()) {
        spawn_local(stored::forget_dropped(gone.id().into()));
    }
}

pub struct Saving {
    /// False until what an earlier visit left has been opened.
    pub is_restored: bool,
    pub has_failed: bool,
}

#[hook]
pub fn use_saving(store: &Store) -> Saving {
    // With nothing to wait for, the form is drawn at once.
    let is_restored = use_state_eq(|| stored::dropped_ids().is_empty());
    let (kept_edits, kept_files) = (use_state_eq(|| true), use_state_eq(|| true));
    let last = use_mut_ref(|| (**store).clone());

    use_effect_with((), {
        let (store, last, is_restored) = (store.dispatcher(), last.clone(), is_restored.setter());
        move |()| {
            let listeners = storage::watch_other_tabs({
                let store = store.clone();
                move |key| spawn_local(follow_other_tab(store.clone(), key, last.clone()))
            });
            spawn_local(async move {
                restore_dropped(&store).await;
                is_restored.set(true);
            });
            || drop(listeners)
        }
    });

    let has_failed = !(*kept_edits && *kept_files);
    use_effect_with(has_failed || store.discarded_work().is_some(), |is_at_risk| {
        let guard = is_at_risk.then(ask_before_leaving);
        || drop(guard)
    });
    let (state, store) = ((**store).clone(), store.dispatcher());
    use_effect(move || {
        let earlier = last.replace(state.clone());
        save_works(&earlier, &state, &kept_edits.setter(), &kept_files.setter());
        if earlier.author != state.author && earlier.draft().revision != state.draft().revision {
            Scope::AllTabs.set(AUTHOR, &state.author.to_json());
        }
        if earlier.platform != state.platform {
            stored::save(PLATFORM, &state.platform);
        }
        if earlier.open != state.open {
            Scope::ThisTab.set(OPEN, &state.open);
            if let Some(left) = earlier.work().project.dropped().filter(|it| it.selection.folder.is_some()) {
                spawn_local(leave_folder(store, left.clone()));
            }
        }
    });

    Saving { is_restored: *is_restored, has_failed }
}
