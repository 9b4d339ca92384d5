//! Enums: turning a class body into members, and finding a member by its value.

use ruff_python_ast::Stmt;

use super::loops::Items;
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
            let is_reported = matches!(class.vague_ancestor(), Some(Value::Broken));
            let vague = if is_reported {
                Value::Broken
            } else {
                self.doubt("Reading does not follow how this enum makes its members.")
            };
            scope.others.set(Some(vague));
            return Ok(());
        }
        self.check_enum_header(class, body)?;

        let (by_value, mut highest) = (self.store.empty(Shape::Dict), Some(0));
        let mut automatic = rustc_hash::FxHashMap::default();
        for (name, binding) in scope.bindings() {
            let is_special = name.starts_with("__") || (name.starts_with('_') && name.ends_with('_'));
            if name == "mro" || is_special && !name.starts_with("__") && binding.value.inner_function().is_none() {
                self.within(self.frame, binding.site, |this| {
                    this.doubt(format!("An enum may keep the name `{name}` for itself."))
                });
            }
            if is_special
                || binding.value.inner_function().is_some()
                || binding.value.made_by("enum.nonmember").is_some()
            {
                continue;
            }
            self.here = binding.site;
            let value = match binding.value {
                Value::Made(made) if made.by == "enum.auto" => {
                    *automatic.entry(binding.value.address()).or_insert_with(|| {
                        if class.inherits("enum.StrEnum") {
                            return self.store.string(&name.to_lowercase());
                        }
                        highest.map_or(Value::Unknown, |highest: i64| Value::Int(highest.saturating_add(1)))
                    })
                }
                Value::Class(_) => Value::Unknown,
                _ if !binding.is_sure => Value::Unknown,
                value => value,
            };
            highest = highest.zip(value.as_int().filter(|it| *it >= 0)).map(|(a, b)| a.max(b));
            let (value, plain) = self.mixed_in(class, name, value)?;
            let member = match by_value.find(self.store, value).flatten() {
                Some(Value::Instance(earlier)) => earlier,
                _ => {
                    let member = self.store.instance(class, plain);
                    member.attributes.define("name", Value::Str(name), binding.site);
                    member.attributes.define("value", value, binding.site);
                    if let Some(init) = class.own("__init__") {
                        let parts = if let Value::Tuple(parts) = value { parts.to_vec() } else { vec![value] };
                        self.initialise(member, init.value, Arguments::of(parts))?;
                    }
                    by_value.put(self.store, value, Value::Instance(member));
                    member
                }
            };
            class.members.borrow_mut().insert(name, member);
            scope.replace(name, None);
        }
        self.here = class.site;
        Ok(())
    }

    fn check_enum_header(&mut self, class: &'a Class<'a>, body: &'a [Stmt]) -> Outcome<'a, ()> {
        if class.bases.last().is_some_and(|last| matches!(last, Value::Named(path) if path.starts_with("builtins."))) {
            let message = format!("The bases of the enum `{}` are in the wrong order.", class.name);
            self.fail(Problem::in_class(message, "Put `Enum` last, as in `class Size(str, Enum)`."))?;
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let targets = body.iter().filter_map(Stmt::as_assign_stmt).flat_map(|it| &it.targets);
        if let Some(again) = targets.filter_map(|it| it.as_name_expr()).find(|it| !seen.insert(it.id.as_str())) {
            let message = format!("The enum `{}` has two members named `{}`.", class.name, again.id);
            self.at(again).fail(Problem::in_class(message, "Rename or remove one of them."))?;
        }
        Ok(())
    }

    /// A member's value, and the string or number that the member itself is.
    fn mixed_in(
        &mut self,
        class: &'a Class<'a>,
        name: &str,
        value: Value<'a>,
    ) -> Outcome<'a, (Value<'a>, Option<Value<'a>>)> {
        let is = |paths: [&str; 2]| paths.iter().any(|path| class.inherits(path));
        let (is_text, is_integer) = (is(["enum.StrEnum", "builtins.str"]), is(["enum.IntEnum", "builtins.int"]));
        let value = match value {
            Value::Unknown => self.doubt(format!("Reading cannot tell the value of the member `{name}`.")),
            _ if !is_text && !is_integer && !class.inherits("builtins.float") => return Ok((value, None)),
            Value::Tuple([only @ Value::Str(_)]) if is_text => *only,
            Value::Str(_) if is_text => value,
            Value::Int(_) | Value::Tuple([Value::Int(_)]) if is_integer => {
                if let Value::Tuple([only]) = value {
                    *only
                } else {
                    value
                }
            }
            Value::Int(number) if is_text && !class.inherits("enum.StrEnum") => self.store.string(&number.to_string()),
            Value::Int(_) | Value::Float(_) if !is_text && !is_integer => value.as_float().map_or(value, Value::Float),
            Value::Opaque | Value::Broken => value,
            Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::None if class.inherits("enum.StrEnum") => {
                let message = format!("The member `{name}` of a `StrEnum` is {}.", value.describe());
                self.fail(Problem::in_class(message, "Put its value between quotes."))?
            }
            Value::Str(text) if is_integer && !text.contains(|c: char| c.is_numeric()) => self.fail(
                Problem::in_class(format!("The member `{name}` of an enum of integers is a string."), "Use `StrEnum`."),
            )?,
            _ => self.doubt(format!("Reading cannot tell whether the enum takes the value of `{name}`.")),
        };
        Ok((value, Some(value)))
    }

    /// `Colour("red")`.
    pub(super) fn member_with_value(&mut self, class: &'a Class<'a>, wanted: Value<'a>) -> Outcome<'a> {
        let members: Vec<_> = class.members.borrow().values().copied().collect();
        for member in members {
            let value = member.attributes.value("value").unwrap_or(Value::Unknown);
            match self.store.equal(value, wanted) {
                Some(false) if !wanted.is_same(Value::Instance(member)) => {}
                Some(_) => return Ok(Value::Instance(member)),
                None => return Ok(self.store.summarise([Value::Instance(member), wanted])),
            }
        }
        if class.own("_missing_").is_some() || class.frame.scope.others.get().is_some() {
            return Ok(self.doubt(format!("Reading cannot tell which member of `{}` this is.", class.name)));
        }
        self.fail(Problem::raises(VALUE_ERROR, format!("No member of `{}` has this value.", class.name)))
    }

    /// `Enum("Colour", ...)`.
    pub(super) fn functional_enum(&mut self, base: &'a str, arguments: &Arguments<'a>) -> Outcome<'a> {
        let automatic = || self.store.made("enum.auto", Arguments::default(), None, self.here);
        let members: Option<Vec<_>> = match arguments.get(1, "names") {
            Some(Value::Str(names)) => Some(
                names.split([',', ' ']).filter(|it| !it.is_empty()).map(|it| (Value::Str(it), automatic())).collect(),
            ),
            Some(names) if let Some(entries) = fold::entries(self.store, names) => Some(entries),
            Some(names @ (Value::Tuple(_) | Value::Collection(_))) => {
                match self.iterate(names)? {
                    Items::Exact(items) => {
                        let automatic = || self.store.made("enum.auto", Arguments::default(), None, self.here);
                        Some(
                            items
                                .into_iter()
                                .map(|it| {
                                    if let Value::Tuple(&[name, value]) = it {
                                        (name, value)
                                    } else {
                                        (it, automatic())
                                    }
                                })
                                .collect(),
                        )
                    }
                    Items::Like(_) => None,
                }
            }
            _ => None,
        };
        let is_simple = arguments.keywords.iter().all(|(keyword, _)| ["type", "names", "module"].contains(keyword));
        let (Some(Value::Str(name)), Some(members), true) = (arguments.get(0, "value"), members, is_simple) else {
            return Ok(Value::Opaque);
        };
        let bases: Vec<_> = arguments.keyword("type").into_iter().chain([Value::Named(base)]).collect();
        let blueprint = self.blueprint(name, Arguments::of(bases));
        for (member, value) in members {
            match member
                .as_str()
                .filter(|member| blueprint.frame.scope.get(member).is_none() && !member.starts_with('_'))
            {
                Some(member) => blueprint.frame.scope.define(member, value, self.here),
                None => return Ok(self.doubt(format!("Reading cannot tell whether `{name}` takes these members."))),
            }
        }
        self.build_class(blueprint)
    }

    /// `@unique`.
    pub(super) fn require_unique(&mut self, value: Value<'a>) -> Outcome<'a> {
        if let (Value::Class(class), Items::Exact(distinct)) = (value, self.iterate(value)?)
            && distinct.len() < class.members.borrow().len()
        {
            let message = format!("Two members of `{}` have the same value, which `@unique` forbids.", class.name);
            self.fail(Problem::in_class(message, "Give each member a value of its own."))?;
        }
        Ok(value)
    }
}
