//! The archive stage for a folder: reads what Smarter would package, and nothing else.

mod pack;
mod search;

use std::io;

use super::Sizes;
use super::layout::{Package, Root};
use super::project::{
    Completeness, Extracted, FileToRead, Provenance, footprints_by_part, package_name, within_budget,
};
use crate::archive::{self, Footprint};
use crate::finding::Finding;
use crate::manifest;
use crate::package::{self, Folder, PackageContents};
use crate::platform::limits;
pub use pack::{estimate_archive_stage, pack};
use search::{locate_manifest, locate_package, size_of};

/// Reads the release's files. If the project can be packed, `sizes` is left for `pack` to fill.
pub fn gather(folder: &dyn Folder, progress: &mut dyn FnMut(u64, u64)) -> io::Result<Extracted> {
    let (root, layout_findings) = locate_manifest(folder)?;
    let Some(root) = root else { return Ok(Extracted { findings: layout_findings, ..Extracted::default() }) };
    let manifest_size = size_of(folder, &root.prefix, &root.manifest)?.unwrap_or_default();
    if manifest_size > limits::EXPANDED_BYTES {
        return Ok(Extracted { findings: too_large(&[(manifest::PATH, manifest_size)], None), ..Extracted::default() });
    }
    let (manifest, findings) = manifest::read(&folder.read(&root.manifest_path())?);
    let (package, package_finding) = locate_package(folder, &root.prefix, package_name(Some(&manifest)))?;
    let mut project = Extracted {
        findings,
        manifest: Some(manifest),
        code: (&package).into(),
        completeness: Completeness::Complete,
        origin: Provenance::new(&root, &package),
        ..Extracted::default()
    };

    let mut members = vec![(manifest::PATH.to_owned(), manifest_size)];
    members.extend(list_members(folder, &root, &package, &mut project.origin)?);
    let members: Vec<(&str, u64)> = members.iter().map(|(path, size)| (path.as_str(), *size)).collect();
    read_members(folder, &members, &mut project, progress)?;

    if package.name().is_some() && !total(&members).fits() {
        project.findings.extend(too_large(&members, package.name()));
        project.sizes = Some(Sizes { zipped: None, ..total(&members).into() });
    }
    project.add_fixed_by_repacking(layout_findings);
    project.add_package_finding(&package, package_finding);
    Ok(project)
}

/// The path and size of each file of the release but the manifest. Notes all else as omitted.
fn list_members(
    folder: &dyn Folder,
    root: &Root,
    package: &Package,
    origin: &mut Provenance,
) -> io::Result<Vec<(String, u64)>> {
    let mut members = Vec::new();
    let beside = folder.list(root.prefix.trim_end_matches('/'))?;
    for (name, size) in beside.files.into_iter().filter(|(name, _)| *name != root.manifest) {
        if package::holds(&name, None) { members.push((name, size)) } else { origin.omitted.push(name) }
    }
    let is_other = |name: &&String| !package.folders().iter().any(|folder| folder.split('/').next() == Some(name));
    origin
        .omitted
        .extend(beside.folders.iter().chain(&beside.linked_folders).filter(is_other).map(|name| format!("{name}/")));
    for name in package.folders() {
        let PackageContents { released, skipped } = package::contents(folder, &format!("{}{name}", root.prefix))?;
        members.extend(released.into_iter().filter_map(|(path, size)| Some((origin.project_path(&path)?, size))));
        let skipped: Vec<_> = skipped.iter().filter_map(|path| origin.project_path(path)).collect();
        origin.omitted.extend(skipped);
    }
    Ok(members)
}

fn read_members(
    folder: &dyn Folder,
    members: &[(&str, u64)],
    project: &mut Extracted,
    progress: &mut dyn FnMut(u64, u64),
) -> io::Result<()> {
    let (mut done, total) = (0, total(members).expanded.min(limits::EXPANDED_BYTES));
    let candidate = |(index, &(path, size))| FileToRead { index, path, size, is_released: true };
    for index in within_budget(members.iter().enumerate().map(candidate).collect()) {
        let (path, size) = members[index];
        let found_at = project.origin.found_at(path);
        project.files.insert_file(path, folder.file(&found_at)?);
        project.links.extend(folder.link_target(&found_at).map(|target| (path.into(), target)));
        done += size;
        progress(done, total);
    }
    for (path, _) in members {
        if !project.files.contains(path) {
            project.mark_missing(path);
        }
    }
    Ok(())
}

fn total(members: &[(&str, u64)]) -> Footprint {
    members.iter().map(|&(_, size)| Footprint::of_file(0, size)).sum()
}

fn too_large(members: &[(&str, u64)], package: Option<&str>) -> Vec<Finding> {
    let parts =
        footprints_by_part(&mut members.iter().map(|&(path, size)| (path, Footprint::of_file(0, size))), package);
    archive::limit_finding(total(members), &parts).into_iter().collect()
}
