//! The one table of rules, a file for each stage. Rule names are stable: scripts pass them to `--ignore`.

use std::fmt;

use super::words::quoted;
use super::{RuleId, Severity, Stage};

#[derive(Debug)]
pub struct Rule {
    pub id: RuleId,
    pub severity: Severity,
    pub stage: Stage,
    /// What the rule looks for.
    pub title: &'static str,
    /// Why that is bad.
    pub reason: &'static str,
}

/// Declares a static for each rule, and `ALL`, which lists them.
macro_rules! rules {
    ($stage:ident; $($id:ident = $name:literal, $severity:ident {
        title: $title:expr,
        reason: $reason:expr $(,)?
    })*) => {
        $(pub static $id: $crate::finding::Rule = $crate::finding::Rule {
            id: $crate::finding::RuleId::new($name),
            severity: $crate::finding::Severity::$severity,
            stage: $crate::finding::Stage::$stage,
            title: $title,
            reason: $reason,
        };)*
        pub(crate) static ALL: &[&$crate::finding::Rule] = &[$(&$id),*];
    };
}

pub mod archive;
pub mod assets;
pub(crate) mod code;
pub(crate) mod compatibility;
pub(crate) mod definitions;
pub(crate) mod layout;
pub(crate) mod manifest;
pub mod running;

pub fn all() -> impl Iterator<Item = &'static Rule> {
    let before_code = [archive::ALL, layout::ALL, manifest::ALL, compatibility::ALL];
    before_code.into_iter().chain(code::GROUPS).chain([definitions::ALL, assets::ALL, running::ALL]).flatten().copied()
}

/// Looks up the rule that a user named.
///
/// ```
/// use toolsmith::finding::{Severity, rules};
///
/// assert_eq!(rules::named("invalid-slug").unwrap().severity, Severity::Refused);
/// let error = rules::named("invalid-slog").unwrap_err();
/// assert_eq!(error.to_string(), "There is no rule `invalid-slog`. Did you mean `invalid-slug`?");
/// ```
pub fn named(name: &str) -> Result<&'static Rule, UnknownRule> {
    all().find(|rule| rule.id.as_str() == name).ok_or_else(|| UnknownRule(name.into()))
}

#[derive(Clone, Debug)]
pub struct UnknownRule(String);

impl fmt::Display for UnknownRule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "There is no rule {}.", quoted(&self.0))?;
        let names = all().map(|rule| rule.id.as_str());
        match names.map(|name| (strsim::levenshtein(&self.0, name), name)).min() {
            Some((..=3, nearest)) => write!(formatter, " Did you mean `{nearest}`?"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for UnknownRule {}
