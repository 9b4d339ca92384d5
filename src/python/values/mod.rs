//! What the reader knows about the objects that importing would create.
//!
//! A value is one of three levels, and an operation never gives a higher level than it can prove:
//!
//! 1. Known: a constant, a collection of values, the extension's own code, or a `Named` object of a library.
//! 2. Only its class is known: `Opaque`, or `CallResult` when the call that gave it matters too. It exists, but an operation
//!    on it succeeds only if the allow-list says so.
//! 3. `Reported`: nothing is known, and a finding says why. The verdict can no longer be `valid`.

mod class;
mod collection;
mod compare;
mod record;
mod scope;
mod store;
mod types;

use ruff_python_ast::{Expr, Parameters, StmtFunctionDef};

use super::source::{Outline, Site, Source};
use super::tables::{self, Kind};

pub use class::{Annotation, Class, Family, Instance, Member};
pub use collection::{Collection, Contents, Shape};
pub use record::{Field, Record};
pub use scope::{Binding, Scope, ScopeKind};
pub use store::Store;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Reported,
    /// An instance of this class from outside the package. A built-in class has no module before its name.
    Opaque(&'a str),
    None,
    Ellipsis,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'a str),
    Tuple(&'a [Value<'a>]),
    Collection(&'a Collection<'a>),
    /// A module, class, function or constant from outside the package, by its dotted path.
    Named(&'a str),
    CallResult(&'a CallResult<'a>),
    Generic(&'a Generic<'a>),
    /// What a `type` statement creates.
    Alias(&'a Annotation<'a>),
    Module(&'a Module<'a>),
    Function(&'a Function<'a>),
    /// A function, and the object that it gets as its first argument.
    Method(&'a Function<'a>, &'a Value<'a>),
    Class(&'a Class<'a>),
    Instance(&'a Instance<'a>),
}

#[derive(Clone, Default)]
pub struct Arguments<'a> {
    pub positional: Vec<Value<'a>>,
    pub keywords: Vec<(&'a str, Value<'a>)>,
}

/// The result of calling something from outside the package, such as `Field(ge=1)`, kept as the call itself.
pub struct CallResult<'a> {
    /// A dotted path, or `class#name` for a member of an instance, which is then the first argument.
    pub by: &'a str,
    pub class: &'a str,
    pub arguments: Arguments<'a>,
    /// What it was applied to, if it is a decorator.
    pub wraps: Option<Value<'a>>,
    pub site: Site<'a>,
}

/// A type with parameters, such as `list[int]`. `int | None` has the origin `typing.Union`.
pub struct Generic<'a> {
    pub origin: Value<'a>,
    pub parts: &'a [Value<'a>],
}

pub struct Module<'a> {
    /// Dotted, starting with the package.
    pub name: &'a str,
    pub is_package: bool,
    /// `None` for a folder without `__init__.py`.
    pub code: Option<(&'a Source<'a>, Outline<'a>)>,
    pub scope: &'a Scope<'a>,
    pub is_loading: std::cell::Cell<bool>,
}

/// Where code runs.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub module: &'a Module<'a>,
    pub scope: &'a Scope<'a>,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub parameters: Option<&'a Parameters>,
    pub defaults: Vec<(&'a str, Value<'a>)>,
    pub body: Body<'a>,
    pub frame: Frame<'a>,
    /// Its key in the module's outline.
    pub start: ruff_text_size::TextSize,
    pub site: Site<'a>,
    pub is_abstract: std::cell::Cell<bool>,
    /// What code has stored on the function itself.
    pub attributes: &'a Scope<'a>,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Definition(&'a StmtFunctionDef),
    Lambda(&'a Expr),
}

impl<'a> Arguments<'a> {
    pub fn of(positional: impl Into<Vec<Value<'a>>>) -> Self {
        Self { positional: positional.into(), ..Self::default() }
    }

    pub fn keyword(&self, name: &str) -> Option<Value<'a>> {
        self.keywords.iter().find(|(keyword, _)| *keyword == name).map(|(_, value)| *value)
    }

    /// An argument that may be given by position or by name.
    pub fn get(&self, position: usize, name: &str) -> Option<Value<'a>> {
        self.positional.get(position).copied().or_else(|| self.keyword(name))
    }

    pub fn values(&self) -> impl Iterator<Item = Value<'a>> {
        self.positional.iter().copied().chain(self.keywords.iter().map(|(_, value)| *value))
    }

    pub fn after(mut self, first: Value<'a>) -> Self {
        self.positional.insert(0, first);
        self
    }
}

impl<'a> Module<'a> {
    pub fn outline(&self) -> Option<&Outline<'a>> {
        self.code.as_ref().map(|(_, outline)| outline)
    }
}

impl<'a> Function<'a> {
    pub fn definition(&self) -> Option<&'a StmtFunctionDef> {
        if let Body::Definition(definition) = self.body { Some(definition) } else { None }
    }

    pub fn is_async(&self) -> bool {
        self.definition().is_some_and(|it| it.is_async)
    }

    pub fn is_generator(&self) -> bool {
        self.locals().is_some_and(|locals| locals.is_generator)
    }

    pub fn first_parameter(&self) -> Option<&'a str> {
        self.positional_parameters().next()
    }

    pub fn positional_parameters(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let all = self.parameters.into_iter().flat_map(|all| all.posonlyargs.iter().chain(&all.args));
        all.map(|parameter| parameter.name().as_str())
    }

    pub fn locals(&self) -> Option<&'a super::source::Locals<'a>> {
        self.frame.module.outline()?.functions.get(&self.start)
    }
}

impl<'a> Value<'a> {
    /// Something that exists, and about which nothing else is known.
    pub const OBJECT: Self = Self::Opaque("object");
    pub const SOME_TEXT: Self = Self::Opaque("str");

    /// Whether it stands where a constant might, without being known.
    pub fn is_vague(self) -> bool {
        match self {
            Self::CallResult(call) => {
                call.by != "builtins.object"
                    && matches!(call.class, "object" | "str" | "bytes" | "int" | "float" | "bool")
            }
            _ => matches!(self, Self::Opaque(_) | Self::Reported),
        }
    }

    pub fn is_reported(self) -> bool {
        matches!(self, Self::Reported) || matches!(self, Self::Collection(it) if it.contents() == Contents::Forgotten)
    }

    /// The class of a built-in value, or of an object from a library.
    pub fn outside_class(self) -> Option<&'a str> {
        match self.plain() {
            Self::Opaque(class) | Self::CallResult(&CallResult { class, .. }) => Some(class),
            other => other.builtin_type(),
        }
    }

    /// What a name from outside the package stands for.
    pub fn kind(self) -> Option<Kind> {
        self.path().map(tables::kind)
    }

    /// Whether it is a class that can be raised.
    pub fn is_exception(self) -> bool {
        match self {
            Self::Class(class) => class.ancestors.iter().any(|it| it.kind() == Some(Kind::Exception)),
            _ => self.kind() == Some(Kind::Exception),
        }
    }

    pub fn is_class(self) -> bool {
        matches!(self, Self::Class(_)) || self.kind().is_some_and(Kind::is_class)
    }

    pub fn path(self) -> Option<&'a str> {
        if let Self::Named(path) = self { Some(path) } else { None }
    }

    /// A generic type without its parameters, and anything else as it is.
    pub fn origin(self) -> Self {
        if let Self::Generic(generic) = self { generic.origin } else { self }
    }

    pub fn is_named(self, path: &str) -> bool {
        matches!(self, Self::Named(own) if own == path)
    }

    pub fn result_of(self, path: &str) -> Option<&'a CallResult<'a>> {
        match self {
            Self::CallResult(call) if call.by == path => Some(call),
            _ => None,
        }
    }

    /// The parts of a generic type with this origin.
    pub fn parts_of(self, origin: &str) -> Option<&'a [Value<'a>]> {
        match self {
            Self::Generic(generic) if generic.origin.is_named(origin) => Some(generic.parts),
            _ => None,
        }
    }

    /// The string, number or tuple that a member of a mixed-in enum or a named tuple also is.
    pub fn plain(self) -> Self {
        match self {
            Self::Instance(instance) => instance.plain.unwrap_or(self),
            _ => self,
        }
    }

    pub fn as_str(self) -> Option<&'a str> {
        match self.plain() {
            Self::Str(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_int(self) -> Option<i64> {
        match self.plain() {
            Self::Int(number) => Some(number),
            Self::Bool(flag) => Some(flag.into()),
            _ => None,
        }
    }

    pub fn as_float(self) -> Option<f64> {
        match self.plain() {
            Self::Float(number) => Some(number),
            other => other.as_int().map(|number| number as f64),
        }
    }

    /// The class itself, or the one that a generic type parametrizes.
    pub fn as_class(self) -> Option<&'a Class<'a>> {
        match self {
            Self::Class(class) | Self::Generic(&Generic { origin: Self::Class(class), .. }) => Some(class),
            _ => None,
        }
    }

    /// The extension's own function under any number of decorators from outside.
    pub fn inner_function(mut self) -> Option<&'a Function<'a>> {
        loop {
            match self {
                Self::Function(function) => return Some(function),
                Self::CallResult(call) => self = call.wraps?,
                _ => return None,
            }
        }
    }

    /// The name of its type, if that is a built-in one with known behavior.
    pub fn builtin_type(self) -> Option<&'static str> {
        Some(match self {
            Self::None => "NoneType",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::Str(_) => "str",
            Self::Tuple(_) => "tuple",
            Self::Collection(collection) => collection.shape.type_name()?,
            _ => return None,
        })
    }

    /// What it is, for a message.
    pub fn describe(self) -> String {
        match self {
            Self::None => "`None`".into(),
            Self::Bool(_) => "a boolean".into(),
            Self::Int(_) | Self::Float(_) => "a number".into(),
            Self::Str(_) => "a string".into(),
            Self::Named(path) => format!("`{}`", path.trim_start_matches("builtins.")),
            Self::CallResult(call) if !call.by.contains('#') => format!("the result of `{}(...)`", last_part(call.by)),
            Self::Generic(_) | Self::Alias(_) => "a type annotation".into(),
            Self::Module(module) => format!("the module `{}`", module.name),
            Self::Function(function) | Self::Method(function, _) => format!("the function `{}`", function.name),
            Self::Class(class) => format!("the class `{}`", class.name),
            Self::Instance(instance) => format!("an instance of `{}`", instance.class.name),
            other => other.builtin_type().map_or("a computed value".into(), |name| format!("a {name}")),
        }
    }
}

pub fn first_part(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}

pub fn last_part(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
