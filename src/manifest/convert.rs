//! Converts values as Pydantic's lax mode does, and as Python's `int`, `float` and `str` do.

use super::document::Value;
use crate::platform::limits;

pub fn lax_boolean(value: &Value) -> Option<bool> {
    match value {
        Value::Boolean(flag) => Some(*flag),
        Value::Text(text) => match text.to_ascii_lowercase().as_str() {
            "1" | "on" | "t" | "true" | "y" | "yes" => Some(true),
            "0" | "off" | "f" | "false" | "n" | "no" => Some(false),
            _ => None,
        },
        _ => number(value).filter(|number| *number == 0.0 || *number == 1.0).map(|number| number == 1.0),
    }
}

/// A float, since only its range matters and it may be huge.
pub fn lax_integer(value: &Value) -> Option<f64> {
    match value {
        Value::Boolean(flag) => Some(f64::from(*flag)),
        Value::Text(text) => {
            let text = text.trim();
            let whole = match text.split_once('.') {
                Some((whole, zeros)) if !zeros.is_empty() && zeros.bytes().all(|digit| digit == b'0') => whole,
                Some(_) => return None,
                None => text,
            };
            let (sign, digits) = split_sign(whole);
            // Pydantic drops leading zeros with any underscores among them.
            let is_padded = digits.starts_with('0') && !digits.ends_with('_');
            let digits = if is_padded { digits.trim_start_matches(['0', '_']) } else { digits };
            let digits = if is_padded && digits.is_empty() { "0".into() } else { without_underscores(digits)? };
            is_digits(&digits).then(|| format!("{sign}{digits}").parse().ok())?
        }
        _ => number(value).filter(|number| number.fract() == 0.0),
    }
}

/// `int(value)`, except for booleans. A float, so a huge one loses digits.
pub fn python_int(value: &Value) -> Option<f64> {
    match value {
        Value::Text(text) => {
            let text = plain_number(text)?;
            let digits = split_sign(&text).1;
            (is_digits(digits) && digits.len() <= limits::INTEGER_DIGITS).then(|| text.parse().ok())?
        }
        Value::Float(float) => float.is_finite().then(|| float.trunc()),
        _ => number(value),
    }
}

/// `float(value)`, except for booleans.
pub fn python_float(value: &Value) -> Option<f64> {
    match value {
        Value::Text(text) => plain_number(text)?.parse().ok(),
        Value::Integer { .. } => number(value).filter(|number| number.is_finite()),
        _ => number(value),
    }
}

/// `str(value)`, for text, numbers and booleans.
pub fn python_str(value: &Value) -> Option<String> {
    Some(match value {
        Value::Text(text) => text.clone(),
        Value::Boolean(flag) => if *flag { "True" } else { "False" }.into(),
        Value::Integer { digits, radix } => i128::from_str_radix(digits, *radix)
            .map_or_else(|_| digits.trim_start_matches('+').into(), |small| small.to_string()),
        // Rust turns to an exponent at the same sizes as Python, but does not pad it.
        Value::Float(float) => match format!("{float:?}").to_lowercase().split_once('e') {
            Some((mantissa, exponent)) => format!("{mantissa}e{:+03}", exponent.parse::<i32>().ok()?),
            None => format!("{float:?}").to_lowercase(),
        },
        _ => return None,
    })
}

/// `bool(value)`.
pub fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Text(text) => !text.is_empty(),
        Value::Boolean(flag) => *flag,
        Value::List(items) => !items.is_empty(),
        Value::Table(table) => !table.entries.is_empty(),
        _ => number(value) != Some(0.0),
    }
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Float(float) => Some(*float),
        Value::Integer { digits, radix: 10 } => digits.parse().ok(),
        Value::Integer { digits, radix } => digits
            .chars()
            .try_fold(0.0, |sum, digit| Some(sum * f64::from(*radix) + f64::from(digit.to_digit(*radix)?))),
        _ => None,
    }
}

fn split_sign(text: &str) -> (&str, &str) {
    text.split_at(usize::from(text.starts_with(['+', '-'])))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Python's numbers may have outer spaces, digits of any script, and underscores between digits.
fn plain_number(text: &str) -> Option<String> {
    without_underscores(
        &text.trim().chars().map(|character| ascii_digit(character).unwrap_or(character)).collect::<String>(),
    )
}

fn without_underscores(text: &str) -> Option<String> {
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    let bytes = text.as_bytes();
    let is_between_digits = |(at, _): (usize, &str)| is_digit(bytes[..at].last()) && is_digit(bytes.get(at + 1));
    text.match_indices('_').all(is_between_digits).then(|| text.replace('_', ""))
}

/// Unicode keeps each script's decimal digits in a run from 0 to 9.
fn ascii_digit(character: char) -> Option<char> {
    let is_decimal = |character: &char| {
        let is_other_number = matches!(character, '\u{1369}'..='\u{1371}' | '\u{19da}');
        character.is_numeric()
            && unicode_ident::is_xid_continue(*character)
            && !character.is_alphabetic()
            && !is_other_number
    };
    let run = ('\0'..=character).rev().take_while(is_decimal).count();
    char::from_digit(u32::try_from(run.checked_sub(1)? % 10).ok()?, 10)
}
