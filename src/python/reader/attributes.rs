//! Reading and setting an attribute of a module, class or instance.

use super::{Outcome, Reader, Stop};
use crate::finding::rules::code as rules;
use crate::python::allowed;
use crate::python::problem::{ATTRIBUTE_ERROR, Problem, suggest};
use crate::python::tables::{self, Kind, smarter};
use crate::python::values::{Arguments, Class, Family, Instance, Member, Value};

/// A method of a built-in value or a library's object. Its arguments are the object and the method's name.
pub(super) const BOUND_METHOD: &str = "types.MethodType";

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
                Err(self.unsure(format!("Outside its class, `{name}` has another name.")))
            }
            Value::Instance(instance) => self.instance_attribute(instance, name),
            Value::Class(class) if let Some(member) = class.members.borrow().get(name) => Ok(Value::Instance(member)),
            Value::Class(class) if name == "__name__" => Ok(Value::Str(class.name)),
            Value::Class(class) if name == "__members__" && class.family == Family::Enum && !class.is_reported() => {
                let members = class.members.borrow();
                Ok(self.store.dict(members.iter().map(|(name, member)| (Value::Str(name), Value::Instance(member)))))
            }
            _ if let Some(class) = owner.as_class() => self.member(owner, class, class.member(name), name),
            Value::Function(function) | Value::Method(function, _) => match (function.attributes.value(name), name) {
                (Some(value), _) => Ok(value),
                (None, "__name__") => Ok(Value::Str(function.name)),
                (None, _) => Err(self.may_lack(owner, name)),
            },
            Value::Tuple(parts @ [_, _, _, Value::Str("final"), _])
                if let Some(index) = ["major", "minor", "micro"].iter().position(|part| *part == name) =>
            {
                Ok(parts[index])
            }
            _ => self.outside_member(owner, name),
        }
    }

    /// An attribute of a built-in value or a library's object.
    fn outside_member(&mut self, owner: Value<'a>, name: &'a str) -> Outcome<'a> {
        let class = owner.outside_class().map(|class| if class == "bool" { "int" } else { class }).unwrap_or_default();
        if let Some(value) = allowed::attribute(self.store, &format!("{class}#{name}"), Some(owner), self.here) {
            return Ok(value);
        }
        let names = tables::class(class).filter(|_| class != "object");
        match names.and_then(|names| names.find(name)) {
            Some(entry) if entry.kind == Kind::Function => {
                Ok(self.store.call(BOUND_METHOD, Arguments::of([owner, Value::Str(name)]), self.here))
            }
            Some(_) => Ok(Value::OBJECT),
            None if name.starts_with('_') || names.is_none() && class != "NoneType" => Err(self.may_lack(owner, name)),
            None => Err(self.lacks(owner, name, names.into_iter().flat_map(tables::Names::all).map(|it| it as &str))),
        }
    }

    fn may_lack(&mut self, owner: Value<'a>, name: &str) -> Stop<'a> {
        self.unsure(format!("Reading cannot prove that this use of `{name}` succeeds on {}.", owner.describe()))
    }

    fn lacks(&mut self, owner: Value<'a>, name: &str, known: impl IntoIterator<Item = &'a str>) -> Stop<'a> {
        let message = format!("There is no `{name}` in {}.", owner.describe());
        let help = suggest(name, known, "Check the spelling, and that the object is what you expect.");
        self.fail(Problem::new(ATTRIBUTE_ERROR, &rules::FAILS_ON_IMPORT, message, help))
    }

    fn instance_attribute(&mut self, instance: &'a Instance<'a>, name: &'a str) -> Outcome<'a> {
        let (class, owner) = (instance.class, Value::Instance(instance));
        match (instance.attributes.value(name), class.member(name)) {
            _ if instance.attributes.is_open.get() => Ok(Value::Reported),
            _ if class.own("__getattribute__").is_some() => Err(self.may_lack(owner, name)),
            (Some(value), _) => Ok(value),
            _ if name == "__class__" => Ok(Value::Class(class)),
            _ if let Some(member) = class.members.borrow().get(name) => Ok(Value::Instance(member)),
            (_, Member::Missing) if class.own("__getattr__").is_some() => Err(self.may_lack(owner, name)),
            (_, member) => self.member(owner, class, member, name),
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
        let is_unfinished = class.family == Family::Model && class.record.get().is_none_or(|it| !it.is_complete.get());
        let value = match member {
            Member::Own(binding) => binding.value,
            Member::Reported => return Ok(Value::Reported),
            Member::Inherited(_) if name == "model_config" => {
                return Err(self.lose_track("This may change the model's options."));
            }
            Member::Inherited(_) => return Ok(Value::OBJECT),
            Member::Missing if !name.starts_with('_') && !["mro", "register"].contains(&name) && !is_unfinished => {
                let attributes = class.lineage().flat_map(|class| class.frame.scope.some_names());
                let members: Vec<_> = class.members.borrow().keys().take(1000).copied().collect();
                return Err(self.lacks(owner, name, attributes.chain(members)));
            }
            Member::Missing | Member::Unlisted => return Err(self.may_lack(owner, name)),
        };
        let is_instance = matches!(owner, Value::Instance(_));
        let method = |function, receiver| Value::Method(function, self.store.values.alloc(receiver));
        match value {
            Value::Function(function) if is_instance => Ok(method(function, owner)),
            Value::CallResult(call) if let Some(inner) = call.wraps => match (call.by, inner) {
                ("builtins.staticmethod", _) => Ok(inner),
                ("builtins.classmethod", Value::Function(function)) => Ok(method(function, Value::Class(class))),
                ("builtins.property" | "functools.cached_property", _) if is_instance => {
                    self.call(inner, Arguments::of([owner]))
                }
                _ => Ok(if is_instance || call.by == "builtins.classmethod" { Value::OBJECT } else { value }),
            },
            Value::Instance(descriptor) if descriptor.class.own("__get__").is_some() => Err(self.may_lack(owner, name)),
            _ => Ok(value),
        }
    }

    pub(super) fn set_attribute(&mut self, owner: Value<'a>, name: &'a str, value: Value<'a>) -> Outcome<'a, ()> {
        let scope = match owner {
            Value::Module(module) => module.scope,
            Value::Function(function) if !name.starts_with("__") || matches!(value, Value::Str(_)) => {
                function.attributes
            }
            Value::Class(class)
                if !class.members.borrow().contains_key(name) && (!name.starts_with("__") || name == "__doc__") =>
            {
                class.frame.scope
            }
            Value::Instance(instance) if instance.class.is_frozen() => {
                let message = format!("An instance of `{}` cannot be changed.", instance.class.name);
                return Err(self.fail(Problem::raises(ATTRIBUTE_ERROR, message)));
            }
            Value::Instance(instance) if !intercepts(instance.class, name) => instance.attributes,
            _ if owner.builtin_type().is_some() => return Err(self.lacks(owner, name, [])),
            _ if self.allowed_method(owner, &format!("{name}="), &Arguments::of([value])).is_some() => return Ok(()),
            _ => {
                return Err(
                    self.unsure(format!("Reading cannot tell what setting `{name}` on {} does.", owner.describe()))
                );
            }
        };
        scope.define(name, value, self.here);
        Ok(())
    }
}

/// Whether setting an attribute runs code, or may be refused.
fn intercepts<'a>(class: &'a Class<'a>, name: &str) -> bool {
    let is_open_base = |base: &str| base.starts_with(smarter::API) || base.starts_with("builtins.") && name != "args";
    match class.family {
        Family::Enum if ["name", "value"].contains(&name) => true,
        Family::Plain if !class.foreign_bases().all(is_open_base) => true,
        Family::Model => true,
        _ => {
            class.own("__setattr__").is_some()
                || name.starts_with("__") && name.ends_with("__")
                || class.own(name).is_some_and(|it| {
                    it.value.result_of("builtins.property").is_some()
                        || matches!(it.value, Value::Instance(it) if it.class.own("__set__").is_some())
                })
                || class.fields().is_some_and(|it| it.has_option("slots") && !it.fields.contains_key(name))
        }
    }
}
