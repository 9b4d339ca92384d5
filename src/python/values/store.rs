//! Owns everything that one reading creates, so that values can be copied freely and refer to each other.

use std::cell::{Cell, RefCell};

use ruff_python_ast::Expr;
use rustc_hash::FxHashMap;
use typed_arena::Arena;

use super::{
    Annotation, Arguments, CallResult, Class, Collection, Function, Generic, Instance, Module, Scope, ScopeKind, Shape,
    Value,
};
use crate::python::limits::{self, Budget};
use crate::python::source::{Site, Source};

#[derive(Default)]
pub struct Store<'a> {
    pub budget: Budget,
    /// What a type between quotes was first found to be, by the addresses of its text and scope.
    pub quoted_types: RefCell<FxHashMap<(usize, usize), Value<'a>>>,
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
    pub call: Arena<CallResult<'a>>,
    generics: Arena<Generic<'a>>,
}

impl<'a> Store<'a> {
    pub fn keep(&'a self, text: &str) -> &'a str {
        self.budget.spend(text.len() / 16);
        self.text.alloc_str(text)
    }

    pub fn string(&'a self, text: &str) -> Value<'a> {
        if self.budget.require(text.len() <= limits::TEXT_BYTES) {
            Value::Str(self.keep(text))
        } else {
            Value::Reported
        }
    }

    pub fn tuple(&'a self, items: Vec<Value<'a>>) -> Value<'a> {
        self.budget.spend(items.len());
        Value::Tuple(self.values.alloc_extend(items))
    }

    pub fn empty(&'a self, shape: Shape) -> &'a Collection<'a> {
        self.budget.spend(2);
        self.collections.alloc(Collection::new(shape))
    }

    pub fn collection(&'a self, shape: Shape, items: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        let collection = self.empty(shape);
        items.into_iter().for_each(|item| _ = collection.add(self, item));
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

    /// The result of a call that the reader follows itself, such as `Field(...)`.
    pub fn call(&'a self, by: &'a str, arguments: Arguments<'a>, site: Site<'a>) -> Value<'a> {
        Value::CallResult(self.call.alloc(CallResult { by, class: by, arguments, wraps: None, site }))
    }

    /// A function under a decorator from outside the package.
    pub fn wrapped(&'a self, by: &'a str, arguments: Arguments<'a>, function: Value<'a>, site: Site<'a>) -> Value<'a> {
        Value::CallResult(self.call.alloc(CallResult { by, class: "wrapper", arguments, wraps: Some(function), site }))
    }

    pub fn scope(&'a self, kind: ScopeKind<'a>, parent: Option<&'a Scope<'a>>) -> &'a Scope<'a> {
        self.budget.spend(4);
        let (names, redirects) = (RefCell::default(), RefCell::default());
        self.scopes.alloc(Scope { kind, parent, names, redirects, is_open: Cell::new(false) })
    }

    pub fn instance(&'a self, class: &'a Class<'a>, plain: Option<Value<'a>>) -> &'a Instance<'a> {
        self.instances.alloc(Instance { class, plain, attributes: self.scope(ScopeKind::Plain, None) })
    }
}
