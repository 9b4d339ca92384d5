//! Turns documentation that was written for a web page into a short line for an LLM.

use crate::platform::names::is_among;
use crate::recipe::text::{cut, tidy};

/// Any other word in angle brackets is a placeholder, as in `Bearer <token>`.
const INLINE_TAGS: &str = "a abbr b big cite code del em font fullname i img ins kbd mark s samp small span strong \
    sub sup tt u var";
const BLOCK_TAGS: &str = "aside blockquote br caption center dd details div dl dt h1 h2 h3 h4 h5 h6 hr important li \
    note ol p para pre section summary table tbody td th thead tr ul";
const ENTITIES: [(&str, char); 12] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
    ("nbsp", ' '),
    ("ndash", '–'),
    ("mdash", '—'),
    ("lsquo", '‘'),
    ("rsquo", '’'),
    ("ldquo", '“'),
    ("rdquo", '”'),
];
/// Markup is seldom longer than this many times its text.
const MARKUP_RATIO: usize = 6;

/// One line without HTML or Markdown's links, of whole sentences where possible, and at most `length` characters.
pub fn plain(markup: &str, length: usize) -> String {
    let mut rest = cut(markup, length * MARKUP_RATIO);
    let mut text = String::with_capacity(rest.len());
    while let Some(start) = rest.bytes().position(|byte| matches!(byte, b'<' | b'&' | b'[' | b'!' | b'*' | b'\n')) {
        text += &rest[..start];
        rest = &rest[start..];
        let readers = [tag, entity, link, decoration];
        rest = readers.iter().find_map(|read| read(rest, &mut text)).unwrap_or_else(|| {
            text += &rest[..1];
            &rest[1..]
        });
    }
    shortened(&tidy(&(text + rest)), length)
}

/// Ends after a sentence, unless that would lose more than half of the room.
pub fn shortened(text: &str, length: usize) -> String {
    if cut(text, length).len() == text.len() {
        return text.into();
    }
    let kept = cut(text, length - 1);
    match kept.rfind(". ").filter(|&end| end > kept.len() / 2) {
        Some(end) => kept[..=end].into(),
        None => format!("{}…", kept.rsplit_once(' ').map_or(kept, |(words, _)| words)),
    }
}

/// Joins the texts that are not empty, with a period between them where one is missing.
pub fn sentences(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut joined = String::new();
    for text in texts.into_iter().filter(|text| !text.as_ref().is_empty()) {
        if !joined.is_empty() {
            let has_ended = joined.trim_end_matches(['_', '*', ')', '"']).ends_with(['.', '!', '?', ':', '…', '。']);
            joined += if has_ended { " " } else { ". " };
        }
        joined += text.as_ref();
    }
    joined
}

/// Whether a text holds every letter and digit of a phrase in a row, as `Lists the pets.` does for `the_pets`.
pub fn says(text: &str, phrase: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    phrase.is_empty() || letters(text).contains(&letters(phrase))
}

// Each of these reads one piece of markup at the start of `markup`, adds its text, and returns what follows it.

fn tag<'a>(markup: &'a str, text: &mut String) -> Option<&'a str> {
    if let Some(comment) = markup.strip_prefix("<!--") {
        return Some(comment.split_once("-->")?.1);
    }
    let (inside, rest) = markup.strip_prefix('<')?.split_once('>')?;
    let name = inside.trim_start_matches('/').split([' ', '\n', '/']).next()?.to_ascii_lowercase();
    let is_block = is_among(BLOCK_TAGS, &name);
    text.extend(is_block.then_some(' '));
    (is_block || is_among(INLINE_TAGS, &name)).then_some(rest)
}

fn entity<'a>(markup: &'a str, text: &mut String) -> Option<&'a str> {
    let (name, rest) = markup.strip_prefix('&')?.split_once(';')?;
    text.push(match name.strip_prefix('#') {
        Some(hex) if hex.starts_with(['x', 'X']) => char::from_u32(u32::from_str_radix(&hex[1..], 16).ok()?)?,
        Some(decimal) => char::from_u32(decimal.parse().ok()?)?,
        None => ENTITIES.iter().find(|(known, _)| *known == name)?.1,
    });
    Some(rest)
}

/// The target must look like a URL, since `[a-z](x|y)` is a pattern.
fn link<'a>(markup: &'a str, text: &mut String) -> Option<&'a str> {
    let (label, rest) = markup.strip_prefix('!').unwrap_or(markup).strip_prefix('[')?.split_once(']')?;
    let (target, rest) = rest.strip_prefix('(')?.split_once(')')?;
    (target.starts_with(['#', '/', '.']) || target.contains("://")).then(|| {
        *text += label;
        rest
    })
}

/// Bold type, and what starts a heading or a quotation. The `**` of a glob has no letter beside it, and stays.
fn decoration<'a>(markup: &'a str, text: &mut String) -> Option<&'a str> {
    if let Some(line) = markup.strip_prefix('\n') {
        text.push(' ');
        let bare = line.trim_start_matches(['#', '>']);
        return Some(if bare.starts_with([' ', '\n']) { bare } else { line });
    }
    let (bold, rest) = markup.strip_prefix("**")?.split_once("**")?;
    (bold.starts_with(char::is_alphanumeric) && !bold.contains(['<', '[', '&'])).then(|| {
        *text += bold;
        rest
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_goes_and_what_only_looks_like_it_stays() {
        for (markup, text) in [
            ("<p>Lists <a href=\"/x\">all</a> pets.</p><p>A &amp; B&#39;s</p>", "Lists all pets. A & B's"),
            ("See [the docs](https://example.com).\n\n## More\n> **Note:** none", "See the docs. More Note: none"),
            ("Send `Bearer <token>` if a < b && c > d!", "Send `Bearer <token>` if a < b && c > d!"),
            ("Like [a-z](x|y) or **/*.py or src/**", "Like [a-z](x|y) or **/*.py or src/**"),
        ] {
            assert_eq!(plain(markup, 100), text);
        }
    }

    #[test]
    fn a_long_text_ends_after_a_sentence_or_a_word() {
        assert_eq!(plain("This is the first one. This is the second.", 30), "This is the first one.");
        assert_eq!(plain("Hi. This is the second sentence of two.", 30), "Hi. This is the second…");
    }
}
