//! Lists, sets and dictionaries. One that changes in a way the reader cannot follow is forgotten.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::{Store, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    List,
    Set,
    FrozenSet,
    Dict,
    Range,
    /// A dictionary's keys, values or items.
    View,
    /// Empty once it has been gone through.
    Iterator,
}

impl Shape {
    pub fn type_name(self) -> Option<&'static str> {
        match self {
            Self::List => Some("list"),
            Self::Set => Some("set"),
            Self::FrozenSet => Some("frozenset"),
            Self::Dict => Some("dict"),
            Self::Range | Self::View | Self::Iterator => None,
        }
    }

    pub fn is_set(self) -> bool {
        matches!(self, Self::Set | Self::FrozenSet)
    }
}

/// A value as a dictionary tells it apart from others.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    None,
    Int(i64),
    Float(u64),
    Str(&'a str),
    Named(&'a str),
    Address(usize),
    Tuple(Vec<Key<'a>>),
}

impl<'a> Key<'a> {
    fn of(store: &Store<'a>, value: Value<'a>) -> Option<Self> {
        let _level = store.budget.descend()?;
        Some(match value.plain() {
            Value::None => Self::None,
            Value::Float(number) if number.fract() != 0.0 => Self::Float(number.to_bits()),
            Value::Float(number) if number.abs() < 1e15 => Self::Int(number as i64),
            Value::Str(text) => store.budget.spend(text.len() / 64).then_some(Self::Str(text))?,
            Value::Named(path) if path.starts_with("builtins.") => Self::Named(path),
            Value::Tuple(items) => Self::Tuple(items.iter().map(|item| Self::of(store, *item)).collect::<Option<_>>()?),
            other => other.as_int().map(Self::Int).or_else(|| other.identity().map(Self::Address))?,
        })
    }
}

pub struct Collection<'a> {
    pub shape: Shape,
    born: u32,
    /// When false, the items are only some of those that it may hold.
    is_exact: Cell<bool>,
    /// A dictionary's keys.
    items: RefCell<Vec<Value<'a>>>,
    values: RefCell<Vec<Value<'a>>>,
    positions: RefCell<FxHashMap<Key<'a>, usize>>,
    /// Some item is, or may hold, the extension's own code or another collection.
    is_deep: Cell<bool>,
    /// Views of a dictionary, which are copies and so go stale when it changes.
    views: RefCell<Vec<&'a Collection<'a>>>,
}

impl<'a> Collection<'a> {
    pub(super) fn new(shape: Shape, born: u32) -> Self {
        let (items, values, positions, is_deep, views) = Default::default();
        Self { shape, born, is_exact: Cell::new(true), items, values, positions, is_deep, views }
    }

    pub fn is_exact(&self) -> bool {
        self.is_exact.get()
    }

    pub fn forget(&self) {
        self.is_exact.set(false);
        self.forget_views();
    }

    pub fn watch(&self, view: &'a Collection<'a>) {
        self.views.borrow_mut().push(view);
    }

    fn forget_views(&self) {
        self.views.take().into_iter().for_each(Self::forget);
    }

    pub fn len(&self) -> Option<usize> {
        self.is_exact().then(|| self.items.borrow().len())
    }

    /// For a set, in no meaningful order.
    pub fn items(&self, store: &Store<'a>) -> Option<Vec<Value<'a>>> {
        store.budget.spend(self.len()?).then(|| self.items.borrow().clone())
    }

    pub fn entries(&self, store: &Store<'a>) -> Option<Vec<(Value<'a>, Value<'a>)>> {
        let keys = self.items(store).filter(|_| self.shape == Shape::Dict)?;
        Some(keys.into_iter().zip(self.values.borrow().iter().copied()).collect())
    }

    pub fn item(&self, position: usize) -> Option<Value<'a>> {
        self.items.borrow().get(position).copied()
    }

    /// The keys and values that are more than a number or a string, whether or not it is exact.
    pub(super) fn objects(&self, store: &Store<'a>) -> Vec<Value<'a>> {
        if !self.is_deep.get() || !store.budget.spend(self.items.borrow().len() / 4) {
            return Vec::new();
        }
        self.items.borrow().iter().chain(self.values.borrow().iter()).copied().filter(|it| !it.is_scalar()).collect()
    }

    /// Whether a set or dictionary has the key, and the value if it has. `None` if that is not known.
    pub fn find(&self, store: &Store<'a>, key: Value<'a>) -> Option<Option<Value<'a>>> {
        let key = Key::of(store, key).filter(|_| self.is_exact())?;
        Some(self.positions.borrow().get(&key).map(|&at| self.values.borrow().get(at).copied().unwrap_or(Value::None)))
    }

    fn note_change(&self, store: &Store<'a>, added: Value<'a>) {
        store.budget.spend(1);
        self.forget_views();
        self.is_deep.set(self.is_deep.get() || !added.is_scalar());
        if self.born < store.branch_start.get() {
            self.forget();
        }
    }

    /// Adds an item or a key. Returns its position if it was there already.
    fn insert(&self, store: &Store<'a>, item: Value<'a>) -> Option<usize> {
        self.note_change(store, item);
        if self.shape.is_set() || self.shape == Shape::Dict {
            let end = self.items.borrow().len();
            match Key::of(store, item).map(|key| *self.positions.borrow_mut().entry(key).or_insert(end)) {
                Some(position) if position < end => return Some(position),
                Some(_) => {}
                None => self.forget(),
            }
        }
        self.items.borrow_mut().push(item);
        None
    }

    pub fn add(&self, store: &Store<'a>, item: Value<'a>) {
        self.insert(store, item);
    }

    pub fn put(&self, store: &Store<'a>, key: Value<'a>, value: Value<'a>) {
        self.note_change(store, value);
        match self.insert(store, key) {
            Some(position) if self.is_exact() => self.values.borrow_mut()[position] = value,
            _ => self.values.borrow_mut().push(value),
        }
    }

    /// Notes that it may now hold a value anywhere.
    pub fn absorb(&self, store: &Store<'a>, value: Value<'a>) {
        self.forget();
        self.note_change(store, value);
        self.values.borrow_mut().extend((!value.is_scalar()).then_some(value));
    }

    pub fn clear(&self, store: &Store<'a>) {
        self.note_change(store, Value::None);
        if self.is_exact() {
            self.items.borrow_mut().clear();
            self.values.borrow_mut().clear();
            self.positions.borrow_mut().clear();
        }
    }
}
