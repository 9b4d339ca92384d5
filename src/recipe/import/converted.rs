//! The tools of a source that is small enough to be converted as a whole, before any are chosen.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Candidate, Effect, Selection, estimate_tokens, naming};
use crate::finding::words::{clipped, count, quoted, quoted_list};
use crate::recipe::design::Tool;

const SUMMARY_LENGTH: usize = 120;

/// A tool, with what its [`Candidate`] and its import have to say about it.
#[derive(Default)]
pub struct ConvertedTool {
    pub tool: Tool,
    pub id: String,
    pub tags: Vec<String>,
    pub effect: Effect,
    pub unsupported: Option<String>,
    pub preselected: bool,
    pub notes: Vec<String>,
    /// The keys or options that a tool has no place for.
    pub unread: Vec<String>,
}

pub struct ConvertedTools {
    entries: Vec<ConvertedTool>,
    /// Notes on the source as a whole.
    notes: Vec<String>,
}

impl ConvertedTool {
    pub fn new(tool: Tool) -> Self {
        Self { id: tool.name.clone(), tool, preselected: true, ..Self::default() }
    }

    fn candidate(&self) -> Candidate {
        let first_sentence = self.tool.description.split_inclusive(". ").next().unwrap_or_default();
        Candidate {
            name: self.tool.name.clone(),
            id: self.id.clone(),
            endpoint: None,
            tags: self.tags.clone(),
            summary: clipped(first_sentence.trim(), SUMMARY_LENGTH),
            effect: self.effect,
            unsupported: self.unsupported.clone(),
            tokens: estimate_tokens(&self.tool),
            preselected: self.preselected && self.unsupported.is_none(),
        }
    }
}

impl ConvertedTools {
    /// Gives each tool a valid name of its own.
    pub fn new(mut entries: Vec<ConvertedTool>, notes: Vec<String>) -> Self {
        let names = naming::unique_names(&Vec::from_iter(entries.iter().map(|entry| entry.tool.name.as_str())), &[]);
        for (entry, name) in entries.iter_mut().zip(names).filter(|(entry, name)| entry.tool.name != *name) {
            entry.notes.insert(0, naming::renaming_note(&entry.tool.name, &name));
            entry.tool.name = name;
        }
        Self { entries, notes }
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        self.entries.iter().map(ConvertedTool::candidate).collect()
    }

    pub fn tools(&self, selection: &Selection, notes: &mut Vec<String>) -> Vec<Tool> {
        let selected = Vec::from_iter(selection.candidates.iter().map(|&index| &self.entries[index]));
        notes.extend_from_slice(&self.notes);
        let mut tools_by_unread_key: IndexMap<&str, Vec<&str>, FxBuildHasher> = IndexMap::default();
        for entry in &selected {
            notes.extend_from_slice(&entry.notes);
            entry.unread.iter().for_each(|key| tools_by_unread_key.entry(key).or_default().push(&entry.tool.name));
        }
        for (key, tools) in tools_by_unread_key {
            let is_in_all = tools.len() > 2 && tools.len() == selected.len();
            let tools = if is_in_all { format!("All {}", count(tools.len(), "tool")) } else { quoted_list(&tools) };
            notes.push(format!("{tools}: {} was left out, since a Smarter tool has no place for it.", quoted(key)));
        }
        selected.into_iter().map(|entry| entry.tool.clone()).collect()
    }
}
