//! OpenAPI 3 and Swagger 2 documents. Each operation becomes a tool that calls its API.
//!
//! Real documents are large and break the specification in many ways. So nothing is parsed until it is needed, and a
//! fault costs only the operations that it is in.

mod apis;
mod body;
mod draft;
mod error;
mod media;
mod operation;
mod parameters;
mod path;
mod responses;
mod security;
mod servers;
mod tree;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use self::draft::Draft;
pub use self::error::OpenApiError;
use self::error::Unsupported;
use self::operation::{Operation, scalar_text, text};
use self::security::Security;
use self::tree::Tree;
use super::ledger::Notes;
use super::schema::pointer;
use super::{
    Candidate, Effect, Endpoint, Format, FormatReader, ImportError, Listing, Selection, estimate_tokens, naming,
};
use crate::finding::words::{count, quoted};
use crate::platform::limits;
use crate::recipe::derive;
use crate::recipe::design::{Auth, Design, Method};
use crate::recipe::text::tidy;

const METHODS: [&str; 9] = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
const MAX_OPERATIONS: usize = 25_000;
/// The work on schemas that all the operations share, and the least and the most that one of them gets.
const TOTAL_BUDGET: usize = 1_000_000_000;
const OPERATION_BUDGETS: (usize, usize) = (60_000, 3_000_000);

pub struct OpenApi {
    tree: Tree,
    version: String,
    entries: Vec<Entry>,
    /// The references of the paths that are not in this document.
    missing_paths: Vec<String>,
    understates_security: OnceCell<bool>,
}

struct Entry {
    endpoint: Endpoint,
    /// The tool's name.
    name: String,
}

impl OpenApi {
    /// `None` for anything but JSON that declares itself such a document.
    pub fn read(json: &str) -> Option<Result<Self, OpenApiError>> {
        let tree = Tree::parse(json).ok()?;
        let version =
            ["openapi", "swagger", "swaggerVersion"].into_iter().find_map(|key| scalar_text(tree.get(key)))?;
        Some(Self::new(tree, version))
    }

    fn new(tree: Tree, version: String) -> Result<Self, OpenApiError> {
        if !matches!(version.split('.').next(), Some("2" | "3")) {
            return Err(OpenApiError::UnknownVersion(version));
        }
        let (mut entries, mut missing_paths) = (Vec::new(), Vec::new());
        for (path, item) in tree.member("paths").into_iter().flat_map(Tree::members) {
            let Some(resolved) = path_item(&tree, path) else {
                missing_paths.push(text(item.get("$ref")).to_owned());
                continue;
            };
            for (method, _) in resolved.members().filter(|(key, _)| METHODS.contains(key)) {
                let endpoint = Endpoint { method: method.to_ascii_uppercase(), path: path.into() };
                entries.push(Entry { endpoint, name: String::new() });
            }
            if entries.len() > MAX_OPERATIONS {
                return Err(OpenApiError::TooManyOperations);
            }
        }
        if entries.is_empty() {
            return Err(missing_paths.pop().map_or(OpenApiError::NoOperations, OpenApiError::PathsInOtherFiles));
        }
        let mut document = Self { tree, version, entries, missing_paths, understates_security: OnceCell::new() };
        let names = document.tool_names();
        document.entries.iter_mut().zip(names).for_each(|(entry, name)| entry.name = name);
        Ok(document)
    }

    /// An id that several operations have says nothing about any of them, so those are named by their endpoints.
    fn tool_names(&self) -> Vec<String> {
        let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
        self.operations().for_each(|operation| *uses.entry(operation.id()).or_default() += 1);
        let wanted = Vec::from_iter(self.operations().map(|operation| {
            let id = Some(operation.id()).filter(|&id| uses[id] == 1 && id.contains(|c: char| c.is_ascii_alphabetic()));
            let from_id = id.and_then(|id| derive::snake_case(id, limits::TOOL_NAME_LENGTH));
            from_id.unwrap_or_else(|| operation.name_from_endpoint())
        }));
        naming::unique_names(&Vec::from_iter(wanted.iter().map(String::as_str)), &[])
    }

    fn operation(&self, index: usize) -> Operation<'_> {
        let endpoint = &self.entries[index].endpoint;
        let path_item = path_item(&self.tree, &endpoint.path).expect("the entry was found there");
        let fields = path_item.member(&endpoint.method.to_ascii_lowercase()).expect("the entry was found there");
        Operation { document: &self.tree, endpoint, path_item, fields }
    }

    fn operations(&self) -> impl Iterator<Item = Operation<'_>> {
        (0..self.entries.len()).map(|index| self.operation(index))
    }

    fn title(&self) -> String {
        tidy(text(&self.tree.get("info")["title"]))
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
        let candidate = |(operation, entry): (Operation, &Entry)| Candidate {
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
        let (mut tools, mut connections, mut tool_notes) = (Vec::new(), Vec::new(), Notes::default());
        for &index in &selection.candidates {
            let Draft { mut tool, connection, notes } = self.draft(index).map_err(|reason| {
                ImportError::Unsupported { name: self.entries[index].name.clone(), reason: reason.to_string() }
            })?;
            tool.response.schema_sample = responses::sample(self.operation(index));
            tools.push(tool);
            connections.push(connection);
            tool_notes.append(notes);
        }
        let imported = apis::design(&self.title(), tools, &connections, notes);
        if imported.apis.iter().all(|api| api.auth == Auth::None) {
            notes.push("The document asks for no authentication here. If the API needs some, add it.".into());
        }
        if let [first, ..] = &self.missing_paths[..] {
            let paths = count(self.missing_paths.len(), "path");
            notes.push(format!("{paths} could not be listed: {} is not in this document.", quoted(first)));
        }
        notes.extend(tool_notes.into_sentences());
        design.append(imported);
        Ok(())
    }
}

/// The operations of a path, which may be a reference to another's.
fn path_item<'a>(document: &'a Tree, path: &str) -> Option<&'a Tree> {
    let item = document.member("paths")?.member(path)?;
    let Some(reference) = item.get("$ref").as_str() else { return Some(item) };
    document.descend(&pointer(reference)?).and_then(|(target, rest)| rest.is_empty().then_some(target))
}
