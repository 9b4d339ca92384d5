//! Checks a tool's arguments, down through their lists and objects.

use std::collections::BTreeSet;

use serde_json::{Number, Value};

use super::review::Review;
use super::shape::{Bound, Choices, Field, Lengths, Model, Numbers, Shape, Type, as_float, compare};
use crate::recipe::derive;
use crate::recipe::design::{Argument, ArgumentKind, MAX_ARGUMENTS, MAX_DEPTH, Others, Step, typed};
use crate::recipe::pattern::Pattern;
use crate::recipe::problem::InvalidInput;
use crate::recipe::text::{is_blank, tidy};

/// `list` is the field that holds the arguments, and `depth` is theirs.
pub fn model(list: Step, arguments: &[Argument], others: Others, depth: usize, review: &mut Review) -> Model {
    let mut fields = Vec::new();
    let mut names = BTreeSet::new();
    review.each(list, arguments, MAX_ARGUMENTS, &mut |argument, review| {
        let mut name = typed::text(&argument.name);
        if is_blank(&argument.name) {
            name = derive::numbered("argument", "_", &|name| names.contains(name));
            review.error(Step::Name, "Give the argument a name.");
        }
        let name = review.unique(Step::Name, name, &|name| names.contains(name));
        names.insert(name.clone());
        fields.push(field(name, argument, depth, review));
    });
    // Smarter validates a second time by attribute, so no attribute may be another argument's name.
    for field in fields.iter_mut().filter(|field| field.attribute != field.name) {
        field.attribute = derive::numbered(&field.attribute, "_", &|name| names.contains(name));
        names.insert(field.attribute.clone());
    }
    Model { fields, others }
}

fn field(name: String, argument: &Argument, depth: usize, review: &mut Review) -> Field {
    let problems_before = review.problems.len();
    let mut of = type_of(argument, depth, review);
    let mut default = None;
    if !argument.required {
        default = value(Step::Default, &argument.default, &of, review).or(Some(Value::Null));
        of.nullable |= default == Some(Value::Null);
    }
    if argument.required && of.example.is_none() && review.problems.len() == problems_before {
        review.error(
            Step::Example,
            "No value that fits can be generated for the tests. Give an example, or loosen the rules.",
        );
    }
    let api_name = if is_blank(&argument.api_name) { name.clone() } else { typed::text(&argument.api_name) };
    Field { attribute: derive::attribute(&name), api_name, name, of, default }
}

fn type_of(argument: &Argument, depth: usize, review: &mut Review) -> Type {
    if !review.has_room_for_part() {
        return Type { example: Some(Value::Null), ..Type::default() };
    }
    let shape = shape(argument, depth, review);
    let mut of = Type { shape, nullable: argument.nullable, description: tidy(&argument.description), example: None };
    of.example = value(Step::Example, &argument.example, &of, review).or_else(|| of.shape.example());
    review.count_example(&of);
    of
}

fn shape(argument: &Argument, depth: usize, review: &mut Review) -> Shape {
    let item = |unless_given: ArgumentKind, review: &mut Review| {
        let plain = Argument { kind: unless_given, ..Argument::default() };
        Box::new(
            review.within(Step::Item, |review| type_of(argument.item.as_deref().unwrap_or(&plain), depth + 1, review)),
        )
    };
    match argument.kind {
        ArgumentKind::Text => text(argument, review),
        ArgumentKind::Integer => Shape::Number(numbers(argument, true, review)),
        ArgumentKind::Number => Shape::Number(numbers(argument, false, review)),
        ArgumentKind::Boolean => Shape::Boolean,
        ArgumentKind::Choice => {
            review.accept(Step::Choices, choices(&argument.choices)).map_or(Shape::Any, Shape::Choice)
        }
        ArgumentKind::Date => Shape::Date,
        ArgumentKind::Any => Shape::Any,
        _ if depth > MAX_DEPTH => {
            review.error(Step::Kind, &format!("Lists, objects and alternatives nest at most {MAX_DEPTH} deep."));
            Shape::Any
        }
        ArgumentKind::List => {
            Shape::List { lengths: lengths(argument, review), item: item(ArgumentKind::Text, review) }
        }
        ArgumentKind::Object if argument.fields.is_empty() && argument.others != Others::Refuse => {
            Shape::Map(item(ArgumentKind::Any, review))
        }
        ArgumentKind::Object => {
            Shape::Object(model(Step::Fields, &argument.fields, argument.others, depth + 1, review))
        }
        ArgumentKind::OneOf => {
            let mut options = Vec::new();
            review.each(Step::Options, &argument.options, MAX_ARGUMENTS, &mut |option, review| {
                options.push(type_of(option, depth + 1, review));
            });
            if options.is_empty() {
                review.error(Step::Options, "Add the alternatives.");
                return Shape::Any;
            }
            Shape::OneOf(options)
        }
    }
}

fn text(argument: &Argument, review: &mut Review) -> Shape {
    let lengths = lengths(argument, review);
    // A space in a pattern counts, wherever it is.
    let pattern =
        (!argument.pattern.is_empty()).then(|| review.accept(Step::Pattern, Pattern::parse(&argument.pattern)));
    Shape::Text { lengths, pattern: pattern.flatten(), format: tidy(&argument.format) }
}

pub fn choices(typed: &str) -> Result<Choices, InvalidInput> {
    let listed =
        typed::list(typed).filter(|values| values.iter().all(|v| v.is_string() || v.is_number() || v.is_boolean()));
    match listed {
        None => Err(InvalidInput::new("A JSON list of choices holds only strings, numbers and booleans.")),
        Some(values) if values.is_empty() => Err(InvalidInput::new("List the choices, with commas between them.")),
        Some(values) => Ok(Choices::new(values)),
    }
}

fn lengths(argument: &Argument, review: &mut Review) -> Lengths {
    let mut length = |field, typed: &str| {
        let number = number(field, typed, review)?;
        let length = number.as_u64().and_then(|length| u32::try_from(length).ok());
        review.accept(
            field,
            length.ok_or_else(|| InvalidInput::new(format!("Give a whole number from 0 to {}.", u32::MAX))),
        )
    };
    let mut lengths = Lengths { min: length(Step::Min, &argument.min), max: length(Step::Max, &argument.max) };
    if lengths.minimum() > lengths.maximum() {
        review.error(Step::Max, "The maximum cannot be less than the minimum.");
        lengths.max = None;
    }
    lengths
}

fn numbers(argument: &Argument, whole: bool, review: &mut Review) -> Numbers {
    let mut read = |field, typed: &str, round: fn(f64) -> f64| {
        let number = number(field, typed, review)?;
        if whole && number.is_f64() {
            let rounded = typed::from_float(round(as_float(&number))).filter(|rounded| !rounded.is_f64());
            let invalid = InvalidInput::new("For an integer, give a whole number that fits in 64 bits.");
            return review.accept(field, Err(invalid.with_correction(rounded.map(|rounded| rounded.to_string()))));
        }
        Some(number)
    };
    let (low, high) = (argument.exclusive_min, argument.exclusive_max);
    let min = read(Step::Min, &argument.min, if low { f64::floor } else { f64::ceil });
    let max = read(Step::Max, &argument.max, if high { f64::ceil } else { f64::floor });
    let mut numbers = Numbers {
        whole,
        min: min.map(|number| Bound { number, exclusive: low }),
        max: max.map(|number| Bound { number, exclusive: high }),
        multiple_of: read(Step::MultipleOf, &argument.multiple_of, |_| f64::NAN),
    };
    if numbers.multiple_of.take_if(|step| as_float(step) <= 0.0).is_some() {
        review.error(Step::MultipleOf, "Give a number above 0.");
    }
    let is_below_min =
        |max: &mut Bound| numbers.min.as_ref().is_some_and(|min| compare(&max.number, &min.number).is_lt());
    if numbers.max.take_if(is_below_min).is_some() {
        review.error(Step::Max, "The maximum cannot be less than the minimum.");
    }
    numbers
}

fn number(field: Step, typed: &str, review: &mut Review) -> Option<Number> {
    if is_blank(typed) {
        return None;
    }
    review.accept(field, typed::number(typed).ok_or_else(|| InvalidInput::new("Give a number, such as 12 or 0.5.")))
}

/// Parses a default or an example in several ways, and returns the first value that the type accepts.
fn value(field: Step, typed: &str, of: &Type, review: &mut Review) -> Option<Value> {
    if is_blank(typed) {
        return None;
    }
    let readings: [fn(&str) -> Option<Value>; 5] = [
        typed::json,
        |typed| Some(tidy(typed).into()),
        |typed| typed::number(typed).map(Value::from),
        |typed| typed::boolean(typed).map(Value::from),
        |typed| typed::list(typed).map(Value::from),
    ];
    let is_quoted = typed::json(typed).is_some_and(|json| json.is_string());
    let readings = if is_quoted { &readings[..1] } else { &readings };
    let value = readings.iter().find_map(|read| read(typed).filter(|value| of.accepts(value)));
    review.accept(
        field,
        value.ok_or_else(|| InvalidInput::new(format!("The {field} must be {}.", expectation(&of.shape)))),
    )
}

fn expectation(shape: &Shape) -> &'static str {
    match shape {
        Shape::Text { .. } => "a string that fits the lengths and the pattern",
        Shape::Number(Numbers { whole: true, .. }) => "a whole number within the bounds",
        Shape::Number(_) => "a number within the bounds",
        Shape::Boolean => "true or false",
        Shape::Choice(_) => "one of the choices",
        Shape::Date => "a date, written like 2030-01-31",
        Shape::List { .. } => "a JSON list that fits the lengths and the items' type",
        Shape::Map(_) | Shape::Object(_) => "a JSON object whose values fit their types",
        Shape::OneOf(_) | Shape::Any => "a value that one of the alternatives accepts",
    }
}
