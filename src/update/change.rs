//! What an update does to one file.

use serde::{Deserialize, Serialize};
use similar::TextDiff;

use crate::files::{File, Files};
use crate::generate::{RECIPE_PATH, Record, digest};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileChange {
    pub path: String,
    /// Where the file was, if the package has been renamed.
    pub moved_from: Option<String>,
    pub status: Status,
    pub old: Option<Vec<u8>>,
    pub new: Option<Vec<u8>>,
    /// Whether an added file is a script. Any other keeps its mode.
    pub executable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Status {
    Added,
    /// The author had not touched it.
    Updated,
    /// It holds work of the author's.
    Merged,
    Removed,
}

impl Status {
    pub const ALL: [Self; 4] = [Self::Added, Self::Updated, Self::Merged, Self::Removed];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Added => "Added",
            Self::Updated => "Updated",
            Self::Merged => "Merged with your edits",
            Self::Removed => "Removed",
        }
    }
}

/// Who wrote a file of a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Authorship {
    Own,
    /// It was generated, and is not known to be untouched.
    Edited,
    Generated,
}

impl Authorship {
    /// Of each file, by the project's record.
    pub fn of(files: &Files) -> impl Fn(&str) -> Self {
        let record = files.bytes(RECIPE_PATH).and_then(|stored| Record::read(stored).ok()?);
        let digests = record.map(|record| record.files).unwrap_or_default();
        move |path| match digests.get(path) {
            _ if path == RECIPE_PATH => Self::Generated,
            Some(recorded) if *recorded == files.bytes(path).map(digest) => Self::Generated,
            Some(_) => Self::Edited,
            None => Self::Own,
        }
    }
}

impl FileChange {
    /// What turns one version of a project into another, sorted by path.
    pub fn between(old: &Files, new: &Files) -> Vec<Self> {
        let authorship = Authorship::of(new);
        let mut gone: Vec<&str> = old.paths().filter(|path| !new.contains(path)).collect();
        let mut changes = Vec::new();
        for (path, file) in new.iter().filter(|(path, file)| old.bytes(path) != Some(&file.contents)) {
            let is_earlier_path = |other: &&str| match (other.split_once('/'), path.split_once('/')) {
                (Some((folder, rest)), Some((_, own))) => rest == own && new.under(folder).next().is_none(),
                _ => false,
            };
            let moved = gone.iter().position(is_earlier_path).filter(|_| !old.contains(path));
            let moved_from = moved.map(|index| gone.remove(index));
            let earlier = old.bytes(moved_from.unwrap_or(path));
            let status = match earlier {
                None => Status::Added,
                Some(_) if authorship(path) == Authorship::Generated => Status::Updated,
                Some(_) => Status::Merged,
            };
            let (old, new) = (earlier.map(Vec::from), Some(file.contents.clone()));
            changes.push(Self {
                path: path.into(),
                moved_from: moved_from.map(String::from),
                status,
                old,
                new,
                executable: file.executable,
            });
        }
        for (path, file) in old.iter().filter(|(path, _)| gone.contains(path)) {
            let (old, executable) = (Some(file.contents.clone()), file.executable);
            changes.push(Self {
                path: path.into(),
                moved_from: None,
                status: Status::Removed,
                old,
                new: None,
                executable,
            });
        }
        changes.sort_by(|one, other| one.path.cmp(&other.path));
        changes
    }

    pub fn old_path(&self) -> &str {
        self.moved_from.as_deref().unwrap_or(&self.path)
    }

    pub(super) fn apply(&self, files: &mut Files) {
        let executable = files.remove(self.old_path()).map_or(self.executable, |old| old.executable);
        if let Some(contents) = self.new.clone() {
            files.insert_file(&self.path, File { contents, executable });
        }
    }

    /// The hunks of a unified diff, or `None` unless both versions are text.
    pub fn diff(&self) -> Option<String> {
        let [old, new] = [&self.old, &self.new].map(|bytes| str::from_utf8(bytes.as_deref().unwrap_or_default()).ok());
        Some(TextDiff::from_lines(old?, new?).unified_diff().to_string())
    }

    /// Its part of a patch for `git apply`.
    pub fn patch(&self) -> String {
        let (from, to) = (self.old_path(), &self.path);
        let mode = if self.executable { "100755" } else { "100644" };
        let (header, old, new) = match (&self.old, &self.new) {
            (None, _) => (format!("new file mode {mode}\n"), "/dev/null".into(), format!("b/{to}")),
            (_, None) => (format!("deleted file mode {mode}\n"), format!("a/{from}"), "/dev/null".into()),
            _ if from == to => (String::new(), format!("a/{from}"), format!("b/{to}")),
            _ => (format!("rename from {from}\nrename to {to}\n"), format!("a/{from}"), format!("b/{to}")),
        };
        let body = match self.diff() {
            _ if self.old.as_deref().unwrap_or_default() == self.new.as_deref().unwrap_or_default() => String::new(),
            Some(hunks) => format!("--- {old}\n+++ {new}\n{hunks}"),
            None => format!("Binary files {old} and {new} differ\n"),
        };
        format!("diff --git a/{from} b/{to}\n{header}{body}")
    }
}
