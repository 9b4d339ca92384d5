//! Dataclasses, named tuples and typed dictionaries: classes whose annotations are fields.

use super::{Outcome, Reader};
use crate::python::problem::Problem;
use crate::python::pydantic;
use crate::python::source::Site;
use crate::python::values::{Arguments, Class, Family, Field, Record, Store, Value};

const OPTIONS: [&str; 10] =
    ["init", "repr", "eq", "order", "unsafe_hash", "frozen", "match_args", "kw_only", "slots", "weakref_slot"];
const FIELD_OPTIONS: [&str; 9] =
    ["default", "default_factory", "init", "repr", "hash", "compare", "metadata", "kw_only", "doc"];

impl<'a> Reader<'a> {
    /// `dataclasses.field(...)`.
    pub(super) fn dataclass_field(&mut self, arguments: &Arguments<'a>) -> Outcome<'a> {
        let message = match arguments.keywords.iter().find(|(name, _)| !FIELD_OPTIONS.contains(name)) {
            Some((name, _)) => format!("`field` has no parameter `{name}`."),
            None if !arguments.positional.is_empty() => "`field` takes its arguments only by name.".into(),
            None if arguments.keyword("default").and(arguments.keyword("default_factory")).is_some() => {
                "`field` is given both `default` and `default_factory`.".into()
            }
            None if arguments.keyword("metadata").is_some_and(|it| it.builtin_type() != Some("dict")) => {
                return Err(self.unproven_call("dataclasses.field"));
            }
            None => return Ok(self.store.call("dataclasses.field", arguments.clone(), self.here)),
        };
        Err(self.fail(Problem::in_class(message, "Write `field(default=...)` or `field(default_factory=...)`.")))
    }

    /// Applies `@dataclass(...)`.
    pub(super) fn make_dataclass(&mut self, target: Value<'a>, options: &[(&'a str, Value<'a>)]) -> Outcome<'a> {
        let class = match target {
            Value::Class(class) if class.family == Family::Plain && class.record.get().is_none() => class,
            _ => return Err(self.lose_track(format!("Reading does not follow `@dataclass` on {}.", target.describe()))),
        };
        if let Some((name, _)) = options.iter().find(|(name, _)| !OPTIONS.contains(name)) {
            let message = format!("`@dataclass` has no option `{name}`.");
            self.fail_and_go_on(Problem::in_class(message, "Check its spelling."))?;
        }
        // An option that writes a method may clash with another option, or with the class's own method.
        let has_own = |names: &[&str]| names.iter().any(|name| class.frame.scope.get(name).is_some());
        let may_clash = |(name, value): &(&str, Value)| match (*name, value.truth()) {
            ("order", Some(true)) => {
                options.iter().any(|it| it.0 == "eq") || has_own(&["__lt__", "__le__", "__gt__", "__ge__"])
            }
            ("frozen", Some(true)) => has_own(&["__setattr__", "__delattr__"]),
            ("slots", Some(true)) => has_own(&["__slots__"]),
            ("unsafe_hash" | "weakref_slot", _) | (_, None) => true,
            _ => false,
        };
        if let Some((name, _)) = options.iter().find(|option| may_clash(option)) {
            self.unsure(format!("Reading cannot prove that `{}` takes the option `{name}`.", class.name));
        }
        if class.docstring().is_none() {
            // Python writes one from the signature.
            let docstring = self.store.call("dataclasses.dataclass", Arguments::default(), self.here);
            class.frame.scope.define("__doc__", docstring, self.here);
        }
        self.finish_record(class, options.to_vec()).map(|()| target)
    }

    pub(super) fn finish_record(
        &mut self,
        class: &'a Class<'a>,
        options: Vec<(&'a str, Value<'a>)>,
    ) -> Outcome<'a, ()> {
        let mut record = Record { options: options.into_iter().collect(), ..Record::default() };
        for base in class.lineage().skip(1).collect::<Vec<_>>().into_iter().rev() {
            let Some(inherited) = base.record.get() else { continue };
            self.store.budget.spend(inherited.fields.len());
            record.fields.extend(&inherited.fields);
            if inherited.has_option("frozen") != record.has_option("frozen") {
                let message = format!("Only one of the dataclasses `{}` and `{}` is frozen.", class.name, base.name);
                self.fail_and_go_on(Problem::in_class(message, "Give `frozen=True` to both, or to neither."))?;
            }
        }
        let mut is_keyword_only = record.has_option("kw_only");
        for (name, annotation) in &class.annotations {
            is_keyword_only |= annotation.is_qualified("KW_ONLY");
            if !annotation.is_qualified("KW_ONLY") && !annotation.is_qualified("ClassVar") {
                let assigned =
                    class.own(name).map(|binding| binding.value).filter(|_| class.family != Family::TypedDict);
                let mut field = Field { annotation, assigned, owner: class, is_keyword_only };
                field.is_keyword_only = field.option("kw_only").and_then(Value::truth).unwrap_or(is_keyword_only);
                record.fields.insert(name, field);
            }
        }
        let (site, problem) = (self.here, first_mistake(self.store, class, &record));
        for (name, field) in record.fields.iter().filter(|(_, field)| std::ptr::eq(field.owner, class)) {
            let is_unknown = |it: Value<'a>| {
                self.store.is_hashable(it).is_none() && !it.is_reported() && it.result_of("pydantic.Field").is_none()
            };
            if class.family == Family::Plain && field.default().is_some_and(is_unknown) {
                let message = format!("Reading cannot tell whether a dataclass takes the default of `{name}`.");
                self.unsure_at(field.annotation.site, message);
            }
            match field.default() {
                // The class holds a descriptor for each of these.
                _ if class.family == Family::NamedTuple || record.has_option("slots") => {
                    class.frame.scope.define(name, Value::OBJECT, field.annotation.site)
                }
                Some(default) => class.frame.scope.define(name, default, field.annotation.site),
                None if class.frame.scope.get(name).is_some() => class.frame.scope.remove(name),
                None => {}
            }
        }
        record.is_broken.set(problem.is_some());
        class.record.get_or_init(|| record);
        if let Some((place, problem)) = problem {
            self.within(self.frame, place.unwrap_or(site), |this| this.fail_and_go_on(problem))?;
        }
        let gaps = pydantic::check_annotations(self, class);
        self.raise_gaps(gaps)
    }
}

fn first_mistake<'a>(
    store: &Store<'a>,
    class: &'a Class<'a>,
    record: &Record<'a>,
) -> Option<(Option<Site<'a>>, Problem)> {
    let mut first_default = None;
    for (name, field) in &record.fields {
        let at = |message: String, help: String| Some((Some(field.annotation.site), Problem::in_class(message, help)));
        if let Some(default) = field.default().filter(|it| {
            store.is_hashable(*it) == Some(false) && !matches!(it, Value::Tuple(_)) && class.family == Family::Plain
        }) {
            let kind = if let Value::Instance(it) = default {
                it.class.name
            } else {
                default.builtin_type().unwrap_or_default()
            };
            let help = format!("Every instance would share it. Write `field(default_factory={kind})`.");
            return at(format!("A dataclass does not take {} as the default of `{name}`.", default.describe()), help);
        }
        if class.family == Family::NamedTuple && name.starts_with('_') {
            return at("A named tuple's field cannot start with an underscore.".into(), "Rename it.".into());
        }
        let has_default = field.default().or(field.option("default_factory")).is_some();
        match first_default {
            _ if field.is_keyword_only || !field.is_in_constructor() => {}
            _ if record.option("init").and_then(Value::truth) == Some(false) => {}
            Some(earlier) if !has_default => {
                let message = format!("`{name}` has no default, but comes after `{earlier}`, which has one.");
                return at(message, format!("Move `{name}` above `{earlier}`, or give it a default."));
            }
            _ => first_default = first_default.or(has_default.then_some(name)),
        }
    }
    let is_stray = |name: &str, value: Value| {
        value.result_of("dataclasses.field").is_some() && !class.annotations.contains_key(name)
    };
    let (name, binding) = class.frame.scope.bindings().into_iter().find(|(name, it)| is_stray(name, it.value))?;
    let help = format!("Write `{name}: str = field(...)`.");
    Some((Some(binding.site), Problem::in_class(format!("The field `{name}` has no type."), help)))
}
