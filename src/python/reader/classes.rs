//! Class statements.

use std::cell::{OnceCell, RefCell};

use ruff_python_ast as ast;

use super::failure::recover;
use super::{Outcome, Reader, Stop};
use crate::platform::names::is_among;
use crate::python::problem::Problem;
use crate::python::tables::{self, Kind, smarter};
use crate::python::values::{Annotation, Arguments, Class, Family, Frame, ScopeKind, Value, last_part};
use crate::python::{OrderedMap, limits, pydantic};

const OBJECT: &str = "builtins.object";

/// The bases whose effect on a class the reader follows.
const FOLLOWED_BASES: &str = "pydantic.BaseModel pydantic.RootModel enum.Enum enum.StrEnum enum.IntEnum \
    typing.NamedTuple typing.TypedDict typing.Protocol abc.ABC";

/// Exceptions with no fields of their own, which can be mixed with any other.
const BARE_EXCEPTIONS: &str = "ValueError TypeError KeyError LookupError RuntimeError ExtensionToolError";

/// What the body of a named tuple may not define.
const NAMED_TUPLE_NAMES: &str =
    "__new__ __init__ __getnewargs__ _fields _field_defaults _make _replace _asdict _source";

/// What a class is made from, by a statement or by a call of `Enum`.
pub struct ClassParts<'a> {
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
    pub fn class_parts(&self, name: &'a str, header: Arguments<'a>) -> ClassParts<'a> {
        let frame = self.inner_frame(ScopeKind::Class);
        frame.scope.define("__doc__", Value::None, self.here);
        ClassParts { name, header, frame, annotations: OrderedMap::default(), type_parameters: Vec::new(), body: &[] }
    }

    pub(super) fn define_class(&mut self, it: &'a ast::StmtClassDef) -> Outcome<'a, ()> {
        self.decorated(&it.name, &it.decorator_list, |this| {
            let (frame, type_parameters) = this.type_parameters(it.type_params.as_deref());
            this.within(frame, this.here.with(&it.name), |this| {
                let header = it.arguments.as_ref().map_or(Ok(Arguments::default()), |it| this.arguments(it))?;
                let mut class_parts =
                    ClassParts { type_parameters, body: &it.body, ..this.at(&it.name).class_parts(&it.name, header) };
                let scope = class_parts.frame.scope;
                scope.define("__doc__", this.docstring(&it.body), this.here);
                scope.define("__module__", Value::SOME_TEXT, this.here);
                scope.define("__qualname__", Value::SOME_TEXT, this.here);

                this.class_bodies.push(OrderedMap::default());
                let flow = this.within(class_parts.frame, this.here, |this| this.body(&it.body));
                class_parts.annotations = this.class_bodies.pop().unwrap_or_default();
                flow.and_then(|()| this.build_class(class_parts))
            })
        })
    }

    pub fn build_class(&mut self, class_parts: ClassParts<'a>) -> Outcome<'a> {
        let ClassParts { name, mut header, frame, annotations, mut type_parameters, body } = class_parts;
        self.diagnostics.is_consequence = header.values().any(Value::is_reported);
        let mut bases = header.positional.iter().map(|base| recover(self.base(*base))).collect::<Outcome<Vec<_>>>()?;
        let metaclass = header.keywords.extract_if(.., |(keyword, _)| *keyword == "metaclass").last().map(|(_, it)| it);
        let is_hooked = |class: &Class| {
            ["__init_subclass__", "__pydantic_init_subclass__"].iter().any(|it| class.frame.scope.get(it).is_some())
        };
        let learns_name = |value| matches!(value, Value::Instance(it) if it.class.own("__set_name__").is_some());
        if metaclass.is_some_and(|it| !it.is_named("abc.ABCMeta"))
            || bases.iter().filter_map(|base| base.as_class()).flat_map(Class::lineage).any(is_hooked)
            || frame.scope.values().into_iter().any(learns_name)
        {
            self.lose_track(format!(
                "Reading does not follow the metaclass or hook that runs when `{name}` is defined."
            ));
            bases.insert(0, Value::Reported);
        }
        let ancestors = self.linearize(name, &bases)?;
        // A base that is not known may have a metaclass that changes every attribute.
        frame.scope.is_open.update(|is_open| is_open || ancestors.iter().any(|it| it.is_reported()));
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
        let declared = bases.iter().find_map(|base| base.parts_of("typing.Generic"));
        type_parameters.extend(declared.unwrap_or_default());

        let class = &*self.store.classes.alloc(Class {
            name,
            family,
            ancestors,
            bases,
            frame,
            site: self.here,
            annotations,
            type_parameters,
            is_abstract_base,
            record: OnceCell::new(),
            members: RefCell::default(),
        });
        self.classes.push(class);
        self.check_layout(class, body);
        match family {
            Family::Model => {
                let gaps = pydantic::define_model(self, class, &mut header.keywords);
                self.raise_gaps(gaps)?;
            }
            Family::Enum => self.finish_enum(class, body)?,
            Family::TypedDict => {
                self.finish_record(class, header.keywords.extract_if(.., |it| it.0 == "total").collect())?
            }
            Family::NamedTuple => self.finish_record(class, Vec::new())?,
            Family::Plain => {}
        }
        if let Some((keyword, _)) = header.keywords.first().filter(|_| !class.is_reported()) {
            let message = format!("No base of `{name}` takes the keyword `{keyword}`.");
            match class.has_only_bases_from(&["builtins", "smarter", "pydantic", "abc"]) {
                true => self.fail_and_go_on(Problem::in_class(message, "Set it inside the class instead."))?,
                false => {
                    _ = self.unsure(format!("Reading cannot tell whether `{name}` takes the keyword `{keyword}`."))
                }
            }
        }
        Ok(Value::Class(class))
    }

    /// Checks that a value can be inherited from.
    fn base(&mut self, base: Value<'a>) -> Outcome<'a> {
        let origin = base.origin();
        let is_refused = match (origin, origin.kind()) {
            (Value::Named("typing.Generic"), _) if base.parts_of("typing.Generic").is_some() => return Ok(base),
            (Value::Named(path), _) if is_among(FOLLOWED_BASES, path) => return Ok(base),
            (_, Some(Kind::PlainClass | Kind::Exception)) => return Ok(base),
            (Value::Class(class), _) if class.members.borrow().is_empty() => return Ok(base),
            (Value::Class(class), _) => {
                let message = format!("The enum `{}` has members, so it cannot be extended.", class.name);
                return Err(self.fail(Problem::in_class(message, "Write a new enum that lists every member.")));
            }
            // Smarter still refuses the extension, which `review` reports.
            (Value::Named("pydantic.v1.BaseModel"), _) => {
                self.unsure("Reading does not follow the models of Pydantic 1.");
                return Ok(base);
            }
            (Value::Named(path), kind) => {
                kind == Some(Kind::Module) || ["typing.Generic", "typing.Union", "pydantic.Field"].contains(&path)
            }
            (Value::CallResult(call), _) => call.by == "pydantic.Field",
            _ => origin.builtin_type().is_some() || matches!(origin, Value::Function(_) | Value::Module(_)),
        };
        let help = "Between the parentheses after a class's name go only classes, without parentheses of their own.";
        Err(match is_refused {
            true => self.fail(Problem::in_class(format!("A class cannot inherit from {}.", base.describe()), help)),
            false => self.unsure(format!("Reading cannot tell what inheriting from {} does.", base.describe())),
        })
    }

    /// Bases and attributes that Python may not be able to combine in one object.
    fn check_layout(&mut self, class: &'a Class<'a>, body: &[ast::Stmt]) {
        let foreign: Vec<_> =
            class.foreign_bases().filter(|it| ![smarter::TOOL, smarter::LIFECYCLE].contains(it)).collect();
        let inherited: Vec<_> = foreign.iter().filter_map(|base| tables::exception_bases(base)).flatten().collect();
        let roots: Vec<_> = foreign.iter().copied().filter(|base| !inherited.contains(base)).collect();
        let is_bare = |base: &&str| is_among(BARE_EXCEPTIONS, last_part(base));
        let own_bases = || class.bases.iter().filter_map(|base| base.as_class());
        let is_own_class =
            |it: &ast::Expr| it.as_name_expr().is_some_and(|it| matches!(&*it.id, "super" | "__class__"));
        let can_combine = match (class.family, &roots[..]) {
            _ if class.is_protocol() => roots.is_empty() && own_bases().all(Class::is_protocol),
            (Family::Enum, [_]) => !class.is_abstract_base,
            (Family::Enum, [mixin, "enum.Enum"] | ["enum.Enum", mixin]) => {
                !class.is_abstract_base && mixin.starts_with("builtins.")
            }
            (Family::NamedTuple, _) => {
                class.bases.len() == 1
                    && NAMED_TUPLE_NAMES.split(' ').all(|name| class.frame.scope.get(name).is_none())
                    && !ast::helpers::any_over_body(body, is_own_class)
            }
            (Family::TypedDict, _) => roots.is_empty() && own_bases().all(|base| base.family == Family::TypedDict),
            (Family::Model, [_]) | (_, []) => true,
            (_, [base]) => !class.inherits("abc.ABC") || base.starts_with("builtins."),
            _ => {
                roots.iter().all(|base| tables::exception_bases(base).is_some())
                    && roots.iter().filter(|base| !is_bare(base)).count() < 2
            }
        };
        if !can_combine || class.frame.scope.get("__slots__").is_some() {
            self.unsure(format!("Python may not be able to combine the bases and attributes of `{}`.", class.name));
        }
    }

    /// Python's C3 order of the ancestors.
    fn linearize(&mut self, name: &str, bases: &[Value<'a>]) -> Outcome<'a, Vec<Value<'a>>> {
        let origins = bases.iter().map(|base| base.origin());
        let origins: Vec<_> = origins.filter(|base| !base.is_named("typing.Generic")).collect();
        let order = |base: &Value<'a>| match base {
            Value::Class(class) => class.order().collect(),
            _ if base.is_named(OBJECT) => vec![*base],
            _ => {
                let inherited = base.path().and_then(tables::exception_bases).into_iter().flatten();
                [*base].into_iter().chain(inherited.chain([OBJECT]).map(Value::Named)).collect()
            }
        };
        let orders: Vec<Vec<_>> = origins.iter().map(order).collect();
        if let [only] = &orders[..] {
            return self
                .store
                .budget
                .require(only.len() <= limits::ANCESTORS)
                .then(|| only.clone())
                .ok_or(Stop::GaveUp);
        }
        let mut rests: Vec<_> =
            orders.iter().map(Vec::as_slice).chain([&origins[..], &[Value::Named(OBJECT)]]).collect();
        let mut merged = Vec::new();
        while rests.iter().any(|rest| !rest.is_empty()) {
            if !self.store.budget.spend(rests.iter().map(|rest| rest.len() * rests.len()).sum()) {
                return Ok(vec![Value::Reported]);
            }
            let is_free = |head: &Value| !rests.iter().any(|rest| rest.iter().skip(1).any(|it| it.is_same(*head)));
            let Some(next) = rests.iter().filter_map(|rest| rest.first().copied()).find(is_free) else {
                if origins.iter().any(|base| base.is_reported() || base.as_class().is_some_and(Class::is_reported)) {
                    return Ok(vec![Value::Reported]);
                }
                let message = format!("Python cannot put the base classes of `{name}` in order.");
                let help = "List each base once, and a subclass before the class that it inherits from.";
                return self.fail_and_go_on(Problem::in_class(message, help)).map(|()| vec![Value::Reported]);
            };
            merged.push(next);
            for rest in rests.iter_mut().filter(|rest| rest.first().is_some_and(|head| head.is_same(next))) {
                rest.split_off_first();
            }
        }
        Ok(merged)
    }
}
