//! Makes tools from what an author already has. Nothing else in `recipe` uses this module.
//!
//! A [`Source`] is read once and recognized. It lists its candidates, and imports a selection of them into a design.
//! Each format has a `FormatReader`. What holds for every format, such as that names do not clash, is done here.

mod annotations;
mod convert;
mod converted;
mod definitions;
mod error;
mod ledger;
mod listing;
mod naming;
mod openapi;
mod prose;
mod python;
mod repair;
mod schema;
mod tokens;
mod unions;
mod yaml;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use memchr::memchr;
use serde::{Deserialize, Serialize};

use self::definitions::ToolDefinitions;
pub use self::error::ImportError;
pub use self::ledger::SchemaError;
pub use self::listing::{Candidate, Effect, Endpoint, Format, Listing, Selection};
use self::openapi::OpenApi;
pub use self::openapi::OpenApiError;
use self::python::PythonFile;
pub use self::tokens::{estimate_tokens, tokens_in};
pub use self::yaml::YamlError;
use super::design::{Argument, Design, MAX_TOOLS, Tool, Work, identifies_service};
use crate::files;
use crate::finding::words::quoted;

pub const MAX_BYTES: usize = 32 << 20;

/// A file or a paste that tools can be made from.
///
/// ```
/// use toolsmith::recipe::Design;
/// use toolsmith::recipe::import::Source;
///
/// let source = Source::read(br#"[{"name": "tides"}, {"name": "moon"}]"#, "tools.json")?;
/// assert_eq!(source.listing().candidates.len(), 2);
/// let imported = source.import(&source.select(&["moon".into()])?, &Design::default())?;
/// assert_eq!(imported.design.tools[0].name, "moon");
/// # Ok::<(), toolsmith::recipe::import::ImportError>(())
/// ```
pub struct Source {
    reader: Box<dyn FormatReader>,
    /// The candidates before they are examined, which is enough to find one.
    outline: Listing,
    listing: OnceCell<Listing>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Imported {
    /// The design that was given, with the new tools at the end.
    pub design: Design,
    /// One sentence for each thing that was changed or could not be carried over.
    pub notes: Vec<String>,
}

/// A source in one format.
trait FormatReader {
    fn listing(&self) -> Listing;

    /// Fills in what takes long to find out about a candidate, if `listing` left that for later.
    fn examine(&self, _index: usize, _candidate: &mut Candidate) {}

    /// Appends a tool for each selected candidate, and whatever else the tools need. Every index is that of a
    /// supported candidate. Names and descriptions are made valid afterward.
    fn import(&self, selection: &Selection, design: &mut Design, notes: &mut Vec<String>) -> Result<(), ImportError>;

    /// Replaces the module that an earlier version of this source gave the design. Returns the index of each tool that
    /// calls it, with that of its candidate.
    fn replace_module(&self, _design: &mut Design, _notes: &mut Vec<String>) -> Vec<(usize, usize)> {
        Vec::new()
    }
}

impl Source {
    /// Recognizes the format by the content. A paste has an empty `file_name`.
    pub fn read(bytes: &[u8], file_name: &str) -> Result<Self, ImportError> {
        if bytes.len() > MAX_BYTES {
            return Err(ImportError::TooLarge);
        }
        let mut text =
            files::decode(bytes).filter(|text| memchr(0, text.as_bytes()).is_none()).ok_or(ImportError::NotText)?;
        if memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        let reader = recognize(unwrapped(&text), file_name)?;
        Ok(Self { outline: reader.listing(), reader, listing: OnceCell::new() })
    }

    pub fn listing(&self) -> &Listing {
        self.listing.get_or_init(|| self.examined(0..self.outline.candidates.len()).with_preselection_that_fits())
    }

    /// Whether an id names any candidate.
    pub fn has(&self, id: &str) -> bool {
        !self.outline.find(id).is_empty()
    }

    /// The candidates that these ids name, in their order, or the preselected ones if there are no ids.
    /// [`Listing::find`] says what an id is.
    pub fn select(&self, only: &[String]) -> Result<Selection, ImportError> {
        if only.is_empty() {
            return self.listing().select(only);
        }
        self.examined(only.iter().flat_map(|id| self.outline.find(id))).select(only)
    }

    /// Adds the selected candidates to a copy of `design`. Those that cannot work are left out, with a note.
    pub fn import(&self, selection: &Selection, design: &Design) -> Result<Imported, ImportError> {
        let mut notes = Vec::new();
        let selection = self.supported(selection, &mut notes)?;
        let existing = design.tools.len();
        if existing + selection.candidates.len() > MAX_TOOLS {
            return Err(ImportError::TooManyTools(existing + selection.candidates.len()));
        }
        let mut design = design.clone();
        self.reader.import(&selection, &mut design, &mut notes)?;
        let mut added = design.tools.split_off(existing);
        naming::make_valid(&mut added, &design.tools, &mut notes);
        for mut tool in repair::repair(added, &mut notes).map_err(ImportError::Schema)? {
            if tool.work != Work::Compute {
                tool.arguments.iter_mut().for_each(|argument| argument.visit(Argument::pin_api_name));
            }
            let path = design.path_without_credentials(&tool.request);
            if path != tool.request.path {
                let advice = "Send it as the API's authentication.";
                notes.push(format!("{}: a credential in its path was left out. {advice}", quoted(&tool.name)));
                tool.request.path = path;
            }
            design.tools.push(tool);
        }
        Ok(Imported { design, notes })
    }

    /// Brings the code and the tools that came from an earlier version of this Python file up to date, and says what
    /// changed. Tools and their arguments keep the names that the author gave them.
    pub fn refresh(&self, design: &mut Design) -> Vec<String> {
        let mut notes = Vec::new();
        for (tool, candidate) in self.reader.replace_module(design, &mut notes) {
            let Some(mut new) = self.alone(candidate).and_then(|mut alone| alone.tools.pop()) else { continue };
            let tool = &mut design.tools[tool];
            if has_same_definition(tool, &new) {
                continue;
            }
            for argument in &mut new.arguments {
                if let Some(old) = tool.arguments.iter().find(|old| old.api_name == argument.api_name) {
                    argument.name.clone_from(&old.name);
                }
            }
            (tool.description, tool.arguments) = (new.description, new.arguments);
            notes
                .push(format!("{} now has the description and the arguments that the file gives.", quoted(&tool.name)));
        }
        notes
    }

    /// Whether the design has this candidate's tool already, perhaps with a number after its name.
    pub fn is_in(&self, index: usize, design: &Design) -> bool {
        let Some(alone) = design.tools.first().and_then(|_| self.alone(index)) else { return false };
        let [tool] = &alone.tools[..] else { return false };
        // Unrelated services have operations in common, such as `GET /health`.
        let calls_same_api = |own: &Tool| {
            let Some((own, new)) = design.api(own.request.api).zip(alone.apis.first()) else { return true };
            let url = alone.base_url(new);
            own.has_title_of(new) || (identifies_service(url) && design.base_url(own) == url)
        };
        design.tools.iter().any(|own| {
            own.name.strip_prefix(&tool.name).is_some_and(|rest| rest.chars().all(|c| c == '_' || c.is_ascii_digit()))
                && has_same_definition(own, tool)
                && calls_same_api(own)
                && (own.request.method, &own.request.path) == (tool.request.method, &tool.request.path)
        })
    }

    /// What this candidate becomes when it is imported alone.
    fn alone(&self, index: usize) -> Option<Design> {
        self.import(&Selection { candidates: vec![index] }, &Design::default()).ok().map(|it| it.design)
    }

    /// The listing, in which only these candidates are complete.
    fn examined(&self, indexes: impl IntoIterator<Item = usize>) -> Listing {
        let mut listing = self.outline.clone();
        for index in BTreeSet::from_iter(indexes).into_iter().filter(|&index| index < self.outline.candidates.len()) {
            self.reader.examine(index, &mut listing.candidates[index]);
        }
        listing
    }

    /// The selection without repeats, and without the candidates that cannot work.
    fn supported(&self, selection: &Selection, notes: &mut Vec<String>) -> Result<Selection, ImportError> {
        let candidates = self.examined(selection.candidates.iter().copied()).candidates;
        let mut is_seen = vec![false; candidates.len()];
        let mut first_refusal = None;
        let mut supported = selection.clone();
        supported.candidates.retain(|&index| {
            let Some(candidate) = candidates.get(index).filter(|_| !is_seen[index]) else { return false };
            is_seen[index] = true;
            let Some(reason) = &candidate.unsupported else { return true };
            notes.push(format!("{} was left out. {reason}", quoted(&candidate.name)));
            first_refusal = first_refusal.take().or_else(|| candidate.refusal());
            false
        });
        if supported.candidates.is_empty() {
            return Err(first_refusal.unwrap_or(ImportError::NothingSelected));
        }
        Ok(supported)
    }
}

/// Arguments that the author has renamed are still the same.
fn has_same_definition(tool: &Tool, other: &Tool) -> bool {
    let [own_arguments, other_arguments] = [tool, other].map(|tool| {
        let mut arguments = tool.arguments.clone();
        for argument in &mut arguments {
            argument.visit(Argument::pin_api_name);
            argument.visit(|part| part.name.clear());
        }
        arguments
    });
    tool.description == other.description && own_arguments == other_arguments
}

fn recognize(text: &str, file_name: &str) -> Result<Box<dyn FormatReader>, ImportError> {
    if python::is_python(text, file_name) {
        return Ok(Box::new(PythonFile::read(text, file_name)?));
    }
    if text.trim_start().starts_with(['{', '[']) {
        return recognize_json(text);
    }
    // Nearly any line of text is YAML, but only a mapping or a list can be a source.
    let json = yaml::to_json(text).map_err(ImportError::Yaml)?;
    if json.starts_with(['{', '[']) { recognize_json(&json) } else { Err(ImportError::Unrecognized) }
}

fn recognize_json(text: &str) -> Result<Box<dyn FormatReader>, ImportError> {
    if let Some(document) = OpenApi::read(text) {
        return Ok(Box::new(document.map_err(ImportError::OpenApi)?));
    }
    let json = serde_json::from_str(text).map_err(|error| ImportError::NotJson(error.to_string()))?;
    Ok(Box::new(ToolDefinitions::read(&json)?))
}

/// What is in a Markdown code block, or in the event with which an MCP server answers over HTTP.
fn unwrapped(text: &str) -> &str {
    let trimmed = text.trim();
    if let Some(block) = trimmed.strip_prefix("```") {
        return block.trim_start_matches(char::is_alphanumeric).trim_end_matches('`');
    }
    let is_event_line = |line: &&str| ["event:", "id:", "retry:", "data:", ":"].iter().any(|key| line.starts_with(key));
    let mut event = trimmed.lines().filter(|line| !line.is_empty()).take_while(is_event_line);
    event.find_map(|line| line.strip_prefix("data:").filter(|data| data.trim().starts_with('{'))).unwrap_or(text)
}
