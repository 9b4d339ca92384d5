//! Values as Pydantic writes them in a schema.

use super::calls::FIELD;
use super::node::Node;
use super::writer::{Gap, Writer};
use crate::finding::rules::code as rules;
use crate::platform::names::is_among;
use crate::python::values::{Contents, Family, Shape, Store, Value};
use crate::python::{Json, fold};

const DEPTH: usize = 32;

/// The classes whose instances Pydantic is certain to write as JSON.
const WRITABLE: &str = "str int float bool datetime.date datetime.datetime datetime.time datetime.timedelta \
    decimal.Decimal uuid.UUID pathlib.Path";

pub enum NotJson {
    /// Pydantic cannot write it either.
    Never,
    /// Pydantic may or may not be able to write it.
    Unsure,
    /// Pydantic can write it, but its content is not known.
    Unknown,
    /// Pydantic keeps infinity or NaN, which JSON lacks.
    NotFinite,
    Reported,
}

pub fn to_json<'a>(store: &Store<'a>, value: Value<'a>, depth: usize) -> Result<Json, NotJson> {
    if !store.budget.spend(1) || !store.budget.require(depth < DEPTH) {
        return Err(NotJson::Reported);
    }
    // An item that is not known must not hide one that cannot be written.
    let all = |items: Vec<Value<'a>>| {
        let (written, faults): (Vec<_>, Vec<_>) =
            items.into_iter().map(|item| to_json(store, item, depth + 1)).partition(Result::is_ok);
        let worst = faults.into_iter().min_by_key(|fault| matches!(fault, Err(NotJson::Unknown)));
        worst.into_iter().chain(written).collect::<Result<Vec<_>, _>>()
    };
    match value {
        _ if value.is_reported() => Err(NotJson::Reported),
        Value::None => Ok(Json::Null),
        Value::Bool(flag) => Ok(flag.into()),
        Value::Int(number) => Ok(number.into()),
        Value::Float(number) if number.is_finite() => Ok(number.into()),
        Value::Float(_) => Err(NotJson::NotFinite),
        Value::Str(text) => store.budget.spend(text.len() / 8).then(|| text.into()).ok_or(NotJson::Reported),
        Value::Tuple(items) => all(items.to_vec()).map(Json::from),
        Value::Collection(dict) if dict.shape == Shape::Dict => {
            let (keys, values): (Vec<_>, Vec<_>) = dict.pairs(store).ok_or(NotJson::Unsure)?.into_iter().unzip();
            let key = |key: Value<'a>| match key.plain() {
                Value::Str(key) => Ok(key.into()),
                Value::Int(key) => Ok(key.to_string()),
                _ => Err(NotJson::Unsure),
            };
            let entries = keys.into_iter().map(key).collect::<Result<Vec<_>, _>>()?.into_iter().zip(all(values)?);
            dict.entries(store).map(|_| Json::Object(entries.collect())).ok_or(NotJson::Unknown)
        }
        Value::Collection(it) if it.shape == Shape::List || it.shape.is_set() => {
            let items = it.members(store).ok_or(NotJson::Unsure)?;
            // Pydantic sorts a set that is the whole default.
            let sorted = (it.shape.is_set() && depth == 0)
                .then(|| fold::merge_sort(items.clone(), &|a, b| store.order(*a, *b)))
                .flatten();
            let is_ordered = sorted.is_some() || it.contents() == Contents::Exact;
            Some(all(sorted.unwrap_or(items))?.into()).filter(|_| is_ordered).ok_or(NotJson::Unknown)
        }
        Value::Instance(member) if member.class.family == Family::Enum => {
            to_json(store, member.attributes.value("value").ok_or(NotJson::Unsure)?, depth + 1)
        }
        Value::Function(_) | Value::Class(_) | Value::Module(_) => Err(NotJson::Never),
        Value::Named(path) if path.starts_with("builtins.") => Err(NotJson::Never),
        Value::CallResult(call) => match (call.by, &call.arguments.positional[..]) {
            ("builtins.object" | FIELD, _) => Err(NotJson::Never),
            ("decimal.Decimal", [Value::Int(number)]) => Ok(number.to_string().into()),
            ("decimal.Decimal", [Value::Str(text)]) if is_canonical_decimal(text) => Ok((*text).into()),
            _ => fold::iso_format(value).map(Json::from).ok_or_else(|| unknown(value)),
        },
        _ => Err(unknown(value)),
    }
}

fn unknown(value: Value) -> NotJson {
    if value.outside_class().is_some_and(|class| is_among(WRITABLE, class)) {
        NotJson::Unknown
    } else {
        NotJson::Unsure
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

impl<'a> Writer<'_, 'a> {
    /// A value that must be JSON. `what` names it for a message.
    pub fn json(&mut self, value: Value<'a>, what: &str) -> Option<Json> {
        match to_json(self.store, value, 1) {
            Ok(json) => return Some(json),
            Err(NotJson::Unknown) => self.not_known(value, what),
            Err(NotJson::NotFinite) => self.not_finite(what),
            Err(NotJson::Never | NotJson::Unsure) => {
                self.unsure(format!("Pydantic may not be able to write {what} as JSON."))
            }
            Err(NotJson::Reported) => self.gap(Gap::Reported),
        };
        None
    }

    /// A default, which Pydantic leaves out of the schema if it cannot be JSON.
    pub fn default_json(&mut self, value: Value<'a>, what: &str) -> Option<Json> {
        match to_json(self.store, value, 0) {
            Ok(json) => return Some(json),
            Err(NotJson::Never) => {}
            // Inside a list or dict, Pydantic writes `null` instead.
            Err(NotJson::NotFinite) if value.as_float().is_some() => _ = self.not_finite(what),
            Err(NotJson::Unknown | NotJson::Unsure | NotJson::NotFinite) => _ = self.not_known(value, what),
            Err(NotJson::Reported) => _ = self.gap(Gap::Reported),
        }
        None
    }

    fn not_finite(&mut self, what: &str) -> Node {
        let message = format!("The schema holds `Infinity` or `NaN` as {what}, so it is not JSON.");
        let help = "Every prompt that offers this tool fails. Use a finite number, or `None` for no limit.";
        self.findings.push(self.here.finding(&rules::SCHEMA_NOT_JSON, message, help));
        self.gap(Gap::Reported)
    }
}
