//! Finds out what a project was generated from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::{fmt, io};

use super::handwritten::HandwrittenTools;
use super::places::Places;
use super::{adopt, first_release};
use crate::files::Files;
use crate::generate::{GeneratedProject, RECIPE_PATH, Record};
use crate::manifest;
use crate::package::{self, Folder};
use crate::platform::version::Version;
use crate::recipe::{Design, Key, QUESTIONS, ReadError, Recipe, Resolved, Starter};

/// A project that can be updated.
#[derive(Clone, Debug)]
pub struct ExistingProject {
    /// Its answers as they stand, with those that the author has changed in the manifest. A design of its own also
    /// lists the tools that were added by hand.
    pub recipe: Recipe,
    /// What it was last generated from, or for one without `.toolsmith.json`, what its manifest says.
    pub(super) recorded: Recipe,
    /// The manifest's answers that differ from the recorded ones.
    pub(super) hand_edits: BTreeMap<Key, String>,
    pub(super) handwritten: HandwrittenTools,
    pub(super) history: History,
    pub(super) places: Places,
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
    /// Smarter may accept the manifest's value for this key, but a generated project could not have it.
    UnusableName {
        key: &'static str,
        problem: String,
    },
    /// This package is not beside the manifest, as in a `src/` layout.
    PackageElsewhere(String),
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
            Self::UnusableName { key, problem } => {
                write!(f, "Toolsmith cannot work with the `{key}` in {}. {problem}", manifest::PATH)
            }
            Self::PackageElsewhere(package) => write!(
                f,
                "Smarter needs the folder `{package}/` beside {}, and it is not there. If it is in `src/`, move it up \
                 first: `git mv src/{package} {package}`.",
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
        let (manifest, _) = manifest::read(adopt::manifest_text(folder)?.as_bytes());
        if !has(RECIPE_PATH) {
            return Self::new(adopt::recipe(folder, &manifest)?, History::Foreign).with_places(folder);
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
        let (mut project, answers) = (Self::new(recipe, history), adopt::answers(folder, &manifest)?);
        if let Some(package) =
            manifest.package.as_ref().filter(|it| folder.list(&it.value).is_ok_and(|it| !it.files.is_empty()))
        {
            project.follow_package(&package.value);
        }
        project.follow_answers(&answers);
        let recorded = project.recorded.resolve();
        project.handwritten = HandwrittenTools::find(folder, &manifest, &recorded)?;
        if let Some(design) = project.recipe.design.as_mut().filter(|_| recorded.starter() == Starter::Custom) {
            project.handwritten.add_to(Arc::make_mut(design));
        }
        project.with_places(folder)
    }

    pub(super) fn with_places(mut self, folder: &dyn Folder) -> Result<Self, OpenError> {
        let recorded = self.recorded.resolve();
        let generated = match &self.history {
            History::Recorded(record) => record.files.keys().cloned().collect(),
            History::FirstRelease => first_release::paths(&recorded),
            History::Foreign => BTreeSet::new(),
        };
        self.places = Places::find(folder, &recorded, &generated, self.is_adopted())?;
        Ok(self)
    }

    pub(super) fn new(recipe: Recipe, history: History) -> Self {
        let (hand_edits, handwritten, places) = Default::default();
        Self { recorded: recipe.clone(), recipe, hand_edits, handwritten, history, places }
    }

    /// The recorded recipe with the manifest's hand edits.
    pub(super) fn current(&self) -> Resolved {
        self.with_hand_edits(self.recorded.clone()).resolve()
    }

    /// The design with the tools that the author has added by hand, so that new tools get other names.
    pub fn with_handwritten_tools(&self, design: &Design) -> Design {
        let mut design = design.clone();
        self.handwritten.add_to(&mut design);
        design
    }

    /// The recipe with the manifest's hand edits, except where it changes those answers itself. No other answer follows
    /// them: a new display name is no new slug.
    pub fn with_hand_edits(&self, mut recipe: Recipe) -> Recipe {
        if self.hand_edits.is_empty() {
            return recipe;
        }
        let (recorded, given) = (resolve_answers(&self.recorded), resolve_answers(&recipe));
        for key in QUESTIONS.iter().map(|question| question.key) {
            let edited = self.hand_edits.get(&key).filter(|_| given.value(key) == recorded.value(key));
            let wanted = edited.map_or(given.value(key), String::as_str);
            if resolve_answers(&recipe).value(key) != wanted {
                recipe.set(key, wanted);
            }
        }
        recipe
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
        let files = if self.is_adopted() {
            adopt::generate(resolved)
        } else {
            GeneratedProject::new(resolved).files_but_recipe()
        };
        self.places.apply(files, resolved.value(Key::PackageName))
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

    fn follow_answers(&mut self, manifest: &Recipe) {
        let (recorded, stated) = (resolve_answers(&self.recorded), manifest.resolve());
        let keys = manifest.answers.keys().copied().filter(|&key| key != Key::PackageName);
        let edited = keys.filter(|&key| stated.value(key) != recorded.value(key));
        self.hand_edits = edited.map(|key| (key, stated.value(key).into())).collect();
        self.recipe = self.with_hand_edits(self.recorded.clone());
    }

    /// The author may have renamed the package by hand.
    fn follow_package(&mut self, package: &str) {
        let resolved = self.recorded.resolve();
        let recorded = resolved.value(Key::PackageName);
        if recorded == package {
            return;
        }
        self.recorded.set(Key::PackageName, package);
        self.recorded.set(Key::ToolName, resolved.value(Key::ToolName));
        if let History::Recorded(record) = &mut self.history {
            let moved = |path: String| match path.split_once('/') {
                Some((folder, rest)) if folder == recorded => package::join(package, rest),
                _ => path,
            };
            record.files = std::mem::take(&mut record.files).into_iter().map(|(path, it)| (moved(path), it)).collect();
        }
    }
}

/// Leaves out the design, which may be large.
fn resolve_answers(recipe: &Recipe) -> Resolved {
    Recipe { answers: recipe.answers.clone(), design: None }.resolve()
}
