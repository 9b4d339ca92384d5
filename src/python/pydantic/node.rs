//! The schema of one type, while constraints can still be applied to it.

use crate::python::{Json, JsonMap};

/// What decides how a constraint is applied: the kind of Pydantic's core schema.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Int,
    Float,
    Decimal,
    Str,
    Bytes,
    /// Dates, times and durations.
    Temporal,
    List,
    /// Tuples and sets.
    Array,
    Dict,
    Union,
    /// Another kind that takes `strict`.
    Scalar,
    /// `Any` or a `Literal`, which do not.
    Loose,
    /// A list behind a validator.
    WrappedList,
    /// Anything else behind a validator.
    Wrapped,
    Reference,
    /// The schema is not known, and a gap says why.
    #[default]
    Missing,
}

/// The schema of one type.
#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    pub json: JsonMap,
    /// `None` is allowed too. Constraints pass through to `json`.
    pub is_nullable: bool,
    /// Set last, outside the choice of `None`.
    pub notes: JsonMap,
    /// It is a reference to a definition, which has a title of its own.
    pub is_titled: bool,
}

pub fn object<const N: usize>(entries: [(&str, Json); N]) -> JsonMap {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

impl Node {
    pub fn new<const N: usize>(kind: Kind, entries: [(&str, Json); N]) -> Self {
        Self { kind, json: object(entries), ..Self::default() }
    }

    pub fn finish(self) -> JsonMap {
        let null = || object([("type", "null".into())]);
        let mut json = if self.is_nullable { any_of(vec![self.json, null()]) } else { self.json };
        json.extend(self.notes);
        json
    }

    /// Puts a validator around it.
    pub fn wrap(self) -> Self {
        let kind = match self.kind {
            Kind::List | Kind::WrappedList if !self.is_nullable => Kind::WrappedList,
            Kind::Missing | Kind::Reference => self.kind,
            _ => Kind::Wrapped,
        };
        Self { kind, is_titled: self.is_titled, json: self.finish(), ..Self::default() }
    }

    /// Puts a validator around the type, inside any choice of `None`.
    pub fn hide_kind(&mut self) {
        self.kind = if matches!(self.kind, Kind::List | Kind::WrappedList) { Kind::WrappedList } else { Kind::Wrapped };
    }

    /// A constraint that the type does not have itself becomes a validator, and a key under this name.
    pub fn check_afterward(&mut self, key: &str, value: Json) {
        self.hide_kind();
        self.json.insert(key.into(), value);
    }

    /// `Optional[...]` around a type that has notes, or allows `None` itself.
    pub fn inside_nullable(self) -> Self {
        match (self.is_nullable, self.notes.is_empty()) {
            (true, true) => self,
            (true, false) => Self {
                is_nullable: true,
                kind: Kind::Missing,
                is_titled: self.is_titled,
                json: self.finish(),
                ..Self::default()
            },
            (false, _) => Self {
                is_nullable: true,
                kind: self.kind,
                is_titled: self.is_titled,
                json: self.finish(),
                ..Self::default()
            },
        }
    }
}

pub fn any_of(choices: Vec<JsonMap>) -> JsonMap {
    let mut distinct = Vec::new();
    for mut choice in choices {
        let nested = if choice.len() == 1 {
            choice.get_mut("anyOf").and_then(Json::as_array_mut).map(std::mem::take)
        } else {
            None
        };
        for member in nested.unwrap_or_else(|| vec![choice.into()]) {
            if !distinct.contains(&member) {
                distinct.push(member);
            }
        }
    }
    match &mut distinct[..] {
        [Json::Object(only)] => std::mem::take(only),
        _ => object([("anyOf", distinct.into())]),
    }
}

pub fn has_reference(schema: &JsonMap) -> bool {
    fn is_inside(value: &Json) -> bool {
        value.as_object().is_some_and(has_reference)
            || value.as_array().is_some_and(|items| items.iter().any(is_inside))
    }
    schema.contains_key("$ref") || schema.values().any(is_inside)
}
