//! Writes an update to the disk.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use toolsmith::update::FileChange;

use crate::output::CommandError;

/// Every new file is written aside first. Only renames touch the project, and they are taken back if one fails.
pub fn all_or_nothing(folder: &Path, changes: &[FileChange]) -> Result<(), CommandError> {
    if changes.is_empty() {
        return Ok(());
    }
    for change in changes {
        refuse_links(folder, change.old_path()).and_then(|()| refuse_links(folder, &change.path))?;
    }
    let aside = tempfile::Builder::new().prefix(".toolsmith-").tempdir_in(folder);
    let aside = aside.map_err(|error| CommandError::at(folder, error))?;
    let (mut removals, mut additions) = (Vec::new(), Vec::new());
    for (index, change) in changes.iter().enumerate() {
        let old = change.old.as_ref().map(|_| folder.join(change.old_path()));
        if let Some(contents) = &change.new {
            let (staged, path) = (aside.path().join(format!("{index}.new")), folder.join(&change.path));
            stage(&staged, contents, old.as_deref(), change.executable)
                .map_err(|error| CommandError::at(&path, error))?;
            additions.push((staged, path));
        }
        removals.extend(old.map(|old| (old, aside.path().join(format!("{index}.old")))));
    }
    let renames = [removals, additions].concat();
    let result = rename_all(&renames, aside.path());
    for path in changes.iter().flat_map(|change| [change.old_path(), &change.path]) {
        remove_empty_folders(folder, path);
    }
    result
}

/// What a link leads to may belong to another project.
fn refuse_links(folder: &Path, path: &str) -> Result<(), CommandError> {
    let parts = Path::new(path).ancestors().filter(|part| !part.as_os_str().is_empty());
    match parts.map(|part| folder.join(part)).find(|part| part.is_symlink()) {
        Some(link) => Err(CommandError::at(&link, "this is a link, which an update does not write through.")),
        None => Ok(()),
    }
}

fn stage(path: &Path, contents: &[u8], replaced: Option<&Path>, executable: bool) -> io::Result<()> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if executable { 0o777 } else { 0o666 });
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(contents)?;
    replaced.map_or(Ok(()), |replaced| file.set_permissions(replaced.metadata()?.permissions()))
}

fn rename_all(renames: &[(PathBuf, PathBuf)], aside: &Path) -> Result<(), CommandError> {
    for (done, (from, to)) in renames.iter().enumerate() {
        if let Err(error) = rename_new(from, to) {
            for (from, to) in renames[..done].iter().rev() {
                let _ = fs::rename(to, from);
            }
            return Err(CommandError::at(if to.starts_with(aside) { from } else { to }, error));
        }
    }
    Ok(())
}

fn rename_new(from: &Path, to: &Path) -> io::Result<()> {
    if to.symlink_metadata().is_ok() {
        return Err(io::Error::other("something else is in the way of this file"));
    }
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::rename(from, to)
}

fn remove_empty_folders(folder: &Path, path: &str) {
    for parent in Path::new(path).ancestors().skip(1).take_while(|parent| !parent.as_os_str().is_empty()) {
        let parent = folder.join(parent);
        let names = fs::read_dir(&parent).into_iter().flatten().flatten().map(|entry| entry.file_name());
        if names.eq(["__pycache__"]) {
            let _ = fs::remove_dir_all(parent.join("__pycache__"));
        }
        let _ = fs::remove_dir(parent);
    }
}
