//! Python expressions, laid out so that Ruff's formatter leaves them alone.

use serde_json::Value;

use super::escape;

/// The generated project's line length.
pub const COLUMNS: usize = 120;
/// The room for an expression where it is not known what stands before it.
pub const SHORT: usize = 56;

pub fn bracketed(open: &str, items: &[String], close: &str) -> String {
    bracketed_after(COLUMNS - SHORT, open, items, close)
}

/// The items on one line if they fit after `column`. Otherwise each has its own, with the comma that keeps it so.
pub fn bracketed_after(column: usize, open: &str, items: &[String], close: &str) -> String {
    let inline = format!("{open}{}{close}", items.join(", "));
    if column + inline.len() <= COLUMNS && !inline.contains('\n') {
        return inline;
    }
    one_per_line(open, items, close)
}

pub fn one_per_line(open: &str, items: &[String], close: &str) -> String {
    let lines: String = items.iter().map(|item| format!("    {},\n", indented(item, 1))).collect();
    format!("{open}\n{lines}{close}")
}

/// A union has no comma to hold its layout, so this is the same one that the formatter would choose.
pub fn union_after(column: usize, members: &[String]) -> String {
    let inline = members.join(" | ");
    match inline.chars().count() {
        length if column + length <= COLUMNS => inline,
        length if 4 + length <= COLUMNS => format!("(\n    {inline}\n)"),
        _ => format!("(\n    {}\n)", members.join("\n    | ")),
    }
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
            bracketed("{", &members.iter().map(|(key, value)| entry(key, &literal(value))).collect::<Vec<_>>(), "}")
        }
    }
}

/// One member of a dictionary.
pub fn entry(key: &str, code: &str) -> String {
    format!("{}: {code}", escape::python(key))
}

pub fn text_list<'a>(texts: impl Iterator<Item = &'a String>) -> String {
    bracketed("[", &texts.map(|text| escape::python(text)).collect::<Vec<_>>(), "]")
}

/// A raw string where that helps and is possible.
pub fn pattern(source: &str) -> String {
    let can_be_raw = !source.ends_with('\\') && !source.contains(|c| c == '"' || escape::is_unprintable(c));
    if can_be_raw && source.contains('\\') { format!("r\"{source}\"") } else { escape::python(source) }
}
