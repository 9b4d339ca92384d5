//! Finds the package among a project's files.

use super::{depth, is_in_third_party_folder, split};
use crate::finding::Finding;
use crate::finding::rules::archive as rules;
use crate::finding::words::{quoted, quoted_list};
use crate::package::holds;

const INIT: &str = "__init__.py";
const LIKELY_PACKAGES: usize = 16;

#[derive(Debug)]
pub enum Package {
    /// It is in `folder`, which is its `name` when all is well.
    Found { name: String, folder: String },
    /// The manifest names none, or one that is not there. Once that is fixed, it may be any of these folders.
    Unknown { likely: Vec<String> },
}

impl Package {
    /// The folders that a release may need.
    pub fn folders(&self) -> &[String] {
        match self {
            Self::Found { folder, .. } => std::slice::from_ref(folder),
            Self::Unknown { likely } => likely,
        }
    }

    /// Whether a release holds the project's file `path`, or may once the package is known.
    pub fn is_released(&self, path: &str) -> bool {
        match self {
            Self::Found { name, .. } => holds(path, Some(name)),
            Self::Unknown { likely } => holds(path, None) || likely.iter().any(|folder| holds(path, Some(folder))),
        }
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Found { name, .. } => Some(name),
            Self::Unknown { .. } => None,
        }
    }
}

/// `paths` are relative to the project's root, and `name` is what the manifest gives.
pub fn find_package(paths: &[&str], name: Option<&str>) -> (Package, Option<Finding>) {
    let packages: Vec<&str> = paths.iter().filter_map(|path| path.strip_suffix(INIT)?.strip_suffix('/')).collect();
    let likely = || {
        let is_likely =
            |folder: &&&str| matches!(split(folder), ("" | "src/", name) if !matches!(name, "tests" | "src"));
        packages.iter().filter(is_likely).take(LIKELY_PACKAGES).map(|&folder| folder.to_owned()).collect::<Vec<_>>()
    };
    let Some(name) = name else { return (Package::Unknown { likely: likely() }, None) };
    let found = |folder: &str| Package::Found { name: name.into(), folder: folder.into() };
    if packages.contains(&name) {
        return (found(name), None);
    }

    let prefix = format!("{name}/");
    let similar = nearest_with_similar_name(&packages, name);
    // Moving a folder is safe only if nothing of the author's is in the way.
    let is_in_the_way = |path: &&str, folder: &str| {
        let is_moved = path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
        *path == name || (path.starts_with(&prefix) && !is_moved && !is_in_third_party_folder(path))
    };
    match similar[..] {
        [folder] if !paths.iter().any(|path| is_in_the_way(path, folder)) => {
            (found(folder), Some(explain_misplaced(name, &similar)))
        }
        [] => {
            let mut likely = likely();
            let finding = explain_missing(paths, name, &likely);
            likely.push(name.into());
            (Package::Unknown { likely }, Some(finding))
        }
        _ => (Package::Unknown { likely: likely() }, Some(explain_misplaced(name, &similar))),
    }
}

fn nearest_with_similar_name<'a>(packages: &[&'a str], name: &str) -> Vec<&'a str> {
    let loosely = |name: &str| name.to_lowercase().replace(['-', ' '], "_");
    let has_similar_name = |folder: &&str| {
        let is_elsewhere =
            is_in_third_party_folder(folder) || folder.starts_with("tests/") || folder.starts_with("build/");
        !is_elsewhere && loosely(split(folder).1) == loosely(name)
    };
    let mut similar: Vec<&str> = packages.iter().copied().filter(has_similar_name).collect();
    let least = similar.iter().map(|folder| depth(folder)).min();
    similar.retain(|folder| Some(depth(folder)) == least);
    similar.sort_unstable();
    similar.dedup();
    similar
}

fn explain_misplaced(name: &str, folders: &[&str]) -> Finding {
    let folders: Vec<String> = folders.iter().map(|folder| format!("{folder}/")).collect();
    let wanted = quoted(&format!("{name}/"));
    Finding::new(
        &rules::PACKAGE_MISPLACED,
        format!("The package is in {}, but Smarter looks for it in {wanted}.", quoted_list(&folders)),
        format!("Make it the folder {wanted}, beside `pyproject.toml`."),
    )
}

fn explain_missing(paths: &[&str], name: &str, other_packages: &[String]) -> Finding {
    let prefix = format!("{name}/");
    let (folder, init) = (quoted(&prefix), quoted(&format!("{prefix}{INIT}")));
    let mut inside = paths.iter().filter_map(|path| path.strip_prefix(&prefix)).peekable();
    let has_files = inside.peek().is_some();
    let is_misnamed_init = |file: &&str| file.to_lowercase().trim_end_matches(".txt").replace('_', "") == "init.py";
    let module = format!("{name}.py");

    let (message, help) = if let Some(file) = inside.find(is_misnamed_init) {
        (
            format!("{folder} has {}, but no `{INIT}`.", quoted(file)),
            format!("Rename it to `{INIT}`, with two underscores on each side."),
        )
    } else if has_files {
        (
            format!("{folder} has no `{INIT}`."),
            format!("Add {init}, with a docstring that says what the extension does."),
        )
    } else if paths.contains(&INIT) {
        (
            format!("The package's files are next to `pyproject.toml`, not in {folder}."),
            format!("Keep them in {folder}, with `pyproject.toml` outside it. `zip -j` drops the folders from paths."),
        )
    } else if paths.contains(&module.as_str()) {
        (format!("{} is a single file, but Smarter needs a folder.", quoted(&module)), format!("Move it to {init}."))
    } else if !other_packages.is_empty() {
        (
            format!("There is no package {folder}, only {}.", quoted_list(other_packages)),
            "Give the folder the name that `package` has in `pyproject.toml`, or the other way around.".into(),
        )
    } else {
        (
            format!("There is no {init}, nor any other file of the package."),
            format!("Put {folder} beside `pyproject.toml`. `zip` takes a folder's files only when it is given `-r`."),
        )
    };
    Finding::new(&rules::PACKAGE_MISSING, message, help)
}
