//! Reads and writes YAML as PyYAML's `safe_load` sees it, which is YAML 1.1.
//!
//! Nodes live in one list and an alias is an index, so aliases never multiply and nothing recurses.

mod load;
mod parse;
mod scalar;

use std::collections::BTreeSet;
use std::ops::Range;

pub use load::{INDENT, indent_at, load};
pub use scalar::{Kind, write};

pub struct Document {
    nodes: Vec<Stored>,
}

struct Stored {
    kind: Kind,
    text: String,
    /// A mapping's keys and values take turns.
    children: Vec<usize>,
    span: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    index: usize,
}

impl Document {
    /// `None` for a file with nothing in it.
    pub fn root(&self) -> Option<Node<'_>> {
        (!self.nodes.is_empty()).then_some(Node { document: self, index: 0 })
    }
}

impl<'a> Node<'a> {
    fn stored(self) -> &'a Stored {
        &self.document.nodes[self.index]
    }

    pub fn kind(self) -> Kind {
        self.stored().kind
    }

    /// A scalar as it was written, without quotes.
    pub fn text(self) -> &'a str {
        &self.stored().text
    }

    pub fn span(self) -> Range<usize> {
        self.stored().span.clone()
    }

    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.entries().into_iter().find(|(name, _)| name.text() == key).map(|(_, value)| value)
    }

    /// A mapping's keys and values, with those merged by `<<`. Of a repeated key, the one that counts comes first.
    pub fn entries(self) -> Vec<(Node<'a>, Node<'a>)> {
        let node = |index: &usize| Node { index: *index, ..self };
        let mut entries = Vec::new();
        let mut seen = BTreeSet::new();
        let mut waiting = if self.kind() == Kind::Mapping { vec![self] } else { Vec::new() };
        while let Some(source) = waiting.pop() {
            let children = &source.stored().children;
            if !seen.insert(source.index) {
                continue;
            }
            if source.kind() == Kind::List {
                waiting.extend(children.iter().rev().map(node));
                continue;
            }
            let pairs = children.as_chunks().0.iter().map(|[key, value]| (node(key), node(value)));
            entries.extend(pairs.clone().rev().filter(|(key, _)| key.kind() != Kind::Merge));
            waiting.extend(pairs.filter(|(key, _)| key.kind() == Kind::Merge).map(|(_, merged)| merged));
        }
        entries
    }
}
