//! Finding and binding a variable.

use super::attributes::is_private;
use super::libraries::exported_names;
use super::{Outcome, Reader};
use crate::finding::rules::code as rules;
use crate::python::problem::{NAME_ERROR, Problem, suggest};
use crate::python::tables::{self, smarter};
use crate::python::values::{Scope, ScopeKind, Value};

impl<'a> Reader<'a> {
    pub fn look_up(&mut self, name: &'a str) -> Outcome<'a> {
        let mut is_open = false;
        for scope in self.frame.scope.home_of(name).visible() {
            match scope.value(name) {
                Some(_) if scope.parent.is_none() && is_private(name) && self.is_inside_class() => {
                    return Err(self.unsure(format!("Inside a class, Python looks for `{name}` under another name.")));
                }
                Some(value) => return Ok(value),
                None => is_open |= scope.is_open.get(),
            }
            if let ScopeKind::Call(function) = scope.kind
                && !is_open
                && function.locals().is_some_and(|locals| locals.names.contains_key(name))
            {
                let message = format!("`{name}` is read before `{}` gives it a value.", function.name);
                let help = format!("Assign it first. To change the module's variable, add `global {name}`.");
                let problem = Problem::new("builtins.UnboundLocalError", &rules::UNDEFINED_NAME, message, help);
                return Err(self.fail(problem));
            }
        }
        let further = self.annotation_scopes.iter().flatten().find_map(|scope| scope.value(name));
        match tables::builtin(name).map(Value::Named).or(further) {
            Some(Value::Named("builtins.__debug__")) => Ok(Value::Bool(true)),
            Some(value) => Ok(value),
            None if is_open => Ok(Value::Reported),
            None => Err(self.fail(self.undefined(name))),
        }
    }

    pub(super) fn is_inside_class(&self) -> bool {
        self.frame.scope.chain().any(|scope| matches!(scope.kind, ScopeKind::Class))
    }

    fn undefined(&self, name: &str) -> Problem {
        let is_bound_elsewhere = self.frame.module.outline().is_some_and(|it| it.top.names.contains_key(name));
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

    pub(super) fn bind(&mut self, name: &'a str, value: Value<'a>) {
        self.frame.scope.home_of(name).define(name, value, self.here);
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
    const SPELLINGS: &str = "true=True false=False null=None none=None string=str integer=int number=float \
        boolean=bool array=list";
    const MODULES: [&str; 8] = ["typing", "pydantic", "enum", "datetime", "dataclasses", "decimal", "pathlib", "abc"];
    if let Some(python) = SPELLINGS.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')) {
        return Some(format!("In Python it is written `{python}`."));
    }
    if tables::module(name).is_some() {
        return Some(format!("Add `import {name}` at the top of the file."));
    }
    let exports = |module: &&str| exported_names(module).is_some_and(|names| names.contains(&name));
    let module = smarter::home_of(name).or_else(|| MODULES.into_iter().find(exports).map(String::from))?;
    Some(format!("Add `from {module} import {name}` at the top of the file."))
}
