//! What an author asks for: the answers to the questions, and a design.

mod answers;
pub(crate) mod blueprint;
pub(crate) mod derive;
pub mod design;
pub mod import;
mod link;
mod migrate;
mod pattern;
mod problem;
mod questions;
pub(crate) mod reserved;
mod resolve;
pub mod response;
mod stored;
pub(crate) mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use design::Design;
pub use link::LinkError;
pub use problem::{FormField, Problem, Severity};
pub use questions::{Choice, Key, Kind, QUESTIONS, Question, Section, Starter};
pub use resolve::{Answer, Resolved};
pub use stored::{FORMAT, MAX_BYTES, ReadError};

/// Everything is kept as it was typed, right or wrong, so that nothing is lost. [`Recipe::resolve`] validates it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    /// The answers that the author set. Any other takes its default, or follows another answer.
    pub answers: BTreeMap<Key, String>,
    /// Used when the starter is [`Starter::Custom`], and kept while it is not. It is shared, since the page copies a
    /// recipe on every keystroke.
    pub design: Option<Arc<Design>>,
}

impl Recipe {
    pub fn get(&self, key: Key) -> Option<&str> {
        self.answers.get(&key).map(String::as_str)
    }

    pub fn set(&mut self, key: Key, text: impl Into<String>) {
        self.answers.insert(key, text.into());
    }

    /// Lets an answer take its default, or follow another, again.
    pub fn reset(&mut self, key: Key) {
        self.answers.remove(&key);
    }

    /// Stores a design, and chooses it over the starters.
    pub fn set_design(&mut self, design: impl Into<Arc<Design>>) {
        self.design = Some(design.into());
        self.set(Key::Starter, Starter::Custom.value());
    }
}
