//! The archive stage for a folder: reads what Smarter would package, and nothing else.

use std::collections::VecDeque;
use std::io;

use super::Sizes;
use super::layout::{Package, Root, find_package, find_root, is_foreign_folder};
use super::project::{Candidate, Origin, Project, package_name, weigh_parts, within_budget};
use crate::archive::{self, Weight};
use crate::files::File;
use crate::finding::Finding;
use crate::finding::rules::{archive as rules, layout as layout_rules};
use crate::finding::words::quoted;
use crate::manifest;
use crate::package::{self, Folder};
use crate::platform::limits;

/// How far a misplaced manifest or package is looked for.
const SEARCH_DEPTH: usize = 4;
const SEARCH_FOLDERS: usize = 2000;

/// Reads the release's files. If the project can be packed, `sizes` is left for `pack` to fill.
pub fn gather(folder: &dyn Folder, progress: &mut dyn FnMut(u64, u64)) -> io::Result<Project> {
    let (root, layout_findings) = locate_manifest(folder)?;
    let Some(root) = root else { return Ok(Project { findings: layout_findings, ..Project::default() }) };
    let manifest_size = size_of(folder, &root.prefix, &root.manifest)?.unwrap_or_default();
    if manifest_size > limits::EXPANDED_BYTES {
        return Ok(Project { findings: too_large(&[(manifest::PATH, manifest_size)], None), ..Project::default() });
    }
    let (manifest, findings) = manifest::read(&folder.read(&root.manifest_path())?);
    let (package, package_finding) = locate_package(folder, &root.prefix, package_name(Some(&manifest)))?;
    let mut project = Project {
        findings,
        manifest: Some(manifest),
        has_code: package.name().is_some(),
        complete: true,
        origin: Origin::new(&root, &package),
        ..Project::default()
    };

    let mut members = vec![(manifest::PATH.to_owned(), manifest_size)];
    let beside = folder.list(root.prefix.trim_end_matches('/'))?;
    for (name, size) in beside.files.into_iter().filter(|(name, _)| *name != root.manifest) {
        if package::holds(&name, None) { members.push((name, size)) } else { project.origin.omitted.push(name) }
    }
    let is_other = |name: &&String| !package.folders().iter().any(|folder| folder.split('/').next() == Some(name));
    project.origin.omitted.extend(beside.folders.iter().filter(is_other).map(|name| format!("{name}/")));
    for name in package.folders() {
        let found = package::package_members(folder, &format!("{}{name}", root.prefix))?;
        members.extend(found.into_iter().filter_map(|(path, size)| Some((project.origin.project_path(&path)?, size))));
    }
    let members: Vec<(&str, u64)> = members.iter().map(|(path, size)| (path.as_str(), *size)).collect();
    read_members(folder, &members, &mut project, progress)?;

    if package.name().is_some() && !total(&members).fits() {
        project.findings.extend(too_large(&members, package.name()));
        project.sizes = Some(Sizes { zipped: None, ..total(&members).into() });
    }
    project.add_curable(layout_findings);
    project.add_package_finding(&package, package_finding);
    Ok(project)
}

/// The release archive of a project that `gather` found fit to pack, with the findings that only the zip can show.
pub fn pack(project: &mut Project) -> Option<Vec<u8>> {
    if !project.has_code || project.sizes.is_some() {
        return None;
    }
    let name = package_name(project.manifest.as_ref());
    let bytes = package::pack(&project.files, name);
    let entries = archive::entries(&bytes).ok()?;
    let total = Weight { zipped: bytes.len() as u64, ..entries.iter().map(Weight::from).sum() };
    let paths: Vec<_> = entries.iter().map(|entry| Some(entry.name.to_string())).collect();
    let mut findings = archive::path_findings(&entries, &paths);
    for finding in findings.iter_mut().filter(|finding| finding.rule == rules::BACKSLASH_IN_PATH.name) {
        finding.help = "Rename the file, so that its name holds no backslash.".into();
    }
    let parts = weigh_parts(&mut entries.iter().map(|entry| (&*entry.name, entry.into())), name);
    findings.extend(archive::limit_finding(total, &parts));
    project.findings.extend(findings);
    (project.has_archive, project.sizes) = (true, Some(total.into()));
    Some(bytes)
}

/// Lets the archive stage pass unpacked, where even files that do not compress would fit.
pub fn weigh_unpacked(project: &mut Project) {
    // Generous for a file's two headers, and for what deflate adds to random bytes.
    let most =
        |(path, file): (&str, &File)| (file.contents.len() + file.contents.len() / 8 + 2 * path.len() + 100) as u64;
    let has_plain_names = project.files.paths().all(|path| !archive::is_unsafe(path) && !archive::is_too_long(path));
    let fits = project.files.iter().map(most).sum::<u64>() <= limits::ARCHIVE_BYTES;
    project.has_archive = project.has_code && has_plain_names && fits;
}

fn read_members(
    folder: &dyn Folder,
    members: &[(&str, u64)],
    project: &mut Project,
    progress: &mut dyn FnMut(u64, u64),
) -> io::Result<()> {
    let (mut done, total) = (0, total(members).expanded.min(limits::EXPANDED_BYTES));
    let candidate = |(index, &(path, size))| Candidate { index, path, size, is_released: true };
    for index in within_budget(members.iter().enumerate().map(candidate).collect()) {
        let (path, size) = members[index];
        project.files.insert(path, folder.read(&project.origin.found_at(path))?);
        done += size;
        progress(done, total);
    }
    for (path, _) in members {
        if !project.files.contains(path) {
            project.lose(path);
        }
    }
    Ok(())
}

fn total(members: &[(&str, u64)]) -> Weight {
    members.iter().map(|&(_, size)| Weight::of_file(0, size)).sum()
}

fn too_large(members: &[(&str, u64)], package: Option<&str>) -> Vec<Finding> {
    let parts = weigh_parts(&mut members.iter().map(|&(path, size)| (path, Weight::of_file(0, size))), package);
    archive::limit_finding(total(members), &parts).into_iter().collect()
}

fn size_of(folder: &dyn Folder, parent: &str, name: &str) -> io::Result<Option<u64>> {
    Ok(folder.list(parent.trim_end_matches('/'))?.files.into_iter().find(|file| file.0 == name).map(|file| file.1))
}

fn locate_manifest(folder: &dyn Folder) -> io::Result<(Option<Root>, Vec<Finding>)> {
    if size_of(folder, "", manifest::PATH)?.is_some() {
        return Ok((Some(Root::at("")), Vec::new()));
    }
    let paths = survey(folder, "");
    let (mut root, mut findings) = find_root(&paths.iter().map(String::as_str).collect::<Vec<_>>());
    // A name joined to every path is a habit of one zip tool, and no place in a folder.
    root.take_if(|root| !root.prefix.is_empty() && !root.prefix.ends_with('/'));
    if let Some(Root { prefix, .. }) = &root
        && findings.iter().any(|finding| finding.rule != layout_rules::MANIFEST_MISNAMED.name)
    {
        // What lies around the project's folder is told one way here, for no zip has top folders yet.
        findings.retain(|finding| finding.rule == layout_rules::MANIFEST_MISNAMED.name);
        findings.push(Finding::new(
            &layout_rules::MANIFEST_MISPLACED,
            format!("The manifest is not at the top of this folder, but in {}.", quoted(prefix)),
            format!("Check and package {} itself.", quoted(prefix)),
        ));
    }
    Ok((root, findings))
}

fn locate_package(folder: &dyn Folder, prefix: &str, name: Option<&str>) -> io::Result<(Package, Option<Finding>)> {
    if let Some(name) = name {
        // A disk that ignores case would open `Demo/` as `demo/`, so the name is looked up in its parent.
        let beside = folder.list(prefix.trim_end_matches('/'))?.folders;
        let is_other_case = !beside.iter().any(|folder| folder == name)
            && beside.iter().any(|folder| folder.eq_ignore_ascii_case(name));
        if !is_other_case && size_of(folder, &format!("{prefix}{name}"), "__init__.py")?.is_some() {
            return Ok((Package::Found { name: name.into(), folder: name.into() }, None));
        }
    }
    let paths = survey(folder, prefix.trim_end_matches('/'));
    Ok(find_package(&paths.iter().filter_map(|path| path.strip_prefix(prefix)).collect::<Vec<_>>(), name))
}

/// The paths of the files near the top of `start`. A folder that cannot be listed is no part of the search.
fn survey(folder: &dyn Folder, start: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut pending = VecDeque::from([(start.to_owned(), 0)]);
    for _ in 0..SEARCH_FOLDERS {
        let Some((path, depth)) = pending.pop_front() else { break };
        let listing = folder.list(&path).unwrap_or_default();
        paths.extend(
            listing.files.iter().filter(|(name, _)| !name.starts_with('.')).map(|(name, _)| package::join(&path, name)),
        );
        let mut folders = listing.folders;
        folders.retain(|name| depth < SEARCH_DEPTH && !name.starts_with('.') && !is_foreign_folder(name));
        folders.sort_unstable();
        pending.extend(folders.iter().map(|name| (package::join(&path, name), depth + 1)));
    }
    paths
}
