//! Truth, equality and order of values, each `None` where it is not known; and what is left when knowledge is lost.

use std::cmp::Ordering;

use super::{Family, Shape, Store, Value};

impl<'a> Value<'a> {
    pub(super) fn is_scalar(self) -> bool {
        use Value::{Bool, Ellipsis, Float, Huge, Int, Named, Opaque, Str};
        matches!(self, Opaque | Value::None | Ellipsis | Bool(_) | Int(_) | Huge(_) | Float(_) | Str(_) | Named(_))
    }

    /// The address of an object that is equal only to itself.
    pub fn identity(self) -> Option<usize> {
        match self {
            Self::Instance(instance) if instance.class.family != Family::Enum => None,
            Self::Collection(_) | Self::Made(_) | Self::Generic(_) => None,
            _ => self.address(),
        }
    }

    pub fn address(self) -> Option<usize> {
        Some(match self {
            Self::Collection(it) => std::ptr::from_ref(it).addr(),
            Self::Made(it) => std::ptr::from_ref(it).addr(),
            Self::Generic(it) => std::ptr::from_ref(it).addr(),
            Self::Alias(it) => std::ptr::from_ref(it).addr(),
            Self::Module(it) => std::ptr::from_ref(it).addr(),
            Self::Function(it) => std::ptr::from_ref(it).addr(),
            Self::Class(it) => std::ptr::from_ref(it).addr(),
            Self::Instance(it) => std::ptr::from_ref(it).addr(),
            _ => return None,
        })
    }

    /// Whether the reader knows the same about both, so that either can stand for the other.
    pub fn is_same(self, other: Value) -> bool {
        match (self, other) {
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits(),
            (Value::Str(a), Value::Str(b)) | (Value::Named(a), Value::Named(b)) => a == b,
            (Value::Tuple(a), Value::Tuple(b)) => (a.as_ptr().addr(), a.len()) == (b.as_ptr().addr(), b.len()),
            (Value::None, Value::None) | (Value::Ellipsis, Value::Ellipsis) => true,
            (Value::Opaque, Value::Opaque) | (Value::Unknown, Value::Unknown) | (Value::Broken, Value::Broken) => true,
            _ => self.address().is_some() && self.address() == other.address(),
        }
    }

    /// Whether it is certain that it cannot be a key, or the default of a dataclass's field.
    pub fn is_unhashable(self) -> bool {
        match self {
            Self::Instance(instance) => {
                let (class, compares) =
                    (instance.class, |it: &super::Record| it.option("eq").is_none() && !it.has_option("unsafe_hash"));
                class.record.get().is_some_and(compares) && !class.is_frozen() && class.own("__hash__").is_none()
            }
            _ => matches!(self.builtin_type(), Some("list" | "dict" | "set")),
        }
    }

    pub fn truth(self) -> Option<bool> {
        match self.plain() {
            Self::None => Some(false),
            Self::Bool(flag) => Some(flag),
            Self::Int(number) => Some(number != 0),
            Self::Float(number) => Some(number != 0.0),
            Self::Str(text) => Some(!text.is_empty()),
            Self::Tuple(items) => Some(!items.is_empty()),
            Self::Collection(collection) if collection.shape == Shape::Iterator => Some(true),
            Self::Collection(collection) => collection.len().map(|length| length > 0),
            Self::Named(path) => (!path.contains('.') || path.starts_with("builtins.")).then_some(true),
            Self::Instance(it) if it.class.family == Family::Plain && it.class.has_foreign_base() => None,
            Self::Instance(it) => ["__bool__", "__len__"].iter().all(|name| it.class.lacks(name)).then_some(true),
            Self::Ellipsis | Self::Module(_) | Self::Function(_) | Self::Method(..) | Self::Class(_) => Some(true),
            _ => None,
        }
    }

    /// Python's `is`.
    pub fn is_identical(self, other: Self) -> Option<bool> {
        let is_singleton = |value| matches!(value, Self::None | Self::Ellipsis | Self::Bool(_));
        let is_result = |value| matches!(value, Self::Made(made) if made.by != "builtins.object");
        match (self, other) {
            _ if self.is_vague() || other.is_vague() => None,
            (Self::Named(a), Self::Named(b)) if a == b => Some(true),
            _ if self.address().is_some() && self.is_same(other) => Some(true),
            _ if is_result(self) || is_result(other) => None,
            (Self::Named(_), Self::Bool(_))
            | (Self::Bool(_), Self::Named(_))
            | (Self::Generic(_), Self::Generic(_)) => None,
            _ if is_singleton(self) || is_singleton(other) => Some(self.is_same(other)),
            _ => (self.address().is_some() || other.address().is_some()).then_some(false),
        }
    }
}

impl<'a> Store<'a> {
    pub fn equal(&self, left: Value<'a>, right: Value<'a>) -> Option<bool> {
        let _level = self.budget.descend()?;
        let (left, right) = (left.plain(), right.plain());
        match (left, right) {
            (Value::Tuple(a), Value::Tuple(b)) => self.all_equal(a, b),
            (Value::Named(a), Value::Named(b)) if a == b => Some(true),
            (Value::Collection(a), Value::Collection(b)) if a.shape == Shape::List && b.shape == Shape::List => {
                self.all_equal(&a.items(self)?, &b.items(self)?)
            }
            (Value::Collection(a), Value::Collection(b)) if a.shape.is_set() && b.shape.is_set() => {
                let found: Option<Vec<_>> = a.items(self)?.into_iter().map(|item| b.find(self, item)).collect();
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

    /// The value that stands for any of these, or for something taken out of them. Whoever holds it can change a
    /// collection among them unseen, so those are forgotten.
    pub fn blur(&self, values: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        self.survey(values.into_iter().collect(), true)
    }

    /// Like `blur`, for what is only read from these values: the outermost collections stay as they are.
    pub fn derive(&self, values: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        let parts = values.into_iter().flat_map(|value| match value {
            Value::Collection(collection) => collection.objects(self),
            _ => vec![value],
        });
        self.blur(parts)
    }

    /// Like `blur`, where the result cannot be used to change them.
    pub fn summarise(&self, values: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        self.survey(values.into_iter().collect(), false)
    }

    fn survey(&self, mut pending: Vec<Value<'a>>, forgets: bool) -> Value<'a> {
        let (mut result, mut seen) = (Value::Opaque, rustc_hash::FxHashSet::default());
        while let Some(value) = pending.pop() {
            if value.is_scalar() || value.address().is_some_and(|address| !seen.insert(address)) {
                continue;
            }
            match value {
                _ if !self.budget.spend(1) => return Value::Broken,
                Value::Broken => return Value::Broken,
                Value::Tuple(items) => pending.extend(items.iter().filter(|item| !item.is_scalar())),
                Value::Collection(collection) => {
                    pending.extend(collection.objects(self));
                    if forgets && matches!(collection.shape, Shape::List | Shape::Set | Shape::Dict | Shape::Iterator) {
                        collection.forget();
                    }
                }
                Value::Made(made) => pending.extend(made.wraps),
                Value::Instance(instance) => {
                    instance
                        .is_shared
                        .update(|is_shared| is_shared || forgets && instance.class.family == Family::Plain);
                    if instance.class.has_methods {
                        result = Value::Unknown;
                    }
                }
                Value::Generic(_) | Value::Alias(_) => {}
                _ => result = Value::Unknown,
            }
        }
        result
    }
}
