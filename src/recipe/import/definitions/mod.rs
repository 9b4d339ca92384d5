//! Tool definitions: a name, a description and a JSON Schema, in the form of any provider or of MCP.

mod find;
mod parameters;

use std::borrow::Cow;

use indexmap::IndexMap;
use serde_json::Value;

use super::convert::Converter;
use super::prose::{says, sentences};
use super::{Candidate, Effect, Format, ImportError, Listing, Reader, Selection, estimate_tokens, naming};
use crate::finding::words::{clipped, count, quoted, quoted_list};
use crate::recipe::design::{Design, Tool};
use crate::recipe::text::tidy;

const SUMMARY_LENGTH: usize = 120;

/// One tool as its source describes it.
#[derive(Default)]
pub struct Definition<'a> {
    pub name: &'a str,
    pub description: &'a str,
    /// The JSON Schema of the arguments.
    pub parameters: Option<Cow<'a, Value>>,
    pub effect: Effect,
    pub tags: Vec<String>,
    /// The keys that a tool has no place for.
    pub unread: Vec<String>,
}

pub struct Definitions {
    entries: Vec<Entry>,
    /// Notes on the source as a whole.
    notes: Vec<String>,
}

struct Entry {
    candidate: Candidate,
    tool: Tool,
    notes: Vec<String>,
    unread: Vec<String>,
}

impl Definitions {
    pub fn read(json: &Value) -> Result<Self, ImportError> {
        let (definitions, notes) = find::definitions(json)?;
        Ok(Self::new(definitions, json, notes))
    }

    /// References are looked up in a definition's own schema, and then in `document`.
    fn new(definitions: Vec<Definition>, document: &Value, notes: Vec<String>) -> Self {
        let names = naming::unique_names(&Vec::from_iter(definitions.iter().map(|each| each.name)), &[]);
        // One converter serves them all, so that its limit on work holds for the whole source.
        let mut converter = Converter::default();
        let convert = |(definition, name)| Entry::new(definition, name, document, &mut converter);
        Self { entries: definitions.into_iter().zip(names).map(convert).collect(), notes }
    }
}

impl Entry {
    fn new(definition: Definition, name: String, document: &Value, converter: &mut Converter) -> Self {
        let Definition { name: id, description, parameters, effect, tags, unread } = definition;
        let mut notes = Vec::from_iter((id != name).then(|| naming::renaming_note(id, &name)));
        let mut tool = Tool { name: name.clone(), description: tidy(description), ..Tool::default() };
        let mut unsupported = None;
        match parameters.map(|schema| schema.is_object().then(|| converter.parameters(&schema, document, &name))) {
            Some(Some(Ok(object))) => {
                let news = Some(tidy(&object.description)).filter(|text| !says(&tool.description, text));
                tool.description = sentences([tool.description, news.unwrap_or_default()]);
                (tool.arguments, tool.others) = (object.fields, object.others);
            }
            Some(Some(Err(error))) => unsupported = Some(error.to_string()),
            Some(None) => unsupported = Some("Its parameters are not a JSON Schema object.".into()),
            None => {}
        }
        notes.extend(std::mem::take(&mut converter.ledger.notes).into_sentences());
        let candidate = Candidate {
            name,
            id: id.into(),
            endpoint: None,
            tags,
            summary: clipped(tool.description.split_inclusive(". ").next().unwrap_or_default().trim(), SUMMARY_LENGTH),
            effect,
            tokens: estimate_tokens(&tool),
            // The author still writes the body of each, so even a tool that is meant to write does nothing yet.
            preselected: unsupported.is_none(),
            unsupported,
        };
        Self { candidate, tool, notes, unread }
    }
}

impl Reader for Definitions {
    fn listing(&self) -> Listing {
        let candidates = self.entries.iter().map(|entry| entry.candidate.clone()).collect();
        Listing { format: Format::ToolDefinitions, candidates, ..Listing::default() }
    }

    fn import(&self, selection: &Selection, design: &mut Design, notes: &mut Vec<String>) -> Result<(), ImportError> {
        notes.extend_from_slice(&self.notes);
        let mut tools_by_unread_key: IndexMap<&str, Vec<&str>, rustc_hash::FxBuildHasher> = IndexMap::default();
        for Entry { tool, notes: own_notes, unread, .. } in selection.candidates.iter().map(|&at| &self.entries[at]) {
            design.tools.push(tool.clone());
            notes.extend_from_slice(own_notes);
            unread.iter().for_each(|key| tools_by_unread_key.entry(key).or_default().push(&tool.name));
        }
        for (key, tools) in tools_by_unread_key {
            let is_in_all = tools.len() > 1 && tools.len() == selection.candidates.len();
            let tools = if is_in_all { format!("All {}", count(tools.len(), "tool")) } else { quoted_list(&tools) };
            notes.push(format!("{tools}: {} was left out, since a Smarter tool has no place for it.", quoted(key)));
        }
        Ok(())
    }
}
