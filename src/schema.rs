//! A read-only view of a JSON Schema, which follows its references and unions.

use std::collections::BTreeSet;
use std::ops::Deref;

use serde_json::Value;

/// Keywords whose value is a schema or a list of them, and those whose value maps names to schemas.
const SUBSCHEMAS: &str = "items prefixItems additionalProperties propertyNames contains contentSchema anyOf oneOf \
    allOf not if then else";
const NAMED_SUBSCHEMAS: &str = "properties patternProperties $defs definitions";

/// One schema of a document. It dereferences to its JSON, so `schema["type"]` reads a keyword.
#[derive(Clone, Copy)]
pub struct Schema<'a> {
    /// The document that references point into.
    root: &'a Value,
    pub json: &'a Value,
}

impl Deref for Schema<'_> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.json
    }
}

impl<'a> Schema<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self { root, json: root }
    }

    /// Another schema of the same document.
    pub fn at(self, json: &'a Value) -> Self {
        Self { json, ..self }
    }

    /// The schema under a keyword such as `items`. A missing one is `null`, which has no keywords and allows anything.
    pub fn child(self, keyword: &str) -> Self {
        self.at(&self.json[keyword])
    }

    /// The schemas under a keyword such as `prefixItems`.
    pub fn children(self, keyword: &str) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        self.json[keyword].as_array().into_iter().flatten().map(move |json| self.at(json))
    }

    /// What its `$ref` points to, if that is in the same document.
    pub fn target(self) -> Option<Self> {
        Some(self.at(self.root.pointer(self.json["$ref"].as_str()?.strip_prefix('#')?)?))
    }

    /// The members of a union, or else this schema alone, with references followed and nested unions flattened.
    pub fn alternatives(self) -> Vec<Self> {
        let (mut alternatives, mut pending, mut followed) = (Vec::new(), vec![self], BTreeSet::new());
        while let Some(schema) = pending.pop() {
            if let Some(target) = schema.target() {
                // A union may refer to itself.
                pending.extend(followed.insert(std::ptr::from_ref(target.json)).then_some(target));
            } else if let Some(keyword) = ["anyOf", "oneOf"].into_iter().find(|keyword| schema[keyword].is_array()) {
                pending.extend(schema.children(keyword).rev());
            } else {
                alternatives.push(schema);
            }
        }
        alternatives
    }

    pub fn type_name(self) -> Option<&'a str> {
        self.json["type"].as_str()
    }

    pub fn properties(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.members("properties")
    }

    pub fn property(self, name: &str) -> Option<Self> {
        self.json["properties"].get(name).map(|json| self.at(json))
    }

    pub fn requires(self, name: &str) -> bool {
        self.json["required"].as_array().is_some_and(|names| names.iter().any(|required| required == name))
    }

    /// The only values that it allows, if it lists them.
    pub fn choices(self) -> Option<&'a [Value]> {
        self.json["enum"].as_array().map(Vec::as_slice).or(self.json.get("const").map(std::slice::from_ref))
    }

    /// This schema and all that are written inside it, each with the name of the nearest property or definition.
    pub fn descendants(self) -> Vec<(Option<&'a str>, Self)> {
        let (mut found, mut pending) = (Vec::new(), vec![(None, self)]);
        while let Some((name, schema)) = pending.pop() {
            found.push((name, schema));
            for inner in SUBSCHEMAS.split(' ').filter_map(|keyword| schema.json.get(keyword)) {
                let listed = inner.as_array().map_or(std::slice::from_ref(inner), Vec::as_slice);
                pending.extend(listed.iter().map(|json| (name, self.at(json))));
            }
            let members = NAMED_SUBSCHEMAS.split(' ').flat_map(|keyword| schema.members(keyword));
            pending.extend(members.map(|(name, member)| (Some(name), member)));
        }
        found.reverse();
        found
    }

    fn members(self, keyword: &'static str) -> impl Iterator<Item = (&'a str, Self)> {
        self.json[keyword].as_object().into_iter().flatten().map(move |(name, json)| (name.as_str(), self.at(json)))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn alternatives_are_flattened_in_order_even_if_a_union_holds_itself() {
        let document = json!({
            "anyOf": [{ "type": "integer" }, { "$ref": "#/$defs/Text" }, { "type": "null" }],
            "$defs": { "Text": { "oneOf": [{ "type": "string" }, { "$ref": "#/$defs/Text" }] } },
        });
        let types: Vec<_> = Schema::new(&document).alternatives().into_iter().filter_map(Schema::type_name).collect();
        assert_eq!(types, ["integer", "string", "null"]);
    }
}
