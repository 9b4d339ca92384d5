//! Finds the definitions inside whatever request, result or list was given.

use serde_json::{Map, Value};

use super::{Definition, parameters};
use crate::finding::words::{list, quoted};
use crate::recipe::import::{Effect, ImportError};

/// The keys under which a provider puts its definitions, or the next envelope.
const ENVELOPES: [&str; 12] = [
    "result",
    "tools",
    "functions",
    "function",
    "functionDeclarations",
    "function_declarations",
    "functionSchema",
    "toolConfig",
    "toolSpec",
    "config",
    "response_format",
    "json_schema",
];
/// The keys of an envelope that only serve the protocol.
const PROTOCOL_KEYS: [&str; 4] = ["jsonrpc", "id", "type", "nextCursor"];
const PARAMETER_KEYS: [&str; 12] = [
    "parameters",
    "input_schema",
    "inputSchema",
    "parametersJsonSchema",
    "parameters_json_schema",
    "parameter_definitions",
    "parameterDefinitions",
    "arguments",
    "args",
    "args_schema",
    "params",
    "schema",
];
/// The other keys that a provider's definition is known to have.
const DEFINITION_KEYS: [&str; 8] =
    ["name", "description", "type", "title", "strict", "annotations", "outputSchema", "cache_control"];

type Object = Map<String, Value>;

/// The definitions, and notes on what was around them.
pub fn definitions(json: &Value) -> Result<(Vec<Definition<'_>>, Vec<String>), ImportError> {
    let mut search = DefinitionSearch::default();
    search.visit(json, false)?;
    if search.found.is_empty() {
        return Err(ImportError::NoDefinitions);
    }
    if !search.unread.is_empty() {
        let keys = Vec::from_iter(search.unread.into_iter().map(quoted));
        search.notes.push(format!("These keys outside the definitions were not read: {}.", list(&keys)));
    }
    Ok((search.found, search.notes))
}

#[derive(Default)]
struct DefinitionSearch<'a> {
    found: Vec<Definition<'a>>,
    notes: Vec<String>,
    unread: std::collections::BTreeSet<&'a str>,
}

impl<'a> DefinitionSearch<'a> {
    /// The recursion is as deep as the JSON, which its parser limits.
    fn visit(&mut self, json: &'a Value, is_enveloped: bool) -> Result<(), ImportError> {
        let object = match json {
            Value::Array(items) => return items.iter().try_for_each(|item| self.visit(item, is_enveloped)),
            Value::Object(object) => object,
            _ => {
                self.notes.push(format!("{} was left out: it is not a definition.", quoted(&json.to_string())));
                return Ok(());
            }
        };
        let text = |key| object.get(key).and_then(Value::as_str);
        let parameters_key = PARAMETER_KEYS.into_iter().find(|&key| !json[key].is_null());
        // A `package.json` has a name and a description too, but its other keys give it away.
        let is_plausible = parameters_key.is_some() || is_enveloped || object.keys().all(|key| is_definition_key(key));
        if parameters_key.is_none() && object.iter().any(is_envelope) {
            self.open(object)?;
        } else if parameters_key.is_none() && json["properties"].is_object() {
            self.found.push(bare_schema(json));
        } else if let Some(kind) = text("type").filter(|&kind| kind != "function" && parameters_key.is_none()) {
            let name = quoted(text("name").unwrap_or(kind));
            self.notes.push(format!("{name} was left out: it is not a function with arguments."));
        } else if let Some(name) = text("name").filter(|_| is_plausible) {
            self.found.push(definition(name, object, parameters_key));
        } else if is_plausible && (parameters_key.is_some() || text("description").is_some()) {
            return Err(ImportError::UnnamedDefinition(self.found.len() + 1));
        } else {
            self.unread.extend(object.keys().map(String::as_str));
        }
        Ok(())
    }

    fn open(&mut self, envelope: &'a Object) -> Result<(), ImportError> {
        if envelope.get("nextCursor").is_some_and(Value::is_string) {
            self.notes.push("The server has more tools than this page of its list. Import the next page too.".into());
        }
        for member @ (key, value) in envelope {
            if is_envelope(member) {
                // Many other files have a `config` or a `result` with a name in it.
                self.visit(value, !matches!(key.as_str(), "config" | "result"))?;
            } else if !PROTOCOL_KEYS.contains(&key.as_str()) && !value.is_null() {
                self.unread.insert(key);
            }
        }
        Ok(())
    }
}

fn is_envelope((key, value): (&String, &Value)) -> bool {
    ENVELOPES.contains(&key.as_str()) && (value.is_array() || value.is_object())
}

fn is_definition_key(key: &str) -> bool {
    DEFINITION_KEYS.contains(&key) || PARAMETER_KEYS.contains(&key)
}

fn bare_schema(schema: &Value) -> Definition<'_> {
    Definition {
        name: schema["name"].as_str().or(schema["title"].as_str()).unwrap_or("imported_tool"),
        description: schema["description"].as_str().unwrap_or_default(),
        parameters: Some(std::borrow::Cow::Borrowed(schema)),
        ..Definition::default()
    }
}

fn definition<'a>(name: &'a str, object: &'a Object, parameters_key: Option<&str>) -> Definition<'a> {
    let text = |key: &str| object.get(key).and_then(Value::as_str).filter(|text| !text.trim().is_empty());
    let description_key = ["description", "desc", "title"].into_iter().find(|key| text(key).is_some());
    let is_read = |key: &str| ["name", "type"].contains(&key) || [parameters_key, description_key].contains(&Some(key));
    let mut unread = Vec::new();
    for (key, value) in object.iter().filter(|&(key, value)| !is_read(key) && !value.is_null() && value != "") {
        match value.as_object().filter(|_| key == "annotations") {
            Some(hints) => unread.extend(hints.keys().map(|hint| format!("{key}.{hint}"))),
            None => unread.push(key.clone()),
        }
    }
    Definition {
        name,
        description: description_key.and_then(text).unwrap_or_default(),
        parameters: parameters_key.map(|key| parameters::json_schema(&object[key])),
        effect: object.get("annotations").map_or(Effect::Unknown, Effect::from_mcp_annotations),
        unread,
    }
}

impl Effect {
    pub(in crate::recipe::import) fn from_mcp_annotations(annotations: &Value) -> Self {
        match ["readOnlyHint", "destructiveHint"].map(|hint| annotations[hint].as_bool()) {
            [Some(true), _] => Self::Reads,
            [_, Some(true)] => Self::Deletes,
            [Some(false), _] => Self::Writes,
            [None, _] => Self::Unknown,
        }
    }
}
