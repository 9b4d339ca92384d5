//! Extracts a zip's members into the project's files.

use std::collections::BTreeSet;

use super::OnProgress;
use super::members::{Members, ProjectPath};
use crate::archive;
use crate::check::layout::is_in_third_party_folder;
use crate::check::project::{Completeness, Extracted, FileToRead, within_budget};
use crate::files::File;
use crate::finding::Finding;
use crate::manifest;

/// Fills `project.files`, notes what is lost on the way, and gives the findings for what Smarter could not extract.
pub fn extract(
    members: &Members,
    project_paths: &[Option<ProjectPath>],
    project: &mut Extracted,
    progress: OnProgress,
) -> Vec<Finding> {
    let manifest_entry = members.entry_at(&project.origin.found_at(manifest::PATH));
    let mut failures = Vec::new();
    let mut is_extracted = vec![false; project_paths.len()];
    let mut names = BTreeSet::new();
    let mut wanted = choose(members, project_paths);
    wanted.retain(|&index| !members.zip.entries[index].is_link());
    for (&index, result) in wanted.iter().zip(members.zip.extract_all(&wanted, progress)) {
        let entry = &members.zip.entries[index];
        let failure = result.as_ref().err().copied().or(entry.failure_in_python_only());
        failures.extend(failure.map(|failure| (members.paths[index].as_deref().unwrap_or(&entry.name), failure)));
        let (Ok(contents), Some(ProjectPath { path, is_released })) = (result, &project_paths[index]) else { continue };
        if archive::is_too_long(path) {
            continue;
        }
        is_extracted[index] = true;
        let is_repeated = !names.insert(&entry.name);
        if project.files.bytes(path).is_some_and(|earlier| earlier != contents) {
            // Of two spellings of a path the later wins, as in Smarter. Only the author can choose among duplicates.
            if *is_released && (is_repeated || archive::is_unsafe(&entry.name)) {
                project.completeness = Completeness::Partial;
            }
            if path == manifest::PATH && manifest_entry != Some(index) {
                continue;
            }
        }
        project.files.insert_file(path, File { contents, executable: entry.is_executable() });
    }
    record_missing_files(members, project_paths, &is_extracted, project);
    archive::explain_failures(&failures)
}

/// Smarter extracts every member, so all are tried. Past its limits the verdict is settled, and only the project's are.
fn choose(members: &Members, project_paths: &[Option<ProjectPath>]) -> Vec<usize> {
    if members.total.fits() {
        return (0..project_paths.len()).collect();
    }
    let candidates =
        project_paths.iter().zip(&members.zip.entries).enumerate().filter_map(|(index, (project_path, entry))| {
            let ProjectPath { path, is_released } = project_path.as_ref()?;
            let candidate = FileToRead { index, path, size: entry.size, is_released: *is_released };
            (*is_released || !is_in_third_party_folder(path)).then_some(candidate)
        });
    let mut chosen = within_budget(candidates.collect());
    chosen.sort_unstable();
    chosen
}

fn record_missing_files(
    members: &Members,
    project_paths: &[Option<ProjectPath>],
    is_extracted: &[bool],
    project: &mut Extracted,
) {
    for (index, project_path) in project_paths.iter().enumerate() {
        if !is_extracted[index] {
            let path = project_path.as_ref().map(|project_path| &project_path.path).or(members.paths[index].as_ref());
            project.origin.omitted.extend(path.cloned());
        }
        let Some(ProjectPath { path, is_released: true }) = project_path else { continue };
        let is_link_outside_package = members.zip.entries[index].is_link() && !path.contains('/');
        let is_folder_too = project.files.under(path).next().is_some();
        if (!is_extracted[index] && !is_link_outside_package) || is_folder_too {
            project.mark_missing(path);
        }
    }
}
