//! Calling one of the extension's own classes.

use super::{Outcome, Reader, Stop};
use crate::python::problem::{Problem, list};
use crate::python::tables::{calls, smarter};
use crate::python::values::{Arguments, Class, Family, Instance, Member, Record, Value};
use crate::python::{OrderedMap, allowed};

type Given<'a> = OrderedMap<&'a str, Value<'a>>;

impl<'a> Reader<'a> {
    pub(super) fn instantiate(&mut self, class: &'a Class<'a>, arguments: Arguments<'a>) -> Outcome<'a> {
        if class.is_reported() || class.fields().is_some_and(|it| it.is_broken.get()) {
            return Err(Stop::GaveUp);
        }
        let size = |it: &Class| it.frame.scope.len() + it.annotations.len();
        self.store.budget.spend(class.lineage().map(size).sum::<usize>() / 8);
        let is_creatable = |base: &str| base.starts_with(smarter::API) || !calls::signatures(base).is_empty();
        if class.own("__new__").is_some()
            || class.is_protocol()
            || class.family == Family::Plain && !class.foreign_bases().take(1).all(is_creatable)
        {
            return Err(self.unsure(format!("Reading cannot prove that `{}` can be created.", class.name)));
        }
        if let [first, ..] = class.abstract_methods()[..] {
            let message = format!("`{}` cannot be created while its method `{first}` is abstract.", class.name);
            return self.type_error(message);
        }
        // A dataclass writes its own `__init__`, unless the class body has one.
        let has_constructor = |it: &&Class| it.record.get().is_some() || it.frame.scope.get("__init__").is_some();
        let constructor = class.lineage().find(has_constructor);
        match (class.family, constructor.and_then(|it| it.frame.scope.value("__init__")), class.fields()) {
            (Family::Enum, ..) => match arguments.positional[..] {
                [value] if arguments.keywords.is_empty() => self.member_with_value(class, value),
                _ => Err(self.unsure(format!("Reading does not follow this call of `{}`.", class.name))),
            },
            (Family::TypedDict, ..) => self.call(Value::Named("builtins.dict"), arguments),
            (Family::Model, ..) => self.instantiate_model(class, &arguments),
            (_, None, Some(record)) => self.instantiate_record(class, record, arguments),
            (_, init, _) => {
                let instance = self.store.instance(class, None);
                match (init, class.member("__init__")) {
                    (Some(init), Member::Own(_)) => self.initialize(instance, init, arguments)?,
                    _ => self.initialize_outside_base(class, &arguments)?,
                }
                Ok(Value::Instance(instance))
            }
        }
    }

    /// Runs `__init__`.
    pub(super) fn initialize(
        &mut self,
        instance: &'a Instance<'a>,
        init: Value<'a>,
        arguments: Arguments<'a>,
    ) -> Outcome<'a, ()> {
        let name = instance.class.name;
        match self.call(init, arguments.after(Value::Instance(instance)))? {
            Value::None | Value::Reported => Ok(()),
            result if result.is_vague() => Err(self.unsure(format!("The `__init__` of `{name}` may return a value."))),
            _ => self.type_error(format!("The `__init__` of `{name}` returns a value.")),
        }
    }

    /// Runs the `__init__` that a class inherits from outside the package.
    pub(super) fn initialize_outside_base(
        &mut self,
        class: &'a Class<'a>,
        arguments: &Arguments<'a>,
    ) -> Outcome<'a, ()> {
        match class.foreign_bases().find(|base| ![smarter::TOOL, smarter::LIFECYCLE].contains(base)) {
            Some(base) => allowed::call(self.store, base, None, arguments, self.here)
                .map(drop)
                .ok_or_else(|| self.unproven_call(base)),
            None if arguments.values().next().is_none() => Ok(()),
            None => self.type_error(format!("No `__init__` of `{}` or its bases takes these arguments.", class.name)),
        }
    }

    fn instantiate_record(
        &mut self,
        class: &'a Class<'a>,
        record: &'a Record<'a>,
        arguments: Arguments<'a>,
    ) -> Outcome<'a> {
        if record.option("init").is_some() {
            return Err(self.unsure(format!("Reading cannot tell whether `{}` accepts these values.", class.name)));
        }
        let mut given = bind_fields(class.name, record, arguments).map_err(|problem| self.fail(problem))?;
        let mut values = Vec::new();
        for (name, field) in &record.fields {
            let call = |this: &mut Self| field.option("default_factory").map(|it| this.call(it, Arguments::default()));
            let value = given.swap_remove(name).or(field.default()).map(Ok).or_else(|| call(self)).transpose()?;
            values.extend(value.map(|value| (*name, value, field.annotation.is_qualified("InitVar"))));
        }
        let tuple = self.store.tuple(values.iter().map(|(_, value, _)| *value).collect());
        let instance = self.store.instance(class, class.inherits("typing.NamedTuple").then_some(tuple));
        let (passed, stored): (Vec<_>, Vec<_>) = values.into_iter().partition(|(.., is_passed)| *is_passed);
        stored.into_iter().for_each(|(name, value, _)| instance.attributes.define(name, value, self.here));
        if let Some(hook) = class.own("__post_init__") {
            let passed: Vec<_> = passed.into_iter().map(|(_, value, _)| value).collect();
            self.call(hook.value, Arguments::of(passed).after(Value::Instance(instance)))?;
        }
        Ok(Value::Instance(instance))
    }
}

/// The value that a call gives each field, or the `TypeError` that it raises.
fn bind_fields<'a>(class: &str, record: &Record<'a>, arguments: Arguments<'a>) -> Result<Given<'a>, Problem> {
    let mismatch = |cause: String| Err(Problem::type_error(format!("`{class}` {cause}.")));
    let fields = || record.fields.iter().filter(|(_, field)| field.is_in_constructor());
    let mut positional = arguments.positional.into_iter();
    let names = fields().filter(|(_, field)| !field.is_keyword_only).map(|(name, _)| *name);
    let mut given: OrderedMap<_, _> = names.zip(positional.by_ref()).collect();
    if positional.len() > 0 {
        return mismatch("is given more values than it has fields".into());
    }
    for (name, value) in arguments.keywords {
        if !record.fields.get(name).is_some_and(|field| field.is_in_constructor()) {
            return mismatch(format!("has no field `{name}`"));
        }
        if given.insert(name, value).is_some() {
            return mismatch(format!("is given `{name}` twice"));
        }
    }
    let required = fields().filter(|(_, field)| field.default().or(field.option("default_factory")).is_none());
    let missing: Vec<_> = required.map(|(name, _)| *name).filter(|name| !given.contains_key(name)).collect();
    if missing.is_empty() { Ok(given) } else { mismatch(format!("is not given {}", list(missing))) }
}
