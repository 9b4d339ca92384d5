//! Ruff's parser links a table of every Unicode name for Python's `\N{…}` escapes. Few extensions have one, and the table
//! would be a quarter of the checker's download. So the worker is built with `stand-in/` in its place, and loads this
//! when it meets such an escape.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn character(name: &str) -> Option<char> {
    unicode_names2::character(name)
}
