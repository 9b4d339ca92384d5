//! The type of an argument, and which values it accepts.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde_json::{Map, Number, Value};

use crate::calendar;
use crate::recipe::design::Others;
use crate::recipe::pattern::Pattern;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub fields: Vec<Field>,
    pub others: Others,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// As the LLM spells it.
    pub name: String,
    /// As Python spells it.
    pub attribute: String,
    /// As a request spells it.
    pub api_name: String,
    pub of: Type,
    /// `None` if the field is required.
    pub default: Option<Value>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Type {
    pub shape: Shape,
    pub nullable: bool,
    pub description: String,
    /// A value that it accepts, if one was given or can be generated.
    pub example: Option<Value>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Shape {
    Text {
        lengths: Lengths,
        pattern: Option<Pattern>,
        format: String,
    },
    Number(Numbers),
    Boolean,
    Choice(Choices),
    Date,
    List {
        lengths: Lengths,
        item: Box<Type>,
    },
    /// An object with any keys.
    Map(Box<Type>),
    Object(Model),
    OneOf(Vec<Type>),
    #[default]
    Any,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    /// In the order given, without repeats.
    pub values: Vec<Value>,
    /// The JSON of each, for looking one up.
    spellings: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lengths {
    pub min: Option<u32>,
    pub max: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers {
    pub whole: bool,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub multiple_of: Option<Number>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub number: Number,
    pub exclusive: bool,
}

impl Type {
    pub fn accepts(&self, value: &Value) -> bool {
        match (&self.shape, value) {
            (_, Value::Null) if self.nullable => true,
            (Shape::Any, _) | (Shape::Boolean, Value::Bool(_)) => true,
            (Shape::Text { lengths, pattern, .. }, Value::String(text)) => {
                lengths.accepts(text.chars().count()) && pattern.as_ref().is_none_or(|pattern| pattern.accepts(text))
            }
            (Shape::Number(numbers), Value::Number(number)) => numbers.accepts(number),
            (Shape::Choice(choices), _) => choices.spellings.contains(&value.to_string()),
            (Shape::Date, Value::String(text)) => date(text).is_some(),
            (Shape::List { lengths, item }, Value::Array(items)) => {
                lengths.accepts(items.len()) && items.iter().all(|each| item.accepts(each))
            }
            (Shape::Map(item), Value::Object(members)) => members.values().all(|each| item.accepts(each)),
            (Shape::Object(model), Value::Object(members)) => model.accepts(members),
            (Shape::OneOf(options), _) => options.iter().any(|option| option.accepts(value)),
            _ => false,
        }
    }
}

impl Model {
    pub fn required(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.default.is_none())
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    fn accepts(&self, members: &Map<String, Value>) -> bool {
        let is_accepted = |(name, value): (&String, &Value)| {
            self.field(name).map_or(self.others != Others::Refuse, |field| field.of.accepts(value))
        };
        self.required().all(|field| members.contains_key(&field.name)) && members.iter().all(is_accepted)
    }
}

impl Choices {
    pub fn new(mut values: Vec<Value>) -> Self {
        let mut spellings = BTreeSet::new();
        values.retain(|value| spellings.insert(value.to_string()));
        Self { values, spellings }
    }
}

impl Lengths {
    pub fn minimum(self) -> usize {
        self.min.map_or(0, |min| min as usize)
    }

    pub fn maximum(self) -> usize {
        self.max.map_or(usize::MAX, |max| max as usize)
    }

    fn accepts(self, length: usize) -> bool {
        (self.minimum()..=self.maximum()).contains(&length)
    }
}

impl Numbers {
    pub fn accepts(&self, number: &Number) -> bool {
        let is_within = |bound: &Option<Bound>, side| {
            bound.as_ref().is_none_or(|bound| match compare(number, &bound.number) {
                Ordering::Equal => !bound.exclusive,
                order => order == side,
            })
        };
        !(self.whole && number.is_f64())
            && is_within(&self.min, Ordering::Greater)
            && is_within(&self.max, Ordering::Less)
            && self.multiple_of.as_ref().is_none_or(|step| is_multiple(number, step))
    }
}

pub fn as_float(number: &Number) -> f64 {
    number.as_f64().unwrap_or_default()
}

pub fn compare(a: &Number, b: &Number) -> Ordering {
    match (a.as_i128(), b.as_i128()) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => as_float(a).total_cmp(&as_float(b)),
    }
}

fn is_multiple(number: &Number, step: &Number) -> bool {
    if let (Some(number), Some(step)) = (number.as_i128(), step.as_i128()) {
        return number % step == 0;
    }
    let (number, step) = (as_float(number), as_float(step));
    ((number / step).round() * step - number).abs() < 1e-10
}

/// The year, month and day of a real date written as `2030-01-31`.
pub fn date(text: &str) -> Option<[u32; 3]> {
    let has_shape = text.len() == 10
        && text.bytes().enumerate().all(|(at, b)| if at == 4 || at == 7 { b == b'-' } else { b.is_ascii_digit() });
    if !has_shape {
        return None;
    }
    let date = [text[..4].parse().ok()?, text[5..7].parse().ok()?, text[8..].parse().ok()?];
    calendar::has_date(date).then_some(date)
}
