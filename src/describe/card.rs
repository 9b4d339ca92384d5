//! Puts a tool's JSON Schema into words, as the rows of a card.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::platform::Tool;
use crate::schema::Schema;

/// Models can refer to themselves, or double at each level.
const DEPTH: usize = 4;
const ROWS: usize = 200;
/// How many levels of lists inside lists are spelled out.
const LIST_DEPTH: usize = 2;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// `prefix` and `name` together are the function's name.
    pub prefix: String,
    pub name: String,
    pub description: Option<String>,
    pub parameters: Option<Vec<Parameter>>,
    /// What the LLM is offered.
    pub json: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// With dots for a nested one.
    pub name: String,
    pub presence: Presence,
    pub kind: String,
    pub bounds: String,
    pub description: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Presence {
    Required,
    Optional,
    /// With the default, as JSON.
    Default(String),
}

impl fmt::Display for Presence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Required => formatter.write_str("required"),
            Self::Optional => formatter.write_str("optional"),
            Self::Default(json) => write!(formatter, "default {json}"),
        }
    }
}

impl Card {
    pub fn of(tool: &Tool) -> Self {
        let function = tool.function_name.as_deref().or(tool.name.as_deref()).unwrap_or("Name not known");
        let prefix = tool.name.as_deref().and_then(|name| function.strip_suffix(name)).unwrap_or_default();
        let definition =
            json!({ "name": tool.function_name, "description": tool.description, "parameters": tool.parameters });
        Self {
            prefix: prefix.into(),
            name: function[prefix.len()..].into(),
            description: tool.description.clone(),
            parameters: tool.parameters.as_ref().map(|root| {
                let mut rows = Vec::new();
                add_rows(Schema::new(root), "", DEPTH, &mut rows);
                rows
            }),
            json: format!("{:#}", json!({ "type": "function", "function": definition })),
        }
    }
}

fn add_rows(object: Schema, prefix: &str, depth: usize, rows: &mut Vec<Parameter>) {
    for (name, field) in object.properties() {
        if depth == 0 || (depth < DEPTH && rows.len() >= ROWS) {
            return;
        }
        rows.push(Parameter {
            name: format!("{prefix}{name}"),
            presence: match &field["default"] {
                _ if object.requires(name) => Presence::Required,
                Value::Null => Presence::Optional,
                default => Presence::Default(default.to_string()),
            },
            kind: kind(field, LIST_DEPTH),
            bounds: bounds(field, LIST_DEPTH),
            description: field["description"].as_str().unwrap_or_default().into(),
        });
        for alternative in field.alternatives() {
            add_rows(alternative, &format!("{prefix}{name}."), depth - 1, rows);
            for item in alternative.child("items").alternatives() {
                add_rows(item, &format!("{prefix}{name}[]."), depth - 1, rows);
            }
        }
    }
}

fn kind(schema: Schema, depth: usize) -> String {
    let word = |one: Schema| match (one["format"].as_str(), one.type_name()) {
        (_, Some("array")) if depth > 0 && one["items"].is_object() => {
            format!("list of {}", kind(one.child("items"), depth - 1))
        }
        (_, Some("array")) => "list".into(),
        (format, kind) => format.or(kind).unwrap_or("any").into(),
    };
    schema.alternatives().into_iter().map(word).collect::<Vec<_>>().join(" or ")
}

fn bounds(schema: Schema, depth: usize) -> String {
    let mut parts = Vec::new();
    for one in schema.alternatives() {
        for (low, high, unit) in
            [("minimum", "maximum", ""), ("minLength", "maxLength", " chars"), ("minItems", "maxItems", " items")]
        {
            match (one.get(low), one.get(high)) {
                (Some(low), Some(high)) => parts.push(format!("{low} to {high}{unit}")),
                (Some(low), None) => parts.push(format!("{low} or more{unit}")),
                (None, Some(high)) => parts.push(format!("at most {high}{unit}")),
                (None, None) => {}
            }
        }
        for (key, words) in [
            ("exclusiveMinimum", "above"),
            ("exclusiveMaximum", "below"),
            ("multipleOf", "a multiple of"),
            ("pattern", "matches"),
            ("const", "always"),
        ] {
            parts.extend(one.get(key).map(|value| format!("{words} {}", unquoted(value))));
        }
        parts.extend(one["enum"].as_array().map(|all| all.iter().map(unquoted).collect::<Vec<_>>().join(" | ")));
        let of_items = (depth > 0).then(|| bounds(one.child("items"), depth - 1));
        parts.extend(of_items.filter(|text| !text.is_empty()).map(|text| format!("each {text}")));
    }
    parts.join(", ")
}

/// A value as JSON, but a string without its quotes.
pub(super) fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(parameters: Value) -> Vec<String> {
        let card = Card::of(&Tool { parameters: Some(parameters), ..Tool::default() });
        let line = |row: &Parameter| format!("{}; {}; {}; {}", row.name, row.presence, row.kind, row.bounds);
        card.parameters.unwrap().iter().map(line).collect()
    }

    #[test]
    fn references_unions_and_bounds_are_put_in_words() {
        let schema = json!({
            "$defs": { "Stop": { "type": "object", "properties": { "unit": { "type": "string", "enum": ["m", "ft"] } } } },
            "properties": {
                "days": { "anyOf": [{ "type": "integer", "minimum": 1, "maximum": 7 }, { "type": "null" }], "default": 2 },
                "stops": { "type": "array", "items": { "$ref": "#/$defs/Stop" }, "minItems": 1 },
            },
            "required": ["stops"],
        });
        let expected = [
            "days; default 2; integer or null; 1 to 7",
            "stops; required; list of object; 1 or more items",
            "stops[].unit; optional; string; m | ft",
        ];
        assert_eq!(rows(schema), expected);
    }

    #[test]
    fn the_rules_of_a_lists_items_are_shown() {
        let items = json!({ "type": "string", "maxLength": 3, "pattern": "^[A-Z]+$" });
        let schema = json!({ "properties": { "codes": { "type": "array", "maxItems": 5, "items": items } } });
        assert_eq!(
            rows(schema),
            ["codes; optional; list of string; at most 5 items, each at most 3 chars, matches ^[A-Z]+$"]
        );
    }

    #[test]
    fn a_model_that_holds_itself_ends() {
        assert_eq!(rows(json!({ "type": "object", "properties": { "next": { "$ref": "#" } } })).len(), DEPTH);
    }
}
