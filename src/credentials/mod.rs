//! Finds credentials in a file. A finding stops a release, so doubtful values are not reported.
//!
//! `formats` knows those that look the same wherever they stand, at the candidates that `scan` picks out. `named` knows
//! those that only a name gives away, and `values` tells a real one from a placeholder.

mod formats;
mod named;
mod scan;
mod values;

use crate::finding::Span;
use crate::finding::words::quoted;
pub use named::is_secrets_file;
use scan::Candidate;

pub struct Credential {
    /// Of the secret part.
    pub span: Span,
    /// As it starts a sentence: "A GitHub token".
    pub what: String,
}

impl Credential {
    pub fn named(name: &str, span: Span) -> Self {
        Self { span, what: format!("The value of {}", quoted(name)) }
    }
}

/// In no order, and one may be found twice, first by its format. `declared` are further names of secrets.
pub fn find(path: &str, contents: &[u8], declared: &[&str]) -> Vec<Credential> {
    let mut found = Vec::from_iter(formats::binary_key(contents));
    let mut has_long_word = false;
    scan::candidates(contents, &mut |candidate| match candidate {
        Candidate::LongWord(start) => {
            has_long_word = true;
            if found.last().is_none_or(|last| last.span.end <= start) {
                found.extend(formats::token(contents, start));
            }
        }
        Candidate::AtSign(at) => found.extend(formats::url_password(contents, at)),
    });
    if has_long_word {
        found.extend(formats::text_keys(contents));
    }
    found.extend(named::find(path, contents, declared));
    found
}

/// Only the services' tokens, in order. The form looks for these, and so need not hold the rest.
pub fn tokens(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    scan::candidates(text.as_bytes(), &mut |candidate| {
        if let Candidate::LongWord(start) = candidate {
            found.extend(formats::token(text.as_bytes(), start).map(|token| token.span));
        }
    });
    found
}

/// Whether a setting of this name, which is not declared a secret, has one for its default.
pub fn is_secret_default(name: &str, default: &str) -> bool {
    named::is_secret_in_code(name, default.as_bytes())
}

fn has(text: &[u8], part: &str) -> bool {
    memchr::memmem::find(text, part.as_bytes()).is_some()
}

/// The bytes at the start of `text` that pass a test.
fn leading(text: &[u8], test: fn(u8) -> bool) -> &[u8] {
    &text[..text.iter().position(|&byte| !test(byte)).unwrap_or(text.len())]
}

fn trailing(text: &[u8], test: fn(u8) -> bool) -> &[u8] {
    &text[text.iter().rposition(|&byte| !test(byte)).map_or(0, |at| at + 1)..]
}

/// At most `length` bytes from `start` on. Every lookahead is bounded like this, which keeps the search linear.
fn ahead(text: &[u8], start: usize, length: usize) -> &[u8] {
    &text[start.min(text.len())..text.len().min(start + length)]
}

fn behind(text: &[u8], end: usize, length: usize) -> &[u8] {
    &text[end.saturating_sub(length)..end]
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}
