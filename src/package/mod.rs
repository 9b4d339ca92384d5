//! Which files a release archive holds, and in what order.

mod folder;

use std::io;

use crate::archive;
use crate::files::Files;
use crate::manifest;
pub(crate) use folder::join;
pub use folder::{Folder, FolderEntries};

/// What a release holds beside the package, in order.
const ROOT_FILES: [&str; 7] =
    [manifest::PATH, "README.md", "README.rst", "LICENSE", "LICENSE.md", "LICENSE.txt", "CHANGELOG.md"];

const SKIPPED_FOLDERS: [&str; 8] =
    ["__pycache__", ".git", ".github", ".venv", "venv", "node_modules", ".mypy_cache", ".pytest_cache"];

pub fn is_skipped_folder(name: &str) -> bool {
    SKIPPED_FOLDERS.contains(&name)
}

fn is_skipped_file(name: &str) -> bool {
    name.starts_with('.') || name.ends_with(".pyc") || name.ends_with(".pyo")
}

/// Whether the release of a project with this package holds its file `path`.
pub fn holds(path: &str, package: Option<&str>) -> bool {
    let Some(inside) = package.and_then(|package| path.strip_prefix(package)?.strip_prefix('/')) else {
        return ROOT_FILES.contains(&path);
    };
    let mut parts = inside.rsplit('/');
    !parts.next().is_some_and(is_skipped_file) && !parts.any(is_skipped_folder)
}

#[derive(Default)]
pub(crate) struct PackageContents {
    /// The path and size of each file that a release takes, in the archive's order.
    pub released: Vec<(String, u64)>,
    /// The other files, and folders with a final `/`.
    pub skipped: Vec<String>,
}

/// Lists the package's folder. Nothing is read, and no skipped folder is entered.
pub(crate) fn contents(folder: &dyn Folder, package: &str) -> io::Result<PackageContents> {
    let mut contents = PackageContents::default();
    let mut pending = vec![package.to_owned()];
    while let Some(path) = pending.pop() {
        let FolderEntries { mut files, mut folders, linked_folders } = folder.list(&path)?;
        let skipped_files = files.extract_if(.., |(name, _)| is_skipped_file(name));
        contents.skipped.extend(skipped_files.map(|(name, _)| join(&path, &name)));
        let skipped_folders = folders.extract_if(.., |name| is_skipped_folder(name)).chain(linked_folders);
        contents.skipped.extend(skipped_folders.map(|name| join(&path, &name) + "/"));
        files.sort_unstable();
        folders.sort_unstable();
        contents.released.extend(files.iter().map(|(name, size)| (join(&path, name), *size)));
        pending.extend(folders.iter().rev().map(|name| join(&path, name)));
    }
    Ok(contents)
}

/// The bytes of a project's release archive.
pub fn pack(files: &Files, package: Option<&str>) -> Vec<u8> {
    let in_package = package.map(|package| contents(files, package).expect("files in memory can be listed").released);
    let paths = ROOT_FILES.into_iter().chain(in_package.iter().flatten().map(|(path, _)| path.as_str()));
    archive::write_release(&paths.filter_map(|path| Some((path, files.bytes(path)?))).collect::<Vec<_>>())
}

/// `<slug>-<version>.zip`.
pub fn archive_name(slug: &str, version: &str) -> String {
    format!("{slug}-{version}.zip")
}

/// The text of the `.sha256` file that goes beside an archive.
pub fn checksum_file(archive_name: &str, sha256: &str) -> String {
    format!("{sha256}  {archive_name}\n")
}
