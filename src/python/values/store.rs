//! Owns everything that one reading creates, so that values can be copied freely and refer to each other.

use std::cell::{Cell, RefCell};

use ruff_python_ast::Expr;
use typed_arena::Arena;

use super::{
    Annotation, Arguments, Class, Collection, Function, Generic, Instance, Made, Module, Scope, ScopeKind, Shape, Value,
};
use crate::python::limits::{self, Budget};
use crate::python::source::{Site, Source};

#[derive(Default)]
pub struct Store<'a> {
    pub budget: Budget,
    /// Ticks when a branch that may not run is entered. Objects carry the time of their birth.
    pub clock: Cell<u32>,
    /// When the innermost such branch began. Changes to older objects are not certain.
    pub branch_start: Cell<u32>,
    pub sources: Arena<Source<'a>>,
    pub expressions: Arena<Expr>,
    pub modules: Arena<Module<'a>>,
    pub functions: Arena<Function<'a>>,
    pub classes: Arena<Class<'a>>,
    pub instances: Arena<Instance<'a>>,
    pub annotations: Arena<Annotation<'a>>,
    pub values: Arena<Value<'a>>,
    text: Arena<u8>,
    scopes: Arena<Scope<'a>>,
    collections: Arena<Collection<'a>>,
    made: Arena<Made<'a>>,
    generics: Arena<Generic<'a>>,
}

impl<'a> Store<'a> {
    pub fn keep(&'a self, text: &str) -> &'a str {
        self.budget.spend(text.len() / 16);
        self.text.alloc_str(text)
    }

    pub fn string(&'a self, text: &str) -> Value<'a> {
        if self.budget.require(text.len() <= limits::TEXT_BYTES) { Value::Str(self.keep(text)) } else { Value::Broken }
    }

    pub fn tuple(&'a self, items: Vec<Value<'a>>) -> Value<'a> {
        self.budget.spend(items.len());
        Value::Tuple(self.values.alloc_extend(items))
    }

    pub fn empty(&'a self, shape: Shape) -> &'a Collection<'a> {
        self.budget.spend(2);
        self.collections.alloc(Collection::new(shape, self.clock.get()))
    }

    pub fn collection(&'a self, shape: Shape, items: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        let collection = self.empty(shape);
        items.into_iter().for_each(|item| collection.add(self, item));
        Value::Collection(collection)
    }

    pub fn dict(&'a self, entries: impl IntoIterator<Item = (Value<'a>, Value<'a>)>) -> Value<'a> {
        let dict = self.empty(Shape::Dict);
        entries.into_iter().for_each(|(key, value)| dict.put(self, key, value));
        Value::Collection(dict)
    }

    pub fn generic(&'a self, origin: Value<'a>, parts: Vec<Value<'a>>) -> Value<'a> {
        self.budget.spend(parts.len());
        Value::Generic(self.generics.alloc(Generic { origin, parts: self.values.alloc_extend(parts) }))
    }

    pub fn made(
        &'a self,
        by: &'a str,
        arguments: Arguments<'a>,
        wraps: Option<Value<'a>>,
        site: Site<'a>,
    ) -> Value<'a> {
        Value::Made(self.made.alloc(Made { by, arguments, wraps, site }))
    }

    pub fn scope(&'a self, kind: ScopeKind<'a>, parent: Option<&'a Scope<'a>>) -> &'a Scope<'a> {
        self.budget.spend(4);
        let (names, redirects) = (RefCell::default(), RefCell::default());
        self.scopes.alloc(Scope { kind, parent, born: self.clock.get(), names, redirects, others: Cell::new(None) })
    }

    pub fn instance(&'a self, class: &'a Class<'a>, plain: Option<Value<'a>>) -> &'a Instance<'a> {
        self.instances.alloc(Instance {
            class,
            plain,
            is_shared: Cell::new(false),
            attributes: self.scope(ScopeKind::Plain, None),
        })
    }
}
