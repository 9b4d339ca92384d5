//! Decides what a dropped or chosen thing is, and opens it.

use toolsmith::recipe::{self, ReadError, Recipe};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::{Callback, UseReducerDispatcher};

use super::importing::Import;
use super::{Action, ProjectAction, State, Store};
use crate::browser;
use crate::browser::files::{self, FileError, Selection};
use crate::client;
use crate::project::Dropped;
use crate::route::Route;
use crate::worker::jobs::{ImportFile, ListCandidates};

const NOT_A_PROJECT: &str = "That file is not a project. To import tools from it, drop it on Create. To verify a \
                             registry entry, open its archive and drop the entry on Publish.";

pub fn opener(store: &Store) -> Callback<Selection> {
    let store = store.dispatcher();
    Callback::from(move |selection| open(store.clone(), selection))
}

pub fn open(store: UseReducerDispatcher<State>, selection: Selection) {
    let lone =
        |ending| selection.lone_file().filter(|file| file.name().to_ascii_lowercase().ends_with(ending)).cloned();
    let yaml = lone(".yaml").or(lone(".yml"));
    if let Some(file) = yaml.or(lone(".py").filter(|_| Route::current() == Route::Create)) {
        start_import(&store, ImportFile::new(file));
    } else if let Some(file) = lone(".json") {
        spawn_local(open_json(store, file));
    } else {
        open_project(&store, selection);
    }
}

/// A recipe, or else something to import tools from.
async fn open_json(store: UseReducerDispatcher<State>, file: File) {
    let recipe = match files::read(&file, recipe::MAX_BYTES).await {
        Ok(bytes) => Recipe::read(&bytes),
        Err(FileError::TooLarge { .. }) => Err(ReadError::TooLarge),
        Err(error) => return reject(&store, error),
    };
    let file = ImportFile::new(file);
    match recipe {
        Err(ReadError::NotARecipe | ReadError::TooLarge | ReadError::NotUtf8) => start_import(&store, file),
        // This may be a damaged recipe, and then the author needs to hear what is wrong with it.
        Err(error @ ReadError::Malformed(_)) => match client::ask(None, ListCandidates(file.clone())).await {
            Ok(_) => start_import(&store, file),
            Err(cause) => reject(&store, format!("{error} Nor can tools be imported from it. {cause}")),
        },
        recipe => offer_recipe(&store, recipe),
    }
}

fn start_import(store: &UseReducerDispatcher<State>, file: ImportFile) {
    match Route::current() {
        Route::Create => store.dispatch(Action::SetImport(Some(Import::Picking(file)))),
        _ => reject(store, NOT_A_PROJECT),
    }
}

/// The verdict that is on show goes, or it would seem to be this file's.
fn reject(store: &UseReducerDispatcher<State>, reason: impl ToString) {
    store.dispatch(Action::ShowReport(false));
    store.dispatch(Action::notice(reason));
}

pub fn offer_recipe(store: &UseReducerDispatcher<State>, recipe: Result<Recipe, impl ToString>) {
    match recipe {
        Ok(recipe) => {
            store.dispatch(Action::Offer(recipe.into()));
            Route::Create.go();
        }
        Err(reason) => reject(store, reason),
    }
}

fn open_project(store: &UseReducerDispatcher<State>, selection: Selection) {
    let is_zip = |handle: &files::Handle| handle.path.to_ascii_lowercase().ends_with(".zip");
    if selection.folder.is_none() && selection.handles.iter().filter(|handle| is_zip(handle)).count() > 1 {
        return reject(store, "Those are several archives. Drop one at a time.");
    }
    // A release's zip is often picked up together with its checksum file.
    let selection = match selection.handles.iter().find(|handle| is_zip(handle)) {
        Some(zip) if selection.folder.is_none() => Selection::of_file(zip.file.clone()),
        _ => selection,
    };
    store.dispatch(Action::Project(ProjectAction::Add(Dropped::new(selection))));
    let is_asked_for = browser::element("dialog [name=project]").is_some();
    if !is_asked_for && !matches!(Route::current(), Route::Try | Route::Publish) {
        Route::Check.go();
    }
}
