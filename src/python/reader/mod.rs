//! Follows what importing the package would do: binds names, folds constants and builds classes.
//!
//! Where the reader cannot tell which way the code goes, it reads every way (`branches`). Where Python would raise,
//! it reports the cause and carries on with `Value::Broken` (`failure`), so that one mistake hides no other.

mod assignments;
mod attributes;
mod branches;
mod builtins;
mod calls;
mod classes;
mod dataclasses;
mod enums;
mod expressions;
mod failure;
mod imports;
mod instances;
mod libraries;
mod library_calls;
mod loops;
mod methods;
mod modules;
mod names;
mod statements;
mod typing;

use std::cell::Cell;

use ruff_text_size::{Ranged, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::OrderedMap;
use super::source::Site;
use super::tables::smarter;
use super::values::{Annotation, Class, Collection, Frame, Module, Scope, ScopeKind, Store, Value};
use crate::files::Files;
use crate::finding::Finding;
use crate::manifest::Manifest;
use crate::platform::Platform;

pub use calls::bind_parameters;
pub use failure::{Failure, Outcome};
pub use typing::hidden_type;

/// What is being read.
#[derive(Clone, Copy)]
pub struct Project<'a> {
    pub files: &'a Files,
    pub manifest: &'a Manifest,
    pub platform: &'a Platform,
    pub package: &'a str,
    /// The oldest Python 3 that the manifest admits.
    pub oldest_minor: u8,
    /// The name under which Smarter mounts the package, where that is known.
    pub private_name: Option<&'a str>,
}

impl Project<'_> {
    pub fn is_read_by_registry(&self, path: &str) -> bool {
        path.strip_prefix(self.package) == Some("/__init__.py")
    }

    /// The oldest Python 3 that has to parse a file.
    fn oldest_minor(&self, path: &str) -> u8 {
        if self.is_read_by_registry(path) {
            self.oldest_minor.min(smarter::REGISTRY_PYTHON_MINOR)
        } else {
            self.oldest_minor
        }
    }
}

pub struct Reader<'a> {
    pub project: Project<'a>,
    pub store: &'a Store<'a>,
    pub findings: Vec<Finding>,
    /// The package's modules by name: each a `Module`, or a vague value if it could not be read.
    pub modules: OrderedMap<&'a str, Value<'a>>,
    /// The modules imported from outside, each where it is first needed; `None` while it is only tried.
    pub outside_imports: OrderedMap<&'a str, Option<Site<'a>>>,
    pub classes: Vec<&'a Class<'a>>,
    /// The functions whose definitions ran, by module and offset.
    pub defined_functions: FxHashSet<(&'a str, TextSize)>,
    /// Code that the reader could not follow may have changed anything, so nothing more is certain.
    pub is_lost: bool,
    /// The package has loaded, and what the reader cannot follow no longer affects the verdict.
    pub has_loaded: bool,
    pub frame: Frame<'a>,
    pub here: Site<'a>,
    /// While an annotation is read: the further places in which Pydantic looks for a name.
    pub annotation_scopes: Option<Vec<&'a Scope<'a>>>,
    /// What a type between quotes was first found to be, by the addresses of its text and scope.
    pub quoted_types: FxHashMap<(usize, usize), Value<'a>>,
    /// The annotations of the class body being read.
    annotations: OrderedMap<&'a str, &'a Annotation<'a>>,
    /// The names of the classes whose bodies are being read.
    class_path: Vec<&'a str>,
    /// What the generator being read has yielded.
    yielded: Option<&'a Collection<'a>>,
    handlers: Vec<failure::Handler<'a>>,
    /// The exception that a bare `raise` would raise again.
    caught: Option<Failure<'a>>,
    branches: Vec<branches::Branch<'a>>,
    exits: Vec<branches::Exit<'a>>,
    /// Inside a generator expression that may never be gone through to the end.
    is_lazy: bool,
    reported: FxHashSet<String>,
    parsed_bytes: usize,
    parsed_tokens: usize,
}

impl<'a> Reader<'a> {
    pub fn new(project: Project<'a>, store: &'a Store<'a>, start: Site<'a>) -> Self {
        let scope = store.scope(ScopeKind::Plain, None);
        let module = Module { name: "", is_package: false, code: None, scope, is_loading: Cell::new(false) };
        Self {
            project,
            store,
            findings: Vec::new(),
            modules: OrderedMap::default(),
            outside_imports: OrderedMap::default(),
            classes: Vec::new(),
            defined_functions: FxHashSet::default(),
            is_lost: false,
            has_loaded: false,
            frame: Frame { module: store.modules.alloc(module), scope },
            here: start,
            annotation_scopes: None,
            quoted_types: FxHashMap::default(),
            annotations: OrderedMap::default(),
            class_path: Vec::new(),
            yielded: None,
            handlers: Vec::new(),
            caught: None,
            branches: Vec::new(),
            exits: Vec::new(),
            is_lazy: false,
            reported: FxHashSet::default(),
            parsed_bytes: 0,
            parsed_tokens: 0,
        }
    }

    pub fn own_modules(&self) -> Vec<&'a Module<'a>> {
        self.modules
            .values()
            .filter_map(|it| if let Value::Module(module) = it { Some(*module) } else { None })
            .collect()
    }

    /// Makes a node of the current file the place of the next finding.
    fn at(&mut self, node: impl Ranged) -> &mut Self {
        self.here = self.here.with(node);
        self
    }

    /// Reads code that stands somewhere else, and comes back.
    pub fn within<T>(&mut self, frame: Frame<'a>, site: Site<'a>, read: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.frame, self.here, self.annotation_scopes.take());
        (self.frame, self.here) = (frame, site);
        let result = read(self);
        (self.frame, self.here, self.annotation_scopes) = before;
        result
    }

    fn inner_frame(&self, kind: ScopeKind<'a>) -> Frame<'a> {
        Frame { scope: self.store.scope(kind, Some(self.frame.scope)), ..self.frame }
    }
}
