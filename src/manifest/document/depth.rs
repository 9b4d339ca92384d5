//! Measures nesting on the tokens, before anything recurses into it.

use toml_parser::lexer::{Token, TokenKind as Kind};

use super::split::is_blank;
use crate::finding::Finding;
use crate::finding::rules::manifest as rule;

/// Python's recursion limit. `tomllib` spends two calls on a list and three on an inline table.
const PYTHON_CALLS: usize = 1000;
/// `tomllib` takes no more parts in one key.
const KEY_PARTS: usize = 1000;
/// Past this, the outcome depends on how much of Python's stack Smarter has used already.
const CERTAIN_LEVELS: usize = 450;
/// Pydantic cannot store a `[project]` value that is this many levels below `project`.
const PROJECT_LEVELS: usize = 256;

#[derive(Default)]
pub struct Depth {
    calls: usize,
    key_parts: usize,
    /// How far the deepest value is below the table that the statement is in.
    levels: usize,
}

impl Depth {
    /// `tokens` is a `key = value`, or a header's key.
    pub fn of(tokens: &[Token]) -> Self {
        let mut deepest = Self::default();
        // For each open bracket: the calls so far, and the level of the list or table.
        let mut open = Vec::new();
        let (mut parts, mut level_of_value) = (1, None);
        for token in tokens.iter().filter(|token| !is_blank(token)) {
            let (calls, outer) = open.last().copied().unwrap_or((0, 0));
            let level = level_of_value.unwrap_or(outer + 1);
            match token.kind() {
                Kind::RightSquareBracket | Kind::RightCurlyBracket | Kind::Comma => {
                    if token.kind() != Kind::Comma {
                        open.pop();
                    }
                    (parts, level_of_value) = (1, None);
                    continue;
                }
                kind @ (Kind::LeftSquareBracket | Kind::LeftCurlyBracket) => {
                    open.push((calls + if kind == Kind::LeftSquareBracket { 2 } else { 3 }, level));
                    (parts, level_of_value) = (1, None);
                }
                Kind::Dot => parts += 1,
                Kind::Equals => level_of_value = Some(outer + parts),
                _ => {}
            }
            deepest.calls = deepest.calls.max(calls);
            deepest.key_parts = deepest.key_parts.max(parts);
            deepest.levels =
                deepest.levels.max(level).max(if open.is_empty() && level_of_value.is_none() { parts } else { 0 });
        }
        deepest
    }

    /// `above` is how many tables enclose the statement.
    pub fn problem(&self, above: usize, is_in_project: bool) -> Option<Finding> {
        let levels = above + self.levels;
        let message = format!("This is nested {levels} levels deep");
        let help = "Flatten it, or keep such data in a file of its own.";
        if self.calls >= PYTHON_CALLS - 4 || self.key_parts > KEY_PARTS || (is_in_project && levels > PROJECT_LEVELS) {
            Some(Finding::new(&rule::TOO_DEEP, format!("{message}, which is more than Smarter can read."), help))
        } else if self.calls > 2 * CERTAIN_LEVELS || levels > CERTAIN_LEVELS {
            Some(Finding::new(&rule::TOO_COMPLEX, format!("{message}, which is more than Toolsmith follows."), help))
        } else {
            None
        }
    }
}
