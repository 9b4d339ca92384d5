//! Characters that editors and word processors slip in: a byte order mark, curly quotes, odd spaces and line ends.

use toml_parser::Source;
use toml_parser::lexer::TokenKind as Kind;

use super::split::span;
use crate::finding::rules::manifest as rule;
use crate::finding::{Edit, Finding, Span};
use crate::manifest::PATH;
use crate::manifest::wording::edit;

const CURLY_DOUBLE: [char; 3] = ['“', '”', '„'];
const CURLY_SINGLE: [char; 2] = ['‘', '’'];
const BYTE_ORDER_MARK: &str = "\u{feff}";

type Changes = Vec<(Span, String)>;

/// Reports them, and gives the text as it was meant, padded with spaces so that every offset holds.
pub fn mask(text: &str, findings: &mut Vec<Finding>) -> String {
    let (mut quotes, mut invisible, mut returns) = (Changes::new(), Changes::new(), Changes::new());
    let mut masked = text.to_owned();
    let mut start = 0;
    if text.starts_with(BYTE_ORDER_MARK) {
        start = BYTE_ORDER_MARK.len();
        masked.replace_range(..start, "   ");
        findings.push(byte_order_mark());
    }
    // Curly quotes hide their text from the lexer, so it starts again after each pair.
    'restart: loop {
        // The lexer would skip a mark at its start.
        while text[start..].starts_with(BYTE_ORDER_MARK) {
            invisible.push((start..start + BYTE_ORDER_MARK.len(), String::new()));
            start += BYTE_ORDER_MARK.len();
        }
        for token in Source::new(&text[start..]).lex() {
            let place = span(&token).start + start..span(&token).end + start;
            let raw = &text[place.clone()];
            if token.kind() == Kind::Newline && raw == "\r" {
                let is_doubled = text[place.end..].starts_with("\r\n");
                returns.push((place, if is_doubled { "" } else { "\n" }.into()));
                continue;
            }
            let mut opening = place.start;
            while let Some(character) = text[opening..place.end].chars().next().filter(|_| token.kind() == Kind::Atom) {
                if CURLY_DOUBLE.contains(&character) || CURLY_SINGLE.contains(&character) {
                    break;
                }
                let next = opening + character.len_utf8();
                if let Some(meant) = plain_space(character) {
                    invisible.push((opening..next, meant.into()));
                    if text[next..].starts_with(['"', '\'']) {
                        start = next;
                        continue 'restart;
                    }
                }
                opening = next;
            }
            let is_unclosed = token.kind() == Kind::BasicString && !raw[1..].ends_with('"');
            if (is_unclosed || (token.kind() == Kind::Atom && opening < place.end))
                && let Some((open, close, straight)) = curly_pair(text, opening)
            {
                start = close.end;
                masked.replace_range(open.clone(), &format!("{straight:>0$}", open.len()));
                masked.replace_range(close.clone(), &format!("{straight:<0$}", close.len()));
                quotes.extend(
                    [open, close].into_iter().filter(|mark| mark.len() > 1).map(|mark| (mark, straight.into())),
                );
                continue 'restart;
            }
        }
        break;
    }
    for (place, meant) in invisible.iter().chain(&returns) {
        masked.replace_range(place.clone(), &format!("{meant:0$}", place.len()));
    }
    findings.extend(curly_quotes(quotes));
    findings.extend(invisible_characters(text, invisible));
    findings.extend(carriage_returns(returns));
    masked
}

/// What stands for a character that looks like a space, or like nothing.
fn plain_space(character: char) -> Option<&'static str> {
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\x1a' => Some(""),
        _ if character.is_whitespace() => Some(" "),
        _ => None,
    }
}

/// The two quotes around the text that starts here, and the straight quote that they stand for.
fn curly_pair(text: &str, opening: usize) -> Option<(Span, Span, char)> {
    const LONGEST: usize = 2000;
    let first = text[opening..].chars().next()?;
    let (curly, straight) =
        if CURLY_SINGLE.contains(&first) { (&CURLY_SINGLE[..], '\'') } else { (&CURLY_DOUBLE[..], '"') };
    let inside = opening + first.len_utf8();
    // A quote in the middle of a sentence closes nothing.
    let ends_value = |at: usize| {
        let next = text[at..].trim_start_matches([' ', '\t']).chars().next();
        next.is_none_or(|next| matches!(next, ',' | ']' | '}' | '#' | '=' | '\r' | '\n'))
    };
    let line =
        text[inside..].char_indices().take(LONGEST).take_while(|(_, character)| !matches!(character, '\n' | '\r'));
    let close = line
        .filter(|(_, character)| curly.contains(character) || *character == straight)
        .map(|(at, character)| inside + at..inside + at + character.len_utf8())
        .find(|close| ends_value(close.end))?;
    Some((opening..inside, close, straight))
}

fn byte_order_mark() -> Finding {
    let place = 0..BYTE_ORDER_MARK.len();
    let message = format!("`{PATH}` starts with a byte order mark, an invisible character that Smarter cannot read.");
    let help = "It must be plain UTF-8. In your editor, save it as \"UTF-8\", not \"UTF-8 with BOM\".";
    let edit = Edit::replace("Remove the byte order mark", PATH, place.clone(), "");
    Finding::new(&rule::BYTE_ORDER_MARK, message, help).at(PATH, place).with_edit(edit)
}

fn curly_quotes(changes: Changes) -> Option<Finding> {
    let place = changes.first()?.0.clone();
    let message = match changes.len() {
        1 | 2 => "This text is in curly quotes, as a word processor types them.".into(),
        count => format!("The file has {count} curly quotes, as a word processor types them; this is the first."),
    };
    let finding = Finding::new(&rule::CURLY_QUOTES, message, "TOML knows only straight quotes: `\"like this\"`.");
    Some(finding.at(PATH, place).with_edit(edit("Straighten the quotes", changes)))
}

fn invisible_characters(text: &str, changes: Changes) -> Option<Finding> {
    let place = changes.first()?.0.clone();
    let message =
        format!("There is an invisible character here, U+{:04X}.", text[place.clone()].chars().next()? as u32);
    let help = "Such characters come with text copied from a web page. Delete it, or type an ordinary space.";
    let finding = Finding::new(&rule::INVISIBLE_CHARACTER, message, help).at(PATH, place);
    Some(finding.with_edit(edit("Replace the invisible characters outside text", changes)))
}

fn carriage_returns(changes: Changes) -> Option<Finding> {
    let place = changes.first()?.0.clone();
    let message = "This line ends with a carriage return that no line feed follows.";
    let finding = Finding::new(&rule::INVISIBLE_CHARACTER, message, "Save the file with LF or CRLF line ends.");
    Some(finding.at(PATH, place).with_edit(edit("Use ordinary line ends", changes)))
}
