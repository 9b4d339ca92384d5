//! Calling one of the extension's own classes.

use super::{Outcome, Reader};
use crate::python::OrderedMap;
use crate::python::problem::{Problem, TYPE_ERROR, list};
use crate::python::tables::smarter;
use crate::python::values::{Arguments, Class, Family, Instance, Member, Record, Value};

impl<'a> Reader<'a> {
    pub(super) fn instantiate(&mut self, class: &'a Class<'a>, arguments: Arguments<'a>) -> Outcome<'a> {
        if matches!(class.vague_ancestor(), Some(Value::Broken)) || class.fields().is_some_and(|it| it.is_broken.get())
        {
            return Ok(Value::Broken);
        }
        let size = |it: &Class| it.frame.scope.len() + it.annotations.len();
        self.store.budget.spend(class.lineage().map(size).sum::<usize>() / 8);
        if class.own("__new__").is_some() && class.family != Family::Enum {
            return Ok(self.lose(format!("Reading does not follow the `__new__` of `{}`.", class.name)));
        }
        if let [first, ..] = class.abstract_methods()[..] {
            let message = format!("`{}` cannot be created while its method `{first}` is abstract.", class.name);
            return self.fail(Problem::raises(TYPE_ERROR, message));
        }
        // A dataclass writes its own `__init__`, unless the class body has one.
        let has_constructor = |it: &&Class| it.record.get().is_some() || it.frame.scope.get("__init__").is_some();
        let constructor = class.lineage().find(has_constructor);
        match (class.family, constructor.and_then(|it| it.frame.scope.value("__init__")), class.fields()) {
            (Family::Enum, ..) => match arguments.positional[..] {
                [value] => self.member_with_value(class, value),
                _ => Ok(self.doubt(format!("Reading does not follow this call of `{}`.", class.name))),
            },
            (Family::TypedDict, ..) => self.call(Value::Named("builtins.dict"), arguments),
            (Family::Model, ..) => self.instantiate_model(class, &arguments),
            (_, None, Some(record)) => self.instantiate_record(class, record, arguments),
            (_, init, _) => {
                let instance = self.store.instance(class, None);
                match (init, class.member("__init__")) {
                    (Some(init), Member::Own(_)) => self.initialise(instance, init, arguments)?,
                    _ if class.has_foreign_base() && !class.inherits(smarter::TOOL) => {
                        self.store.blur(arguments.values());
                    }
                    _ if arguments.values().next().is_none() || arguments.is_partial => {}
                    _ => {
                        return self.fail(Problem::raises(TYPE_ERROR, format!("`{}` takes no arguments.", class.name)));
                    }
                }
                Ok(Value::Instance(instance))
            }
        }
    }

    /// Runs `__init__`.
    pub(super) fn initialise(
        &mut self,
        instance: &'a Instance<'a>,
        init: Value<'a>,
        arguments: Arguments<'a>,
    ) -> Outcome<'a, ()> {
        let result = match self.call(init, arguments.after(Value::Instance(instance)))? {
            Value::None | Value::Opaque | Value::Unknown => return Ok(()),
            Value::Broken => Value::Broken,
            _ => self.fail(Problem::raises(
                TYPE_ERROR,
                format!("The `__init__` of `{}` returns a value.", instance.class.name),
            ))?,
        };
        instance.attributes.others.set(Some(result));
        Ok(())
    }

    /// `dataclasses.replace(instance, **changes)`.
    pub(super) fn replace_fields(&mut self, instance: &'a Instance<'a>, changes: &Arguments<'a>) -> Outcome<'a> {
        let fields = instance.class.fields().into_iter().flat_map(|record| &record.fields);
        let kept = fields.filter(|(name, field)| field.is_in_constructor() && changes.keyword(name).is_none());
        let kept = kept.filter_map(|(name, _)| Some((*name, instance.attributes.value(name)?)));
        let keywords = kept.chain(changes.keywords.iter().copied()).collect();
        self.instantiate(instance.class, Arguments { keywords, is_partial: changes.is_partial, ..Arguments::default() })
    }

    fn instantiate_record(
        &mut self,
        class: &'a Class<'a>,
        record: &'a Record<'a>,
        arguments: Arguments<'a>,
    ) -> Outcome<'a> {
        if record.has_option("is_validated") {
            return Ok(self.doubt(format!("Reading cannot tell whether `{}` accepts these values.", class.name)));
        }
        if arguments.is_partial {
            self.store.blur(arguments.values());
            return Ok(if class.has_methods { Value::Unknown } else { Value::Opaque });
        }
        let mut given = match bind_fields(record, arguments) {
            Ok(given) => given,
            Err(complaint) => return self.fail(Problem::raises(TYPE_ERROR, format!("`{}` {complaint}.", class.name))),
        };
        let mut values = Vec::new();
        for (name, field) in &record.fields {
            let made = |this: &mut Self| field.option("default_factory").map(|it| this.call(it, Arguments::default()));
            let value = given.swap_remove(name).or(field.default()).map(Ok).or_else(|| made(self)).transpose()?;
            values.extend(value.map(|value| (*name, value, field.annotation.is_qualified("InitVar"))));
        }
        let tuple = self.store.tuple(values.iter().map(|(_, value, _)| *value).collect());
        let instance = self.store.instance(class, class.inherits("typing.NamedTuple").then_some(tuple));
        values.iter().for_each(|(name, value, _)| instance.attributes.define(name, *value, self.here));
        if let Some(hook) = class.own("__post_init__") {
            let passed: Vec<_> =
                values.iter().filter(|(.., is_passed)| *is_passed).map(|(_, value, _)| *value).collect();
            self.call(hook.value, Arguments::of(passed).after(Value::Instance(instance)))?;
        }
        Ok(Value::Instance(instance))
    }
}

/// The value that a call gives each field, or the end of a sentence that says what is wrong with it.
fn bind_fields<'a>(record: &Record<'a>, arguments: Arguments<'a>) -> Result<OrderedMap<&'a str, Value<'a>>, String> {
    let fields = || record.fields.iter().filter(|(_, field)| field.is_in_constructor());
    let mut positional = arguments.positional.into_iter();
    let names = fields().filter(|(_, field)| !field.is_keyword_only).map(|(name, _)| *name);
    let mut given: OrderedMap<_, _> = names.zip(positional.by_ref()).collect();
    if positional.len() > 0 {
        return Err("is given more values than it has fields".into());
    }
    for (name, value) in arguments.keywords {
        if !record.fields.get(name).is_some_and(|field| field.is_in_constructor()) {
            return Err(format!("has no field `{name}`"));
        }
        if given.insert(name, value).is_some() {
            return Err(format!("is given `{name}` twice"));
        }
    }
    let required = fields().filter(|(_, field)| field.default().or(field.option("default_factory")).is_none());
    let missing: Vec<_> = required.map(|(name, _)| *name).filter(|name| !given.contains_key(name)).collect();
    if missing.is_empty() { Ok(given) } else { Err(format!("is not given {}", list(missing))) }
}
