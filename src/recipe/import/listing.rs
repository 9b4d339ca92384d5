//! What a source offers, and choosing from it.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

use super::ImportError;
use crate::recipe::design::MAX_TOOLS;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub format: Format,
    /// The name of the API or the server. It may be empty.
    pub title: String,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    #[default]
    ToolDefinitions,
    Python,
    OpenApi {
        version: String,
    },
}

/// A definition, a function or an operation that may become a tool.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    /// The tool's name, unless the design already has a tool of that name.
    pub name: String,
    /// The name or operation id as the source spells it. It may be empty.
    pub id: String,
    pub endpoint: Option<Endpoint>,
    pub tags: Vec<String>,
    /// One line.
    pub summary: String,
    pub effect: Effect,
    /// Why it cannot work, in whole sentences.
    pub unsupported: Option<String>,
    /// Roughly what its definition adds to every prompt.
    pub tokens: usize,
    pub preselected: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endpoint {
    /// In capitals.
    pub method: String,
    pub path: String,
}

/// What calling a tool does to the data behind it, as far as the source says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    #[default]
    Unknown,
    Reads,
    Writes,
    Deletes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// Indexes into [`Listing::candidates`], in the order that the tools are to have.
    pub candidates: Vec<usize>,
}

impl Effect {
    pub fn writes(self) -> bool {
        matches!(self, Self::Writes | Self::Deletes)
    }
}

impl Display for Endpoint {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", self.method, self.path)
    }
}

impl Candidate {
    pub(super) fn refusal(&self) -> Option<ImportError> {
        Some(ImportError::Unsupported { name: self.name.clone(), reason: self.unsupported.clone()? })
    }
}

impl Listing {
    /// The indexes of the candidates that `id` names. It is tried as a tool's name, the source's own id, a method and
    /// a path, and a tag, and the first kind that matches counts.
    pub fn find(&self, id: &str) -> Vec<usize> {
        let id = id.trim();
        let is_endpoint = |Endpoint { method, path }: &Endpoint| {
            id.split_once(' ').is_some_and(|given| given.0.eq_ignore_ascii_case(method) && given.1.trim() == path)
        };
        let kinds: [&dyn Fn(&Candidate) -> bool; 5] = [
            &|candidate| candidate.name == id,
            &|candidate| candidate.id == id && !id.is_empty(),
            &|candidate| candidate.endpoint.as_ref().is_some_and(is_endpoint),
            &|candidate| candidate.tags.iter().any(|tag| tag == id),
            &|candidate| candidate.tags.iter().any(|tag| tag.eq_ignore_ascii_case(id)),
        ];
        kinds.into_iter().map(|kind| self.indexes(kind)).find(|found| !found.is_empty()).unwrap_or_default()
    }

    pub(super) fn select(&self, only: &[String]) -> Result<Selection, ImportError> {
        let mut selection = Selection::default();
        if only.is_empty() {
            selection.candidates = self.default_selection()?;
        }
        for id in only {
            let found = self.find(id);
            let Some(&first) = found.first() else {
                return Err(ImportError::NoMatch { id: id.clone(), closest: self.closest(id) });
            };
            let can_none_work = found.iter().all(|&index| self.candidates[index].unsupported.is_some());
            if let Some(refusal) = self.candidates[first].refusal().filter(|_| can_none_work) {
                return Err(refusal);
            }
            selection.candidates.extend(found);
        }
        Ok(selection)
    }

    /// Includes the candidates that would be preselected if they could work, so that the import says why they cannot.
    fn default_selection(&self) -> Result<Vec<usize>, ImportError> {
        let supported = self.indexes(&|candidate| candidate.unsupported.is_none());
        if supported.is_empty() {
            return Ok((0..self.candidates.len()).collect());
        }
        if !self.candidates.iter().any(|candidate| candidate.preselected) {
            return Err(ImportError::NothingPreselected(supported.len()));
        }
        Ok(self.indexes(&|each| each.preselected || (each.unsupported.is_some() && !each.effect.writes())))
    }

    /// Preselects nothing, rather than more than an extension can hold.
    pub(super) fn with_preselection_that_fits(mut self) -> Self {
        if self.indexes(&|candidate| candidate.preselected).len() > MAX_TOOLS {
            self.candidates.iter_mut().for_each(|candidate| candidate.preselected = false);
        }
        self
    }

    fn indexes(&self, is_wanted: &dyn Fn(&Candidate) -> bool) -> Vec<usize> {
        (0..self.candidates.len()).filter(|&index| is_wanted(&self.candidates[index])).collect()
    }

    /// What a mistyped id probably meant.
    fn closest(&self, id: &str) -> Option<String> {
        let ids = self.candidates.iter().flat_map(|Candidate { name, id, endpoint, tags, .. }| {
            [name, id].into_iter().chain(tags).cloned().chain(endpoint.as_ref().map(Endpoint::to_string))
        });
        let (id, tolerance) = (id.to_lowercase(), id.len().div_ceil(3));
        let similar = ids.filter(|other| !other.is_empty() && other.len().abs_diff(id.len()) <= tolerance);
        let ranked = similar.map(|other| (strsim::osa_distance(&id, &other.to_lowercase()), other));
        ranked.min().filter(|&(distance, _)| distance <= tolerance).map(|(_, other)| other)
    }
}
