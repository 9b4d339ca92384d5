//! Settles the names that new code needs, and that the author's module uses for something else.

use std::collections::BTreeSet;

use super::outline::{Block, Key, Outline};
use crate::update::conflict::Resolver;

/// Where no other module can tell, the generated code gives way: it calls the thing `name_`, in base as in new. That is
/// so for an import, and for everything in a module of tests.
pub fn avoid(base: &mut Outline, mine: &Outline, new: &mut Outline, is_test: bool) -> Option<()> {
    let needed = BTreeSet::from_iter(newly_needed(base, mine, new).into_iter().cloned());
    for name in BTreeSet::from_iter(base.used_names().chain(new.used_names()).chain(&needed).cloned()) {
        let alias = format!("{name}_");
        let Some(generated) = new.binder(&name).or(base.binder(&name)) else { continue };
        let is_private = generated.import.is_some() || is_test;
        let has_given_way = mine.binds(&name) && mine.binds(&alias);
        let is_redefined =
            || !base.binds(&name) && mine.find(&generated.key).is_some_and(|own| own.text != generated.text);
        let clashes = || rival(&name, base, mine, new).is_some() || generated.import.is_none() && is_redefined();
        if is_private && (has_given_way || needed.contains(&name) && clashes()) {
            (*base, *new) = (base.renamed(&name, &alias)?, new.renamed(&name, &alias)?);
        }
    }
    Some(())
}

/// Makes each clash that is left a conflict. If the new version wins, the author's binding is removed.
pub fn settle(base: &Outline, mine: &mut Outline, new: &Outline, resolver: &mut Resolver) {
    for name in newly_needed(base, mine, new) {
        let (Some(index), Some(needed)) = (rival(name, base, mine, new), new.binder(name)) else { continue };
        if resolver.prefers_new(&mine.blocks[index].binding(name), &needed.binding(name)) {
            mine.unbind(index, name);
        }
        resolver.blame_name(name);
    }
}

/// The position of the author's block that binds a generated name to something else.
fn rival(name: &str, base: &Outline, mine: &Outline, new: &Outline) -> Option<usize> {
    let needed = new.binder(name)?;
    let is_like = |own: &Block, generated: &Block| match generated.imported_path(name) {
        Some(path) => own.imported_path(name) == Some(path),
        None => own.key == generated.key,
    };
    let is_generated = |own: &Block| is_like(own, needed) || base.binder(name).is_some_and(|it| is_like(own, it));
    mine.blocks.iter().position(|own| own.binds(name) && !is_generated(own))
}

/// The names that the update's code defines or uses, and did not before.
fn newly_needed<'a>(base: &Outline, mine: &Outline, new: &'a Outline) -> BTreeSet<&'a String> {
    let mut names = BTreeSet::new();
    for block in new.definitions() {
        match (base.find(&block.key), &block.key) {
            (Some(_), key) if mine.find(key).is_none() => {}
            (Some(earlier), _) => {
                names.extend(block.used_names().filter(|name| earlier.used_names().all(|other| other != *name)));
            }
            (None, Key::Definition(name)) => names.extend(block.used_names().chain([name])),
            (None, _) => names.extend(block.used_names()),
        }
    }
    names
}
