//! Python functions: those that are registered with an MCP server, or else the public ones. Nothing is run.
//!
//! `server` finds the functions, and `signature` makes a tool of each, with `hints` for its types. `factories`, `pieces`
//! and `module` keep the author's code without the server's scaffolding. The generated `functions.py` calls it.

mod classes;
mod constants;
mod docstring;
mod factories;
mod hints;
mod imports;
mod low_level;
mod metadata;
mod module;
mod pieces;
mod scalars;
mod server;
mod signature;
mod symbols;
mod text;
mod usage;

use std::collections::BTreeSet;

use ruff_python_ast::{self as ast, Expr, Stmt};

use self::constants::Constants;
use self::module::ModuleCode;
use self::pieces::Blocker;
use self::server::{Registration, Server};
use self::symbols::{Symbol, Symbols};
use super::converted::{ConvertedTool, ConvertedTools};
use super::{Candidate, Format, FormatReader, ImportError, Listing, Selection};
use crate::finding::words::{quoted, quoted_list};
use crate::python;
use crate::recipe::derive;
use crate::recipe::design::{Design, Document, MAX_MODULE_BYTES, Tool, Work};
use crate::recipe::text::tidy;

pub struct PythonFile {
    /// The file's name without its extension. It is empty for a paste.
    stem: String,
    title: String,
    entries: ConvertedTools,
    module: ModuleCode,
}

/// Neither JSON nor YAML has a line that starts as a definition or an import does.
pub fn is_python(text: &str, file_name: &str) -> bool {
    let starts = ["def ", "async def ", "class ", "import ", "from "];
    match file_name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "py" => true,
        "json" | "yaml" | "yml" => false,
        _ => text.lines().any(|line| starts.iter().any(|start| line.starts_with(start))),
    }
}

impl PythonFile {
    pub fn read(text: &str, file_name: &str) -> Result<Self, ImportError> {
        if text.len() > MAX_MODULE_BYTES {
            return Err(ImportError::PythonTooLarge);
        }
        let (text, notes) = text::without_credentials(&text::without_script_header(text));
        let stem = file_name.split('.').next().unwrap_or_default();
        let read = |text: &str, notes| python::inspect_compiled(text, |it| Self::new(text, &it.body, stem, notes));
        let file = python::inspect_compiled(&text, |it| factories::unwrapped(&text, &it.body)).and_then(|unwrapped| {
            let flat = unwrapped.and_then(|(text, more)| read(&text, [notes.clone(), more].concat()).ok());
            flat.map_or_else(|| read(&text, notes), Ok)
        });
        file.map_err(|finding| {
            let offset = finding.span.as_ref().map(|span| span.start.min(text.len().saturating_sub(1)));
            let line = offset.map(|offset| 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count());
            ImportError::NotPython { line, cause: finding.message }
        })?
    }

    fn new(text: &str, body: &[Stmt], stem: &str, mut notes: Vec<String>) -> Result<Self, ImportError> {
        let symbols = Symbols::new(body);
        let constants = Constants::new(&symbols);
        let server = Server::find(body, &symbols);
        let mut pieces = pieces::split(text, body, &symbols, &server);
        let entry = |registration: &Registration| signature::entry(registration, &constants);
        let mut entries = Vec::from_iter(server.tools.iter().take_while(|_| !constants.is_exhausted()).map(entry));
        if let Some(handler) = server.call_handler {
            entries.extend(low_level::entries(body, handler, &constants, &mut pieces));
        }
        let module = ModuleCode::new(pieces);
        if entries.is_empty() {
            entries = public_functions(body, &constants, &module).iter().map(entry).collect();
        }
        if constants.is_exhausted() {
            return Err(ImportError::PythonTooComplex);
        }
        if entries.is_empty() {
            return Err(ImportError::NoFunctions);
        }
        apply_blockers(&mut entries, &module);
        let title = tidy(&server.title.and_then(|title| constants.text(title)).unwrap_or_default());
        notes.extend(server.notes);
        Ok(Self { stem: stem.into(), title, entries: ConvertedTools::new(entries, notes), module })
    }

    /// Adds the module unless the design has it already, and returns its name.
    fn add_module(&self, text: String, design: &mut Design) -> String {
        if let Some(same) = design.modules.iter().find(|module| module.text == text) {
            return name_of(same);
        }
        let is_taken = |name: &str| design.modules.iter().any(|module| name_of(module) == name);
        let name = derive::module(&self.stem, &is_taken);
        design.modules.push(Document { name: format!("{name}.py"), text });
        name
    }
}

/// The candidate for the function that this tool calls. One function may be registered under several names.
fn candidate_for(tool: &Tool, candidates: &[Candidate]) -> Option<usize> {
    let is_its = |&at: &usize| candidates[at].id == tool.function.name && candidates[at].unsupported.is_none();
    (0..candidates.len()).filter(is_its).min_by_key(|&at| candidates[at].name != tool.name)
}

fn name_of(module: &Document) -> String {
    module.name.trim().trim_end_matches(".py").into()
}

fn add_libraries(libraries: BTreeSet<&str>, design: &mut Design) {
    for library in libraries {
        if !design.dependencies.iter().any(|listed| listed == library) {
            design.dependencies.push(library.into());
        }
    }
}

impl FormatReader for PythonFile {
    fn listing(&self) -> Listing {
        Listing { format: Format::Python, title: self.title.clone(), candidates: self.entries.candidates() }
    }

    fn import(&self, selection: &Selection, design: &mut Design, notes: &mut Vec<String>) -> Result<(), ImportError> {
        let mut tools = self.entries.tools(selection, notes);
        let stripped = self.module.strip(&Vec::from_iter(tools.iter().map(|tool| tool.function.name.as_str())));
        let name = self.add_module(stripped.text, design);
        tools.iter_mut().for_each(|tool| tool.function.module.clone_from(&name));
        design.tools.extend(tools);
        notes.extend(stripped.notes);
        add_libraries(stripped.libraries, design);
        Ok(())
    }

    /// The module is the one that is named after this file, if the file still has every function that its tools call.
    fn replace_module(&self, design: &mut Design, notes: &mut Vec<String>) -> Vec<(usize, usize)> {
        let name = derive::module(&self.stem, &|_| false);
        let Some(module) = design.modules.iter_mut().find(|module| name_of(module) == name) else { return Vec::new() };
        let (file_name, candidates) = (quoted(&module.name), self.entries.candidates());
        let calls_it = |tool: &Tool| tool.work == Work::Function && tool.function.module == name;
        let (mut callers, mut functions, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        for (index, tool) in design.tools.iter().enumerate().filter(|(_, tool)| calls_it(tool)) {
            functions.push(tool.function.name.as_str());
            match candidate_for(tool, &candidates) {
                Some(candidate) => callers.push((index, candidate)),
                None => missing.push(tool.name.as_str()),
            }
        }
        if !missing.is_empty() {
            notes.push(format!(
                "The project's {file_name} keeps its old code, since this file has no function for {}. To take the \
                 new code, remove each such tool from the design and import again.",
                quoted_list(&missing)
            ));
            return Vec::new();
        }
        let stripped = self.module.strip(&functions);
        if module.text != stripped.text {
            module.text = stripped.text;
            notes.push(format!("The project's {file_name} now has this file's code."));
            notes.extend(stripped.notes);
            add_libraries(stripped.libraries, design);
        }
        callers
    }
}

/// Those in `__all__`, or else those without a leading underscore, apart from what starts a program.
fn public_functions<'a>(body: &'a [Stmt], constants: &Constants, module: &ModuleCode) -> Vec<Registration<'a>> {
    let exported = match constants.symbols.named("__all__") {
        Some(Symbol::Value(names)) => constants.texts(names).map(BTreeSet::from_iter),
        _ => None,
    };
    let is_public = |function: &&ast::StmtFunctionDef| {
        let name = function.name.as_str();
        constants.symbols.function(name).is_some_and(|last| std::ptr::eq(last, *function))
            && exported.as_ref().map_or(!name.starts_with('_'), |exported| exported.contains(name))
            && name != "main"
            && module.blocker(name) != Some(&Blocker::Startup)
    };
    let functions = body.iter().filter_map(Stmt::as_function_def_stmt).filter(is_public);
    functions.map(|it| Registration { function_name: &it.name, function: Some(it), options: None }).collect()
}

/// A missing library would make the whole module fail, so what needs one is only preselected if everything does.
fn apply_blockers(entries: &mut [ConvertedTool], module: &ModuleCode) {
    let lacks_library =
        |entry: &ConvertedTool| matches!(module.blocker(&entry.tool.function.name), Some(Blocker::Missing(_)));
    for entry in entries.iter_mut().filter(|entry| entry.unsupported.is_none()) {
        if let Some(Blocker::Server(name)) = module.blocker(&entry.tool.function.name) {
            entry.unsupported = Some(format!("It needs {}, which only an MCP server has.", quoted(name)));
        }
    }
    if entries.iter().any(|entry| entry.unsupported.is_none() && !lacks_library(entry)) {
        entries.iter_mut().filter(|entry| lacks_library(entry)).for_each(|entry| entry.preselected = false);
    }
}

/// A type that is written between quotes.
fn parse_quoted(quoted: &ast::ExprStringLiteral) -> Option<Expr> {
    python::parse_annotation(quoted.value.to_str().trim())
}
