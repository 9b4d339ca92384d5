//! What the browser keeps between visits. Every write can fail: storage may be full or turned off.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Once;

use gloo_events::EventListener;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Storage, StorageEvent};

use super::files::Selection;
use super::window;

#[wasm_bindgen(module = "/js/storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = askToPersist)]
    fn ask_to_persist();
    #[wasm_bindgen(js_name = putSelection)]
    fn put_selection(key: &str, selection: JsValue) -> Promise;
    #[wasm_bindgen(js_name = getSelection)]
    fn get_selection(key: &str) -> Promise;
    #[wasm_bindgen(js_name = deleteSelection)]
    fn delete_selection(key: &str) -> Promise;
}

#[derive(Clone, Copy)]
pub enum Scope {
    AllTabs,
    ThisTab,
}

impl Scope {
    fn storage(self) -> Option<Storage> {
        match self {
            Self::AllTabs => window().local_storage(),
            Self::ThisTab => window().session_storage(),
        }
        .ok()?
    }

    pub fn get(self, key: &str) -> Option<String> {
        self.storage()?.get_item(key).ok()?
    }

    /// Whether the value was kept.
    pub fn set(self, key: &str, value: &str) -> bool {
        self.storage().is_some_and(|storage| storage.set_item(key, value).is_ok())
    }

    pub fn remove(self, key: &str) {
        if let Some(storage) = self.storage() {
            let _ = storage.remove_item(key);
        }
    }

    pub fn keys(self) -> Vec<String> {
        let Some(storage) = self.storage() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}

/// Firefox puts this question to the user, so it is asked once, and only when there is work to keep.
pub fn request_persistence() {
    static ASKED: Once = Once::new();
    ASKED.call_once(ask_to_persist);
}

/// Whether the files were kept.
pub async fn keep_files(key: &str, selection: &Selection) -> bool {
    let Ok(value) = serde_wasm_bindgen::to_value(selection) else { return false };
    JsFuture::from(put_selection(key, value)).await.is_ok()
}

pub async fn kept_selection(key: &str) -> Option<Selection> {
    Selection::from_js(JsFuture::from(get_selection(key)).await.ok()?).ok()
}

pub async fn forget_files(key: &str) {
    let _ = JsFuture::from(delete_selection(key)).await;
}

/// Calls back with each key that another tab changes. A page that the browser keeps for its Back button hears no
/// events, so it catches up when it is shown again.
pub fn watch_other_tabs(onchange: impl Fn(String) + Clone + 'static) -> [EventListener; 3] {
    let entries = || Scope::AllTabs.keys().into_iter().map(|key| (Scope::AllTabs.get(&key), key)).collect::<Vec<_>>();
    let when_hidden = Rc::new(Cell::new(None));
    let onhide = EventListener::new(&window(), "pagehide", {
        let when_hidden = when_hidden.clone();
        move |_| when_hidden.set(Some(entries()))
    });
    let onshow = EventListener::new(&window(), "pageshow", {
        let onchange = onchange.clone();
        move |_| {
            let Some(before) = when_hidden.take() else { return };
            let now = entries();
            let changed = before.iter().chain(&now).filter(|entry| !(before.contains(entry) && now.contains(entry)));
            changed.for_each(|(_, key)| onchange(key.clone()));
        }
    });
    let onstorage = EventListener::new(&window(), "storage", move |event| {
        onchange(event.unchecked_ref::<StorageEvent>().key().unwrap_or_default());
    });
    [onhide, onshow, onstorage]
}
