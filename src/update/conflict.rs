//! Places where the author and the recipe change the same thing in different ways.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::files::sha256;
use crate::finding::words::quoted;

const CONTEXT_LINES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conflict {
    /// Stays the same for as long as both versions do, whatever the package is renamed to.
    pub id: String,
    pub path: String,
    /// Where `mine` starts in the author's file, if it is there as it is shown.
    pub line: Option<usize>,
    pub mine: String,
    pub new: String,
    /// A few lines of the author's file on each side of `mine`, if `line` is known.
    pub before: String,
    pub after: String,
    /// The Python name that both versions give a meaning to, if that is the conflict.
    pub clashing_name: Option<String>,
    /// Whether [`Resolution::Text`] can settle it.
    pub takes_text: bool,
    pub resolution: Option<Resolution>,
}

impl Conflict {
    /// What no resolution can put right, in sentences with code between backticks.
    pub fn warning(&self) -> Option<String> {
        let (name, path) = (quoted(self.clashing_name.as_ref()?), quoted(&self.path));
        Some(match self.resolution {
            None => format!(
                "Your code and the new code each need their own {name} in {path}, and only one can stay. To have both \
                 work, rename yours first."
            ),
            Some(Resolution::New) => {
                format!("Your code that uses {name} in {path} now gets the new one, and may fail.")
            }
            Some(_) => format!("The new code that uses {name} in {path} gets yours instead of its own, and may fail."),
        })
    }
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
    /// Where the file is before a rename.
    pub old_path: &'a str,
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
        Self { path, old_path: path, text, resolutions, is_outdated, conflicts: Vec::new(), is_incomplete: false }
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

    /// Says that the latest conflict is over the meaning of a name.
    pub fn blame_name(&mut self, name: &str) {
        if let Some(conflict) = self.conflicts.last_mut() {
            conflict.clashing_name = Some(name.into());
        }
    }

    fn add(&mut self, mine: &str, new: &str, takes_text: bool) -> Option<&'a Resolution> {
        let equal_ones = self.conflicts.iter().filter(|other| other.mine == mine && other.new == new).count();
        let id = sha256(format!("{}\0{mine}\0{new}\0{equal_ones}", self.old_path).as_bytes());
        let resolution = self.resolutions.get(&id);
        let is_line_start = |&(offset, _): &(usize, &str)| offset == 0 || self.text[..offset].ends_with('\n');
        let start = self.text.match_indices(mine.trim_end()).filter(is_line_start).nth(equal_ones);
        let above = start.filter(|_| !mine.trim().is_empty()).map(|(offset, _)| self.text[..offset].lines().count());
        let lines = |from: usize, count: usize| self.text.split_inclusive('\n').skip(from).take(count).collect();
        self.conflicts.push(Conflict {
            id,
            path: self.path.into(),
            line: above.map(|above| above + 1),
            before: above.map(|it| lines(it.saturating_sub(CONTEXT_LINES), it.min(CONTEXT_LINES))).unwrap_or_default(),
            after: above.map(|above| lines(above + mine.lines().count(), CONTEXT_LINES)).unwrap_or_default(),
            clashing_name: None,
            mine: mine.into(),
            new: new.into(),
            takes_text,
            resolution: resolution.cloned(),
        });
        resolution
    }
}
