//! Makes up for the places where our parser, which follows YAML 1.2, is stricter than PyYAML.

use super::Document;
use super::parse::{Error, parse};

const RETRIES: usize = 20;
pub const INDENT: &str = "                ";

pub fn load(text: &str) -> Result<Document, Error> {
    let mut first = match parse(text) {
        Err(error) if !error.is_certain => error,
        result => return result,
    };
    // PyYAML heeds no indentation inside quotes and brackets, so it reads the text as if those lines had more.
    let (mut text, mut at) = (text.to_owned(), first.span.start);
    for _ in 0..RETRIES {
        text = indent_at(&text, at);
        match parse(&text) {
            Err(error) if !error.is_certain => at = error.span.start,
            Err(_) => {
                first.is_certain = true;
                first.cause = "a quote or bracket here, or just before, is not closed".into();
                break;
            }
            document => return document,
        }
    }
    Err(first)
}

/// Indents what the parser found too little indented at this offset.
pub fn indent_at(text: &str, at: usize) -> String {
    let is_quote = text[at..].starts_with(['"', '\'']) && !text[..at].trim_end_matches(' ').ends_with('\n');
    if is_quote { indent_quoted(text, at) } else { [&text[..at], INDENT, &text[at..]].concat() }
}

/// Indents the lines of the quoted text that starts here.
fn indent_quoted(text: &str, start: usize) -> String {
    let end = text[start + 1..].find(&text[start..=start]).map_or(text.len(), |length| start + 1 + length);
    [&text[..start], &text[start..end].replace('\n', &format!("\n{INDENT}")), &text[end..]].concat()
}
