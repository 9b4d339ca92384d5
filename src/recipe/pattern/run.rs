//! Searches a text for a pattern, and makes up a text in which it is found.

use super::{Class, Member, Node, Pattern};

/// Nested repeats can take very long. A search that runs out of steps finds nothing.
const STEPS_PER_CHARACTER: usize = 400;
/// How many of a pattern's alternatives an example is tried with.
const ATTEMPTS: usize = 6;

impl Pattern {
    pub fn is_found_in(&self, text: &str) -> bool {
        let text: Vec<char> = text.chars().collect();
        let everywhere = (0..=text.len()).collect();
        let steps = STEPS_PER_CHARACTER * (text.len() + 20);
        !Search { text, ignores_case: self.ignores_case, steps }.advance(&self.root, everywhere).is_empty()
    }

    /// A text of `min` to `max` characters that has the pattern.
    pub fn example(&self, min: usize, max: usize) -> Option<String> {
        let written = |option, extra| {
            let mut writer = Writer { text: Vec::new(), option, extra };
            writer.write(&self.root);
            writer.text
        };
        (0..ATTEMPTS).find_map(|option| {
            let lacking = min.max(1).saturating_sub(written(option, 0).len());
            let text = String::from_iter(written(option, lacking));
            let padding = "a".repeat(min.saturating_sub(text.chars().count()));
            let candidates = [format!("{text}{padding}"), format!("{padding}{text}"), format!("{text} {padding}")];
            candidates.into_iter().find(|text| (min..=max).contains(&text.chars().count()) && self.is_found_in(text))
        })
    }
}

impl Member {
    fn contains(self, c: char) -> bool {
        match self {
            Self::Range(low, high) => (low..=high).contains(&c),
            Self::Class { class, negated } => class.contains(c) != negated,
        }
    }
}

impl Class {
    fn contains(self, c: char) -> bool {
        match self {
            Self::Digit => c.is_ascii_digit(),
            Self::Space => c.is_whitespace(),
            Self::Word => c.is_alphabetic() || c.is_ascii_digit() || c == '_',
            Self::Letter => c.is_alphabetic(),
            Self::Upper => c.is_uppercase(),
            Self::Lower => c.is_lowercase(),
        }
    }
}

fn has(members: &[Member], c: char) -> bool {
    members.iter().any(|member| member.contains(c))
}

fn unseen(mut places: Vec<usize>, seen: &mut [bool]) -> Vec<usize> {
    places.retain(|&at| !std::mem::replace(&mut seen[at], true));
    places
}

struct Search {
    text: Vec<char>,
    ignores_case: bool,
    steps: usize,
}

impl Search {
    /// Every place where the node can end, if it starts at one of `places`.
    fn advance(&mut self, node: &Node, mut places: Vec<usize>) -> Vec<usize> {
        self.steps = self.steps.saturating_sub(places.len() + 1 + self.text.len() / 256);
        if self.steps == 0 || places.is_empty() {
            return Vec::new();
        }
        match node {
            Node::Set { members, negated } => {
                places.retain(|&at| self.text.get(at).is_some_and(|&c| self.is_in(members, c) != *negated));
                places.iter_mut().for_each(|at| *at += 1);
            }
            Node::Start => places.retain(|&at| at == 0),
            Node::End => places.retain(|&at| at == self.text.len()),
            Node::WordEdge { negated } => {
                let is_word = |at: usize| self.text.get(at).is_some_and(|&c| Class::Word.contains(c));
                places.retain(|&at| ((at > 0 && is_word(at - 1)) != is_word(at)) != *negated);
            }
            Node::Sequence(nodes) => return nodes.iter().fold(places, |places, node| self.advance(node, places)),
            Node::Either(nodes) => {
                let ends = nodes.iter().flat_map(|node| self.advance(node, places.clone())).collect();
                return unseen(ends, &mut vec![false; self.text.len() + 1]);
            }
            Node::Repeat { node, min, max } => return self.repeat(node, *min, max.unwrap_or(usize::MAX), places),
        }
        places
    }

    fn repeat(&mut self, node: &Node, min: usize, max: usize, mut places: Vec<usize>) -> Vec<usize> {
        for _ in 0..min {
            places = self.advance(node, places);
        }
        let mut seen = vec![false; self.text.len() + 1];
        let mut ends = Vec::new();
        for _ in min..=max {
            places = unseen(places, &mut seen);
            if places.is_empty() {
                break;
            }
            ends.extend(&places);
            places = self.advance(node, places);
        }
        ends
    }

    fn is_in(&self, members: &[Member], c: char) -> bool {
        has(members, c)
            || self.ignores_case && (has(members, c.to_ascii_lowercase()) || has(members, c.to_ascii_uppercase()))
    }
}

struct Writer {
    text: Vec<char>,
    /// Which of several alternatives to take.
    option: usize,
    /// How many characters are wanted beyond the fewest.
    extra: usize,
}

impl Writer {
    fn write(&mut self, node: &Node) {
        match node {
            Node::Set { members, negated } => {
                let range_starts = members.iter().filter_map(|member| match member {
                    Member::Range(low, _) => Some(*low),
                    Member::Class { .. } => None,
                });
                let mut candidates = "aA1".chars().chain(range_starts).chain(' '..='~').chain(['é']);
                self.text.extend(candidates.find(|&c| has(members, c) != *negated));
            }
            Node::Start | Node::End | Node::WordEdge { .. } => {}
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.write(node)),
            Node::Either(nodes) => self.write(&nodes[self.option % nodes.len()]),
            Node::Repeat { node, min, max } => {
                (0..*min).for_each(|_| self.write(node));
                for _ in *min..max.unwrap_or(usize::MAX) {
                    let (length, extra) = (self.text.len(), std::mem::take(&mut self.extra));
                    if extra > 0 {
                        self.write(node);
                    }
                    self.extra = extra.saturating_sub(self.text.len() - length);
                    if self.text.len() == length {
                        break;
                    }
                }
            }
        }
    }
}
