//! Works out operations on known values exactly as Python would. Whatever is not worked out is `Value::Opaque`.

mod dates;
mod formatting;
mod items;
mod operators;
mod text;

use super::problem::{Problem, TYPE_ERROR, VALUE_ERROR};
use super::values::{Shape, Store, Value};
use crate::finding::words::quoted;

pub use dates::{impossible_date, iso_format, seconds};
pub use formatting::{Conversion, format, format_fields};
pub use items::{entries, item, merge_sort};
pub use operators::{binary, compare, unary};
pub use text::{clean_docstring, dedent, join, text_method, unindent_docstring};

pub type Folded<'a> = Result<Value<'a>, Problem>;

/// A float without a fraction, as an integer.
pub fn whole_number<'a>(number: f64) -> Value<'a> {
    if number.abs() < 1e18 { Value::Int(number as i64) } else { Value::Opaque }
}

/// Calls a built-in function of plain values. `None` if the call is not worked out.
pub fn builtin<'a>(store: &'a Store<'a>, name: &str, arguments: &[Value<'a>]) -> Option<Folded<'a>> {
    let not_a_number =
        |text: &str| Err(Problem::raises(VALUE_ERROR, format!("`{name}` cannot read {} as a number.", quoted(text))));
    let argument = match *arguments {
        [argument] => argument,
        [Value::Str(text), Value::Int(base @ 2..=36)] if name == "int" => {
            let has_stray_character =
                text.is_empty() || text.contains(|it: char| it.is_ascii_punctuation() && !"+-_".contains(it));
            return i64::from_str_radix(text, base as u32)
                .ok()
                .map(|it| Ok(Value::Int(it)))
                .or_else(|| has_stray_character.then(|| not_a_number(text)));
        }
        _ => return None,
    };
    Some(Ok(match (name, argument.plain()) {
        (_, Value::Broken) => Value::Broken,
        ("str", _) => return Some(format(store, argument, Conversion::Str, "")),
        ("repr", _) => return Some(format(store, argument, Conversion::Repr, "")),
        ("bool", _) => argument.truth().map_or(Value::Opaque, Value::Bool),
        ("len", Value::Str(text)) => {
            store.budget.spend(text.len() / 64).then(|| Value::Int(text.chars().count() as i64))?
        }
        ("len", Value::Tuple(items)) => Value::Int(items.len() as i64),
        ("len", Value::Collection(it)) if it.shape != Shape::Iterator => {
            it.len().map_or(Value::Opaque, |it| Value::Int(it as i64))
        }
        ("len", Value::Int(_) | Value::Float(_) | Value::None | Value::Collection(_))
        | ("int" | "float", Value::None) => {
            return Some(Err(Problem::raises(TYPE_ERROR, format!("`{name}` does not take {}.", argument.describe()))));
        }
        ("len", _) => Value::Opaque,
        ("int", Value::Str(text)) if text.is_empty() || text.contains(|c: char| c == '.' || c.is_alphabetic()) => {
            return Some(not_a_number(text));
        }
        ("int", Value::Str(text)) => Value::Int(text.parse().ok()?),
        ("int", Value::Float(number)) => whole_number(number.trunc()),
        ("round", Value::Float(number)) => whole_number(number.round_ties_even()),
        ("int" | "round", number) => Value::Int(number.as_int()?),
        ("float", Value::Str(text)) if let Ok(number) = text.parse() => Value::Float(number),
        ("float", Value::Str(text)) if !text.contains(|c: char| c.is_numeric() || c.is_whitespace()) => {
            return Some(not_a_number(text));
        }
        ("float", number) => Value::Float(number.as_float()?),
        ("abs", Value::Float(number)) => Value::Float(number.abs()),
        ("abs", number) => Value::Int(number.as_int()?.checked_abs()?),
        ("ord", Value::Str(text)) => Value::Int(u32::from(text.parse::<char>().ok()?).into()),
        ("chr", Value::Int(code)) => store.string(char::from_u32(code.try_into().ok()?)?.encode_utf8(&mut [0; 4])),
        ("str.lower" | "str.upper" | "str.strip" | "str.title", Value::Str(text)) => {
            text_method(store, text, &name[4..], &[])?
        }
        _ => return None,
    }))
}
