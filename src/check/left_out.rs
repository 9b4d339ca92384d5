//! What a release leaves out of a project, and where the code names any of that.

use std::collections::{BTreeMap, BTreeSet};

use memchr::memmem;

use super::Provenance;
use super::layout::{FINDER_FOLDER, third_party_folder_of, top};
use super::mentions::{self, Mention};
use crate::files::Files;
use crate::finding::Finding;
use crate::finding::rules::assets::FILE_LEFT_OUT;
use crate::finding::words::quoted;
use crate::platform::{Platform, stdlib};
use crate::{package, python};

/// Code names these only to skip them.
const CLUTTER: [&str; 4] = [".DS_Store", ".git", "__pycache__", FINDER_FOLDER];

/// Bounds the search in a project that leaves out a great deal.
const MOST_NAMES: usize = 100;
/// A longer text is no path.
const LONGEST_PATH: usize = 1024;

/// Files, and folders with a final `/`, in order. A folder stands for its files only if none of them is kept.
pub fn left_out(files: &Files, origin: &Provenance, package: &str) -> Vec<String> {
    let (kept, dropped): (Vec<_>, Vec<_>) = files.paths().partition(|path| package::holds(path, Some(package)));
    let kept_tops: BTreeSet<&str> = kept.into_iter().chain([&*origin.prefix]).map(|path| top(path, 1)).collect();
    let left_out = origin.omitted.iter().map(String::as_str).chain(dropped).map(|path| {
        let whole_top = Some(top(path, 1)).filter(|top| !kept_tops.contains(top));
        whole_top.or_else(|| third_party_folder_of(path)).unwrap_or(path)
    });
    BTreeSet::from_iter(left_out).into_iter().map(String::from).collect()
}

/// A finding for each Python file of the release, and each part of `left_out` that it imports or has in a path.
pub fn named_in_code(files: &Files, package: &str, left_out: &[String], platform: &Platform) -> Vec<Finding> {
    let mut by_name: BTreeMap<&str, &str> =
        left_out.iter().filter_map(|path| Some((path.trim_end_matches('/').rsplit('/').next()?, &**path))).collect();
    by_name.retain(|name, _| !CLUTTER.contains(name));
    if by_name.is_empty() {
        return Vec::new();
    }
    let released = || files.iter().filter(|(path, _)| package::holds(path, Some(package)));
    let released_endings: BTreeSet<&str> = released().flat_map(|(path, _)| endings(path)).collect();
    let released_names: BTreeSet<&str> = released().flat_map(|(path, _)| path.split('/')).collect();
    // The code may as well mean a released file of the same name, unless the rest of the path is not there.
    let lost = |ending: &str| {
        let name = ending.split('/').next()?;
        let written = ending.split(['{', '%', '*']).next()?;
        let is_released = released_names.contains(name)
            && released_endings.range(written..).next().is_some_and(|path| path.starts_with(written));
        by_name.get(name).copied().filter(|_| !is_released)
    };
    let is_provided = |module: &str| stdlib::is_module(module) || platform.providers(module).next().is_some();
    let stems: Vec<_> =
        by_name.keys().take(MOST_NAMES).map(|name| memmem::Finder::new(name.trim_end_matches(".py"))).collect();

    let mut findings = Vec::new();
    for (path, file) in released().filter(|(path, _)| path.ends_with(".py")) {
        if stems.iter().any(|stem| stem.find(&file.contents).is_some()) {
            python::inspect(path, &file.contents, |source| {
                let mut first_mentions = BTreeMap::new();
                for (mention, range) in mentions::collect(&source.body) {
                    let named = match mention {
                        Mention::Path(text) if text.len() > LONGEST_PATH => Vec::new(),
                        Mention::Path(text) => endings(&text).filter_map(lost).collect(),
                        Mention::Module(name) if is_provided(name) => Vec::new(),
                        Mention::Module(name) => [name, &format!("{name}.py")].into_iter().filter_map(lost).collect(),
                    };
                    named.into_iter().for_each(|lost| _ = first_mentions.entry(lost).or_insert(range));
                }
                findings
                    .extend(first_mentions.into_iter().map(|(lost, range)| explain(lost).at(path, source.span(range))));
            });
        }
    }
    findings
}

fn explain(path: &str) -> Finding {
    let help = "Keep it inside the package, as a real file or folder whose name has no leading dot, and find it from \
        `Path(__file__).parent` or with a relative import.";
    Finding::new(&FILE_LEFT_OUT, format!("The code names {}, which a release leaves out.", quoted(path)), help)
}

/// `a/b/c`, `b/c` and `c`.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.split_once('/')?.1))
}
