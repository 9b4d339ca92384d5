//! `Annotated` metadata and the constraints of `Field`, applied as Pydantic applies them.

use super::calls::FIELD;
use super::decorators::passed_count;
use super::node::{Kind, Node, has_reference};
use super::writer::{Gap, Validator, Writer};
use crate::finding::rules::code as rules;
use crate::platform::names::is_among;
use crate::platform::pattern::{self, PatternError};
use crate::python::patterns::Validity;
use crate::python::problem::{PYDANTIC_ERROR, Problem};
use crate::python::values::{Arguments, Family, Value, last_part};
use crate::python::{Json, JsonMap, patterns, tables};

pub const BOUNDS: [(&str, &str); 5] = [
    ("gt", "exclusiveMinimum"),
    ("ge", "minimum"),
    ("lt", "exclusiveMaximum"),
    ("le", "maximum"),
    ("multiple_of", "multipleOf"),
];
const TEXT_OPTIONS: [&str; 5] = ["strip_whitespace", "to_lower", "to_upper", "coerce_numbers_to_str", "ascii_only"];

/// The built-in functions that Pydantic is known to take as a validator or a serializer.
const BUILT_IN_CONVERTERS: &str = "str int float list sorted abs str.lower str.upper str.strip str.title str.casefold";

impl<'a> Writer<'_, 'a> {
    /// `Annotated[...]` inside another type.
    pub fn annotated(&mut self, inner: Value<'a>, metadata: &[Value<'a>]) -> Node {
        let fields = || metadata.iter().filter_map(|it| it.result_of(FIELD)).map(|field| &field.arguments);
        let mut node = self.discriminated(inner, fields().find_map(|it| it.keyword("discriminator")));
        for item in metadata {
            node = self.apply(node, *item);
            let Some(field) = item.result_of(FIELD).map(|field| &field.arguments) else { continue };
            let notes = self.notes(field);
            // These write their schemas themselves, and move or drop the notes.
            let is_self_written = inner.as_class().is_some_and(|class| class.family == Family::Enum)
                || inner.path().and_then(tables::leaf_type).is_some_and(|(kind, _)| *kind == "function-plain");
            if field.keyword("default").or(field.keyword("default_factory")).is_some()
                || is_self_written && !notes.is_empty()
                || node.kind != Kind::Str && notes.keys().any(|key| node.json.contains_key(key))
            {
                return self.unknown("Reading does not follow this use of `Field` inside another type.");
            }
            node.notes.extend(notes);
        }
        node
    }

    /// What a `Field` says about itself: its title, description, examples and extras.
    pub fn notes(&mut self, field: &Arguments<'a>) -> JsonMap {
        let mut notes = JsonMap::new();
        let given = |name| field.keyword(name).filter(|it| !matches!(it, Value::None));
        for name in ["title", "description", "examples"] {
            let json = given(name).and_then(|it| self.json(it, &format!("the `{name}` of this field")));
            notes.extend(json.map(|it| (name.into(), it)));
        }
        match given("deprecated") {
            None | Some(Value::Bool(false)) => {}
            Some(Value::Bool(true) | Value::Str(_)) => _ = notes.insert("deprecated".into(), true.into()),
            Some(_) => _ = self.unsure("Reading cannot tell whether this field is deprecated."),
        }
        if given("field_title_generator").is_some() {
            self.unsure("Reading does not follow `field_title_generator`.");
        }
        notes.extend(given("json_schema_extra").map(|it| self.extra(it)).unwrap_or_default());
        notes
    }

    /// A `json_schema_extra`.
    pub fn extra(&mut self, extra: Value<'a>) -> JsonMap {
        if !matches!(extra, Value::Reported) && extra.builtin_type() != Some("dict") {
            self.unsure("Reading follows `json_schema_extra` only when it is a dict.");
        } else if let Some(Json::Object(extra)) = self.json(extra, "`json_schema_extra`") {
            if !has_reference(&extra) {
                return extra;
            }
            self.unsure("Reading does not follow a `$ref` in `json_schema_extra`.");
        }
        JsonMap::new()
    }

    /// Applies one item of metadata.
    pub fn apply(&mut self, node: Node, item: Value<'a>) -> Node {
        match item {
            Value::Reported => self.gap(Gap::Reported),
            Value::CallResult(call) => match call.by {
                FIELD => {
                    call.arguments.keywords.iter().fold(node, |node, (name, value)| self.constrain(node, name, *value))
                }
                "pydantic.Strict" => self.constrain(node, "strict", Value::Bool(true)),
                by if call.class == "metadata"
                    && let Some(function) =
                        call.arguments.get(0, "func").filter(|_| by != "pydantic.WithJsonSchema") =>
                {
                    self.convert(node, last_part(by), function)
                }
                "annotated_types.doc" => node,
                "pydantic.WithJsonSchema" => {
                    call.arguments.values().for_each(|schema| _ = self.extra(schema));
                    self.unknown(format!("Reading does not follow what `{}` does to the schema.", last_part(call.by)))
                }
                by => self.unsure(format!("Reading does not follow `{}` in `Annotated`.", last_part(by))),
            },
            Value::Instance(it)
                if ["__get_pydantic_core_schema__", "__get_pydantic_json_schema__"]
                    .iter()
                    .all(|hook| it.class.lacks(hook)) =>
            {
                node
            }
            _ if item.builtin_type().is_some() || matches!(item, Value::Function(_)) => node,
            _ => self.unsure("Reading cannot tell what this part of `Annotated` does."),
        }
    }

    /// Applies a validator or a serializer.
    fn convert(&mut self, node: Node, kind: &str, function: Value<'a>) -> Node {
        let least = if kind.starts_with("Wrap") { 2 } else { 1 };
        match function {
            Value::Function(own) if (least..=least + 1).contains(&passed_count(own, false)) => {
                if kind.ends_with("Serializer") {
                    self.check_result_type(own, false)
                } else {
                    self.validators.push(Validator { function: own, is_early: kind != "AfterValidator" })
                }
            }
            Value::Named(path)
                if least == 1 && path.strip_prefix("builtins.").is_some_and(|it| is_among(BUILT_IN_CONVERTERS, it)) => {
            }
            _ => return self.unsure(format!("Pydantic may not accept the parameters of {}.", function.describe())),
        }
        match kind {
            "PlainValidator" => self.unknown("Reading does not follow what `PlainValidator` does to the schema."),
            "PlainSerializer" | "WrapSerializer" => node,
            _ => node.wrap(),
        }
    }

    fn constrain(&mut self, mut node: Node, name: &str, value: Value<'a>) -> Node {
        let bound = BOUNDS.iter().find(|(bound, _)| *bound == name).map(|(_, key)| *key);
        let is_length = matches!(name, "min_length" | "max_length");
        let is_other = is_among("pattern strict allow_inf_nan max_digits decimal_places union_mode fail_fast", name);
        if matches!(value, Value::None) || !(bound.is_some() || is_length || is_other || TEXT_OPTIONS.contains(&name)) {
            return node;
        }
        if matches!(value, Value::Reported) {
            return self.gap(Gap::Reported);
        }
        let pattern = (name == "pattern").then(|| self.pattern(value)).flatten();
        let suits_any_type = pattern.is_some() || name != "multiple_of" && matches!(value, Value::Int(0..));
        let is_secret = node.json.contains_key("writeOnly");
        let refusal = || Problem::in_model(format!("Pydantic cannot apply `{name}` to this type."), "Remove it.");
        match (name, node.kind) {
            (_, Kind::Missing | Kind::Reference) if is_other && name != "pattern" => return self.may_not_apply(name),
            (_, Kind::Scalar) if name != "strict" && !(is_length && is_secret) => return self.may_not_apply(name),
            (_, Kind::Missing | Kind::Reference) if !self.gaps.is_empty() => {}
            (_, Kind::Missing | Kind::Reference) if !suits_any_type => return self.may_not_apply(name),
            (_, Kind::Missing | Kind::Reference) => {
                return self.unknown(format!("Reading does not follow `{name}` on this type."));
            }
            _ if (["strict", "allow_inf_nan", "fail_fast"].contains(&name) || TEXT_OPTIONS.contains(&name))
                && !matches!(value, Value::Bool(_)) =>
            {
                return self.unsure(format!("`{name}` should be `True` or `False`."));
            }
            _ if let Some(key) = bound => return self.bound(node, name, key, value),
            _ if is_length => return self.length(node, name, value),
            ("pattern", Kind::Str) => node.json.extend(pattern.map(|pattern| ("pattern".into(), pattern.into()))),
            (_, Kind::Str) if TEXT_OPTIONS.contains(&name) => {}
            _ if name == "pattern" || TEXT_OPTIONS.contains(&name) => node.kind = Kind::Wrapped,
            ("strict", Kind::Union | Kind::Loose) => return self.invalid(refusal()),
            ("strict", Kind::Wrapped | Kind::WrappedList) => return self.may_not_apply(name),
            ("strict", _)
            | ("allow_inf_nan", Kind::Float | Kind::Decimal)
            | ("fail_fast", Kind::List | Kind::Array | Kind::Dict) => {}
            ("union_mode", Kind::Union) if matches!(value, Value::Str("smart" | "left_to_right")) => {}
            ("max_digits" | "decimal_places", Kind::Decimal) if matches!(value, Value::Int(0..)) => {}
            ("max_digits" | "decimal_places", _) if let Value::Int(digits @ 0..) = value => {
                node.check_afterward(name, digits.into())
            }
            ("allow_inf_nan", _) if matches!(value, Value::Bool(false)) => node.hide_kind(),
            _ => return self.unsure(format!("Pydantic may not accept this `{name}`.")),
        }
        node
    }

    fn may_not_apply(&mut self, constraint: &str) -> Node {
        self.unsure(format!("Pydantic may not be able to apply `{constraint}` to this type."))
    }

    fn bound(&mut self, mut node: Node, name: &str, key: &str, value: Value<'a>) -> Node {
        let decimal = value.result_of("decimal.Decimal").and_then(|it| it.arguments.get(0, "value"));
        let decimal = decimal.and_then(|it| it.as_float().or_else(|| it.as_str()?.parse().ok()));
        let finite = decimal.filter(|it| it.is_finite());
        let number = match value {
            Value::Int(number) => Some(Json::from(number)),
            Value::Float(number) if number.is_finite() => Some(number.into()),
            _ => None,
        };
        let is_some_number = value.is_vague()
            && (value.outside_class() == Some("int")
                || (node.kind, value.outside_class()) == (Kind::Float, Some("float")));
        match (node.kind, value, number) {
            (Kind::Int | Kind::Float, ..) if name != "multiple_of" && is_some_number => {
                return self.not_known(value, &format!("the `{name}` of this field"));
            }
            _ if name == "multiple_of" && decimal.or(value.as_float()).is_some_and(|it| it <= 0.0) => {
                return self.unsure("Pydantic takes only a positive `multiple_of`.");
            }
            (Kind::Int, Value::Float(number), Some(_)) if number.fract() != 0.0 => {
                let message = format!("The `{name}` of an `int` must be a whole number.");
                return self.invalid(Problem::in_model(message, "Make the field a `float`."));
            }
            (Kind::Float, Value::Float(number), _) if number.is_infinite() => _ = node.json.shift_remove(key),
            (Kind::Int | Kind::Float, _, Some(number)) => _ = node.json.insert(key.into(), number),
            (Kind::Decimal, _, number) if let Some(number) = finite.or(number.as_ref().and_then(Json::as_f64)) => {
                node.json["anyOf"][0][key] = number.into();
            }
            (Kind::Temporal, Value::CallResult(call), _)
                if name != "multiple_of" && temporal_format(call.by).is_some_and(|it| node.json["format"] == it) => {}
            (Kind::Temporal | Kind::Decimal, ..) | (.., None) => {
                return self.unsure(format!("Pydantic may not accept this `{name}`."));
            }
            (.., Some(number)) => node.check_afterward(name, number),
        }
        node
    }

    fn length(&mut self, mut node: Node, name: &str, value: Value<'a>) -> Node {
        let length = match value {
            Value::Int(length @ 0..) => Json::from(length),
            _ => return self.unsure(format!("`{name}` should be a whole number, and Pydantic may not accept this.")),
        };
        let key = |what: &str| format!("{}{what}", &name[..3]);
        match node.kind {
            Kind::Str | Kind::Bytes => _ = node.json.insert(key("Length"), length),
            Kind::List | Kind::Array => _ = node.json.insert(key("Items"), length),
            Kind::Dict => _ = node.json.insert(key("Properties"), length),
            Kind::WrappedList => node.check_afterward(&key("Items"), length),
            _ => node.check_afterward(&key("Length"), length),
        }
        node
    }

    /// The text of a pattern, if Pydantic accepts it.
    fn pattern(&mut self, value: Value<'a>) -> Option<&'a str> {
        let compiled = value.result_of("re.compile").and_then(|it| it.arguments.get(0, "pattern"));
        let Some(text) = compiled.unwrap_or(value).as_str() else {
            self.unsure("Reading cannot work out this pattern, which Pydantic may refuse.");
            return None;
        };
        self.store.budget.spend(text.len() / 2);
        let verdict = match self.option("regex_engine") {
            _ if compiled.is_some() => Validity::Accepted,
            Some(Value::Str("python-re")) => patterns::judge(text, false),
            None | Some(Value::Str("rust-regex")) => judge_rust_regex(text),
            Some(_) => Validity::Unsure,
        };
        match verdict {
            Validity::Accepted => return Some(text),
            Validity::Refused(problem) => self.invalid(problem),
            Validity::Unsure => self.unsure("Pydantic may not be able to compile this pattern."),
        };
        None
    }
}

/// The schema's format for the type of which a call gives a value.
fn temporal_format(call: &str) -> Option<&'static str> {
    Some(match call {
        "datetime.date" | "datetime.date.today" => "date",
        "datetime.datetime" | "datetime.datetime.now" => "date-time",
        "datetime.time" => "time",
        "datetime.timedelta" => "duration",
        _ => return None,
    })
}

/// Whether Pydantic's default engine can compile the `pattern` of a field.
fn judge_rust_regex(text: &str) -> Validity {
    let Err(error) = pattern::parse(text) else { return Validity::Accepted };
    let help = match error {
        PatternError::Syntax(_) => {
            "Pydantic's patterns are simpler than those of `re`. Correct it, or check in a `field_validator`."
        }
        PatternError::TooLarge => "Write `+` instead of a count, and give the field a `max_length`.",
        PatternError::MaybeTooLarge | PatternError::UnusualUnicode => return Validity::Unsure,
    };
    Validity::Refused(Problem::new(PYDANTIC_ERROR, &rules::PATTERN_INVALID, error.to_string(), help))
}
