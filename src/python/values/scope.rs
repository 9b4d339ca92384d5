//! Names and what they are bound to: the variables of a module or call, or the attributes of an object.

use std::cell::{Cell, RefCell};

use super::{Function, Value};
use crate::python::OrderedMap;
use crate::python::source::Site;

#[derive(Clone, Copy)]
pub struct Binding<'a> {
    pub value: Value<'a>,
    /// False when only some of the ways through the code bind the name.
    pub is_sure: bool,
    pub site: Site<'a>,
}

#[derive(Clone, Copy)]
pub enum ScopeKind<'a> {
    Plain,
    /// A class body, whose names the functions in it do not see.
    Class,
    Call(&'a Function<'a>),
    Comprehension,
}

pub struct Scope<'a> {
    pub kind: ScopeKind<'a>,
    pub parent: Option<&'a Scope<'a>>,
    pub born: u32,
    /// `None` where a name was deleted.
    pub(super) names: RefCell<OrderedMap<&'a str, Option<Binding<'a>>>>,
    /// Where the names declared `global` or `nonlocal` live.
    pub redirects: RefCell<OrderedMap<&'a str, &'a Scope<'a>>>,
    /// What any other name stands for, once code has added names that the reader could not list.
    pub others: Cell<Option<Value<'a>>>,
}

impl<'a> Scope<'a> {
    pub fn get(&self, name: &str) -> Option<Binding<'a>> {
        *self.names.borrow().get(name)?
    }

    pub fn value(&self, name: &str) -> Option<Value<'a>> {
        self.get(name).map(|binding| binding.value)
    }

    /// Returns the binding that is replaced.
    pub fn replace(&self, name: &'a str, binding: Option<Binding<'a>>) -> Option<Binding<'a>> {
        self.names.borrow_mut().insert(name, binding).flatten()
    }

    /// Binds a name in a scope that is being built, and so cannot be older than the branch being read.
    pub fn define(&self, name: &'a str, value: Value<'a>, site: Site<'a>) {
        self.replace(name, Some(Binding { value, is_sure: true, site }));
    }

    pub fn bindings(&self) -> Vec<(&'a str, Binding<'a>)> {
        self.names.borrow().iter().filter_map(|(name, binding)| Some((*name, (*binding)?))).collect()
    }

    pub fn len(&self) -> usize {
        self.names.borrow().len()
    }

    /// As many names as are worth searching for a misspelt one.
    pub fn some_names(&self) -> Vec<&'a str> {
        let names = self.names.borrow();
        names.iter().take(1000).filter_map(|(name, binding)| binding.map(|_| *name)).collect()
    }

    pub fn any(&self, is_wanted: impl Fn(Value<'a>) -> bool) -> bool {
        self.names.borrow().values().flatten().any(|binding| is_wanted(binding.value))
    }

    /// This scope and those around it.
    pub fn chain(&'a self) -> impl Iterator<Item = &'a Scope<'a>> {
        std::iter::successors(Some(self), |scope| scope.parent)
    }
}
