//! Turns a resolved recipe into a project.
//!
//! `template/` mirrors the project. A file that ends in `.jinja` is rendered, and any other is copied. In a path,
//! `__package__` is the package and a leading `dot_` is a dot. A file that starts with `#!` is executable. A template
//! that starts with `{% if` is left out when it renders to nothing. `_partials/` is only for including. The minimal
//! layout has only the files of `MINIMAL`.

mod apis;
mod context;
mod engine;
pub(crate) mod escape;
mod examples;
mod models;
pub(crate) mod python;
mod record;
mod release;
mod request;
mod sample;
mod tools;

use std::collections::BTreeMap;

use minijinja::Value;

use crate::archive;
use crate::files::{File, Files, is_script};
use crate::recipe::{Key, Resolved};
pub(crate) use record::{Record, digest};
pub use release::ToolsmithRelease;

/// Where a project keeps its recipe.
pub const RECIPE_PATH: &str = ".toolsmith.json";

/// Only a project that calls a web API has this file.
const CLIENT: &str = "__package__/client.py";
/// Only a project with modules of the author's own has this file.
const FUNCTIONS: &str = "__package__/functions.py";
/// Both of those files need this one.
const SIZING: &str = "__package__/sizing.py";

/// How the name of each template in the minimal layout starts.
const MINIMAL: [&str; 14] = [
    "LICENSE",
    "Makefile",
    "README.md",
    "__package__/",
    "dot_gitignore",
    "platform-libraries.txt",
    "pyproject.toml",
    "scripts/call.py",
    "scripts/init.py",
    "scripts/loading.py",
    "scripts/package.py",
    "scripts/validate.py",
    "standin/",
    "tests/",
];

/// A project whose files are rendered only when they are asked for, so that a preview pays for just one.
pub struct GeneratedProject<'a> {
    resolved: &'a Resolved,
    context: Value,
    sources: BTreeMap<String, FileSource<'a>>,
}

enum FileSource<'a> {
    /// The name of a template.
    Rendered(&'static str),
    Copied(&'a [u8]),
    Recipe,
}

pub fn zip_name(resolved: &Resolved) -> String {
    format!("{}.zip", resolved.value(Key::RepositoryName))
}

impl<'a> GeneratedProject<'a> {
    /// Works even while the recipe has errors, with fallbacks for what is wrong. Give the author only one that is ready.
    pub fn new(resolved: &'a Resolved) -> Self {
        Self::pinning(resolved, ToolsmithRelease::of_this_build())
    }

    /// Without a release to pin, the project has neither Toolsmith's action nor its hook.
    pub fn pinning(resolved: &'a Resolved, toolsmith: Option<ToolsmithRelease>) -> Self {
        let package = resolved.value(Key::PackageName);
        let context = context::context(resolved, toolsmith);
        let mut sources = BTreeMap::from([(RECIPE_PATH.into(), FileSource::Recipe)]);
        let is_wanted = |name: &str| match resolved.value(Key::Layout) {
            _ if name == CLIENT => !resolved.blueprint.apis.is_empty(),
            _ if name == FUNCTIONS => !resolved.blueprint.modules.is_empty(),
            _ if name == SIZING => !resolved.blueprint.apis.is_empty() || !resolved.blueprint.modules.is_empty(),
            "minimal" => MINIMAL.iter().any(|start| name.starts_with(start)),
            _ => !name.starts_with("_partials/"),
        };
        for &(name, text) in engine::TEMPLATE.iter().filter(|(name, _)| is_wanted(name)) {
            let (path, source) = match name.strip_suffix(".jinja") {
                Some(_) if text.starts_with("{% if") && engine::render(name, &context).is_empty() => continue,
                Some(path) => (path, FileSource::Rendered(name)),
                None => (name, FileSource::Copied(text.as_bytes())),
            };
            sources.insert(format!("/{path}").replace("/dot_", "/.")[1..].replace("__package__", package), source);
        }
        for (path, file) in resolved.blueprint.assets.iter() {
            sources.insert(format!("{package}/{path}"), FileSource::Copied(&file.contents));
        }
        Self { resolved, context, sources }
    }

    /// Sorted.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.sources.keys().map(String::as_str)
    }

    pub fn file(&self, path: &str) -> Option<File> {
        self.sources.get(path).map(|source| self.render(source))
    }

    pub fn files(&self) -> Files {
        let mut files = self.files_but_recipe();
        files.insert(RECIPE_PATH, Record::of(&files).beside(&self.resolved.recipe()));
        files
    }

    pub(crate) fn files_but_recipe(&self) -> Files {
        let mut files = Files::new();
        for (path, source) in self.sources.iter().filter(|(path, _)| *path != RECIPE_PATH) {
            files.insert_file(path.clone(), self.render(source));
        }
        files
    }

    /// The name of the project's folder.
    pub fn folder(&self) -> &str {
        self.resolved.value(Key::RepositoryName)
    }

    pub fn zip(&self) -> Vec<u8> {
        archive::write_project(self.folder(), &self.files())
    }

    fn render(&self, source: &FileSource) -> File {
        let contents = match source {
            FileSource::Rendered(name) => engine::render(name, &self.context).into_bytes(),
            FileSource::Copied(bytes) => bytes.to_vec(),
            FileSource::Recipe => Record::of(&self.files_but_recipe()).beside(&self.resolved.recipe()).into_bytes(),
        };
        File { executable: is_script(&contents), contents }
    }
}
