//! Places where the author and the recipe change the same thing in different ways.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::files::sha256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conflict {
    /// Stays the same for as long as both versions do.
    pub id: String,
    pub path: String,
    /// Where `mine` starts in the author's file, if it is there as it is shown.
    pub line: Option<usize>,
    pub mine: String,
    pub new: String,
    /// Whether [`Resolution::Text`] can settle it.
    pub takes_text: bool,
    pub resolution: Option<Resolution>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Resolution {
    Mine,
    New,
    Text(String),
}

/// By the ID of a conflict.
pub type Resolutions = BTreeMap<String, Resolution>;

/// Settles the conflicts of one file as the author has decided, and lists them.
pub struct Resolver<'a> {
    pub path: &'a str,
    /// The author's version of the file.
    text: &'a str,
    resolutions: &'a Resolutions,
    /// Base is not what the file was generated as, so a difference from it may be no edit.
    pub is_outdated: bool,
    pub conflicts: Vec<Conflict>,
    /// Some generated text was left out without a conflict.
    pub is_incomplete: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(path: &'a str, text: &'a str, is_outdated: bool, resolutions: &'a Resolutions) -> Self {
        Self { path, text, resolutions, is_outdated, conflicts: Vec::new(), is_incomplete: false }
    }

    /// The text that takes the place of two versions.
    pub fn choose_text(&mut self, mine: &str, new: &str) -> String {
        match self.add(mine, new, true) {
            None | Some(Resolution::Mine) => mine.into(),
            Some(Resolution::New) => new.into(),
            Some(Resolution::Text(text)) if text.is_empty() || text.ends_with('\n') => text.clone(),
            Some(Resolution::Text(text)) => format!("{text}\n"),
        }
    }

    /// Whether the new version wins, where the texts only describe the two.
    pub fn prefers_new(&mut self, mine: &str, new: &str) -> bool {
        self.add(mine, new, false) == Some(&Resolution::New)
    }

    fn add(&mut self, mine: &str, new: &str, takes_text: bool) -> Option<&'a Resolution> {
        let equal_ones = self.conflicts.iter().filter(|other| other.mine == mine && other.new == new).count();
        let id = sha256(format!("{}\0{mine}\0{new}\0{equal_ones}", self.path).as_bytes());
        let resolution = self.resolutions.get(&id);
        let start = self.text.match_indices(mine.trim_end()).nth(equal_ones).filter(|_| !mine.trim().is_empty());
        self.conflicts.push(Conflict {
            id,
            path: self.path.into(),
            line: start.map(|(offset, _)| self.text[..offset].matches('\n').count() + 1),
            mine: mine.into(),
            new: new.into(),
            takes_text,
            resolution: resolution.cloned(),
        });
        resolution
    }
}
