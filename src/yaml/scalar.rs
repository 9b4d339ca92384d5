//! What YAML 1.1 makes of a value without quotes, and how to write one that stays text.

use super::parse::is_printable;
use crate::calendar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Null,
    Boolean,
    Number,
    Date,
    /// `<<`.
    Merge,
    /// `=`.
    Default,
    List,
    Mapping,
}

impl Kind {
    pub fn description(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Null => "empty",
            Self::Boolean => "true or false",
            Self::Number => "a number",
            Self::Date => "a date",
            Self::Merge | Self::Default => "a sign",
            Self::List => "a list",
            Self::Mapping => "a mapping",
        }
    }
}

pub fn kind(plain: &str) -> Kind {
    match plain {
        "" | "~" | "null" | "Null" | "NULL" => Kind::Null,
        "yes" | "Yes" | "YES" | "no" | "No" | "NO" | "on" | "On" | "ON" | "off" | "Off" | "OFF" => Kind::Boolean,
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Kind::Boolean,
        "<<" => Kind::Merge,
        "=" => Kind::Default,
        _ if is_number(plain) => Kind::Number,
        _ if date(plain).is_some() => Kind::Date,
        _ => Kind::Text,
    }
}

/// Text as a value on one line: bare where every YAML reader takes it for that text, and otherwise in quotes.
pub fn write(text: &str) -> String {
    let is_bare = text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.chars().all(|character| character.is_ascii_alphanumeric() || " .,-_/:+%!'".contains(character))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && kind(text) == Kind::Text
        && text.parse::<f64>().is_err();
    if is_bare {
        return text.into();
    }
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' | '\u{feff}' => quoted += &escape(character),
            _ if !is_printable(character) => quoted += &escape(character),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

fn escape(character: char) -> String {
    format!("\\u{:04X}", character as u32)
}

/// Only digits of this radix and underscores, or nothing.
fn is_run(text: &str, radix: u32) -> bool {
    text.chars().all(|character| character == '_' || character.is_digit(radix))
}

fn is_number(plain: &str) -> bool {
    let unsigned = plain.strip_prefix(['+', '-']).unwrap_or(plain);
    if matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(plain, ".nan" | ".NaN" | ".NAN") {
        return true;
    }
    for (prefix, radix) in [("0x", 16), ("0b", 2)] {
        if let Some(digits) = unsigned.strip_prefix(prefix) {
            return !digits.is_empty() && is_run(digits, radix);
        }
    }
    let (whole, fraction) =
        unsigned.split_once('.').map_or((unsigned, None), |(whole, fraction)| (whole, Some(fraction)));
    let starts_with_digit = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    // `1:30` is a number in base 60.
    let mut places = whole.split(':');
    let is_sixtieth = |place: &str| matches!(place.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']);
    let is_whole =
        places.next().is_some_and(|first| starts_with_digit(first) && is_run(first, 10)) && places.all(is_sixtieth);
    let Some(fraction) = fraction else { return is_whole && (!whole.starts_with('0') || is_run(whole, 8)) };
    let (fraction, exponent) =
        fraction.split_once(['e', 'E']).map_or((fraction, None), |(left, right)| (left, Some(right)));
    let is_exponent = |text: &str| {
        text.starts_with(['+', '-']) && text.len() > 1 && text[1..].bytes().all(|byte| byte.is_ascii_digit())
    };
    (is_whole || (plain.starts_with('.') && starts_with_digit(fraction)))
        && is_run(fraction, 10)
        && exponent.is_none_or(|exponent| is_exponent(exponent) && !whole.contains(':'))
}

/// The year, month and day of `2026-01-31`, which a time may follow.
fn date(plain: &str) -> Option<[u32; 3]> {
    let shape = plain.replace(|character: char| character.is_ascii_digit(), "9");
    let time = shape.strip_prefix("9999-99-99")?;
    if !time.is_empty() && !is_time(time.strip_prefix(['T', 't', ' '])?) {
        return None;
    }
    Some([plain[..4].parse().ok()?, plain[5..7].parse().ok()?, plain[8..10].parse().ok()?])
}

/// `shape` has a 9 for each digit.
fn is_time(shape: &str) -> bool {
    let Some(rest) = shape.strip_prefix("99:99:99").or_else(|| shape.strip_prefix("9:99:99")) else { return false };
    let zone = rest.strip_prefix('.').map_or(rest, |fraction| fraction.trim_start_matches('9')).trim_start();
    matches!(zone, "" | "Z") || matches!(zone.strip_prefix(['+', '-']), Some("9" | "99" | "9:99" | "99:99"))
}

pub fn is_real_date(plain: &str) -> bool {
    date(plain).is_some_and(calendar::has_date)
}
