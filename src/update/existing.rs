//! Finds out what a project was generated from.

use std::{fmt, io};

use super::{adopt, first_release};
use crate::files::Files;
use crate::generate::{GeneratedProject, RECIPE_PATH, Record};
use crate::manifest;
use crate::package::{self, Folder};
use crate::platform::version::Version;
use crate::recipe::{Key, ReadError, Recipe, Resolved};

/// A project that can be updated.
#[derive(Clone, Debug)]
pub struct ExistingProject {
    /// What it was last generated from, or for one without `.toolsmith.json`, what its manifest says.
    pub recipe: Recipe,
    pub(super) history: History,
}

#[derive(Clone, Debug)]
pub(super) enum History {
    Recorded(Record),
    /// The first release wrote a recipe and no digests.
    FirstRelease,
    /// Toolsmith has had no part in it yet.
    Foreign,
}

#[derive(Debug)]
pub enum OpenError {
    Unreadable(io::Error),
    NoManifest,
    /// The manifest lacks this key, or has a value for it that Toolsmith cannot work with.
    UnusableManifest(&'static str),
    Recipe(ReadError),
    NewerToolsmith(String),
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(error) => write!(f, "The project cannot be read: {error}"),
            Self::NoManifest => write!(f, "There is no {} here, so this is not an extension's folder.", manifest::PATH),
            Self::UnusableManifest(key) => write!(
                f,
                "{} has no usable `{key}` in `[tool.smarter]`. Check the project, and correct that first.",
                manifest::PATH
            ),
            Self::Recipe(error) => write!(f, "{RECIPE_PATH} cannot be used. {error}"),
            Self::NewerToolsmith(version) => write!(
                f,
                "Toolsmith {version} last updated this project, and this is {}. Update Toolsmith first.",
                Record::VERSION
            ),
        }
    }
}

impl std::error::Error for OpenError {}

impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl ExistingProject {
    pub fn open(folder: &dyn Folder) -> Result<Self, OpenError> {
        let root = folder.list("")?.files;
        let has = |path| root.iter().any(|(name, _)| name == path);
        if !has(manifest::PATH) {
            return Err(OpenError::NoManifest);
        }
        let (manifest, _) = manifest::read(&folder.read(manifest::PATH)?);
        if !has(RECIPE_PATH) {
            return Ok(Self { recipe: adopt::recipe(folder, &manifest)?, history: History::Foreign });
        }
        let stored = folder.read(RECIPE_PATH)?;
        let recipe = Recipe::read(&stored).map_err(OpenError::Recipe)?;
        let history = match Record::read(&stored).map_err(|error| OpenError::Recipe(error.into()))? {
            Some(record) if Version::parse(&record.toolsmith) > Version::parse(Record::VERSION) => {
                return Err(OpenError::NewerToolsmith(record.toolsmith));
            }
            Some(record) => History::Recorded(record),
            None => History::FirstRelease,
        };
        let mut project = Self { recipe, history };
        if let Some(package) = manifest.package.filter(|it| folder.list(&it.value).is_ok_and(|it| !it.files.is_empty()))
        {
            project.follow_package(&package.value);
        }
        Ok(project)
    }

    /// Whether an update would adopt it.
    pub fn is_foreign(&self) -> bool {
        matches!(self.history, History::Foreign)
    }

    pub(super) fn is_adopted(&self) -> bool {
        matches!(self.history, History::Foreign | History::Recorded(Record { adopted: true, .. }))
    }

    /// The files that Toolsmith is responsible for in this project, if it had this recipe.
    pub(super) fn generate(&self, resolved: &Resolved) -> Files {
        if self.is_adopted() { adopt::generate(resolved) } else { GeneratedProject::new(resolved).files_but_recipe() }
    }

    /// What was generated, as far as that can be told.
    pub(super) fn record(&self, resolved: &Resolved, base: &Files, mine: &Files) -> Record {
        let files = match &self.history {
            History::Recorded(record) => return record.clone(),
            History::FirstRelease => first_release::digests(resolved, base, mine),
            History::Foreign => {
                base.paths().filter(|path| mine.contains(path)).map(|path| (path.into(), None)).collect()
            }
        };
        Record { toolsmith: Record::VERSION.into(), adopted: self.is_adopted(), files }
    }

    /// The author may have renamed the package by hand.
    fn follow_package(&mut self, package: &str) {
        let resolved = self.recipe.resolve();
        let recorded = resolved.value(Key::PackageName);
        if recorded == package {
            return;
        }
        self.recipe.set(Key::PackageName, package);
        self.recipe.set(Key::ToolName, resolved.value(Key::ToolName));
        if let History::Recorded(record) = &mut self.history {
            let moved = |path: String| match path.split_once('/') {
                Some((folder, rest)) if folder == recorded => package::join(package, rest),
                _ => path,
            };
            record.files = std::mem::take(&mut record.files).into_iter().map(|(path, it)| (moved(path), it)).collect();
        }
    }
}
