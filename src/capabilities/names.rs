//! Follows a name through a file's imports and assignments. Order is ignored: a name may be anything it is ever bound to.

use std::cell::Cell;

use ruff_python_ast::{self as ast, Expr};
use rustc_hash::FxHashMap;

use super::table::{self, COMPUTED};
use crate::python::last_name;

/// Bounds the bindings that are followed for one name, since they may form a cycle.
const STEPS: usize = 64;

/// Calls whose result starts with their first argument, and methods whose result starts with their object.
const WRAPPERS: [&str; 8] = ["Path", "PosixPath", "str", "join", "expanduser", "urljoin", "Request", "URL"];
const TEXT_METHODS: [&str; 6] = ["format", "strip", "rstrip", "resolve", "joinpath", "expanduser"];

pub type ScopeId = usize;
pub const MODULE_SCOPE: ScopeId = 0;

#[derive(Clone)]
pub enum Start<'a> {
    Variable(ScopeId, &'a str),
    /// A dotted name. One in the package starts with a dot, and counts from the package.
    Imported(String),
    /// The start of a text.
    Text(&'a str),
    /// What the LLM passes to a tool.
    Arguments,
}

/// An expression, reduced to where it starts and the attributes that it then takes.
#[derive(Clone)]
pub struct Reference<'a> {
    pub start: Start<'a>,
    pub attributes: Vec<&'a str>,
}

impl<'a> From<Start<'a>> for Reference<'a> {
    fn from(start: Start<'a>) -> Self {
        Self { start, attributes: Vec::new() }
    }
}

/// What a reference can stand for.
pub enum Meaning<'a> {
    Name(String),
    Text(&'a str),
    Arguments,
}

pub fn literal(expression: &Expr) -> Option<&str> {
    Some(expression.as_string_literal_expr()?.value.to_str())
}

impl<'a> Reference<'a> {
    /// Of a name, with any attributes. `getattr` and imports by a literal name count as what they do.
    pub fn to_name(expression: &'a Expr, scope: ScopeId) -> Option<Self> {
        let imported = |name: &str| Some(Start::Imported(name.into()).into());
        match expression {
            Expr::Name(name) => Some(Start::Variable(scope, &name.id).into()),
            Expr::Attribute(it) => {
                let attribute = if &it.attr == "__dict__" { COMPUTED } else { &it.attr };
                Some(Self::to_name(&it.value, scope)?.with(attribute))
            }
            Expr::Subscript(it) if last_name(&it.value) == Some("modules") => imported(literal(&it.slice)?),
            Expr::Call(call) => match (last_name(&call.func)?, &call.arguments.args[..]) {
                ("getattr", [owner, name, ..]) => {
                    Some(Self::to_name(owner, scope)?.with(literal(name).unwrap_or(COMPUTED)))
                }
                ("vars", [owner]) => Some(Self::to_name(owner, scope)?.with(COMPUTED)),
                ("__import__", [name]) => imported(literal(name)?.split('.').next()?),
                ("__import__" | "import_module", [name, ..]) => imported(literal(name)?),
                _ => None,
            },
            _ => None,
        }
    }

    /// Of a name, or of the leftmost part of a URL or a path.
    pub fn to_value(expression: &'a Expr, scope: ScopeId) -> Option<Self> {
        let start = match expression {
            Expr::StringLiteral(text) => return Some(Start::Text(text.value.to_str()).into()),
            Expr::FString(text) => match text.value.elements().next()? {
                ast::InterpolatedStringElement::Literal(start) => return Some(Start::Text(&start.value).into()),
                ast::InterpolatedStringElement::Interpolation(field) => &field.expression,
            },
            Expr::BinOp(it) => &it.left,
            Expr::Tuple(it) => it.elts.first()?,
            Expr::Call(call)
                if last_name(&call.func).is_some_and(|name| WRAPPERS.contains(&name))
                    && !call.arguments.args.is_empty() =>
            {
                &call.arguments.args[0]
            }
            Expr::Call(call)
                if let Expr::Attribute(method) = &*call.func
                    && TEXT_METHODS.contains(&method.attr.as_str()) =>
            {
                &method.value
            }
            _ => return Self::to_name(expression, scope),
        };
        // What is made from a library's name is not that name.
        Self::to_value(start, scope).filter(|start| !matches!(start.start, Start::Imported(_)))
    }

    fn with(mut self, attribute: &'a str) -> Self {
        self.attributes.push(attribute);
        self
    }
}

#[derive(Default)]
pub struct Namespace<'a> {
    /// Where a name that is not bound here is looked up.
    pub parent: Option<ScopeId>,
    pub is_class: bool,
    pub globals: Vec<&'a str>,
    /// A binding to anything that is not followed adds the name alone.
    pub bindings: FxHashMap<&'a str, Vec<Reference<'a>>>,
}

pub struct Scopes<'a> {
    pub all: Vec<Namespace<'a>>,
    /// The modules of each `from … import *`.
    pub star_imports: Vec<String>,
    /// How many more bindings may be followed in this file. Once it is 0, no result is complete.
    pub budget: Cell<usize>,
}

impl<'a> Scopes<'a> {
    pub fn bind(&mut self, scope: ScopeId, name: &'a str, value: Option<Reference<'a>>) {
        let scope = if self.all[scope].globals.contains(&name) { MODULE_SCOPE } else { scope };
        self.all[scope].bindings.entry(name).or_default().extend(value);
    }

    pub fn resolve(&self, reference: &Reference<'a>) -> Vec<Meaning<'a>> {
        let (mut meanings, mut pending) = (Vec::new(), vec![reference.clone()]);
        for _ in (0..STEPS).take_while(|_| self.budget.get() > 0) {
            let Some(Reference { start, attributes }) = pending.pop() else { break };
            let dotted = |start: &[&str]| [start, &attributes].concat().join(".");
            match start {
                Start::Imported(name) => meanings.push(Meaning::Name(dotted(&[&name]))),
                Start::Text(text) => meanings.push(Meaning::Text(text)),
                Start::Arguments => meanings.push(Meaning::Arguments),
                Start::Variable(scope, name) if let Some(values) = self.bindings(scope, name) => {
                    let extended = |value: &Reference<'a>| Reference {
                        start: value.start.clone(),
                        attributes: [&value.attributes[..], &attributes].concat(),
                    };
                    self.spend(values.len().min(STEPS));
                    pending.splice(..0, values.iter().take(STEPS).map(extended));
                }
                Start::Variable(_, name) => {
                    meanings.push(Meaning::Name(dotted(&["builtins", name])));
                    self.spend(self.star_imports.len());
                    let candidates = self.star_imports.iter().map(|module| (module, dotted(&[module, name])));
                    let exported = candidates.filter(|(module, name)| may_export(module, name));
                    meanings.extend(exported.map(|(_, name)| Meaning::Name(name)));
                }
            }
        }
        meanings
    }

    fn spend(&self, steps: usize) {
        self.budget.set(self.budget.get().saturating_sub(steps));
    }

    fn bindings(&self, scope: ScopeId, name: &str) -> Option<&[Reference<'a>]> {
        let mut enclosing = std::iter::successors(Some(scope), |&scope| self.all[scope].parent);
        // A method does not see the names of its class.
        let visible = |id: ScopeId| self.all[id].bindings.get(name).filter(|_| id == scope || !self.all[id].is_class);
        enclosing.find_map(visible).map(Vec::as_slice)
    }
}

/// A row for a whole module would cover any name at all, and is reported at the star import instead.
pub fn may_export(module: &str, dotted_name: &str) -> bool {
    module.starts_with('.') || table::look_up(dotted_name).is_some_and(|(covering, _)| covering.len() > module.len())
}
