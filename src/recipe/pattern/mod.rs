//! An argument's regular expression: whether Pydantic compiles it, which strings match it, and an example of one.

mod dialect;
mod example;
mod search;

use regex_syntax::ast::Ast;

use self::dialect::{Words, to_rust_syntax};
use super::problem::InvalidInput;
use crate::platform::pattern::{self, PatternError};

const MAX_LENGTH: usize = 4000;

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// What was typed, with an escape added wherever Pydantic's engine would read it differently from JSON Schema.
    pub source: String,
    tree: Ast,
}

impl Pattern {
    pub(super) fn parse(text: &str) -> Result<Self, InvalidInput> {
        if text.len() > MAX_LENGTH {
            return Err(InvalidInput::new("A pattern has at most 4,000 characters."));
        }
        let parse = |words| {
            let source = to_rust_syntax(text, words);
            pattern::parse(&source).map(|tree| Self { source, tree })
        };
        parse(Words::Unicode).map_err(|error| match error {
            PatternError::TooLarge | PatternError::MaybeTooLarge => {
                InvalidInput::new("This repeats too often for Pydantic to compile. Set a maximum length instead.")
                    .with_correction(parse(Words::Ascii).ok().map(|smaller| smaller.source))
            }
            _ => InvalidInput::new(error.to_string()),
        })
    }

    /// False only for a text that is known not to match.
    pub fn accepts(&self, text: &str) -> bool {
        search::find(&self.source, &self.tree, text) != search::SearchResult::NoMatch
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_matched_as_pydantic_matches_it() {
        for (pattern, matching, other) in [
            (r"^\p{Greek}+$", "αβγ", "abc"),
            (r"^(?i:a)b$", "Ab", "AB"),
            (r"^[\w.-]+$", "Jörg.李", "a b"),
            (r"^\W\P{Lu}$", "-é", "éé"),
            (r"^[^\p{L}\s]{2}$", "1-", "1é"),
            (r"^(?<year>\d{4})-[[x]\Z", "2030-[", "2030-y"),
            (r"^a{b}\<$", "a{b}<", "ab"),
        ] {
            let parsed = Pattern::parse(pattern).unwrap();
            assert!(parsed.accepts(matching) && !parsed.accepts(other), "{pattern}");
            assert!(parsed.example(0, 10).is_some(), "{pattern}");
        }
    }

    #[test]
    fn an_example_has_the_length_that_is_asked_for() {
        assert_eq!(Pattern::parse("^x(-[0-9]+)?$").unwrap().example(5, 5).as_deref(), Some("x-111"));
        assert_eq!(Pattern::parse("^(a{1000}){90}$").unwrap().example(0, 100), None);
    }
}
