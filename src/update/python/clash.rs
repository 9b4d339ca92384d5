//! Finds names that new code needs, and that the author's module uses for something else.

use std::collections::BTreeSet;

use super::outline::{Block, Key, Outline};
use crate::update::conflict::Resolver;

/// Makes each clash a conflict. If the new version wins, the author's binding is removed.
pub fn settle(base: &Outline, mine: &mut Outline, new: &Outline, resolver: &mut Resolver) {
    for name in newly_needed(base, mine, new) {
        let Some(needed) = new.binder(name) else { continue };
        let is_like = |own: &Block, generated: &Block| match generated.imported_path(name) {
            Some(path) => own.imported_path(name) == Some(path),
            None => own.key == generated.key,
        };
        let is_generated = |own: &Block| is_like(own, needed) || base.binder(name).is_some_and(|it| is_like(own, it));
        let Some(index) = mine.blocks.iter().position(|own| own.binds(name) && !is_generated(own)) else { continue };
        if resolver.prefers_new(&mine.blocks[index].binding(name), &needed.binding(name)) {
            mine.unbind(index, name);
        }
    }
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
