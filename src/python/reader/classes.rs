//! Class statements.

use std::cell::{OnceCell, RefCell};

use ruff_python_ast as ast;

use super::{Outcome, Reader};
use crate::platform::names::is_among;
use crate::python::OrderedMap;
use crate::python::problem::Problem;
use crate::python::values::{Annotation, Arguments, Class, Family, Frame, ScopeKind, Value};
use crate::python::{limits, tables};

const OBJECT: &str = "builtins.object";

/// What a class is made from, by a statement or by a call such as `create_model`.
pub struct Blueprint<'a> {
    pub name: &'a str,
    /// The bases and the keywords.
    pub header: Arguments<'a>,
    pub frame: Frame<'a>,
    pub annotations: OrderedMap<&'a str, &'a Annotation<'a>>,
    pub type_parameters: Vec<Value<'a>>,
    pub body: &'a [ast::Stmt],
}

impl<'a> Reader<'a> {
    /// A class with these bases and an empty body.
    pub fn blueprint(&self, name: &'a str, header: Arguments<'a>) -> Blueprint<'a> {
        let frame = self.inner_frame(ScopeKind::Class);
        frame.scope.define("__doc__", Value::None, self.here);
        Blueprint { name, header, frame, annotations: OrderedMap::default(), type_parameters: Vec::new(), body: &[] }
    }

    pub(super) fn define_class(&mut self, it: &'a ast::StmtClassDef) -> Outcome<'a, ()> {
        self.decorated(&it.name, &it.decorator_list, |this| {
            let (frame, type_parameters) = this.type_parameters(it.type_params.as_deref());
            this.within(frame, this.here.with(&it.name), |this| {
                let header = it.arguments.as_ref().map_or(Ok(Arguments::default()), |it| this.arguments(it))?;
                let mut blueprint =
                    Blueprint { type_parameters, body: &it.body, ..this.at(&it.name).blueprint(&it.name, header) };
                let scope = blueprint.frame.scope;
                scope.define("__doc__", this.docstring(&it.body), this.here);
                ["__module__", "__qualname__"]
                    .into_iter()
                    .for_each(|name| scope.define(name, Value::Opaque, this.here));

                let outer = (std::mem::take(&mut this.annotations), this.class_path.len());
                this.class_path.push(&it.name);
                let flow = this.within(blueprint.frame, this.here, |this| this.body(&it.body));
                this.class_path.truncate(outer.1);
                blueprint.annotations = std::mem::replace(&mut this.annotations, outer.0);
                flow.and_then(|_| this.build_class(blueprint))
            })
        })
    }

    pub fn build_class(&mut self, blueprint: Blueprint<'a>) -> Outcome<'a> {
        let Blueprint { name, mut header, frame, annotations, mut type_parameters, body } = blueprint;
        let mut bases = header.positional.iter().map(|base| self.base(*base)).collect::<Outcome<Vec<_>>>()?;
        let metaclass = header.keywords.extract_if(.., |(keyword, _)| *keyword == "metaclass").last().map(|(_, it)| it);
        if header.is_partial || metaclass.is_some_and(|it| !it.is_named("abc.ABCMeta")) {
            bases.insert(0, self.lose(format!("Reading does not follow how the metaclass of `{name}` builds it.")));
        }
        let ancestors = self.linearise(name, &bases)?;
        self.check_layout(name, &bases, &ancestors, frame)?;
        let inherits = |paths: &[&str]| ancestors.iter().any(|it| paths.iter().any(|path| it.is_named(path)));
        let family = match () {
            () if inherits(&["pydantic.BaseModel", "pydantic.RootModel"]) => Family::Model,
            () if inherits(&["enum.Enum", "enum.StrEnum", "enum.IntEnum"]) => Family::Enum,
            () if inherits(&["typing.TypedDict"]) => Family::TypedDict,
            () if bases.iter().any(|base| base.is_named("typing.NamedTuple")) => Family::NamedTuple,
            () => Family::Plain,
        };
        let is_abstract_base = metaclass.is_some()
            || family == Family::Model
            || inherits(&["abc.ABC", "typing.Protocol"])
            || bases.iter().filter_map(|base| base.as_class()).any(|base| base.is_abstract_base);
        let has_methods = frame.scope.any(|value| value.inner_function().is_some())
            || bases.iter().filter_map(|it| it.as_class()).any(|it| it.has_methods);
        let declared = bases.iter().find_map(|base| base.parts_of("typing.Generic"));
        type_parameters.extend(declared.unwrap_or_default());

        let is_local = self.frame.scope.chain().any(|scope| matches!(scope.kind, ScopeKind::Call(_)));
        let class = &*self.store.classes.alloc(Class {
            name,
            qualified_name: (!is_local)
                .then(|| [&[frame.module.name], &self.class_path[..], &[name]].concat().join(".")),
            family,
            ancestors,
            bases,
            frame,
            site: self.here,
            annotations,
            type_parameters,
            is_abstract_base,
            has_methods,
            record: OnceCell::new(),
            members: RefCell::default(),
        });
        self.classes.push(class);
        match family {
            Family::Model => self.finish_model(class, &mut header.keywords)?,
            Family::Enum => self.finish_enum(class, body)?,
            Family::NamedTuple | Family::TypedDict => {
                self.finish_record(class, std::mem::take(&mut header.keywords))?
            }
            // Flags and the like are enums whose members are not followed.
            Family::Plain if class.ancestors.iter().filter_map(|it| it.path()).any(|it| it.starts_with("enum.")) => {
                frame.scope.others.set(Some(Value::Opaque))
            }
            Family::Plain => {}
        }
        self.announce_subclass(class, header.keywords)?;
        Ok(Value::Class(class))
    }

    /// Checks that a value can be inherited from.
    fn base(&mut self, base: Value<'a>) -> Outcome<'a> {
        let help = "Between the brackets after a class's name go only classes, without brackets of their own.";
        match base {
            Value::Named(path) if path.starts_with("django.db.") || path.starts_with("pydantic_settings.") => {
                Ok(self.doubt(format!("A subclass of `{path}` depends on how Smarter's server is set up.")))
            }
            Value::Named(path) if can_be_inherited(path) => Ok(base),
            Value::Class(class) if !class.members.borrow().is_empty() => {
                let message = format!("The enum `{}` has members, so it cannot be extended.", class.name);
                self.fail(Problem::in_class(message, "Write a new enum that lists every member."))
            }
            Value::Unknown => Ok(self.lose("Reading cannot tell which class this inherits from.")),
            Value::Made(made) if made.by.starts_with("pydantic.") || made.by.starts_with("smarter.") => {
                self.fail(Problem::in_class(format!("A class cannot inherit from {}.", base.describe()), help))
            }
            Value::Made(made) => Ok(if made.wraps.is_some() { self.base(Value::Unknown)? } else { Value::Opaque }),
            Value::Class(_) | Value::Opaque | Value::Broken => Ok(base),
            Value::Generic(generic)
                if match generic.origin {
                    Value::Named("typing.Generic") => !generic
                        .parts
                        .iter()
                        .any(|it| it.as_class().is_some() || it.path().is_some_and(|it| it.starts_with("builtins."))),
                    Value::Named("typing.Union" | "typing.Literal") => false,
                    _ => true,
                } =>
            {
                Ok(base)
            }
            _ => self.fail(Problem::in_class(format!("A class cannot inherit from {}.", base.describe()), help)),
        }
    }

    /// Bases and `__slots__` that Python cannot combine in one object.
    fn check_layout(
        &mut self,
        name: &str,
        bases: &[Value<'a>],
        ancestors: &[Value<'a>],
        frame: Frame<'a>,
    ) -> Outcome<'a, ()> {
        let builtins =
            ancestors.iter().filter_map(|it| it.path()?.strip_prefix("builtins.")).filter(|it| *it != "object");
        let (exceptions, values): (Vec<_>, Vec<_>) = builtins.partition(|it| it.starts_with(char::is_uppercase));
        let is_protocol = |class: &&Class| class.bases.iter().any(|it| it.origin().is_named("typing.Protocol"));
        let mixes_protocol = bases.iter().any(|it| it.origin().is_named("typing.Protocol"))
            && !bases.iter().filter_map(|it| it.as_class()).all(|it| is_protocol(&it));
        if values.len() + exceptions.len().min(1) > 1 || mixes_protocol {
            self.doubt(format!("Python may not be able to combine the bases of `{name}`."));
        }
        if let Some(Value::Tuple(slots)) = frame.scope.value("__slots__")
            && let Some(slot) = slots.iter().filter_map(|it| it.as_str()).find(|it| frame.scope.get(it).is_some())
        {
            let message = format!("`{slot}` is both in `__slots__` and an attribute of `{name}`.");
            self.fail(Problem::in_class(message, "Set it in `__init__` instead."))?;
        }
        Ok(())
    }

    /// Python's C3 order of the ancestors.
    fn linearise(&mut self, name: &str, bases: &[Value<'a>]) -> Outcome<'a, Vec<Value<'a>>> {
        let origins = bases.iter().map(|base| base.origin());
        let origins: Vec<_> = origins.filter(|base| !base.is_named("typing.Generic")).collect();
        let order = |base: &Value<'a>| match base {
            Value::Class(class) => class.order().collect(),
            _ if base.is_named(OBJECT) => vec![*base],
            _ => vec![*base, Value::Named(OBJECT)],
        };
        let orders: Vec<Vec<_>> = origins.iter().map(order).collect();
        if let [only] = &orders[..] {
            return Ok(if self.store.budget.require(only.len() <= limits::ANCESTORS) {
                only.clone()
            } else {
                vec![Value::Broken]
            });
        }
        let mut rests: Vec<_> =
            orders.iter().map(Vec::as_slice).chain([&origins[..], &[Value::Named(OBJECT)]]).collect();
        let mut merged = Vec::new();
        while rests.iter().any(|rest| !rest.is_empty()) {
            if !self.store.budget.spend(rests.iter().map(|rest| rest.len() * rests.len()).sum()) {
                return Ok(vec![Value::Broken]);
            }
            let is_free = |head: &Value| !rests.iter().any(|rest| rest.iter().skip(1).any(|it| it.is_same(*head)));
            let Some(next) = rests.iter().filter_map(|rest| rest.first().copied()).find(is_free) else {
                if origins.iter().any(|base| base.is_vague()) {
                    return Ok(vec![self.store.summarise(origins)]);
                }
                let message = format!("Python cannot put the base classes of `{name}` in order.");
                let help = "List each base once, and a subclass before the class that it inherits from.";
                return Ok(vec![self.fail(Problem::in_class(message, help))?]);
            };
            merged.push(next);
            for rest in rests.iter_mut().filter(|rest| rest.first().is_some_and(|head| head.is_same(next))) {
                rest.split_off_first();
            }
        }
        Ok(merged)
    }

    /// Runs the hooks with which a class learns of its subclasses, and an attribute of its name.
    fn announce_subclass(&mut self, class: &'a Class<'a>, keywords: Vec<(&'a str, Value<'a>)>) -> Outcome<'a, ()> {
        let learns_name = |value| matches!(value, Value::Instance(it) if it.class.own("__set_name__").is_some());
        if class.frame.scope.any(learns_name) {
            self.lose("Reading does not follow `__set_name__`.");
        }
        let inherited = |name| class.lineage().skip(1).find_map(|base| base.frame.scope.value(name));
        let hooks = ["__init_subclass__", "__pydantic_init_subclass__"].map(inherited);
        for hook in hooks.into_iter().flatten() {
            let hook = hook.inner_function().map_or(Value::Unknown, Value::Function);
            self.call(hook, Arguments { keywords: keywords.clone(), ..Arguments::of([Value::Class(class)]) })?;
        }
        if let Some((keyword, _)) = keywords.first()
            && hooks.iter().all(Option::is_none)
            && class.has_only_bases_from(&["builtins", "smarter", "pydantic", "abc"])
        {
            let message = format!("No base of `{}` takes the keyword `{keyword}`.", class.name);
            self.fail(Problem::in_class(message, "Set it as an attribute inside the class instead."))?;
        }
        Ok(())
    }
}

/// False for what is certain to be a module, a function or a final class.
fn can_be_inherited(path: &str) -> bool {
    const BUILTINS: &str = "object type str int float complex bytes bytearray list tuple dict set frozenset property \
        classmethod staticmethod enumerate filter map reversed super zip";
    match path.strip_prefix("builtins.") {
        Some(name) => name.starts_with(char::is_uppercase) || is_among(BUILTINS, name),
        None => tables::module(path).is_none() && !["typing.Generic", "pydantic.Field"].contains(&path),
    }
}
