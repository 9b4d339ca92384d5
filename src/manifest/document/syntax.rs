//! Puts a syntax error into words that name the slip.

use toml_parser::lexer::{Token, TokenKind as Kind};

use super::split::{is_blank, nesting, span};
use super::statement::{Source, whole};
use super::strict::NUMBER_HELP;
use crate::finding::rules::manifest as rule;
use crate::finding::words::quoted;
use crate::finding::{Edit, Finding, Span};
use crate::manifest::PATH;
use crate::platform::text::toml_string;

pub fn explain(source: &Source, error: &toml::de::Error) -> Finding {
    let place = source.place_within(error.span().unwrap_or_default());
    let cause = error.message().split(", expected").next().unwrap_or_default();
    let special = foreign_line(source)
        .or_else(|| placeholder(source))
        .or_else(|| unclosed_text(source))
        .or_else(|| missing_equals(source))
        .or_else(|| bare_value(source))
        .or_else(|| unclosed_bracket(source));
    special.unwrap_or_else(|| match cause {
        "missing comma between array elements" | "missing comma between key-value pairs" => {
            let item = source.content.iter().find(|token| !is_blank(token) && span(token).end > place.start);
            slip(
                "A comma is missing before this item.",
                "Put `,` between the items.",
                item.map_or(place, |item| source.place(span(item))),
            )
        }
        "missing escaped value" | "too few unicode value digits" => slip(
            "The backslash here starts no escape that TOML knows.",
            "For a backslash itself, write `\\\\`, or put the text in single quotes: `'C:\\Users'`.",
            source.original[..place.start].rfind('\\').map_or(place, |at| source.place(at..at + 2)),
        ),
        "invalid unquoted key" => slip(
            "A key without quotes may hold only ASCII letters, digits, `-` and `_`.",
            "Correct the key, or put it in quotes.",
            place,
        ),
        _ => slip(
            format!("This is not valid TOML: {}.", error.message().replace('\n', "; ")),
            "Each line is `key = value` or a `[table]` header. Text goes in straight quotes, and a list in `[ ]`.",
            place,
        ),
    })
}

fn slip(message: impl Into<String>, help: impl Into<String>, place: Span) -> Finding {
    Finding::new(&rule::TOML_SYNTAX, message, help).at(PATH, place)
}

/// A line that belongs to Git or to Markdown.
fn foreign_line(source: &Source) -> Option<Finding> {
    let place = whole(source.content);
    let (message, help) = match source.masked[place.clone()].get(..3)? {
        "<<<" | "===" | ">>>" => (
            "This line is a marker from an unfinished Git merge.",
            "Keep the lines that you want, and delete the three marker lines.",
        ),
        "```" => ("This line is a Markdown code fence, copied along with the text.", "Delete it."),
        _ => return None,
    };
    Some(slip(message, help, source.place(place)))
}

fn placeholder(source: &Source) -> Option<Finding> {
    let is_opening =
        |pair: &[Token]| pair[0].kind() == Kind::LeftCurlyBracket && source.text(&pair[1]).starts_with(['{', '%']);
    let start = source.content.windows(2).position(is_opening)?;
    let message = "This is a template's placeholder that was never filled in.";
    Some(slip(message, "Replace it with the real value.", source.place(whole(&source.content[start..]))))
}

fn unclosed_text(source: &Source) -> Option<Finding> {
    source.content.iter().find_map(|token| {
        let quote = match token.kind() {
            Kind::BasicString => "\"",
            Kind::LiteralString => "'",
            Kind::MlBasicString => "\"\"\"",
            Kind::MlLiteralString => "'''",
            _ => return None,
        };
        let start = span(token).start;
        let is_closed = source.text(token)[quote.len()..].ends_with(quote);
        let help = format!("End it with `{quote}`.");
        (!is_closed).then(|| {
            slip("The text that starts here has no closing quote.", help, source.place(start..start + quote.len()))
        })
    })
}

fn missing_equals(source: &Source) -> Option<Finding> {
    let has_equals = source.content.iter().any(|token| token.kind() == Kind::Equals);
    if source.is_header() || has_equals || source.content.is_empty() {
        return None;
    }
    let place = source.place(whole(source.content));
    let help = "Write `key = value`, with `=` rather than `:`. A comment starts with `#`.";
    Some(slip("This line is no `key = value`, header or comment.", help, place))
}

/// A value with no quotes or brackets that is no number, date or boolean either.
fn bare_value(source: &Source) -> Option<Finding> {
    let key = &source.masked[whole(source.key())];
    let after_key = source.content.get(source.key().len() + 1..).filter(|_| !source.is_header())?;
    toml::de::DeTable::parse(&format!("{key} = 0")).ok()?;
    let Some(start) = after_key.iter().position(|token| !is_blank(token)) else {
        let message = format!("{} has no value.", quoted(key.trim()));
        return Some(slip(
            message,
            "Put the value after the `=`, on the same line.",
            source.place(whole(source.content)),
        ));
    };
    let value = &source.masked[whole(&after_key[start..])];
    if value.contains(['"', '\'', '[', '{', '\n']) || toml::de::DeValue::parse(value).is_ok() {
        return None;
    }
    let place = source.place(whole(&after_key[start..]));
    let is_padded = value.starts_with('0') && value.bytes().all(|byte| byte.is_ascii_digit());
    let (message, meant) = match value {
        "True" | "TRUE" | "False" | "FALSE" => {
            ("TOML writes `true` and `false` in lower case.".into(), value.to_lowercase())
        }
        _ if is_padded => ("A number cannot start with `0`.".into(), value.parse::<u64>().ok()?.to_string()),
        "None" | "null" => return Some(slip("TOML has no empty value.", "Leave the line out.", place)),
        _ if value.starts_with(|first: char| first.is_ascii_digit()) && key.trim() != "version" => {
            return Some(slip(format!("{} is not a valid number or date.", quoted(value)), NUMBER_HELP, place));
        }
        _ => (format!("{} is text, so it needs quotes.", quoted(value)), toml_string(value)),
    };
    let instruction = format!("Write {}", quoted(&meant));
    let finding = slip(message, format!("{instruction}."), place.clone());
    // A `#` that touches the value may be part of it, as in a URL.
    let is_certain = !source.masked[place.end..].starts_with('#') && !value.starts_with('=');
    Some(if is_certain { finding.with_edit(Edit::replace(instruction, PATH, place, meant)) } else { finding })
}

fn unclosed_bracket(source: &Source) -> Option<Finding> {
    let mut open = Vec::new();
    for token in source.content {
        match nesting(token) {
            1 => open.push(token),
            -1 => drop(open.pop()),
            _ => {}
        }
    }
    let bracket = open.first()?;
    let closing = if bracket.kind() == Kind::LeftSquareBracket { ']' } else { '}' };
    let message = format!("This `{}` is never closed.", source.text(bracket));
    Some(slip(message, format!("Add the missing `{closing}`."), source.place(span(bracket))))
}
