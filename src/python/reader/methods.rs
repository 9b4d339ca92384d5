//! The methods of built-in values and of the objects of libraries.

use super::{Outcome, Reader};
use crate::python::fold;
use crate::python::values::{Arguments, Collection, Contents, Shape, Value};

impl<'a> Reader<'a> {
    pub(super) fn call_outside_method(
        &mut self,
        owner: Value<'a>,
        name: &'a str,
        arguments: &Arguments<'a>,
    ) -> Outcome<'a> {
        let only = Some(&arguments.positional[..]).filter(|_| arguments.keywords.is_empty());
        let folded = match (owner, name, only) {
            (Value::Str(text), "format", _) => self.settle(fold::format_fields(self.store, text, arguments))?,
            (Value::Str(text), "join", Some([iterable])) => self.join(text, *iterable)?,
            (Value::Str(text), _, Some(positional)) => fold::text_method(self.store, text, name, positional),
            (Value::Collection(dict), "update", _) if dict.shape == Shape::Dict && arguments.positional.len() < 2 => {
                Some(self.update(dict, arguments).map(|()| Value::None)?)
            }
            (Value::Collection(collection), _, Some(positional)) => {
                self.collection_method(collection, name, positional)?
            }
            (Value::CallResult(call), "setter" | "deleter", Some([Value::Function(_)]))
                if call.by == "builtins.property" =>
            {
                Some(owner)
            }
            (Value::CallResult(_), "total_seconds", Some([])) => fold::seconds(owner).map(Value::Float),
            _ => None,
        };
        if let Some(value) = folded.or_else(|| self.allowed_method(owner, name, arguments)) {
            return Ok(value);
        }
        // The method may not even exist.
        self.attribute(owner, name)?;
        Err(self.unproven_call(&format!("{}.{name}", owner.outside_class().unwrap_or_default())))
    }

    fn join(&mut self, separator: &str, iterable: Value<'a>) -> Outcome<'a, Option<Value<'a>>> {
        let (items, contents) = self.members(iterable)?;
        match items.iter().find(|item| item.outside_class() != Some("str")) {
            None => Ok(Some(if contents == Contents::Exact {
                fold::join(self.store, separator, &items)
            } else {
                Value::SOME_TEXT
            })),
            Some(other) if other.plain().builtin_type().is_some() || other.plain().identity().is_some() => {
                let message = format!("`join` needs strings, and gets {}.", other.describe());
                self.type_error(message)
            }
            Some(_) => Ok(None),
        }
    }

    /// `None` for a call that is not worked out.
    fn collection_method(
        &mut self,
        it: &'a Collection<'a>,
        name: &str,
        arguments: &[Value<'a>],
    ) -> Outcome<'a, Option<Value<'a>>> {
        let (store, owner) = (self.store, Value::Collection(it));
        let view = |pick: &dyn Fn((Value<'a>, Value<'a>)) -> Value<'a>| {
            let view = store.empty(Shape::View);
            it.pairs(store)?.into_iter().for_each(|entry| _ = view.add(store, pick(entry)));
            view.limit(it.contents());
            it.watch(view);
            Some(Value::Collection(view))
        };
        Ok(match (it.shape, name, arguments) {
            (Shape::List, "append", [item]) | (Shape::Set, "add", [item]) => {
                self.add(it, *item, None).map(|()| Some(Value::None))?
            }
            (Shape::List, "extend", [items]) | (Shape::Set, "update", [items]) => {
                self.extend(it, *items).map(|()| Some(Value::None))?
            }
            (Shape::Dict, "keys", []) => view(&|(key, _)| key),
            (Shape::Dict, "values", []) => view(&|(_, value)| value),
            (Shape::Dict, "items", []) => view(&|(key, value)| store.tuple(vec![key, value])),
            (Shape::Dict, "get" | "setdefault", [key] | [key, _]) => {
                let (found, default) = (it.find(store, *key), arguments.get(1).copied().unwrap_or(Value::None));
                if name == "setdefault" && matches!(found, Some(None)) {
                    it.put(store, *key, default);
                }
                found.map(|found| found.unwrap_or(default))
            }
            (Shape::Dict, "copy", []) => Some(self.call(Value::Named("builtins.dict"), Arguments::of([owner]))?),
            (Shape::List | Shape::Set | Shape::FrozenSet, "copy", []) => Some(self.copy_as(it.shape, owner)?),
            _ => None,
        })
    }

    fn update(&mut self, dict: &'a Collection<'a>, arguments: &Arguments<'a>) -> Outcome<'a, ()> {
        match arguments.positional.first().copied() {
            Some(other) if other.builtin_type() == Some("dict") => self.merge_into(dict, other)?,
            Some(pairs) => {
                let (pairs, contents) = self.members(pairs)?;
                dict.limit(contents);
                for pair in pairs {
                    let [key, value] = self.iterate(pair)?[..] else {
                        return Err(self.unsure("`dict` needs pairs of a key and a value."));
                    };
                    self.add(dict, key, Some(value))?;
                }
            }
            None => {}
        }
        arguments.keywords.iter().for_each(|(key, value)| dict.put(self.store, Value::Str(key), *value));
        Ok(())
    }
}
