//! TOML values, with their places in the file.

use std::collections::BTreeMap;

use crate::finding::Span;
use crate::manifest::Spanned;

#[derive(Debug)]
pub enum Value {
    Text(String),
    /// Python's integers have no limit, so the digits are kept.
    Integer {
        digits: String,
        radix: u32,
    },
    Float(f64),
    Boolean(bool),
    DateTime,
    List(Vec<Spanned<Value>>),
    /// A list made by `[[headers]]`.
    Tables(Vec<Spanned<Value>>),
    Table(Table),
    /// Its error has been reported.
    Unreadable,
}

#[derive(Debug, Default)]
pub struct Table {
    pub entries: BTreeMap<String, Entry>,
    pub defined_by: DefinedBy,
    /// Where a line can be added, if the table has a header.
    pub end: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DefinedBy {
    /// Only named on the way to another table's header.
    #[default]
    Implied,
    Header,
    DottedKey,
    Inline,
}

#[derive(Debug)]
pub struct Entry {
    pub key: Span,
    pub value: Spanned<Value>,
    /// The whole lines, if they hold nothing but this `key = value`.
    pub lines: Option<Span>,
}

impl Value {
    /// What a beginner would call it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Text(_) => "text",
            Self::Integer { .. } | Self::Float(_) => "a number",
            Self::Boolean(_) => "true or false",
            Self::DateTime => "a date or time",
            Self::List(_) | Self::Tables(_) => "a list",
            Self::Table(_) => "a table",
            Self::Unreadable => "unreadable",
        }
    }

    pub fn as_table(&self) -> Option<&Table> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }
}

impl Table {
    pub fn get(&self, key: &str) -> Option<&Spanned<Value>> {
        self.entries.get(key).map(|entry| &entry.value)
    }
}
