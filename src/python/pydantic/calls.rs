//! Calls of Pydantic's own functions: `Field`, `conint`, `create_model`, the validators' decorators.

use std::cell::Cell;

use super::constraints::BOUNDS;
use crate::python::problem::{Problem, suggest};
use crate::python::reader::{Outcome, Reader};
use crate::python::tables;
use crate::python::values::{Annotation, Arguments, Function, Made, Shape, Value, last_part};

pub const FIELD: &str = "pydantic.Field";

/// Keywords of Pydantic 1, and what to write instead.
const REMOVED: [(&str, &str); 5] = [
    ("regex", "Write `pattern=` instead."),
    ("const", "Use a `Literal[...]` type instead."),
    ("unique_items", "Use a `set[...]` type instead."),
    ("min_items", "Write `min_length=` instead."),
    ("max_items", "Write `max_length=` instead."),
];

/// The classes of `annotated_types`, and the constraints that their arguments set.
const MARKERS: [(&str, &[&str]); 9] = [
    ("Gt", &["gt"]),
    ("Ge", &["ge"]),
    ("Lt", &["lt"]),
    ("Le", &["le"]),
    ("MultipleOf", &["multiple_of"]),
    ("MinLen", &["min_length"]),
    ("MaxLen", &["max_length"]),
    ("Len", &["min_length", "max_length"]),
    ("Interval", &[]),
];

impl<'a> Reader<'a> {
    pub fn call_pydantic(&mut self, path: &'a str, arguments: Arguments<'a>) -> Outcome<'a> {
        let (name, first) = (last_part(path), arguments.positional.first().copied());
        let is_decorated = first.is_some_and(|first| first.inner_function().is_some());
        match path.strip_prefix("pydantic.").unwrap_or(path) {
            _ if arguments.is_partial => {
                Ok(self.doubt(format!("Reading cannot tell which arguments `{name}` is given.")))
            }
            "Field" => self.field(arguments),
            "ConfigDict" => self.call(Value::Named("builtins.dict"), arguments),
            "BaseModel" => self.fail(Problem::in_model(
                "`BaseModel` itself cannot be created.",
                "Write a class that inherits from it.",
            )),
            "create_model" => self.create_model(arguments),
            _ if tables::parameters(path).is_some() => self.constrained(path, arguments),
            _ if let Some((_, keys)) = MARKERS.iter().find(|(marker, _)| *marker == name) => {
                let mut keywords: Vec<_> =
                    keys.iter().copied().zip(arguments.positional).chain(arguments.keywords).collect();
                keywords.retain(|(key, value)| !(name == "Len" && *key == "min_length" && value.as_int() == Some(0)));
                Ok(self.store.made(FIELD, Arguments { keywords, ..Arguments::default() }, None, self.here))
            }
            "field_validator" | "validator" | "field_serializer"
                if is_decorated
                    || first.is_none()
                    || arguments.positional.iter().any(|it| it.as_str().is_none() && !it.is_vague()) =>
            {
                self.fail(Problem::in_model(
                    format!("`@{name}` is not told which fields it is for."),
                    format!("Write `@{name}(\"field\")`."),
                ))
            }
            "model_validator" if first.is_some() || arguments.keyword("mode").is_none() => self.fail(
                Problem::in_model("`@model_validator` needs a `mode`.", "Write `@model_validator(mode=\"after\")`."),
            ),
            "root_validator"
                if ["pre", "skip_on_failure"]
                    .iter()
                    .all(|it| arguments.keyword(it).is_none_or(|it| it.truth() == Some(false))) =>
            {
                let help = "Use `@model_validator(mode=\"after\")` instead.";
                self.fail(Problem::in_model(
                    "Pydantic 2 refuses `@root_validator` without `skip_on_failure=True`.",
                    help,
                ))
            }
            "computed_field" | "model_serializer" if is_decorated => {
                Ok(self.store.made(path, Arguments::default(), first, self.here))
            }
            "TypeAdapter" => self
                .check_type(first.unwrap_or(Value::Unknown))
                .map(|()| self.store.made(path, Arguments::default(), None, self.here)),
            _ => Ok(self.store.made(path, arguments, None, self.here)),
        }
    }

    /// `PositiveInt` and its like, which are `Annotated` types, so that their bound can meet another.
    pub fn bounded_number(&self, path: &str) -> Option<Value<'a>> {
        let (kind, schema) = tables::leaf_type(path).filter(|(kind, _)| ["int", "float"].contains(kind))?;
        let (bound, _) = BOUNDS.iter().find(|(_, key)| schema.get(key).is_some())?;
        let constraint = Arguments { keywords: vec![(bound, Value::Int(0))], ..Arguments::default() };
        let parts = vec![Value::Named(tables::builtin(kind)?), self.store.made(FIELD, constraint, None, self.here)];
        Some(self.store.generic(Value::Named("typing.Annotated"), parts))
    }

    /// Checks a `Field(...)`, and keeps it with every argument under its present-day keyword.
    fn field(&mut self, arguments: Arguments<'a>) -> Outcome<'a> {
        let given = |name| arguments.keyword(name).filter(|it| !matches!(it, Value::None));
        let default = arguments.get(0, "default").filter(|it| !matches!(it, Value::Ellipsis));
        if arguments.positional.len() + usize::from(arguments.keyword("default").is_some()) > 1 {
            let help = "Only the default may come first. Name the others, as in `description=\"...\"`.";
            return self.fail(Problem::in_model("`Field` is given more than one value without a name.", help));
        }
        if let Some((name, help)) = REMOVED[..3].iter().find(|(name, _)| given(name).is_some()) {
            return self.fail(Problem::in_model(format!("Pydantic 2 removed `{name}` from `Field`."), *help));
        }
        if default.is_some() && given("default_factory").is_some() {
            return self.fail(Problem::in_model(
                "`Field` is given both a default and a `default_factory`.",
                "Keep one of them.",
            ));
        }
        let is_parameter =
            |name: &str| name != "extra" && tables::parameters(FIELD).is_some_and(|all| all.contains(name));
        let (mut keywords, mut extra) = (Vec::from_iter(default.map(|default| ("default", default))), Vec::new());
        for &(name, value) in &arguments.keywords {
            match name {
                "min_items" if given("min_length").is_none() => keywords.push(("min_length", value)),
                "max_items" if given("max_length").is_none() => keywords.push(("max_length", value)),
                // Pydantic copies the examples, and so does not see a later change.
                "examples"
                    if let Value::Collection(list) = value
                        && let Some(items) = list.items(self.store).filter(|_| list.shape == Shape::List) =>
                {
                    keywords.push((name, self.store.tuple(items)));
                }
                "default" | "allow_mutation" | "include" => {}
                _ if is_parameter(name) => keywords.push((name, value)),
                _ if REMOVED.iter().any(|(removed, _)| *removed == name) => {}
                _ => extra.push((Value::Str(name), value)),
            }
        }
        if !extra.is_empty() && given("json_schema_extra").is_none_or(|it| it.truth() == Some(false)) {
            keywords.push(("json_schema_extra", self.store.dict(extra)));
        }
        keywords
            .extend(given("alias").filter(|_| given("validation_alias").is_none()).map(|it| ("validation_alias", it)));
        Ok(self.store.made(FIELD, Arguments { keywords, ..Arguments::default() }, None, self.here))
    }

    /// `StringConstraints(...)`, and the functions such as `conint` that stand for an `Annotated` type.
    fn constrained(&mut self, path: &'a str, mut arguments: Arguments<'a>) -> Outcome<'a> {
        let (name, parameters) = (last_part(path), tables::parameters(path));
        let is_refused =
            |keyword: &str| keyword == "unique_items" || parameters.is_some_and(|all| !all.contains(keyword));
        if let Some((keyword, _)) = arguments.keywords.iter().find(|(keyword, _)| is_refused(keyword)) {
            let replacement =
                REMOVED.iter().find(|(removed, _)| removed == keyword).map_or("Remove it.", |(_, help)| help);
            let help = suggest(keyword, parameters.into_iter().flat_map(tables::Names::all), replacement);
            return self.fail(Problem::in_model(format!("`{name}` does not take `{keyword}`."), help));
        }
        let item = arguments.get(0, "item_type");
        arguments.keywords.retain(|(keyword, value)| {
            *keyword != "item_type"
                && !((item.is_some() || name == "conbytes") && *keyword == "min_length" && value.as_int() == Some(0))
        });
        let positional = std::mem::take(&mut arguments.positional).len();
        let constraints = self.store.made(FIELD, arguments, None, self.here);
        let base = match (name.trim_start_matches("con"), item, positional) {
            ("StringConstraints", _, 0) => return Ok(constraints),
            (kind @ ("list" | "set" | "frozenset"), Some(item), 0 | 1) => {
                self.store.generic(Value::Named(tables::builtin(kind).unwrap_or(kind)), vec![item])
            }
            ("decimal", None, _) => Value::Named("decimal.Decimal"),
            ("date", None, _) => Value::Named("datetime.date"),
            (kind @ ("int" | "float" | "str" | "bytes"), None, _) => {
                Value::Named(tables::builtin(kind).unwrap_or(kind))
            }
            _ => {
                return self.fail(Problem::in_model(
                    format!("`{name}` is not given the arguments that it takes."),
                    "Name each constraint.",
                ));
            }
        };
        Ok(self.store.generic(Value::Named("typing.Annotated"), vec![base, constraints]))
    }

    fn create_model(&mut self, arguments: Arguments<'a>) -> Outcome<'a> {
        let is_followed =
            |keyword: &str| !keyword.starts_with('_') || ["__base__", "__config__", "__doc__"].contains(&keyword);
        let (&[Value::Str(name)], true) =
            (&arguments.positional[..], arguments.keywords.iter().all(|(it, _)| is_followed(it)))
        else {
            return Ok(self.doubt("Reading cannot tell which model this creates."));
        };
        let bases = match arguments.keyword("__base__") {
            Some(Value::Tuple(bases)) => bases.to_vec(),
            None | Some(Value::None) => vec![Value::Named("pydantic.BaseModel")],
            Some(base) => vec![base],
        };
        let mut blueprint = self.blueprint(name, Arguments::of(bases));
        for (name, value) in arguments.keywords {
            let (kind, default) = match (name, value) {
                ("__base__", _) => continue,
                ("__config__" | "__doc__", _) => {
                    blueprint.frame.scope.define(
                        if name == "__doc__" { name } else { "model_config" },
                        value,
                        self.here,
                    );
                    continue;
                }
                (_, Value::Tuple(&[kind, default])) => (kind, Some(default)),
                _ => (value, None),
            };
            let (frame, site) = (blueprint.frame, self.here);
            let annotation =
                Annotation { name, expression: None, value: Cell::new(Some(kind)), frame, site, docstring: None };
            blueprint.annotations.insert(name, self.store.annotations.alloc(annotation));
            default.into_iter().for_each(|default| frame.scope.define(name, default, site));
        }
        self.build_class(blueprint)
    }

    /// Applies a decorator such as `@field_validator("name")`.
    pub fn decorate_for_pydantic(&mut self, decorator: &'a Made<'a>, target: Value<'a>) -> Outcome<'a> {
        let is_undecorated = matches!(target, Value::Function(_)) || target.made_by("builtins.classmethod").is_some();
        if let Some(function) = target.inner_function().filter(|_| is_undecorated) {
            let is_class_method = !matches!(target, Value::Function(_)) || function.first_parameter() == Some("cls");
            if let Some(problem) = validator_mistake(decorator, function, is_class_method) {
                return self.fail(problem);
            }
        }
        if decorator.by == "pydantic.validate_call" || target.as_class().is_some() {
            return Ok(self.assume_call("", Arguments::of([target])));
        }
        Ok(self.store.made(decorator.by, decorator.arguments.clone(), Some(target), decorator.site))
    }
}

fn validator_mistake(decorator: &Made, function: &Function, is_class_method: bool) -> Option<Problem> {
    let (kind, name) = (last_part(decorator.by), function.name);
    let mode = decorator.arguments.keyword("mode").map_or(Some("after"), Value::as_str)?;
    let allowed: &[&str] = match kind {
        "field_validator" => &["mode", "check_fields", "json_schema_input_type"],
        "model_validator" => &["mode"],
        "validator" if function.positional_parameters().skip(2).any(|it| ["field", "config"].contains(&it)) => {
            return Some(Problem::in_model(
                format!("Pydantic 2 no longer gives `{name}` a `field` or `config`."),
                "Use `@field_validator` and its `info`.",
            ));
        }
        "validator" => &["pre", "each_item", "always", "check_fields", "allow_reuse"],
        "field_serializer"
            if function.required_count()
                < 1 + usize::from(is_class_method || function.first_parameter() == Some("self")) =>
        {
            return Some(Problem::in_model(
                format!("The serializer `{name}` has no parameter for the value."),
                "Write `(self, value)`.",
            ));
        }
        _ => return None,
    };
    if let Some((keyword, _)) = decorator.arguments.keywords.iter().find(|(keyword, _)| !allowed.contains(keyword)) {
        return Some(Problem::in_model(
            format!("`@{kind}` does not take `{keyword}`."),
            "For `pre=True`, write `mode=\"before\"`.",
        ));
    }
    if !["before", "after", "wrap"].contains(&mode) && (kind, mode) != ("field_validator", "plain") {
        return Some(Problem::in_model(
            format!("A validator has no mode `{mode}`."),
            "Use `before`, `after` or `wrap`.",
        ));
    }
    if kind != "model_validator" && function.first_parameter() == Some("self") {
        let help = "Name its first parameter `cls`, and put `@classmethod` under the decorator.";
        return Some(Problem::in_model(
            format!("The validator `{name}` takes `self`, but runs before there is one."),
            help,
        ));
    }
    // Pydantic counts the first parameter even when it has a default.
    let passed = function.positional_parameters().skip(is_class_method.into()).enumerate();
    let count =
        passed.filter(|(index, name)| *index == 0 || function.defaults.iter().all(|(it, _)| it != name)).count();
    let least = if mode == "wrap" { 2 } else { 1 };
    let is_wrong = if kind == "validator" { count == 0 } else { !(least..=least + 1).contains(&count) };
    let help = "A field's validator takes `(cls, value)`, then `handler` if its mode is `wrap`, and may add `info`.";
    is_wrong.then(|| Problem::in_model(format!("The validator `{name}` has the wrong number of parameters."), help))
}
