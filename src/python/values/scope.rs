//! Names and what they are bound to: the variables of a module or call, or the attributes of an object.

use std::cell::{Cell, RefCell};

use super::{Function, Value};
use crate::python::OrderedMap;
use crate::python::source::Site;

#[derive(Clone, Copy)]
pub struct Binding<'a> {
    pub value: Value<'a>,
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
    pub(super) names: RefCell<OrderedMap<&'a str, Binding<'a>>>,
    /// Where the names declared `global` or `nonlocal` live.
    pub redirects: RefCell<OrderedMap<&'a str, &'a Scope<'a>>>,
    /// Code that was not followed may have bound more names, and a finding says so.
    pub is_open: Cell<bool>,
}

impl<'a> Scope<'a> {
    pub fn get(&self, name: &str) -> Option<Binding<'a>> {
        self.names.borrow().get(name).copied()
    }

    pub fn value(&self, name: &str) -> Option<Value<'a>> {
        self.get(name).map(|binding| binding.value)
    }

    pub fn define(&self, name: &'a str, value: Value<'a>, site: Site<'a>) {
        self.names.borrow_mut().insert(name, Binding { value, site });
    }

    pub fn remove(&self, name: &str) {
        self.names.borrow_mut().shift_remove(name);
    }

    /// Removes several names in one pass, which `remove` would need for each.
    pub fn remove_all(&self, is_removed: impl Fn(&str) -> bool) {
        self.names.borrow_mut().retain(|name, _| !is_removed(name));
    }

    pub fn bindings(&self) -> Vec<(&'a str, Binding<'a>)> {
        self.names.borrow().iter().map(|(name, binding)| (*name, *binding)).collect()
    }

    pub fn values(&self) -> Vec<Value<'a>> {
        self.names.borrow().values().map(|binding| binding.value).collect()
    }

    pub fn len(&self) -> usize {
        self.names.borrow().len()
    }

    /// As many names as are worth searching for a misspelled one.
    pub fn some_names(&self) -> Vec<&'a str> {
        self.names.borrow().keys().take(1000).copied().collect()
    }

    /// This scope and those around it.
    pub fn chain(&'a self) -> impl Iterator<Item = &'a Scope<'a>> {
        std::iter::successors(Some(self), |scope| scope.parent)
    }

    /// The scopes in which code here looks for a name. A class body is visible only to itself.
    pub fn visible(&'a self) -> impl Iterator<Item = &'a Scope<'a>> {
        self.chain().filter(move |scope| !matches!(scope.kind, ScopeKind::Class) || std::ptr::eq(*scope, self))
    }

    /// The scope in which an assignment to the name lands.
    pub fn home_of(&'a self, name: &str) -> &'a Scope<'a> {
        self.redirects.borrow().get(name).copied().unwrap_or(self)
    }
}
