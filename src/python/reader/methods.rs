//! The methods of strings, lists, sets and dictionaries that constants are usually made with.

use ruff_python_ast::Operator;

use super::loops::Items;
use super::{Outcome, Reader};
use crate::python::fold;
use crate::python::problem::{Problem, TYPE_ERROR};
use crate::python::values::{Arguments, Collection, Shape, Value};

impl<'a> Reader<'a> {
    /// `None` for a call that is not worked out.
    pub(super) fn call_text_method(
        &mut self,
        text: &'a str,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Outcome<'a, Option<Value<'a>>> {
        let result = match (name, &arguments.positional[..]) {
            _ if arguments.is_partial => return Ok(None),
            ("join", [iterable]) => {
                let joined = self.with_items(*iterable, |this, items| {
                    match items.iter().find(|it| {
                        it.as_str().is_none()
                            && (it.plain().builtin_type().or(it.identity().map(|_| "")).is_some())
                            && !it.plain().is_vague()
                    }) {
                        Some(other) => this.fail(Problem::raises(
                            TYPE_ERROR,
                            format!("`join` needs strings, and gets {}.", other.describe()),
                        )),
                        None => Ok(fold::join(this.store, text, &items)),
                    }
                })?;
                Ok(if matches!(joined, Value::Unknown) { Value::Opaque } else { joined })
            }
            ("format", _) => fold::format_fields(self.store, text, arguments),
            ("upper" | "lower" | "title" | "capitalize" | "casefold", [_, ..]) => {
                Err(Problem::raises(TYPE_ERROR, format!("`{name}` takes no arguments.")))
            }
            (_, positional) if arguments.keywords.is_empty() => {
                return Ok(fold::text_method(self.store, text, name, positional));
            }
            _ => return Ok(None),
        };
        self.settle(result).map(Some)
    }

    /// `None` for a call that is not worked out, after which the collection is forgotten.
    pub(super) fn call_collection_method(
        &mut self,
        it: &'a Collection<'a>,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Outcome<'a, Option<Value<'a>>> {
        let (store, owner) = (self.store, Value::Collection(it));
        let vague = || store.derive([owner].into_iter().chain(arguments.values()));
        let view = |pick: &dyn Fn((Value<'a>, Value<'a>)) -> Value<'a>| match it.entries(store) {
            Some(entries) => {
                let view = store.empty(Shape::View);
                entries.into_iter().for_each(|entry| view.add(store, pick(entry)));
                it.watch(view);
                Value::Collection(view)
            }
            None => self.gather(Shape::View, Items::Like(vague())),
        };
        Ok(Some(match (it.shape, name, &arguments.positional[..]) {
            _ if arguments.is_partial => return Ok(None),
            (Shape::List, "append", [item]) | (Shape::Set, "add", [item]) => {
                it.add(store, *item);
                Value::None
            }
            (Shape::List, "extend", [items]) | (Shape::Set, "update", [items]) => {
                let items = if it.shape == Shape::Set { self.members(*items)? } else { self.iterate(*items)? };
                self.extend(it, items);
                Value::None
            }
            (Shape::List, "sort" | "reverse", []) => {
                let builtin = if name == "sort" { "builtins.sorted" } else { "builtins.reversed" };
                let ordered = self.call(Value::Named(builtin), arguments.clone().after(owner))?;
                it.clear(store);
                self.call_method(owner, "extend", Arguments::of([ordered]))?
            }
            (Shape::Dict, "update", [] | [_]) => self.update(it, arguments).map(|()| Value::None)?,
            (Shape::Dict, "keys", []) => view(&|(key, _)| key),
            (Shape::Dict, "values", []) => view(&|(_, value)| value),
            (Shape::Dict, "items", []) => view(&|(key, value)| store.tuple(vec![key, value])),
            (Shape::Dict, "get" | "setdefault", [key, rest @ ..]) => {
                let (found, default) = (it.find(store, *key), rest.first().copied().unwrap_or(Value::None));
                if name == "setdefault" && found.flatten().is_none() {
                    it.put(store, *key, default);
                }
                found.map_or_else(|| store.blur([vague(), default]), |found| found.unwrap_or(default))
            }
            (Shape::Dict, "pop", [key, default @ ..])
                if let Some((found, entries)) = it.find(store, *key).zip(it.entries(store)) =>
            {
                let value = found.or(default.first().copied()).map_or_else(|| self.item(owner, *key), Ok)?;
                it.clear(store);
                let others = entries.into_iter().filter(|(other, _)| store.equal(*other, *key) != Some(true));
                others.for_each(|(key, value)| it.put(store, key, value));
                value
            }
            (Shape::Dict, "copy", []) => self.call(Value::Named("builtins.dict"), Arguments::of([owner]))?,
            (Shape::List | Shape::Set | Shape::FrozenSet, "copy", []) => {
                self.members(owner).map(|items| self.gather(it.shape, items))?
            }
            (Shape::Set | Shape::FrozenSet, "union" | "intersection" | "difference", [other]) => {
                let other = self.members(*other).map(|items| self.gather(Shape::Set, items))?;
                let operator = match name {
                    "union" => Operator::BitOr,
                    "intersection" => Operator::BitAnd,
                    _ => Operator::Sub,
                };
                self.operate(owner, operator, other)?
            }
            (Shape::List, "index" | "count", _)
            | (Shape::Set | Shape::FrozenSet, "issubset" | "issuperset" | "isdisjoint", _) => Value::Opaque,
            (Shape::List, "insert", [_, item]) => {
                it.absorb(store, *item);
                Value::None
            }
            _ => return Ok(None),
        }))
    }

    fn update(&mut self, dict: &'a Collection<'a>, arguments: &Arguments<'a>) -> Outcome<'a, ()> {
        match arguments.positional.first().copied() {
            Some(other) if matches!(other.builtin_type(), Some("dict")) => self.merge_into(dict, other)?,
            Some(pairs) => match self.iterate(pairs)? {
                Items::Like(vague) => dict.absorb(self.store, vague),
                Items::Exact(pairs) => {
                    for pair in pairs {
                        match self.iterate(pair)? {
                            Items::Exact(pair) if let [key, value] = pair[..] => dict.put(self.store, key, value),
                            Items::Exact(_) => {
                                dict.absorb(self.store, self.doubt("`dict` needs pairs of a key and a value."))
                            }
                            Items::Like(vague) => dict.absorb(self.store, vague),
                        }
                    }
                }
            },
            None => {}
        }
        arguments.keywords.iter().for_each(|(key, value)| dict.put(self.store, Value::Str(key), *value));
        Ok(())
    }
}
