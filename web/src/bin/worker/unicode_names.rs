//! Python's `\N{…}` escapes. See web/unicode-names for why their table is a download of its own.

use toolsmith_web::worker::protocol::Reply;
use toolsmith_web::worker::scope::send;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = characterNamed)]
    fn look_up(name: &str) -> Result<Option<char>, JsValue>;
}

/// Ruff's parser calls this through the stand-in. Without the table any answer could be wrong, so the worker gives up.
#[unsafe(no_mangle)]
fn toolsmith_character_named(name: &str) -> Option<char> {
    look_up(name).unwrap_or_else(|_| {
        send(&Reply::Incomplete);
        std::process::abort()
    })
}
