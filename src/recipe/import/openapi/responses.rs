//! What an operation answers with: its media type, and a sample in which the author ticks the fields to keep.

use serde_json::{Map, Value};

use super::error::Unsupported;
use super::media::Media;
use super::operation::{Operation, list, members};
use crate::credentials;
use crate::recipe::design::Parameter;
use crate::recipe::import::schema::{MergedSchema, Trail};
use crate::recipe::text::cut;

/// A sample is stored with its tool, so it is kept small.
const MAX_SAMPLE_BYTES: usize = 20_000;
const MAX_SAMPLE_VALUES: usize = 500;
const MAX_SAMPLE_DEPTH: usize = 10;
const MAX_ITEMS: usize = 2;
const MAX_TEXT_LENGTH: usize = 200;
/// How many members of a union give their fields.
const MAX_ALTERNATIVES: usize = 4;

/// The header that asks for a successful answer, if the client's usual `application/json` is not one.
pub fn accept_header(operation: Operation) -> Result<Option<Parameter>, Unsupported> {
    let Some((media_type, _)) = preferred_content(operation) else { return Ok(None) };
    match Media::of(media_type) {
        Media::Binary if !operation.effect().writes() => Err(Unsupported::Download(media_type.into())),
        Media::Json | Media::Wildcard => Ok(None),
        _ => Ok(media_type.is_ascii().then(|| Parameter {
            name: "Accept".into(),
            value: media_type.into(),
            setting: None,
        })),
    }
}

/// The document's example as JSON text, with the fields that only the schema has. Empty if there is neither.
pub fn sample(operation: Operation) -> String {
    let content = preferred_content(operation).filter(|(media_type, _)| Media::of(media_type).is_json());
    let Some((media_type, media)) = content else { return String::new() };
    let schema = operation.schema(&media["schema"]);
    let made_up = made_up(&schema);
    let named = members(&media["examples"]).find_map(|(_, it)| operation.resolve(it).ok()?.get("value"));
    let example = media.get("example").or(media["examples"].get(media_type)).or(named).or(schema.example());
    let samples = example.map(|example| merged(abridged(example), made_up.clone())).into_iter().chain([made_up]);
    let samples = samples
        .filter(|sample| members(sample).next().is_some() || !list(sample).is_empty())
        .map(|sample| sample.to_string());
    // An example of a key would be reported as a leak, once the recipe is in the project.
    let is_usable =
        |json: &String| json.len() <= MAX_SAMPLE_BYTES && credentials::find("", json.as_bytes(), &[]).is_empty();
    samples.into_iter().find(is_usable).unwrap_or_default()
}

/// The best media type among the successful responses, with the object that holds its schema and examples.
fn preferred_content(operation: Operation<'_>) -> Option<(&str, &Value)> {
    let responses = operation.fields.get("responses");
    let mut successes = Vec::from_iter(members(responses).filter(|(status, _)| status.starts_with('2')));
    successes.extend(responses.get("default").filter(|_| successes.is_empty()).map(|response| ("", response)));
    let produces = list(operation.inherited("produces"));
    let mut options = Vec::new();
    for response in successes.into_iter().filter_map(|(_, response)| operation.resolve(response).ok()) {
        options.extend(members(&response["content"]));
        if response.get("schema").or(response.get("examples")).is_some() {
            options.extend(produces.iter().filter_map(Value::as_str).map(|media_type| (media_type, response)));
            options.extend(produces.is_empty().then_some(("application/json", response)));
        }
    }
    options.into_iter().min_by_key(|(media_type, _)| Media::of(media_type))
}

/// A value with the schema's fields, down to the depth that still fits.
fn made_up(schema: &MergedSchema) -> Value {
    let mut best = Value::Null;
    for levels in 1..MAX_SAMPLE_DEPTH {
        let mut maker = SampleMaker { levels, values_left: MAX_SAMPLE_VALUES, has_stopped_early: false };
        let value = maker.value(schema, &Trail::new("", 0));
        if maker.values_left > 0 || levels == 1 {
            best = value;
        }
        if maker.values_left == 0 || !maker.has_stopped_early {
            break;
        }
    }
    best
}

struct SampleMaker {
    /// How many objects deep to go.
    levels: usize,
    values_left: usize,
    has_stopped_early: bool,
}

impl SampleMaker {
    fn value(&mut self, schema: &MergedSchema, trail: &Trail) -> Value {
        self.values_left = self.values_left.saturating_sub(1);
        if self.values_left == 0 || trail.depth > 2 * MAX_SAMPLE_DEPTH {
            return Value::Null;
        }
        if let Some(alternatives) = schema.alternatives() {
            let mut value = Value::Null;
            for alternative in alternatives.take(MAX_ALTERNATIVES) {
                if value.is_null() || value.is_object() {
                    value = merged(value, self.value(&alternative.whole, &trail.alternative()));
                }
            }
            return value;
        }
        match schema.types().into_iter().find(|&name| name != "null") {
            Some("array") if trail.repeats(schema) => Value::Array(Vec::new()),
            Some("array") => vec![self.value(&schema.items(), &trail.item(schema, ""))].into(),
            Some("object") => self.object(schema, trail).into(),
            Some("integer" | "number") => schema.example().filter(|it| it.is_number()).map_or(1.into(), Value::clone),
            Some("boolean") => true.into(),
            Some(_) => schema
                .example()
                .filter(|it| it.is_string())
                .or_else(|| schema.choices()?.first())
                .map_or_else(|| text_in(schema.text("format")).into(), abridged),
            None => Value::Null,
        }
    }

    fn object(&mut self, schema: &MergedSchema, trail: &Trail) -> Map<String, Value> {
        let mut object = Map::new();
        self.has_stopped_early |= trail.level == self.levels;
        let has_room = trail.level < self.levels && !trail.repeats(schema);
        for name in schema.names().take(if has_room { self.values_left } else { 0 }) {
            if object.contains_key(name) {
                continue;
            }
            let property = schema.merge(&schema.property(name));
            if !property.flag("writeOnly") {
                object.insert(name.into(), self.value(&property, &trail.field(schema, "")));
            }
        }
        object
    }
}

fn text_in(format: &str) -> &'static str {
    match format {
        "date-time" => "2030-01-31T12:00:00Z",
        "date" => "2030-01-31",
        "uri" | "url" => "https://example.com/",
        _ => "example",
    }
}

/// An example with short lists and strings.
fn abridged(example: &Value) -> Value {
    match example {
        Value::String(text) => cut(text, MAX_TEXT_LENGTH).into(),
        Value::Array(items) => items.iter().take(MAX_ITEMS).map(abridged).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key, abridged(member))).collect(),
        other => other.clone(),
    }
}

/// The first value, with the fields that only the second has.
fn merged(first: Value, second: Value) -> Value {
    match (first, second) {
        (Value::Object(mut first), Value::Object(second)) => {
            for (key, other) in second {
                let member = first.entry(key).or_insert(Value::Null);
                *member = merged(member.take(), other);
            }
            first.into()
        }
        (Value::Array(first), Value::Array(second)) => {
            let mut items = first.into_iter();
            let head = second.into_iter().next().map(|other| merged(items.next().unwrap_or_default(), other));
            head.into_iter().chain(items).collect()
        }
        (Value::Null, second) | (Value::String(_), second @ (Value::Array(_) | Value::Object(_))) => second,
        (first, _) => first,
    }
}
