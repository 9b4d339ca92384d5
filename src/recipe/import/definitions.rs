//! Finds the definitions inside whatever request, result or list was pasted.

use serde_json::Value;

use crate::finding::words::quoted;

const ENVELOPES: [&str; 5] = ["result", "tools", "functions", "function", "functionDeclarations"];
const SCHEMA_KEYS: [&str; 4] = ["parameters", "input_schema", "inputSchema", "schema"];

pub struct Definition<'a> {
    pub name: &'a str,
    pub description: &'a str,
    /// The JSON Schema of the arguments.
    pub parameters: Option<&'a Value>,
}

pub fn find<'a>(json: &'a Value, notes: &mut Vec<String>) -> Result<Vec<Definition<'a>>, String> {
    let mut found = Vec::new();
    collect(json, &mut found, notes)?;
    if found.is_empty() {
        return Err("This holds no function definition, Anthropic tool or MCP tool.".into());
    }
    Ok(found)
}

/// The recursion is as deep as the JSON, which its parser limits.
fn collect<'a>(json: &'a Value, found: &mut Vec<Definition<'a>>, notes: &mut Vec<String>) -> Result<(), String> {
    let text = |key| json.get(key).and_then(Value::as_str);
    let is_envelope = |inner: &&Value| inner.is_array() || inner.is_object();
    let inner: Vec<&Value> = ENVELOPES.iter().filter_map(|key| json.get(key)).filter(is_envelope).collect();
    let parameters = SCHEMA_KEYS.iter().find_map(|key| json.get(key).filter(|schema| !schema.is_null()));
    let description = text("description").unwrap_or_default();
    if let Some(items) = json.as_array() {
        items.iter().try_for_each(|item| collect(item, found, notes))?;
    } else if !inner.is_empty() {
        if text("nextCursor").is_some() {
            notes.push("The server has more tools than this page of its list. Import the next page too.".into());
        }
        inner.into_iter().try_for_each(|inner| collect(inner, found, notes))?;
    } else if json.get("properties").is_some() && parameters.is_none() {
        let name = text("name").or(text("title")).unwrap_or("imported_tool");
        found.push(Definition { name, description, parameters: Some(json) });
    } else if let Some(kind) = text("type").filter(|&kind| kind != "function" && parameters.is_none()) {
        notes.push(format!(
            "{} was left out: it is not a function with arguments.",
            quoted(text("name").unwrap_or(kind))
        ));
    } else if let Some(name) = text("name") {
        if parameters.is_some_and(|schema| !schema.is_object()) {
            return Err(format!("The parameters of {} must be a JSON Schema object.", quoted(name)));
        }
        if json.get("outputSchema").is_some() {
            notes.push(format!("{}: `outputSchema` was left out, since Smarter has no such thing.", quoted(name)));
        }
        found.push(Definition { name, description, parameters });
    } else if parameters.is_some() || !description.is_empty() {
        return Err(format!("Definition number {} has no name.", found.len() + 1));
    } else {
        notes.push("An entry that is no definition was left out.".into());
    }
    Ok(())
}
