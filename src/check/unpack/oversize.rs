//! Tells a project that is too large from one that was zipped with too much around it.

use super::members::{Members, ProjectPath};
use crate::archive::{self, Footprint};
use crate::check::layout::Package;
use crate::check::project::footprints_by_part;
use crate::finding::Finding;
use crate::finding::rules::archive as rules;
use crate::finding::words::list;

/// What a release's two headers add to a file, beside its path twice.
const HEADER_BYTES: u64 = 76;

pub fn explain(members: &Members, project_paths: &[Option<ProjectPath>], package: &Package) -> Option<Finding> {
    let total = members.total;
    if total.fits() {
        return None;
    }
    let entries = || members.zip.entries.iter().zip(project_paths);
    let mut footprints = entries().zip(&members.paths).filter_map(|((entry, project_path), path)| {
        Some((project_path.as_ref().map(|project_path| project_path.path.as_str()).or(path.as_deref())?, entry.into()))
    });
    let parts = footprints_by_part(&mut footprints, package.name());

    let released = entries().filter_map(|(entry, project_path)| {
        let path = &project_path.as_ref().filter(|project_path| project_path.is_released)?.path;
        Some(Footprint::of_file(entry.compressed_size.saturating_add(HEADER_BYTES + 2 * path.len() as u64), entry.size))
    });
    let release: Footprint = released.sum();
    if package.folders().is_empty() || release.files == total.files || !release.fits() {
        return archive::limit_finding(total, &parts);
    }
    let figures: Vec<String> = archive::exceeded_limits(total).into_iter().map(|(_, figures)| figures).collect();
    let heaviest = archive::what_takes_the_space(total, &parts);
    Some(Finding::new(
        &rules::WHOLE_REPOSITORY,
        format!("The archive holds more than the extension, and is too large: {}. {heaviest}", list(&figures)),
        "A release archive leaves out all that Smarter does not need, and fits.",
    ))
}
