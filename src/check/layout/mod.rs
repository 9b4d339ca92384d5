//! Where the manifest and the package are, when they may not be where Smarter looks.

mod manifest;
mod package;

pub use manifest::{Root, find_root};
pub use package::{Package, find_package};

use crate::package::is_skipped_folder;

pub const FINDER_FOLDER: &str = "__MACOSX";

/// Other people's projects and Finder's shadows of ours lie in such folders.
pub fn is_foreign_folder(name: &str) -> bool {
    is_skipped_folder(name) || matches!(name, FINDER_FOLDER | "site-packages")
}

pub fn is_in_foreign_folder(path: &str) -> bool {
    split(path).0.split('/').any(is_foreign_folder)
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
