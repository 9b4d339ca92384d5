//! JSON that is parsed only where it is read.
//!
//! One pass splits a document into its operations' fields and its named components, and keeps each as text. Importing
//! a few operations then parses a few hundred of those, of tens of thousands.

use std::cell::OnceCell;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Deserializer, Value};

use super::METHODS;
use crate::recipe::import::schema::ReferenceRoot;

#[derive(Default)]
pub struct LazyJson {
    members: IndexMap<Box<str>, LazyJson, FxBuildHasher>,
    /// The JSON of a part that was not split into members.
    text: Option<Box<str>>,
    /// Boxed, since most are never filled.
    parsed: OnceCell<Option<Box<Value>>>,
}

impl LazyJson {
    /// `None` for what is not JSON.
    pub fn parse(json: &str) -> Option<Self> {
        let mut rest = Rest(json);
        rest.split(Split::Document).filter(|_| rest.0.trim_ascii().is_empty())
    }

    pub fn member(&self, key: &str) -> Option<&Self> {
        self.members.get(key)
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.members.iter().map(|(key, member)| (&**key, member))
    }

    /// `None` for JSON that nests too deep, or holds a number that is out of range.
    pub fn value(&self) -> Option<&Value> {
        let parse = || match &self.text {
            Some(text) => serde_json::from_str(text).ok(),
            None => self.members().map(|(key, member)| Some((key, member.value()?.clone()))).collect(),
        };
        self.parsed.get_or_init(|| parse().map(Box::new)).as_deref()
    }

    /// A member's value, which is null if there is none.
    pub fn get(&self, key: &str) -> &Value {
        self.member(key).and_then(Self::value).unwrap_or(&Value::Null)
    }

    /// Follows a JSON pointer as far as the JSON is split, and returns the rest of it too.
    pub fn descend<'p>(&self, pointer: &'p str) -> Option<(&Self, &'p str)> {
        let Some(rest) = pointer.strip_prefix('/').filter(|_| self.text.is_none()) else {
            return Some((self, pointer));
        };
        let (key, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        self.member(&key.replace("~1", "/").replace("~0", "~"))?.descend(rest)
    }
}

impl ReferenceRoot for LazyJson {
    fn at_pointer(&self, pointer: &str) -> Option<&Value> {
        let (part, rest) = self.descend(pointer)?;
        part.value()?.pointer(rest)
    }
}

/// An object that is split into its members.
#[derive(Clone, Copy)]
enum Split {
    Document,
    Components,
    Paths,
    PathItem,
    /// Its members are not split any further.
    Last,
}

impl Split {
    fn inner(self, key: &str) -> Option<Self> {
        match (self, key) {
            (_, extension) if extension.starts_with("x-") => None,
            (Self::Document, "paths") | (Self::Components, "pathItems") => Some(Self::Paths),
            (Self::Document, "components") => Some(Self::Components),
            (Self::Document, "definitions") | (Self::Components, _) => Some(Self::Last),
            (Self::Paths, _) => Some(Self::PathItem),
            (Self::PathItem, method) if METHODS.contains(&method) => Some(Self::Last),
            _ => None,
        }
    }
}

/// The JSON that is still to be read. Serde's own `RawValue` would go over each part twice.
struct Rest<'a>(&'a str);

impl Rest<'_> {
    fn split(&mut self, split: Split) -> Option<LazyJson> {
        let mut object = LazyJson::default();
        if !self.skips('{') {
            // Anything else in its place is an empty section. PHP writes `[]` for one, and in YAML it is null.
            return self.value().map(|IgnoredAny| object);
        }
        while !self.skips('}') {
            (object.members.is_empty() || self.skips(',')).then_some(())?;
            let key: Box<str> = self.value().filter(|_| self.skips(':'))?;
            let member = match split.inner(&key) {
                Some(inner) => self.split(inner)?,
                None => self.whole()?,
            };
            object.members.insert(key, member);
        }
        Some(object)
    }

    fn whole(&mut self) -> Option<LazyJson> {
        let start = self.0;
        self.value::<IgnoredAny>()?;
        Some(LazyJson { text: Some(start[..start.len() - self.0.len()].into()), ..LazyJson::default() })
    }

    fn value<T: DeserializeOwned>(&mut self) -> Option<T> {
        let mut values = Deserializer::from_str(self.0).into_iter();
        let value = values.next()?.ok()?;
        self.0 = &self.0[values.byte_offset()..];
        Some(value)
    }

    /// Steps over this mark, if it comes next.
    fn skips(&mut self, mark: char) -> bool {
        self.0.trim_ascii_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_document_with_any_one_character_missing_is_read_as_serde_reads_it() {
        let json =
            r#" {"openapi": 3.1, "paths" : {"/\u00e9": {"get": {"tags": ["a"], "x": true}}, "/b": { }}, "x": null} "#;
        for missing in 0..json.len() {
            let json = [&json[..missing], &json[missing + 1..]].concat();
            let lazy = LazyJson::parse(&json);
            assert_eq!(lazy.as_ref().and_then(LazyJson::value), serde_json::from_str(&json).ok().as_ref(), "{json}");
        }
    }
}
