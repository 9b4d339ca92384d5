//! Parses and writes the values that are typed in the designer's text fields.

use serde_json::{Number, Value};

use crate::platform::parse_boolean;
use crate::recipe::text::tidy;

/// Tidied text, or exactly the text of a JSON string.
pub fn text(typed: &str) -> String {
    match typed.trim_start().starts_with('"').then(|| json(typed)).flatten() {
        Some(Value::String(text)) => text,
        _ => tidy(typed),
    }
}

pub fn json(typed: &str) -> Option<Value> {
    serde_json::from_str(typed).ok()
}

pub fn number(typed: &str) -> Option<Number> {
    let typed = tidy(typed).replace('−', "-");
    typed.parse().ok().and_then(Number::from_i128).or_else(|| from_float(typed.parse().ok()?))
}

/// A whole number if it is one exactly.
pub fn from_float(number: f64) -> Option<Number> {
    let is_whole = number.fract() == 0.0 && number.abs() <= (1_u64 << 53) as f64;
    if is_whole { Some((number as i64).into()) } else { Number::from_f64(number) }
}

pub fn boolean(typed: &str) -> Option<bool> {
    Some(tidy(typed)).filter(|text| !text.is_empty()).and_then(|text| parse_boolean(&text))
}

/// A JSON list, or texts separated by commas. `None` for what starts like a JSON list but is not one.
pub fn list(typed: &str) -> Option<Vec<Value>> {
    if typed.trim_start().starts_with('[') {
        return json(typed)?.as_array().cloned();
    }
    // A quoted text may hold a comma.
    if let Some(Value::Array(quoted)) = json(&format!("[{typed}]")).filter(|_| typed.contains('"')) {
        return Some(quoted);
    }
    Some(typed.split(',').filter(|part| !tidy(part).is_empty()).map(|part| text(part).into()).collect())
}

/// What to type to get this value, as a default or as a name.
pub fn write(value: &Value) -> String {
    match value {
        Value::String(plain) if is_plain(plain) => plain.clone(),
        _ => value.to_string(),
    }
}

/// What to type to get this list.
pub fn write_list(values: &[Value]) -> String {
    let plain = |value| Value::as_str(value).filter(|text| is_plain(text) && !text.contains([',', '[', '"']));
    let plain: Option<Vec<_>> = values.iter().map(plain).collect();
    plain.map_or_else(|| Value::from(values).to_string(), |texts| texts.join(", "))
}

fn is_plain(text: &str) -> bool {
    !text.is_empty() && tidy(text) == text && json(text).is_none()
}
