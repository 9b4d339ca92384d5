//! Words a tool's JSON Schema as the rows of a card.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use toolsmith::platform::Tool;

/// Models can refer to themselves, or double at each level.
const DEPTH: usize = 4;
const ROWS: usize = 200;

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
    pub presence: String,
    pub kind: String,
    pub bounds: String,
    pub description: String,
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
                Schema { root, node: root }.add_rows("", DEPTH, &mut rows);
                rows
            }),
            json: format!("{:#}", json!({ "type": "function", "function": definition })),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Schema<'a> {
    pub root: &'a Value,
    pub node: &'a Value,
}

impl<'a> Schema<'a> {
    fn at(self, node: &'a Value) -> Self {
        Self { node, ..self }
    }

    pub fn resolved(self) -> Self {
        let pointer = self.node["$ref"].as_str().and_then(|reference| reference.strip_prefix('#'));
        pointer.and_then(|pointer| self.root.pointer(pointer)).map_or(self, |node| self.at(node))
    }

    /// The members of a union, or else this one alone.
    pub fn alternatives(self) -> Vec<Self> {
        let node = self.resolved().node;
        match node["anyOf"].as_array().or(node["oneOf"].as_array()) {
            Some(members) => members.iter().map(|member| self.at(member).resolved()).collect(),
            None => vec![self.at(node)],
        }
    }

    fn add_rows(self, prefix: &str, depth: usize, rows: &mut Vec<Parameter>) {
        for (name, node) in self.node["properties"].as_object().into_iter().flatten() {
            if depth == 0 || (depth < DEPTH && rows.len() >= ROWS) {
                return;
            }
            let field = self.at(node);
            let is_required = self.node["required"].as_array().is_some_and(|names| names.iter().any(|one| one == name));
            let alternatives = field.alternatives();
            rows.push(Parameter {
                name: format!("{prefix}{name}"),
                presence: match &node["default"] {
                    _ if is_required => "required".into(),
                    Value::Null => "optional".into(),
                    default => format!("default {default}"),
                },
                kind: field.kind(2),
                bounds: alternatives.iter().flat_map(|one| one.bounds()).collect::<Vec<_>>().join(", "),
                description: node["description"].as_str().unwrap_or_default().into(),
            });
            for one in alternatives {
                one.add_rows(&format!("{prefix}{name}."), depth - 1, rows);
                one.at(&one.node["items"]).resolved().add_rows(&format!("{prefix}{name}[]."), depth - 1, rows);
            }
        }
    }

    fn kind(self, depth: usize) -> String {
        let word = |one: Self| match (one.node["format"].as_str(), one.node["type"].as_str()) {
            (_, Some("array")) if depth > 0 && one.node["items"].is_object() => {
                format!("list of {}", one.at(&one.node["items"]).kind(depth - 1))
            }
            (_, Some("array")) => "list".into(),
            (format, kind) => format.or(kind).unwrap_or("any").into(),
        };
        self.alternatives().into_iter().map(word).collect::<Vec<_>>().join(" or ")
    }

    fn bounds(self) -> Vec<String> {
        let node = self.node;
        let mut parts = Vec::new();
        for (low, high, unit) in
            [("minimum", "maximum", ""), ("minLength", "maxLength", " chars"), ("minItems", "maxItems", " items")]
        {
            match (node.get(low), node.get(high)) {
                (Some(low), Some(high)) => parts.push(format!("{low} to {high}{unit}")),
                (Some(low), None) => parts.push(format!("{low} or more{unit}")),
                (None, Some(high)) => parts.push(format!("at most {high}{unit}")),
                (None, None) => {}
            }
        }
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        for (key, words) in [
            ("exclusiveMinimum", "above"),
            ("exclusiveMaximum", "below"),
            ("multipleOf", "a multiple of"),
            ("pattern", "matches"),
            ("const", "always"),
        ] {
            parts.extend(node.get(key).map(|value| format!("{words} {}", plain(value))));
        }
        let choices = node["enum"].as_array().or(self.at(&node["items"]).resolved().node["enum"].as_array());
        parts.extend(choices.map(|choices| choices.iter().map(plain).collect::<Vec<_>>().join(" | ")));
        parts
    }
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
    fn a_model_that_holds_itself_ends() {
        assert_eq!(rows(json!({ "type": "object", "properties": { "next": { "$ref": "#" } } })).len(), DEPTH);
    }
}
