//! JSON that is parsed only where it is read.
//!
//! One pass splits a document into its operations' fields and its named components, and keeps each as text. Importing
//! a few operations then parses a few hundred of those, of tens of thousands.

use std::cell::OnceCell;
use std::fmt::{self, Formatter};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::METHODS;
use crate::recipe::import::schema::ReferenceRoot;

#[derive(Default)]
pub struct LazyJson {
    members: IndexMap<Box<str>, LazyJson, FxBuildHasher>,
    /// The JSON of a part that was not split into members.
    text: Option<Box<RawValue>>,
    /// Boxed, since most are never filled.
    parsed: OnceCell<Option<Box<Value>>>,
}

impl LazyJson {
    pub fn parse(json: &str) -> serde_json::Result<Self> {
        let mut deserializer = serde_json::Deserializer::from_str(json);
        let parsed = Split::Document.deserialize(&mut deserializer)?;
        deserializer.end().map(|()| parsed)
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
            Some(text) => serde_json::from_str(text.get()).ok(),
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

impl<'de> DeserializeSeed<'de> for Split {
    type Value = LazyJson;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<LazyJson, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Split {
    type Value = LazyJson;

    fn expecting(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<LazyJson, A::Error> {
        let mut parsed = LazyJson::default();
        while let Some(key) = map.next_key::<Box<str>>()? {
            let member = match self.inner(&key) {
                Some(split) => map.next_value_seed(split)?,
                None => LazyJson { text: Some(map.next_value()?), ..LazyJson::default() },
            };
            parsed.members.insert(key, member);
        }
        Ok(parsed)
    }

    // Anything else in its place is an empty section. PHP writes `[]` for one, and in YAML it is null.

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<LazyJson, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| LazyJson::default())
    }

    fn visit_unit<E>(self) -> Result<LazyJson, E> {
        Ok(LazyJson::default())
    }

    fn visit_bool<E>(self, _: bool) -> Result<LazyJson, E> {
        Ok(LazyJson::default())
    }

    fn visit_u64<E>(self, _: u64) -> Result<LazyJson, E> {
        Ok(LazyJson::default())
    }

    fn visit_i64<E>(self, _: i64) -> Result<LazyJson, E> {
        Ok(LazyJson::default())
    }

    fn visit_f64<E>(self, _: f64) -> Result<LazyJson, E> {
        Ok(LazyJson::default())
    }

    fn visit_str<E>(self, _: &str) -> Result<LazyJson, E> {
        Ok(LazyJson::default())
    }
}
