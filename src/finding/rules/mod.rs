//! The one table of rules, a file for each stage. Rule names are stable: scripts pass them to `--ignore`.

use serde::Serialize;

use super::{Severity, Stage};

#[derive(Debug, Serialize)]
pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    pub stage: Stage,
    /// What the rule looks for.
    pub title: &'static str,
    /// Why that is bad.
    pub reason: &'static str,
    pub wrong: &'static [Example],
    pub right: &'static [Example],
}

/// A file that is laid over a small valid project, whose package is `demo`.
#[derive(Debug, Serialize)]
pub struct Example {
    pub file: &'static str,
    pub text: &'static str,
}

/// Declares a static for each rule, and `ALL`, which lists them.
macro_rules! rules {
    ($stage:ident; $($id:ident = $name:literal, $severity:ident {
        title: $title:expr,
        reason: $reason:expr,
        wrong: [$($wrong_file:expr => $wrong_text:expr),* $(,)?],
        right: [$($right_file:expr => $right_text:expr),* $(,)?] $(,)?
    })*) => {
        $(pub static $id: $crate::finding::Rule = $crate::finding::Rule {
            name: $name,
            severity: $crate::finding::Severity::$severity,
            stage: $crate::finding::Stage::$stage,
            title: $title,
            reason: $reason,
            wrong: &[$($crate::finding::Example { file: $wrong_file, text: $wrong_text }),*],
            right: &[$($crate::finding::Example { file: $right_file, text: $right_text }),*],
        };)*
        pub(super) static ALL: &[&$crate::finding::Rule] = &[$(&$id),*];
    };
}

#[macro_use]
mod examples;

pub mod archive;
pub mod assets;
pub mod code;
pub mod compatibility;
pub mod layout;
pub mod manifest;
pub mod running;

pub fn all() -> impl Iterator<Item = &'static Rule> {
    let before_code = [archive::ALL, layout::ALL, manifest::ALL, compatibility::ALL];
    before_code.into_iter().chain(code::GROUPS).chain([assets::ALL, running::ALL]).flatten().copied()
}

pub fn named(name: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.name == name)
}
