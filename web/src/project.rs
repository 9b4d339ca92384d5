//! The project that the four steps share: where it came from, and what the user has changed since.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use toolsmith::check::confirm::Run;
use toolsmith::files::Files;
use toolsmith::generate::RECIPE_PATH;
use toolsmith::platform::{Platform, PlatformError};
use toolsmith::recipe::{Key, Recipe, Resolved};
use toolsmith::update::FileChange;
use toolsmith::{fix, is_secrets_file, manifest};

use crate::browser::files::Selection;

pub const DRAFT_ID: &str = "draft";

/// A file, and perhaps a line in it.
pub type Location = (String, Option<u32>);

#[derive(Clone, PartialEq)]
pub struct Project {
    pub origin: Origin,
    pub edits: Rc<Edits>,
}

#[derive(Clone, PartialEq)]
pub enum Origin {
    Created(Rc<Answered>),
    Dropped(Rc<Dropped>),
}

/// A recipe, with its defaults filled in and its answers checked.
pub struct Answered {
    pub recipe: Recipe,
    pub resolved: Resolved,
}

pub struct Dropped {
    /// Unique to this drop, across tabs and visits.
    pub id: String,
    pub selection: Selection,
}

/// Applied over the original files, which are never touched.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edits {
    pub files: BTreeMap<String, FileEdit>,
    /// The project is packed again even if no file has changed, which fixes the faults of a dropped archive.
    pub repack: bool,
    /// What each file was when the user deleted it.
    #[serde(default)]
    pub trash: BTreeMap<String, FileEdit>,
    /// They were made to the first release's files, and the next merge fits them to today's.
    #[serde(default)]
    pub need_migration: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileEdit {
    Text(Rc<str>),
    /// Contents that are not UTF-8.
    Bytes(Rc<[u8]>),
    /// The original contents of another path.
    CopyOf(String),
    Deleted,
}

/// Another platform than the newest known. An empty field changes nothing.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlatformChoice {
    pub smarter: String,
    pub pip_freeze: String,
}

impl PlatformChoice {
    pub fn platform(&self) -> Result<Platform, PlatformError> {
        let [smarter, pip_freeze] =
            [&self.smarter, &self.pip_freeze].map(|text| Some(&**text).filter(|text| !text.is_empty()));
        Platform::with(smarter, pip_freeze)
    }
}

/// All that the worker needs to know of a project.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub project: Project,
    pub platform: Rc<PlatformChoice>,
    pub run: Option<Rc<Run>>,
}

impl Project {
    pub fn name(&self) -> String {
        match &self.origin {
            Origin::Created(answered) => answered.resolved.value(Key::ExtensionName).into(),
            Origin::Dropped(dropped) => dropped.selection.name(),
        }
    }

    pub fn dropped(&self) -> Option<&Rc<Dropped>> {
        if let Origin::Dropped(dropped) = &self.origin { Some(dropped) } else { None }
    }

    /// Whether its answers must be read from its files, since they may not be those that the form gave it.
    pub fn has_own_answers(&self) -> bool {
        self.dropped().is_some() || self.edits.files.contains_key(manifest::PATH)
    }

    pub fn has_same_answers(&self, other: &Self) -> bool {
        let is_same = |path: &&str| self.edits.files.get(*path) == other.edits.files.get(*path);
        self.origin == other.origin && [manifest::PATH, RECIPE_PATH].iter().all(is_same)
    }

    /// Stays the same while the project is edited or its answers change.
    pub fn id(&self) -> &str {
        match &self.origin {
            Origin::Created(_) => DRAFT_ID,
            Origin::Dropped(dropped) => &dropped.id,
        }
    }

    /// Like `id`, but changes with the name. Try starts over then.
    pub fn session_id(&self) -> String {
        format!("{} {}", self.id(), self.name())
    }
}

impl Answered {
    pub fn new(recipe: Recipe) -> Rc<Self> {
        Rc::new(Self { resolved: recipe.resolve(), recipe })
    }

    /// `None` unless the text is a recipe.
    pub fn read(json: &str) -> Option<Rc<Self>> {
        Recipe::read(json.as_bytes()).ok().map(Self::new)
    }
}

impl PartialEq for Answered {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.recipe == other.recipe
    }
}

impl Dropped {
    pub fn new(selection: Selection) -> Rc<Self> {
        // The time comes first, so that the greatest id is the latest.
        let id = format!("{}-{}", js_sys::Date::now() as u64, (js_sys::Math::random() * 1e9) as u64);
        Rc::new(Self { id, selection })
    }
}

impl PartialEq for Dropped {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.selection.is_folder_copy == other.selection.is_folder_copy
    }
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.trash.is_empty() && !self.repack
    }

    /// The project's paths, sorted, given the original ones.
    pub fn paths_over(&self, original: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
        let mut paths: Vec<String> = original.into_iter().map(Into::into).collect();
        paths.retain(|path| !self.files.contains_key(path));
        paths.extend(self.files.iter().filter(|(_, edit)| **edit != FileEdit::Deleted).map(|(path, _)| path.clone()));
        paths.sort_unstable();
        paths
    }

    /// A file's contents, given a way to read the original files.
    pub fn contents_over(&self, path: &str, original: impl Fn(&str) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
        match self.files.get(path) {
            None => original(path),
            Some(FileEdit::Text(text)) => Some(text.as_bytes().into()),
            Some(FileEdit::Bytes(bytes)) => Some(bytes.to_vec()),
            Some(FileEdit::CopyOf(source)) => original(source),
            Some(FileEdit::Deleted) => None,
        }
    }

    pub fn changes(&self, original: &Files) -> fix::Changes {
        let contents = |path| self.contents_over(path, |path| original.bytes(path).map(Vec::from));
        self.files.keys().map(|path| (path.clone(), contents(path))).collect()
    }

    /// These edits, and then a repair's changes.
    pub fn and(&self, changes: fix::Changes) -> Self {
        let mut edits = Self { repack: true, ..self.clone() };
        edits.files.extend(changes.into_iter().map(|(path, contents)| (path, contents.into())));
        edits
    }

    /// These edits, but for their files, which become the changes.
    pub fn replaced_by(&self, changes: Vec<FileChange>) -> Self {
        let mut files = BTreeMap::new();
        for FileChange { path, moved_from, new, .. } in changes {
            files.extend(moved_from.map(|path| (path, FileEdit::Deleted)));
            files.insert(path, new.into());
        }
        Self { files, need_migration: false, ..self.clone() }
    }

    /// The files of secrets that these edits put something into.
    pub fn edited_secrets(&self) -> impl Iterator<Item = &String> {
        self.files
            .iter()
            .filter(|(path, edit)| **edit != FileEdit::Deleted && is_secrets_file(path))
            .map(|(path, _)| path)
    }

    /// These edits, but for what they put into files of secrets.
    pub fn without_secrets(&self) -> Self {
        let mut edits = self.clone();
        self.edited_secrets().for_each(|path| drop(edits.files.remove(path)));
        edits.trash.retain(|path, _| !is_secrets_file(path));
        edits
    }

    pub fn delete(&mut self, path: String) {
        let earlier = self.files.insert(path.clone(), FileEdit::Deleted);
        self.trash.insert(path.clone(), earlier.unwrap_or(FileEdit::CopyOf(path)));
    }

    pub fn restore(&mut self, path: &str) {
        match self.trash.remove(path) {
            Some(FileEdit::CopyOf(source)) if source == path => drop(self.files.remove(path)),
            Some(edit) => drop(self.files.insert(path.into(), edit)),
            None => {}
        }
    }
}

impl From<Option<Vec<u8>>> for FileEdit {
    fn from(contents: Option<Vec<u8>>) -> Self {
        match contents.map(String::from_utf8) {
            None => Self::Deleted,
            Some(Ok(text)) => Self::Text(text.into()),
            Some(Err(error)) => Self::Bytes(error.into_bytes().into()),
        }
    }
}
