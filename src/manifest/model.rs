//! What a manifest declares.

use serde::{Deserialize, Serialize};

use crate::finding::Span;
use crate::platform::SettingType;

/// A value and its span in `pyproject.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// A field that is missing or refused is `None` or left out of its list, so that later stages can still run.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub name: Option<Spanned<String>>,
    pub version: Option<Spanned<String>>,
    pub description: Option<Spanned<String>>,
    pub authors: Vec<Author>,
    /// Its text, or the name of its file.
    pub license: Option<String>,
    pub homepage: Option<Spanned<String>>,
    pub requires_python: Option<Spanned<String>>,
    pub dependencies: Vec<Dependency>,
    pub slug: Option<Spanned<String>>,
    pub package: Option<Spanned<String>>,
    /// As given, or derived from the slug.
    pub display_name: Option<String>,
    pub requires_smarter: Option<Spanned<String>>,
    pub tools: Vec<EntryPoint>,
    pub lifecycle: Option<EntryPoint>,
    /// As given, or the default.
    pub timeout: Option<u32>,
    pub icon: Option<Spanned<String>>,
    pub settings: Vec<Setting>,
    pub switches: Vec<Switch>,
    /// Where a secret setting is given a default. Smarter refuses that, and no report may show it.
    pub secret_defaults: Vec<Span>,
    /// The name of each other setting whose default is a credential, with the span of that default.
    pub exposed_defaults: Vec<Spanned<String>>,
    /// Some field was refused, so what a list lacks may yet have been meant.
    pub has_errors: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Author {
    pub name: Option<Spanned<String>>,
    pub email: Option<Spanned<String>>,
}

impl Author {
    /// What Smarter shows as the publisher.
    pub fn shown(&self) -> Option<&str> {
        [&self.name, &self.email].into_iter().flatten().map(|text| text.value.as_str()).find(|text| !text.is_empty())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dependency {
    /// Normalized as in PEP 503.
    pub name: String,
    /// The whole requirement, as written.
    pub text: String,
    pub span: Span,
}

/// `<module>:<class>`.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryPoint {
    pub module: String,
    pub class: String,
    pub span: Span,
}

impl std::fmt::Display for EntryPoint {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.module, self.class)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub name: Spanned<String>,
    pub kind: SettingType,
    pub description: String,
    pub default: Option<serde_json::Value>,
    pub required: bool,
    pub choices: Vec<String>,
}

impl Setting {
    /// The extension cannot be enabled until an administrator sets it.
    pub fn needs_value(&self) -> bool {
        self.required && self.default.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    pub name: Spanned<String>,
    pub description: String,
    pub default: bool,
}
