//! Keeps the list of what was not carried over, and stops an import that grows without end.

use serde_json::Value;

use super::schema::{Place, Schema};
use crate::finding::words::quoted;
use crate::recipe::design::MAX_DEPTH;

/// References multiply, so the work is counted: this much for each schema, and one for each byte or member in it.
const SCHEMA_COST: usize = 100;
const MAX_COST: usize = 6_000_000;

const UNENFORCED: &str = "additionalItems contains dependencies dependentRequired dependentSchemas if maxProperties \
    minProperties not patternProperties prefixItems propertyNames unevaluatedItems uniqueItems";

#[derive(Default)]
pub struct Ledger {
    pub notes: Vec<String>,
    cost: usize,
}

impl Ledger {
    pub fn note(&mut self, place: &Place, message: &str) {
        let note = format!("{}: {message}", quoted(place.name));
        self.charge(note.len());
        if self.notes.last() != Some(&note) {
            self.notes.push(note);
        }
    }

    pub fn charge(&mut self, cost: usize) {
        self.cost = self.cost.saturating_add(cost);
    }

    /// To be called before any work on a schema.
    pub fn enter(&mut self, schema: &Schema, place: &Place) -> Result<(), String> {
        let size = |value: &Value| match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.len(),
            _ => 1,
        };
        self.charge(SCHEMA_COST * schema.layers.len().max(1) + place.name.len());
        self.charge(schema.layers.iter().flat_map(|layer| layer.values()).map(size).sum());
        if self.cost > MAX_COST {
            return Err("These definitions grow too large once their references are followed.".into());
        }
        // An alternative that collapses into its argument takes no depth in the end, so the design has the last word.
        if place.depth > 3 * MAX_DEPTH {
            return Err(format!(
                "{}: lists, objects and alternatives nest at most {MAX_DEPTH} deep.",
                quoted(place.name)
            ));
        }
        for reference in &schema.lost {
            self.note(place, &format!("{} cannot be followed, so its rules were left out.", quoted(reference)));
        }
        Ok(())
    }

    /// Lists the keywords that no argument can express, and those whose values make no sense.
    pub fn note_left_out(&mut self, schema: &Schema, place: &Place) {
        for (keyword, value) in schema.layers.iter().copied().flatten() {
            if *value != false && UNENFORCED.split_ascii_whitespace().any(|listed| listed == keyword) {
                self.note(place, &format!("`{keyword}` is not enforced."));
            } else if let Some(wanted) = wanted_instead(keyword, value).filter(|_| !value.is_null()) {
                self.note(place, &format!("`{keyword}` was left out, because it is not {wanted}."));
            }
        }
    }
}

fn wanted_instead(keyword: &str, value: &Value) -> Option<&'static str> {
    let (is_right, wanted) = match keyword {
        "minimum" | "maximum" | "minLength" | "maxLength" | "minItems" | "maxItems" => (value.is_number(), "a number"),
        "exclusiveMinimum" | "exclusiveMaximum" => (value.is_number() || value.is_boolean(), "a number"),
        "pattern" | "description" | "$ref" => (value.is_string(), "a text"),
        "enum" | "allOf" | "anyOf" | "oneOf" => (value.is_array(), "a list"),
        "required" => (value.is_array() || value.is_boolean(), "a list"),
        "properties" => (value.is_object(), "an object"),
        _ => return None,
    };
    (!is_right).then_some(wanted)
}
