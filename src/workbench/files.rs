//! Which of a project's files the editor and a call start with.

use crate::files::{File, Files};
use crate::manifest::{self, Manifest};
use crate::package;

/// The module of the first tool, or else the manifest, or else any file.
pub fn first_file(files: &Files, manifest: &Manifest) -> Option<String> {
    let module = manifest.tools.first().map(|entry| entry.module.replace('.', "/")).unwrap_or_default();
    let candidates = [format!("{module}.py"), format!("{module}/__init__.py"), manifest::PATH.into()];
    candidates.into_iter().find(|path| files.contains(path)).or_else(|| files.paths().next().map(String::from))
}

/// A call sees only what a release would give to a platform.
pub fn for_call<'a>(files: &'a Files, manifest: &'a Manifest) -> impl Iterator<Item = (&'a str, &'a File)> {
    let package = manifest.package.as_ref().map(|package| package.value.as_str());
    files.iter().filter(move |(path, _)| package::holds(path, package))
}
