//! Decides what a dropped or chosen thing is, and opens it.

use toolsmith::recipe::{self, ReadError, Recipe};
use wasm_bindgen_futures::spawn_local;
use yew::{Callback, UseReducerDispatcher};

use super::{Action, Offer, State, Store, importing};
use crate::browser::files::{self, Selection};
use crate::project::Dropped;
use crate::route::Route;

pub fn opener(store: &Store) -> Callback<Selection> {
    let store = store.dispatcher();
    Callback::from(move |selection| open(store.clone(), selection))
}

pub fn open(store: UseReducerDispatcher<State>, selection: Selection) {
    let lone =
        |ending| selection.lone_file().filter(|file| file.name().to_ascii_lowercase().ends_with(ending)).cloned();
    if lone(".yaml").or(lone(".yml")).is_some() {
        let advice =
            "That is YAML, not a project. To verify a registry entry, open its archive and drop it on Publish.";
        return store.dispatch(Action::notice(advice));
    }
    let Some(file) = lone(".json") else {
        return open_project(&store, selection);
    };
    spawn_local(async move {
        match files::read(&file, recipe::MAX_BYTES).await {
            Ok(bytes) => open_json(&store, bytes).await,
            Err(reason) => store.dispatch(Action::notice(reason)),
        }
    });
}

/// A recipe, or else tool definitions.
async fn open_json(store: &UseReducerDispatcher<State>, bytes: Vec<u8>) {
    match Recipe::read(&bytes) {
        Err(error @ (ReadError::NotARecipe | ReadError::Malformed(_))) => match importing::read(bytes).await {
            Ok(imported) => {
                store.dispatch(Action::Import(Ok(imported)));
                Route::Create.go();
            }
            Err(reason) => offer_recipe(store, Err(format!("{error} Nor could tools be imported from it. {reason}"))),
        },
        recipe => offer_recipe(store, recipe.map_err(|error| error.to_string())),
    }
}

pub fn offer_recipe(store: &UseReducerDispatcher<State>, recipe: Result<Recipe, String>) {
    match recipe {
        Ok(recipe) => {
            store.dispatch(Action::Offer(Offer::Recipe(recipe.into())));
            Route::Create.go();
        }
        Err(reason) => store.dispatch(Action::notice(reason)),
    }
}

fn open_project(store: &UseReducerDispatcher<State>, selection: Selection) {
    let is_zip = |handle: &files::Handle| handle.path.to_ascii_lowercase().ends_with(".zip");
    if selection.folder.is_none() && selection.handles.iter().filter(|handle| is_zip(handle)).count() > 1 {
        return store.dispatch(Action::notice("Those are several archives. Drop one at a time."));
    }
    // A release's zip is often picked up together with its checksum file.
    let selection = match selection.handles.iter().find(|handle| is_zip(handle)) {
        Some(zip) if selection.folder.is_none() => Selection::of_file(zip.file.clone()),
        _ => selection,
    };
    store.dispatch(Action::Offer(Offer::Dropped(Dropped::new(selection))));
    if !matches!(Route::current(), Route::Try | Route::Publish) {
        Route::Check.go();
    }
}
