//! One operation of a document, with what it inherits from its path and from the document.

use std::collections::BTreeSet;

use serde_json::Value;

use super::error::Unsupported;
use super::lazy::LazyJson;
use crate::recipe::design::{MAX_ARGUMENTS, Method};
use crate::recipe::import::prose::{plain, says, sentences, shortened};
use crate::recipe::import::schema::{MergedSchema, ReferenceRoot};
use crate::recipe::import::{Effect, Endpoint, SchemaError};
use crate::recipe::text::{cut, tidy};

const SUMMARY_LENGTH: usize = 120;
const DESCRIPTION_LENGTH: usize = 600;
/// Many paths can refer to one operation, so what a listing copies of it is bounded.
const ID_LENGTH: usize = 250;
const MAX_TAGS: usize = 10;
/// Real documents have one or two references in a row.
const MAX_REFERENCES: usize = 32;

#[derive(Clone, Copy)]
pub struct Operation<'a> {
    pub document: &'a LazyJson,
    pub endpoint: &'a Endpoint,
    pub path_item: &'a LazyJson,
    pub fields: &'a LazyJson,
}

impl<'a> Operation<'a> {
    pub fn id(self) -> &'a str {
        cut(text(self.fields.get("operationId")), ID_LENGTH)
    }

    pub fn method(self) -> Result<Method, Unsupported> {
        let method = Method::ALL.iter().find(|method| method.label() == self.endpoint.method);
        method.copied().ok_or_else(|| Unsupported::Method(self.endpoint.method.clone()))
    }

    pub fn effect(self) -> Effect {
        match self.method() {
            Ok(Method::Get | Method::Head | Method::Options) => Effect::Reads,
            Ok(Method::Post | Method::Put | Method::Patch) => Effect::Writes,
            Ok(Method::Delete) => Effect::Deletes,
            Err(_) => Effect::Unknown,
        }
    }

    pub fn tags(self) -> Vec<String> {
        list(self.fields.get("tags")).iter().take(MAX_TAGS).map(|tag| tidy(cut(text(tag), ID_LENGTH))).collect()
    }

    pub fn summary(self) -> String {
        let mut texts = ["summary", "description"].into_iter().map(|key| text(self.inherited(key)));
        plain(texts.find(|text| !text.is_empty()).unwrap_or_default(), SUMMARY_LENGTH)
    }

    pub fn description(self) -> String {
        let [summary, details] =
            ["summary", "description"].map(|key| plain(text(self.inherited(key)), DESCRIPTION_LENGTH));
        let warning = if *self.fields.get("deprecated") == true { "Deprecated." } else { "" };
        // A description often opens by repeating the summary.
        let summary = if says(cut(&details, summary.len() + 10), &summary) { "" } else { &summary };
        let endpoint = if summary.is_empty() && details.is_empty() { self.endpoint.to_string() } else { String::new() };
        shortened(&sentences([warning, summary, &details, &tidy(&endpoint)]), DESCRIPTION_LENGTH)
    }

    /// A field of the operation, or else of its path, or else of the document.
    pub fn inherited(self, key: &str) -> &'a Value {
        let mut values = [self.fields, self.path_item, self.document].into_iter().map(|owner| owner.get(key));
        values.find(|value| !value.is_null()).unwrap_or(&Value::Null)
    }

    /// The operation's parameters, after those of its path that it does not override.
    pub fn parameters(self) -> Result<Vec<&'a Value>, Unsupported> {
        let (mut parameters, mut seen) = (Vec::new(), BTreeSet::new());
        for owner in [self.fields, self.path_item] {
            let listed = list(readable(owner, "parameters")?);
            if listed.len() > MAX_ARGUMENTS {
                return Err(SchemaError::TooManyProperties(self.endpoint.to_string()).into());
            }
            let mut own: Vec<&Value> = listed.iter().map(|it| self.resolve(it)).collect::<Result<_, _>>()?;
            own.retain(|parameter| {
                let (location, name) = (text(&parameter["in"]), text(&parameter["name"]));
                seen.insert((location, if location == "header" { name.to_ascii_lowercase() } else { name.into() }))
            });
            parameters.splice(..0, own);
        }
        Ok(parameters)
    }

    pub fn request_body(self) -> Result<&'a Value, Unsupported> {
        self.resolve(readable(self.fields, "requestBody")?)
    }

    /// What a Reference Object stands for. Any other value stands for itself.
    pub fn resolve(self, mut value: &'a Value) -> Result<&'a Value, Unsupported> {
        for _ in 0..MAX_REFERENCES {
            let Some(reference) = value["$ref"].as_str() else { return Ok(value) };
            value = self.document.target(reference).ok_or_else(|| Unsupported::BrokenReference(reference.into()))?;
        }
        Err(Unsupported::CircularReference(text(&value["$ref"]).into()))
    }

    pub fn schema(self, schema: &'a Value) -> MergedSchema<'a> {
        MergedSchema::new(&[schema], self.document)
    }
}

/// A field that the request would be wrong without.
fn readable<'a>(owner: &'a LazyJson, key: &str) -> Result<&'a Value, Unsupported> {
    owner.member(key).map_or(Some(&Value::Null), LazyJson::value).ok_or(Unsupported::Unreadable)
}

/// Empty for anything but a string.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Empty for anything but a list.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Empty for anything but an object.
pub fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, member)| (key.as_str(), member))
}

/// The text of a string, a number or a boolean. YAML makes numbers of versions and ports.
pub fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
