//! Reading and setting an attribute of a module, class or instance.

use super::{Outcome, Reader};
use crate::finding::rules::code as rules;
use crate::platform::names::is_dunder;
use crate::python::problem::{ATTRIBUTE_ERROR, Problem, suggest};
use crate::python::tables;
use crate::python::values::{Arguments, Class, Family, Instance, Member, Value};

/// Whether Python would put the name of the enclosing class before it.
pub(super) fn is_private(name: &str) -> bool {
    name.starts_with("__") && !name.ends_with("__")
}

impl<'a> Reader<'a> {
    pub fn attribute(&mut self, owner: Value<'a>, name: &'a str) -> Outcome<'a> {
        match owner {
            Value::Module(module) => self.module_attribute(module, name, ATTRIBUTE_ERROR),
            Value::Named(path) => self.outside_attribute(path, name, false),
            Value::Instance(_) | Value::Class(_) if is_private(name) && !self.is_inside_class() => {
                Ok(self.doubt(format!("Outside its class, `{name}` has another name.")))
            }
            Value::Instance(instance) => self.instance_attribute(instance, name),
            Value::Class(class) if let Some(member) = class.members.borrow().get(name) => Ok(Value::Instance(member)),
            Value::Class(class) if name == "__name__" => Ok(Value::Str(class.name)),
            Value::Class(class) if name == "__members__" && class.frame.scope.others.get().is_none() => {
                let members = class.members.borrow();
                Ok(self.store.dict(members.iter().map(|(name, member)| (Value::Str(name), Value::Instance(member)))))
            }
            Value::Generic(generic) if name == "__args__" => Ok(Value::Tuple(generic.parts)),
            _ if let Some(class) = owner.as_class() => self.member(owner, class, class.member(name), name),
            Value::Function(function) | Value::Method(function, _) => Ok(match function.attributes.get(name) {
                Some(binding) => self.bound_value(name, binding),
                None if name == "__name__" => Value::Str(function.name),
                None if is_dunder(name) || name.starts_with("cache_") => Value::Opaque,
                None => self.doubt(format!("Reading cannot tell whether `{}` has `{name}`.", function.name)),
            }),
            Value::Tuple(parts @ [_, _, _, Value::Str("final"), _])
                if let Some(index) = ["major", "minor", "micro"].iter().position(|part| *part == name) =>
            {
                Ok(parts[index])
            }
            _ if let Some(kind) = owner.builtin_type()
                && !is_dunder(name) =>
            {
                let names = tables::class(&format!("builtins.{}", if kind == "bool" { "int" } else { kind }));
                if names.is_some_and(|names| names.contains(name)) {
                    return Ok(self.store.blur([owner]));
                }
                self.lacks(owner, name, names.into_iter().flat_map(tables::Names::all).map(|it| it as &str))
            }
            Value::Made(made)
                if let Some(names) = made.attributes().filter(|it| !it.contains(name) && !name.starts_with('_')) =>
            {
                self.lacks(owner, name, names.all().map(|it| it as &str))
            }
            Value::Made(made) if made.by == "functools.singledispatch" && name == "register" => Ok(Value::Opaque),
            _ => Ok(self.store.summarise([owner])),
        }
    }

    fn lacks(&mut self, owner: Value<'a>, name: &str, known: impl IntoIterator<Item = &'a str>) -> Outcome<'a> {
        let message = format!("There is no `{name}` in {}.", owner.describe());
        let help = suggest(name, known, "Check the spelling, and that the object is what you expect.");
        self.fail(Problem::new(ATTRIBUTE_ERROR, &rules::FAILS_ON_IMPORT, message, help))
    }

    fn instance_attribute(&mut self, instance: &'a Instance<'a>, name: &'a str) -> Outcome<'a> {
        let (class, owner) = (instance.class, Value::Instance(instance));
        match (instance.attributes.get(name), instance.attributes.others.get(), class.member(name)) {
            (_, Some(vague), _) => Ok(vague),
            (Some(binding), ..) => Ok(self.bound_value(name, binding)),
            _ if name == "__class__" => Ok(Value::Class(class)),
            _ if let Some(member) = class.members.borrow().get(name) => Ok(Value::Instance(member)),
            (.., Member::Missing) if class.own("__getattr__").is_some() => {
                self.call_method(owner, "__getattr__", Arguments::of([Value::Str(name)]))
            }
            (.., Member::Missing) if instance.is_shared.get() => {
                Ok(self.doubt(format!("Reading cannot tell whether this has `{name}`.")))
            }
            (.., member) => self.member(owner, class, member, name),
        }
    }

    /// What a class's member gives when it is read from the class itself or from an instance.
    pub(super) fn member(
        &mut self,
        owner: Value<'a>,
        class: &'a Class<'a>,
        member: Member<'a>,
        name: &'a str,
    ) -> Outcome<'a> {
        let value = match member {
            Member::Own(binding) => binding.value,
            Member::Perhaps(vague) => return Ok(vague),
            // Changing it would change the schema.
            Member::Inherited(_) if name == "model_config" => return Ok(Value::Unknown),
            Member::Inherited(_) => return Ok(Value::Opaque),
            Member::Missing if name == "__dict__" => return Ok(self.lose("Reading does not follow `__dict__`.")),
            Member::Missing if name == "__subclasses__" => return Ok(Value::Unknown),
            Member::Missing if name.starts_with('_') || ["mro", "register"].contains(&name) => {
                return Ok(Value::Opaque);
            }
            Member::Missing
                if class.family == Family::Model && class.record.get().is_none_or(|it| !it.is_complete.get()) =>
            {
                return Ok(Value::Opaque);
            }
            Member::Missing => {
                let attributes = class.lineage().flat_map(|class| class.frame.scope.some_names());
                let members: Vec<_> = class.members.borrow().keys().take(1000).copied().collect();
                return self.lacks(owner, name, attributes.chain(members));
            }
        };
        let is_instance = matches!(owner, Value::Instance(_));
        let method = |function, receiver| Value::Method(function, self.store.values.alloc(receiver));
        Ok(match value {
            Value::Function(function) if is_instance => method(function, owner),
            Value::Made(made) => match (made.by, made.wraps) {
                ("builtins.staticmethod", Some(function)) => function,
                ("builtins.classmethod", Some(Value::Function(function))) => method(function, Value::Class(class)),
                ("builtins.property" | "functools.cached_property", Some(getter)) if is_instance => {
                    self.call(getter, Arguments::of([owner]))?
                }
                _ => value,
            },
            Value::Instance(descriptor) if descriptor.class.own("__get__").is_some() => Value::Unknown,
            _ => value,
        })
    }

    /// `None` deletes the attribute.
    pub(super) fn set_attribute(
        &mut self,
        owner: Value<'a>,
        name: &'a str,
        value: Option<Value<'a>>,
    ) -> Outcome<'a, ()> {
        let scope = match owner {
            Value::Module(module) => module.scope,
            Value::Function(function) => function.attributes,
            Value::Class(class) if class.members.borrow().contains_key(name) || name == "__name__" => {
                self.store_unseen(owner, value);
                return Ok(());
            }
            Value::Class(class) => class.frame.scope,
            Value::Named(path)
                if path == "builtins" || path.starts_with("smarter.") || path.starts_with("pydantic.") =>
            {
                self.store_unseen(Value::Unknown, value);
                return Ok(());
            }
            Value::Instance(instance) if instance.class.is_frozen() => {
                let message = format!("An instance of `{}` cannot be changed.", instance.class.name);
                return self.fail(Problem::raises(ATTRIBUTE_ERROR, message)).map(drop);
            }
            Value::Instance(instance) if !intercepts(instance.class, name) => instance.attributes,
            _ if owner.builtin_type().is_some() => return self.lacks(owner, name, []).map(drop),
            _ => {
                self.store_unseen(owner, value);
                return Ok(());
            }
        };
        match value {
            Some(value) => self.set(scope, name, value),
            None => self.put(scope, name, None),
        }
        Ok(())
    }
}

/// Whether setting an attribute runs code, or may be refused.
fn intercepts<'a>(class: &'a Class<'a>, name: &str) -> bool {
    let is_unlisted = |slots: Value| match slots {
        Value::Tuple(names) => !names.iter().any(|slot| slot.as_str() == Some(name)),
        _ => false,
    };
    class.family == Family::Model
        || class.own("__setattr__").is_some()
        || class.own(name).is_some_and(|it| it.value.made_by("builtins.property").is_some())
        || (class.ancestors.len() == 1 && class.own("__slots__").is_some_and(|slots| is_unlisted(slots.value)))
}
