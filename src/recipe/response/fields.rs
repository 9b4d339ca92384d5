//! The tree of a sample's fields, in which the author ticks those to keep.

use indexmap::IndexMap;
use serde_json::Value;

use super::trim::size;
use crate::recipe::design::Response;

#[derive(Clone, Debug, PartialEq)]
pub struct ResponseField {
    /// The keys that lead to it, passing through lists.
    pub path: Vec<String>,
    /// The name of its JSON type.
    pub kind: &'static str,
    /// The size of all its values in the sample together.
    pub characters: usize,
    pub kept: Kept,
    pub children: Vec<ResponseField>,
}

/// How much of a field is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    All,
    Some,
    None,
}

pub fn fields(sample: &Value, keep: &[Vec<String>]) -> Vec<ResponseField> {
    children(&[], &[sample], keep)
}

/// The fields of all the objects among `values`, merged.
fn children(parent: &[String], values: &[&Value], keep: &[Vec<String>]) -> Vec<ResponseField> {
    let mut by_key = IndexMap::new();
    values.iter().for_each(|value| group_by_key(value, &mut by_key));
    let field = |(key, values): (&String, Vec<&Value>)| {
        let path = [parent, std::slice::from_ref(key)].concat();
        ResponseField {
            kind: values.iter().find(|value| !value.is_null()).map_or("null", |value| type_name(value)),
            characters: values.iter().map(|value| size(value)).sum(),
            kept: kept(&path, keep),
            children: children(&path, &values, keep),
            path,
        }
    };
    by_key.into_iter().map(field).collect()
}

fn group_by_key<'a>(value: &'a Value, by_key: &mut IndexMap<&'a String, Vec<&'a Value>>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| group_by_key(item, by_key)),
        Value::Object(members) => members.iter().for_each(|(key, value)| by_key.entry(key).or_default().push(value)),
        _ => {}
    }
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "list",
        Value::Object(_) => "object",
    }
}

fn kept(path: &[String], keep: &[Vec<String>]) -> Kept {
    if keep.is_empty() || keep.iter().any(|kept| path.starts_with(kept)) {
        Kept::All
    } else if keep.iter().any(|kept| kept.starts_with(path)) {
        Kept::Some
    } else {
        Kept::None
    }
}

impl Response {
    /// Ticks or unticks a field, with all that is inside it. Unticking the last one keeps every field again.
    pub fn set_kept(&mut self, fields: &[ResponseField], path: &[String], is_kept: bool) {
        if self.keep.is_empty() {
            self.keep = fields.iter().map(|field| field.path.clone()).collect();
        }
        let ancestors = ancestors(fields, path);
        // An ancestor that is kept whole becomes a list of its children, so that one of them can change.
        for ancestor in &ancestors {
            if let Some(index) = self.keep.iter().position(|kept| *kept == ancestor.path) {
                self.keep.splice(index..=index, ancestor.children.iter().map(|child| child.path.clone()));
            }
        }
        self.keep.retain(|kept| !kept.starts_with(path));
        if is_kept {
            self.keep.push(path.into());
            ancestors.iter().rev().for_each(|ancestor| self.merge_if_all_kept(&ancestor.path, &ancestor.children));
            self.merge_if_all_kept(&[], fields);
        }
    }

    /// Keeps the parent whole, unless that would hide a choice about a field that this sample lacks.
    fn merge_if_all_kept(&mut self, parent: &[String], children: &[ResponseField]) {
        let inside = self.keep.iter().filter(|kept| kept.starts_with(parent)).count();
        if inside == children.len() && children.iter().all(|child| self.keep.contains(&child.path)) {
            self.keep.retain(|kept| !kept.starts_with(parent));
            self.keep.extend((!parent.is_empty()).then(|| parent.into()));
        }
    }
}

/// The fields on the way to `path`, outermost first.
fn ancestors<'a>(mut fields: &'a [ResponseField], path: &[String]) -> Vec<&'a ResponseField> {
    let mut ancestors = Vec::new();
    while let Some(field) = fields.iter().find(|field| field.path != path && path.starts_with(&field.path)) {
        ancestors.push(field);
        fields = &field.children;
    }
    ancestors
}
