//! The decorators of a model's validators, serializers and computed fields.

use crate::python::fold::Folded;
use crate::python::problem::Problem;
use crate::python::values::{Arguments, CallResult, Function, Store, Value, last_part};

/// What is certain to be wrong with the arguments of `@field_validator(...)` or its like.
pub fn argument_mistake(name: &str, arguments: &Arguments) -> Option<Problem> {
    let names_no_fields = arguments.positional.is_empty()
        || arguments.positional.iter().any(|it| it.as_str().is_none() && !it.is_vague() && it.path().is_none());
    let is_off = |keyword| arguments.keyword(keyword).is_none_or(|it| it.truth() == Some(false));
    let mode = arguments.keyword("mode").and_then(Value::as_str);
    let (message, help) = match name {
        "field_validator" | "validator" | "field_serializer" if names_no_fields => {
            (format!("`@{name}` is not told which fields it is for."), format!("Write `@{name}(\"field\")`."))
        }
        "model_validator" if !arguments.positional.is_empty() || arguments.keyword("mode").is_none() => {
            ("`@model_validator` needs a `mode`.".into(), "Write `@model_validator(mode=\"after\")`.".into())
        }
        "root_validator" if is_off("pre") && is_off("skip_on_failure") => (
            "Pydantic 2 refuses `@root_validator` without `skip_on_failure=True`.".into(),
            "Use `@model_validator(mode=\"after\")` instead.".into(),
        ),
        "field_validator" | "model_validator"
            if let Some((keyword, _)) =
                arguments.keywords.iter().find(|it| ["pre", "always", "each_item"].contains(&it.0)) =>
        {
            (format!("`@{name}` does not take `{keyword}`."), "For `pre=True`, write `mode=\"before\"`.".into())
        }
        "field_validator" | "model_validator" if let Some(mode @ ("pre" | "post")) = mode => {
            (format!("A validator has no mode `{mode}`."), "Use `before`, `after` or `wrap`.".into())
        }
        _ => return None,
    };
    Some(Problem::in_model(message, help))
}

/// Applies a decorator such as `@field_validator("name")`.
pub fn decorate<'a>(store: &'a Store<'a>, decorator: &CallResult<'a>, target: Value<'a>) -> Folded<'a> {
    let kind = last_part(decorator.by);
    let (function, binding) = match target {
        Value::Function(function) => (function, ""),
        Value::CallResult(&CallResult { by, wraps: Some(Value::Function(function)), .. }) => (function, last_part(by)),
        _ => return Ok(None),
    };
    let first = function.first_parameter();
    let is_class_method = binding == "classmethod" || binding.is_empty() && first == Some("cls");
    let is_accepted = match (kind, binding) {
        ("computed_field", "" | "property" | "cached_property") => true,
        ("field_serializer", "") => (1..=2).contains(&passed_count(function, first == Some("self"))),
        ("model_serializer", "") => (1..=2).contains(&passed_count(function, false)),
        (_, "" | "classmethod" | "staticmethod") if kind.ends_with("validator") => {
            validator_mistake(kind, &decorator.arguments, function, is_class_method).map_or(Ok(true), Err)?
        }
        _ => false,
    };
    Ok(is_accepted.then(|| store.wrapped(decorator.by, decorator.arguments.clone(), target, decorator.site)))
}

/// Whether a validator with these options gets the value before Pydantic has checked it.
pub fn is_early(options: &Arguments) -> bool {
    options.keyword("mode").is_some_and(|mode| mode.as_str() != Some("after")) || options.keyword("pre").is_some()
}

/// How many values Pydantic thinks that a function takes. It counts the first even when that has a default.
pub fn passed_count(function: &Function, has_receiver: bool) -> usize {
    let passed = function.positional_parameters().skip(has_receiver.into()).enumerate();
    passed.filter(|(index, name)| *index == 0 || function.defaults.iter().all(|(it, _)| it != name)).count()
}

fn validator_mistake(kind: &str, options: &Arguments, function: &Function, is_class_method: bool) -> Option<Problem> {
    let (name, count) = (function.name, passed_count(function, is_class_method));
    let least = if matches!(options.keyword("mode"), Some(Value::Str("wrap"))) { 2 } else { 1 };
    let mut further = function.positional_parameters().skip(1 + usize::from(is_class_method));
    let (message, help) = match kind {
        _ if kind != "model_validator" && function.first_parameter() == Some("self") => (
            format!("The validator `{name}` takes `self`, but runs before there is one."),
            "Name its first parameter `cls`, and put `@classmethod` under the decorator.",
        ),
        "validator"
            if let Some(extra) =
                further.find(|it| *it != "values" && function.defaults.iter().all(|(name, _)| name != it)) =>
        {
            (format!("Pydantic 2 does not give `{name}` a `{extra}`."), "Use `@field_validator` and its `info`.")
        }
        _ if kind == "root_validator" || (least..=least + 1).contains(&count) => return None,
        _ => (
            format!("The validator `{name}` has the wrong number of parameters."),
            "A field's validator takes `(cls, value)`, then `handler` if its mode is `wrap`, and may add `info`.",
        ),
    };
    Some(Problem::in_model(message, help))
}
