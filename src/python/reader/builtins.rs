//! The built-in functions that constants are usually made with.

use std::cmp::Ordering;

use ruff_python_ast::{CmpOp, Operator};

use super::loops::Items;
use super::{Outcome, Reader};
use crate::platform::names::is_among;
use crate::python::fold;
use crate::python::limits;
use crate::python::problem::{ATTRIBUTE_ERROR, Problem, TYPE_ERROR};
use crate::python::tables;
use crate::python::values::{Arguments, Family, Shape, Value};

/// The fewest and the most values that a built-in takes by position, and the keywords that it takes.
const SIGNATURES: [(&str, usize, usize, &str); 9] = [
    ("list tuple set frozenset bool float", 0, 1, ""),
    ("len abs ord chr repr any all reversed staticmethod classmethod", 1, 1, ""),
    ("sorted", 1, 1, "key reverse"),
    ("min max", 1, usize::MAX, "key default"),
    ("sum", 1, 2, "start"),
    ("enumerate", 0, 2, "iterable start"),
    ("range", 1, 3, ""),
    ("zip", 0, usize::MAX, "strict"),
    ("map filter", 2, usize::MAX, "strict"),
];

fn fits_signature(name: &str, arguments: &Arguments) -> bool {
    SIGNATURES.iter().find(|(names, ..)| is_among(names, name)).is_none_or(|(_, least, most, keywords)| {
        (*least..=*most).contains(&arguments.positional.len())
            && arguments.keywords.iter().all(|(it, _)| is_among(keywords, it))
    })
}

impl<'a> Reader<'a> {
    /// `None` for a call that is not worked out.
    pub(super) fn call_builtin(&mut self, name: &'a str, arguments: &Arguments<'a>) -> Outcome<'a, Option<Value<'a>>> {
        let (store, positional) = (self.store, &arguments.positional[..]);
        let first = positional.first().copied().unwrap_or(Value::Tuple(&[]));
        Ok(Some(match (name, positional) {
            _ if !fits_signature(name, arguments) => {
                self.fail(Problem::raises(TYPE_ERROR, format!("`{name}` does not take these arguments.")))?
            }
            ("list", [] | [_]) => self.iterate(first).map(|items| self.gather(Shape::List, items))?,
            ("set", [] | [_]) => self.members(first).map(|items| self.gather(Shape::Set, items))?,
            ("frozenset", [] | [_]) => self.members(first).map(|items| self.gather(Shape::FrozenSet, items))?,
            ("iter", [_]) => self.iterate(first).map(|items| self.gather(Shape::Iterator, items))?,
            ("tuple", [] | [_]) => self.with_items(first, |_, items| Ok(store.tuple(items)))?,
            ("dict", [] | [_]) => {
                let dict = store.dict([]);
                self.call_method(dict, "update", arguments.clone())?;
                dict
            }
            ("dict.fromkeys", [_] | [_, _]) => self.with_items(first, |_, keys| {
                Ok(store.dict(keys.into_iter().map(|key| (key, positional.get(1).copied().unwrap_or(Value::None)))))
            })?,
            ("len", [Value::Instance(it)]) if it.class.own("__len__").is_some() => {
                self.call_method(first, "__len__", Arguments::default())?
            }
            ("len", [Value::Class(class)]) if class.family == Family::Enum => {
                self.with_items(first, |_, items| Ok(Value::Int(items.len() as i64)))?
            }
            ("range", [.., Value::Float(_)] | [_, _, Value::Int(0)]) => {
                self.doubt("`range` takes whole numbers, and no step of 0.")
            }
            ("range", _) => range(positional).map_or(Value::Opaque, |numbers| store.collection(Shape::Range, numbers)),
            ("sorted", [_]) | ("min" | "max", [_, ..]) => self.ordered(name, arguments)?,
            ("sum", [_] | [_, _]) => self.with_items(first, |this, items| {
                // Python compensates for rounding when it adds floats.
                let start = if items.iter().any(|it| matches!(it, Value::Float(_))) {
                    Some(Value::Opaque)
                } else {
                    arguments.get(1, "start")
                };
                items
                    .into_iter()
                    .try_fold(start.unwrap_or(Value::Int(0)), |sum, item| this.operate(sum, Operator::Add, item))
            })?,
            ("any" | "all", [_]) => self.with_items(first, |_, items| {
                let decisive = items.iter().map(|item| item.truth()).find(|truth| *truth != Some(name == "all"));
                Ok(decisive.unwrap_or(Some(name == "all")).map_or(Value::Opaque, Value::Bool))
            })?,
            ("next", [Value::Collection(it), rest @ ..]) if it.shape == Shape::Iterator => {
                let next = it.len().and_then(|_| it.item(0).or(rest.first().copied()));
                let next = match next {
                    None if it.is_exact() => self.doubt("`next` finds no item here."),
                    _ => next.unwrap_or_else(|| store.blur(positional.iter().copied())),
                };
                it.forget();
                next
            }
            ("reversed" | "enumerate" | "zip" | "map" | "filter", [_, ..]) => self.transform(name, arguments)?,
            ("getattr" | "hasattr", [owner, Value::Str(attribute), rest @ ..])
                if name == "hasattr" || !rest.is_empty() =>
            {
                let found = self.guarded(vec![Value::Named(ATTRIBUTE_ERROR)], |this| this.attribute(*owner, attribute));
                // What is assumed to exist is not known to.
                let is_assumed = matches!(owner, Value::Named(path) if tables::module(path).is_none());
                match (found, rest.first()) {
                    ((Err(failure), _), _) if !failure.error.is_named(ATTRIBUTE_ERROR) => return Err(failure),
                    ((Err(_), _), default) => default.copied().unwrap_or(Value::Bool(false)),
                    ((Ok(value), false), default) if !value.is_vague() && !is_assumed => {
                        default.map_or(Value::Bool(true), |_| value)
                    }
                    ((Ok(value), _), default) => default.map_or(Value::Opaque, |default| store.blur([value, *default])),
                }
            }
            ("getattr", [owner, Value::Str(attribute)]) => self.attribute(*owner, attribute)?,
            ("getattr", [owner, ..]) => store.blur([*owner]),
            ("object.__setattr__", [Value::Instance(owner), Value::Str(attribute), value]) => {
                self.set(owner.attributes, attribute, *value);
                Value::None
            }
            ("str", [Value::Instance(_)]) => {
                self.own_text(first).and_then(|it| self.settle(fold::format(store, it, fold::Conversion::Str, "")))?
            }
            ("setattr", [owner, Value::Str(attribute), value]) => {
                self.set_attribute(*owner, attribute, Some(*value)).map(|()| Value::None)?
            }
            ("setattr" | "delattr", [owner, ..]) if matches!(store.summarise([*owner]), Value::Opaque) => Value::None,
            (
                "setattr" | "object.__setattr__" | "delattr" | "globals" | "locals" | "vars" | "exec" | "eval"
                | "__import__" | "super",
                _,
            ) => self.lose(format!("Reading does not follow what `{name}` does here.")),
            ("isinstance", [value, classes]) => is_instance(*value, *classes).map_or(Value::Opaque, Value::Bool),
            ("issubclass", [Value::Class(class), base])
                if class.vague_ancestor().is_none() && base.as_class().is_some() =>
            {
                Value::Bool(class.order().any(|it| it.is_same(*base)))
            }
            ("issubclass" | "callable" | "print" | "id" | "hash", _) => Value::Opaque,
            ("type", [Value::Instance(instance)]) => Value::Class(instance.class),
            ("type", [_, _, _]) => self.class_from_call(positional)?,
            _ if !arguments.keywords.is_empty() => return Ok(None),
            _ => return fold::builtin(store, name, positional).map(|result| self.settle(result)).transpose(),
        }))
    }

    /// Works something out from the items of an iterable, if they are known.
    pub(super) fn with_items(
        &mut self,
        iterable: Value<'a>,
        work: impl FnOnce(&mut Self, Vec<Value<'a>>) -> Outcome<'a>,
    ) -> Outcome<'a> {
        match self.iterate(iterable)? {
            Items::Exact(items) => work(self, items),
            Items::Like(vague) => Ok(vague),
        }
    }

    /// `sorted`, `min` and `max`.
    fn ordered(&mut self, name: &str, arguments: &Arguments<'a>) -> Outcome<'a> {
        let key = arguments.keyword("key").filter(|key| !matches!(key, Value::None));
        let items = match arguments.positional[..] {
            [iterable] if key.is_none() => self.members(iterable)?,
            [iterable] => self.iterate(iterable)?,
            _ => Items::Exact(arguments.positional.clone()),
        };
        let sorted = match items {
            Items::Exact(items) => {
                let is_reversed = arguments.keyword("reverse").map_or(Some(name == "max"), Value::truth);
                self.sort(&items, key, is_reversed)?.map_or_else(|| Items::Like(self.store.blur(items)), Items::Exact)
            }
            vague => vague,
        };
        Ok(match sorted {
            _ if name == "sorted" => self.gather(Shape::List, sorted),
            Items::Exact(items) => {
                items.first().copied().or(arguments.keyword("default")).unwrap_or_else(|| self.doubt("This is empty."))
            }
            Items::Like(vague) => vague,
        })
    }

    fn sort(
        &mut self,
        items: &[Value<'a>],
        key: Option<Value<'a>>,
        is_reversed: Option<bool>,
    ) -> Outcome<'a, Option<Vec<Value<'a>>>> {
        let mut keyed = Vec::new();
        for item in items {
            keyed.push((key.map_or(Ok(*item), |key| self.call(key, Arguments::of([*item])))?, *item));
        }
        let clash = |(other, _): &(Value<'a>, _)| fold::compare(self.store, *other, CmpOp::Lt, keyed[0].0).err();
        if let Some(problem) = keyed.iter().skip(1).find_map(clash) {
            return self.fail(problem).map(|_| None);
        }
        let sorted = is_reversed.and_then(|is_reversed| {
            let order = |a: &(Value<'a>, _), b: &(Value<'a>, _)| self.store.order(a.0, b.0);
            fold::merge_sort(keyed, &|a, b| if is_reversed { order(a, b).map(Ordering::reverse) } else { order(a, b) })
        });
        Ok(sorted.map(|keyed| keyed.into_iter().map(|(_, item)| item).collect()))
    }

    /// The built-ins that turn iterables into an iterator.
    fn transform(&mut self, name: &str, arguments: &Arguments<'a>) -> Outcome<'a> {
        let (function, iterables) = match (name, &arguments.positional[..]) {
            ("map" | "filter", [function, iterables @ ..]) => (*function, iterables),
            ("enumerate", all) => (Value::None, &all[..1]),
            (_, all) => (Value::None, all),
        };
        let mut columns = Vec::new();
        for iterable in iterables {
            match self.iterate(*iterable)? {
                Items::Exact(items) => columns.push(items),
                Items::Like(_) => {
                    let item = self.store.derive(iterables.iter().copied());
                    let item = match name {
                        "map" => self
                            .perhaps_value(&mut |this| this.call(function, Arguments::of(vec![item; iterables.len()]))),
                        _ => item,
                    };
                    return Ok(self.gather(Shape::Iterator, Items::Like(self.store.blur([item]))));
                }
            }
        }
        let length = columns.iter().map(Vec::len).min().unwrap_or(0);
        if arguments.keyword("strict").is_some() && columns.iter().any(|column| column.len() != length) {
            return Ok(self.doubt("These differ in length, which `strict=True` refuses."));
        }
        let result = self.store.empty(Shape::Iterator);
        for index in 0..length {
            let row: Vec<_> = columns
                .iter()
                .map(|column| column[if name == "reversed" { length - 1 - index } else { index }])
                .collect();
            let item = match name {
                "zip" => self.store.tuple(row),
                // It runs only if something goes through the result.
                "map" if function.path().is_none() => {
                    self.perhaps_value(&mut |this| this.call(function, Arguments::of(row.clone())))
                }
                "map" => self.call(function, Arguments::of(row))?,
                "enumerate" => {
                    let start = arguments.get(1, "start").unwrap_or(Value::Int(0));
                    self.store.tuple(vec![self.operate(start, Operator::Add, Value::Int(index as i64))?, row[0]])
                }
                "filter" => {
                    let test = if matches!(function, Value::None) {
                        row[0]
                    } else {
                        self.call(function, Arguments::of([row[0]]))?
                    };
                    match test.truth() {
                        Some(true) => {}
                        Some(false) => continue,
                        None => result.forget(),
                    }
                    row[0]
                }
                _ => row[0],
            };
            result.add(self.store, item);
        }
        Ok(Value::Collection(result))
    }

    /// `type(name, bases, attributes)`.
    fn class_from_call(&mut self, arguments: &[Value<'a>]) -> Outcome<'a> {
        let attributes = fold::entries(self.store, arguments[2])
            .filter(|entries| entries.iter().all(|(key, _)| key.as_str().is_some_and(|key| key != "__annotations__")));
        let (&[Value::Str(name), Value::Tuple(bases), _], Some(attributes)) = (arguments, attributes) else {
            return Ok(self.lose("Reading cannot tell which class this call of `type` makes."));
        };
        let blueprint = self.blueprint(name, Arguments::of(bases));
        for (key, value) in attributes {
            blueprint.frame.scope.define(key.as_str().unwrap_or_default(), value, self.here);
        }
        self.build_class(blueprint)
    }
}

fn range<'a>(arguments: &[Value]) -> Option<impl Iterator<Item = Value<'a>> + use<'a>> {
    let (start, end, step) = match arguments.iter().map(|it| it.as_int()).collect::<Option<Vec<_>>>()?[..] {
        [end] => (0, end, 1),
        [start, end] => (start, end, 1),
        [start, end, step] => (start, end, step),
        _ => return None,
    };
    let count = end.checked_sub(start)?.checked_add(step - step.signum())?.checked_div(step)?;
    (count <= limits::ITEMS as i64 / 10).then(|| (0..count).map(move |index| Value::Int(start + index * step)))
}

fn is_instance(value: Value, classes: Value) -> Option<bool> {
    const KNOWN: [&str; 9] = ["str", "int", "float", "bool", "list", "tuple", "dict", "set", "frozenset"];
    let is_a = |class: &Value| match (value, *class) {
        (Value::Instance(it), Value::Class(_)) if !it.class.has_foreign_base() => {
            it.class.order().any(|it| it.is_same(*class)).then_some(true)
        }
        (_, Value::Named(path)) => {
            let (kind, name) =
                (value.builtin_type()?, path.strip_prefix("builtins.").filter(|name| KNOWN.contains(name))?);
            Some(kind == name || (kind, name) == ("bool", "int"))
        }
        _ => None,
    };
    match classes {
        Value::Tuple(classes) => classes.iter().map(is_a).find(|it| *it != Some(false)).unwrap_or(Some(false)),
        class => is_a(&class),
    }
}
