//! Gives merged code the imports, definitions and modules that it uses and lacks.
//!
//! New code may need something that the author's version never had, and the author's code may need something that is no
//! longer generated.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::Outline;
use crate::files::Files;
use crate::update::text::Encoding;

/// Completes the modules of the package and the tests, each from the first of `sources` that has what is missing. A
/// module that is not there is added only if `may_add` allows it.
pub fn supply(files: &mut Files, package: &str, sources: [&Files; 2], may_add: &dyn Fn(&str) -> bool) {
    let is_generated = |path: &str| sources.iter().any(|source| source.contains(path));
    let code = files.under(package).chain(files.under("tests")).map(|(path, _)| path.to_owned());
    let mut pending: BTreeMap<String, BTreeSet<String>> =
        code.filter(|path| path.ends_with(".py")).map(|path| (path, BTreeSet::new())).collect();
    let mut asked = BTreeSet::new();
    while let Some((path, wanted)) = pending.pop_first() {
        if !files.contains(&path)
            && let Some(file) = sources.iter().find_map(|source| source.get(&path)).filter(|_| may_add(&path))
        {
            files.insert_file(&path, file.clone());
        }
        let Some((mut module, encoding)) = outline(files, &path) else { continue };
        let differing = sources.into_iter().filter(|source| source.get(&path) != files.get(&path));
        let versions: Vec<Outline> = differing.filter_map(|source| Some(outline(source, &path)?.0)).collect();
        if complete(&mut module, &wanted, &versions) {
            files.insert(&path, encoding.encode(&module.to_string()));
        }
        for (other, name) in references(&module, &path, package).into_iter().filter(|(other, _)| is_generated(other)) {
            if asked.insert((other.clone(), name.clone())) {
                pending.entry(other).or_default().extend(name);
            }
        }
    }
}

fn outline(files: &Files, path: &str) -> Option<(Outline, Encoding)> {
    let (text, encoding) = Encoding::decode(files.bytes(path)?)?;
    Some((Outline::of(&text)?, encoding))
}

/// Whether anything was added.
pub fn complete(module: &mut Outline, wanted: &BTreeSet<String>, versions: &[Outline]) -> bool {
    let mut tried = BTreeSet::new();
    let mut has_added = false;
    loop {
        let untried = wanted.iter().chain(module.used_names()).filter(|name| !tried.contains(*name));
        let names: BTreeSet<String> = untried.cloned().collect();
        if names.is_empty() || versions.is_empty() {
            return has_added;
        }
        for name in &names {
            let found = versions.iter().find_map(|version| Some((version, version.binder(name)?)));
            let Some((version, binder)) = found.filter(|_| !module.binds(name)) else { continue };
            match binder.import {
                Some(_) => module.add_import(name, binder, version),
                None => module.insert(binder.clone(), version),
            }
            has_added = true;
        }
        tried.extend(names);
    }
}

/// The package's modules that this one imports, each also with every name that it takes from there.
fn references(module: &Outline, path: &str, package: &str) -> Vec<(String, Option<String>)> {
    let is_beside = path.rsplit_once('/').is_some_and(|(folder, _)| folder == package);
    let names = || module.blocks.iter().map(|block| &block.names);
    let mut references = Vec::new();
    for import in names().flat_map(|names| &names.imports) {
        let from = import.module.as_deref().unwrap_or_default();
        let below =
            if from == package { Some("") } else { from.strip_prefix(package).unwrap_or(from).strip_prefix('.') };
        let Some(below) = below.filter(|_| is_beside || !from.starts_with('.')) else { continue };
        for (name, alias) in &import.names {
            if !below.is_empty() {
                references.push((format!("{package}/{below}.py"), Some(name.clone())));
                continue;
            }
            let attributes = names().flat_map(|names| &names.attributes);
            let used = attributes.filter(|(owner, _)| owner == alias.as_ref().unwrap_or(name));
            let wanted = used.map(|(_, attribute)| Some(attribute.clone())).chain([None]);
            references.extend(wanted.map(|wanted| (format!("{package}/{name}.py"), wanted)));
        }
    }
    references
}
