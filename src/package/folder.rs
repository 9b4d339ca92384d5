//! A project's folder, wherever it is kept.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use crate::files::{File, Files};

/// Paths are relative to the folder and use `/`; its own path is empty.
pub trait Folder {
    /// What is directly in `path`, in any order: nothing if there is no such folder. A linked file counts as a file.
    fn list(&self, path: &str) -> io::Result<FolderEntries>;

    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>>;

    /// A file to keep. A folder that is in memory already shares its own.
    fn file(&self, path: &str) -> io::Result<Arc<File>> {
        Ok(File { contents: self.read(path)?.into(), executable: false }.into())
    }

    /// The name of the file that `path` leads to, if it is a link and that can be told.
    fn link_target(&self, _path: &str) -> Option<String> {
        None
    }
}

#[derive(Clone, Debug, Default)]
pub struct FolderEntries {
    /// Names and sizes.
    pub files: Vec<(String, u64)>,
    pub folders: Vec<String>,
    /// Links to folders, which are never followed.
    pub linked_folders: Vec<String>,
}

/// The path of `name` in `folder`, which may be the root.
pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

impl Folder for Files {
    fn list(&self, path: &str) -> io::Result<FolderEntries> {
        let prefix = join(path, "");
        let mut listing = FolderEntries::default();
        let mut rest = self.starting_at(&prefix);
        while let Some((path, file)) = rest.next() {
            let Some(below) = path.strip_prefix(&prefix) else { break };
            match below.split_once('/') {
                None => listing.files.push((below.into(), file.contents.len() as u64)),
                Some((folder, _)) => {
                    listing.folders.push(folder.into());
                    // `0` is the character after `/`, so this steps over the folder's files.
                    rest = self.starting_at(&format!("{prefix}{folder}0"));
                }
            }
        }
        Ok(listing)
    }

    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        self.bytes(path).map(Cow::Borrowed).ok_or_else(|| not_found(path))
    }

    fn file(&self, path: &str) -> io::Result<Arc<File>> {
        self.shared(path).ok_or_else(|| not_found(path))
    }
}

fn not_found(path: &str) -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, path)
}
