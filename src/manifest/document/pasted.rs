//! Characters that editors and word processors insert: a byte order mark, curly quotes, odd spaces and line endings.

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

/// Each restart of the lexer may read far ahead. After this many, the rest is reported as syntax errors.
const RESTARTS: usize = 500;

type Replacements = Vec<(Span, String)>;

/// Reports them, and gives the text as it was meant, padded with spaces so that every offset holds.
pub fn mask(text: &str, findings: &mut Vec<Finding>) -> String {
    let mut search = Scan { text, masked: text.to_owned(), ..Scan::default() };
    let mut start = 0;
    if text.starts_with(BYTE_ORDER_MARK) {
        start = BYTE_ORDER_MARK.len();
        search.masked.replace_range(..start, "   ");
        findings.push(byte_order_mark());
    }
    for _ in 0..RESTARTS {
        let Some(next) = search.lex_from(start) else { break };
        start = next;
    }
    let Scan { mut masked, quotes, invisible, returns, .. } = search;
    for (location, meant) in invisible.iter().chain(&returns) {
        masked.replace_range(location.clone(), &format!("{meant:0$}", location.len()));
    }
    findings.extend(curly_quotes(quotes));
    findings.extend(invisible_characters(text, invisible));
    findings.extend(carriage_returns(returns));
    masked
}

#[derive(Default)]
struct Scan<'a> {
    text: &'a str,
    masked: String,
    quotes: Replacements,
    invisible: Replacements,
    returns: Replacements,
}

/// These characters hide the quotes near them from the lexer. So each method may return an offset to restart it at.
impl Scan<'_> {
    fn lex_from(&mut self, start: usize) -> Option<usize> {
        let text = self.text;
        // The lexer would skip a mark at its start.
        if text[start..].starts_with(BYTE_ORDER_MARK) {
            let end = start + BYTE_ORDER_MARK.len();
            self.invisible.push((start..end, String::new()));
            return Some(end);
        }
        Source::new(&text[start..]).lex().find_map(|token| {
            let location = span(&token).start + start..span(&token).end + start;
            match token.kind() {
                Kind::Atom => self.bare_word(location),
                Kind::BasicString if !text[location.start + 1..location.end].ends_with('"') => {
                    self.straighten(location.start)
                }
                Kind::Newline if &text[location.clone()] == "\r" => {
                    let is_doubled = text[location.end..].starts_with("\r\n");
                    self.returns.push((location, if is_doubled { "" } else { "\n" }.into()));
                    None
                }
                _ => None,
            }
        })
    }

    fn bare_word(&mut self, location: Span) -> Option<usize> {
        for (offset, character) in self.text[location.clone()].char_indices() {
            let (at, next) = (location.start + offset, location.start + offset + character.len_utf8());
            if CURLY_DOUBLE.contains(&character) || CURLY_SINGLE.contains(&character) {
                return self.straighten(at);
            }
            if let Some(meant) = plain_space(character) {
                self.invisible.push((at..next, meant.into()));
                if self.text[next..].starts_with(['"', '\'']) {
                    return Some(next);
                }
            }
        }
        None
    }

    fn straighten(&mut self, opening: usize) -> Option<usize> {
        let (open, close, straight) = curly_pair(self.text, opening)?;
        self.masked.replace_range(open.clone(), &format!("{straight:>0$}", open.len()));
        self.masked.replace_range(close.clone(), &format!("{straight:<0$}", close.len()));
        let curly = [open, close.clone()].into_iter().filter(|mark| mark.len() > 1);
        self.quotes.extend(curly.map(|mark| (mark, straight.into())));
        Some(close.end)
    }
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
    const LONGEST: usize = 1000;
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
    let location = 0..BYTE_ORDER_MARK.len();
    let message = format!("`{PATH}` starts with a byte order mark, an invisible character that Smarter cannot read.");
    let help = "It must be plain UTF-8. In your editor, save it as \"UTF-8\", not \"UTF-8 with BOM\".";
    let edit = Edit::replace("Remove the byte order mark", PATH, location.clone(), "");
    Finding::new(&rule::BYTE_ORDER_MARK, message, help).at(PATH, location).with_edit(edit)
}

fn curly_quotes(changes: Replacements) -> Option<Finding> {
    let location = changes.first()?.0.clone();
    let message = match changes.len() {
        1 | 2 => "This text is in curly quotes, as a word processor types them.".into(),
        count => format!("The file has {count} curly quotes, as a word processor types them; this is the first."),
    };
    let finding = Finding::new(&rule::CURLY_QUOTES, message, "TOML knows only straight quotes: `\"like this\"`.");
    Some(finding.at(PATH, location).with_edit(edit("Straighten the quotes", changes)))
}

fn invisible_characters(text: &str, changes: Replacements) -> Option<Finding> {
    let location = changes.first()?.0.clone();
    let message =
        format!("There is an invisible character here, U+{:04X}.", text[location.clone()].chars().next()? as u32);
    let help = "Such characters come with text copied from a web page. Delete it, or type an ordinary space.";
    let finding = Finding::new(&rule::INVISIBLE_CHARACTER, message, help).at(PATH, location);
    Some(finding.with_edit(edit("Replace the invisible characters outside text", changes)))
}

fn carriage_returns(changes: Replacements) -> Option<Finding> {
    let location = changes.first()?.0.clone();
    let message = "This line endings with a carriage return that no line feed follows.";
    let finding = Finding::new(&rule::INVISIBLE_CHARACTER, message, "Save the file with LF or CRLF line endings.");
    Some(finding.at(PATH, location).with_edit(edit("Use ordinary line endings", changes)))
}
