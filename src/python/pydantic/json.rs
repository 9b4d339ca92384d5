//! Values as Pydantic writes them in a schema.

use super::calls::FIELD;
use super::writer::{Gap, Writer};
use crate::python::values::{Family, Instance, Shape, Store, Value};
use crate::python::{Json, fold};

const DEPTH: usize = 32;

pub enum NotJson {
    /// Pydantic cannot write it either.
    Never,
    /// It comes from a library, and may as well be a function as data.
    Foreign,
    Unknown,
    Reported,
}

pub fn to_json<'a>(store: &Store<'a>, value: Value<'a>, depth: usize) -> Result<Json, NotJson> {
    if !store.budget.spend(1) || !store.budget.require(depth < DEPTH) {
        return Err(NotJson::Reported);
    }
    let all = |items: Vec<Value<'a>>| items.into_iter().map(|item| to_json(store, item, depth + 1)).collect();
    match value {
        Value::Broken => Err(NotJson::Reported),
        Value::None => Ok(Json::Null),
        Value::Bool(flag) => Ok(flag.into()),
        Value::Int(number) => Ok(number.into()),
        Value::Float(number) if number.is_finite() => Ok(number.into()),
        Value::Str(text) => store.budget.spend(text.len() / 8).then(|| text.into()).ok_or(NotJson::Reported),
        Value::Tuple(items) => all(items.to_vec()),
        Value::Collection(list) if list.shape == Shape::List => all(list.items(store).ok_or(NotJson::Unknown)?),
        // Pydantic sorts a set that is the whole default.
        Value::Collection(set) if set.shape.is_set() => {
            let items = set.items(store).filter(|items| depth == 0 || items.len() < 2);
            all(items.and_then(|items| fold::merge_sort(items, &|a, b| store.order(*a, *b))).ok_or(NotJson::Unknown)?)
        }
        Value::Collection(dict) => {
            let entry = |(key, value): (Value<'a>, _)| match key.plain() {
                Value::Str(key) => Ok((key.into(), to_json(store, value, depth + 1)?)),
                Value::Int(key) => Ok((key.to_string(), to_json(store, value, depth + 1)?)),
                _ => Err(NotJson::Unknown),
            };
            dict.entries(store)
                .ok_or(NotJson::Unknown)?
                .into_iter()
                .map(entry)
                .collect::<Result<_, _>>()
                .map(Json::Object)
        }
        Value::Instance(instance) => instance_json(store, instance, depth),
        Value::Function(_) | Value::Class(_) | Value::Module(_) => Err(NotJson::Never),
        Value::Named(path) if path.starts_with("builtins.") => Err(NotJson::Never),
        Value::Named(_) => Err(NotJson::Foreign),
        Value::Made(made) => match (made.by, &made.arguments.positional[..]) {
            ("builtins.object" | FIELD, _) => Err(NotJson::Never),
            ("decimal.Decimal", [Value::Int(number)]) => Ok(number.to_string().into()),
            ("decimal.Decimal", [Value::Str(text)]) if is_canonical_decimal(text) => Ok((*text).into()),
            ("pathlib.Path", [Value::Str(text)]) if is_canonical_path(text) => Ok((*text).into()),
            ("uuid.UUID", [Value::Str(text)]) if is_canonical_uuid(text) => Ok((*text).into()),
            _ => fold::iso_format(value).map(Json::from).ok_or(NotJson::Unknown),
        },
        _ => Err(NotJson::Unknown),
    }
}

fn instance_json<'a>(store: &Store<'a>, instance: &Instance<'a>, depth: usize) -> Result<Json, NotJson> {
    let attribute = |name: &str| to_json(store, instance.attributes.value(name).ok_or(NotJson::Unknown)?, depth + 1);
    match (instance.class.family, instance.class.fields()) {
        (Family::Enum, _) => attribute("value"),
        (Family::Model, Some(record))
            if record.decorators.is_empty() && instance.attributes.get(super::instances::AS_DECLARED).is_some() =>
        {
            record
                .fields
                .keys()
                .map(|name| Ok(((*name).into(), attribute(name)?)))
                .collect::<Result<_, _>>()
                .map(Json::Object)
        }
        _ => Err(NotJson::Unknown),
    }
}

/// Whether `str(Decimal(text))` is `text`.
fn is_canonical_decimal(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    is_number(whole)
        && is_number(fraction)
        && (whole == "0" || !whole.starts_with('0'))
        && !digits.starts_with("0.000000")
}

fn is_canonical_path(text: &str) -> bool {
    text == "." || text.strip_prefix('/').unwrap_or(text).split('/').all(|part| !["", "."].contains(&part))
}

fn is_canonical_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && text.bytes().all(|it| b"-0123456789abcdef".contains(&it))
}

impl<'a> Writer<'_, 'a> {
    /// A value that must be JSON. `what` names it for a message.
    pub fn json(&mut self, value: Value<'a>, what: &str) -> Option<Json> {
        match to_json(self.reader.store, value, 1) {
            Ok(json) => return Some(json),
            Err(NotJson::Unknown) => self.not_known(value, what),
            Err(NotJson::Never | NotJson::Foreign) => {
                self.unsure(format!("Pydantic may not be able to write {what} as JSON."))
            }
            Err(NotJson::Reported) => self.gap(Gap::Reported),
        };
        None
    }

    /// A default, which Pydantic leaves out of the schema if it cannot be JSON.
    pub fn default_json(&mut self, value: Value<'a>, what: &str) -> Option<Json> {
        match to_json(self.reader.store, value, 0) {
            Ok(json) => return Some(json),
            Err(NotJson::Never) => {}
            Err(NotJson::Unknown | NotJson::Foreign) => _ = self.not_known(value, what),
            Err(NotJson::Reported) => _ = self.gap(Gap::Reported),
        }
        None
    }
}
