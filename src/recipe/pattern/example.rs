//! Makes up a string that matches a pattern.

use regex_syntax::ast::{Ast, ClassSet, ClassSetItem, RepetitionKind, RepetitionRange};

use super::Pattern;
use super::search::{self, SearchResult};
use crate::platform::pattern;

/// How many of a pattern's alternatives an example is tried with.
const ATTEMPTS: usize = 6;

impl Pattern {
    /// A matching string of `min` to `max` characters.
    pub fn example(&self, min: usize, max: usize) -> Option<String> {
        let written = |alternative, mut extra| {
            ExampleWriter { source: &self.source, alternative, max }.write(&self.tree, &mut extra)
        };
        (0..ATTEMPTS).find_map(|alternative| {
            let missing = min.max(1).saturating_sub(written(alternative, 0)?.chars().count());
            let text = written(alternative, missing)?;
            let padding = "a".repeat(min.saturating_sub(text.chars().count()));
            let candidates = [format!("{text}{padding}"), format!("{padding}{text}"), format!("{text} {padding}")];
            let is_match = |text: &str| matches!(search::find(&self.source, &self.tree, text), SearchResult::Match(_));
            candidates.into_iter().find(|text| (min..=max).contains(&text.chars().count()) && is_match(text))
        })
    }
}

struct ExampleWriter<'a> {
    source: &'a str,
    /// Which of several alternatives to take.
    alternative: usize,
    /// The most characters that are of any use.
    max: usize,
}

impl ExampleWriter<'_> {
    /// The shortest match, made longer by up to `extra` characters where a repetition allows it.
    fn write(&self, tree: &Ast, extra: &mut usize) -> Option<String> {
        match tree {
            Ast::Empty(_) | Ast::Flags(_) | Ast::Assertion(_) => Some(String::new()),
            Ast::Literal(literal) => Some(literal.c.into()),
            Ast::Dot(_) => Some("a".into()),
            Ast::ClassPerl(_) | Ast::ClassUnicode(_) | Ast::ClassBracketed(_) => self.member_of(tree),
            Ast::Group(group) => self.write(&group.ast, extra),
            Ast::Concat(parts) => parts.asts.iter().map(|part| self.write(part, extra)).collect(),
            Ast::Alternation(choices) => self.write(&choices.asts[self.alternative % choices.asts.len()], extra),
            Ast::Repetition(repetition) => self.repeat(&repetition.ast, counts(&repetition.op.kind), extra),
        }
    }

    fn repeat(&self, tree: &Ast, (min, max): (usize, usize), extra: &mut usize) -> Option<String> {
        if min == 0 && *extra == 0 {
            return Some(String::new());
        }
        let part = self.write(tree, &mut 0)?;
        let length = part.chars().count().max(1);
        let count = min.saturating_add(extra.div_ceil(length)).min(max);
        *extra = extra.saturating_sub((count - min) * length);
        if count == 1 && *extra > 0 {
            return self.write(tree, extra);
        }
        (length.saturating_mul(count) <= self.max).then(|| part.repeat(count))
    }

    fn member_of(&self, class: &Ast) -> Option<String> {
        let listed = match class {
            Ast::ClassBracketed(class) if let ClassSet::Item(item) = &class.kind => first_listed(item),
            _ => None,
        };
        let candidates: String = "aA1".chars().chain(listed).chain(' '..='~').chain("éαд中".chars()).collect();
        let source = &self.source[class.span().start.offset..class.span().end.offset];
        match search::find(source, &pattern::parse(source).ok()?, &candidates) {
            SearchResult::Match(found) => Some(candidates[found].into()),
            SearchResult::NoMatch | SearchResult::Unknown => None,
        }
    }
}

fn first_listed(item: &ClassSetItem) -> Option<char> {
    match item {
        ClassSetItem::Literal(literal) => Some(literal.c),
        ClassSetItem::Range(range) => Some(range.start.c),
        ClassSetItem::Union(union) => union.items.iter().find_map(first_listed),
        _ => None,
    }
}

/// The fewest and the most repeats.
fn counts(kind: &RepetitionKind) -> (usize, usize) {
    match *kind {
        RepetitionKind::ZeroOrOne => (0, 1),
        RepetitionKind::ZeroOrMore => (0, usize::MAX),
        RepetitionKind::OneOrMore => (1, usize::MAX),
        RepetitionKind::Range(RepetitionRange::Exactly(count)) => (count as usize, count as usize),
        RepetitionKind::Range(RepetitionRange::AtLeast(min)) => (min as usize, usize::MAX),
        RepetitionKind::Range(RepetitionRange::Bounded(min, max)) => (min as usize, max as usize),
    }
}
