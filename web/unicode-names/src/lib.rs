//! The real table of Unicode names, which the worker loads only when it meets a `\N{…}` escape. See web/stand-ins.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn character(name: &str) -> Option<char> {
    unicode_names2::character(name)
}
