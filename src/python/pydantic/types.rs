//! The schema of a type.

use super::node::{Kind, Node, any_of, object};
use super::writer::{Gap, Writer};

use crate::platform::names::is_among;
use crate::python::problem::Problem;
use crate::python::values::{Value, last_part};
use crate::python::{Json, JsonMap, limits, tables};

const TYPES_THAT_WORK: &str =
    "Use `str`, `int`, `float`, `bool`, a list or dict of those, an enum, or another `BaseModel`.";

/// Types that Pydantic validates and describes, in a way that is not followed.
const UNFOLLOWED: &str = "pydantic.BaseModel pydantic.Json pydantic.SkipValidation pydantic.SerializeAsAny \
    pydantic.json_schema.SkipJsonSchema collections.Counter typing.Counter";

/// Classes that authors try as types, and of which Pydantic knows nothing.
const PLAIN_CLASSES: &str = "numpy.ndarray pandas.DataFrame pandas.Series requests.Session requests.Response \
    httpx.Client logging.Logger builtins.Exception builtins.range";

/// The built-in container that a name from `typing` or `collections.abc` is validated as.
fn container(path: &str) -> Option<&'static str> {
    let (module, name) = path.rsplit_once('.')?;
    ["builtins", "typing", "collections", "collections.abc"].contains(&module).then_some(())?;
    Some(match name {
        "list" | "List" | "MutableSequence" => "list",
        "Sequence" => "sequence",
        "set" | "Set" | "frozenset" | "FrozenSet" | "AbstractSet" | "MutableSet" => "set",
        "deque" | "Deque" => "deque",
        "tuple" | "Tuple" => "tuple",
        "dict" | "Dict" | "OrderedDict" | "Mapping" | "MutableMapping" => "dict",
        "Iterable" => "iterable",
        "Callable" => "callable",
        _ => return None,
    })
}

impl<'a> Writer<'_, 'a> {
    pub fn node(&mut self, kind: Value<'a>) -> Node {
        let budget = &self.store.budget;
        if !budget.spend(4) || !budget.require(self.depth < limits::TYPE_DEPTH) {
            return self.gap(Gap::Reported);
        }
        self.depth += 1;
        let node = self.dispatch(kind);
        self.depth -= 1;
        node
    }

    fn dispatch(&mut self, kind: Value<'a>) -> Node {
        match kind {
            Value::Reported => self.gap(Gap::Reported),
            Value::None => Node::new(Kind::Loose, [("type", "null".into())]),
            Value::Str(text) => {
                let kind = self.quoted(self.frame, text);
                self.node(kind)
            }
            Value::Named(path) => self.named(path, None),
            Value::Generic(generic) => match generic.origin {
                Value::Named(path) => self.named(path, Some(generic.parts)),
                Value::Class(class) if self.classes.iter().any(|it| std::ptr::eq(*it, class)) => {
                    self.unsure("Reading does not follow a generic class that holds itself.")
                }
                Value::Class(_) => self.check_only([&[generic.origin], generic.parts].concat(), "a generic class"),
                _ => self.unsure("Reading does not follow a type alias with parameters."),
            },
            Value::Class(class) => self.class(class),
            Value::Alias(alias) => self.alias(alias),
            Value::CallResult(call) if call.by == "typing.NewType" => {
                self.node(call.arguments.get(1, "tp").unwrap_or(Value::OBJECT))
            }
            Value::CallResult(call) if call.by == "typing.TypeVar" => {
                let bounds = call.arguments.values().skip(1).filter(|it| !matches!(it, Value::Bool(_)));
                self.check_only(bounds.collect(), "a generic class")
            }
            _ if kind.result_of(super::calls::FIELD).is_some() => self.invalid(Problem::hidden_type()),
            Value::Module(module) => {
                self.not_a_type(format!("`{}` is a module, not a type.", module.name), "Name the class inside it.")
            }
            _ if kind.builtin_type().is_some_and(|it| it != "dict") => self.not_a_type(
                format!("A type is needed here, and this is {}.", kind.describe()),
                "For a list of strings, write `list[str]`; for choices, `Literal[...]`.",
            ),
            _ => self.unsure("Reading cannot tell which type this is."),
        }
    }

    /// A type whose schema is not worked out. Pydantic accepts it if it accepts these parts.
    fn check_only(&mut self, parts: Vec<Value<'a>>, what: &str) -> Node {
        parts.into_iter().for_each(|part| _ = self.node(part));
        self.unknown(format!("Reading does not work out the schema of {what}."))
    }

    /// Something that is no type. A model that allows arbitrary types may take it with a warning.
    fn not_a_type(&mut self, message: String, help: &str) -> Node {
        if self.allows_any_class() == Some(false) {
            self.invalid(Problem::in_type(message, help))
        } else {
            self.unsure(message)
        }
    }

    /// A class that Pydantic knows nothing of.
    pub fn plain_class(&mut self, name: &str) -> Node {
        match self.allows_any_class() {
            Some(true) => self.without_schema(format!("Pydantic has no JSON schema for the class `{name}`.")),
            _ => self.not_a_type(format!("Pydantic cannot validate the class `{name}`."), TYPES_THAT_WORK),
        }
    }

    fn allows_any_class(&self) -> Option<bool> {
        self.option("arbitrary_types_allowed").map_or(Some(false), Value::truth)
    }

    fn without_schema(&mut self, message: String) -> Node {
        self.gap(Gap::NoSchema(Problem::in_type(message, TYPES_THAT_WORK).at(self.here)))
    }

    fn named(&mut self, path: &'a str, parts: Option<&'a [Value<'a>]>) -> Node {
        match (path, parts) {
            (_, None) if let Some((kind, schema)) = tables::leaf_type(path) => self.leaf(kind, schema),
            _ if let Some(container) = container(path) => self.container(container, parts),
            ("typing.Any" | "builtins.object", None) => Node::new(Kind::Loose, []),
            ("types.NoneType", None) => self.node(Value::None),
            ("typing.Self", None) if let Some(class) = self.classes.last() => self.class(class),
            ("typing.Pattern", None) => self.named("re.Pattern", None),
            ("pydantic.JsonValue", None) => self.json_value(),
            ("typing.Union", Some(choices)) => self.union(choices),
            ("typing.Literal", Some(values)) => self.literal(values),
            ("typing.Annotated", Some([inner, metadata @ ..])) => self.annotated(*inner, metadata),
            ("typing.Final" | "typing.Required" | "typing.NotRequired" | "typing.ReadOnly", Some([inner])) => {
                self.node(*inner)
            }
            ("typing.Union" | "typing.Optional" | "typing.Literal" | "typing.Annotated", None) => {
                let message = format!("`{}` needs square brackets.", last_part(path));
                self.invalid(Problem::in_type(message, "Write, for example, `Optional[str]`."))
            }
            _ if tables::kind(path) == tables::Kind::Module => self.not_a_type(
                format!("`{path}` is a module, not a type."),
                "Name the class inside it, as in `datetime.date`.",
            ),
            ("builtins.any" | "builtins.callable", None) => self.not_a_type(
                format!("`{}` is a function, not a type.", last_part(path)),
                "For any value, use `Any` from `typing`.",
            ),
            ("builtins.type", None) => self.without_schema("Pydantic has no JSON schema for a class.".into()),
            _ if is_among(UNFOLLOWED, path) => {
                let start = self.gaps.len();
                let node = self.check_only(parts.unwrap_or_default().to_vec(), &format!("`{}`", last_part(path)));
                self.soften_gaps(start);
                node
            }
            _ if is_among(PLAIN_CLASSES, path) => self.plain_class(path.trim_start_matches("builtins.")),
            // Whatever it is, such a model can be defined.
            _ if !self.is_deep
                && self.allows_any_class() == Some(true)
                && parts.is_none()
                && Value::Named(path).is_class() =>
            {
                Node::default()
            }
            _ => self.unsure(format!("Reading cannot tell whether Pydantic takes the type `{}`.", last_part(path))),
        }
    }

    fn leaf(&mut self, kind: &str, schema: &Json) -> Node {
        let kind = match kind {
            "int" => Kind::Int,
            "float" => Kind::Float,
            "decimal" => Kind::Decimal,
            "str" => Kind::Str,
            "bytes" => Kind::Bytes,
            "date" | "datetime" | "time" | "timedelta" => Kind::Temporal,
            "bool" | "uuid" | "lax-or-strict" => Kind::Scalar,
            "function-plain" => Kind::Missing,
            _ => Kind::Wrapped,
        };
        let mut node = Node { kind, json: schema.as_object().cloned().unwrap_or_default(), ..Node::default() };
        for (option, key) in [("str_min_length", "minLength"), ("str_max_length", "maxLength")] {
            match self
                .option(option)
                .filter(|_| !matches!(kind, Kind::Int | Kind::Float | Kind::Temporal) && schema["type"] != "boolean")
            {
                Some(Value::Int(length @ 1..)) if kind == Kind::Str => _ = node.json.insert(key.into(), length.into()),
                Some(_) => return self.unknown(format!("Reading cannot tell how `{option}` affects this type.")),
                None => {}
            }
        }
        node
    }

    fn container(&mut self, container: &str, parts: Option<&'a [Value<'a>]>) -> Node {
        let array = |kind, items: JsonMap| Node::new(kind, [("type", "array".into()), ("items", items.into())]);
        let mut part =
            |index: usize| parts.and_then(|it| it.get(index)).map(|it| self.node(*it).finish()).unwrap_or_default();
        match (container, parts) {
            ("callable", _) => self.without_schema("Pydantic has no JSON schema for a function.".into()),
            ("list", _) => array(Kind::List, part(0)),
            ("iterable", _) => array(Kind::Missing, part(0)),
            ("deque", _) => array(Kind::Array, part(0)),
            ("sequence", _) => array(Kind::WrappedList, part(0)),
            ("set", _) => {
                let mut node = array(Kind::Array, part(0));
                node.json.insert("uniqueItems".into(), true.into());
                node
            }
            ("tuple", None | Some([_, Value::Ellipsis])) => array(Kind::Array, part(0)),
            ("tuple", Some(parts)) => {
                let items: Vec<_> = (0..parts.len()).map(part).collect();
                let count = |key| (key, items.len().into());
                let mut node = Node::new(Kind::Array, [("type", "array".into()), count("minItems"), count("maxItems")]);
                node.json.extend((!items.is_empty()).then(|| ("prefixItems".into(), items.into())));
                node
            }
            (_, None | Some([_, _])) => dict(part(0), part(1)),
            (_, Some([_])) => self.invalid(Problem::in_type("`dict` needs two types.", "Write `dict[str, int]`.")),
            _ => self.unsure("`dict` takes two types."),
        }
    }

    fn union(&mut self, choices: &'a [Value<'a>]) -> Node {
        let frame = self.frame;
        let resolved: Vec<_> =
            choices.iter().map(|it| if let Value::Str(text) = it { self.quoted(frame, text) } else { *it }).collect();
        let whole = self.store.union(resolved);
        let choices = whole.parts_of("typing.Union").map_or(vec![whole], <[_]>::to_vec);
        // `X | SkipJsonSchema[None]` allows `None` without saying so.
        let is_skipped = |it: &Value| matches!(it.parts_of("pydantic.json_schema.SkipJsonSchema"), Some([Value::None]));
        if let [shown, skipped] = &choices[..]
            && is_skipped(skipped)
        {
            return Node { kind: Kind::Union, json: self.node(*shown).finish(), ..Node::default() };
        }
        let (start, is_nullable) = (self.gaps.len(), choices.iter().any(|it| matches!(it, Value::None)));
        self.store.budget.spend(choices.len() * choices.len() / 16);
        let mut nodes: Vec<_> =
            choices.into_iter().filter(|it| !matches!(it, Value::None)).map(|it| self.node(it)).collect();
        if nodes.len() > 1 && self.gaps.extract_if(start.., |gap| matches!(gap, Gap::NoSchema(_))).count() > 0 {
            return self.unknown("Pydantic leaves a choice of this union out of the schema.");
        }
        let node = match nodes.pop() {
            Some(only) if nodes.is_empty() && only.notes.is_empty() && !only.is_nullable => only,
            Some(only) if nodes.is_empty() => return only.inside_nullable(),
            last => Node {
                kind: Kind::Union,
                json: any_of(nodes.into_iter().chain(last).map(Node::finish).collect()),
                ..Node::default()
            },
        };
        Node { is_nullable, ..node }
    }

    fn literal(&mut self, values: &[Value<'a>]) -> Node {
        let is_plain = |it: &Value| {
            matches!(it, Value::Instance(_) | Value::Reported)
                || it.builtin_type().is_some_and(|_| it.address().is_none() && !matches!(it, Value::Tuple(_)))
        };
        if values.is_empty() || !values.iter().all(is_plain) {
            return self.unsure("Reading cannot tell which values this `Literal` allows.");
        }
        let Some(mut values) =
            values.iter().map(|it| self.json(*it, "a value of this `Literal`")).collect::<Option<Vec<_>>>()
        else {
            return Node::default();
        };
        let mut node = Node::new(Kind::Loose, []);
        node.json.extend(common_type(&values).map(|it| ("type".into(), it.into())));
        match &mut values[..] {
            [only] => node.json.insert("const".into(), only.take()),
            _ => node.json.insert("enum".into(), values.into()),
        };
        node
    }
}

/// The JSON type that all the values have.
pub fn common_type(values: &[Json]) -> Option<&'static str> {
    let type_of = |value: &Json| match value {
        Json::Null => Some("null"),
        Json::Bool(_) => Some("boolean"),
        Json::Number(number) => Some(if number.is_f64() { "number" } else { "integer" }),
        Json::String(_) => Some("string"),
        Json::Array(_) => Some("array"),
        Json::Object(_) => None,
    };
    type_of(values.first()?).filter(|first| values.iter().all(|value| type_of(value) == Some(first)))
}

fn dict(mut keys: JsonMap, mut values: JsonMap) -> Node {
    let mut node = Node::new(Kind::Dict, [("type", "object".into())]);
    let is_reference = keys.contains_key("$ref");
    let pattern = (!is_reference).then(|| (keys.shift_remove("title"), keys.shift_remove("pattern")).1).flatten();
    values.shift_remove("title");
    let (key, value) = match pattern.as_ref().and_then(Json::as_str) {
        Some(pattern) => ("patternProperties", object([(pattern, values.into())]).into()),
        None => ("additionalProperties", if values.is_empty() { true.into() } else { values.into() }),
    };
    node.json.insert(key.into(), value);
    if is_reference || keys.len() > 1 && keys.get("type").is_some_and(|it| it == "string") {
        keys.shift_remove("type");
        node.json.insert("propertyNames".into(), keys.into());
    }
    node
}
