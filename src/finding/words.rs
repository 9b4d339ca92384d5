//! Formats names and numbers for a finding's sentences.

const LONGEST_NAME: usize = 100;
const NAMES_LISTED: usize = 3;

/// A name between backticks, cut if it is long, with nothing in it that ends the quotation or the line.
pub fn quoted(name: &str) -> String {
    let name = if name.is_empty() { "\"\"" } else { name };
    format!("`{}`", escape_control(&clipped(name, LONGEST_NAME)).replace('`', "'"))
}

/// The first `length` characters, and `…` if there are more.
pub fn clipped(text: &str, length: usize) -> String {
    text.char_indices().nth(length).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// "`a`, `b`, `c` and 4 more".
pub fn quoted_list(names: &[impl AsRef<str>]) -> String {
    let mut parts: Vec<String> = names.iter().take(NAMES_LISTED).map(|name| quoted(name.as_ref())).collect();
    if names.len() > NAMES_LISTED {
        parts.push(format!("{} more", number((names.len() - NAMES_LISTED) as u64)));
    }
    list(&parts)
}

/// "a, b and c".
pub fn list(parts: &[String]) -> String {
    joined(parts, "and")
}

/// "`a`, `b` or `c`".
pub(crate) fn any_of(names: &[impl AsRef<str>]) -> String {
    joined(&Vec::from_iter(names.iter().map(|name| quoted(name.as_ref()))), "or")
}

fn joined(parts: &[String], conjunction: &str) -> String {
    match parts {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// "1 file", "2,001 files".
pub fn count(amount: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(amount as u64), if amount == 1 { "" } else { "s" })
}

/// "10,485,760".
pub fn number(value: u64) -> String {
    if value < 1000 { value.to_string() } else { format!("{},{:03}", number(value / 1000), value % 1000) }
}

/// The text on one line, with each control character escaped, as `\u{1b}`.
pub fn escape_control(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// Indented JSON. The format allows some control characters that a terminal would act on, and they are escaped too.
pub fn to_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("the value is plain data") + "\n";
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character >= '\x7f' && is_control(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Whether a character can move a terminal's cursor, or reverse the direction of text.
pub fn is_control(character: char) -> bool {
    matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || (character.is_control() && character != '\t')
}
