//! Turns the ways of listing arguments that are not JSON Schema into JSON Schema.

use std::borrow::Cow;

use serde_json::{Map, Value, json};

/// The keywords of a JSON Schema whose value is itself a schema, and so looks like a described argument.
const SCHEMA_KEYWORDS: [&str; 4] = ["additionalProperties", "unevaluatedProperties", "propertyNames", "not"];
/// `List[List[…]]` is followed this far.
const MAX_TYPE_DEPTH: usize = 8;

pub fn json_schema(parameters: &Value) -> Cow<'_, Value> {
    match parameters {
        // Docker's catalog lists the arguments.
        Value::Array(arguments) if arguments.iter().all(|argument| argument["name"].is_string()) => {
            let marks_required = arguments.iter().any(|argument| argument["required"] == true);
            let named = arguments.iter().filter_map(|argument| Some((argument["name"].as_str()?, argument)));
            Cow::Owned(object_schema(named, !marks_required))
        }
        // Bedrock's Converse API wraps the schema.
        Value::Object(members) if members.len() == 1 && is_wrapped_schema(&parameters["json"]) => {
            Cow::Borrowed(&parameters["json"])
        }
        // Cohere and Bedrock's agents map each name to its type and description.
        Value::Object(arguments) if !arguments.is_empty() && arguments.iter().all(is_described_argument) => {
            Cow::Owned(object_schema(arguments.iter().map(|(name, argument)| (name.as_str(), argument)), false))
        }
        // Some APIs take the schema as JSON text.
        Value::String(text) if let Ok(schema @ Value::Object(_)) = serde_json::from_str(text) => {
            Cow::Owned(json_schema(&schema).into_owned())
        }
        _ => Cow::Borrowed(parameters),
    }
}

fn is_wrapped_schema(schema: &Value) -> bool {
    schema.is_object() && (schema["type"].is_null() || schema["type"] == "object")
}

fn is_described_argument((name, argument): (&String, &Value)) -> bool {
    argument["type"].is_string() && !SCHEMA_KEYWORDS.contains(&name.as_str())
}

fn object_schema<'a>(arguments: impl Iterator<Item = (&'a str, &'a Value)>, is_required_by_default: bool) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (name, argument) in arguments {
        let mut schema = argument["type"].as_str().map_or_else(Map::new, |name| type_schema(name, 0));
        for (key, value) in argument.as_object().into_iter().flatten() {
            let key = match key.as_str() {
                "name" | "optional" => continue,
                "type" if value.is_string() => continue,
                "required" if value.is_boolean() => continue,
                "desc" => "description",
                other => other,
            };
            schema.insert(key.into(), value.clone());
        }
        let said = argument["required"].as_bool().or(argument["optional"].as_bool().map(|is_optional| !is_optional));
        if said.unwrap_or(is_required_by_default && !schema.contains_key("default")) {
            required.push(name);
        }
        properties.insert(name.into(), schema.into());
    }
    json!({ "type": "object", "properties": properties, "required": required })
}

/// Takes JSON Schema's names, and Python's, which Cohere uses: `str`, `List[int]`, `Dict[str, float]`.
fn type_schema(name: &str, depth: usize) -> Map<String, Value> {
    let (outer, inner) = match name.trim().strip_suffix(']').and_then(|name| name.split_once('[')) {
        Some((outer, inner)) => (outer, Some(inner).filter(|_| depth < MAX_TYPE_DEPTH)),
        None => (name.trim(), None),
    };
    let part = |name: Option<&str>| name.map_or_else(Map::new, |name| type_schema(name, depth + 1));
    let schema = match outer.to_ascii_lowercase().as_str() {
        "" | "any" => json!({}),
        "str" => json!({ "type": "string" }),
        "int" => json!({ "type": "integer" }),
        "float" => json!({ "type": "number" }),
        "bool" => json!({ "type": "boolean" }),
        "list" | "set" | "array" => json!({ "type": "array", "items": part(inner) }),
        "dict" => {
            let values = inner.and_then(|pair| Some(pair.split_once(',')?.1));
            json!({ "type": "object", "additionalProperties": part(values) })
        }
        "optional" => json!({ "anyOf": [part(inner), { "type": "null" }] }),
        other if other.contains('|') => {
            json!({ "anyOf": Vec::from_iter(other.split('|').map(|member| part(Some(member)))) })
        }
        other if inner == Some("") => json!({ "type": "array", "items": part(Some(other)) }),
        other => json!({ "type": other }),
    };
    schema.as_object().cloned().unwrap_or_default()
}
