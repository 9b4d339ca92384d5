//! Merges a list entry by entry, whether it is written in brackets or as `[[tables]]`.

use toml_edit::{Array, Item, RawString, Table, Value};

use super::{has_own_comment, meaning, merge_table, shown, unplaced};
use crate::update::conflict::Resolver;

pub fn is_list(item: &Item) -> bool {
    item.is_array() || item.is_array_of_tables()
}

pub fn entries(item: &Item) -> Vec<Item> {
    match item {
        Item::Value(Value::Array(values)) => values.iter().cloned().map(Item::Value).collect(),
        Item::ArrayOfTables(tables) => tables.iter().cloned().map(Item::Table).collect(),
        _ => Vec::new(),
    }
}

/// The list of the entries that `new` adds to the list `base`, if there are any.
pub fn added(base: &Item, new: &Item) -> Option<Item> {
    let mut added = Some(new.clone()).filter(|_| is_list(base))?;
    let known: Vec<String> = entries(base).iter().map(|entry| identity("", 0, entry)).collect();
    for (index, entry) in entries(new).iter().enumerate().rev() {
        if known.contains(&identity("", 0, entry)) {
            remove(&mut added, index);
        }
    }
    (!entries(&added).is_empty()).then_some(added)
}

/// False if a version is something other than a list.
pub fn merge(key: &str, base: &Item, mine: &mut Item, new: &Item, resolver: &mut Resolver) -> bool {
    if !is_list(mine) || ![base, new].iter().all(|item| item.is_none() || is_list(item)) {
        return false;
    }
    let find = |list: &Item, wanted: &str| {
        entries(list).into_iter().enumerate().find(|(index, entry)| identity(key, *index, entry) == wanted)
    };
    let is_entry_point_list = key == "tools";
    for (index, entry) in entries(new).iter().enumerate() {
        let wanted = identity(key, index, entry);
        match (find(base, &wanted).map(|(_, earlier)| earlier), find(mine, &wanted)) {
            (None, None) => push(mine, entry, is_entry_point_list),
            (Some(earlier), _) if meaning(&earlier) == meaning(entry) => {}
            (earlier, Some((at, own))) => merge_entry(key, earlier.as_ref(), (mine, at, &own), entry, resolver),
            // The author has deleted it.
            (Some(_), None) => {}
        }
    }
    for (index, entry) in entries(base).iter().enumerate() {
        let wanted = identity(key, index, entry);
        let Some((at, own)) = find(mine, &wanted).filter(|_| find(new, &wanted).is_none()) else { continue };
        let is_untouched = meaning(&own) == meaning(entry) && !(own.is_table() && has_own_comment(&own, entry));
        if is_untouched || resolver.prefers_new(&shown(key, &own), "") {
            remove(mine, at);
        }
    }
    true
}

/// What makes an entry the same one in another version of the list.
fn identity(key: &str, index: usize, entry: &Item) -> String {
    match (key, entry.as_str()) {
        ("authors", _) => index.to_string(),
        ("dependencies" | "constraint-dependencies" | "dev", Some(requirement)) => {
            let name = requirement.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).next();
            name.unwrap_or_default().to_lowercase().replace(['_', '.'], "-")
        }
        _ => meaning(entry.get("name").or(entry.get("module")).unwrap_or(entry)).to_string(),
    }
}

fn merge_entry(key: &str, base: Option<&Item>, mine: (&mut Item, usize, &Item), new: &Item, resolver: &mut Resolver) {
    let (list, index, own) = mine;
    let Some(entry) = list.get_mut(index) else { return };
    let base_table = base.and_then(Item::as_table_like);
    if let (Some(base), Some(own), Some(new)) = (base_table, entry.as_table_like_mut(), new.as_table_like()) {
        return merge_table(base, own, new, resolver);
    }
    let takes_new = match base {
        _ if meaning(own) == meaning(new) => false,
        Some(base) if meaning(base) == meaning(own) => true,
        // The author's own range for a library stands.
        _ if own.is_str() => false,
        // Two settings of one name are not combined, or a key could go to another service.
        _ => resolver.prefers_new(&shown(key, own), &shown(key, new)),
    };
    match (entry, as_value(new)) {
        (Item::Value(old), Some(mut value)) if takes_new => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (Item::Table(old), _) if takes_new => {
            old.clear();
            old.extend(as_table(new));
        }
        _ => {}
    }
}

fn as_value(entry: &Item) -> Option<Value> {
    entry.clone().into_value().ok()
}

fn as_table(entry: &Item) -> Table {
    unplaced(entry).into_table().unwrap_or_default()
}

fn push(list: &mut Item, entry: &Item, one_per_line: bool) {
    match (list, as_value(entry)) {
        (Item::ArrayOfTables(tables), _) => tables.push(as_table(entry)),
        (Item::Value(Value::Array(values)), Some(value)) => push_value(values, value, one_per_line),
        _ => {}
    }
}

fn push_value(values: &mut Array, value: Value, one_per_line: bool) {
    if one_per_line && !values.to_string().trim().contains('\n') {
        values.iter_mut().for_each(|value| value.decor_mut().set_prefix("\n    "));
        values.set_trailing("\n");
        values.set_trailing_comma(true);
    }
    let indent =
        values.iter().last().and_then(|last| Some(text(last.decor().prefix()).rsplit_once('\n')?.1.to_owned()));
    // A comment after the last entry stays on that entry's line.
    let mut after = text(Some(values.trailing())).to_owned();
    if let Some(last) = values.iter_mut().last() {
        after.insert_str(0, text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let (comments, closing) = after.split_at(after.rfind('\n').unwrap_or(0));
    let prefix = match indent {
        None if comments.is_empty() => if values.is_empty() { "" } else { " " }.into(),
        _ => format!("{comments}\n{}", indent.as_deref().unwrap_or("    ")),
    };
    values.set_trailing(closing);
    values.push_formatted(value.decorated(prefix, ""));
}

/// The comments around the entry stay.
fn remove(list: &mut Item, index: usize) {
    match list {
        Item::ArrayOfTables(tables) => drop(tables.remove(index)),
        Item::Value(Value::Array(values)) => {
            let removed = values.remove(index);
            let around = [removed.decor().prefix(), removed.decor().suffix()].map(text);
            let comments: String = around.iter().filter(|it| it.contains('#')).map(|it| it.trim_end()).collect();
            let joined = |following: &str| match following {
                _ if comments.is_empty() || following.starts_with('\n') => format!("{comments}{following}"),
                _ => format!("{comments}\n{following}"),
            };
            match values.get_mut(index).map(Value::decor_mut) {
                Some(next) if index == 0 && text(next.prefix()) == " " && comments.is_empty() => next.set_prefix(""),
                Some(next) => next.set_prefix(joined(text(next.prefix()))),
                None => values.set_trailing(joined(text(Some(values.trailing())))),
            }
        }
        _ => {}
    }
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
