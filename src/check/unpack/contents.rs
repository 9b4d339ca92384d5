//! Extracts a zip's members into the project's files.

use std::collections::BTreeSet;

use super::Progress;
use super::members::{Members, Place};
use crate::archive;
use crate::check::layout::is_in_foreign_folder;
use crate::check::project::{Candidate, Project, within_budget};
use crate::files::File;
use crate::finding::Finding;
use crate::manifest;

/// Fills `project.files`, notes what is lost on the way, and gives the findings for what Smarter could not extract.
pub fn extract(members: &Members, places: &[Option<Place>], project: &mut Project, progress: Progress) -> Vec<Finding> {
    let manifest_entry = members.entry_at(&project.origin.found_at(manifest::PATH));
    let mut failures = Vec::new();
    let mut is_kept = vec![false; places.len()];
    let mut names = BTreeSet::new();
    let mut wanted = choose(members, places);
    wanted.retain(|&index| !members.zip.entries[index].is_link());
    for (&index, result) in wanted.iter().zip(members.zip.extract_all(&wanted, progress)) {
        let entry = &members.zip.entries[index];
        let failure = result.as_ref().err().copied().or(entry.failure_in_python_only());
        failures.extend(failure.map(|failure| (members.paths[index].as_deref().unwrap_or(&entry.name), failure)));
        let (Ok(contents), Some(Place { path, is_released })) = (result, &places[index]) else { continue };
        if archive::is_too_long(path) {
            continue;
        }
        is_kept[index] = true;
        let is_repeated = !names.insert(&entry.name);
        if project.files.bytes(path).is_some_and(|earlier| earlier != contents) {
            // Of two spellings of a path the later wins, as in Smarter. Only the author can choose among duplicates.
            project.complete &= !(*is_released && (is_repeated || archive::is_unsafe(&entry.name)));
            if path == manifest::PATH && manifest_entry != Some(index) {
                continue;
            }
        }
        project.files.insert_file(path, File { contents, executable: entry.is_executable() });
    }
    note_losses(members, places, &is_kept, project);
    archive::explain_failures(&failures)
}

/// Smarter extracts every member, so all are tried. Past its limits the verdict is settled, and only the project's are.
fn choose(members: &Members, places: &[Option<Place>]) -> Vec<usize> {
    if members.total.fits() {
        return (0..places.len()).collect();
    }
    let candidates = places.iter().zip(&members.zip.entries).enumerate().filter_map(|(index, (place, entry))| {
        let Place { path, is_released } = place.as_ref()?;
        let candidate = Candidate { index, path, size: entry.size, is_released: *is_released };
        (*is_released || !is_in_foreign_folder(path)).then_some(candidate)
    });
    let mut chosen = within_budget(candidates.collect());
    chosen.sort_unstable();
    chosen
}

fn note_losses(members: &Members, places: &[Option<Place>], is_kept: &[bool], project: &mut Project) {
    for (index, place) in places.iter().enumerate() {
        if !is_kept[index] {
            let path = place.as_ref().map(|place| &place.path).or(members.paths[index].as_ref());
            project.origin.omitted.extend(path.cloned());
        }
        let Some(Place { path, is_released: true }) = place else { continue };
        let is_link_outside_package = members.zip.entries[index].is_link() && !path.contains('/');
        let is_folder_too = project.files.under(path).next().is_some();
        if (!is_kept[index] && !is_link_outside_package) || is_folder_too {
            project.lose(path);
        }
    }
}
