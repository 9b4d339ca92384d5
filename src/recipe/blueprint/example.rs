//! Generates an example value for a type, for the generated tests and the README.

use serde_json::{Number, Value};

use super::shape::{Model, Numbers, Shape, as_float};
use crate::recipe::design::typed;

/// Minimum lengths multiply as lists nest, so an example's JSON is limited to about this many bytes.
const MAX_BYTES: usize = 20_000;

impl Shape {
    pub(super) fn example(&self) -> Option<Value> {
        Some(match self {
            Self::Text { lengths, .. } if lengths.minimum() > MAX_BYTES => return None,
            Self::Text { lengths, pattern: Some(pattern), .. } => {
                pattern.example(lengths.minimum(), lengths.maximum().min(MAX_BYTES))?.into()
            }
            Self::Text { lengths, format, .. } => {
                let text = text_in(format);
                text.chars()
                    .cycle()
                    .take(text.len().clamp(lengths.minimum(), lengths.maximum()))
                    .collect::<String>()
                    .into()
            }
            Self::Number(numbers) => numbers.example()?.into(),
            Self::Boolean => true.into(),
            Self::Choice(choices) => choices.values.first()?.clone(),
            Self::Date => "2030-01-31".into(),
            Self::List { lengths, item } => match (&item.example, lengths.minimum()) {
                (Some(item), 0) if lengths.maximum() > 0 => vec![item.clone()].into(),
                (_, 0) => Value::Array(Vec::new()),
                (Some(item), count) if item.to_string().len() <= MAX_BYTES / count => vec![item.clone(); count].into(),
                _ => return None,
            },
            Self::Map(item) => Value::Object(item.example.iter().map(|item| ("key".into(), item.clone())).collect()),
            Self::Object(model) => model.example()?,
            Self::OneOf(options) => options.iter().find_map(|option| option.example.clone())?,
            Self::Any => text_in("").into(),
        })
    }
}

fn text_in(format: &str) -> &'static str {
    match format {
        "date-time" => "2030-01-31T12:00:00Z",
        "time" => "12:00:00Z",
        "email" => "someone@example.com",
        "uri" | "url" => "https://example.com/",
        "uuid" => "123e4567-e89b-42d3-a456-426614174000",
        _ => "example",
    }
}

impl Model {
    /// The required fields alone.
    pub fn example(&self) -> Option<Value> {
        let members = self.required().map(|field| Some((field.name.clone(), field.of.example.clone()?)));
        members.collect::<Option<_>>().map(Value::Object)
    }
}

impl Numbers {
    fn example(&self) -> Option<Number> {
        let step = self.multiple_of.as_ref().map_or(1.0, as_float);
        let bounds = || [&self.min, &self.max].into_iter().flatten().map(|bound| &bound.number);
        let near_bounds =
            bounds().flat_map(|bound| [0.0, 1.0, -1.0].map(|n| ((as_float(bound) / step).round() + n) * step));
        let middle = bounds().map(|bound| as_float(bound) / 2.0).sum();
        let candidates = [step].into_iter().chain(near_bounds).chain([middle]).filter_map(typed::from_float);
        candidates.chain(bounds().cloned()).find(|number| self.accepts(number))
    }
}
