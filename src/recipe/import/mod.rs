//! Makes tools from OpenAI, Anthropic and MCP definitions. Nothing else in `recipe` uses this module.

mod convert;
mod definitions;
mod ledger;
mod repair;
mod schema;
mod unions;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::convert::Converter;
use self::definitions::Definition;
use super::derive;
use super::design::{MAX_TOOLS, Tool};
use super::text::{cut, tidy};
use crate::finding::words::quoted;
use crate::platform::{limits, names};

pub const MAX_BYTES: usize = 1024 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Imported {
    /// Together they make a design without errors.
    pub tools: Vec<Tool>,
    /// One sentence for each thing that was changed or could not be carried over.
    pub notes: Vec<String>,
}

/// The error is a sentence for the user.
pub fn read(bytes: &[u8]) -> Result<Imported, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("An import has at most {} MiB, and this is larger.", MAX_BYTES >> 20));
    }
    let text = str::from_utf8(bytes).map_err(|_| "This is not UTF-8 text. Save it as UTF-8, and try again.")?;
    let json: Value = serde_json::from_str(unwrapped(text)).map_err(|error| format!("This is not JSON: {error}."))?;
    let mut converter = Converter::default();
    let definitions = definitions::find(&json, &mut converter.ledger.notes)?;
    if definitions.len() > MAX_TOOLS {
        return Err(format!("An extension has at most {MAX_TOOLS} tools here, and this has {}.", definitions.len()));
    }
    let mut tools = Vec::new();
    for definition in &definitions {
        let name = name(definition, &definitions, &tools, &mut converter.ledger.notes);
        let description = description(definition, &name, &mut converter.ledger.notes);
        let (arguments, others) = converter.parameters(definition, &json, &name)?;
        tools.push(Tool { name, description, arguments, others, ..Tool::default() });
    }
    let tools = repair::repair(tools, &mut converter.ledger.notes)?;
    Ok(Imported { tools, notes: converter.ledger.notes })
}

/// The JSON in a Markdown code block, or in the event with which an MCP server answers over HTTP.
fn unwrapped(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    if let Some(block) = text.trim().strip_prefix("```") {
        return block.trim_start_matches(char::is_alphabetic).trim_end_matches('`');
    }
    text.lines().find_map(|line| line.strip_prefix("data:")).unwrap_or(text)
}

fn name(definition: &Definition, all: &[Definition], earlier: &[Tool], notes: &mut Vec<String>) -> String {
    let given = definition.name;
    let is_used = |name: &str| earlier.iter().any(|tool| tool.name == name);
    if names::is_tool_name(given) && !is_used(given) {
        return given.into();
    }
    let is_taken = |name: &str| is_used(name) || all.iter().any(|other| other.name == name);
    let plain = derive::tool_name(given).unwrap_or_else(|| "tool".into());
    let stem = if is_taken(&plain) { cut(&plain, limits::TOOL_NAME_LENGTH - 4) } else { &plain };
    let name = derive::numbered(stem, "_", &is_taken);
    let rule = "a tool's name is unique, and has up to 48 letters, digits and underscores";
    notes.push(format!("{} is now {}: {rule}.", quoted(given), quoted(&name)));
    name
}

fn description(definition: &Definition, name: &str, notes: &mut Vec<String>) -> String {
    let given = tidy(definition.description);
    if given.is_empty() {
        notes.push(format!("{} has no description, so one was made from its name. Write a better one.", quoted(name)));
        let words = derive::snake_case(name, limits::DESCRIPTION_LENGTH).unwrap_or_default().replace('_', " ");
        return format!("The {words} tool.");
    }
    let kept = cut(&given, limits::DESCRIPTION_LENGTH);
    if kept.len() < given.len() {
        notes.push(format!("{}: the description was cut to the 1,024 characters that Smarter keeps.", quoted(name)));
    }
    kept.trim_end().into()
}
