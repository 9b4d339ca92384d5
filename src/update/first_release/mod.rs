//! What the first release stored, which has no digests.

pub mod draft;
mod renamed;

use std::collections::{BTreeMap, BTreeSet};

use crate::files::Files;
use crate::generate::{GeneratedProject, digest};
use crate::recipe::{Key, Resolved};

/// A line for each file: its digest with the default answers, or `-` if it depends too much on them, and its path.
const DIGESTS: &str = include_str!("digests.txt");

/// The modules that came later, each with its tests.
const LATER_MODULES: [&str; 3] = ["client.py", "functions.py", "sizing.py"];

/// Those of today's files that the first release generated too.
pub fn paths(resolved: &Resolved) -> BTreeSet<String> {
    let is_later = |path: &str| LATER_MODULES.iter().any(|module| path.ends_with(module));
    GeneratedProject::new(resolved).paths().filter(|path| !is_later(path)).map(String::from).collect()
}

/// For a project of the first release, the digest of each file that is known to be untouched.
pub fn digests(resolved: &Resolved, base: &Files, mine: &Files) -> BTreeMap<String, Option<String>> {
    let present = base.paths().filter(|path| mine.contains(path));
    let mut digests: BTreeMap<_, _> = present.map(|path| (path.to_owned(), None)).collect();
    for (known, path) in DIGESTS.lines().filter_map(|line| line.split_once(' ')) {
        let untouched = mine.text(path).filter(|text| digest(with_default_answers(text, resolved).as_bytes()) == known);
        digests.insert(path.into(), untouched.map(|text| digest(text.as_bytes())));
    }
    digests
}

/// The release workflow and the coverage settings each hold one answer.
fn with_default_answers(text: &str, resolved: &Resolved) -> String {
    let lines = [("PUBLISHER: ", Key::PublisherId), ("source = ", Key::PackageName)];
    lines.iter().fold(text.into(), |text, (start, key)| {
        text.replace(&format!("{start}{}", resolved.value(*key)), &format!("{start}{}", key.question().default))
    })
}
