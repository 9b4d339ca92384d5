//! Truth, equality and order of values, each `None` where it is not known.

use std::cmp::Ordering;

use super::{Family, Shape, Store, Value};
use crate::python::tables::{Kind, calls};

impl<'a> Value<'a> {
    /// The address of an object that is equal only to itself.
    pub fn identity(self) -> Option<usize> {
        match self {
            Self::Instance(instance) if instance.class.family != Family::Enum => None,
            Self::Collection(_) | Self::CallResult(_) | Self::Generic(_) => None,
            _ => self.address(),
        }
    }

    pub fn address(self) -> Option<usize> {
        Some(match self {
            Self::Collection(it) => std::ptr::from_ref(it).addr(),
            Self::CallResult(it) => std::ptr::from_ref(it).addr(),
            Self::Generic(it) => std::ptr::from_ref(it).addr(),
            Self::Alias(it) => std::ptr::from_ref(it).addr(),
            Self::Module(it) => std::ptr::from_ref(it).addr(),
            Self::Function(it) => std::ptr::from_ref(it).addr(),
            Self::Class(it) => std::ptr::from_ref(it).addr(),
            Self::Instance(it) => std::ptr::from_ref(it).addr(),
            _ => return None,
        })
    }

    /// Whether both are the same constant or the same object.
    pub fn is_same(self, other: Value) -> bool {
        match (self, other) {
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits(),
            (Value::Str(a), Value::Str(b)) | (Value::Named(a), Value::Named(b)) => a == b,
            (Value::Tuple(a), Value::Tuple(b)) => (a.as_ptr().addr(), a.len()) == (b.as_ptr().addr(), b.len()),
            (Value::None, Value::None) | (Value::Ellipsis, Value::Ellipsis) => true,
            (Value::Reported, Value::Reported) => true,
            _ => self.address().is_some() && self.address() == other.address(),
        }
    }

    /// Whether its class has one of these methods, or may have it from a library.
    fn has_hook(self, names: &[&str]) -> bool {
        let Self::Instance(instance) = self else { return false };
        names.iter().any(|name| instance.class.own(name).is_some())
            || instance.class.is_reported()
            || instance.class.family == Family::Plain && instance.class.foreign_bases().next().is_some()
    }

    pub fn truth(self) -> Option<bool> {
        match self.plain() {
            _ if self.has_hook(&["__bool__", "__len__"]) => None,
            Self::None => Some(false),
            Self::Bool(flag) => Some(flag),
            Self::Int(number) => Some(number != 0),
            Self::Float(number) => Some(number != 0.0),
            Self::Str(text) => Some(!text.is_empty()),
            Self::Tuple(items) => Some(!items.is_empty()),
            Self::Collection(collection) if collection.shape == Shape::Iterator => Some(true),
            Self::Collection(collection) => collection.len().map(|length| length > 0),
            Self::Named(_) => (self.kind() != Some(Kind::Other)).then_some(true),
            Self::Ellipsis | Self::Module(_) | Self::Function(_) | Self::Method(..) => Some(true),
            Self::Class(_) | Self::Instance(_) => Some(true),
            _ => None,
        }
    }

    /// Python's `is`.
    pub fn is_identical(self, other: Self) -> Option<bool> {
        let is_singleton = |value| matches!(value, Self::None | Self::Ellipsis | Self::Bool(_));
        let may_be_anything = |value: Self| {
            value.is_vague() && matches!(value.outside_class(), None | Some("object" | "bool"))
                || value.kind() == Some(Kind::Other)
        };
        match (self, other) {
            (Self::Named(a), Self::Named(b)) if a == b => Some(true),
            _ if self.address().is_some() && self.is_same(other) => Some(true),
            _ if may_be_anything(self) || may_be_anything(other) => None,
            (Self::CallResult(_) | Self::Generic(_), Self::CallResult(_) | Self::Generic(_) | Self::Named(_)) => None,
            _ if is_singleton(self) || is_singleton(other) => Some(self.is_same(other)),
            _ => (self.address().is_some() || other.address().is_some()).then_some(false),
        }
    }
}

impl<'a> Store<'a> {
    pub fn equal(&self, left: Value<'a>, right: Value<'a>) -> Option<bool> {
        let _level = self.budget.descend()?;
        let has_hook = [left, right].iter().any(|value| value.has_hook(&["__eq__"]));
        let (left, right) = (left.plain(), right.plain());
        match (left, right) {
            _ if has_hook => None,
            (Value::Tuple(a), Value::Tuple(b)) => self.all_equal(a, b),
            (Value::Named(a), Value::Named(b)) if a == b => Some(true),
            (Value::Collection(a), Value::Collection(b)) if a.shape == Shape::List && b.shape == Shape::List => {
                self.all_equal(&a.items(self)?, &b.items(self)?)
            }
            (Value::Collection(a), Value::Collection(b)) if a.shape.is_set() && b.shape.is_set() => {
                let found: Option<Vec<_>> = a.members(self)?.into_iter().map(|item| b.find(self, item)).collect();
                Some(a.len()? == b.len()? && found?.iter().all(Option::is_some))
            }
            (Value::Collection(_), Value::Collection(_)) => None,
            _ if let Some(order) = self.order(left, right) => Some(order.is_eq()),
            _ => {
                let is_known = |value: Value| value.builtin_type().is_some() || value.identity().is_some();
                (is_known(left) && is_known(right)).then(|| left.is_same(right))
            }
        }
    }

    fn all_equal(&self, left: &[Value<'a>], right: &[Value<'a>]) -> Option<bool> {
        let mut pairs = left.iter().zip(right).map(|(a, b)| self.equal(*a, *b));
        if left.len() == right.len() { pairs.find(|it| *it != Some(true)).unwrap_or(Some(true)) } else { Some(false) }
    }

    pub fn order(&self, left: Value<'a>, right: Value<'a>) -> Option<Ordering> {
        let _level = self.budget.descend()?;
        match (left.plain(), right.plain()) {
            (Value::Str(a), Value::Str(b)) => self.budget.spend(a.len().min(b.len()) / 64).then(|| a.cmp(b)),
            (Value::Int(a), Value::Int(b)) => Some(a.cmp(&b)),
            (Value::Tuple(a), Value::Tuple(b)) => {
                let mut orders = a.iter().zip(b).map(|(a, b)| self.order(*a, *b));
                orders.find(|order| *order != Some(Ordering::Equal)).unwrap_or(Some(a.len().cmp(&b.len())))
            }
            (a, b) => a.as_float()?.partial_cmp(&b.as_float()?),
        }
    }

    /// Whether it can be a key, or the default of a dataclass's field.
    pub fn is_hashable(&self, value: Value<'a>) -> Option<bool> {
        let _level = self.budget.descend()?;
        let all = |items: &[Value<'a>]| {
            items.iter().map(|item| self.is_hashable(*item)).find(|it| *it != Some(true)).unwrap_or(Some(true))
        };
        match value.plain() {
            _ if value.has_hook(&["__eq__", "__hash__"]) => None,
            Value::Tuple(items) => all(items),
            Value::Collection(it) => it.shape.type_name().map(|_| it.shape == Shape::FrozenSet),
            Value::Instance(instance) => match instance.class.fields() {
                None => Some(true),
                Some(_) if instance.class.is_frozen() => all(&instance.attributes.values()).filter(|it| *it),
                Some(record) => (record.option("eq").or(record.option("unsafe_hash"))).is_none().then_some(false),
            },
            Value::CallResult(call) if call.wraps.is_some() || call.by == "builtins.object" => Some(true),
            Value::Opaque(class) | Value::CallResult(&super::CallResult { class, .. }) => {
                (!calls::signatures(&format!("{class}#__hash__")).is_empty()).then_some(true)
            }
            Value::Named(path) => (value.kind() != Some(Kind::Other) || path.starts_with("http.")).then_some(true),
            Value::Generic(generic) => all(generic.parts).filter(|it| *it),
            Value::Reported => None,
            _ => Some(true),
        }
    }

    /// Whether it can be printed and compared for equality without running any of the extension's own code.
    pub fn is_passive(&self, value: Value<'a>) -> bool {
        let Some(_level) = self.budget.descend() else { return false };
        let parts = match value {
            _ if value.is_reported() || value.has_hook(&["__str__", "__repr__", "__format__", "__eq__"]) => {
                return false;
            }
            Value::Tuple(items) => items.to_vec(),
            Value::Collection(collection) => collection.parts(self),
            Value::Instance(instance) if instance.class.fields().is_some() => instance.attributes.values(),
            _ => Vec::new(),
        };
        parts.into_iter().all(|part| self.is_passive(part))
    }
}
