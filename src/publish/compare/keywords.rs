//! Compares the keywords of two schemas, without looking into the schemas inside them.
//!
//! Each difference is its impact, and the end of a sentence about the argument.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Impact;
use crate::finding::words::{quoted, quoted_list};
use crate::schema::Schema;

struct Bound {
    inclusive: &'static str,
    exclusive: Option<&'static str>,
    /// 1 for a lower bound, and -1 for an upper one.
    sign: f64,
}

const fn bounds(lower: &'static str, upper: &'static str) -> [Bound; 2] {
    [Bound { inclusive: lower, exclusive: None, sign: 1.0 }, Bound { inclusive: upper, exclusive: None, sign: -1.0 }]
}

const NUMBER: [Bound; 2] = [
    Bound { inclusive: "minimum", exclusive: Some("exclusiveMinimum"), sign: 1.0 },
    Bound { inclusive: "maximum", exclusive: Some("exclusiveMaximum"), sign: -1.0 },
];
const LENGTH: [Bound; 2] = bounds("minLength", "maxLength");
const BOUNDS: [[Bound; 2]; 4] =
    [NUMBER, LENGTH, bounds("minItems", "maxItems"), bounds("minProperties", "maxProperties")];

const CONSTRAINTS: [&str; 4] = ["pattern", "format", "multipleOf", "uniqueItems"];
const ANNOTATIONS: [&str; 3] = ["description", "examples", "deprecated"];

/// The walk follows these. A title and a discriminator only repeat the names of fields and models.
const STRUCTURE: &str = "type enum const default properties required items prefixItems additionalProperties anyOf \
    oneOf $ref $defs title discriminator";

impl Bound {
    fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.inclusive].into_iter().chain(self.exclusive)
    }

    /// In a form where the greater is the tighter: an upper bound is negated, and an exclusive one sorts later.
    fn tightness(&self, schema: Schema) -> Option<(f64, bool)> {
        let read = |keyword: &str| Some(schema[keyword].as_f64()? * self.sign);
        let is_integer = schema.type_name() == Some("integer");
        let exclusive = self.exclusive.and_then(read);
        let exclusive = exclusive.map(|bound| if is_integer { (bound.floor() + 1.0, false) } else { (bound, true) });
        // No length is below 0 anyway.
        let is_least_length = self.exclusive.is_none() && self.sign > 0.0;
        let inclusive =
            read(self.inclusive).filter(|&bound| !is_least_length || bound > 0.0).map(|bound| (bound, false));
        if exclusive > inclusive { exclusive } else { inclusive }
    }
}

/// The limits that were tightened or loosened.
pub fn limits(old: Schema, new: Schema) -> Vec<(Impact, String)> {
    let mut changes = Vec::new();
    let mut add = |is_tighter: bool, keywords: &[&str]| {
        let written =
            |schema: Schema| keywords.iter().find_map(|key| Some(quoted(&format!("{key}: {}", schema.get(key)?))));
        let dropped = || Some(format!("no longer has the limit {}", written(old)?));
        let clause = written(new).map(|limit| format!("now has the limit {limit}")).or_else(dropped);
        changes.extend(clause.map(|clause| (if is_tighter { Impact::Breaks } else { Impact::Compatible }, clause)));
    };
    for bound in BOUNDS.iter().flatten().filter(|bound| bound.tightness(old) != bound.tightness(new)) {
        add(bound.tightness(new) > bound.tightness(old), &Vec::from_iter(bound.keywords()));
    }
    for key in CONSTRAINTS.into_iter().filter(|&key| constraint(old, key) != constraint(new, key)) {
        let is_divisor = key == "multipleOf" && is_always_multiple(old, &new[key]);
        add(constraint(new, key).is_some() && !is_divisor, &[key]);
    }
    if let Some(values) = new.choices() {
        let values = Vec::from_iter(values.iter().map(Value::to_string));
        changes.push((Impact::Breaks, format!("now takes only {}", quoted_list(&values))));
    }
    match [old, new].map(|schema| schema["additionalProperties"] == false) {
        [false, true] => changes.push((Impact::Breaks, "now refuses keys that it does not know".into())),
        [true, false] => changes.push((Impact::Compatible, "now takes keys that it does not know".into())),
        _ => {}
    }
    changes
}

/// The changes to keywords that are neither limits nor structure, so that none goes unlisted.
pub fn others(old: Schema, new: Schema) -> Vec<(Impact, String)> {
    let is_compared_elsewhere = |key: &str| {
        let bounds = BOUNDS.into_iter().flatten().flat_map(|bound| bound.keywords());
        STRUCTURE.split(' ').chain(CONSTRAINTS).chain(bounds).any(|known| known == key)
    };
    let keys: BTreeSet<&String> =
        [old.json, new.json].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys()).collect();
    let changed = keys.into_iter().filter(|key| old.get(key) != new.get(key) && !is_compared_elsewhere(key));
    let describe = |key: &String| match ANNOTATIONS.contains(&key.as_str()) {
        true => (Impact::Patch, format!("has a change in {}", quoted(key))),
        false => (Impact::Unknown, format!("has a change in {}, whose effect is not known", quoted(key))),
    };
    changed.map(describe).collect()
}

/// A constraint's value, unless it rules nothing out.
fn constraint<'a>(schema: Schema<'a>, key: &str) -> Option<&'a Value> {
    schema.json.get(key).filter(|value| **value != false && !(key == "multipleOf" && follows_from_type(schema, value)))
}

/// Whether every number that a schema takes is a multiple of `step`.
fn is_always_multiple(schema: Schema, step: &Value) -> bool {
    follows_from_type(schema, step) || is_multiple(&schema["multipleOf"], step)
}

fn follows_from_type(schema: Schema, step: &Value) -> bool {
    schema.type_name() == Some("integer") && is_multiple(&1.into(), step)
}

/// Allows for rounding, by which `0.3 / 0.1` is not quite 3.
fn is_multiple(number: &Value, step: &Value) -> bool {
    let ratio = number.as_f64().zip(step.as_f64()).map(|(number, step)| number / step);
    ratio.is_some_and(|ratio| (ratio - ratio.round()).abs() <= ratio.abs() * 1e-12)
}

/// Whether a schema takes one of the choices of another. Patterns and formats are not tried.
pub fn takes(schema: Schema, value: &Value) -> bool {
    if let Some(choices) = schema.choices() {
        return choices.contains(value);
    }
    let is_within = |bounds: [Bound; 2], size: Option<f64>| {
        bounds.iter().all(|bound| bound.tightness(schema) <= size.map(|size| (size * bound.sign, false)))
    };
    match value {
        Value::String(text) => {
            takes_type(schema, Some("string")) && is_within(LENGTH, Some(text.chars().count() as f64))
        }
        Value::Number(number) => {
            takes_type(schema, Some(if number.is_f64() { "number" } else { "integer" }))
                && is_within(NUMBER, number.as_f64())
                && schema.get("multipleOf").is_none_or(|step| is_multiple(value, step))
        }
        Value::Bool(_) => takes_type(schema, Some("boolean")),
        _ => takes_type(schema, Some("null")),
    }
}

pub fn takes_type(schema: Schema, kind: Option<&str>) -> bool {
    schema.type_name().is_none_or(|taken| Some(taken) == kind || (taken, kind) == ("number", Some("integer")))
}
