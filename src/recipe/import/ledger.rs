//! Keeps the list of what was not carried over, and stops a conversion that grows without end.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde_json::Value;

use super::schema::{MergedSchema, Trail};
use crate::finding::words::{quoted, quoted_list};
use crate::platform::names::is_among;
use crate::recipe::design::{MAX_ARGUMENTS, MAX_DEPTH};

/// References multiply, so the work is counted: this much for each schema, and one for each byte or member in it.
const SCHEMA_COST: usize = 100;
const DEFAULT_BUDGET: usize = 6_000_000;

const UNENFORCED: &[&str] = &[
    "additionalItems",
    "contains",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "if",
    "maxContains",
    "maxProperties",
    "minContains",
    "minProperties",
    "not",
    "patternProperties",
    "prefixItems",
    "propertyNames",
    "unevaluatedItems",
    "uniqueItems",
];

/// The keywords that are carried over, and those that say nothing about a value.
const READ: &str = "type description properties required items $ref format enum default title additionalProperties \
    allOf anyOf oneOf const contentEncoding contentMediaType deprecated discriminator example examples maxItems \
    exclusiveMaximum exclusiveMinimum maxLength maximum minItems minLength minimum multipleOf nullable pattern then \
    else unevaluatedProperties $anchor $comment $defs $id $schema definitions";

/// Why a schema gives no arguments. Each holds the name of the tool or of the part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SchemaError {
    NotAnObject(String),
    TooManyProperties(String),
    TooDeep(String),
    TooLarge(String),
    /// The design refuses a part, and no change to it would help.
    Refused {
        part: String,
        message: String,
    },
}

/// Notes for the author. What is said of several subjects becomes one sentence.
#[derive(Clone, Default)]
pub struct Notes(IndexMap<String, Vec<String>, FxBuildHasher>);

impl Notes {
    /// `message` is to follow a colon.
    pub fn add(&mut self, subject: &str, message: impl Into<String>) {
        let subjects = self.0.entry(message.into()).or_default();
        if subjects.last().is_none_or(|last| last != subject) {
            subjects.push(subject.into());
        }
    }

    pub fn append(&mut self, other: Self) {
        for (message, subjects) in other.0 {
            self.0.entry(message).or_default().extend(subjects);
        }
    }

    pub fn into_sentences(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(message, subjects)| format!("{}: {message}", quoted_list(&subjects)))
    }
}

pub struct Ledger {
    pub notes: Notes,
    /// How much more work may be done.
    pub budget: usize,
}

impl Default for Ledger {
    fn default() -> Self {
        Self { notes: Notes::default(), budget: DEFAULT_BUDGET }
    }
}

impl Ledger {
    pub fn note(&mut self, trail: &Trail, message: &str) {
        self.charge(trail.name.len() + message.len());
        self.notes.add(trail.name, message);
    }

    pub fn charge(&mut self, cost: usize) {
        self.budget = self.budget.saturating_sub(cost);
    }

    pub fn count_schemas(&mut self, count: usize, trail: &Trail) -> Result<(), SchemaError> {
        self.charge(SCHEMA_COST * count + trail.name.len());
        let tool = || trail.name.split('.').next().unwrap_or_default().into();
        if self.budget == 0 { Err(SchemaError::TooLarge(tool())) } else { Ok(()) }
    }

    /// To be called before any work on a schema.
    pub fn enter(&mut self, schema: &MergedSchema, trail: &Trail) -> Result<(), SchemaError> {
        let size = |value: &Value| match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.len(),
            Value::Object(members) => members.len(),
            _ => 1,
        };
        self.charge(schema.layers.iter().flat_map(|layer| layer.values()).map(size).sum());
        self.count_schemas(schema.visits.max(schema.layers.len()).max(1), trail)?;
        // An alternative that collapses into its argument takes no depth in the end, so the design has the last word.
        if trail.depth > 3 * MAX_DEPTH {
            return Err(SchemaError::TooDeep(trail.name.into()));
        }
        for reference in &schema.broken {
            self.note(trail, &format!("{} cannot be followed, so its rules were left out.", quoted(reference)));
        }
        Ok(())
    }

    /// Lists the keywords that no argument can express, and those whose values make no sense.
    pub fn note_unenforced(&mut self, schema: &MergedSchema, trail: &Trail) {
        for (keyword, value) in schema.layers.iter().copied().flatten() {
            if *value != false && UNENFORCED.contains(&keyword.as_str()) {
                self.note(trail, &format!("`{keyword}` is not enforced."));
            } else if let Some(wanted) = wanted_instead(keyword, value).filter(|_| !value.is_null()) {
                self.note(trail, &format!("`{keyword}` was left out, because it is not {wanted}."));
            }
        }
    }

    pub fn note_unread(&mut self, schema: &MergedSchema, trail: &Trail) {
        let keywords = schema.layers.iter().flat_map(|layer| layer.keys());
        for keyword in keywords.filter(|keyword| !is_among(READ, keyword) && !UNENFORCED.contains(&keyword.as_str())) {
            self.note(trail, &format!("{} was left out, since an argument has no place for it.", quoted(keyword)));
        }
    }
}

fn wanted_instead(keyword: &str, value: &Value) -> Option<&'static str> {
    let (is_right, wanted) = match keyword {
        "minimum" | "maximum" | "minLength" | "maxLength" | "minItems" | "maxItems" => (value.is_number(), "a number"),
        "exclusiveMinimum" | "exclusiveMaximum" => (value.is_number() || value.is_boolean(), "a number"),
        "pattern" | "description" | "title" | "format" | "$ref" => (value.is_string(), "a string"),
        "enum" | "allOf" | "anyOf" | "oneOf" => (value.is_array(), "a list"),
        "required" => (value.is_array() || value.is_boolean(), "a list"),
        "properties" => (value.is_object(), "an object"),
        _ => return None,
    };
    (!is_right).then_some(wanted)
}

impl Display for SchemaError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NotAnObject(tool) => write!(
                f,
                "The schema of {} must have the type `object`, with its arguments under `properties`.",
                quoted(tool)
            ),
            Self::TooManyProperties(part) => {
                write!(f, "{} has more than {MAX_ARGUMENTS} arguments, which is the limit.", quoted(part))
            }
            Self::TooDeep(part) => {
                write!(f, "{}: lists, objects and alternatives nest at most {MAX_DEPTH} deep.", quoted(part))
            }
            Self::TooLarge(tool) => {
                write!(f, "The schemas of {} grow too large once their references are followed.", quoted(tool))
            }
            Self::Refused { part, message } => write!(f, "{}: {message}", quoted(part)),
        }
    }
}

impl Error for SchemaError {}
