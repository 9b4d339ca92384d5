//! Pieces that the manifest's findings share.

use super::PATH;
use crate::finding::{Change, Edit, Replacement, Span};

pub fn edit(summary: impl Into<String>, changes: impl IntoIterator<Item = (Span, String)>) -> Edit {
    let mut replacements: Vec<_> = changes.into_iter().map(|(span, text)| Replacement { span, text }).collect();
    replacements.sort_by_key(|replacement| (replacement.span.start, replacement.span.end));
    Edit::new(summary, Change::Text { file: PATH.into(), replacements })
}

/// The line ending that the file uses.
pub fn line_end(text: &str) -> &'static str {
    if text.find('\n').is_some_and(|at| text[..at].ends_with('\r')) { "\r\n" } else { "\n" }
}
