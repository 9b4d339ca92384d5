//! What the archive stage hands to the later ones, from a zip or a folder alike.

use std::collections::BTreeMap;

use super::Sizes;
use super::layout::{Package, Root, third_party_folder_of, top};
use crate::archive::Footprint;
use crate::files::Files;
use crate::finding::{Change, Edit, Finding};
use crate::manifest::{self, Manifest};
use crate::platform::limits;

/// The most that is read of a project that is past Smarter's limits.
const READ_FILES: usize = 10 * limits::FILE_COUNT;

#[derive(Default)]
pub struct Extracted {
    pub files: Files,
    pub findings: Vec<Finding>,
    /// `None` if no manifest was found, or it could not be read.
    pub manifest: Option<Manifest>,
    pub archive_stage: ArchiveStage,
    pub code: Code,
    pub completeness: Completeness,
    pub origin: Provenance,
    pub sizes: Option<Sizes>,
    /// For each file that a folder has as a link, where that leads.
    pub links: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ArchiveStage {
    #[default]
    Skipped,
    /// A zip was checked, or the files are such that their zip would certainly pass.
    Ran,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Code {
    /// The package was not found, or some of its Python was not read.
    #[default]
    Missing,
    Present,
}

impl From<&Package> for Code {
    fn from(package: &Package) -> Self {
        match package {
            Package::Found { .. } => Self::Present,
            Package::Unknown { .. } => Self::Missing,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Completeness {
    /// A file that a release needs is missing or ambiguous, so packing the files would lose something.
    #[default]
    Partial,
    /// A manifest was checked alone.
    ManifestOnly,
    Complete,
}

/// Where a project's files were in the zip or folder that was checked.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// What their paths started with.
    pub prefix: String,
    /// The manifest, or the package's folder, was found at the first path and now has the second.
    pub moves: Vec<(String, String)>,
    /// What else was there, and is not among the files.
    pub omitted: Vec<String>,
}

impl Provenance {
    pub(super) fn new(root: &Root, package: &Package) -> Self {
        let mut moves = vec![(root.manifest.clone(), manifest::PATH.to_owned())];
        if let Package::Found { name, folder } = package {
            moves.push((folder.clone(), name.clone()));
        }
        moves.retain(|(from, to)| from != to);
        Self { prefix: root.prefix.clone(), moves, omitted: Vec::new() }
    }

    /// The project's path for what was found at `path`, unless that is outside it.
    pub fn project_path(&self, path: &str) -> Option<String> {
        let path = path.strip_prefix(&self.prefix).filter(|path| !path.is_empty() && !path.starts_with('/'))?;
        Some(self.moves.iter().find_map(|(from, to)| moved(path, from, to)).unwrap_or_else(|| path.into()))
    }

    /// Where the project's file `path` was found.
    pub fn found_at(&self, path: &str) -> String {
        let unmoved = self.moves.iter().find_map(|(from, to)| moved(path, to, from));
        format!("{}{}", self.prefix, unmoved.as_deref().unwrap_or(path))
    }
}

fn moved(path: &str, from: &str, to: &str) -> Option<String> {
    path.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with('/')).map(|rest| format!("{to}{rest}"))
}

/// The file or folder that `path` is counted under, when telling what takes the space.
fn part_of<'a>(path: &'a str, package: Option<&str>) -> &'a str {
    let is_in_package = path.split_once('/').is_some_and(|(first, _)| Some(first) == package);
    third_party_folder_of(path).unwrap_or_else(|| top(path, if is_in_package { 2 } else { 1 }))
}

pub fn footprints_by_part<'a>(
    files: &mut dyn Iterator<Item = (&'a str, Footprint)>,
    package: Option<&str>,
) -> BTreeMap<&'a str, Footprint> {
    let mut parts: BTreeMap<&str, Footprint> = BTreeMap::new();
    for (path, footprint) in files {
        let part = parts.entry(part_of(path, package)).or_default();
        *part = part.plus(footprint);
    }
    parts
}

/// A file that may be read.
pub struct FileToRead<'a> {
    pub index: usize,
    pub path: &'a str,
    pub size: u64,
    pub is_released: bool,
}

/// The indices of the files that are read when not all can be: the release's Python first, then the rest of the
/// release, then the others.
pub fn within_budget(mut candidates: Vec<FileToRead>) -> Vec<usize> {
    candidates
        .sort_by_key(|file| (!file.is_released, !file.path.ends_with(".py") && file.path != manifest::PATH, file.size));
    let mut left = limits::EXPANDED_BYTES;
    candidates.retain(|file| left.checked_sub(file.size).map(|after| left = after).is_some());
    candidates.iter().take(READ_FILES).map(|file| file.index).collect()
}

impl Extracted {
    pub fn refused(finding: Finding) -> Self {
        Self { findings: vec![finding], ..Self::default() }
    }

    /// Notes that the release's file `path` is not in `files`, or that its contents are in doubt.
    pub fn mark_missing(&mut self, path: &str) {
        self.completeness = Completeness::Partial;
        if path.ends_with(".py") {
            self.code = Code::Missing;
        }
    }

    /// Adds findings that packing `files` again would fix, and offers that if nothing would be lost.
    pub fn add_fixed_by_repacking(&mut self, findings: impl IntoIterator<Item = Finding>) {
        let edit = (self.completeness == Completeness::Complete)
            .then(|| Edit::new("Build a clean release archive", Change::Repack));
        self.findings.extend(findings.into_iter().map(|finding| Finding { edit: edit.clone(), ..finding }));
    }

    /// Adds the finding on where the package is. Only a package that was found can be moved.
    pub fn add_package_finding(&mut self, package: &Package, finding: Option<Finding>) {
        match package {
            Package::Found { .. } => self.add_fixed_by_repacking(finding),
            Package::Unknown { .. } => self.findings.extend(finding),
        }
    }
}

pub fn package_name(manifest: Option<&Manifest>) -> Option<&str> {
    Some(&manifest?.package.as_ref()?.value)
}
