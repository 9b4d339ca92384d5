//! Keeps an author's text as text, in each language of the project.

use std::fmt::Write;

use crate::recipe::text::is_invisible;

/// Characters that some parser takes for a line break, or that a reader could not see.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || is_invisible(c) || (c.is_whitespace() && c != ' ')
}

/// Python's backslash escapes. `is_special` picks the quotes to escape, by their position.
fn escaped(text: &str, is_special: &dyn Fn(usize, char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            '\n' => escaped.push_str("\\n"),
            '\t' => escaped.push_str("\\t"),
            _ if c == '\\' || is_special(at, c) => escaped.extend(['\\', c]),
            _ if is_unprintable(c) => write!(escaped, "\\u{:04x}", c as u32).expect("writing to a string cannot fail"),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A string in Python, between the quotes that Ruff's formatter prefers.
pub fn python(text: &str) -> String {
    let quote = if text.matches('"').count() > text.matches('\'').count() { '\'' } else { '"' };
    format!("{quote}{}{quote}", escaped(text, &|_, c| c == quote))
}

/// Text for the inside of a docstring.
pub fn docstring(text: &str) -> String {
    escaped(text, &|at, c| c == '"' && (at == 0 || at + 1 == text.len() || text[at + 1..].starts_with('"')))
}

pub fn shell(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// Puts a backslash before each character that `is_markup` picks, given the text before and after it.
fn without_markup(text: &str, is_markup: fn(&str, char, &str) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if is_markup(&text[..at], c, &text[at + c.len_utf8()..]) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn is_inside_word(before: &str, after: &str) -> bool {
    before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
}

/// Safe in a paragraph, a heading, a link's text and a table's cell.
pub fn markdown(text: &str) -> String {
    without_markup(text, |before, c, after| match c {
        '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '$' => true,
        '_' => !is_inside_word(before, after),
        '&' => after.starts_with(|next: char| next.is_alphanumeric() || next == '#'),
        '#' => before.is_empty() || before.ends_with(' '),
        '-' | '+' | '=' => before.is_empty(),
        '.' | ')' => !before.is_empty() && before.bytes().all(|b| b.is_ascii_digit()),
        _ => false,
    })
}

/// Safe as a whole line of reStructuredText.
pub fn restructured(text: &str) -> String {
    without_markup(text, |before, c, after| match c {
        '\\' | '`' | '*' | '|' => true,
        '_' => !is_inside_word(before, after),
        ':' if before.ends_with(':') && after.is_empty() => true,
        // Any first punctuation might be a bullet, an option or a field.
        _ if before.is_empty() && c.is_alphanumeric() => starts_with_enumerator(c, after),
        _ => before.is_empty(),
    })
}

/// Whether the first word is like `1.`, `b)` or `IV.`.
fn starts_with_enumerator(first: char, after: &str) -> bool {
    let word = after.split(' ').next().unwrap_or_default();
    let is_numeral = |c: char| c.is_ascii_digit() || "ivxlcdmIVXLCDM".contains(c);
    word.strip_suffix(['.', ')'])
        .is_some_and(|rest| rest.is_empty() || is_numeral(first) && rest.chars().all(is_numeral))
}

/// The line under a title in reStructuredText, where an East Asian character is two columns wide.
pub fn underline(title: &str) -> String {
    "=".repeat(title.chars().map(|c| if c < '\u{1100}' { 1 } else { 2 }).sum())
}
