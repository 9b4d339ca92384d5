//! Tells a credential from a placeholder.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::has;

/// Words that mark a placeholder wherever they stand, in lowercase or in capitals.
const PLACEHOLDER_MARKERS: &str = "your example placeholder changeme change-me change_me replace redacted dummy fake sample insert \
    not-a-real xxxx **** ...";

/// What people write in place of a password, with or without digits and signs.
const PLACEHOLDER_WORDS: &str = "password passwd pass pwd pw secret token key apikey mypassword mypass mysecret mytoken mykey \
    myapikey secretkey test testing testkey testtoken foo bar baz foobar abc xyz none null nil true false yes no on \
    off todo tbd changeme setme unset empty required optional string str user username hidden x";

/// Keyboard sequences, which are common in examples and never generated.
const KEYBOARD_SEQUENCES: [&str; 5] = ["12345", "abcde", "abc123", "a1b2c3", "qwerty"];

/// For a value whose format is known, where nothing but a plain sign of it makes it a placeholder.
pub fn has_placeholder_marker(value: &[u8]) -> bool {
    let mut distinct = value.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    let is_there = |mark: &str| has(value, mark) || has(value, &mark.to_ascii_uppercase());
    distinct.len() <= 2 || has(value, "…") || PLACEHOLDER_MARKERS.split(' ').any(is_there)
}

/// For a value that could be any text: a placeholder, a reference to the value, or a digest of it.
pub fn is_placeholder(value: &[u8]) -> bool {
    let lower = value.to_ascii_lowercase();
    let letters: Vec<u8> = lower.iter().copied().filter(u8::is_ascii_alphabetic).collect();
    let encloses = |open: u8, close: u8| value.contains(&open) && value.contains(&close);
    let starts = ["$", "%s", "%(", "!", "op:", "env:", "vault:", "enc:", "sha1", "sha2", "sha5", "md5", "pbkdf2", "0x"];
    PLACEHOLDER_WORDS.split(' ').any(|word| word.as_bytes() == letters)
        || [(b'{', b'}'), (b'<', b'>'), (b'[', b']')].into_iter().any(|(open, close)| encloses(open, close))
        || (value.starts_with(b"%") && value.ends_with(b"%"))
        || starts.iter().any(|start| lower.starts_with(start.as_bytes()))
        || lower.ends_with(b"here")
        || has_placeholder_marker(&lower)
        || basic_password(value).is_some_and(|password| has_placeholder_marker(&password))
}

/// The password in the Base64 of HTTP Basic authentication.
fn basic_password(value: &[u8]) -> Option<Vec<u8>> {
    let pair = String::from_utf8(STANDARD.decode(value).ok()?).ok()?;
    pair.split_once(':').map(|(_, password)| password.into()).filter(|password: &Vec<u8>| !password.is_empty())
}

pub fn is_keyboard_sequence(value: &[u8]) -> bool {
    let lower = value.to_ascii_lowercase();
    KEYBOARD_SEQUENCES.iter().any(|run| has(&lower, run))
}

/// Generated text changes between digits, lower case and capitals far more often than words and names do.
pub fn looks_random(value: &[u8]) -> bool {
    let changes = |pair: &&[u8]| {
        let (first, second) = (pair[0], pair[1]);
        let is_unbroken = first.is_ascii_alphanumeric() && second.is_ascii_alphanumeric();
        is_unbroken
            && (first.is_ascii_digit() != second.is_ascii_digit()
                || (first.is_ascii_lowercase() && second.is_ascii_uppercase()))
    };
    let changes = value.windows(2).filter(changes).count();
    // Without digits, `getUserByName` comes close.
    let (least, spacing) = if value.iter().any(u8::is_ascii_digit) { (4, 5) } else { (6, 4) };
    value.len() >= 10 && changes >= least && changes * spacing >= value.len() && value.iter().all(u8::is_ascii_graphic)
}
