//! What the `toml` crate takes and Python's `tomllib` does not.

use toml::de::{DeInteger, DeValue};
use toml_parser::lexer::{Token, TokenKind as Kind};

use super::split::{is_blank, nesting, span};
use super::statement::{StatementSource, whole};
use crate::finding::rules::manifest as rule;
use crate::finding::{Edit, Finding, Span};
use crate::manifest::PATH;
use crate::manifest::wording::{edit, line_end};
use crate::platform::limits;

const NO_NUMBER: &str = "This is not a valid number.";
pub const NUMBER_HELP: &str =
    "Write a number with digits alone, such as `30` or `2.5`, and put anything else in quotes.";

pub fn check(source: &StatementSource, findings: &mut Vec<Finding>) {
    findings.extend(inline_tables(source));
    let has_escapes = |token: &&Token| matches!(token.kind(), Kind::BasicString | Kind::MlBasicString);
    findings.extend(source.content.iter().filter(has_escapes).filter_map(|token| escapes(source, token)));
}

pub fn scalar(value: &DeValue, raw: &str, location: Span) -> Option<Finding> {
    let refusal =
        |message: &str, help: &str| Some(Finding::new(&rule::TOML_SYNTAX, message, help).at(PATH, location.clone()));
    match value {
        DeValue::Integer(integer)
            if integer.radix() == 10 && raw.bytes().filter(u8::is_ascii_digit).count() > limits::INTEGER_DIGITS =>
        {
            refusal("This number has more than the 4,300 digits that Python reads.", "Put it in quotes.")
        }
        DeValue::Integer(integer) if !has_digits(integer) => refusal(NO_NUMBER, NUMBER_HELP),
        DeValue::Float(float) if float.as_str().parse::<f64>().is_err() => refusal(NO_NUMBER, NUMBER_HELP),
        DeValue::Datetime(moment) if moment.date.is_some_and(|date| date.year == 0) => {
            refusal("Python's dates have no year 0.", "Correct the date, or put it in quotes.")
        }
        DeValue::Datetime(moment) => match moment.time?.second {
            Some(60..) => refusal("Python's times have no leap second.", "Write `59`, or put the time in quotes."),
            Some(_) => None,
            None => {
                let after_minutes = location.start + raw.find(':')? + 3;
                let edit = Edit::replace("Add the seconds", PATH, after_minutes..after_minutes, ":00");
                Some(toml_1_1("A time without seconds", "Add the seconds, as in `07:30:00`.", location).with_edit(edit))
            }
        },
        _ => None,
    }
}

/// The crate leaves this check to whoever converts the number.
fn has_digits(integer: &DeInteger) -> bool {
    let digits = integer.as_str().trim_start_matches(['+', '-']);
    !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(integer.radix()))
}

fn toml_1_1(form: &str, help: &str, location: Span) -> Finding {
    let message = format!("{form} is TOML 1.1, which Smarter's Python does not read.");
    Finding::new(&rule::TOML_1_1, message, help).at(PATH, location)
}

/// Trailing commas and line breaks directly inside `{ }`.
fn inline_tables(source: &StatementSource) -> Option<Finding> {
    let mut changes = Vec::new();
    let mut comments = String::new();
    let mut first = None;
    let mut open = Vec::new();
    let mut gaps = source.content.chunk_by(|one, next| is_blank(one) && is_blank(next)).peekable();
    let mut comma = None;
    while let Some(run) = gaps.next() {
        let token = &run[0];
        if is_blank(token) {
            let is_broken = run.iter().any(|token| token.kind() == Kind::Newline);
            if is_broken && open.last() == Some(&Kind::LeftCurlyBracket) {
                first.get_or_insert(("A line break in an inline table", span(&before(source, token))));
                let is_before_comma = gaps.peek().is_some_and(|next| next[0].kind() == Kind::Comma);
                changes.push((source.original_span(whole(run)), if is_before_comma { "" } else { " " }.into()));
                for comment in run.iter().filter(|token| token.kind() == Kind::Comment) {
                    comments.extend([source.text(comment), line_end(source.original)]);
                }
            }
            continue;
        }
        if let Some(comma) = comma.take().filter(|_| token.kind() == Kind::RightCurlyBracket) {
            first.get_or_insert(("A trailing comma in an inline table", span(comma)));
            changes.push((span(comma), String::new()));
        }
        match nesting(token) {
            1 => open.push(token.kind()),
            -1 => drop(open.pop()),
            _ => comma = (token.kind() == Kind::Comma).then_some(token),
        }
    }
    let (form, location) = first?;
    if !comments.is_empty() {
        changes.push((source.lines.start..source.lines.start, comments));
    }
    let help = "Keep each `{ … }` on one line, with no comma before the `}`.";
    Some(
        toml_1_1(form, help, source.original_span(location))
            .with_edit(edit("Write the inline table as TOML 1.0", changes)),
    )
}

fn before(source: &StatementSource, token: &Token) -> Token {
    source.content[source.content.partition_point(|earlier| span(earlier).start < span(token).start) - 1]
}

/// `\e` and `\x41`.
fn escapes(source: &StatementSource, token: &Token) -> Option<Finding> {
    let mut changes: Vec<(Span, String)> = Vec::new();
    let mut bytes = source.text(token).bytes().zip(span(token));
    while let Some((_, at)) = bytes.find(|(byte, _)| *byte == b'\\') {
        match bytes.next() {
            Some((b'e', _)) => changes.push((at..at + 2, "\\u001B".into())),
            Some((b'x', _)) => changes.push((at..at + 2, "\\u00".into())),
            _ => {}
        }
    }
    let location = changes.first()?.0.clone();
    let help = "Write the character as `\\u` and four hex digits. For a backslash itself, write `\\\\`.";
    let finding = toml_1_1(&format!("The escape `{}`", &source.masked[location.clone()]), help, location);
    // In `C:\extensions`, a backslash was meant.
    let is_path =
        source.text(token).contains(":\\") || changes.iter().any(|(at, _)| starts_word(&source.masked[at.start + 1..]));
    Some(if is_path { finding } else { finding.with_edit(edit("Write the escapes as TOML 1.0", changes)) })
}

fn starts_word(text: &str) -> bool {
    text.strip_prefix('e').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}
