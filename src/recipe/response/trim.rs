//! The generated `sizing.trim`, step for step, so that the form can preview it without Python. A test compares them.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::{DEFAULT_MAX_CHARACTERS, Limits};
use crate::recipe::text::cut;

const NOTE_CHARACTERS: usize = 1000;
const MEMBER_CHARACTERS: usize = 100;

/// How many items, fields or characters were left out, by their path and that unit.
type Omitted = IndexMap<(String, &'static str), usize>;

/// The result, and the number of list items that it leaves out.
pub fn trim(response: &Value, limits: &Limits) -> (Value, usize) {
    let max_characters = limits.max_characters.unwrap_or(DEFAULT_MAX_CHARACTERS);
    let keep: Vec<&[String]> = limits.keep.iter().map(Vec::as_slice).collect();
    let mut omitted = Omitted::new();
    let mut result = select(response, &keep, limits.max_items.unwrap_or(usize::MAX), "", &mut omitted);
    if omitted.is_empty() && size(&result) <= max_characters {
        return (result, 0);
    }
    result = fit(&result, max_characters - NOTE_CHARACTERS, "", &mut omitted);
    let note = |((path, unit), count): (&(String, &str), &usize)| {
        let plural = if *count > 1 { "s" } else { "" };
        format!("{count} {unit}{plural} of {}", path.strip_prefix('.').unwrap_or("the result"))
    };
    let notes = fit(&omitted.iter().map(note).collect(), NOTE_CHARACTERS - MEMBER_CHARACTERS, "", &mut Omitted::new());
    match result.as_object_mut().filter(|members| !members.contains_key("omitted")) {
        Some(members) => drop(members.insert("omitted".into(), notes)),
        None => result = json!({ "result": result, "omitted": notes }),
    }
    (result, omitted.iter().filter(|((_, unit), _)| *unit == "item").map(|(_, count)| count).sum())
}

fn record(omitted: &mut Omitted, path: &str, unit: &'static str, count: usize) {
    if count > 0 {
        *omitted.entry((path.into(), unit)).or_default() += count;
    }
}

fn select(value: &Value, keep: &[&[String]], max_items: usize, path: &str, omitted: &mut Omitted) -> Value {
    match value {
        Value::Array(items) => {
            record(omitted, path, "item", items.len().saturating_sub(max_items));
            items.iter().take(max_items).map(|item| select(item, keep, max_items, path, omitted)).collect()
        }
        Value::Object(members) => {
            let keeps_all =
                keep.iter().any(|keys| keys.is_empty()) || !keep.iter().any(|keys| members.contains_key(&keys[0]));
            let member = |(key, value): (&String, &Value)| {
                let inner: Vec<&[String]> = match keeps_all {
                    true => Vec::new(),
                    false => keep.iter().filter(|keys| keys[0] == *key).map(|keys| &keys[1..]).collect(),
                };
                (keeps_all || !inner.is_empty())
                    .then(|| (key.clone(), select(value, &inner, max_items, &format!("{path}.{key}"), omitted)))
            };
            members.iter().filter_map(member).collect()
        }
        _ => value.clone(),
    }
}

fn fit(value: &Value, room: usize, path: &str, omitted: &mut Omitted) -> Value {
    match value {
        _ if size(value) <= room => value.clone(),
        Value::String(whole) => {
            let mut text = cut(whole, room);
            while !text.is_empty() && text_size(text) > room {
                text = cut(text, (text.chars().count() as u64 * room as u64 / text_size(text) as u64) as usize);
            }
            record(omitted, path, "character", whole.chars().count() - text.chars().count());
            text.into()
        }
        Value::Array(items) => {
            let count = count_within(items.iter().map(|item| size(item) + 2), room).max(1).min(items.len());
            record(omitted, path, "item", items.len() - count);
            items[..count].iter().map(|item| fit(item, room.saturating_sub(2), path, omitted)).collect()
        }
        Value::Object(members) => fit_object(members, room, path, omitted),
        _ => value.clone(),
    }
}

fn fit_object(members: &Map<String, Value>, room: usize, path: &str, omitted: &mut Omitted) -> Value {
    let least = members.iter().map(|(key, value)| text_size(key) + 4 + size(value).min(MEMBER_CHARACTERS));
    let count = count_within(least, room);
    record(omitted, path, "field", members.len() - count);
    let mut kept: Vec<(String, Value)> = members.iter().take(count).map(|(k, v)| (k.clone(), v.clone())).collect();
    let mut room = room - kept.iter().map(|(key, _)| text_size(key) + 4).sum::<usize>();
    let mut smallest_first: Vec<(usize, usize)> = kept.iter().map(|(_, value)| size(value)).zip(0..).collect();
    smallest_first.sort_unstable();
    for (done, (_, index)) in smallest_first.into_iter().enumerate() {
        let (key, value) = &mut kept[index];
        *value = fit(value, room / (count - done), &format!("{path}.{key}"), omitted);
        room = room.saturating_sub(size(value));
    }
    kept.into_iter().collect()
}

/// How many of the first sizes fit in the room together.
fn count_within(sizes: impl Iterator<Item = usize>, mut room: usize) -> usize {
    sizes.map_while(|size| room.checked_sub(size).inspect(|&left| room = left)).count()
}

/// The length of Python's `json.dumps(value)`, which is how Smarter measures a result.
pub fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text_size(text),
        Value::Array(items) => items.iter().map(|item| size(item) + 2).sum::<usize>().max(2),
        Value::Object(members) => members.iter().map(|(key, it)| text_size(key) + size(it) + 4).sum::<usize>().max(2),
        _ => value.to_string().len(),
    }
}

fn text_size(text: &str) -> usize {
    let escaped = |c: char| match c {
        '"' | '\\' | '\n' | '\r' | '\t' | '\x08' | '\x0c' => 2,
        ' '..='~' => 1,
        _ => 6 * c.len_utf16(),
    };
    text.chars().map(escaped).sum::<usize>() + 2
}
