//! In the first release an edited file did not follow the form, so a draft's edits may be to a package of an earlier name.

use regex_lite::Regex;

use crate::files::Files;
use crate::fix::{self, Changes};
use crate::generate::GeneratedProject;
use crate::manifest;
use crate::recipe::{Key, Recipe};
use crate::update::python::defined_names;

/// The recipe as it was when the edits were made, if its package has been renamed since.
pub fn earlier_recipe(recipe: &Recipe, generated: &Files, edits: &Changes) -> Option<Recipe> {
    let resolved = recipe.resolve();
    let package = resolved.value(Key::PackageName);
    if edits.get(&format!("{package}/__init__.py")) == Some(&None) {
        // The author has moved the package by hand.
        return None;
    }
    let edited = fix::written(edits);
    let (manifest, _) = manifest::read(edited.bytes(manifest::PATH).unwrap_or_default());
    let answers = [(Key::ExtensionName, manifest.display_name), (Key::ExtensionSlug, manifest.slug.map(|it| it.value))];
    let with_package = |old: &str| {
        let is_other = generated.under(old).next().is_none();
        let changes = answers.iter().cloned().chain([(Key::PackageName, Some(old.into()))]);
        changes.filter(|_| is_other).find_map(|(key, answer)| {
            let mut earlier = recipe.clone();
            earlier.set(key, answer?);
            (earlier.resolve().value(Key::PackageName) == old).then_some(earlier)
        })
    };
    let by_module = |path: &str| with_package(path.split_once('/')?.0).filter(|it| is_module_of(it, path, &edited));
    let by_manifest = manifest.package.and_then(|old| with_package(&old.value));
    by_manifest
        .or_else(|| edited.paths().find_map(by_module))
        .or_else(|| with_package(&tested_package(&edited, package)?))
}

/// Whether the edited file comes from the recipe's module, rather than being the author's own in another folder.
fn is_module_of(recipe: &Recipe, path: &str, edited: &Files) -> bool {
    let Some(file) = GeneratedProject::new(&recipe.resolve()).file(path) else { return false };
    let own = defined_names(edited.text(path).unwrap_or_default());
    defined_names(&String::from_utf8_lossy(&file.contents)).iter().any(|name| own.contains(name))
}

/// The package that an edited test imports, if that is not today's.
fn tested_package(edited: &Files, package: &str) -> Option<String> {
    let import =
        Regex::new(r"(?m)^from (\w+)(?:\.tools import| import (?:services|tools)\b)").expect("the pattern is valid");
    let tests = ["tools", "services"].into_iter().filter_map(|name| edited.text(&format!("tests/test_{name}.py")));
    let imported = Vec::from_iter(tests.flat_map(|text| import.captures_iter(text)).map(|found| found[1].to_owned()));
    imported.first().filter(|_| imported.iter().all(|name| name != package)).cloned()
}
