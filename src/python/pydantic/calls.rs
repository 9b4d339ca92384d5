//! Calls of Pydantic's own functions, such as `Field` and `conint`.

use super::constraints::BOUNDS;
use super::decorators;
use crate::python::fold::Folded;
use crate::python::problem::{Problem, suggest};
use crate::python::source::Site;
use crate::python::values::{Arguments, CallResult, Shape, Store, Value, last_part};
use crate::python::{allowed, tables};

pub const FIELD: &str = "pydantic.Field";

/// The order in which `Field` applies its constraints, however they are written.
const ORDER: &str = "pattern coerce_numbers_to_str strict gt ge lt le multiple_of min_length max_length allow_inf_nan \
    max_digits decimal_places union_mode fail_fast";

/// Keywords of Pydantic 1, and what to write instead.
const REMOVED: [(&str, &str); 5] = [
    ("regex", "Write `pattern=` instead."),
    ("const", "Use a `Literal[...]` type instead."),
    ("unique_items", "Use a `set[...]` type instead."),
    ("min_items", "Write `min_length=` instead."),
    ("max_items", "Write `max_length=` instead."),
];

/// The constraints that the arguments of a class of `annotated_types` set.
fn marker_keys(name: &str) -> &'static [&'static str] {
    match name {
        "Gt" => &["gt"],
        "Ge" => &["ge"],
        "Lt" => &["lt"],
        "Le" => &["le"],
        "MultipleOf" => &["multiple_of"],
        "MinLen" => &["min_length"],
        "MaxLen" => &["max_length"],
        "Len" => &["min_length", "max_length"],
        _ => &[],
    }
}

/// `None` leaves the call to the allow-list.
pub fn call<'a>(store: &'a Store<'a>, path: &'a str, arguments: &Arguments<'a>, site: Site<'a>) -> Folded<'a> {
    let (module, name) = path.split_once('.').unwrap_or_default();
    let is_allowed = |arguments| allowed::call(store, path, None, arguments, site).is_some();
    match (module, name, &arguments.positional[..]) {
        ("annotated_types", ..) => {
            let named = marker_keys(name).iter().copied().zip(arguments.positional.iter().copied());
            let mut keywords: Vec<_> = named.chain(arguments.keywords.iter().copied()).collect();
            keywords.retain(|(key, value)| !(name == "Len" && *key == "min_length" && value.as_int() == Some(0)));
            Ok(is_allowed(arguments).then(|| store.call(FIELD, Arguments { keywords, ..Arguments::default() }, site)))
        }
        (_, "Field", _) => {
            let field = field(store, arguments)?;
            Ok(is_allowed(&field).then(|| store.call(FIELD, field.clone(), site)))
        }
        (_, "BaseModel", _) => {
            Err(Problem::in_model("`BaseModel` itself cannot be created.", "Write a class that inherits from it."))
        }
        (_, "computed_field" | "model_serializer", &[target]) if arguments.keywords.is_empty() => {
            let decorator = CallResult { by: path, class: path, arguments: Arguments::default(), wraps: None, site };
            decorators::decorate(store, &decorator, target)
        }
        _ if tables::parameters(path).is_some() => constrained(store, path, arguments.clone(), site).map(Some),
        _ => decorators::argument_mistake(name, arguments).map_or(Ok(None), Err),
    }
}

/// `PositiveInt` and its like, which are `Annotated` types, so that their bound can meet another.
pub fn bounded_number<'a>(store: &'a Store<'a>, path: &str, site: Site<'a>) -> Option<Value<'a>> {
    let (kind, schema) = tables::leaf_type(path).filter(|(kind, _)| ["int", "float"].contains(kind))?;
    let (bound, _) = BOUNDS.iter().find(|(_, key)| schema.get(key).is_some())?;
    let constraint = Arguments { keywords: vec![(bound, Value::Int(0))], ..Arguments::default() };
    let parts = vec![Value::Named(tables::builtin(kind)?), store.call(FIELD, constraint, site)];
    Some(store.generic(Value::Named("typing.Annotated"), parts))
}

/// The arguments of a `Field(...)`, each under its present-day keyword.
fn field<'a>(store: &'a Store<'a>, arguments: &Arguments<'a>) -> Result<Arguments<'a>, Problem> {
    let given = |name| arguments.keyword(name).filter(|it| !matches!(it, Value::None));
    let default = arguments.get(0, "default").filter(|it| !matches!(it, Value::Ellipsis));
    if arguments.positional.len() + usize::from(arguments.keyword("default").is_some()) > 1 {
        let help = "Only the default may come first. Name the others, as in `description=\"...\"`.";
        return Err(Problem::in_model("`Field` is given more than one value without a name.", help));
    }
    if let Some((name, help)) = REMOVED[..3].iter().find(|(name, _)| given(name).is_some()) {
        return Err(Problem::in_model(format!("Pydantic 2 removed `{name}` from `Field`."), *help));
    }
    if default.is_some() && given("default_factory").is_some() {
        return Err(Problem::in_model("`Field` is given both a default and a `default_factory`.", "Keep one of them."));
    }
    let is_parameter = |name: &str| name != "extra" && tables::parameters(FIELD).is_some_and(|all| all.contains(name));
    let (mut keywords, mut extra) = (Vec::from_iter(default.map(|default| ("default", default))), Vec::new());
    for &(name, value) in &arguments.keywords {
        match name {
            "min_items" if given("min_length").is_none() => keywords.push(("min_length", value)),
            "max_items" if given("max_length").is_none() => keywords.push(("max_length", value)),
            // Pydantic copies the examples, and so does not see a later change.
            "examples"
                if let Value::Collection(list) = value
                    && let Some(items) = list.items(store).filter(|_| list.shape == Shape::List) =>
            {
                keywords.push((name, store.tuple(items)));
            }
            "default" | "allow_mutation" | "include" => {}
            _ if is_parameter(name) => keywords.push((name, value)),
            _ if REMOVED.iter().any(|(removed, _)| *removed == name) => {}
            _ => extra.push((Value::Str(name), value)),
        }
    }
    if !extra.is_empty() && given("json_schema_extra").is_none_or(|it| it.truth() == Some(false)) {
        keywords.push(("json_schema_extra", store.dict(extra)));
    }
    keywords.extend(given("alias").filter(|_| given("validation_alias").is_none()).map(|it| ("validation_alias", it)));
    keywords.sort_by_key(|(name, _)| ORDER.split(' ').position(|it| it == *name));
    Ok(Arguments { keywords, ..Arguments::default() })
}

/// `StringConstraints(...)`, and the functions such as `conint` that stand for an `Annotated` type.
fn constrained<'a>(
    store: &'a Store<'a>,
    path: &'a str,
    mut arguments: Arguments<'a>,
    site: Site<'a>,
) -> Result<Value<'a>, Problem> {
    let (name, parameters) = (last_part(path), tables::parameters(path));
    let is_refused = |keyword: &str| keyword == "unique_items" || parameters.is_some_and(|all| !all.contains(keyword));
    if let Some((keyword, _)) = arguments.keywords.iter().find(|(keyword, _)| is_refused(keyword)) {
        let replacement = REMOVED.iter().find(|(removed, _)| removed == keyword).map_or("Remove it.", |(_, help)| help);
        let help = suggest(keyword, parameters.into_iter().flat_map(tables::Names::all), replacement);
        return Err(Problem::in_model(format!("`{name}` does not take `{keyword}`."), help));
    }
    let item = arguments.get(0, "item_type");
    arguments.keywords.retain(|(keyword, value)| {
        *keyword != "item_type"
            && !((item.is_some() || name == "conbytes") && *keyword == "min_length" && value.as_int() == Some(0))
    });
    let positional = std::mem::take(&mut arguments.positional).len();
    let constraints = store.call(FIELD, arguments, site);
    let base = match (name.trim_start_matches("con"), item, positional) {
        ("StringConstraints", _, 0) => return Ok(constraints),
        (kind @ ("list" | "set" | "frozenset"), Some(item), 0 | 1) => {
            store.generic(Value::Named(tables::builtin(kind).unwrap_or(kind)), vec![item])
        }
        ("decimal", None, 0) => Value::Named("decimal.Decimal"),
        ("date", None, 0) => Value::Named("datetime.date"),
        (kind @ ("int" | "float" | "str" | "bytes"), None, 0) => Value::Named(tables::builtin(kind).unwrap_or(kind)),
        _ => {
            let message = format!("`{name}` is not given the arguments that it takes.");
            return Err(Problem::in_model(message, "Name each constraint."));
        }
    };
    Ok(store.generic(Value::Named("typing.Annotated"), vec![base, constraints]))
}
