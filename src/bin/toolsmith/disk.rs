//! A project's folder on disk.

use std::borrow::Cow;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use toolsmith::package::{Folder, FolderEntries};

pub struct Disk<'a>(pub &'a Path);

impl Folder for Disk<'_> {
    fn list(&self, path: &str) -> io::Result<FolderEntries> {
        match list(&self.0.join(path)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(FolderEntries::default())
            }
            result => result.map_err(|error| naming(path, &error)),
        }
    }

    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        fs::read(self.0.join(path)).map(Cow::Owned).map_err(|error| match error.kind() {
            ErrorKind::NotFound if path.contains(char::REPLACEMENT_CHARACTER) => naming(path, "the name is not UTF-8"),
            ErrorKind::NotFound if self.0.join(path).is_symlink() => naming(path, "the link leads nowhere"),
            _ => naming(path, &error),
        })
    }

    fn link_target(&self, path: &str) -> Option<String> {
        let link = Some(self.0.join(path)).filter(|path| path.is_symlink())?;
        Some(link.canonicalize().ok()?.file_name()?.to_string_lossy().into())
    }
}

fn list(folder: &Path) -> io::Result<FolderEntries> {
    let mut listing = FolderEntries::default();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            listing.folders.push(name);
            continue;
        }
        match fs::metadata(entry.path()) {
            Ok(target) if target.is_file() => listing.files.push((name, target.len())),
            Ok(target) if target.is_dir() => listing.linked_folders.push(name),
            Ok(_) => {}
            // A broken link matters only if the release holds it, and reading it will then say so.
            Err(_) => listing.files.push((name, 0)),
        }
    }
    Ok(listing)
}

fn naming(path: &str, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(if path.is_empty() { cause.to_string() } else { format!("{path}: {cause}") })
}
