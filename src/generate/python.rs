//! Python expressions, laid out so that Ruff's formatter leaves them alone.

use serde_json::Value;

use super::escape;

/// The longest bracketed expression that stays on one line. It leaves room for whatever stands before it.
const INLINE_LENGTH: usize = 56;

/// The items on one line if they are short. Otherwise each has its own, with the trailing comma that keeps it so.
pub fn bracketed(open: &str, items: &[String], close: &str) -> String {
    let inline = items.join(", ");
    if inline.len() <= INLINE_LENGTH && !inline.contains('\n') {
        return format!("{open}{inline}{close}");
    }
    let lines: String = items.iter().map(|item| format!("    {},\n", indented(item, 1))).collect();
    format!("{open}\n{lines}{close}")
}

/// For an expression whose first line is `levels` deep.
pub fn indented(code: &str, levels: usize) -> String {
    code.replace('\n', &format!("\n{}", "    ".repeat(levels)))
}

pub fn literal(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(number) => number.to_string().replace("e+", "e"),
        Value::String(text) => escape::python(text),
        Value::Array(items) => bracketed("[", &items.iter().map(literal).collect::<Vec<_>>(), "]"),
        Value::Object(members) => {
            let member = |(key, value): (&String, _)| format!("{}: {}", escape::python(key), literal(value));
            bracketed("{", &members.iter().map(member).collect::<Vec<_>>(), "}")
        }
    }
}

pub fn text_list<'a>(texts: impl Iterator<Item = &'a String>) -> String {
    bracketed("[", &texts.map(|text| escape::python(text)).collect::<Vec<_>>(), "]")
}

/// A raw string where that helps and is possible.
pub fn pattern(source: &str) -> String {
    let can_be_raw = !source.ends_with('\\') && !source.contains(|c| c == '"' || escape::is_unprintable(c));
    if can_be_raw && source.contains('\\') { format!("r\"{source}\"") } else { escape::python(source) }
}
