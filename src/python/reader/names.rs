//! Finding and binding a variable.

use super::attributes::is_private;
use super::libraries::exported_names;
use super::{Outcome, Reader};
use crate::finding::rules::code as rules;
use crate::python::problem::{NAME_ERROR, Problem, suggest};
use crate::python::tables::{self, smarter};
use crate::python::values::{Binding, Scope, ScopeKind, Value};

impl<'a> Reader<'a> {
    pub fn look_up(&mut self, name: &'a str) -> Outcome<'a> {
        let first = self.home_of(name);
        let mut others = None;
        for scope in first.chain() {
            if matches!(scope.kind, ScopeKind::Class) && !std::ptr::eq(scope, first) {
                continue;
            }
            match scope.get(name) {
                Some(_) if scope.parent.is_none() && is_private(name) && self.is_inside_class() => {
                    return Ok(self.doubt(format!("Inside a class, Python looks for `{name}` under another name.")));
                }
                Some(binding) => return Ok(self.bound_value(name, binding)),
                None => {}
            }
            if let ScopeKind::Call(function) = scope.kind
                && function.locals().is_some_and(|locals| locals.names.contains_key(name))
            {
                let message = format!("`{name}` is read before `{}` gives it a value.", function.name);
                let help = format!("Assign it first. To change the module's variable, add `global {name}`.");
                return self.fail(Problem::new("builtins.UnboundLocalError", &rules::UNDEFINED_NAME, message, help));
            }
            others = others.or(scope.others.get());
        }
        let further = self.annotation_scopes.iter().flatten().find_map(|scope| scope.value(name));
        match (tables::builtin(name).map(Value::Named).or(further), others) {
            (Some(Value::Named("builtins.__debug__")), _) => Ok(Value::Bool(true)),
            (Some(value), _) | (_, Some(value @ Value::Broken)) => Ok(value),
            (None, Some(_)) => Ok(self.doubt(format!("Reading cannot tell whether `import *` brings in `{name}`."))),
            (None, None) => {
                let value = self.fail(self.undefined(name))?;
                if matches!(value, Value::Broken) && self.branches.is_empty() {
                    self.set(self.frame.module.scope, name, value);
                }
                Ok(value)
            }
        }
    }

    pub(super) fn is_inside_class(&self) -> bool {
        self.frame.scope.chain().any(|scope| matches!(scope.kind, ScopeKind::Class))
    }

    pub(super) fn bound_value(&mut self, name: &str, binding: Binding<'a>) -> Value<'a> {
        if binding.is_sure || matches!(binding.value, Value::Broken) {
            return binding.value;
        }
        self.doubt(format!("`{name}` is set only on some of the ways that lead here."))
    }

    pub fn undefined(&self, name: &str) -> Problem {
        let is_bound_elsewhere = self.frame.module.code.as_ref().is_some_and(|(_, it)| it.top.names.contains_key(name));
        let help = if is_bound_elsewhere {
            "The file sets it further down, or in a block that does not run on Smarter. Set it above this line.".into()
        } else {
            self.store.budget.spend(200);
            let known = self.frame.scope.chain().flat_map(Scope::some_names);
            let otherwise = "Define it or import it. If it was meant as text, put it between quotes.";
            usual_source(name).unwrap_or_else(|| suggest(name, known, otherwise))
        };
        Problem::new(NAME_ERROR, &rules::UNDEFINED_NAME, format!("`{name}` is not defined."), help)
    }

    /// The scope in which an assignment to the name lands.
    pub(super) fn home_of(&self, name: &str) -> &'a Scope<'a> {
        self.frame.scope.redirects.borrow().get(name).copied().unwrap_or(self.frame.scope)
    }

    pub(super) fn bind(&mut self, name: &'a str, value: Value<'a>) {
        self.set(self.home_of(name), name, value);
    }

    /// Follows `global` or `nonlocal`.
    pub(super) fn redirect(&mut self, name: &'a str, is_global: bool) {
        let has_local = |scope: &&Scope| match scope.kind {
            ScopeKind::Call(function) => function.locals().is_some_and(|locals| locals.names.contains_key(name)),
            _ => false,
        };
        let enclosing = self.frame.scope.chain().skip(1).find(has_local).filter(|_| !is_global);
        self.frame.scope.redirects.borrow_mut().insert(name, enclosing.unwrap_or(self.frame.module.scope));
    }
}

/// What someone who writes this name without defining it usually means.
fn usual_source(name: &str) -> Option<String> {
    const SPELLINGS: [(&str, &str); 9] = [
        ("true", "True"),
        ("false", "False"),
        ("null", "None"),
        ("none", "None"),
        ("string", "str"),
        ("integer", "int"),
        ("number", "float"),
        ("boolean", "bool"),
        ("array", "list"),
    ];
    const MODULES: [&str; 8] = ["typing", "pydantic", "enum", "datetime", "dataclasses", "decimal", "pathlib", "abc"];
    if let Some((_, python)) = SPELLINGS.iter().find(|(json, _)| *json == name) {
        return Some(format!("In Python it is written `{python}`."));
    }
    if tables::module(name).is_some() {
        return Some(format!("Add `import {name}` at the top of the file."));
    }
    let exports = |module: &&str| exported_names(module).is_some_and(|names| names.contains(&name));
    let module = smarter::home_of(name).or_else(|| MODULES.into_iter().find(exports).map(String::from))?;
    Some(format!("Add `from {module} import {name}` at the top of the file."))
}
