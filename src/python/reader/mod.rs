//! Follows what importing the package would do: binds names, folds constants and builds classes.
//!
//! The reader takes one path through the code, as Python does. Where it cannot prove the next step, or the step fails,
//! it reports that (`failure`), forgets what the rest of the statement could change (`skipping`), and goes on, so that
//! one mistake hides no other.

mod assignments;
mod attributes;
mod builtins;
mod calls;
mod classes;
mod control;
mod dataclasses;
mod diagnostics;
mod enums;
mod expressions;
mod failure;
mod imports;
mod instances;
mod libraries;
mod library_calls;
mod loading;
mod loops;
mod methods;
mod models;
mod modules;
mod names;
mod skipping;
mod statements;
mod typing;

use std::cell::Cell;

use ruff_text_size::Ranged;

use super::OrderedMap;
use super::source::Site;
use super::tables::smarter;
use super::values::{Annotation, Class, Frame, Module, Scope, ScopeKind, Store};
use crate::files::Files;
use crate::manifest::Manifest;
use crate::platform::Platform;
use control::Control;
use diagnostics::Diagnostics;
use modules::Modules;

pub use calls::bind_parameters;
pub use control::{Outcome, Stop, catches};

/// What is being read.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub files: &'a Files,
    pub manifest: &'a Manifest,
    pub platform: &'a Platform,
    pub package: &'a str,
    /// The oldest Python 3 that the manifest admits.
    pub oldest_minor: u8,
}

impl Inputs<'_> {
    pub fn has_in_code(&self, text: &str) -> bool {
        let mut code = self.files.under(self.package).filter(|(path, _)| path.ends_with(".py"));
        code.any(|(_, file)| memchr::memmem::find(&file.contents, text.as_bytes()).is_some())
    }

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
    pub project: Inputs<'a>,
    pub store: &'a Store<'a>,
    pub diagnostics: Diagnostics,
    pub modules: Modules<'a>,
    control: Control<'a>,
    pub frame: Frame<'a>,
    /// The place of the next finding.
    pub here: Site<'a>,
    /// Every class that has been defined.
    pub classes: Vec<&'a Class<'a>>,
    /// The annotations of each class whose body is being read, outermost first.
    class_bodies: Vec<OrderedMap<&'a str, &'a Annotation<'a>>>,
    /// While an annotation is read: the further scopes in which Pydantic looks for a name.
    annotation_scopes: Option<Vec<&'a Scope<'a>>>,
}

impl<'a> Reader<'a> {
    pub fn new(project: Inputs<'a>, store: &'a Store<'a>, start: Site<'a>) -> Self {
        let scope = store.scope(ScopeKind::Plain, None);
        let module = Module { name: "", is_package: false, code: None, scope, is_loading: Cell::new(false) };
        Self {
            project,
            store,
            diagnostics: Diagnostics::default(),
            modules: Modules::new(project, store),
            control: Control::default(),
            frame: Frame { module: store.modules.alloc(module), scope },
            here: start,
            classes: Vec::new(),
            class_bodies: Vec::new(),
            annotation_scopes: None,
        }
    }

    /// Makes a node of the current file the place of the next finding.
    pub fn at(&mut self, node: impl Ranged) -> &mut Self {
        self.here = self.here.with(node);
        self
    }

    /// Reads code at another site, and then restores the current one.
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
