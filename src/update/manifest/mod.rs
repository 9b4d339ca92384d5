//! Merges `pyproject.toml` key by key, keeping the author's comments, order and spelling.

mod list;

use serde_json::Value as Json;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::conflict::Resolver;

/// The parts of the manifest that only the development tools read.
const TOOLING: [&[&str]; 5] =
    [&["dependency-groups"], &["tool", "uv"], &["tool", "pytest"], &["tool", "coverage"], &["tool", "mypy"]];

/// With `adds_tooling`, the development tools' tables count as new, since an earlier version may not have had them.
/// `None` if a version does not parse.
pub fn merge(base: &str, mine: &str, new: &str, adds_tooling: bool, resolver: &mut Resolver) -> Option<String> {
    let [base, merged, new] = [base, mine, new].map(|text| text.parse::<DocumentMut>().ok());
    let (mut base, mut merged, new) = (base?, merged?, new?);
    let unchanged = merged.to_string();
    for path in TOOLING.into_iter().filter(|_| adds_tooling) {
        let (key, parents) = path.split_last()?;
        if path.iter().try_fold(merged.as_item(), |item, key| item.get(key)).is_none() {
            parents.iter().try_fold(base.as_item_mut(), |item, key| item.get_mut(key))?.as_table_mut()?.remove(key);
        }
    }
    merge_table(base.as_table(), merged.as_table_mut(), new.as_table(), resolver);
    // Printing can move a dotted key, so a file that needs no change is not printed.
    Some(Some(merged.to_string()).filter(|text| *text != unchanged).unwrap_or_else(|| mine.into()))
}

fn merge_table(base: &dyn TableLike, mine: &mut dyn TableLike, new: &dyn TableLike, resolver: &mut Resolver) {
    let dropped = base.iter().map(|(key, _)| key).filter(|key| !new.contains_key(key));
    for key in new.iter().map(|(key, _)| key).chain(dropped) {
        let [base, new] = [base, new].map(|table| table.get(key).unwrap_or(&Item::None));
        if meaning(base) == meaning(new) || merge_parts(key, base, mine, new, resolver) {
            continue;
        }
        let own = mine.get(key).unwrap_or(&Item::None);
        let above = mine.key(key).and_then(|key| key.leaf_decor().prefix()?.as_str()).unwrap_or_default();
        let would_lose_comment = new.is_none() && (above.contains('#') || has_own_comment(own, base));
        let is_untouched = own.is_none() || meaning(own) == meaning(base) && !would_lose_comment;
        if meaning(own) != meaning(new) && (is_untouched || resolver.prefers_new(&shown(key, own), &shown(key, new))) {
            set(mine, key, new);
        }
    }
}

/// Merges what is inside a table or a list. False if the versions are not all of one such kind.
fn merge_parts(key: &str, base: &Item, mine: &mut dyn TableLike, new: &Item, resolver: &mut Resolver) -> bool {
    let Some(own) = mine.get_mut(key) else {
        // What the author has deleted stays deleted, but a list gets its new entries.
        if let Some(added) = list::added(base, new) {
            set(mine, key, &added);
        }
        return base.is_table_like() || list::is_list(base);
    };
    let empty = Table::new();
    if let (Some(own), Some(new)) = (own.as_table_like_mut(), new.as_table_like()) {
        merge_table(base.as_table_like().unwrap_or(&empty), own, new, resolver);
        return true;
    }
    let is_merged = list::merge(key, base, own, new, resolver);
    if own.as_array_of_tables().is_some_and(ArrayOfTables::is_empty) {
        mine.remove(key);
    }
    is_merged
}

fn set(table: &mut dyn TableLike, key: &str, new: &Item) {
    match (table.get_mut(key), new) {
        (_, Item::None) => drop(table.remove(key)),
        (Some(Item::Value(old)), Item::Value(new)) => {
            let decor = old.decor().clone();
            *old = new.clone();
            *old.decor_mut() = decor;
        }
        _ => drop(table.insert(key, unplaced(new))),
    }
}

/// A copy whose tables are printed after their siblings, and not at their place in the file that they came from.
fn unplaced(item: &Item) -> Item {
    let unplaced_table = |table: &Table| {
        let mut table = table.clone();
        table.set_position(None);
        table.iter_mut().for_each(|(_, item)| *item = unplaced(item));
        table
    };
    match item {
        Item::Table(table) => Item::Table(unplaced_table(table)),
        Item::ArrayOfTables(tables) => Item::ArrayOfTables(tables.iter().map(unplaced_table).collect()),
        other => other.clone(),
    }
}

/// An item without its layout. A missing one is null.
fn meaning(item: &Item) -> Json {
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, item)| (key, meaning(item))).collect();
    }
    match item.as_value() {
        _ if list::is_list(item) => list::entries(item).iter().map(meaning).collect(),
        Some(Value::String(text)) => text.value().as_str().into(),
        Some(Value::Integer(number)) => (*number.value()).into(),
        Some(Value::Float(number)) if number.value().is_finite() => (*number.value()).into(),
        Some(Value::Boolean(flag)) => (*flag.value()).into(),
        Some(other) => other.clone().decorated("", "").to_string().into(),
        None => Json::Null,
    }
}

fn has_own_comment(mine: &Item, base: &Item) -> bool {
    shown("", mine).matches('#').count() > shown("", base).matches('#').count()
}

/// An item as a conflict shows it.
fn shown(key: &str, item: &Item) -> String {
    match item {
        Item::None => String::new(),
        Item::Value(value) => format!("{key} = {}\n", value.to_string().trim()),
        Item::Table(table) => {
            let decor = [table.decor().prefix(), table.decor().suffix()].map(|text| text?.as_str().map(str::trim));
            let comments = decor.into_iter().flatten().filter(|text| !text.is_empty());
            comments.map(|text| format!("{text}\n")).collect::<String>() + &table.to_string()
        }
        Item::ArrayOfTables(_) => list::entries(item).iter().map(|entry| shown(key, entry)).collect(),
    }
}
