//! Finds the project's root, which is the folder of its manifest.

use std::collections::BTreeSet;

use super::{FINDER_FOLDER, depth, is_in_third_party_folder, split, top};
use crate::finding::Finding;
use crate::finding::rules::layout as rules;
use crate::finding::words::{quoted, quoted_list};
use crate::manifest::PATH;

const MOVE_UP: &str = "Zip the contents of the folder that holds `pyproject.toml`, or build a release archive.";

#[derive(Debug)]
pub struct Root {
    /// What the path of each of the project's files starts with.
    pub prefix: String,
    /// The manifest's name after that.
    pub manifest: String,
}

impl Root {
    pub fn at(prefix: &str) -> Self {
        Self { prefix: prefix.into(), manifest: PATH.into() }
    }

    pub fn manifest_path(&self) -> String {
        format!("{}{}", self.prefix, self.manifest)
    }
}

/// The root, if there is exactly one, and what keeps Smarter from finding it.
pub fn find_root(paths: &[&str]) -> (Option<Root>, Vec<Finding>) {
    let tops: BTreeSet<&str> = paths.iter().map(|path| top(path, 1)).collect();
    let only_top = tops.first().filter(|_| tops.len() == 1).copied();
    for prefix in [Some(""), only_top].into_iter().flatten() {
        if paths.iter().any(|path| path.strip_prefix(prefix) == Some(PATH)) {
            return (Some(Root::at(prefix)), Vec::new());
        }
    }
    match nearest_manifests(paths).as_slice() {
        [] => (None, vec![explain_absence(paths)]),
        [path] => {
            let root = root_of(path, paths);
            let findings = explain_root(&root, tops);
            (Some(root), findings)
        }
        several => {
            let message =
                format!("There are several manifests, and none where Smarter looks: {}.", quoted_list(several));
            let help = "An archive holds one extension, with its `pyproject.toml` at the top.";
            (None, vec![Finding::new(&rules::MANIFEST_MISPLACED, message, help)])
        }
    }
}

fn looks_like_manifest(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_misspelled = name.len().abs_diff(PATH.len()) <= 1 && strsim::osa_distance(&name, PATH) <= 1;
    let has_other_ending = name.starts_with("pyproject") && (name.ends_with(".txt") || name.ends_with(".toml"));
    !name.starts_with('.') && (name.ends_with(PATH) || has_other_ending || is_misspelled)
}

fn nearest_manifests<'a>(paths: &[&'a str]) -> Vec<&'a str> {
    let is_candidate = |path: &&str| !is_in_third_party_folder(path) && looks_like_manifest(split(path).1);
    let candidates: BTreeSet<&str> = paths.iter().copied().filter(is_candidate).collect();
    let distance = |path: &str| (depth(path), split(path).1 != PATH);
    let least = candidates.iter().map(|path| distance(path)).min();
    candidates.into_iter().filter(|path| Some(distance(path)) == least).collect()
}

fn root_of(manifest: &str, paths: &[&str]) -> Root {
    // `git archive --prefix=name` joins the name to every path, with no slash.
    let joined = manifest.strip_suffix(PATH).filter(|prefix| paths.iter().all(|path| path.starts_with(prefix)));
    let (prefix, name) = joined.map_or(split(manifest), |prefix| (prefix, PATH));
    Root { prefix: prefix.into(), manifest: name.into() }
}

fn explain_root(Root { prefix, manifest }: &Root, mut tops: BTreeSet<&str>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let found = quoted(&format!("{prefix}{manifest}"));
    if manifest != PATH {
        let message = format!("The manifest is named {found}, not `pyproject.toml`.");
        let help =
            "Rename it to exactly `pyproject.toml`. If Windows hides the extension, turn on \"File name extensions\".";
        findings.push(Finding::new(&rules::MANIFEST_MISNAMED, message, help));
    }
    if prefix.is_empty() {
        return findings;
    }
    if !prefix.ends_with('/') {
        let message = format!("The manifest is stored as {found}: every path starts with {}.", quoted(prefix));
        let help = "End the `--prefix` of `git archive` with a `/`, or build a release archive.";
        findings.push(Finding::new(&rules::MANIFEST_MISPLACED, message, help));
        return findings;
    }
    if depth(prefix) > 1 {
        let message = format!("The manifest is at {found}, deeper than Smarter looks.");
        findings.push(Finding::new(&rules::MANIFEST_MISPLACED, message, MOVE_UP));
        return findings;
    }
    tops.remove(prefix.as_str());
    if tops.remove(format!("{FINDER_FOLDER}/").as_str()) {
        findings.push(Finding::new(
            &rules::FINDER_METADATA,
            format!("`__MACOSX` is a second top folder beside {}, so Smarter looks in neither.", quoted(prefix)),
            "Finder's Compress adds it. Build a release archive, or run `zip -d` on the archive with `'__MACOSX/*'`.",
        ));
    }
    if !tops.is_empty() {
        let others = quoted_list(&Vec::from_iter(tops));
        let message = format!("The manifest is at {found}, but its folder shares the top with {others}.");
        findings.push(Finding::new(&rules::SECOND_TOP_FOLDER, message, MOVE_UP));
    }
    findings
}

fn explain_absence(paths: &[&str]) -> Finding {
    let has_near_top = |name: &str| paths.iter().any(|path| depth(path) <= 1 && split(path).1 == name);
    let (message, help) = if paths.iter().any(|path| depth(path) == 1 && path.ends_with(".dist-info/WHEEL")) {
        (
            "This is a Python wheel, which has no `pyproject.toml`.",
            "Smarter installs an extension's source. Check the project's folder, and build a release archive from it.",
        )
    } else if has_near_top("__init__.py") {
        (
            "The package is here, but its `pyproject.toml` is not.",
            "Take the folder one level up, which holds both `pyproject.toml` and the package.",
        )
    } else {
        ("There is no `pyproject.toml`.", "An extension needs this manifest at the top, beside its package's folder.")
    };
    Finding::new(&rules::MANIFEST_MISSING, message, help)
}
