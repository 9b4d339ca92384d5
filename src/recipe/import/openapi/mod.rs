//! OpenAPI 3 and Swagger 2 documents. Each operation becomes a tool that calls its API.
//!
//! Real documents are large and break the specification in many ways. So nothing is parsed until it is needed, and a
//! fault costs only the operations that it is in.

mod apis;
mod body;
mod draft;
mod error;
mod lazy;
mod media;
mod names;
mod operation;
mod parameters;
mod path;
mod responses;
mod security;
mod servers;

use std::cell::OnceCell;

use self::draft::Draft;
pub use self::error::OpenApiError;
use self::error::Unsupported;
use self::lazy::LazyJson;
use self::operation::{Operation, list, scalar_text, text};
use self::security::Security;
use super::ledger::Notes;
use super::schema::pointer;
use super::{Candidate, Effect, Endpoint, Format, FormatReader, ImportError, Listing, Selection, estimate_tokens};
use crate::finding::words::{count, quoted};
use crate::recipe::design::{Design, Method, Tool};
use crate::recipe::text::tidy;

const METHODS: [&str; 9] = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
const MAX_OPERATIONS: usize = 25_000;
/// A path that refers to another takes a few bytes, and as much work as that one.
const MAX_REPEATED_PARAMETERS: usize = 250_000;
/// The work on schemas that all the operations share, and the least and the most that one of them gets.
const TOTAL_BUDGET: usize = 400_000_000;
const OPERATION_BUDGETS: (usize, usize) = (60_000, 2_000_000);

pub struct OpenApi {
    document: LazyJson,
    version: String,
    entries: Vec<NamedEndpoint>,
    /// The references of the paths that are not in this document.
    missing_paths: Vec<String>,
    understates_security: OnceCell<bool>,
}

struct NamedEndpoint {
    endpoint: Endpoint,
    /// The tool's name.
    name: String,
}

impl OpenApi {
    /// `None` for anything but JSON that declares itself such a document.
    pub fn read(json: &str) -> Option<Result<Self, OpenApiError>> {
        let document = LazyJson::parse(json)?;
        let version =
            ["openapi", "swagger", "swaggerVersion"].into_iter().find_map(|key| scalar_text(document.get(key)))?;
        Some(Self::new(document, version))
    }

    fn new(document: LazyJson, version: String) -> Result<Self, OpenApiError> {
        if !matches!(version.split('.').next(), Some("2" | "3")) {
            return Err(OpenApiError::UnknownVersion(version));
        }
        let (mut entries, mut missing_paths, mut repeated) = (Vec::new(), Vec::new(), 0);
        for (path, item) in document.member("paths").into_iter().flat_map(LazyJson::members) {
            let Some(resolved) = path_item(&document, path) else {
                missing_paths.push(text(item.get("$ref")).to_owned());
                continue;
            };
            for (method, fields) in resolved.members().filter(|(key, _)| METHODS.contains(key)) {
                if item.member("$ref").is_some() {
                    repeated += list(fields.get("parameters")).len() + list(resolved.get("parameters")).len();
                }
                let endpoint = Endpoint { method: method.to_ascii_uppercase(), path: path.into() };
                entries.push(NamedEndpoint { endpoint, name: String::new() });
            }
            if entries.len() > MAX_OPERATIONS {
                return Err(OpenApiError::TooManyOperations);
            }
            if repeated > MAX_REPEATED_PARAMETERS {
                return Err(OpenApiError::TooManyRepeatedParameters);
            }
        }
        if entries.is_empty() {
            return Err(missing_paths.pop().map_or(OpenApiError::NoOperations, OpenApiError::PathsInOtherFiles));
        }
        let mut reader = Self { document, version, entries, missing_paths, understates_security: OnceCell::new() };
        let names = names::tool_names(&Vec::from_iter(reader.operations()));
        reader.entries.iter_mut().zip(names).for_each(|(entry, name)| entry.name = name);
        Ok(reader)
    }

    fn operation(&self, index: usize) -> Operation<'_> {
        let endpoint = &self.entries[index].endpoint;
        let path_item = path_item(&self.document, &endpoint.path).expect("the entry was found there");
        let fields = path_item.member(&endpoint.method.to_ascii_lowercase()).expect("the entry was found there");
        Operation { document: &self.document, endpoint, path_item, fields }
    }

    fn operations(&self) -> impl Iterator<Item = Operation<'_>> {
        (0..self.entries.len()).map(|index| self.operation(index))
    }

    fn title(&self) -> String {
        tidy(text(&self.document.get("info")["title"]))
    }

    /// Adds the method and the path to each description that several tools have.
    fn tell_apart(&self, tools: &mut [Tool], selection: &Selection) {
        let descriptions = Vec::from_iter(tools.iter().map(|tool| tool.description.clone()));
        for (tool, &index) in tools.iter_mut().zip(&selection.candidates) {
            if descriptions.iter().filter(|&other| *other == tool.description).count() > 1 {
                tool.description += &format!(" ({})", self.entries[index].endpoint);
            }
        }
    }

    fn draft(&self, index: usize) -> Result<Draft, Unsupported> {
        let operation = self.operation(index);
        let mut security = Security::of(operation)?;
        // A key goes to an operation's own server only where the document asks for that.
        let has_own_server = [operation.fields, operation.path_item].iter().any(|it| it.member("servers").is_some());
        if security.schemes.is_empty()
            && !has_own_server
            && *self.understates_security.get_or_init(|| security::is_understated(self.operations()))
        {
            security = Security::usual(operation);
        }
        let budget = (TOTAL_BUDGET / self.entries.len()).clamp(OPERATION_BUDGETS.0, OPERATION_BUDGETS.1);
        Draft::new(operation, &self.entries[index].name, &security, budget)
    }
}

impl FormatReader for OpenApi {
    fn listing(&self) -> Listing {
        let candidate = |(operation, entry): (Operation, &NamedEndpoint)| Candidate {
            name: entry.name.clone(),
            id: operation.id().into(),
            endpoint: Some(entry.endpoint.clone()),
            tags: operation.tags(),
            effect: operation.effect(),
            ..Candidate::default()
        };
        let candidates = self.operations().zip(&self.entries).map(candidate).collect();
        Listing { format: Format::OpenApi { version: self.version.clone() }, title: self.title(), candidates }
    }

    fn examine(&self, index: usize, candidate: &mut Candidate) {
        candidate.summary = self.operation(index).summary();
        match self.draft(index) {
            Ok(Draft { tool, .. }) => {
                candidate.tokens = estimate_tokens(&tool);
                // OPTIONS is there for browsers.
                candidate.preselected = candidate.effect == Effect::Reads && tool.request.method != Method::Options;
            }
            Err(reason) => candidate.unsupported = Some(reason.to_string()),
        }
    }

    fn import(&self, selection: &Selection, design: &mut Design, notes: &mut Vec<String>) -> Result<(), ImportError> {
        let (mut tools, mut destinations, mut tool_notes) = (Vec::new(), Vec::new(), Notes::default());
        for &index in &selection.candidates {
            let Draft { mut tool, destination, notes } = self.draft(index).map_err(|reason| {
                ImportError::Unsupported { name: self.entries[index].name.clone(), reason: reason.to_string() }
            })?;
            tool.response.schema_sample = responses::sample(self.operation(index));
            tools.push(tool);
            destinations.push(destination);
            tool_notes.append(notes);
        }
        self.tell_apart(&mut tools, selection);
        apis::add_tools(&self.title(), tools, &destinations, design, notes);
        if let [first, ..] = &self.missing_paths[..] {
            let paths = count(self.missing_paths.len(), "path");
            notes.push(format!("{paths} could not be listed: {} is not in this document.", quoted(first)));
        }
        notes.extend(tool_notes.into_sentences());
        Ok(())
    }
}

/// The operations of a path, which may be a reference to another's.
fn path_item<'a>(document: &'a LazyJson, path: &str) -> Option<&'a LazyJson> {
    let item = document.member("paths")?.member(path)?;
    let Some(reference) = item.get("$ref").as_str() else { return Some(item) };
    document.descend(&pointer(reference)?).and_then(|(target, rest)| rest.is_empty().then_some(target))
}
