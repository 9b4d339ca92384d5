//! A dropped folder, whose files are read only when they are asked for.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;

use js_sys::Uint8Array;
use toolsmith::check::Provenance;
use toolsmith::files::{self, Files};
use toolsmith::package::{Folder, FolderEntries};
use toolsmith::platform::limits;
use web_sys::{File, FileReaderSync};

use crate::browser::files::{FileError, Handle};

/// A folder with more than this beside its release is worked on as the release alone.
const REST_FILES: usize = 5000;

#[derive(Default)]
pub struct DroppedFolder {
    files: HashMap<String, File>,
    listings: HashMap<String, FolderEntries>,
}

impl DroppedFolder {
    pub fn new(handles: Vec<Handle>) -> Self {
        let mut folder = Self::default();
        for Handle { path, file } in handles {
            let (parent, name) = split(&path);
            folder.listing(parent).files.push((name.into(), file.size() as u64));
            folder.files.insert(path, file);
        }
        folder
    }

    /// Adds the project's files that a release leaves out, such as its tests.
    pub fn read_the_rest(&self, origin: &Provenance, files: &mut Files) -> io::Result<()> {
        let in_project = self.files.iter().filter_map(|(found, file)| Some((found, origin.project_path(found)?, file)));
        let rest: Vec<_> = in_project.filter(|(_, path, _)| !files.contains(path)).collect();
        let bytes: f64 = rest.iter().map(|(_, _, file)| file.size()).sum();
        if rest.len() > REST_FILES || bytes > limits::EXPANDED_BYTES as f64 {
            return Ok(());
        }
        for (found, path, _) in rest {
            let contents = self.read(found)?.into_owned();
            files.insert_file(path, files::File { executable: files::is_script(&contents), contents });
        }
        Ok(())
    }

    fn listing(&mut self, path: &str) -> &mut FolderEntries {
        if !path.is_empty() && !self.listings.contains_key(path) {
            let (parent, name) = split(path);
            self.listing(parent).folders.push(name.into());
        }
        self.listings.entry(path.into()).or_default()
    }
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

impl Folder for DroppedFolder {
    fn list(&self, path: &str) -> io::Result<FolderEntries> {
        Ok(self.listings.get(path).cloned().unwrap_or_default())
    }

    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        let file = self.files.get(path).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, path))?;
        let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
        let changed = |_| io::Error::other(FileError::ChangedOnDisk(path.into()));
        Ok(Uint8Array::new(&buffer.map_err(changed)?.into()).to_vec().into())
    }
}
