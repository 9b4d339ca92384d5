//! What Pydantic does with the body of a model's class.

use super::calls::FIELD;
use super::writer::{Gap, Writer};
use crate::platform::names::is_dunder;
use crate::python::OrderedMap;
use crate::python::fold;
use crate::python::problem::{Problem, suggest};
use crate::python::reader::{Outcome, Reader};
use crate::python::source::Site;
use crate::python::tables;
use crate::python::values::{Annotation, Binding, Class, Field, Made, Record, Value, last_part};

const BASES: [&str; 5] =
    ["pydantic.BaseModel", "pydantic.RootModel", "builtins.object", "abc.ABC", tables::smarter::TOOL];

/// Methods with which a model takes over from Pydantic.
const HOOKS: [&str; 4] =
    ["__get_pydantic_core_schema__", "__get_pydantic_json_schema__", "__pydantic_on_complete__", "__modify_schema__"];

type Mistakes<'a> = Vec<(Site<'a>, Problem)>;

impl<'a> Reader<'a> {
    /// Takes the options that it knows out of `keywords`.
    pub fn finish_model(&mut self, class: &'a Class<'a>, keywords: &mut Vec<(&'a str, Value<'a>)>) -> Outcome<'a, ()> {
        let (mut record, mut mistakes, findings) = (Record::default(), Mistakes::new(), self.findings.len());
        let parents: Vec<_> = class.bases.iter().filter_map(|base| base.as_class()?.record.get()).collect();
        parents.iter().for_each(|parent| record.options.extend(&parent.options));
        let own_options = self.own_options(class, &mut mistakes);
        let is_unknown =
            own_options.is_none() || class.vague_ancestor().is_some() || parents.iter().any(|it| it.is_broken.get());
        record.options.extend(own_options.unwrap_or_default());
        let is_option = |name| tables::parameters("pydantic.ConfigDict").is_some_and(|all| all.contains(name));
        record.options.extend(keywords.extract_if(.., |(keyword, _)| is_option(keyword)));

        let is_usual =
            |it: &Value| matches!(it, Value::Broken | Value::Class(_)) || BASES.iter().any(|base| it.is_named(base));
        if !class.ancestors.iter().all(is_usual) || HOOKS.iter().any(|hook| class.own(hook).is_some()) {
            self.doubt(format!("Reading cannot tell what Pydantic makes of `{}` and its bases.", class.name));
        }
        self.check_attributes(class, &record, &mut mistakes);
        record.fields = self.collect_fields(class, &parents, &mut mistakes);
        record.decorators = decorators(class);
        self.store.budget.spend(record.fields.len() + record.decorators.len() + class.ancestors.len());
        if !is_unknown {
            mistakes.extend(record.decorators.iter().filter_map(|it| unknown_field(class, &record, it)));
        }
        record.is_broken.set(is_unknown || !mistakes.is_empty() || self.findings.len() > findings);
        class.record.get_or_init(|| record);

        for (site, problem) in mistakes {
            self.within(self.frame, site, |this| this.fail(problem))?;
        }
        // The types are read while the defaults still stand in the class.
        self.check_fields(class)?;
        for name in class.record.get().into_iter().flat_map(|record| record.fields.keys()) {
            class.frame.scope.replace(name, None);
        }
        Ok(())
    }

    /// `model_config`, or the older `class Config`. `None` if it is not known.
    fn own_options(&mut self, class: &'a Class<'a>, mistakes: &mut Mistakes<'a>) -> Option<Vec<(&'a str, Value<'a>)>> {
        // A plain class among the bases can carry `model_config` too.
        let mixins = class.bases.iter().filter_map(|base| base.as_class()).filter(|base| base.record.get().is_none());
        let mut dicts: Vec<_> = mixins.filter_map(|base| base.own("model_config")).collect();
        let (dict, inner) = (class.frame.scope.get("model_config"), class.frame.scope.get("Config"));
        if inner.is_some() && dict.is_some_and(|it| it.value.truth() == Some(true)) {
            let help = "Move the options of `class Config` into `model_config`.";
            mistakes.push((
                class.site,
                Problem::in_model(format!("`{}` has both `Config` and `model_config`.", class.name), help),
            ));
        }
        dicts.extend(dict.into_iter().chain(inner));
        let mut options = Vec::new();
        for Binding { value, site, .. } in dicts {
            let entries = match value {
                Value::Broken => return None,
                Value::Tuple([_]) => {
                    mistakes.push((
                        site,
                        Problem::in_model(
                            "The comma at the end of this line makes `model_config` a tuple.",
                            "Remove the comma.",
                        ),
                    ));
                    return None;
                }
                Value::Class(inner) => {
                    let attributes = inner.lineage().rev().flat_map(|it| it.frame.scope.bindings());
                    Some(attributes.map(|(name, binding)| (name, binding.value)).collect::<Vec<_>>())
                }
                _ => fold::entries(self.store, value)
                    .and_then(|it| it.into_iter().map(|(key, it)| Some((key.as_str()?, it))).collect()),
            };
            if entries.is_none() {
                self.within(self.frame, site, |this| this.doubt("Reading cannot tell how this model is configured."));
            }
            options.extend(entries?);
        }
        Some(options)
    }

    /// Every public attribute without a type must be something that Pydantic knows is no field.
    fn check_attributes(&mut self, class: &'a Class<'a>, record: &Record<'a>, mistakes: &mut Mistakes<'a>) {
        for (name, Binding { value, site, .. }) in class.frame.scope.bindings() {
            let is_inherited_constant =
                || class.lineage().any(|it| it.annotations.get(name).is_some_and(|it| it.is_qualified("ClassVar")));
            let (message, help) = match value {
                _ if name == "__root__" => {
                    ("Pydantic 2 removed `__root__`.".into(), "Inherit from `RootModel` instead.".into())
                }
                _ if name.starts_with('_') && value.made_by(FIELD).is_some() && !is_dunder(name) => (
                    format!("The name of the field `{name}` starts with an underscore."),
                    "Rename it. `Field(alias=...)` keeps the LLM's spelling.".into(),
                ),
                _ if value.made_by("pydantic.PrivateAttr").is_some() && !name.starts_with('_') => (
                    format!("The private attribute `{name}` does not start with an underscore."),
                    format!("Name it `_{name}`."),
                ),
                _ if name.starts_with('_') || name == "model_config" || class.annotations.contains_key(name) => {
                    continue;
                }
                Value::Broken | Value::Function(_) | Value::Alias(_) => continue,
                Value::Class(inner) if inner.frame.scope.chain().any(|it| std::ptr::eq(it, class.frame.scope)) => {
                    continue;
                }
                Value::Made(made)
                    if made.wraps.is_some()
                        && ["builtins", "functools", "pydantic"].iter().any(|it| made.by.starts_with(it)) =>
                {
                    continue;
                }
                _ if is_inherited_constant() => continue,
                _ if value.is_vague()
                    || matches!(value, Value::Made(it) if it.wraps.is_some())
                    || record.option("ignored_types").is_some() =>
                {
                    self.within(self.frame, site, |this| {
                        this.doubt(format!("Reading cannot tell whether Pydantic takes `{name}` for a field."))
                    });
                    continue;
                }
                _ => (
                    format!("`{name}` has no type, which Pydantic requires of every attribute of a model."),
                    format!(
                        "Write `{name}: <type> = ...` for an argument, or `{name}: ClassVar = ...` for a constant."
                    ),
                ),
            };
            mistakes.push((site, Problem::in_model(message, help)));
        }
    }

    fn collect_fields(
        &mut self,
        class: &'a Class<'a>,
        parents: &[&'a Record<'a>],
        mistakes: &mut Mistakes<'a>,
    ) -> OrderedMap<&'a str, Field<'a>> {
        let mut hints = OrderedMap::<&str, (&Annotation, &Class)>::default();
        for owner in class.lineage().rev() {
            self.store.budget.spend(owner.annotations.len());
            hints.extend(owner.annotations.iter().map(|(name, annotation)| (*name, (*annotation, owner))));
        }
        let mut fields = OrderedMap::default();
        for (name, (annotation, owner)) in hints {
            let is_taken =
                name.starts_with("model_") && tables::class("pydantic.BaseModel").is_some_and(|it| it.contains(name));
            let assigned = match class.own(name) {
                Some(binding) => Some(binding.value),
                // Pydantic finds these on the metaclass, and takes them for a default that JSON cannot hold.
                None if ["register", "mro"].contains(&name) => Some(Value::Named("builtins.type")),
                None => None,
            };
            let is_constant = annotation.is_qualified("ClassVar")
                || annotation.is_qualified("Final") && assigned.is_some_and(has_default);
            if name == "__root__" || is_taken && !is_constant && (name != "model_config" || assigned.is_none()) {
                let problem =
                    Problem::in_model(format!("Pydantic uses the name `{name}` itself."), "Rename the field.");
                if ["model_dump", "model_validate", "model_config", "__root__"].iter().any(|it| name.starts_with(it)) {
                    mistakes.push((annotation.site, problem));
                } else {
                    self.within(self.frame, annotation.site, |this| this.doubt(problem.message));
                }
            }
            if is_constant || is_taken || name.starts_with('_') {
                continue;
            }
            let is_redeclared = assigned.is_some() || std::ptr::eq(owner, class);
            let inherited = parents.iter().find_map(|parent| parent.fields.get(name)).filter(|_| !is_redeclared);
            fields.insert(
                name,
                inherited.copied().unwrap_or(Field { annotation, assigned, owner, is_keyword_only: true }),
            );
        }
        fields
    }

    /// Raises what Pydantic would as soon as the class exists.
    pub fn check_fields(&mut self, class: &'a Class<'a>) -> Outcome<'a, ()> {
        let Some(record) = class.record.get() else { return Ok(()) };
        let mut writer = Writer::shallow(self);
        writer.class_body(class, &[]);
        let (gaps, is_whole) = (writer.gaps, writer.is_whole);
        record.is_complete.set(is_whole && !record.has_option("defer_build"));
        record
            .is_broken
            .update(|is_broken| is_broken || gaps.iter().any(|gap| gap.stops_definition(record.is_complete.get())));
        gaps.into_iter().try_for_each(|gap| self.raise_on_definition(gap, record.is_complete.get()))
    }

    /// `TypeAdapter(kind)`.
    pub(super) fn check_type(&mut self, kind: Value<'a>) -> Outcome<'a, ()> {
        let mut writer = Writer::shallow(self);
        writer.node(kind);
        let (gaps, is_whole) = (writer.gaps, writer.is_whole);
        gaps.into_iter().try_for_each(|gap| self.raise_on_definition(gap, is_whole))
    }

    /// Pydantic puts off most checks of a model that names a type which is not defined yet.
    fn raise_on_definition(&mut self, gap: Gap<'a>, is_complete: bool) -> Outcome<'a, ()> {
        match gap {
            Gap::Invalid(failure) if !is_complete => self.suspect(*failure.finding),
            Gap::Invalid(failure) | Gap::Unreadable(failure) => _ = self.raise(failure)?,
            Gap::Unsure(site, message) => _ = self.within(self.frame, site, |this| this.doubt(message)),
            Gap::Undefined(_) | Gap::NoSchema(_) | Gap::Unknown(..) | Gap::Reported => {}
        }
        Ok(())
    }
}

fn has_default(assigned: Value) -> bool {
    let field = assigned.made_by(FIELD).map(|field| &field.arguments);
    field.is_none_or(|field| field.keyword("default").or(field.keyword("default_factory")).is_some())
}

/// Validators and serializers, without those that a subclass replaces.
fn decorators<'a>(class: &'a Class<'a>) -> Vec<&'a Made<'a>> {
    let attributes = class.lineage().rev().flat_map(|it| it.frame.scope.bindings());
    let decorators: OrderedMap<_, _> = attributes
        .filter_map(|(name, binding)| match binding.value {
            Value::Made(made) if made.by.starts_with("pydantic.") && made.wraps.is_some() => Some((name, made)),
            _ => None,
        })
        .collect();
    decorators.into_values().collect()
}

fn unknown_field<'a>(class: &Class, record: &Record, decorator: &Made<'a>) -> Option<(Site<'a>, Problem)> {
    if decorator.arguments.keyword("check_fields").is_some_and(|it| matches!(it, Value::Bool(false))) {
        return None;
    }
    let is_computed =
        |name| class.frame.scope.value(name).is_some_and(|it| it.made_by("pydantic.computed_field").is_some());
    let names: Vec<_> = decorator.arguments.positional.iter().filter_map(|it| it.as_str()).collect();
    let name =
        names.iter().find(|name| !record.fields.contains_key(*name) && !is_computed(name) && !names.contains(&"*"))?;
    let message = format!("`@{}` names `{name}`, which is no field of `{}`.", last_part(decorator.by), class.name);
    Some((
        decorator.site,
        Problem::in_model(message, suggest(name, record.fields.keys().copied(), "Name a field that the model has.")),
    ))
}
