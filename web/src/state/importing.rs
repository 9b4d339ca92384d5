//! An import, from choosing a document until its tools are in the design.

use std::rc::Rc;

use toolsmith::recipe::import::Imported;
use toolsmith::recipe::{Design, Key, Recipe};

use crate::worker::jobs::ImportFile;

#[derive(Clone, PartialEq)]
pub enum Import {
    /// The author has yet to choose a file, or to paste.
    Asking(SourceKind),
    Picking(ImportFile),
    /// Shown until it is dismissed.
    Done {
        tools: usize,
        notes: Rc<[String]>,
    },
}

/// What the author means to import. It only changes the wording, since a format is recognized by its content.
#[derive(Clone, Copy, PartialEq)]
pub enum SourceKind {
    OpenApi,
    Python,
    Definitions,
    Any,
}

/// What the worker made of the author's selection.
pub struct FinishedImport {
    /// The author's own design when the import was asked for.
    pub base: Option<Design>,
    pub imported: Imported,
    pub file_name: String,
    /// The name of the API or the server.
    pub title: String,
}

/// The LLM sees each tool's name after the project's slug, within a limit on their length together.
const MAX_NAME_CHARACTERS: usize = 24;

/// Names a project that has no name yet, if the title makes a short and valid one.
pub(super) fn name_after(title: &str, recipe: &mut Recipe) {
    let name = title.split(" - ").next().unwrap_or_default();
    let mut named = Recipe::default();
    named.set(Key::ExtensionName, name);
    if recipe.get(Key::ExtensionName).is_none()
        && name.chars().count() <= MAX_NAME_CHARACTERS
        && named.resolve().is_ready()
    {
        recipe.set(Key::ExtensionName, name);
    }
}
