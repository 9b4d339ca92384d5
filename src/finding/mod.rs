//! The table of rules, and what a rule reports.

mod edit;
mod explanation;
mod rule_id;
pub mod rules;
pub(crate) mod spelling;
pub mod words;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use edit::{Change, Edit, Preview, Replacement};
pub use explanation::{Example, Explanation};
pub use rule_id::RuleId;
pub use rules::Rule;

/// Byte offsets into a file.
pub type Span = Range<usize>;

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Refused,
    /// Smarter installs it, but nobody should publish it.
    Leaks,
    Breaks,
    NeedsRun,
    Advice,
}

impl Severity {
    pub const ALL: [Severity; 5] = [Self::Refused, Self::Leaks, Self::Breaks, Self::NeedsRun, Self::Advice];

    /// As the JSON report spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Refused => "refused",
            Self::Leaks => "leaks",
            Self::Breaks => "breaks",
            Self::NeedsRun => "needs-run",
            Self::Advice => "advice",
        }
    }

    pub fn heading(self) -> &'static str {
        match self {
            Self::Refused => "Smarter will refuse this",
            Self::Leaks => "Gives away a credential",
            Self::Breaks => "Installs, then fails",
            Self::NeedsRun => "Only running it can tell",
            Self::Advice => "Warnings",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Archive,
    Manifest,
    Compatibility,
    Code,
}

impl Stage {
    pub const ALL: [Stage; 4] = [Self::Archive, Self::Manifest, Self::Compatibility, Self::Code];

    pub fn title(self) -> &'static str {
        match self {
            Self::Archive => "Archive",
            Self::Manifest => "Manifest",
            Self::Compatibility => "Compatibility",
            Self::Code => "Code",
        }
    }
}

/// One problem, at one location. `message` and `help` are plain text with code between backticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub rule: RuleId,
    pub severity: Severity,
    pub stage: Stage,
    /// What is wrong, in one short sentence.
    pub message: String,
    /// How to fix it.
    pub help: String,
    pub file: Option<String>,
    /// The check derives `line`, `column` and `excerpt` from this.
    #[serde(skip)]
    pub span: Option<Span>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub excerpt: Option<Excerpt>,
    pub edit: Option<Edit>,
}

/// The source around a finding: `before`, `marked` and `after` together are whole lines, unless those are very long.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub first_line: u32,
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl Finding {
    pub fn new(rule: &Rule, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            rule: rule.id.clone(),
            severity: rule.severity,
            stage: rule.stage,
            message: message.into(),
            help: help.into(),
            file: None,
            span: None,
            line: None,
            column: None,
            excerpt: None,
            edit: None,
        }
    }

    pub fn in_file(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub fn at(self, file: impl Into<String>, span: Span) -> Self {
        Self { span: Some(span), ..self.in_file(file) }
    }

    /// `file:line:column`, as far as that is known.
    pub fn location(&self) -> Option<String> {
        let numbers = [self.line, self.column].into_iter().flatten();
        Some(numbers.fold(self.file.clone()?, |location, number| format!("{location}:{number}")))
    }

    pub fn with_edit(self, edit: Edit) -> Self {
        Self { edit: Some(edit), ..self }
    }
}
