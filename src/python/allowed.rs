//! Decides whether a use of a library is on the allow-list, with arguments for which it cannot fail.

use super::source::{Site, parse_annotation};
use super::tables::calls::{self, Parameter};
use super::tables::{self, Kind};
use super::values::{Arguments, CallResult, Class, Shape, Store, Value};
use crate::platform::names::is_among;
use crate::python::Json;

/// What `typing` does not take as a type without square brackets of its own.
const BARE_FORMS: &str = "Optional Union Literal Annotated ClassVar Final Generic Protocol";

/// The result of a call, or `None` if it is not certain to succeed. `owner` is the instance whose method is called.
pub fn call<'a>(
    store: &'a Store<'a>,
    key: &str,
    owner: Option<Value<'a>>,
    arguments: &Arguments<'a>,
    site: Site<'a>,
) -> Option<Value<'a>> {
    let fits = |parameters: Vec<Parameter>| fits(store, &parameters, arguments);
    let class = calls::signatures(key).iter().find(|it| it.parameters().is_some_and(fits))?.result;
    let first = arguments.positional.first().copied();
    if class == "argument" {
        return first;
    }
    let wraps = first.filter(|_| matches!(class, "wrapper" | "cached" | "functools.partial"));
    let arguments = owner.into_iter().fold(arguments.clone(), Arguments::after);
    literal(store, class).or_else(|| {
        Some(Value::CallResult(store.call.alloc(CallResult { by: store.keep(key), class, arguments, wraps, site })))
    })
}

/// The value of a constant of a module, or of an attribute of `owner`.
pub fn attribute<'a>(store: &'a Store<'a>, key: &str, owner: Option<Value<'a>>, site: Site<'a>) -> Option<Value<'a>> {
    let (class, arguments) = (calls::attribute(key)?, Arguments::of(Vec::from_iter(owner)));
    let call =
        || Value::CallResult(store.call.alloc(CallResult { by: store.keep(key), class, arguments, wraps: None, site }));
    Some(literal(store, class).unwrap_or_else(call))
}

fn literal<'a>(store: &'a Store<'a>, text: &str) -> Option<Value<'a>> {
    Some(match text {
        "None" => Value::None,
        "..." => Value::Ellipsis,
        "true" | "false" => Value::Bool(text == "true"),
        _ if text.starts_with(char::is_alphabetic) => return None,
        _ => match serde_json::from_str(text).ok()? {
            Json::String(text) => store.string(&text),
            number => number.as_i64().map(Value::Int).or(number.as_f64().map(Value::Float))?,
        },
    })
}

fn fits<'a>(store: &'a Store<'a>, parameters: &[Parameter], arguments: &Arguments<'a>) -> bool {
    let named = |name: &str| parameters.iter().position(|it| it.name == name);
    let by_position = arguments.positional.iter().enumerate().map(|(index, value)| {
        (Some(index).filter(|index| parameters.get(*index).is_some_and(|it| !it.is_keyword_only)).or(named("*")), value)
    });
    let by_name = arguments.keywords.iter().map(|(name, value)| (named(name).or(named("**")), value));
    let mut is_given = vec![false; parameters.len()];
    for (index, value) in by_position.chain(by_name) {
        let Some(index) = index.filter(|index| accepts(store, parameters[*index].accepts, *value)) else {
            return false;
        };
        if std::mem::replace(&mut is_given[index], true) && !parameters[index].name.starts_with('*') {
            return false;
        }
    }
    parameters.iter().zip(is_given).all(|(parameter, is_given)| is_given || parameter.is_optional)
}

fn accepts<'a>(store: &'a Store<'a>, alternatives: &str, value: Value<'a>) -> bool {
    store.budget.spend(1) && !value.is_reported() && calls::split(alternatives, '|').any(|it| is(store, it, value))
}

/// Whether a value is certain to be of one of the kinds that `calls.txt` names.
fn is<'a>(store: &'a Store<'a>, kind: &str, value: Value<'a>) -> bool {
    let text = |test: &dyn Fn(&str) -> bool| matches!(value, Value::Str(text) if test(text));
    let is_function = value.inner_function().is_some() || matches!(value, Value::Method(..));
    match kind {
        "any" => true,
        "printable" => store.is_passive(value),
        "json" => accepts(store, "None|int|finite|str|tuple[json]|list[json]|dict[str, json]", value),
        "finite" => value.as_float().is_some_and(f64::is_finite),
        "function" => is_function && value.outside_class().is_none_or(|class| class == "wrapper" || class == "cached"),
        "callable" => is_function || value.is_class() || value.kind() == Some(Kind::Function),
        "class" => value.is_class(),
        "exception" => value.is_exception(),
        "warning" => value.path().and_then(tables::exception_bases).is_some_and(|it| it.contains(&"builtins.Warning")),
        "protocol" => value.as_class().is_some_and(Class::is_protocol),
        "type" => is_type(value),
        "level" => accepts(store, r#"int|"DEBUG"|"INFO"|"WARNING"|"ERROR"|"CRITICAL""#, value),
        "ascii" => text(&|text| text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic())),
        "character" => text(&|text| text.chars().count() == 1),
        "xml-prefix" => text(&|text| !text.starts_with("ns")),
        "decimal" => {
            text(&|text| text.len() < 100 && !text.contains(char::is_alphabetic) && text.parse::<f64>().is_ok())
        }
        "zone" => text(&tables::is_zone),
        _ if let Some(part) = kind.strip_prefix('~') => text(&|text| text.contains(part.trim_matches('"'))),
        _ if let Some((shape, parts)) = kind.strip_suffix(']').and_then(|it| it.split_once('[')) => {
            has_items(store, shape, parts, value)
        }
        _ if let Some(literal) = literal(store, kind) => literal.is_same(value),
        _ if let Some((least, most)) = kind.split_once("..") => {
            let is_whole = value.as_int().is_some() || least.contains(['.', 'e']);
            let range = least.parse().unwrap_or(f64::NAN)..=most.parse().unwrap_or(f64::NAN);
            is_whole && value.as_float().is_some_and(|number| range.contains(&number))
        }
        _ => value.outside_class() == Some(kind),
    }
}

/// Whether `typing` takes it between square brackets.
pub fn is_type(value: Value) -> bool {
    match value {
        Value::Str(text) => parse_annotation(text).is_some(),
        Value::Named(path) if let Some(name) = path.strip_prefix("typing.") => !is_among(BARE_FORMS, name),
        Value::Generic(generic) => !matches!(generic.origin.path(), Some("typing.ClassVar" | "typing.Final")),
        _ => !value.is_vague() && !matches!(value, Value::Tuple(_) | Value::Collection(_) | Value::Ellipsis),
    }
}

/// `tuple[item]`, `list[item]`, `items[item]` for any collection, and `dict[key, item]`.
fn has_items<'a>(store: &'a Store<'a>, shape: &str, parts: &str, value: Value<'a>) -> bool {
    let Some(_level) = store.budget.descend() else { return false };
    let (key, item) = parts.split_once(", ").unwrap_or(("", parts));
    let all = |items: &[Value<'a>]| items.iter().all(|value| accepts(store, item, *value));
    match (shape, value) {
        ("tuple" | "items", Value::Tuple(items)) => all(items),
        ("list", Value::Collection(it)) if it.shape == Shape::List => it.members(store).is_some_and(|it| all(&it)),
        ("items", Value::Collection(it)) if it.shape != Shape::Iterator => it.members(store).is_some_and(|it| all(&it)),
        ("dict", Value::Collection(it)) if it.shape == Shape::Dict => {
            (item, key) == ("any", "any")
                || it.pairs(store).is_some_and(|it| it.iter().all(|it| accepts(store, key, it.0) && all(&[it.1])))
        }
        _ => false,
    }
}
