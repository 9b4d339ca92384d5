//! Arguments that do not survive Smarter's dump to JSON and its second validation.

use super::decorators::is_early;
use super::writer::Writer;
use crate::finding::rules::code as rules;
use crate::finding::{Edit, Finding};
use crate::platform::pattern::is_too_short;
use crate::python::values::{Arguments, CallResult, Class, Family, Field, Record, Value, first_part, last_part};
use crate::python::{Json, JsonMap};

const TWICE: &str = "Smarter validates the arguments, dumps them as JSON and validates them again";

/// A field as its class declares it.
pub struct Declared<'d, 'a> {
    pub name: &'a str,
    pub field: &'d Field<'a>,
    /// Its type, with any `Annotated` around it.
    pub written: Value<'a>,
    /// The keywords of its `Field`.
    pub info: &'d Arguments<'a>,
    /// The schema of its type and constraints, with its default.
    pub schema: &'d JsonMap,
}

impl<'a> Writer<'_, 'a> {
    pub fn check_round_trip(&mut self, class: &'a Class<'a>, declared: &Declared<'_, 'a>) {
        let Declared { name, written, info, .. } = *declared;
        let decorators = class.record.get().map_or(&[][..], |record| &record.decorators);
        if is_customized(class, decorators, name)
            || self.option("json_encoders").is_some()
            || self.holds(written, &converts)
        {
            return;
        }
        let is_on = |value: Option<Value>| value.and_then(Value::truth);
        let is_strict_itself = is_on(info.keyword("strict")).or(strict_marker(written));
        let is_strict = match is_strict_itself {
            Some(is_strict) => is_strict && needs_instance(without_wrappers(written)),
            None => is_on(self.option("strict")) == Some(true) && self.holds(written, &needs_instance),
        };
        let is_secret = |it: Value| matches!(it.path(), Some("pydantic.SecretStr" | "pydantic.SecretBytes"));
        let (message, help) = if is_on(info.keyword("exclude")) == Some(true) {
            (format!("`exclude=True` leaves `{name}` out of the dump, so its value is lost."), "Remove `exclude`.")
        } else if self.holds(written, &is_secret) {
            (format!("The dump masks `{name}`, so the tool gets only asterisks."), "Use `str` instead.")
        } else if self.holds(written, &|it| it.is_named("pydantic.Json")) {
            (format!("The dump holds `{name}` parsed, where `Json` needs text."), "Remove the `Json`.")
        } else if is_strict {
            (format!("In strict mode, `{name}` refuses its own JSON form."), "Give this field `Field(strict=False)`.")
        } else {
            return self.check_default(class, decorators, declared);
        };
        self.findings.push(self.here.finding(&rules::ARGUMENT_LOST, message, format!("{TWICE}. {help}")));
    }

    fn check_default(&mut self, class: &'a Class<'a>, decorators: &[&CallResult], declared: &Declared<'_, 'a>) {
        let Declared { name, field, written, info, schema } = *declared;
        let default = match info.keyword("default_factory").and_then(Value::path) {
            Some("builtins.list" | "builtins.set") => &Json::Array(Vec::new()),
            _ if let Some(default) = schema.get("default") => default,
            _ => return,
        };
        let coerces = info.keyword("coerce_numbers_to_str").or(self.option("coerce_numbers_to_str")).is_some();
        if coerces && default.is_number() || !self.refuses(schema, default) {
            return;
        }
        // Code that runs after the first validation may replace the default.
        let may_replace =
            decorators.iter().any(|it| it.by.ends_with("model_validator") || it.by.ends_with("root_validator"))
                || ["model_post_init", "__post_init__"].iter().any(|hook| class.own(hook).is_some());
        let rule = if may_replace { &rules::MAY_FAIL_LATER } else { &rules::DEFAULT_INVALID };
        let message =
            format!("The default of `{name}` is not valid for its field, so a call that leaves it out fails.");
        let advice = if default.is_null() { "Add `| None` to the type." } else { "Use a valid default, or `None`." };
        let finding = self.here.finding(rule, message, format!("{TWICE}, defaults included. {advice}"));
        let is_bare = default.is_null() && written.parts_of("typing.Annotated").is_none();
        let annotation = field.annotation.expression.filter(|it| {
            is_bare && (it.is_name_expr() || it.is_attribute_expr() || it.is_subscript_expr() || it.is_bin_op_expr())
        });
        let edit = annotation.map(|annotation| {
            let (file, span) = self.here.with(annotation).location();
            Edit::replace(format!("Allow `None` for `{name}`"), file, span.end..span.end, " | None")
        });
        self.findings.push(Finding { edit, ..finding });
    }

    /// A computed field is in the dump, and so is an unknown argument the second time.
    pub fn check_computed_fields(&mut self, class: &'a Class<'a>, record: &Record<'a>) {
        let forbids = record.option("extra").is_some_and(|it| it.as_str() == Some("forbid"));
        let computed = record.decorators.iter().find(|it| it.by == "pydantic.computed_field");
        if let Some(function) = computed.and_then(|it| Value::CallResult(it).inner_function())
            && forbids
            && !is_customized(class, &record.decorators, "")
        {
            let message = format!("`extra=\"forbid\"` refuses the computed field `{}` in the dump.", function.name);
            let help = format!("{TWICE}. Use a plain `@property`.");
            self.findings.push(function.site.finding(&rules::ARGUMENT_LOST, message, help));
        }
    }

    /// Whether a type, its parts or its metadata pass a test. The fields of a class are checked on their own.
    fn holds(&self, kind: Value<'a>, test: &dyn Fn(Value<'a>) -> bool) -> bool {
        let Some(_level) = self.store.budget.descend() else { return false };
        match kind {
            Value::Generic(generic) if generic.origin.is_named("typing.Literal") => false,
            Value::Generic(generic) => test(generic.origin) || generic.parts.iter().any(|part| self.holds(*part, test)),
            _ => test(kind),
        }
    }

    /// Whether validation is certain to refuse a value, even with its lax conversions.
    fn refuses(&self, schema: &JsonMap, value: &Json) -> bool {
        let Some(_level) = self.store.budget.descend() else { return false };
        let inside = |schema: &Json, value: &Json| schema.as_object().is_some_and(|schema| self.refuses(schema, value));
        let (number, format) = (value.as_f64(), schema.get("format").and_then(Json::as_str));
        let length = value.as_str().map(|it| it.chars().count()).or(value.as_array().map(Vec::len)).map(|it| it as f64);
        let is_comparable =
            |choice: &Json| choice.is_string() && !value.is_number() || choice.is_i64() && value.is_i64();
        schema.iter().any(|(keyword, wanted)| match (keyword.as_str(), wanted.as_f64()) {
            ("$ref", _) => self.definitions.target(wanted).is_some_and(|target| self.refuses(target, value)),
            ("anyOf" | "oneOf", _) => {
                wanted.as_array().is_some_and(|all| all.iter().all(|choice| inside(choice, value)))
            }
            ("enum", _) => wanted.as_array().is_some_and(|all| all.iter().all(|it| is_comparable(it) && it != value)),
            ("const", _) => is_comparable(wanted) && wanted != value,
            ("items", _) => value.as_array().is_some_and(|items| items.iter().any(|item| inside(wanted, item))),
            ("minimum", Some(limit)) => number.is_some_and(|it| it < limit),
            ("maximum", Some(limit)) => number.is_some_and(|it| it > limit),
            ("exclusiveMinimum", Some(limit)) => number.is_some_and(|it| it <= limit),
            ("exclusiveMaximum", Some(limit)) => number.is_some_and(|it| it >= limit),
            ("minLength" | "minItems", Some(limit)) => length.is_some_and(|it| it < limit),
            ("maxLength" | "maxItems", Some(limit)) => length.is_some_and(|it| it > limit),
            ("pattern", _) => {
                value.as_str().zip(wanted.as_str()).is_some_and(|(it, pattern)| is_too_short(it, pattern))
            }
            ("type", _) => match (wanted.as_str().unwrap_or_default(), value) {
                ("null", _) => !value.is_null(),
                (_, Json::Null) => true,
                ("array" | "object", _) => !value.is_array() && !value.is_object(),
                (_, Json::Array(_) | Json::Object(_)) => true,
                ("integer", Json::Number(_)) => number.is_some_and(|it| it.fract() != 0.0),
                ("integer" | "number", Json::String(text)) => {
                    !text.contains(char::is_numeric) && text.trim().parse::<f64>().is_err()
                }
                ("string", Json::String(text)) => match format {
                    Some("date" | "date-time" | "time" | "uuid") => !text.contains(|it: char| it.is_ascii_digit()),
                    Some("email") => !text.contains('@'),
                    _ => false,
                },
                ("string", _) => format.is_none() && !schema.contains_key("enum"),
                _ => false,
            },
            _ => false,
        })
    }
}

/// Whether the class has code that changes a field's dump, or its value before it is validated.
fn is_customized<'a>(class: &'a Class<'a>, decorators: &[&CallResult], name: &str) -> bool {
    let changes = |decorator: &&CallResult| {
        let options = &decorator.arguments;
        let applies = options.positional.iter().all(|it| it.as_str().is_none())
            || options.positional.iter().any(|it| matches!(it.as_str(), Some(field) if field == name || field == "*"));
        applies && (is_early(options) || decorator.by.ends_with("serializer") || options.keyword("always").is_some())
    };
    decorators.iter().any(changes)
        || ["model_dump", "model_validate", "__init__"].iter().any(|it| class.own(it).is_some())
}

/// Whether part of a type converts a value, or keeps the schema from showing what is valid.
fn converts(part: Value) -> bool {
    match part {
        Value::CallResult(call) => {
            call.class == "metadata" && !["pydantic.AfterValidator", "pydantic.Strict"].contains(&call.by)
        }
        Value::Named(path) => last_part(path).starts_with("Skip"),
        _ => matches!(part, Value::Alias(_) | Value::Str(_)),
    }
}

fn strict_marker(written: Value) -> Option<bool> {
    written.parts_of("typing.Annotated")?.iter().any(|it| it.result_of("pydantic.Strict").is_some()).then_some(true)
}

/// A type without `Annotated` and `| None`.
fn without_wrappers(kind: Value) -> Value {
    match (kind.parts_of("typing.Annotated"), kind.parts_of("typing.Union")) {
        (Some([inner, ..]), _) | (_, Some([inner, Value::None] | [Value::None, inner])) => without_wrappers(*inner),
        _ => kind.origin(),
    }
}

/// Whether strict mode takes only an instance of this type, and not its JSON form.
fn needs_instance(kind: Value) -> bool {
    match kind {
        Value::Class(class) => matches!(class.family, Family::Enum | Family::Plain),
        Value::Named(path) => {
            ["datetime", "decimal", "uuid", "pathlib", "ipaddress"].contains(&first_part(path))
                || ["tuple", "Tuple", "set", "Set", "frozenset", "bytes", "AwareDatetime", "PastDate", "FutureDate"]
                    .contains(&last_part(path))
        }
        _ => false,
    }
}
