//! What is wrong with, or worth knowing about, one field of the form.

use std::fmt;

use super::Key;
use super::design::DesignPath;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// No project is made until it is fixed.
    Error,
    Note,
}

/// It displays as a question's key, or like `tools.0.arguments.2.name`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormField {
    Question(Key),
    Design(DesignPath),
}

impl fmt::Display for FormField {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Question(key) => f.write_str(key.name()),
            Self::Design(path) => path.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub field: FormField,
    pub severity: Severity,
    pub message: String,
    /// Text to put in the field instead.
    pub correction: Option<String>,
}

impl Problem {
    /// `None` for a question's problem.
    pub fn design_path(&self) -> Option<&DesignPath> {
        if let FormField::Design(path) = &self.field { Some(path) } else { None }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(super) fn note(field: FormField, message: impl Into<String>) -> Self {
        Self { field, severity: Severity::Note, message: message.into(), correction: None }
    }
}

/// Why a field's text cannot be used. It becomes a [`Problem`] once the field is known.
#[derive(Debug)]
pub(super) struct InvalidInput {
    message: String,
    pub correction: Option<String>,
}

impl fmt::Display for InvalidInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for InvalidInput {}

impl InvalidInput {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), correction: None }
    }

    pub fn with_correction(self, correction: impl Into<Option<String>>) -> Self {
        Self { correction: correction.into(), ..self }
    }

    pub fn at(self, field: FormField) -> Problem {
        Problem { field, severity: Severity::Error, message: self.message, correction: self.correction }
    }
}
