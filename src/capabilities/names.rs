//! Follows a name through a file's imports and assignments. Order is ignored: a name may be anything it is ever bound to.

use std::cell::Cell;

use ruff_python_ast::{self as ast, Expr};
use rustc_hash::{FxHashMap, FxHashSet};

use super::table::{self, COMPUTED};
use crate::python::last_name;

/// Bounds the bindings that are followed for one name, since they may form a cycle.
const STEPS: usize = 64;

/// Calls whose result starts with their first argument, and methods whose result starts with their object.
const WRAPPERS: [&str; 11] =
    ["Path", "PosixPath", "str", "join", "abspath", "normpath", "realpath", "expanduser", "urljoin", "Request", "URL"];
const TEXT_METHODS: [&str; 6] = ["format", "strip", "rstrip", "resolve", "joinpath", "expanduser"];
/// Other methods whose result holds their arguments.
const RENAMING_METHODS: [&str; 3] = ["with_name", "with_stem", "with_suffix"];
const MAKE_TEMPORARY: [&str; 7] = [
    "TemporaryDirectory",
    "mkdtemp",
    "TemporaryFile",
    "NamedTemporaryFile",
    "SpooledTemporaryFile",
    "BytesIO",
    "StringIO",
];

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
    /// A temporary file or folder, or a file in memory.
    Temporary,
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
    Temporary,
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
            Expr::Call(call) if last_name(&call.func).is_some_and(|name| MAKE_TEMPORARY.contains(&name)) => {
                return Some(Start::Temporary.into());
            }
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
    /// The whole expressions that each name gets its value from.
    pub sources: FxHashMap<&'a str, Vec<Scoped<'a>>>,
}

/// An expression, and the scope that it is written in.
pub type Scoped<'a> = (ScopeId, &'a Expr);

pub struct Scopes<'a> {
    pub all: Vec<Namespace<'a>>,
    /// The expressions that are assigned to each attribute of `self`, in any class.
    pub fields: FxHashMap<&'a str, Vec<Scoped<'a>>>,
    /// The modules of each `from … import *`.
    pub star_imports: Vec<String>,
    /// How many more bindings may be followed in this file. Once it is 0, no result is complete.
    pub budget: Cell<usize>,
}

impl<'a> Scopes<'a> {
    pub fn bind(&mut self, scope: ScopeId, name: &'a str, value: Option<Reference<'a>>) {
        self.namespace_to_bind(scope, name).bindings.entry(name).or_default().extend(value);
    }

    pub fn add_source(&mut self, scope: ScopeId, name: &'a str, source: &'a Expr) {
        self.namespace_to_bind(scope, name).sources.entry(name).or_default().push((scope, source));
    }

    fn namespace_to_bind(&mut self, scope: ScopeId, name: &'a str) -> &mut Namespace<'a> {
        let scope = if self.all[scope].globals.contains(&name) { MODULE_SCOPE } else { scope };
        &mut self.all[scope]
    }

    /// An expression and all that it is put together from, also by way of variables.
    pub fn ingredients(&self, whole: Scoped<'a>) -> Vec<Scoped<'a>> {
        let (mut found, mut seen) = (vec![whole], FxHashSet::default());
        for index in (0..STEPS).take_while(|_| self.budget.get() > 0) {
            let Some(&(scope, expression)) = found.get(index) else { break };
            let sources = match expression {
                Expr::Name(name) => self.namespace(scope, &name.id).and_then(|it| it.sources.get(name.id.as_str())),
                _ => field_name(expression).and_then(|name| self.fields.get(name)),
            };
            let parts = parts(expression).into_iter().map(|part| (scope, part));
            let next = parts.chain(sources.into_iter().flatten().copied()).take(STEPS);
            found.extend(next.filter(|(_, part)| seen.insert(std::ptr::from_ref(*part))));
        }
        self.spend(found.len());
        found
    }

    /// Whether it is the parameter that holds a tool's arguments.
    pub fn is_arguments(&self, (scope, expression): Scoped) -> bool {
        let values = expression.as_name_expr().and_then(|name| self.bindings(scope, &name.id));
        values.into_iter().flatten().take(STEPS).any(|value| matches!(value.start, Start::Arguments))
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
                Start::Temporary if matches!(attributes[..], [] | ["name"]) => meanings.push(Meaning::Temporary),
                Start::Temporary => {}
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
        self.namespace(scope, name)?.bindings.get(name).map(Vec::as_slice)
    }

    /// The one that binds a name, as seen from `scope`.
    fn namespace(&self, scope: ScopeId, name: &str) -> Option<&Namespace<'a>> {
        let enclosing = std::iter::successors(Some(scope), |&scope| self.all[scope].parent);
        // A method does not see the names of its class.
        let visible = enclosing.filter(|&id| id == scope || !self.all[id].is_class);
        visible.map(|id| &self.all[id]).find(|namespace| namespace.bindings.contains_key(name))
    }
}

/// The `path` of `self.path`.
pub fn field_name(expression: &Expr) -> Option<&str> {
    let attribute = expression.as_attribute_expr()?;
    (attribute.value.as_name_expr()?.id == "self").then_some(attribute.attr.as_str())
}

/// What a value is directly made from. A key is not among that: it only picks one of the code's own values.
fn parts(expression: &Expr) -> Vec<&Expr> {
    match expression {
        Expr::BinOp(it) => vec![&it.left, &it.right],
        Expr::If(it) => vec![&it.body, &it.orelse],
        Expr::BoolOp(it) => it.values.iter().take(STEPS).collect(),
        Expr::Tuple(it) => it.iter().take(STEPS).collect(),
        Expr::List(it) => it.iter().take(STEPS).collect(),
        Expr::Attribute(it) => vec![&it.value],
        Expr::Subscript(it) => vec![&it.value],
        Expr::Starred(it) => vec![&it.value],
        Expr::FString(it) => {
            it.value.elements().take(STEPS).filter_map(|part| Some(&*part.as_interpolation()?.expression)).collect()
        }
        Expr::Call(call) => {
            let name = last_name(&call.func).unwrap_or_default();
            let holds_arguments = [&WRAPPERS[..], &TEXT_METHODS, &RENAMING_METHODS].iter().any(|it| it.contains(&name));
            let arguments = call.arguments.args.iter().chain(call.arguments.keywords.iter().map(|it| &it.value));
            [&*call.func].into_iter().chain(arguments.take(if holds_arguments { STEPS } else { 0 })).collect()
        }
        _ => Vec::new(),
    }
}

/// A row for a whole module would cover any name at all, and is reported at the star import instead.
pub fn may_export(module: &str, dotted_name: &str) -> bool {
    module.starts_with('.') || table::look_up(dotted_name).is_some_and(|(covering, _)| covering.len() > module.len())
}
