//! A zip's entries, with the path that each was meant to have.

use crate::archive::{self, Footprint, Zip};
use crate::check::layout::{Package, Root, find_root};
use crate::check::project::Provenance;
use crate::finding::Finding;
use crate::platform::limits;

pub struct Members<'a> {
    pub zip: Zip<'a>,
    /// Each entry's clean path.
    pub paths: Vec<Option<String>>,
    pub total: Footprint,
}

/// An entry's path in the project.
pub struct ProjectPath {
    pub path: String,
    pub is_released: bool,
}

impl<'a> Members<'a> {
    pub fn new(zip: Zip<'a>, zipped: u64) -> Self {
        let total = Footprint { zipped, ..zip.entries.iter().map(Footprint::from).sum() };
        let paths = zip.entries.iter().map(|entry| archive::clean_path(&entry.name)).collect();
        Self { zip, paths, total }
    }

    pub fn clean_paths(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().flatten().map(String::as_str)
    }

    /// Of several entries at one path, the one that is spelled as Smarter looks for it.
    pub fn entry_at(&self, path: &str) -> Option<usize> {
        let exact = self.zip.entries.iter().rposition(|entry| entry.name == path);
        exact.or_else(|| self.paths.iter().rposition(|clean| clean.as_deref() == Some(path)))
    }

    pub fn extract_alone(&self, index: usize) -> Option<Vec<u8>> {
        let entry = &self.zip.entries[index];
        (entry.size <= limits::EXPANDED_BYTES && !entry.is_link()).then(|| self.zip.extract(index).ok())?
    }

    /// Each entry's path in the project, if it is inside it.
    pub fn project_paths(&self, origin: &Provenance, package: &Package) -> Vec<Option<ProjectPath>> {
        let project_path = |path: String| ProjectPath { is_released: package.is_released(&path), path };
        self.paths.iter().map(|path| origin.project_path(path.as_ref()?).map(project_path)).collect()
    }

    /// If Smarter would find no manifest, it would never extract a garbled name either. The paths then become those
    /// that were meant, so that a repair does not make the garbling last.
    pub fn find_root(&mut self) -> (Option<Root>, Vec<Finding>) {
        let (root, findings) = self.search_root();
        if findings.is_empty() || self.zip.entries.iter().all(|entry| archive::restore_name(&entry.name).is_none()) {
            return (root, findings);
        }
        for path in self.paths.iter_mut().flatten() {
            if let Some(restored) = archive::restore_name(path) {
                *path = restored;
            }
        }
        let (root, clearer) = self.search_root();
        (root, if clearer.is_empty() { findings } else { clearer })
    }

    fn search_root(&self) -> (Option<Root>, Vec<Finding>) {
        // A path that leaves the folder has a finding already, and is no second top folder as well.
        let entries = self.zip.entries.iter().zip(&self.paths);
        let staying = entries.filter(|(entry, _)| !archive::leaves_folder(&entry.name));
        let staying: Vec<&str> = staying.filter_map(|(_, path)| path.as_deref()).collect();
        let (root, findings) = find_root(&staying);
        if root.is_none()
            && staying.len() < self.paths.len()
            && let (Some(root), _) = find_root(&Vec::from_iter(self.clean_paths()))
        {
            return (Some(root), Vec::new());
        }
        (root, findings)
    }
}
