//! Rewrites a JSON Schema pattern for Rust's `regex`, which gives a few characters another meaning.

/// How `\w` and `\d` are written. ASCII is what JSON Schema means by them, and compiles far smaller.
#[derive(Clone, Copy, PartialEq)]
pub enum Words {
    Unicode,
    Ascii,
}

pub fn to_rust_syntax(pattern: &str, words: Words) -> String {
    let tokens = tokens(pattern);
    let mut rewritten = String::with_capacity(pattern.len());
    // Inside `[…]`, the index of its first member.
    let mut class_start = None;
    for (index, &token) in tokens.iter().enumerate() {
        let (previous, next) = (tokens[..index].last().copied(), tokens.get(index + 1).copied());
        let is_doubled = [previous, next].contains(&Some(token));
        let needs_escape = match (token, class_start) {
            ("{", None) => true,
            ("[", None) => {
                class_start = Some(index + 1 + usize::from(next == Some("^")));
                false
            }
            ("]", Some(start)) if index > start => {
                class_start = None;
                false
            }
            // To Rust, `[` opens a nested class, and a doubled `&`, `~` or `-` is an operator.
            ("[" | "]", Some(_)) => true,
            ("&" | "~", Some(_)) => is_doubled,
            ("-", Some(start)) if is_range_sign(&tokens[start..], index - start) => false,
            ("-", Some(start)) => is_doubled || (index > start && next != Some("]")),
            _ => false,
        };
        if needs_escape {
            rewritten.push('\\');
        }
        rewritten += match (token, words, class_start) {
            (r"\d", Words::Ascii, Some(_)) => "0-9",
            (r"\d", Words::Ascii, None) => "[0-9]",
            (r"\w", Words::Ascii, Some(_)) => "A-Za-z0-9_",
            (r"\w", Words::Ascii, None) => "[A-Za-z0-9_]",
            ("[^]", _, None) => r"[\s\S]",
            ("[^]", _, Some(_)) => {
                class_start = None;
                r"\[^]"
            }
            (r"\Z", ..) => r"\z",
            (r"\0", ..) if !next.is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit())) => r"\x00",
            // To Rust, `\<` and `\>` are word boundaries, and only ASCII can be escaped.
            _ if token.ends_with(['<', '>']) || !token.is_ascii() => token.trim_start_matches('\\'),
            _ => token,
        };
    }
    rewritten
}

/// Whether the hyphen at `index` among a class's members joins two characters, rather than being one.
fn is_range_sign(members: &[&str], index: usize) -> bool {
    let is_set =
        |token: &str| token.strip_prefix('\\').is_some_and(|name| name.starts_with(|c| "dDsSwWpP".contains(c)));
    let mut at = 0;
    while at < index {
        let is_range = matches!(members[at..], [low, "-", high, ..] if !is_set(low) && !is_set(high) && high != "]");
        if is_range && at + 1 == index {
            return true;
        }
        at += if is_range { 3 } else { 1 };
    }
    false
}

/// Splits a pattern into escapes, counts such as `{1,3}`, `[^]` and single characters.
fn tokens(mut rest: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let through_brace = || rest.find('}').map(|end| end + 1);
        let length = match rest.as_bytes() {
            [b'\\', b'p' | b'P' | b'x' | b'u', b'{', ..] => through_brace().unwrap_or(2),
            [b'\\', b'x', ..] if rest.is_char_boundary(4) => 4,
            [b'\\', b'u', ..] if rest.is_char_boundary(6) => 6,
            [b'\\', ..] => rest.chars().take(2).map(char::len_utf8).sum(),
            [b'[', b'^', b']', ..] => 3,
            [b'{', ..] => through_brace().filter(|&end| is_count(&rest[1..end - 1])).unwrap_or(1),
            _ => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens
}

/// Like `2`, `2,` or `1,3`.
fn is_count(text: &str) -> bool {
    let (min, max) = text.split_once(',').unwrap_or((text, ""));
    !min.is_empty() && min.bytes().chain(max.bytes()).all(|byte| byte.is_ascii_digit())
}
