//! The extension's own classes, and how Python finds an attribute among their bases.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;

use ruff_python_ast::Expr;

use super::{Binding, Frame, Record, Scope, Value, first_part};
use crate::platform::Hook;
use crate::python::OrderedMap;
use crate::python::source::{Site, mentions};
use crate::python::tables::{self, Kind, smarter};

/// The base class that gives a class body a special meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Plain,
    Model,
    Enum,
    NamedTuple,
    TypedDict,
}

pub struct Class<'a> {
    pub name: &'a str,
    pub family: Family,
    /// The method resolution order, without the class itself.
    pub ancestors: Vec<Value<'a>>,
    pub bases: Vec<Value<'a>>,
    /// Its scope holds the attributes.
    pub frame: Frame<'a>,
    pub site: Site<'a>,
    pub annotations: OrderedMap<&'a str, &'a Annotation<'a>>,
    pub type_parameters: Vec<Value<'a>>,
    /// It refuses to be instantiated while a method is abstract.
    pub is_abstract_base: bool,
    /// The fields of a model, dataclass, named tuple or typed dictionary.
    pub record: OnceCell<Record<'a>>,
    /// An enum's members by name, aliases included.
    pub members: RefCell<OrderedMap<&'a str, &'a Instance<'a>>>,
}

pub struct Instance<'a> {
    pub class: &'a Class<'a>,
    pub attributes: &'a Scope<'a>,
    /// See `Value::plain`.
    pub plain: Option<Value<'a>>,
}

/// A type that Python works out only when something asks for it.
pub struct Annotation<'a> {
    pub name: &'a str,
    /// `None` when the value was given outright.
    pub expression: Option<&'a Expr>,
    pub value: Cell<Option<Value<'a>>>,
    pub frame: Frame<'a>,
    pub site: Site<'a>,
    /// The string that follows it.
    pub docstring: Option<&'a str>,
}

impl Annotation<'_> {
    /// Whether it is written with a qualifier such as `ClassVar`. Python, too, goes by the text of these.
    pub fn is_qualified(&self, qualifier: &str) -> bool {
        let outermost = self.expression.map(|it| it.as_subscript_expr().map_or(it, |it| &it.value));
        match outermost {
            Some(Expr::StringLiteral(text)) => {
                text.value.to_str().split('[').next().is_some_and(|it| it.ends_with(qualifier))
            }
            other => other.is_some_and(|it| mentions(it, &[qualifier])),
        }
    }
}

pub enum Member<'a> {
    Own(Binding<'a>),
    /// It comes from this base outside the package.
    Inherited(&'a str),
    /// A base from a library, whose attributes are not listed, may have it.
    Unlisted,
    /// Code that was not followed may have given it, and a finding says so.
    Reported,
    Missing,
}

/// Bases that add no public attribute.
const BARE_BASES: [&str; 5] = ["builtins.object", "abc.ABC", "typing.Generic", "typing.Protocol", "typing.TypedDict"];

impl<'a> Class<'a> {
    /// The method resolution order.
    pub fn order(&'a self) -> impl DoubleEndedIterator<Item = Value<'a>> {
        [Value::Class(self)].into_iter().chain(self.ancestors.iter().copied())
    }

    /// The classes of the package in that order.
    pub fn lineage(&'a self) -> impl DoubleEndedIterator<Item = &'a Class<'a>> {
        self.order().filter_map(Value::as_class)
    }

    pub fn inherits(&self, path: &str) -> bool {
        self.ancestors.iter().any(|ancestor| ancestor.is_named(path))
    }

    /// Whether it has a base or a body that could not be followed.
    pub fn is_reported(&'a self) -> bool {
        self.lineage().any(|it| it.frame.scope.is_open.get())
    }

    /// The bases from outside the package that give it behavior.
    pub fn foreign_bases(&self) -> impl Iterator<Item = &'a str> {
        self.ancestors.iter().filter_map(|it| it.path()).filter(|path| !BARE_BASES.contains(path))
    }

    /// Whether every base from outside the package comes from one of these top-level modules.
    pub fn has_only_bases_from(&self, modules: &[&str]) -> bool {
        let is_listed = |path: &str| modules.contains(&first_part(path));
        self.ancestors.iter().all(|it| it.as_class().is_some() || it.path().is_some_and(is_listed))
    }

    /// The fields of a model, dataclass, named tuple or typed dictionary, which a plain subclass inherits.
    pub fn fields(&'a self) -> Option<&'a Record<'a>> {
        self.lineage().find_map(|class| class.record.get())
    }

    pub fn is_protocol(&self) -> bool {
        self.bases.iter().any(|base| base.origin().is_named("typing.Protocol"))
    }

    pub fn is_frozen(&'a self) -> bool {
        self.family == Family::NamedTuple || self.record.get().is_some_and(|record| record.has_option("frozen"))
    }

    pub fn member(&'a self, name: &str) -> Member<'a> {
        find_member(self.order(), name)
    }

    /// What `super()` finds for code in `owner`.
    pub fn member_after(&'a self, owner: &'a Class<'a>, name: &str) -> Member<'a> {
        find_member(self.order().skip_while(|it| !it.is_same(Value::Class(owner))).skip(1), name)
    }

    /// The attribute as a class of the package binds it, whatever the other bases have.
    pub fn own(&'a self, name: &str) -> Option<Binding<'a>> {
        self.lineage().find_map(|class| class.frame.scope.get(name))
    }

    pub fn lacks(&'a self, name: &str) -> bool {
        matches!(self.member(name), Member::Missing)
    }

    pub fn docstring(&self) -> Option<Value<'a>> {
        self.frame.scope.value("__doc__").filter(|it| !matches!(it, Value::None))
    }

    /// The methods that are still abstract, if that keeps it from being instantiated.
    pub fn abstract_methods(&'a self) -> Vec<&'a str> {
        let is_abstract = |name: &&str| match self.member(name) {
            Member::Own(binding) => binding.value.inner_function().is_some_and(|it| it.is_abstract.get()),
            _ => false,
        };
        let declared = self.lineage().filter(|it| it.is_abstract_base).flat_map(|it| it.frame.scope.some_names());
        declared.filter(is_abstract).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

fn find_member<'a>(order: impl Iterator<Item = Value<'a>>, name: &str) -> Member<'a> {
    for ancestor in order {
        match ancestor {
            Value::Class(class) if class.frame.scope.is_open.get() => return Member::Reported,
            Value::Class(class) if let Some(binding) = class.frame.scope.get(name) => return Member::Own(binding),
            Value::Class(_) => {}
            Value::Named(path) => match provides(path, name) {
                Some(true) => return Member::Inherited(path),
                Some(false) => {}
                None => return Member::Unlisted,
            },
            _ => return Member::Reported,
        }
    }
    Member::Missing
}

/// Whether a class outside the package has a public attribute.
fn provides(base: &str, name: &str) -> Option<bool> {
    let listed = |path| tables::class(path).map(|names| names.contains(name));
    match base {
        _ if BARE_BASES.contains(&base) => Some(false),
        smarter::TOOL => Some(smarter::TOOL_MEMBERS.contains(&name)),
        smarter::LIFECYCLE => Some(Hook::named(name).is_some()),
        _ if tables::kind(base) == Kind::Exception => ["args", "add_note"].contains(&name).then_some(true),
        "enum.Enum" => Some(false),
        "enum.StrEnum" => listed("builtins.str"),
        "enum.IntEnum" => listed("builtins.int"),
        "typing.NamedTuple" => listed("builtins.tuple"),
        "pydantic.RootModel" => listed("pydantic.BaseModel"),
        _ => listed(base),
    }
}
