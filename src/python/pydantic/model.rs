//! What Pydantic does with the body of a model's class.

use super::Interpreter;
use super::calls::FIELD;
use super::writer::{Gap, Writer};
use crate::platform::names::is_dunder;
use crate::python::problem::{Problem, suggest};
use crate::python::source::Site;
use crate::python::tables;
use crate::python::values::{Annotation, Arguments, Binding, CallResult, Class, Field, Record, Value, last_part};
use crate::python::{OrderedMap, allowed, fold};

const BASES: [&str; 5] =
    ["pydantic.BaseModel", "pydantic.RootModel", "builtins.object", "abc.ABC", tables::smarter::TOOL];

/// Methods with which a model takes over from Pydantic.
const HOOKS: [&str; 4] =
    ["__get_pydantic_core_schema__", "__get_pydantic_json_schema__", "__pydantic_on_complete__", "__modify_schema__"];

/// Builds a model from its class body, and gives what Pydantic objects to. Takes its options out of `keywords`.
pub fn define_model<'a>(
    interpreter: &mut dyn Interpreter<'a>,
    class: &'a Class<'a>,
    keywords: &mut Vec<(&'a str, Value<'a>)>,
) -> Vec<Gap<'a>> {
    let mut writer = Writer::shallow(interpreter);
    let record = writer.record(class, keywords);
    let (mut gaps, record) = (writer.gaps, class.record.get_or_init(|| record));
    // The types are read while the defaults still stand in the class.
    gaps.extend(check_fields(interpreter, class).into_iter().chain(super::check_annotations(interpreter, class)));
    class.frame.scope.remove_all(|name| record.fields.contains_key(name));
    gaps
}

/// What Pydantic objects to in the fields as soon as the class exists.
fn check_fields<'a>(interpreter: &mut dyn Interpreter<'a>, class: &'a Class<'a>) -> Vec<Gap<'a>> {
    let Some(record) = class.record.get() else { return Vec::new() };
    let mut writer = Writer::shallow(interpreter);
    writer.class_body(class);
    record.is_complete.set(writer.is_whole && !record.has_option("defer_build"));
    let gaps = on_definition(writer.gaps, record.is_complete.get());
    record.is_broken.update(|is_broken| is_broken || gaps.iter().any(|gap| !matches!(gap, Gap::Postponed(_))));
    gaps
}

/// `TypeAdapter(kind)`.
pub fn check_type<'a>(interpreter: &mut dyn Interpreter<'a>, kind: Value<'a>) -> Vec<Gap<'a>> {
    let mut writer = Writer::shallow(interpreter);
    writer.node(kind);
    on_definition(writer.gaps, writer.is_whole)
}

/// The gaps that matter before a model is used or its schema is written.
fn on_definition(gaps: Vec<Gap>, is_complete: bool) -> Vec<Gap> {
    let early = gaps.into_iter().filter_map(|gap| match gap {
        Gap::Invalid(failure) if !is_complete => Some(Gap::Postponed(failure)),
        Gap::Undefined(_) | Gap::NoSchema(_) | Gap::Unknown(..) | Gap::Reported => None,
        _ => Some(gap),
    });
    early.collect()
}

/// The fields of `Model()`, which validates nothing. `None` if creating it runs code, or a default is not known.
pub fn defaults<'a>(class: &'a Class<'a>) -> Option<Result<Vec<(&'a str, Value<'a>)>, Problem>> {
    let is_private = |value: &Value| value.result_of("pydantic.PrivateAttr").is_some();
    let record = class.record.get().filter(|it| it.is_complete.get() && it.option("validate_default").is_none())?;
    let has_code = ["__init__", "model_post_init"].iter().any(|it| class.own(it).is_some())
        || class.lineage().any(|it| it.frame.scope.values().iter().any(is_private))
        || record.decorators.iter().any(|it| it.by.ends_with("validator") && it.by != "pydantic.field_validator");
    let mut values = Vec::new();
    for (name, field) in (!has_code && !class.inherits("pydantic.RootModel")).then_some(&record.fields)? {
        let info = field.assigned.and_then(|it| it.result_of(FIELD)).map(|it| &it.arguments);
        let option = |name| info.and_then(|info| info.keyword(name));
        let default = if info.is_some() { option("default") } else { field.assigned };
        values.push(match (default, option("default_factory")) {
            _ if field.annotation.value.get()?.parts_of("typing.Annotated").is_some() => return None,
            _ if option("validate_default").is_some() => return None,
            // A collection is copied.
            (Some(Value::Collection(_)), _) | (_, Some(Value::Named("builtins.list" | "builtins.dict"))) => {
                (*name, Value::OBJECT)
            }
            (None | Some(Value::Ellipsis), None) => {
                let help = "Give each required field, or name the class without parentheses.";
                return Some(Err(Problem::in_model(format!("`{}` is created without `{name}`.", class.name), help)));
            }
            (default, _) => (*name, default?),
        });
    }
    Some(Ok(values))
}

impl<'a> Writer<'_, 'a> {
    fn mistake(&mut self, site: Site<'a>, message: impl Into<String>, help: impl Into<String>) {
        self.gap(Gap::Unreadable(Problem::in_model(message, help).at(site)));
    }

    fn record(&mut self, class: &'a Class<'a>, keywords: &mut Vec<(&'a str, Value<'a>)>) -> Record<'a> {
        let mut record = Record::default();
        let parents: Vec<_> = class.bases.iter().filter_map(|base| base.as_class()?.record.get()).collect();
        parents.iter().for_each(|parent| record.options.extend(&parent.options));
        let own_options = self.own_options(class);
        let is_unknown = own_options.is_none() || class.is_reported() || parents.iter().any(|it| it.is_broken.get());
        record.options.extend(own_options.unwrap_or_default());
        let is_option = |name| tables::parameters("pydantic.ConfigDict").is_some_and(|all| all.contains(name));
        record.options.extend(keywords.extract_if(.., |(keyword, _)| is_option(keyword)));
        let keywords = record.options.iter().map(|(name, value)| (*name, *value)).filter(|(name, _)| is_option(name));
        let options = Arguments { keywords: keywords.collect(), ..Arguments::default() };
        if !is_unknown && allowed::call(self.store, "pydantic.ConfigDict", None, &options, self.here).is_none() {
            self.unsure(format!("Reading cannot prove that Pydantic takes the options of `{}`.", class.name));
        }

        let is_usual =
            |it: &Value| matches!(it, Value::Reported | Value::Class(_)) || BASES.iter().any(|base| it.is_named(base));
        if !class.ancestors.iter().all(is_usual) || HOOKS.iter().any(|hook| class.own(hook).is_some()) {
            self.unsure(format!("Reading cannot tell what Pydantic makes of `{}` and its bases.", class.name));
        }
        self.check_attributes(class, &record);
        record.fields = self.collect_fields(class, &parents);
        record.decorators = decorators(class);
        self.store.budget.spend(record.fields.len() + record.decorators.len() + class.ancestors.len());
        if !is_unknown {
            self.gaps.extend(record.decorators.iter().filter_map(|it| unknown_field(class, &record, it)));
        }
        record.is_broken.set(is_unknown || !self.gaps.is_empty());
        record
    }

    /// `model_config`, or the older `class Config`. `None` if it is not known.
    fn own_options(&mut self, class: &'a Class<'a>) -> Option<Vec<(&'a str, Value<'a>)>> {
        // A plain class among the bases can carry `model_config` too.
        let mixins = class.bases.iter().filter_map(|base| base.as_class()).filter(|base| base.record.get().is_none());
        let mut dicts: Vec<_> = mixins.filter_map(|base| base.own("model_config")).collect();
        let (dict, inner) = (class.frame.scope.get("model_config"), class.frame.scope.get("Config"));
        if inner.is_some() && dict.is_some_and(|it| it.value.truth() == Some(true)) {
            let help = "Move the options of `class Config` into `model_config`.";
            self.mistake(class.site, format!("`{}` has both `Config` and `model_config`.", class.name), help);
        }
        dicts.extend(dict.into_iter().chain(inner));
        let mut options = Vec::new();
        for Binding { value, site, .. } in dicts {
            let entries = match value {
                Value::Reported => return None,
                Value::Tuple([_]) => {
                    let message = "The comma at the end of this line makes `model_config` a tuple.";
                    self.mistake(site, message, "Remove the comma.");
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
                self.gap(Gap::Unsure(site, "Reading cannot tell how this model is configured.".into()));
            }
            options.extend(entries?);
        }
        Some(options)
    }

    /// Every public attribute without a type must be something that Pydantic knows is no field.
    fn check_attributes(&mut self, class: &'a Class<'a>, record: &Record<'a>) {
        for (name, Binding { value, site, .. }) in class.frame.scope.bindings() {
            let is_inherited_constant =
                || class.lineage().any(|it| it.annotations.get(name).is_some_and(|it| it.is_qualified("ClassVar")));
            let (message, help): (String, String) = match value {
                _ if name == "__root__" => {
                    ("Pydantic 2 removed `__root__`.".into(), "Inherit from `RootModel` instead.".into())
                }
                _ if name.starts_with('_') && value.result_of(FIELD).is_some() && !is_dunder(name) => (
                    format!("The name of the field `{name}` starts with an underscore."),
                    "Rename it. `Field(alias=...)` keeps the LLM's spelling.".into(),
                ),
                _ if value.result_of("pydantic.PrivateAttr").is_some() && !name.starts_with('_') => (
                    format!("The private attribute `{name}` does not start with an underscore."),
                    format!("Name it `_{name}`."),
                ),
                _ if name.starts_with('_') || name == "model_config" || class.annotations.contains_key(name) => {
                    continue;
                }
                Value::Reported | Value::Function(_) | Value::Alias(_) => continue,
                Value::Class(inner) if inner.frame.scope.chain().any(|it| std::ptr::eq(it, class.frame.scope)) => {
                    continue;
                }
                Value::CallResult(call)
                    if call.wraps.is_some()
                        && (["builtins.", "functools.cached_property", "pydantic."]
                            .iter()
                            .any(|it| call.by.starts_with(it))
                            || call.by.is_empty()) =>
                {
                    continue;
                }
                _ if is_inherited_constant() => continue,
                _ if value.is_vague()
                    || matches!(value, Value::CallResult(it) if it.wraps.is_some())
                    || record.option("ignored_types").is_some() =>
                {
                    self.gap(Gap::Unsure(site, format!("Reading cannot tell whether `{name}` is a field.")));
                    continue;
                }
                _ => (
                    format!("`{name}` has no type, which Pydantic requires of every attribute of a model."),
                    format!("Write `{name}: <type> = ...` for an argument, or use `ClassVar` for a constant."),
                ),
            };
            self.mistake(site, message, help);
        }
    }

    fn collect_fields(&mut self, class: &'a Class<'a>, parents: &[&'a Record<'a>]) -> OrderedMap<&'a str, Field<'a>> {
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
                let message = format!("Pydantic uses the name `{name}` itself.");
                if ["model_dump", "model_validate", "model_config", "__root__"].iter().any(|it| name.starts_with(it)) {
                    self.mistake(annotation.site, message, "Rename the field.");
                } else {
                    self.gap(Gap::Unsure(annotation.site, message));
                }
            }
            if is_constant || is_taken || name.starts_with('_') {
                continue;
            }
            let is_redeclared = assigned.is_some() || std::ptr::eq(owner, class);
            let inherited = parents.iter().find_map(|parent| parent.fields.get(name)).filter(|_| !is_redeclared);
            let declared = Field { annotation, assigned, owner, is_keyword_only: true };
            fields.insert(name, inherited.copied().unwrap_or(declared));
        }
        fields
    }
}

fn has_default(assigned: Value) -> bool {
    let field = assigned.result_of(FIELD).map(|field| &field.arguments);
    field.is_none_or(|field| field.keyword("default").or(field.keyword("default_factory")).is_some())
}

/// Validators and serializers, without those that a subclass replaces.
fn decorators<'a>(class: &'a Class<'a>) -> Vec<&'a CallResult<'a>> {
    let attributes = class.lineage().rev().flat_map(|it| it.frame.scope.bindings());
    let decorators: OrderedMap<_, _> = attributes
        .filter_map(|(name, binding)| match binding.value {
            Value::CallResult(call) if call.by.starts_with("pydantic.") && call.wraps.is_some() => Some((name, call)),
            _ => None,
        })
        .collect();
    decorators.into_values().collect()
}

fn unknown_field<'a>(class: &Class, record: &Record, decorator: &CallResult<'a>) -> Option<Gap<'a>> {
    if decorator.arguments.keyword("check_fields").is_some_and(|it| matches!(it, Value::Bool(false))) {
        return None;
    }
    let is_computed =
        |name| class.frame.scope.value(name).is_some_and(|it| it.result_of("pydantic.computed_field").is_some());
    let names: Vec<_> = decorator.arguments.positional.iter().filter_map(|it| it.as_str()).collect();
    let name =
        names.iter().find(|name| !record.fields.contains_key(*name) && !is_computed(name) && !names.contains(&"*"))?;
    let message = format!("`@{}` names `{name}`, which is no field of `{}`.", last_part(decorator.by), class.name);
    let help = suggest(name, record.fields.keys().copied(), "Name a field that the model has.");
    Some(Gap::Unreadable(Problem::in_model(message, help).at(decorator.site)))
}
