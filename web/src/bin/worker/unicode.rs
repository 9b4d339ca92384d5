//! Answers for the crates in web/stand-ins, whose tables are left out of the worker's download.

use js_sys::JsString;
use toolsmith_web::worker::protocol::Reply;
use toolsmith_web::worker::scope::send;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = characterNamed)]
    fn look_up(name: &str) -> Result<Option<char>, JsValue>;
}

/// For Python's `\N{…}` escapes. Without the table any answer could be wrong, so the worker gives up.
#[unsafe(no_mangle)]
fn toolsmith_character_named(name: &str) -> Option<char> {
    look_up(name).unwrap_or_else(|_| {
        send(&Reply::Incomplete);
        std::process::abort()
    })
}

#[unsafe(no_mangle)]
fn toolsmith_normalize(text: &str, form: &str) -> Vec<char> {
    String::from(JsString::from(text).normalize(form)).chars().collect()
}
