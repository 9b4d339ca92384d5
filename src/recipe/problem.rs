//! What is wrong with, or worth knowing about, one field of the form.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// No project is made until it is mended.
    Error,
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A question's key, or the way to a field of the design, such as `tools.0.arguments.2.name`.
    pub path: String,
    pub severity: Severity,
    pub message: String,
    /// Text to put in the field instead.
    pub correction: Option<String>,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(super) fn note(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), severity: Severity::Note, message: message.into(), correction: None }
    }
}

/// Why a text cannot be used, before it is known which field it came from.
#[derive(Debug)]
pub(super) struct Refusal {
    message: String,
    pub correction: Option<String>,
}

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), correction: None }
    }

    pub fn offering(self, correction: impl Into<Option<String>>) -> Self {
        Self { correction: correction.into(), ..self }
    }

    pub fn at(self, path: impl Into<String>) -> Problem {
        Problem { path: path.into(), severity: Severity::Error, message: self.message, correction: self.correction }
    }
}
