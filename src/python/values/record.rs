//! The fields of a model, dataclass, named tuple or typed dictionary.

use std::cell::Cell;

use super::{Annotation, CallResult, Class, Scope, Value};
use crate::python::OrderedMap;

#[derive(Default)]
pub struct Record<'a> {
    pub fields: OrderedMap<&'a str, Field<'a>>,
    /// A model's configuration, or the keywords of a dataclass or typed dictionary.
    pub options: OrderedMap<&'a str, Value<'a>>,
    /// A model's validators and serializers, inherited ones included.
    pub decorators: Vec<&'a CallResult<'a>>,
    /// Every type that the fields name was defined when the model was.
    pub is_complete: Cell<bool>,
    /// Its definition has a mistake, or something unknown, that has been reported.
    pub is_broken: Cell<bool>,
    /// The scope from which `model_rebuild` was called.
    pub rebuilt_in: Cell<Option<&'a Scope<'a>>>,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub annotation: &'a Annotation<'a>,
    /// What stands after `=`: a default, or a `Field(...)`.
    pub assigned: Option<Value<'a>>,
    /// The class that declares it.
    pub owner: &'a Class<'a>,
    pub is_keyword_only: bool,
}

impl<'a> Record<'a> {
    /// `None` also for an option that is set to `None`.
    pub fn option(&self, name: &str) -> Option<Value<'a>> {
        self.options.get(name).copied().filter(|value| !matches!(value, Value::None))
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.option(name).and_then(Value::truth) == Some(true)
    }
}

impl<'a> Field<'a> {
    /// An argument of its `dataclasses.field(...)`.
    pub fn option(&self, name: &str) -> Option<Value<'a>> {
        self.assigned?.result_of("dataclasses.field")?.arguments.keyword(name)
    }

    pub fn default(&self) -> Option<Value<'a>> {
        self.option("default").or(self.assigned.filter(|it| it.result_of("dataclasses.field").is_none()))
    }

    pub fn is_in_constructor(&self) -> bool {
        self.option("init").and_then(Value::truth) != Some(false)
    }
}
