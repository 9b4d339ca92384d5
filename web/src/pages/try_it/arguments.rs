//! Turns what was typed into a tool's form into the JSON that an LLM would send.

use serde::de::IgnoredAny;
use serde_json::Value;

use toolsmith::describe::{Control, Field};

/// An empty field is left out, unless it is required text. What is not JSON is sent as text, for the tool's own
/// validation to judge. Numbers keep their digits, however many.
pub fn to_json<'a>(fields: impl Iterator<Item = (&'a Field, &'a str)>) -> String {
    let members: Vec<String> = fields
        .filter_map(|(field, text)| {
            let value = match (&field.control, text.trim()) {
                (Control::Text, _) if field.is_required || !text.is_empty() => Value::from(text).to_string(),
                (_, "") => return None,
                (_, json) if serde_json::from_str::<IgnoredAny>(json).is_ok() => json.into(),
                (_, other) => Value::from(other).to_string(),
            };
            Some(format!("\n  {}: {value}", Value::from(field.name.as_str())))
        })
        .collect();
    if members.is_empty() { "{}".into() } else { format!("{{{}\n}}", members.join(",")) }
}

/// The other way: each field's name and text. There are none if `json` is not an object.
pub fn from_json(fields: &[Field], json: &str) -> Vec<(String, String)> {
    let Ok(Value::Object(given)) = serde_json::from_str(json) else { return Vec::new() };
    let text = |field: &Field| match (&field.control, given.get(&field.name)) {
        (_, None) => String::new(),
        (Control::Text, Some(Value::String(text))) => text.clone(),
        (_, Some(other)) => other.to_string(),
    };
    fields.iter().map(|field| (field.name.clone(), text(field))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(control: Control, is_required: bool, text: &str) -> String {
        let field =
            Field { name: "a".into(), summary: String::new(), description: String::new(), is_required, control };
        to_json([(&field, text)].into_iter()).replace("\n  ", "").replace('\n', "")
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(sent(Control::Text, false, " 12 \"\n"), r#"{"a": " 12 \"\n"}"#);
        assert_eq!(sent(Control::Text, true, ""), r#"{"a": ""}"#);
    }

    #[test]
    fn json_fills_the_form_again() {
        let field = |name: &str, control| Field {
            name: name.into(),
            summary: String::new(),
            description: String::new(),
            is_required: false,
            control,
        };
        let fields = [field("a", Control::Text), field("b", Control::Number), field("c", Control::Text)];
        let texts: Vec<_> = from_json(&fields, r#"{"a": "x", "b": 2}"#).into_iter().map(|(_, text)| text).collect();
        assert_eq!(texts, ["x", "2", ""]);
    }

    #[test]
    fn an_empty_field_is_left_out() {
        assert_eq!(sent(Control::Text, false, ""), "{}");
        assert_eq!(sent(Control::Number, true, " "), "{}");
    }

    #[test]
    fn json_is_sent_as_typed_and_anything_else_as_text() {
        assert_eq!(sent(Control::Number, true, " 123456789012345678901 "), r#"{"a": 123456789012345678901}"#);
        assert_eq!(sent(Control::Number, true, "1, \"b\": 2"), r#"{"a": "1, \"b\": 2"}"#);
    }
}
