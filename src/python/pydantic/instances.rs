//! Using a model while the package is imported: creating an instance, or calling one of Pydantic's methods.

use super::calls::FIELD;
use super::json::to_json;
use super::writer::{Gap, Writer, schema};
use crate::platform::names::is_among;
use crate::python::problem::{Problem, list};
use crate::python::reader::{Outcome, Reader};
use crate::python::values::{Arguments, Class, Made, Value};
use crate::python::{Json, JsonMap};

/// Set on an instance whose JSON is just its fields under their names.
pub const AS_DECLARED: &str = "__as_declared__";

/// Options under which a value that fits its schema is taken as it is.
const MILD_OPTIONS: [&str; 7] = [
    "frozen",
    "extra",
    "title",
    "populate_by_name",
    "validate_by_name",
    "json_schema_extra",
    "use_attribute_docstrings",
];

impl<'a> Reader<'a> {
    pub fn call_model_method(
        &mut self,
        owner: Value<'a>,
        class: &'a Class<'a>,
        name: &str,
        arguments: Arguments<'a>,
    ) -> Outcome<'a> {
        match (name, class.record.get()) {
            ("model_rebuild" | "update_forward_refs" | "model_json_schema", Some(record))
                if arguments.values().next().is_none() =>
            {
                record.rebuilt_in.set(Some(self.frame.scope));
                for gap in schema(self, Value::Class(class)).gaps {
                    match gap {
                        Gap::NoSchema(_) if name != "model_json_schema" => {}
                        Gap::Undefined(failure)
                        | Gap::Unreadable(failure)
                        | Gap::Invalid(failure)
                        | Gap::NoSchema(failure) => {
                            record.is_broken.set(true);
                            self.raise(failure)?;
                        }
                        Gap::Unsure(site, message) => _ = self.within(self.frame, site, |this| this.doubt(message)),
                        Gap::Unknown(..) | Gap::Reported => {}
                    }
                }
                Ok(Value::Opaque)
            }
            ("model_rebuild", _) => Ok(self.lose("Reading does not follow how this rebuilds the model.")),
            ("model_dump" | "model_dump_json", _) if matches!(owner, Value::Instance(_)) => Ok(Value::Opaque),
            _ => Ok(self.doubt(format!("Reading cannot tell whether `{}.{name}` succeeds.", class.name))),
        }
    }

    pub fn instantiate_model(&mut self, class: &'a Class<'a>, arguments: &Arguments<'a>) -> Outcome<'a> {
        let unsure =
            |this: &mut Self| this.doubt(format!("Reading cannot tell whether `{}` accepts these values.", class.name));
        let has_code = ["__init__", "model_post_init"].iter().any(|it| class.own(it).is_some())
            || class.inherits("pydantic.RootModel");
        let Some(record) = class.record.get().filter(|_| !has_code && !arguments.is_partial) else {
            return Ok(unsure(self));
        };
        if !arguments.positional.is_empty() {
            return self.fail(Problem::in_model(
                format!("`{}` takes its values only by name.", class.name),
                "Write `name=value`.",
            ));
        }
        let instance = self.store.instance(class, None);
        let is_mild = record.options.keys().all(|it| MILD_OPTIONS.contains(it) || it.starts_with("__"));
        let mut is_sure = arguments.keywords.iter().all(|(name, _)| record.fields.contains_key(name));
        let (mut is_as_declared, mut missing) = (is_mild, Vec::new());
        for (name, field) in &record.fields {
            let mut writer = Writer::shallow(self);
            writer.classes.push(class);
            let (mut property, kind) = (writer.property(class, name, field), writer.annotation(field.annotation));
            if let Value::Alias(alias) = kind {
                let meant = writer.annotation(alias);
                property.json.shift_remove("$ref");
                property.json.extend(writer.node(meant).finish());
            }
            let (is_known, given) = (
                writer.gaps.iter().all(|it| matches!(it, Gap::Unknown(..) | Gap::NoSchema(_))),
                arguments.keyword(name),
            );
            let options = field.assigned.and_then(|it| it.made_by(FIELD)).map(|it| &it.arguments);
            let option = |name| options.and_then(|it| it.keyword(name));
            let has_validator =
                |it: &&Made| it.by.ends_with("validator") && (it.arguments.positional.is_empty() || given.is_some());
            is_sure &= is_known && !record.decorators.iter().any(has_validator) && option("validate_default").is_none();
            is_sure &= property.key == *name || arguments.keywords.is_empty();
            is_as_declared &= property.key == *name
                && ["exclude", "exclude_if", "serialization_alias"].iter().all(|it| option(it).is_none());

            let is_plain = is_mild
                && self.only_checks(kind)
                && field.assigned.is_none_or(|it| options.is_none() || self.only_checks(it));
            let accepted = |this: &Self, value| this.accepted(value, kind, &property.json).filter(|_| is_plain);
            let value = match (given, option("default_factory")) {
                (Some(given), _) => {
                    let value = accepted(self, given);
                    is_sure &= value.is_some();
                    value
                }
                (None, Some(factory)) => self.call(factory, Arguments::default()).map(|_| None)?,
                (None, None) => {
                    missing.extend(property.is_required.then_some(*name));
                    // A default is not validated, but it is copied, and converted when it is written as JSON.
                    let default = options
                        .map_or(field.assigned, |_| option("default"))
                        .filter(|it| it.address() == it.identity());
                    is_as_declared &=
                        default.is_some_and(|it| accepted(self, it).is_some_and(|valid| valid.is_same(it)));
                    default
                }
            };
            instance.attributes.define(name, value.unwrap_or(Value::Opaque), self.here);
        }
        if !is_sure {
            return Ok(unsure(self));
        }
        if !missing.is_empty() {
            return self.fail(Problem::in_model(
                format!("`{}` is created without {}.", class.name, list(missing)),
                "Give each required field, or name the class without brackets.",
            ));
        }
        if is_as_declared {
            instance.attributes.define(AS_DECLARED, Value::None, self.here);
        }
        Ok(Value::Instance(instance))
    }

    /// Whether a type or a `Field` only checks a value in ways that its schema shows, and changes nothing.
    fn only_checks(&self, kind: Value<'a>) -> bool {
        const SHOWN: &str =
            "default default_factory title description examples gt ge lt le min_length max_length pattern";
        let Some(_level) = self.store.budget.descend() else { return false };
        match kind {
            Value::Generic(generic) => generic.parts.iter().all(|part| self.only_checks(*part)),
            Value::Alias(alias) => alias.value.get().is_some_and(|meant| self.only_checks(meant)),
            Value::Made(made) => {
                made.by == FIELD && made.arguments.keywords.iter().all(|(name, _)| is_among(SHOWN, name))
            }
            Value::Named(path) => !path.starts_with("pydantic."),
            _ => true,
        }
    }

    /// What validation makes of a value, if it is certain to pass.
    fn accepted(&self, value: Value<'a>, kind: Value<'a>, schema: &JsonMap) -> Option<Value<'a>> {
        match value {
            Value::Instance(it) => it
                .class
                .order()
                .any(|class| class.is_same(kind))
                .then_some(if kind.is_same(Value::Class(it.class)) { value } else { Value::Opaque }),
            Value::Made(_) => None,
            _ if !fits(schema, &to_json(self.store, value, 1).ok()?) => None,
            Value::Int(number) if schema.get("type").is_some_and(|it| it == "number") => {
                Some(Value::Float(number as f64))
            }
            Value::Tuple(_) | Value::Collection(_) => Some(Value::Opaque),
            Value::Int(_) if !schema.contains_key("type") => Some(Value::Opaque),
            _ => Some(value),
        }
    }
}

/// Whether a value meets a schema. False also for a keyword that is not checked here.
fn fits(schema: &JsonMap, value: &Json) -> bool {
    let inside = |schema: &Json, value: &Json| schema.as_object().map_or(*schema == true, |schema| fits(schema, value));
    let size = value
        .as_f64()
        .or(value.as_str().map(|it| it.chars().count() as f64))
        .or(value.as_array().map(|it| it.len() as f64));
    schema.iter().all(|(keyword, wanted)| match (keyword.as_str(), size.zip(wanted.as_f64())) {
        ("title" | "description" | "default" | "examples" | "uniqueItems", _) => true,
        ("type", _) => {
            super::types::common_type(std::slice::from_ref(value)).unwrap_or("object") == wanted
                || value.is_number() && wanted == "number"
        }
        ("anyOf", _) => wanted.as_array().is_some_and(|choices| choices.iter().any(|choice| inside(choice, value))),
        ("enum", _) => wanted.as_array().is_some_and(|choices| choices.contains(value)),
        ("const", _) => wanted == value,
        ("items", _) => value.as_array().is_some_and(|items| items.iter().all(|item| inside(wanted, item))),
        ("additionalProperties", _) => {
            value.as_object().is_some_and(|entries| entries.values().all(|item| inside(wanted, item)))
        }
        ("minimum" | "minLength" | "minItems", Some((size, limit))) => size >= limit,
        ("maximum" | "maxLength" | "maxItems", Some((size, limit))) => size <= limit,
        ("exclusiveMinimum", Some((size, limit))) => size > limit,
        ("exclusiveMaximum", Some((size, limit))) => size < limit,
        _ => false,
    })
}
