//! Which files a release archive holds, and in what order.

mod folder;

use std::io;

use crate::archive;
use crate::files::{Files, sha256};
use crate::manifest;
pub use folder::{Folder, Listing, join};

/// What a release holds beside the package, in order.
pub const ROOT_FILES: [&str; 7] =
    [manifest::PATH, "README.md", "README.rst", "LICENSE", "LICENSE.md", "LICENSE.txt", "CHANGELOG.md"];

const SKIPPED_FOLDERS: [&str; 8] =
    ["__pycache__", ".git", ".github", ".venv", "venv", "node_modules", ".mypy_cache", ".pytest_cache"];

/// Smarter's packager sets no file-type bits.
const MODE: u32 = 0o644;

pub fn is_skipped_folder(name: &str) -> bool {
    SKIPPED_FOLDERS.contains(&name)
}

pub fn is_skipped_file(name: &str) -> bool {
    name.starts_with('.') || name.ends_with(".pyc") || name.ends_with(".pyo")
}

/// The path and size of each file of the release, in the archive's order. Nothing is read, and no skipped folder is
/// listed. Without a package, only the root's files count.
pub fn members(folder: &dyn Folder, package: Option<&str>) -> io::Result<Vec<(String, u64)>> {
    let root = folder.list("")?.files;
    let mut members: Vec<_> =
        ROOT_FILES.iter().filter_map(|wanted| root.iter().find(|(name, _)| name == wanted).cloned()).collect();
    let mut pending: Vec<String> = package.into_iter().map(String::from).collect();
    while let Some(path) = pending.pop() {
        let Listing { mut files, mut folders } = folder.list(&path)?;
        files.sort_unstable();
        folders.sort_unstable();
        let kept = files.iter().filter(|(name, _)| !is_skipped_file(name));
        members.extend(kept.map(|(name, size)| (join(&path, name), *size)));
        pending.extend(folders.iter().rev().filter(|name| !is_skipped_folder(name)).map(|name| join(&path, name)));
    }
    Ok(members)
}

/// The bytes of a project's release archive.
pub fn pack(files: &Files, package: Option<&str>) -> Vec<u8> {
    let members = members(files, package).expect("files in memory can be listed");
    archive::write(
        members.iter().filter_map(|(path, _)| Some(archive::Member { path, contents: files.bytes(path)?, mode: MODE })),
    )
}

/// `<slug>-<version>.zip`.
pub fn archive_name(slug: &str, version: &str) -> String {
    format!("{slug}-{version}.zip")
}

/// The text of the `.sha256` file that goes beside an archive.
pub fn checksum_file(archive_name: &str, archive: &[u8]) -> String {
    format!("{}  {archive_name}\n", sha256(archive))
}
