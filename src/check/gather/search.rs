//! Finds the manifest and the package in a folder, listing no more of it than it must.

use std::collections::VecDeque;
use std::io;

use crate::check::layout::{Package, Root, find_package, find_root, is_third_party_folder};
use crate::finding::Finding;
use crate::finding::rules::layout as rules;
use crate::finding::words::quoted;
use crate::manifest;
use crate::package::{self, Folder};

/// How far a misplaced manifest or package is looked for.
const SEARCH_DEPTH: usize = 4;
const SEARCH_FOLDERS: usize = 2000;

pub fn size_of(folder: &dyn Folder, parent: &str, name: &str) -> io::Result<Option<u64>> {
    Ok(folder.list(parent.trim_end_matches('/'))?.files.into_iter().find(|file| file.0 == name).map(|file| file.1))
}

pub fn locate_manifest(folder: &dyn Folder) -> io::Result<(Option<Root>, Vec<Finding>)> {
    if size_of(folder, "", manifest::PATH)?.is_some() {
        return Ok((Some(Root::at("")), Vec::new()));
    }
    let mut paths = list_near_top(folder, "");
    // Earlier releases, as in `dist/`, are no part of the project.
    paths.retain(|path| !path.ends_with(".zip") && !path.ends_with(".zip.sha256"));
    let (mut root, mut findings) = find_root(&paths.iter().map(String::as_str).collect::<Vec<_>>());
    // A name joined to every path comes from `git archive --prefix`, and cannot occur in a folder.
    root.take_if(|root| !root.prefix.is_empty() && !root.prefix.ends_with('/'));
    if let Some(Root { prefix, .. }) = &root
        && findings.iter().any(|finding| finding.rule != rules::MANIFEST_MISNAMED.id)
    {
        // Those findings speak of a zip's top folders.
        findings.retain(|finding| finding.rule == rules::MANIFEST_MISNAMED.id);
        findings.push(Finding::new(
            &rules::MANIFEST_MISPLACED,
            format!("The manifest is not at the top of this folder, but in {}.", quoted(prefix)),
            format!("Check and package {} itself.", quoted(prefix)),
        ));
    }
    Ok((root, findings))
}

pub fn locate_package(folder: &dyn Folder, prefix: &str, name: Option<&str>) -> io::Result<(Package, Option<Finding>)> {
    if let Some(name) = name {
        // A disk that ignores case would open `Demo/` as `demo/`, so the name is looked up in its parent.
        let beside = folder.list(prefix.trim_end_matches('/'))?.folders;
        let is_other_case = !beside.iter().any(|folder| folder == name)
            && beside.iter().any(|folder| folder.eq_ignore_ascii_case(name));
        if !is_other_case && size_of(folder, &format!("{prefix}{name}"), "__init__.py")?.is_some() {
            return Ok((Package::Found { name: name.into(), folder: name.into() }, None));
        }
    }
    let paths = list_near_top(folder, prefix.trim_end_matches('/'));
    Ok(find_package(&paths.iter().filter_map(|path| path.strip_prefix(prefix)).collect::<Vec<_>>(), name))
}

/// The paths of the files near the top of `start`. A folder that cannot be listed is no part of the search.
fn list_near_top(folder: &dyn Folder, start: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut pending = VecDeque::from([(start.to_owned(), 0)]);
    for _ in 0..SEARCH_FOLDERS {
        let Some((path, depth)) = pending.pop_front() else { break };
        let listing = folder.list(&path).unwrap_or_default();
        paths.extend(
            listing.files.iter().filter(|(name, _)| !name.starts_with('.')).map(|(name, _)| package::join(&path, name)),
        );
        let mut folders = listing.folders;
        folders.retain(|name| depth < SEARCH_DEPTH && !name.starts_with('.') && !is_third_party_folder(name));
        folders.sort_unstable();
        pending.extend(folders.iter().map(|name| (package::join(&path, name), depth + 1)));
    }
    paths
}
