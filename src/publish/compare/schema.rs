//! Walks a tool's previous and next JSON Schema side by side.

use serde_json::Value;

use super::keywords::{self, takes, takes_type};
use super::{Differences, Impact};
use crate::finding::words::{quoted, quoted_list};
use crate::schema::Schema;

/// Models can nest and multiply without end, so a comparison stops at these.
const DEPTH: usize = 32;
const STEPS: usize = 20_000;

pub(super) fn compare(quoted_tool: &str, old: &Value, new: &Value, found: &mut Differences) {
    let mut walk = SchemaWalk { open: Vec::new(), steps: 0, is_cut_short: false };
    let mut changes = walk.value("", Schema::new(old), Schema::new(new));
    changes.dedup();
    if changes.is_empty() && !walk.is_cut_short && old != new {
        changes.push(at("")((Impact::Unknown, "has another schema, though no effect of that was found".into())));
    }
    for ArgumentChange { impact, path, clause } in changes {
        let subject = if path.is_empty() {
            format!("The arguments model of {quoted_tool}")
        } else {
            format!("In {quoted_tool}, the argument {}", quoted(&path))
        };
        found.add(impact, format!("{subject} {clause}."));
    }
    if walk.is_cut_short {
        found.add(Impact::Unknown, format!("The arguments of {quoted_tool} are too deeply nested to compare in full."));
    }
}

#[derive(PartialEq)]
struct ArgumentChange {
    impact: Impact,
    /// The argument, such as `filter.tags[]`.
    path: String,
    /// Ends a sentence about it.
    clause: String,
}

fn at(path: &str) -> impl Fn((Impact, String)) -> ArgumentChange + Copy {
    move |(impact, clause)| ArgumentChange { impact, path: path.into(), clause }
}

struct SchemaWalk {
    /// The pairs being compared, since a model may hold itself.
    open: Vec<[*const Value; 2]>,
    steps: usize,
    is_cut_short: bool,
}

impl SchemaWalk {
    /// Each alternative of the old schema needs a new one that takes its values.
    fn value(&mut self, path: &str, old: Schema, new: Schema) -> Vec<ArgumentChange> {
        let (olds, news) = (old.alternatives(), new.alternatives());
        let mut changes = Vec::from_iter(keywords::others(old, new).into_iter().map(at(path)));
        // A union or a reference has keywords of its own, beside those of its alternatives.
        let are_wrappers = is_wrapper(old) && is_wrapper(new);
        if are_wrappers {
            changes.extend(keywords::limits(old, new).into_iter().map(at(path)));
        }
        if are_wrappers
            && let ([old, ..], [new, ..]) = (&olds[..], &news[..])
            && old["title"] == new["title"]
        {
            changes.extend(keywords::others(*old, *new).into_iter().map(at(path)));
        }
        for &old in &olds {
            if let Some(values) = old.choices() {
                changes.extend(lost_choices(values, &news).map(at(path)));
                continue;
            }
            let candidates = news.iter().filter(|&&new| takes_type(new, old.type_name()));
            let outcomes = candidates.map(|&new| self.alternative(path, old, new));
            let count_breaks =
                |changes: &[ArgumentChange]| changes.iter().filter(|change| change.impact == Impact::Breaks).count();
            match outcomes.min_by_key(|changes| (count_breaks(changes), changes.len())) {
                Some(closest) => changes.extend(closest),
                None => changes.push(at(path)((Impact::Breaks, format!("no longer takes {}", type_name(old))))),
            }
        }
        let is_wider = |&new: &Schema| match new.choices() {
            Some(values) => values.iter().any(|value| !olds.iter().any(|&old| takes(old, value))),
            None => !olds.iter().any(|&old| old.choices().is_none() && takes_type(old, new.type_name())),
        };
        // Another model, or another range, has a type that was taken already.
        let count_types = |alternatives: &[Schema]| alternatives.iter().filter(|it| it.choices().is_none()).count();
        let takes_more = news.iter().any(is_wider) || count_types(&news) > count_types(&olds);
        if changes.iter().all(|change| change.impact != Impact::Breaks) && takes_more {
            changes.push(at(path)((Impact::Compatible, "takes more than before".into())));
        }
        changes
    }

    fn alternative(&mut self, path: &str, old: Schema, new: Schema) -> Vec<ArgumentChange> {
        let pair = [old.json, new.json].map(std::ptr::from_ref);
        self.steps += 1;
        self.is_cut_short |= self.steps > STEPS || self.open.len() > DEPTH;
        if self.is_cut_short || self.open.contains(&pair) {
            return Vec::new();
        }
        self.open.push(pair);
        let mut changes = Vec::from_iter(keywords::limits(old, new).into_iter().map(at(path)));
        self.properties(path, old, new, &mut changes);
        for (key, step) in [("items", "[]"), ("additionalProperties", ".*")] {
            if (old[key].is_object() || new[key].is_object()) && takes_others(old, key) && takes_others(new, key) {
                changes.extend(self.value(&format!("{path}{step}"), old.child(key), new.child(key)));
            }
        }
        for index in 0..old.children("prefixItems").count().max(new.children("prefixItems").count()) {
            if let Some((old, new)) = item_at(old, index).zip(item_at(new, index)) {
                changes.extend(self.value(&format!("{path}[{index}]"), old, new));
            }
        }
        self.open.pop();
        changes
    }

    fn properties(&mut self, path: &str, old: Schema, new: Schema, changes: &mut Vec<ArgumentChange>) {
        let inner = |name: &str| if path.is_empty() { name.into() } else { format!("{path}.{name}") };
        for (name, property) in new.properties() {
            let earlier = old.property(name);
            let change = match earlier {
                None if new.requires(name) => Some((Impact::Breaks, "is new, and required")),
                None => Some((Impact::Compatible, "is new")),
                Some(_) if new.requires(name) && !old.requires(name) => Some((Impact::Breaks, "is now required")),
                Some(_) if old.requires(name) && !new.requires(name) => Some((Impact::Compatible, "is now optional")),
                Some(earlier) if earlier.get("default") != property.get("default") => {
                    Some((Impact::Compatible, "has a new default"))
                }
                Some(_) => None,
            };
            changes.extend(change.map(|(impact, clause)| ArgumentChange {
                impact,
                path: inner(name),
                clause: clause.into(),
            }));
            changes.extend(earlier.map(|earlier| self.value(&inner(name), earlier, property)).unwrap_or_default());
        }
        for (name, _) in old.properties().filter(|(name, _)| new.property(name).is_none()) {
            // An object that lists no properties takes any.
            let (impact, clause) = match new.get("properties") {
                Some(_) => (Impact::Breaks, "is gone"),
                None => (Impact::Compatible, "is no longer checked"),
            };
            changes.push(ArgumentChange { impact, path: inner(name), clause: clause.into() });
        }
    }
}

/// Whether it takes items, or properties, beyond those that it lists one by one.
fn takes_others(schema: Schema, key: &str) -> bool {
    let listed = schema.children("prefixItems").count() as u64;
    let is_tuple = key == "items" && schema["maxItems"].as_u64().is_some_and(|most| most <= listed);
    schema[key] != false && !is_tuple
}

/// `None` past the end of a tuple.
fn item_at(schema: Schema<'_>, index: usize) -> Option<Schema<'_>> {
    let listed = schema.json["prefixItems"].get(index).map(|item| schema.at(item));
    listed.or_else(|| takes_others(schema, "items").then(|| schema.child("items")))
}

fn is_wrapper(schema: Schema) -> bool {
    ["$ref", "anyOf", "oneOf"].iter().any(|keyword| schema.get(keyword).is_some())
}

fn lost_choices(values: &[Value], alternatives: &[Schema]) -> Option<(Impact, String)> {
    let not_taken_by = |takes: &dyn Fn(Schema, &Value) -> bool| {
        let lost = values.iter().filter(|value| !alternatives.iter().any(|&new| takes(new, value)));
        let lost: Vec<_> = lost.map(Value::to_string).collect();
        (!lost.is_empty()).then(|| quoted_list(&lost))
    };
    if let Some(lost) = not_taken_by(&takes) {
        return Some((Impact::Breaks, format!("no longer takes {lost}")));
    }
    let is_unchecked = |new: Schema| ["pattern", "format"].iter().any(|keyword| new.get(keyword).is_some());
    let doubtful = not_taken_by(&|new, value| takes(new, value) && (new.choices().is_some() || !is_unchecked(new)))?;
    Some((Impact::Unknown, format!("now has a pattern or a format, which may refuse {doubtful}")))
}

fn type_name(schema: Schema) -> &'static str {
    match schema.type_name() {
        Some("string") => "text",
        Some("integer") => "a whole number",
        Some("number") => "a number with a fraction",
        Some("boolean") => "true or false",
        Some("array") => "a list",
        Some("object") => "an object",
        Some("null") => "`null`",
        _ => "any kind of value",
    }
}
