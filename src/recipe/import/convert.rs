//! Turns a JSON Schema into arguments. Where the two cannot agree, the argument takes more, and a note says so.

use std::collections::BTreeSet;
use std::mem;

use serde_json::Value;

use super::annotations;
use super::ledger::{Ledger, SchemaError};
use super::prose::sentences;
use super::schema::{Alternative, MergedSchema, Trail};
use super::unions::{choice, may_overlap, null, of_kind, tag_with_discriminator, union};
use crate::finding::words::quoted;
use crate::recipe::design::{Argument, ArgumentKind, MAX_ARGUMENTS, Others, typed};

type Converted<T> = Result<T, SchemaError>;

/// What the schema is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// It was written for an LLM, so all of it is carried over.
    #[default]
    Definition,
    /// It describes a request to an API, which applies the defaults and fills in the read-only properties itself.
    /// Past `levels` of objects, optional properties are only named.
    Request { levels: usize },
}

#[derive(Default)]
pub struct Converter {
    pub ledger: Ledger,
    pub purpose: Purpose,
    /// Whether more `levels` would describe more.
    pub has_abridged: bool,
}

impl Converter {
    /// A tool's arguments, as the fields of an object. References are looked up in `schema`, and then in `document`.
    pub fn parameters(&mut self, schema: &Value, document: &Value, tool: &str) -> Converted<Argument> {
        let roots = [schema, document];
        let (schema, trail) = (MergedSchema::new(&[schema], &roots), Trail::new(tool, 0));
        if !describes_object(&schema) {
            return Err(SchemaError::NotAnObject(tool.into()));
        }
        self.ledger.enter(&schema, &trail)?;
        self.note_left_out(&schema, &trail);
        let object = self.object(&schema, &trail)?;
        // The title of the whole is a generated one, such as `searchArguments`.
        Ok(Argument { description: sentences([schema.text("description").trim(), &object.description]), ..object })
    }

    /// The type of a value, with its description, default and example.
    pub fn argument(&mut self, schema: &MergedSchema, trail: &Trail) -> Converted<Argument> {
        let mut argument = self.shape(schema, trail)?;
        // A default that a tool sent would overwrite the current value in an update, so an API's is only described.
        let default = schema.get("default").filter(|it| !it.is_null() && self.purpose == Purpose::Definition);
        if let Some(default) = default {
            argument.default = typed::write(default);
        }
        if let Some(example) = annotations::example(schema, trail) {
            argument.example = typed::write(example);
        }
        let prose = annotations::prose(schema, trail, self.purpose);
        let inner = if prose.contains(&argument.description) { "" } else { &argument.description };
        argument.description = sentences([&prose, inner]);
        self.add_remarks(schema, trail, &mut argument);
        self.ledger.charge(argument.default.len() + schema.example().map_or(0, |example| example.to_string().len()));
        Ok(argument)
    }

    fn add_remarks(&self, schema: &MergedSchema, trail: &Trail, argument: &mut Argument) {
        let remarks = annotations::remarks(schema, trail, argument, self.purpose);
        argument.description = sentences([&argument.description].into_iter().chain(&remarks));
    }

    fn shape(&mut self, schema: &MergedSchema, trail: &Trail) -> Converted<Argument> {
        self.ledger.enter(schema, trail)?;
        let types = schema.types();
        let mut options = Vec::new();
        if let Some(alternatives) = schema.alternatives().filter(|_| schema.get("properties").is_none()) {
            for alternative in alternatives.filter(|alternative| !alternative.alone.allows_nothing()) {
                options.push(self.alternative(&alternative, trail)?);
            }
            if schema.get("oneOf").is_some() && may_overlap(&options) {
                self.note_detail(trail, "a value that fits several of the `oneOf` alternatives is accepted too.");
            }
        } else if let Some(choice) = self.choice(schema, trail) {
            self.note_left_out(schema, trail);
            options.push(choice);
            options.extend(types.contains(&"null").then(null));
        } else {
            self.note_left_out(schema, trail);
            if let (None, [guess @ ("string" | "number")]) = (schema.get("type"), &types[..]) {
                self.note_detail(trail, &format!("no type is given, so `{guess}` was inferred from the rules."));
            }
            for name in types {
                self.ledger.enter(schema, trail)?;
                options.push(self.of_type(&name.to_ascii_lowercase(), schema, trail)?);
            }
        }
        let mut argument = union(options);
        argument.nullable |= schema.flag("nullable") || schema.flag("x-nullable");
        self.ledger.charge(argument.choices.len());
        Ok(argument)
    }

    fn alternative(&mut self, Alternative { alone, whole }: &Alternative, trail: &Trail) -> Converted<Argument> {
        let mut option = self.shape(whole, &trail.alternative())?;
        option.description = sentences([annotations::prose(alone, trail, self.purpose), option.description]);
        self.add_remarks(alone, trail, &mut option);
        tag_with_discriminator(&mut option, alone.text("$ref"), whole.get("discriminator"));
        Ok(option)
    }

    fn choice(&mut self, schema: &MergedSchema, trail: &Trail) -> Option<Argument> {
        let values = schema.choices()?;
        if values.is_empty() || values.iter().any(|value| value.is_array() || value.is_object()) {
            self.ledger.note(trail, "only a choice among strings, numbers and booleans can be enforced.");
            return None;
        }
        let types = schema.types();
        if types == ["array"] {
            self.ledger.note(trail, "the LLM is told of its `enum`, which is enforced only under `items`.");
            return None;
        }
        // In YAML, the quotes around a string such as `1` or `true` are often forgotten.
        let is_unquoted = |value: &Value| types == ["string"] && !value.is_string();
        let choices = values.iter().filter(|value| !value.is_null());
        let choices =
            Vec::from_iter(choices.map(|it| if is_unquoted(it) { it.to_string().into() } else { it.clone() }));
        Some(Argument { nullable: choices.len() < values.len(), ..choice(&choices) })
    }

    fn of_type(&mut self, name: &str, schema: &MergedSchema, trail: &Trail) -> Converted<Argument> {
        let lengths = |kind, min, max| bounded(kind, schema.bound(min, "", 1.0), schema.bound(max, "", -1.0));
        Ok(match name {
            "null" => null(),
            "boolean" => of_kind(ArgumentKind::Boolean),
            "string" => self.text(lengths(ArgumentKind::Text, "minLength", "maxLength"), schema, trail),
            "integer" | "number" => {
                let kind = if name == "integer" { ArgumentKind::Integer } else { ArgumentKind::Number };
                let min = schema.bound("minimum", "exclusiveMinimum", 1.0);
                let max = schema.bound("maximum", "exclusiveMaximum", -1.0);
                let multiple_of = schema.get("multipleOf").map(Value::to_string).unwrap_or_default();
                Argument { multiple_of, ..bounded(kind, min, max) }
            }
            "array" | "object" if trail.repeats(schema) => {
                self.ledger.note(trail, "this repeats a schema that it is part of, so its own parts are not checked.");
                let kind = if name == "array" { ArgumentKind::List } else { ArgumentKind::Object };
                let item = Some(Box::new(of_kind(ArgumentKind::Any)));
                Argument { item, description: "Shaped like the one that it is inside.".into(), ..of_kind(kind) }
            }
            "array" => Argument {
                item: self.item("items", "prefixItems", schema, trail)?,
                ..lengths(ArgumentKind::List, "minItems", "maxItems")
            },
            "object" => match self.object(schema, trail)? {
                object if object.fields.is_empty() && object.others != Others::Refuse => {
                    // Keys that are only named need not fit the schema of the others.
                    let exception = if object.description.is_empty() { "patternProperties" } else { "properties" };
                    let item = self.item("additionalProperties", exception, schema, trail)?;
                    Argument { item, others: Others::default(), ..object }
                }
                object => object,
            },
            _ => {
                let name = quoted(name);
                self.ledger.note(trail, &format!("{name} is not a JSON Schema type, so any value is accepted."));
                of_kind(ArgumentKind::Any)
            }
        })
    }

    fn text(&mut self, mut text: Argument, schema: &MergedSchema, trail: &Trail) -> Argument {
        let pattern = schema.text("pattern");
        // With JavaScript's slashes around it, a pattern like `/^a$/` could never match.
        let inside_slashes = pattern.strip_prefix('/').and_then(|rest| rest.strip_suffix('/'));
        text.pattern = inside_slashes.filter(|inside| inside.starts_with('^')).unwrap_or(pattern).into();
        if schema.all("pattern").any(|other| other != pattern) {
            self.ledger.note(trail, "only the first of its patterns is enforced.");
        }
        match schema.text("format") {
            "" => {}
            "date" if text == of_kind(ArgumentKind::Text) => text.kind = ArgumentKind::Date,
            format => {
                let note = format!("the LLM is told of the format {}, but it is not enforced.", quoted(format));
                self.note_detail(trail, &note);
                text.format = format.into();
            }
        }
        text
    }

    /// What a list or a free-form object holds. With `exception`, the `keyword` is about only some of its parts.
    fn item(
        &mut self,
        keyword: &str,
        exception: &str,
        schema: &MergedSchema,
        trail: &Trail,
    ) -> Converted<Option<Box<Argument>>> {
        let parts: Vec<&Value> = schema.all(keyword).filter(|_| schema.get(exception).is_none()).collect();
        if parts.iter().any(|part| part.is_array()) {
            self.ledger.note(trail, "a type for each position is not enforced.");
        }
        let name = format!("{}[]", trail.name);
        Ok(Some(Box::new(self.argument(&schema.merge(&parts), &trail.item(schema, &name))?)))
    }

    /// The properties of an object's alternatives join its own, and are required only if all of those require them.
    fn object(&mut self, schema: &MergedSchema, trail: &Trail) -> Converted<Argument> {
        let variants = self.variants(schema, trail)?;
        if variants.len() > 1 {
            self.ledger.note(trail, "its alternatives were merged, so which arguments go together is not enforced.");
        }
        let conditional = ["then", "else"].iter().flat_map(|keyword| schema.all(keyword));
        let sources = Vec::from_iter(variants.iter().cloned().chain(conditional.map(|part| schema.merge(&[part]))));
        let is_abridged = matches!(self.purpose, Purpose::Request { levels } if trail.level >= levels);
        let (mut seen, mut fields, mut only_named) = (BTreeSet::new(), Vec::new(), Vec::new());
        for name in schema.names().chain(sources.iter().flat_map(MergedSchema::names)).filter(|&it| seen.insert(it)) {
            if fields.len() == MAX_ARGUMENTS {
                return Err(SchemaError::TooManyProperties(trail.name.into()));
            }
            let schemas = property(name, schema, &sources);
            self.ledger.charge(sources.len());
            self.ledger.count_schemas(schemas.iter().map(|schema| schema.visits).sum(), trail)?;
            if self.purpose != Purpose::Definition && schemas.iter().all(|schema| schema.flag("readOnly")) {
                continue;
            }
            // Hand-written definitions often mark the property itself, as JSON Schema once did.
            let is_required = schema.property(name).iter().any(|part| part["required"] == true)
                || variants.iter().all(|variant| variant.required().any(|required| required == name));
            if is_abridged && !is_required {
                only_named.push(name);
                continue;
            }
            let path = format!("{}.{name}", trail.name);
            fields.push(self.field(name, is_required, &schemas, &trail.field(schema, &path))?);
        }
        self.has_abridged |= !only_named.is_empty();
        let others = if is_closed(schema) && only_named.is_empty() { Others::Refuse } else { Others::Keep };
        let types_others = |rules: &Value| rules.as_object().is_some_and(|rules| !rules.is_empty());
        if schema.all("additionalProperties").any(types_others) && (!fields.is_empty() || trail.depth == 0) {
            self.ledger.note(trail, "other keys are kept, but the type of their values is not enforced.");
        }
        let remarks = [annotations::key_groups(&variants), annotations::other_keys(&only_named)];
        Ok(Argument {
            fields,
            others,
            description: sentences(remarks.iter().flatten()),
            ..of_kind(ArgumentKind::Object)
        })
    }

    fn field(&mut self, name: &str, required: bool, schemas: &[MergedSchema], trail: &Trail) -> Converted<Argument> {
        let options = schemas.iter().map(|schema| self.argument(schema, trail)).collect::<Converted<_>>()?;
        let mut field = Argument { name: typed::write(&name.into()), required, ..union(options) };
        if required && !mem::take(&mut field.default).is_empty() {
            self.ledger.note(trail, "it is required, so its default was left out.");
        }
        // Smarter validates a dump of the arguments, in which one that was left out is null too.
        if field.nullable && !required && self.purpose != Purpose::Definition {
            field.description = sentences([&field.description, "Null is not sent, so it leaves this unchanged."]);
            self.ledger.note(trail, "`null` cannot be sent, so the tool cannot clear it. The LLM is told so.");
        }
        Ok(field)
    }

    /// The schema with each way of choosing among its alternatives.
    fn variants<'a>(&mut self, schema: &MergedSchema<'a>, trail: &Trail) -> Converted<Vec<MergedSchema<'a>>> {
        let Some(alternatives) = schema.alternatives() else { return Ok(vec![schema.clone()]) };
        let trail = trail.alternative();
        let mut variants = Vec::new();
        for Alternative { alone, whole } in alternatives {
            self.ledger.enter(&whole, &trail)?;
            if alone.types() != ["null"] && !alone.allows_nothing() {
                variants.extend(self.variants(&whole, &trail)?);
            }
        }
        Ok(if variants.is_empty() { vec![schema.clone()] } else { variants })
    }

    fn note_left_out(&mut self, schema: &MergedSchema, trail: &Trail) {
        self.ledger.note_unenforced(schema, trail);
        // An API's other keywords are for code generators and documentation sites.
        if self.purpose == Purpose::Definition {
            self.ledger.note_unread(schema, trail);
        }
    }

    /// Notes what matters only where no API checks the arguments again.
    fn note_detail(&mut self, trail: &Trail, message: &str) {
        if self.purpose == Purpose::Definition {
            self.ledger.note(trail, message);
        }
    }
}

/// An object's own schema for a property, or else those of its alternatives.
fn property<'a>(name: &str, object: &MergedSchema<'a>, sources: &[MergedSchema<'a>]) -> Vec<MergedSchema<'a>> {
    let own = object.property(name);
    let others = sources.iter().filter(|_| own.is_empty()).map(|source| source.property(name));
    let others = Vec::from_iter(others.filter(|parts| !parts.is_empty()).map(|parts| object.merge(&parts)));
    if others.is_empty() { vec![object.merge(&own)] } else { others }
}

/// False too for a common mistake: the arguments written straight into the schema, without `properties`.
fn describes_object(schema: &MergedSchema) -> bool {
    match &schema.types()[..] {
        [] => !schema.layers.iter().flat_map(|layer| layer.values()).any(|value| value["type"].is_string()),
        types => types.iter().any(|name| name.eq_ignore_ascii_case("object")),
    }
}

fn is_closed(schema: &MergedSchema) -> bool {
    let mut limits = schema.all("additionalProperties").chain(schema.all("unevaluatedProperties"));
    limits.any(|others| *others == false) && schema.get("patternProperties").is_none()
}

fn bounded(kind: ArgumentKind, min: Option<(&Value, bool)>, max: Option<(&Value, bool)>) -> Argument {
    let [(min, exclusive_min), (max, exclusive_max)] = [min, max]
        .map(|bound| bound.map(|(number, is_exclusive)| (number.to_string(), is_exclusive)).unwrap_or_default());
    Argument { kind, min, exclusive_min, max, exclusive_max, ..Argument::default() }
}
