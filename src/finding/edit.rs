//! A finding's one safe correction.

use serde::{Deserialize, Serialize};

use super::Span;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    /// What it does, as an instruction: "Rename `timeOut` to `timeout`".
    pub summary: String,
    pub change: Change,
    /// Filled in by the check.
    pub preview: Option<Preview>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// The replacements do not overlap, and all count from the file as it was checked.
    Text { file: String, replacements: Vec<Replacement> },
    /// Gives a file a path that no other has.
    Rename { from: String, to: String },
    /// Building a release archive from the project's files fixes it.
    Repack,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replacement {
    pub span: Span,
    pub text: String,
}

/// The lines that an edit touches, before and after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub removed: Vec<String>,
    pub added: Vec<String>,
}

impl Edit {
    pub fn new(summary: impl Into<String>, change: Change) -> Self {
        Self { summary: summary.into(), change, preview: None }
    }

    pub fn replace(summary: impl Into<String>, file: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        let replacements = vec![Replacement { span, text: text.into() }];
        Self::new(summary, Change::Text { file: file.into(), replacements })
    }
}
