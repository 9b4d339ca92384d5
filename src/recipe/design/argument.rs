//! One argument of a tool, or one part of a compound argument.

use serde::{Deserialize, Serialize};

use super::{Location, Style, unset};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Argument {
    /// As the LLM spells it. It need not be a Python name.
    pub name: String,
    #[serde(skip_serializing_if = "unset")]
    pub description: String,
    pub kind: ArgumentKind,
    #[serde(skip_serializing_if = "unset")]
    pub required: bool,
    /// Whether `null` is a value. An optional argument without a default takes it anyway.
    #[serde(skip_serializing_if = "unset")]
    pub nullable: bool,
    /// Plain text, or JSON for a list or an object. Text in double quotes is read as JSON, so `""` is the empty string.
    #[serde(skip_serializing_if = "unset")]
    pub default: String,
    /// A value for the tests and the README, written like a default. One is made up while this is empty.
    #[serde(skip_serializing_if = "unset")]
    pub example: String,
    /// The lowest number, or the fewest characters or items.
    #[serde(skip_serializing_if = "unset")]
    pub min: String,
    #[serde(skip_serializing_if = "unset")]
    pub max: String,
    /// Whether a number must be above `min`, rather than at least `min`.
    #[serde(skip_serializing_if = "unset")]
    pub exclusive_min: bool,
    #[serde(skip_serializing_if = "unset")]
    pub exclusive_max: bool,
    #[serde(skip_serializing_if = "unset")]
    pub multiple_of: String,
    /// A regular expression that must be found in a string.
    #[serde(skip_serializing_if = "unset")]
    pub pattern: String,
    /// A JSON Schema format for a string, such as `email`. The LLM is told of it, but it is not enforced.
    #[serde(skip_serializing_if = "unset")]
    pub format: String,
    /// Separated by commas, or a JSON list.
    #[serde(skip_serializing_if = "unset")]
    pub choices: String,
    /// What a list holds (text, if this is `None`), or the values of an object without fields (anything).
    #[serde(skip_serializing_if = "unset")]
    pub item: Option<Box<Argument>>,
    /// The fields of an object. One without fields takes any keys.
    #[serde(skip_serializing_if = "unset")]
    pub fields: Vec<Argument>,
    #[serde(skip_serializing_if = "unset")]
    pub others: Others,
    /// The alternatives of [`ArgumentKind::OneOf`].
    #[serde(skip_serializing_if = "unset")]
    pub options: Vec<Argument>,
    /// The name under which a request or a call passes it on. Empty is `name`.
    #[serde(skip_serializing_if = "unset")]
    pub api_name: String,
    /// Applies to a tool's own arguments, unless the path names them.
    #[serde(skip_serializing_if = "unset")]
    pub location: Location,
    #[serde(skip_serializing_if = "unset")]
    pub style: Style,
}

impl Argument {
    /// Visits it and all its fields, items and alternatives.
    pub(in crate::recipe) fn visit(&mut self, visit: fn(&mut Self)) {
        visit(self);
        let parts = self.item.as_deref_mut().into_iter().chain(&mut self.fields).chain(&mut self.options);
        parts.for_each(|part| part.visit(visit));
    }

    /// Has it passed on under its present name, whatever it is called later.
    pub(in crate::recipe) fn pin_api_name(&mut self) {
        if self.api_name.is_empty() {
            self.api_name.clone_from(&self.name);
        }
    }
}

options! {
    ArgumentKind {
        #[default]
        Text = "string",
        Integer = "integer",
        Number = "number",
        Boolean = "boolean",
        Choice = "enum",
        Date = "date",
        List = "list",
        Object = "object",
        OneOf = "one of several",
        Any = "any JSON",
    }
}

options! {
    /// What becomes of keys that are not among the arguments or fields.
    Others {
        #[default]
        Ignore = "Ignore",
        Keep = "Allow",
        Refuse = "Reject",
    }
}
