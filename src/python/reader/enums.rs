//! Enums: turning a class body into members, and finding a member by its value.

use ruff_python_ast::Stmt;

use super::failure::recover;
use super::{Outcome, Reader};
use crate::python::fold;
use crate::python::problem::{Problem, VALUE_ERROR};
use crate::python::values::{Arguments, Class, Shape, Value};

const BASES: [&str; 7] =
    ["enum.Enum", "enum.StrEnum", "enum.IntEnum", "builtins.str", "builtins.int", "builtins.float", "builtins.object"];

impl<'a> Reader<'a> {
    pub(super) fn finish_enum(&mut self, class: &'a Class<'a>, body: &'a [Stmt]) -> Outcome<'a, ()> {
        let scope = class.frame.scope;
        let is_usual = |it: &Value| {
            it.as_class().is_some_and(|it| it.record.get().is_none()) || BASES.iter().any(|base| it.is_named(base))
        };
        let is_customised =
            ["__new__", "_generate_next_value_", "_ignore_", "_order_"].iter().any(|it| class.own(it).is_some());
        if is_customised || !class.ancestors.iter().all(is_usual) {
            self.diagnostics.is_consequence = class.is_reported();
            self.unsure("Reading does not follow how this enum makes its members.");
            scope.is_open.set(true);
            return Ok(());
        }
        self.check_enum_header(class, body)?;

        let (by_value, mut highest) = (self.store.empty(Shape::Dict), Some(0));
        let mut automatic = rustc_hash::FxHashMap::default();
        for (name, binding) in scope.bindings() {
            let is_special = name.starts_with("__") || (name.starts_with('_') && name.ends_with('_'));
            if name == "mro" || is_special && !name.starts_with("__") && binding.value.inner_function().is_none() {
                self.unsure_at(binding.site, format!("An enum may keep the name `{name}` for itself."));
            }
            if is_special || binding.value.inner_function().is_some() {
                continue;
            }
            self.here = binding.site;
            let value = match binding.value {
                Value::CallResult(call) if call.by == "enum.auto" => {
                    *automatic.entry(binding.value.address()).or_insert_with(|| {
                        if class.inherits("enum.StrEnum") {
                            return self.store.string(&name.to_lowercase());
                        }
                        highest.map_or(Value::OBJECT, |highest: i64| Value::Int(highest.saturating_add(1)))
                    })
                }
                value => value,
            };
            highest = highest.zip(value.as_int().filter(|it| *it >= 0)).map(|(a, b)| a.max(b));
            let value = recover(self.member_value(class, name, value))?;
            let plain = class.foreign_bases().any(|base| base != "enum.Enum").then_some(value);
            let member = match by_value.find(self.store, value).flatten() {
                Some(Value::Instance(earlier)) => earlier,
                _ => {
                    let member = self.store.instance(class, plain);
                    member.attributes.define("name", Value::Str(name), binding.site);
                    member.attributes.define("value", value, binding.site);
                    if let Some(init) = class.own("__init__") {
                        let parts = if let Value::Tuple(parts) = value { parts.to_vec() } else { vec![value] };
                        recover(self.initialize(member, init.value, Arguments::of(parts)).map(|()| value))?;
                    }
                    by_value.put(self.store, value, Value::Instance(member));
                    member
                }
            };
            class.members.borrow_mut().insert(name, member);
        }
        scope.remove_all(|name| class.members.borrow().contains_key(name));
        self.here = class.site;
        Ok(())
    }

    fn check_enum_header(&mut self, class: &'a Class<'a>, body: &'a [Stmt]) -> Outcome<'a, ()> {
        if class.bases.last().is_some_and(|last| matches!(last, Value::Named(path) if path.starts_with("builtins."))) {
            let message = format!("The bases of the enum `{}` are in the wrong order.", class.name);
            self.fail_and_go_on(Problem::in_class(message, "Put `Enum` last, as in `class Size(str, Enum)`."))?;
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let targets = body.iter().filter_map(Stmt::as_assign_stmt).flat_map(|it| &it.targets);
        if let Some(again) = targets.filter_map(|it| it.as_name_expr()).find(|it| !seen.insert(it.id.as_str())) {
            let message = format!("The enum `{}` has two members named `{}`.", class.name, again.id);
            self.at(again).fail_and_go_on(Problem::in_class(message, "Rename or remove one of them."))?;
        }
        Ok(())
    }

    /// A member's value, as the class that is mixed into the enum converts it.
    fn member_value(&mut self, class: &'a Class<'a>, name: &str, value: Value<'a>) -> Outcome<'a> {
        let is = |paths: [&str; 2]| paths.iter().any(|path| class.inherits(path));
        let (is_text, is_integer) = (is(["enum.StrEnum", "builtins.str"]), is(["enum.IntEnum", "builtins.int"]));
        let is_float = class.inherits("builtins.float");
        match value {
            Value::Reported => Ok(value),
            Value::Str(_) if is_text => Ok(value),
            Value::Int(_) if is_integer => Ok(value),
            Value::Tuple([only @ Value::Str(_)]) if is_text => Ok(*only),
            Value::Tuple([only @ Value::Int(_)]) if is_integer => Ok(*only),
            Value::Int(number) if is_text && !class.inherits("enum.StrEnum") => {
                Ok(self.store.string(&number.to_string()))
            }
            Value::Int(_) | Value::Float(_) if is_float => Ok(value.as_float().map_or(value, Value::Float)),
            Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::None if class.inherits("enum.StrEnum") => {
                let message = format!("The member `{name}` of a `StrEnum` is {}.", value.describe());
                Err(self.fail(Problem::in_class(message, "Put its value between quotes.")))
            }
            Value::Str(text) if is_integer && !text.contains(char::is_numeric) => {
                let message = format!("The member `{name}` of an enum of integers is a string.");
                Err(self.fail(Problem::in_class(message, "Use `StrEnum`.")))
            }
            _ if !is_text && !is_integer && !is_float && !value.is_vague() && !value.is_class() => Ok(value),
            _ => Err(self.unsure(format!("Reading cannot tell whether the enum takes the value of `{name}`."))),
        }
    }

    /// `Color("red")`.
    pub(super) fn member_with_value(&mut self, class: &'a Class<'a>, wanted: Value<'a>) -> Outcome<'a> {
        let members: Vec<_> = class.members.borrow().values().copied().collect();
        let mut is_known = class.own("_missing_").is_none();
        for member in members {
            match member.attributes.value("value").and_then(|value| self.store.equal(value, wanted)) {
                _ if wanted.is_same(Value::Instance(member)) => return Ok(wanted),
                Some(true) if is_known => return Ok(Value::Instance(member)),
                answer => is_known &= answer == Some(false),
            }
        }
        Err(match is_known {
            true => self.fail(Problem::raises(VALUE_ERROR, format!("No member of `{}` has this value.", class.name))),
            false => self.unsure(format!("Reading cannot tell which member of `{}` this is.", class.name)),
        })
    }

    /// `Enum("Color", members)`, where the members are a dict or a list of names.
    pub(super) fn functional_enum(
        &mut self,
        base: &'a str,
        arguments: &Arguments<'a>,
    ) -> Outcome<'a, Option<Value<'a>>> {
        let is_simple = arguments.keywords.iter().all(|(keyword, _)| *keyword == "type");
        let (&[Value::Str(name), members @ (Value::Tuple(_) | Value::Collection(_))], true) =
            (&arguments.positional[..], is_simple)
        else {
            return Ok(None);
        };
        let bases: Vec<_> = arguments.keyword("type").into_iter().chain([Value::Named(base)]).collect();
        let class_parts = self.class_parts(name, Arguments::of(bases));
        let (store, scope, site) = (self.store, class_parts.frame.scope, self.here);
        let automatic = |name| (name, store.call("enum.auto", Arguments::default(), site));
        let members = match fold::entries(store, members) {
            Some(entries) => entries,
            None => self.iterate(members)?.into_iter().map(automatic).collect(),
        };
        for (member, value) in members {
            match member {
                Value::Str(member) if scope.get(member).is_none() && member.starts_with(char::is_alphanumeric) => {
                    scope.define(member, value, site)
                }
                _ => return Ok(None),
            }
        }
        self.build_class(class_parts).map(Some)
    }

    /// `@unique`.
    pub(super) fn require_unique(&mut self, class: &'a Class<'a>) -> Outcome<'a, ()> {
        if self.iterate(Value::Class(class))?.len() < class.members.borrow().len() {
            let message = format!("Two members of `{}` have the same value, which `@unique` forbids.", class.name);
            self.fail_and_go_on(Problem::in_class(message, "Give each member a value of its own."))?;
        }
        Ok(())
    }
}
