//! Estimates what a tool's definition adds to every prompt.

use crate::platform::limits;
use crate::recipe::design::{Argument, Tool};

/// The usual rule of thumb for English and for JSON.
const BYTES_PER_TOKEN: usize = 4;
/// The keys and punctuation of a definition without arguments.
const DEFINITION_BYTES: usize = 160;
/// The keys and punctuation of one schema, and of one of its rules.
const SCHEMA_BYTES: usize = 45;
const RULE_BYTES: usize = 13;
/// The alternative `null`, and the default that comes with it.
const NULL_BYTES: usize = 45;

pub fn estimate_tokens(tool: &Tool) -> usize {
    let text = 2 * tool.name.len() + tool.description.len().min(limits::DESCRIPTION_LENGTH);
    tokens_in(DEFINITION_BYTES + text + tool.arguments.iter().map(bytes).sum::<usize>())
}

pub fn tokens_in(bytes: usize) -> usize {
    bytes.div_ceil(BYTES_PER_TOKEN)
}

fn bytes(argument: &Argument) -> usize {
    let Argument { name, description, default, min, max, multiple_of, pattern, format, choices, .. } = argument;
    let rules = [default, min, max, multiple_of, pattern, format, choices].into_iter().filter(|rule| !rule.is_empty());
    let takes_null = argument.nullable || (!name.is_empty() && !argument.required && default.is_empty());
    let parts = argument.item.as_deref().into_iter().chain(&argument.fields).chain(&argument.options);
    // The name is there twice, since Pydantic also makes a title of it.
    SCHEMA_BYTES
        + 2 * name.len()
        + description.len()
        + rules.map(|rule| RULE_BYTES + rule.len()).sum::<usize>()
        + if takes_null { NULL_BYTES } else { 0 }
        + parts.map(bytes).sum::<usize>()
}
