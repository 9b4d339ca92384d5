//! Tells from a file's words alone that it has nothing to list, which is many times quicker than parsing it.

use std::sync::LazyLock;

use memchr::{memchr, memmem};
use rustc_hash::FxHashSet;

use super::table;
use crate::platform::Hook;

/// A smaller file is parsed anyway, and a larger one is listed as not read.
const SCREENED_BYTES: std::ops::Range<usize> = 4096..1024 * 1024;

static TELLING_WORDS: LazyLock<FxHashSet<&[u8]>> = LazyLock::new(|| {
    let hooks = Hook::ALL.iter().map(|hook| hook.name());
    table::entry_words().chain(hooks).chain(["connect"]).map(str::as_bytes).collect()
});

pub fn has_nothing_to_list(source: &[u8]) -> bool {
    // Other characters, and other encodings, can spell a name in more ways than one.
    let is_plain = source.is_ascii() && memchr(0, source).is_none() && memmem::find(source, b"coding").is_none();
    let mut words = source.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').filter(|word| word.len() > 1);
    SCREENED_BYTES.contains(&source.len())
        && is_plain
        && !has_relative_import(source)
        && memmem::find(source, b"://").is_none()
        && !words.any(|word| TELLING_WORDS.contains(word))
}

fn has_relative_import(source: &[u8]) -> bool {
    memmem::find_iter(source, b"from").any(|start| {
        let mut rest = source[start + "from".len()..].iter();
        rest.find(|byte| !byte.is_ascii_whitespace() && **byte != b'\\') == Some(&b'.')
    })
}
