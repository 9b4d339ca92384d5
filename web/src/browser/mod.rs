//! Thin adapters over the browser's interfaces.

pub mod files;
pub mod storage;

use std::fmt;

use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Document, Event, HtmlAnchorElement, HtmlElement, HtmlScriptElement, Url, Window};

/// The message of an exception that JavaScript threw.
#[derive(Clone, Debug, PartialEq)]
pub struct Exception(String);

impl From<JsValue> for Exception {
    fn from(thrown: JsValue) -> Self {
        Self(match thrown.dyn_into::<js_sys::Error>() {
            Ok(error) => error.message().into(),
            Err(other) => other.as_string().unwrap_or_else(|| "the browser gave no reason".into()),
        })
    }
}

impl fmt::Display for Exception {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Exception {}

pub fn window() -> Window {
    web_sys::window().expect("the page has a window")
}

pub fn document() -> Document {
    window().document().expect("the page has a document")
}

/// The URL of a file of this deployment, all of which lie beside the boot script.
pub fn asset_url(name: &str) -> String {
    let boot = document().query_selector("script[src$='boot.js']").ok().flatten().expect("index.html has the script");
    boot.unchecked_into::<HtmlScriptElement>().src().replace("boot.js", name)
}

#[wasm_bindgen(module = "/js/import.js")]
extern "C" {
    #[wasm_bindgen(js_name = importModule)]
    fn import(url: &str) -> Promise;
}

/// Loads one of this deployment's JavaScript modules, for a function or a class that it exports.
pub async fn export_of(module: &str, name: &str) -> Result<Function, Exception> {
    let module = JsFuture::from(import(&asset_url(module))).await?;
    Ok(Reflect::get(&module, &name.into())?.unchecked_into())
}

pub async fn construct(module: &str, class: &str, arguments: &Array) -> Result<JsValue, Exception> {
    Ok(Reflect::construct(&export_of(module, class).await?, arguments)?)
}

/// The text of whichever input, text area or list raised the event.
pub fn typed_value(event: &Event) -> String {
    let value = event.target().and_then(|target| Reflect::get(&target, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

pub fn element(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

pub fn focus(selector: &str) {
    if let Some(element) = element(selector) {
        let _ = element.focus();
    }
}

/// Scrolls to the top of an element that has no positioned ancestor, unless that is in the window already.
pub fn scroll_to(selector: &str) {
    let Some(element) = element(selector) else { return };
    let Some(root) = document().document_element() else { return };
    if !(0..root.client_height()).contains(&(element.offset_top() - root.scroll_top())) {
        element.scroll_into_view();
    }
}

/// Gives the focus to an element that may be folded away.
pub fn reveal(selector: &str) {
    let Some(element) = element(selector) else { return };
    while let Ok(Some(closed)) = element.closest("details:not([open])") {
        let _ = closed.set_attribute("open", "");
    }
    let _ = element.focus();
}

pub fn download(name: &str, bytes: &[u8]) {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).expect("bytes make a blob");
    let address = Url::create_object_url_with_blob(&blob).expect("a blob has an address");
    let link: HtmlAnchorElement = document().create_element("a").expect("`a` is a tag").unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    // Otherwise a browser may add `.txt` to a name whose ending it does not know.
    link.set_type("application/octet-stream");
    link.click();
    // The browser reads the blob some time after the click.
    gloo_timers::callback::Timeout::new(60_000, move || drop(Url::revoke_object_url(&address))).forget();
}

/// False where the browser refuses, as it does on a page served without HTTPS.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}
