//! Merges a Python module definition by definition.
//!
//! A new tool is a few whole definitions, so it fits in however much the author has changed the others. Imports are not
//! merged at all: one goes when the generated code drops it and nothing uses it, and `supply` adds what is missing.

mod clash;
mod import;
mod outline;
mod package;
mod supply;

use std::collections::BTreeSet;

use super::conflict::Resolver;
use super::text::{self, Content};
pub use outline::identifiers;
use outline::{Block, Key, Outline};
pub use package::package_references;
pub use supply::supply;

const TIME_LIMIT: &str = "TIMEOUT_SECONDS";

/// `None` if a version does not parse.
pub fn merge(base: &str, mine: &str, new: &str, resolver: &mut Resolver) -> Option<String> {
    let (mut base, mut merged, mut new) = (Outline::of(base)?, Outline::of(mine)?, Outline::of(new)?);
    if merged.definitions().any(|block| is_foreign_time_limit(block, resolver) && !block.is_number) {
        let alias = format!("{TIME_LIMIT}_");
        (base, new) = (base.renamed(TIME_LIMIT, &alias)?, new.renamed(TIME_LIMIT, &alias)?);
    }
    clash::avoid(&mut base, &merged, &mut new, resolver.path.starts_with("tests/"))?;
    clash::settle(&base, &mut merged, &new, resolver);
    for block in base.definitions().filter(|block| new.find(&block.key).is_none()) {
        let Some(index) = merged.position(&block.key) else { continue };
        if is_own_time_limit(Some(block), &merged.blocks[index], resolver) {
            continue;
        }
        let own = &mut merged.blocks[index].text;
        *own = if *own == block.text { String::new() } else { resolver.choose_text(own, "") };
        if own.is_empty() {
            merged.remove(index);
        }
    }
    for block in new.definitions() {
        let earlier = base.find(&block.key);
        match (merged.position(&block.key), earlier) {
            (Some(index), _) => merge_block(earlier, &mut merged.blocks[index], block, resolver),
            // The author has kept their own meaning of the name.
            (None, None) if matches!(&block.key, Key::Definition(name) if merged.binds(name) && !base.binds(name)) => {}
            (None, None) => merged.insert(block.clone(), &new),
            // The author has deleted it.
            (None, Some(_)) => {}
        }
    }
    let text = merged.to_string();
    let Some(mut merged) = Outline::of(&text) else { return Some(text) };
    for name in base.imported_names().filter(|name| !new.binds(name)) {
        if !merged.uses(name) {
            merged.remove_import(name);
        }
    }
    supply::complete(&mut merged, &BTreeSet::new(), &[new]);
    Some(merged.to_string())
}

fn merge_block(base: Option<&Block>, mine: &mut Block, new: &Block, resolver: &mut Resolver) {
    let content = if new.key == Key::Docstring { Content::Prose } else { Content::Code };
    mine.text = match base {
        _ if is_own_time_limit(base, mine, resolver) => return,
        Some(base) => text::merge(&base.text, &mine.text, &new.text, content, resolver),
        None if mine.text == new.text || content == Content::Prose => return,
        None => {
            let text = resolver.choose_text(&mine.text, &new.text);
            if let Key::Definition(name) = &new.key {
                resolver.blame_name(name);
            }
            text
        }
    };
}

/// The first release and Smarter's template have this constant too, where it does not follow the manifest's `timeout`.
fn is_foreign_time_limit(mine: &Block, resolver: &Resolver) -> bool {
    resolver.is_outdated && resolver.path.ends_with("/services.py") && mine.key == Key::Definition(TIME_LIMIT.into())
}

/// A number serves the new code as it is. Beside anything else, such as a pair, the new code has a constant of its own.
fn is_own_time_limit(base: Option<&Block>, mine: &Block, resolver: &Resolver) -> bool {
    is_foreign_time_limit(mine, resolver) && mine.is_number && base.is_none_or(|base| base.text != mine.text)
}

/// The names that a module defines.
pub fn defined_names(text: &str) -> Vec<String> {
    let blocks = Outline::of(text).into_iter().flat_map(|outline| outline.blocks);
    blocks.filter_map(|block| if let Key::Definition(name) = block.key { Some(name) } else { None }).collect()
}
