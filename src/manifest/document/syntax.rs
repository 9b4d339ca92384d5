//! Puts a syntax error into words that name the mistake.

use toml_parser::lexer::{Token, TokenKind as Kind};

use super::split::{is_blank, nesting, span};
use super::statement::{StatementSource, whole};
use super::strict::NUMBER_HELP;
use crate::finding::rules::manifest as rule;
use crate::finding::words::quoted;
use crate::finding::{Edit, Finding, Span};
use crate::manifest::PATH;
use crate::platform::text::toml_string;

pub fn explain(source: &StatementSource, error: &toml::de::Error) -> Finding {
    let location = source.absolute_span(error.span().unwrap_or_default());
    let cause = error.message().split(", expected").next().unwrap_or_default();
    let special = foreign_line(source)
        .or_else(|| placeholder(source))
        .or_else(|| unclosed_text(source))
        .or_else(|| missing_equals(source))
        .or_else(|| bare_value(source))
        .or_else(|| unclosed_bracket(source));
    special.unwrap_or_else(|| match cause {
        "missing comma between array elements" | "missing comma between key-value pairs" => {
            let item = source.content.iter().find(|token| !is_blank(token) && span(token).end > location.start);
            syntax_error(
                "A comma is missing before this item.",
                "Put `,` between the items.",
                item.map_or(location, |item| source.original_span(span(item))),
            )
        }
        "missing escaped value" | "too few unicode value digits" => syntax_error(
            "The backslash here starts no escape that TOML knows.",
            "For a backslash itself, write `\\\\`, or put the text in single quotes: `'C:\\Users'`.",
            source.original[..location.start].rfind('\\').map_or(location, |at| source.original_span(at..at + 2)),
        ),
        "invalid unquoted key" => syntax_error(
            "A key without quotes may hold only ASCII letters, digits, `-` and `_`.",
            "Correct the key, or put it in quotes.",
            location,
        ),
        _ => syntax_error(
            format!("This is not valid TOML: {}.", error.message().replace('\n', "; ")),
            "Each line is `key = value` or a `[table]` header. Text goes in straight quotes, and a list in `[ ]`.",
            location,
        ),
    })
}

fn syntax_error(message: impl Into<String>, help: impl Into<String>, location: Span) -> Finding {
    Finding::new(&rule::TOML_SYNTAX, message, help).at(PATH, location)
}

/// A line that belongs to Git or to Markdown.
fn foreign_line(source: &StatementSource) -> Option<Finding> {
    let location = whole(source.content);
    let (message, help) = match source.masked[location.clone()].get(..3)? {
        "<<<" | "===" | ">>>" => (
            "This line is a marker from an unfinished Git merge.",
            "Keep the lines that you want, and delete the three marker lines.",
        ),
        "```" => ("This line is a Markdown code fence, copied along with the text.", "Delete it."),
        _ => return None,
    };
    Some(syntax_error(message, help, source.original_span(location)))
}

fn placeholder(source: &StatementSource) -> Option<Finding> {
    let is_opening =
        |pair: &[Token]| pair[0].kind() == Kind::LeftCurlyBracket && source.text(&pair[1]).starts_with(['{', '%']);
    let start = source.content.windows(2).position(is_opening)?;
    let message = "This is a template's placeholder that was never filled in.";
    Some(syntax_error(
        message,
        "Replace it with the real value.",
        source.original_span(whole(&source.content[start..])),
    ))
}

fn unclosed_text(source: &StatementSource) -> Option<Finding> {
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
            syntax_error(
                "The text that starts here has no closing quote.",
                help,
                source.original_span(start..start + quote.len()),
            )
        })
    })
}

fn missing_equals(source: &StatementSource) -> Option<Finding> {
    let has_equals = source.content.iter().any(|token| token.kind() == Kind::Equals);
    if source.is_header() || has_equals || source.content.is_empty() {
        return None;
    }
    let location = source.original_span(whole(source.content));
    let help = "Write `key = value`, with `=` rather than `:`. A comment starts with `#`.";
    Some(syntax_error("This line is no `key = value`, header or comment.", help, location))
}

/// A value with no quotes or brackets that is no number, date or boolean either.
fn bare_value(source: &StatementSource) -> Option<Finding> {
    let key = &source.masked[whole(source.key())];
    let after_key = source.content.get(source.key().len() + 1..).filter(|_| !source.is_header())?;
    toml::de::DeTable::parse(&format!("{key} = 0")).ok()?;
    let Some(start) = after_key.iter().position(|token| !is_blank(token)) else {
        let message = format!("{} has no value.", quoted(key.trim()));
        return Some(syntax_error(
            message,
            "Put the value after the `=`, on the same line.",
            source.original_span(whole(source.content)),
        ));
    };
    let value = &source.masked[whole(&after_key[start..])];
    if value.contains(['"', '\'', '[', '{', '\n']) || toml::de::DeValue::parse(value).is_ok() {
        return None;
    }
    let location = source.original_span(whole(&after_key[start..]));
    let is_padded = value.starts_with('0') && value.bytes().all(|byte| byte.is_ascii_digit());
    let (message, meant) = match value {
        "True" | "TRUE" | "False" | "FALSE" => {
            ("TOML writes `true` and `false` in lowercase.".into(), value.to_lowercase())
        }
        _ if is_padded => ("A number cannot start with `0`.".into(), value.parse::<u64>().ok()?.to_string()),
        "None" | "null" => return Some(syntax_error("TOML has no empty value.", "Leave the line out.", location)),
        _ if value.starts_with(|first: char| first.is_ascii_digit()) && key.trim() != "version" => {
            return Some(syntax_error(
                format!("{} is not a valid number or date.", quoted(value)),
                NUMBER_HELP,
                location,
            ));
        }
        _ => (format!("{} is text, so it needs quotes.", quoted(value)), toml_string(value)),
    };
    let instruction = format!("Write {}", quoted(&meant));
    let finding = syntax_error(message, format!("{instruction}."), location.clone());
    // A `#` that touches the value may be part of it, as in a URL.
    let is_certain = !source.masked[location.end..].starts_with('#') && !value.starts_with('=');
    Some(if is_certain { finding.with_edit(Edit::replace(instruction, PATH, location, meant)) } else { finding })
}

fn unclosed_bracket(source: &StatementSource) -> Option<Finding> {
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
    Some(syntax_error(message, format!("Add the missing `{closing}`."), source.original_span(span(bracket))))
}
