//! Where the manifest and the package are, when they may not be where Smarter looks.

mod manifest;
mod package;

pub use manifest::{Root, find_root};
pub use package::{Package, find_package};

use crate::package::is_skipped_folder;

pub const FINDER_FOLDER: &str = "__MACOSX";

/// Whether a folder holds installed libraries, caches or Finder's metadata, rather than the author's files.
pub fn is_third_party_folder(name: &str) -> bool {
    is_skipped_folder(name) || matches!(name, FINDER_FOLDER | "site-packages")
}

/// The outermost such folder that `path` is in, with its final `/`.
pub fn third_party_folder_of(path: &str) -> Option<&str> {
    split(path).0.split('/').position(is_third_party_folder).map(|position| top(path, position + 1))
}

pub fn is_in_third_party_folder(path: &str) -> bool {
    third_party_folder_of(path).is_some()
}

/// A path's folder, with its final `/`, and its name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

fn depth(path: &str) -> usize {
    path.matches('/').count()
}

/// The first `parts` parts of a path, with a final `/` if they are a folder.
pub fn top(path: &str, parts: usize) -> &str {
    path.match_indices('/').nth(parts - 1).map_or(path, |(slash, _)| &path[..=slash])
}
