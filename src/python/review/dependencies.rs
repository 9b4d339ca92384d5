//! Compares the libraries that the code imports with those that the manifest declares.

use crate::finding::rules::code as rules;
use crate::platform::Library;
use crate::python::reader::Reader;
use crate::python::source::Site;
use crate::python::values::first_part;

/// Libraries that work without being imported, and a word that shows their use.
const BACKENDS: [(&str, &str); 4] =
    [("email-validator", "Email"), ("tzdata", "zoneinfo"), ("lxml", "bs4"), ("cryptography", "jwt")];

/// `is_whole` is false while the code is not all there.
pub fn check(reader: &mut Reader, is_whole: bool) {
    let project = reader.project;
    let is_declared = |library: &Library| {
        library.is_always_present() || project.manifest.dependencies.iter().any(|it| it.name == library.name)
    };
    let mut seen = rustc_hash::FxHashSet::default();
    let needed: Vec<_> =
        reader.modules.outside.iter().filter_map(|(path, site)| Some((first_part(path), (*site)?))).collect();
    for (module, site) in needed.into_iter().filter(|(module, _)| seen.insert(*module) && !project.manifest.has_errors)
    {
        let providers: Vec<_> = project.platform.providers(module).collect();
        let Some(library) = providers.iter().find(|it| it.direct).or(providers.first()) else { continue };
        if providers.iter().any(|it| is_declared(it)) {
            continue;
        }
        let name = &library.name;
        reader.report(if library.direct {
            let help = format!(
                "Add `\"{name}\"` to `dependencies`, so that a Smarter without it refuses the extension clearly."
            );
            site.finding(&rules::DEPENDENCY_NOT_DECLARED, format!("`pyproject.toml` does not list `{name}`."), help)
        } else {
            let help = "An upgrade of Smarter may remove it. Prefer a library that Smarter requires itself.";
            let message = format!("Smarter has `{name}` only because another library needs it.");
            site.finding(&rules::LIBRARY_INDIRECT, message, help)
        });
    }

    let is_written = |word: &str| seen.contains(word) || project.has_in_code(word);
    let mut checked = rustc_hash::FxHashSet::default();
    for dependency in project.manifest.dependencies.iter().filter(|it| is_whole && checked.insert(&it.name)) {
        let Some(library) = project.platform.library(&dependency.name).filter(|it| !it.imports_guessed) else {
            continue;
        };
        let signs = BACKENDS.iter().filter(|(name, _)| *name == library.name).map(|(_, word)| *word);
        if !library.is_always_present() && !library.imports.iter().map(String::as_str).chain(signs).any(is_written) {
            let help = "Remove it, so that a change in Smarter's libraries cannot lock the extension out.";
            let message = format!("No code imports `{}`.", library.name);
            reader.report(Site::Manifest(&dependency.span).finding(&rules::DEPENDENCY_UNUSED, message, help));
        }
    }
}
