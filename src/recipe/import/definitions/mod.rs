//! Tool definitions: a name, a description and a JSON Schema, in the form of any provider or of MCP.

mod find;
mod parameters;

use std::borrow::Cow;

use serde_json::Value;

use super::convert::Converter;
use super::converted::{ConvertedTool, ConvertedTools};
use super::prose::{says, sentences};
use super::{Effect, Format, FormatReader, ImportError, Listing, Selection};
use crate::recipe::design::{Design, Tool};
use crate::recipe::text::tidy;

/// One tool as its source describes it.
#[derive(Default)]
pub struct Definition<'a> {
    pub name: &'a str,
    pub description: &'a str,
    /// The JSON Schema of the arguments.
    pub parameters: Option<Cow<'a, Value>>,
    pub effect: Effect,
    /// The keys that a tool has no place for.
    pub unread: Vec<String>,
}

pub struct ToolDefinitions(ConvertedTools);

impl ToolDefinitions {
    pub fn read(json: &Value) -> Result<Self, ImportError> {
        let (definitions, notes) = find::definitions(json)?;
        // One converter serves them all, so that its limit on work holds for the whole source.
        let mut converter = Converter::default();
        let entries = definitions.into_iter().map(|definition| definition.into_entry(json, &mut converter));
        Ok(Self(ConvertedTools::new(entries.collect(), notes)))
    }
}

impl Definition<'_> {
    /// References are looked up in the definition's own schema, and then in `document`.
    pub fn into_entry(self, document: &Value, converter: &mut Converter) -> ConvertedTool {
        let Self { name, description, parameters, effect, unread } = self;
        let mut tool = Tool { name: name.into(), description: tidy(description), ..Tool::default() };
        let mut unsupported = None;
        match parameters.map(|schema| schema.is_object().then(|| converter.parameters(&schema, document, name))) {
            Some(Some(Ok(object))) => {
                let news = Some(tidy(&object.description)).filter(|text| !says(&tool.description, text));
                tool.description = sentences([tool.description, news.unwrap_or_default()]);
                (tool.arguments, tool.others) = (object.fields, object.others);
            }
            Some(Some(Err(error))) => unsupported = Some(error.to_string()),
            Some(None) => unsupported = Some("Its parameters are not a JSON Schema object.".into()),
            None => {}
        }
        let notes = std::mem::take(&mut converter.ledger.notes).into_sentences().collect();
        ConvertedTool { effect, unsupported, notes, unread, ..ConvertedTool::new(tool) }
    }
}

impl FormatReader for ToolDefinitions {
    fn listing(&self) -> Listing {
        Listing { format: Format::ToolDefinitions, candidates: self.0.candidates(), ..Listing::default() }
    }

    fn import(&self, selection: &Selection, design: &mut Design, notes: &mut Vec<String>) -> Result<(), ImportError> {
        design.tools.extend(self.0.tools(selection, notes));
        Ok(())
    }
}
