//! The definition of a class: a model's or dataclass's properties, or an enum's values.

use super::decorators::is_early;
use super::node::object;
use super::types::common_type;
use super::writer::{Validator, Writer};
use crate::finding::words::quoted;
use crate::python::problem::Problem;
use crate::python::values::{Class, Family, Field, Function, Record, Value};
use crate::python::{Json, JsonMap, fold};

/// Options that change a schema in ways that are not followed.
const UNFOLLOWED_OPTIONS: [&str; 2] = ["ser_json_bytes", "ser_json_timedelta"];

/// Options that a dataclass, named tuple or typed dictionary may take from the model around it.
const SPREADING_OPTIONS: [&str; 4] =
    ["alias_generator", "use_attribute_docstrings", "str_min_length", "str_max_length"];

impl<'a> Writer<'_, 'a> {
    /// The definition of a class.
    pub fn class_body(&mut self, class: &'a Class<'a>) -> JsonMap {
        let had_alias_fault = std::mem::take(&mut self.has_alias_fault);
        self.classes.push(class);
        self.depth += 4;
        let hooks =
            ["model_post_init", "__post_init__"].into_iter().filter_map(|hook| class.own(hook)?.value.inner_function());
        self.validators.extend(hooks.map(|function| Validator { function, is_early: false }));
        let json = self.within(class.frame, class.site, |this| match class.fields() {
            Some(record) if class.family == Family::Model => this.model_body(class, record),
            Some(record) => this.record_body(class, record),
            None => this.enum_body(class),
        });
        self.depth -= 4;
        self.classes.pop();
        self.has_alias_fault = had_alias_fault;
        json
    }

    fn model_body(&mut self, class: &'a Class<'a>, record: &'a Record<'a>) -> JsonMap {
        if let Some(option) = UNFOLLOWED_OPTIONS.iter().find(|it| record.option(it).is_some()) {
            self.unknown(format!("Reading does not follow `{option}`."));
        }
        let written = class.frame.scope.value("model_config").map(|it| fold::entries(self.store, it));
        let is_in_force = |(name, value): &(Value, Value)| {
            name.as_str().and_then(|it| record.options.get(it)).is_some_and(|it| it.is_same(*value))
        };
        if self.is_deep && written.is_some_and(|it| !it.is_some_and(|entries| entries.iter().all(is_in_force))) {
            self.unsure(format!("Reading cannot tell what the options of `{}` come to.", class.name));
        }
        for decorator in &record.decorators {
            let Some(function) = Value::CallResult(decorator).inner_function() else { continue };
            if decorator.by.ends_with("validator") {
                self.validators.push(Validator { function, is_early: is_early(&decorator.arguments) });
            } else if decorator.arguments.keyword("return_type").is_none() {
                self.check_result_type(function, decorator.by == "pydantic.computed_field");
            }
        }
        self.check_computed_fields(class, record);
        if class.lineage().any(|it| it.annotations.contains_key("__pydantic_extra__")) {
            self.unsure("Reading does not follow `__pydantic_extra__`.");
        }
        let mut json = if class.inherits("pydantic.RootModel") {
            self.root(class, record)
        } else {
            self.properties(class, record)
        };
        let title = record.option("title").map_or(Some(class.name.into()), |it| self.json(it, "the model's title"));
        json.entry("title").or_insert(title.unwrap_or_default());
        self.describe(class, &mut json);
        json.extend(self.additional_properties().map(|it| ("additionalProperties".into(), it.into())));
        json.extend(record.option("json_schema_extra").map(|it| self.extra(it)).unwrap_or_default());
        json
    }

    /// What the innermost model's `extra` says about other properties.
    pub fn additional_properties(&mut self) -> Option<bool> {
        let extra = self.option("extra")?;
        match extra.path().map_or(extra.as_str(), |path| path.strip_prefix("pydantic.Extra.")) {
            Some(extra @ ("allow" | "forbid")) => return Some(extra == "allow"),
            Some("ignore") => return None,
            Some(other) => self.invalid(Problem::in_model(
                format!("`extra` cannot be {}.", quoted(other)),
                "Use `allow`, `forbid` or `ignore`.",
            )),
            None => self.unsure("Reading cannot tell what this model does with unknown arguments."),
        };
        None
    }

    /// Pydantic reads the return annotation of a computed field or a serializer.
    pub fn check_result_type(&mut self, function: &'a Function<'a>, is_required: bool) {
        self.within(function.frame, function.site, |this| {
            match function.definition().and_then(|it| it.returns.as_deref()) {
                Some(returns) => {
                    let kind = this.resolve(function.frame, function.site, returns);
                    // The schema of the arguments does not show it.
                    if !this.is_deep {
                        this.node(kind);
                    }
                }
                None if is_required => {
                    let message = format!("The computed field `{}` does not say what it returns.", function.name);
                    this.invalid(Problem::in_model(message, "Add its type, as in `-> int`."));
                }
                None => {}
            }
        });
    }

    fn root(&mut self, class: &'a Class<'a>, record: &'a Record<'a>) -> JsonMap {
        let written = class.lineage().flat_map(|it| &it.bases).find_map(|base| base.parts_of("pydantic.RootModel"));
        let node = match (written, record.fields.get("root")) {
            (Some([kind]), None) if record.fields.is_empty() && record.option("extra").is_none() => self.node(*kind),
            (_, Some(root))
                if record.fields.len() == 1 && root.assigned.is_none() && record.option("extra").is_none() =>
            {
                let kind = self.annotation(root.annotation);
                self.node(kind)
            }
            _ => self.unsure("Reading does not follow this `RootModel`."),
        };
        if node.is_titled || !node.notes.is_empty() {
            self.unknown("Reading does not follow a `RootModel` of this type.").json
        } else {
            node.finish()
        }
    }

    fn record_body(&mut self, class: &'a Class<'a>, record: &'a Record<'a>) -> JsonMap {
        let is_configured = class.own("__pydantic_config__").is_some();
        if is_configured || SPREADING_OPTIONS.iter().any(|it| self.option(it).is_some()) {
            self.unknown(format!("Reading cannot tell which of the model's options apply to `{}`.", class.name));
        }
        let is_unusual = |field: &Field| {
            !field.is_in_constructor()
                || field.annotation.is_qualified("InitVar")
                || field.is_keyword_only && !record.has_option("kw_only")
        };
        if class.record.get().is_none() || record.fields.values().any(is_unusual) {
            return self.unsure(format!("Reading does not follow the fields of `{}`.", class.name)).json;
        }
        if class.family == Family::NamedTuple {
            let items: Vec<_> = record.fields.iter().map(|(name, field)| self.property(class, name, field)).collect();
            let (least, most) = (items.iter().filter(|it| it.is_required).count(), items.len());
            let mut json = object([("type", "array".into()), ("maxItems", most.into())]);
            json.extend((least > 0).then(|| ("minItems".into(), least.into())));
            json.extend((most > 0).then(|| ("prefixItems".into(), items.into_iter().map(|it| it.json).collect())));
            return json;
        }
        let mut json = self.properties(class, record);
        json.insert("title".into(), class.name.into());
        self.describe(class, &mut json);
        json.extend(self.additional_properties().map(|it| ("additionalProperties".into(), it.into())));
        json
    }

    fn enum_body(&mut self, class: &'a Class<'a>) -> JsonMap {
        let members: Vec<_> = class.members.borrow().values().copied().collect();
        let values: Vec<_> =
            members.into_iter().filter_map(|it| self.json(Value::Instance(it), "a value of this enum")).collect();
        let mut json = object([("title", class.name.into())]);
        json.extend(common_type(&values).filter(|it| *it != "null").map(|it| ("type".into(), it.into())));
        if values.is_empty() {
            self.unknown("Reading does not follow an enum without members.");
        }
        json.insert("enum".into(), values.into());
        self.describe(class, &mut json);
        json
    }

    fn describe(&mut self, class: &Class<'a>, json: &mut JsonMap) {
        match class.docstring() {
            None | Some(Value::Str("")) => {}
            Some(Value::CallResult(call)) if call.by.ends_with(".dataclass") => {}
            Some(Value::Str(text))
                if class.family == Family::Plain && text.starts_with(&format!("{}(", class.name)) => {}
            Some(Value::Str(text)) if self.store.budget.spend(text.len() / 16) => {
                json.insert("description".into(), fold::clean_docstring(text).into());
            }
            Some(other) if other.outside_class() == Some("str") => _ = self.not_known(other, "the docstring"),
            Some(_) => _ = self.unsure("Reading cannot tell whether this docstring is text."),
        }
    }

    fn properties(&mut self, class: &'a Class<'a>, record: &'a Record<'a>) -> JsonMap {
        let (mut properties, mut required) = (JsonMap::new(), Vec::new());
        for (name, field) in &record.fields {
            let property = self.property(class, name, field);
            required.extend(property.is_required.then(|| Json::from(property.key.clone())));
            if properties.insert(property.key, property.json.into()).is_some() {
                self.within(class.frame, field.annotation.site, |this| {
                    this.unknown("Another field has the same name for the LLM.")
                });
            }
        }
        let mut json = object([("type", "object".into()), ("properties", properties.into())]);
        json.extend((!required.is_empty()).then(|| ("required".into(), required.into())));
        json
    }
}
