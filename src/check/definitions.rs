//! Checks the finished tool definitions, however they were found, against what LLMs and their providers need.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::finding::Finding;
use crate::finding::rules::definitions as rule;
use crate::finding::words::{quoted, quoted_list};
use crate::manifest::{self, EntryPoint};
use crate::platform::{Tool, placeholders};
use crate::schema::Schema;

const MOST_TOOLS_FOR_OPENAI: usize = 128;
const LONGEST_NAME_FOR_ANTHROPIC: usize = 64;

/// `entry_points` are the manifest's, in the order of `tools`.
pub fn review(tools: &[Tool], entry_points: &[EntryPoint]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut described = BTreeMap::new();
    for (position, (tool, entry)) in tools.iter().zip(entry_points).enumerate() {
        let name = quoted(tool.name.as_ref().unwrap_or(&entry.class));
        let schema = tool.parameters.iter().flat_map(|schema| rejections(&name, Schema::new(schema)));
        let wording = tool.description.as_ref().and_then(|text| description(&name, text, &mut described));
        let count = (position == MOST_TOOLS_FOR_OPENAI).then(|| too_many(tools.len()));
        findings.extend(schema.chain(wording).chain(count).map(|it| it.at(manifest::PATH, entry.span.clone())));
    }
    findings
}

/// `described` has the tools before this one, by their descriptions.
fn description(tool: &str, text: &str, described: &mut BTreeMap<String, String>) -> Option<Finding> {
    if placeholders::is_description(text) {
        let help = "Write a docstring that says what the tool does, and when the LLM should use it.";
        let message = format!("The description of {tool} is still a placeholder.");
        return Some(Finding::new(&rule::DESCRIPTION_PLACEHOLDER, message, help));
    }
    let first = described.entry(text.trim_end_matches('.').to_lowercase()).or_insert_with(|| tool.into());
    let help = "Say in each docstring what sets the tool apart. A class without one inherits that of its base.";
    let message = format!("{tool} has the same description as {first}.");
    (first != tool).then(|| Finding::new(&rule::DESCRIPTION_REPEATED, message, help))
}

fn too_many(count: usize) -> Finding {
    let message = format!("OpenAI takes at most {MOST_TOOLS_FOR_OPENAI} tools in a request, and here are {count}.");
    Finding::new(&rule::PROVIDER_REJECTS, message, "Split the extension: an LLMClient gets all of its tools at once.")
}

fn rejections(tool: &str, schema: Schema) -> Vec<Finding> {
    let present = |keywords: &[&'static str]| keywords.iter().copied().find(|keyword| schema.get(keyword).is_some());
    let top_level = present(&["oneOf", "anyOf", "allOf"])
        .map(|keyword| ("OpenAI and Anthropic reject", keyword))
        .or(present(&["enum", "const", "not"]).map(|keyword| ("OpenAI rejects", keyword)));
    let arguments = schema.properties().map(|(name, _)| name);
    let odd_names: Vec<&str> = arguments.filter(|name| !is_name_for_anthropic(name)).collect();
    let (arrays, patterns) =
        (properties_where(schema, is_array_without_items), properties_where(schema, has_unicode_class));

    let mut findings = Vec::new();
    let mut reject = |who: &str, cause: String, help: &str| {
        findings.push(Finding::new(&rule::PROVIDER_REJECTS, format!("{who} the schema of {tool}: {cause}."), help));
    };
    if let Some((who, keyword)) = top_level {
        let help = "Make the arguments one plain model, and check how its fields go together in a `model_validator`.";
        reject(who, format!("it has `{keyword}` at the top level"), help);
    }
    if !arrays.is_empty() {
        let help = "A tuple of fixed length gives such an array. Use a `list` with `min_length` and `max_length`, or \
            a model with a field for each part.";
        reject("OpenAI rejects", format!("an array has no `items`, in {}", quoted_list(&arrays)), help);
    }
    if !patterns.is_empty() {
        let help = "Write the characters as a range, or check them in a `field_validator`.";
        reject("OpenAI and Vertex AI reject", format!("a pattern uses `\\p`, in {}", quoted_list(&patterns)), help);
    }
    if !odd_names.is_empty() {
        let help = "Use at most 64 ASCII letters, digits, `_`, `.` and `-`. Translate to an API's own names in `call`.";
        reject(
            "Anthropic and Bedrock reject",
            format!("an argument cannot be named {}", quoted_list(&odd_names)),
            help,
        );
    }
    findings
}

/// The names of the properties in which some schema passes a test.
fn properties_where<'a>(root: Schema<'a>, test: fn(&Json) -> bool) -> Vec<&'a str> {
    let title = root.json["title"].as_str().unwrap_or("the arguments");
    let passing = root.descendants().into_iter().filter(|(_, schema)| test(schema));
    let mut names: Vec<_> = passing.map(|(name, _)| name.unwrap_or(title)).collect();
    names.dedup();
    names
}

fn is_array_without_items(schema: &Json) -> bool {
    let kind = &schema["type"];
    let is_array = kind == "array" || kind.as_array().is_some_and(|kinds| kinds.iter().any(|kind| kind == "array"));
    is_array && schema.get("items").is_none()
}

fn has_unicode_class(schema: &Json) -> bool {
    let unescaped = schema["pattern"].as_str().unwrap_or_default().replace("\\\\", "");
    unescaped.contains("\\p") || unescaped.contains("\\P")
}

fn is_name_for_anthropic(name: &str) -> bool {
    (1..=LONGEST_NAME_FOR_ANTHROPIC).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
}
