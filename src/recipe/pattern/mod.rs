//! The regular expressions that Pydantic can compile: enough of them to judge a default and to make up an example.

mod parse;
mod run;

use super::problem::Refusal;

/// Pydantic's engine refuses a pattern whose compiled form passes 10 MiB. Our sum is an estimate, so it stops short.
const COMPILED_BYTES: usize = 9_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// What was typed, with an escape added wherever Pydantic's engine would read it unlike JSON Schema's.
    pub source: String,
    root: Node,
    ignores_case: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Set { members: Vec<Member>, negated: bool },
    Start,
    End,
    WordEdge { negated: bool },
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Repeat { node: Box<Node>, min: usize, max: Option<usize> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Member {
    Range(char, char),
    Class { class: Class, negated: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Class {
    Digit,
    Space,
    Word,
    Letter,
    Upper,
    Lower,
}

impl Pattern {
    pub(super) fn parse(text: &str) -> Result<Self, Refusal> {
        let parse = |words| parse::pattern(text, words).map_err(Refusal::new);
        let fits = |pattern: &Self| pattern.root.compiled_bytes() <= COMPILED_BYTES;
        let pattern = parse(parse::Words::Unicode)?;
        if fits(&pattern) {
            return Ok(pattern);
        }
        let smaller = parse(parse::Words::Ascii).ok().filter(fits);
        Err(Refusal::new("This repeats too much for Pydantic to compile. Bound the length instead.")
            .offering(smaller.map(|pattern| pattern.source)))
    }
}

impl Node {
    fn compiled_bytes(&self) -> usize {
        match self {
            Self::Set { members, negated } => members
                .iter()
                .map(Member::compiled_bytes)
                .fold(if *negated { 1200 } else { 100 }, usize::saturating_add),
            Self::Start | Self::End | Self::WordEdge { .. } => 100,
            Self::Sequence(nodes) | Self::Either(nodes) => {
                nodes.iter().map(Self::compiled_bytes).fold(100, usize::saturating_add)
            }
            Self::Repeat { node, min, max } => node.compiled_bytes().saturating_mul(max.unwrap_or(*min).max(1)),
        }
    }
}

impl Member {
    fn compiled_bytes(&self) -> usize {
        match self {
            Self::Range(_, last) if last.is_ascii() => 100,
            Self::Range(..) => 1200,
            Self::Class { class: Class::Space, .. } => 2500,
            Self::Class { class: Class::Digit, .. } => 12_000,
            Self::Class { .. } => 56_000,
        }
    }
}
