//! The modules that have been imported, and where the package keeps its own.

use rustc_hash::FxHashSet;

use super::Inputs;
use crate::finding::Finding;
use crate::finding::rules::code as rules;
use crate::python::source::{self, Outline, Site, Source};
use crate::python::values::{Module, Store, Value};
use crate::python::{OrderedMap, limits};

pub enum Location<'a> {
    File { path: &'a str, bytes: &'a [u8], is_package: bool },
    Folder,
}

pub struct Modules<'a> {
    project: Inputs<'a>,
    store: &'a Store<'a>,
    /// The package's modules by name: each a `Module`, or `Reported` if it could not be read.
    pub own: OrderedMap<&'a str, Value<'a>>,
    /// The modules imported from outside, each where it is first needed; `None` while it is only tried.
    pub outside: OrderedMap<&'a str, Option<Site<'a>>>,
    /// The names that some module may bind in a module after the import.
    pub changing_names: FxHashSet<&'a str>,
    parsed_bytes: usize,
    parsed_tokens: usize,
}

impl<'a> Modules<'a> {
    pub fn new(project: Inputs<'a>, store: &'a Store<'a>) -> Self {
        let (own, outside, changing_names) = Default::default();
        Self { project, store, own, outside, changing_names, parsed_bytes: 0, parsed_tokens: 0 }
    }

    pub fn loaded(&self) -> impl Iterator<Item = &'a Module<'a>> {
        self.own.values().filter_map(|it| if let Value::Module(module) = it { Some(*module) } else { None })
    }

    pub fn locate(&self, name: &str) -> Option<Location<'a>> {
        let (files, base) = (self.project.files, name.replace('.', "/"));
        let file = |path: String, is_package| {
            files.bytes(&path).map(|bytes| Location::File { path: self.store.keep(&path), bytes, is_package })
        };
        file(format!("{base}/__init__.py"), true)
            .or_else(|| file(format!("{base}.py"), false))
            .or_else(|| files.under(&base).next().map(|_| Location::Folder))
    }

    pub fn is_file(&self, name: &str) -> bool {
        matches!(self.locate(name), Some(Location::File { .. }))
    }

    pub fn compile(&mut self, path: &'a str, bytes: &'a [u8]) -> Result<(&'a Source<'a>, Outline<'a>), Box<Finding>> {
        let too_large = |what: &str, limit: usize| {
            let message = format!("{what} more than {} MiB of Python, which is Toolsmith's limit.", limit >> 20);
            let help = "Run it to find out, or move large tables into data files that are read when needed.";
            Err(Box::new(Finding::new(&rules::CODE_TOO_LARGE, message, help).in_file(path)))
        };
        if bytes.len() > limits::FILE_BYTES {
            return too_large("The file holds", limits::FILE_BYTES);
        }
        self.parsed_bytes += bytes.len();
        if self.parsed_bytes > limits::TOTAL_BYTES {
            return too_large("With this file, the package imports", limits::TOTAL_BYTES);
        }
        self.store.budget.earn(bytes.len());
        let source = source::parse(path, bytes, self.project.oldest_minor(path), &mut self.parsed_tokens)?;
        let source = &*self.store.sources.alloc(source);
        let outline = source::compile(source)?;
        self.changing_names.extend(&outline.changing_names);
        Ok((source, outline))
    }
}
