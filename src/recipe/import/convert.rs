//! Turns a JSON Schema into arguments. Where the two cannot agree, the argument takes more, and a note says so.

use std::collections::BTreeSet;

use serde_json::Value;

use super::ledger::Ledger;
use super::schema::{Place, Roots, Schema};
use super::unions::{choice, may_overlap, null, of_kind, union};
use crate::finding::words::quoted;
use crate::recipe::design::{Argument, ArgumentKind, MAX_ARGUMENTS, Others, typed};
use crate::recipe::text::tidy;

type Converted<T> = Result<T, String>;

#[derive(Default)]
pub struct Converter {
    pub ledger: Ledger,
}

impl Converter {
    pub fn parameters(&mut self, parameters: &Value, whole: &Value, name: &str) -> Converted<(Vec<Argument>, Others)> {
        let place = Place { roots: Roots([parameters, whole]), name, depth: 0, parent: None };
        let schema = Schema::new(&[parameters], place.roots);
        if !describes_object(&schema) {
            return Err(format!(
                "The schema of {} must have the type `object`, with its arguments under `properties`.",
                quoted(name)
            ));
        }
        self.ledger.enter(&schema, &place)?;
        self.ledger.note_left_out(&schema, &place);
        Ok((self.fields(&schema, &place)?, self.others(&schema, &place)))
    }

    /// The type of a value, with its description, default and example.
    fn argument<'a>(&mut self, schema: &Schema<'a>, place: &Place<'a, '_>) -> Converted<Argument> {
        let mut argument = self.shape(schema, place)?;
        if !schema.text("description").is_empty() {
            argument.description = tidy(schema.text("description"));
        }
        if let Some(default) = schema.get("default").filter(|default| !default.is_null()) {
            argument.default = typed::write(default);
        }
        if let Some(example) = schema.get("examples").and_then(|examples| examples.get(0)).or(schema.get("example")) {
            argument.example = typed::write(example);
        }
        self.ledger.charge(argument.default.len() + argument.example.len());
        Ok(argument)
    }

    fn shape<'a>(&mut self, schema: &Schema<'a>, place: &Place<'a, '_>) -> Converted<Argument> {
        self.ledger.enter(schema, place)?;
        let types = schema.types();
        let mut options = Vec::new();
        if let Some(alternatives) = schema.alternatives(place.roots).filter(|_| schema.get("properties").is_none()) {
            for (alone, whole) in alternatives {
                let shape = self.shape(&whole, &Place { depth: place.depth + 1, ..*place })?;
                let description = tidy(alone.text("description"));
                options.push(Argument { description, ..shape });
            }
            if schema.get("oneOf").is_some() && may_overlap(&options) {
                self.ledger.note(place, "a value that fits several of the `oneOf` alternatives is accepted too.");
            }
        } else if let Some(choice) = self.choice(schema, place) {
            options.push(choice);
            options.extend(types.contains(&"null").then(null));
        } else {
            self.ledger.note_left_out(schema, place);
            for name in types {
                self.ledger.enter(schema, place)?;
                options.push(self.of_type(&name.to_ascii_lowercase(), schema, place)?);
            }
        }
        let mut argument = union(options);
        argument.nullable |= schema.get("nullable") == Some(&Value::Bool(true));
        self.ledger.charge(argument.choices.len());
        Ok(argument)
    }

    fn choice(&mut self, schema: &Schema, place: &Place) -> Option<Argument> {
        let values = match schema.get("const") {
            Some(only) => std::slice::from_ref(only),
            None => schema.get("enum")?.as_array()?,
        };
        if values.is_empty() || values.iter().any(|value| value.is_array() || value.is_object()) {
            self.ledger.note(place, "only a choice among texts, numbers and booleans can be enforced.");
            return None;
        }
        let choices: Vec<Value> = values.iter().filter(|value| !value.is_null()).cloned().collect();
        Some(Argument { nullable: choices.len() < values.len(), ..choice(&choices) })
    }

    fn of_type<'a>(&mut self, name: &str, schema: &Schema<'a>, place: &Place<'a, '_>) -> Converted<Argument> {
        let lengths = |kind, min, max| bounded(kind, schema.bound(min, "", 1.0), schema.bound(max, "", -1.0));
        Ok(match name {
            "null" => null(),
            "boolean" => of_kind(ArgumentKind::Boolean),
            "string" => self.text(lengths(ArgumentKind::Text, "minLength", "maxLength"), schema, place),
            "integer" | "number" => {
                let kind = if name == "integer" { ArgumentKind::Integer } else { ArgumentKind::Number };
                let min = schema.bound("minimum", "exclusiveMinimum", 1.0);
                let max = schema.bound("maximum", "exclusiveMaximum", -1.0);
                let multiple_of = schema.get("multipleOf").map(Value::to_string).unwrap_or_default();
                Argument { multiple_of, ..bounded(kind, min, max) }
            }
            "array" | "object" if place.repeats(schema) => {
                self.ledger.note(place, "this repeats a schema that it is part of, so its own parts are not checked.");
                let item = Some(Box::new(of_kind(ArgumentKind::Any)));
                Argument { item, ..of_kind(if name == "array" { ArgumentKind::List } else { ArgumentKind::Object }) }
            }
            "array" => Argument {
                item: self.item("items", "prefixItems", schema, place)?,
                ..lengths(ArgumentKind::List, "minItems", "maxItems")
            },
            "object" => {
                let fields = self.fields(schema, place)?;
                if fields.is_empty() && !is_closed(schema) {
                    let item = self.item("additionalProperties", "patternProperties", schema, place)?;
                    return Ok(Argument { item, ..of_kind(ArgumentKind::Object) });
                }
                Argument { fields, others: self.others(schema, place), ..of_kind(ArgumentKind::Object) }
            }
            _ => {
                self.ledger
                    .note(place, &format!("{} is not a JSON Schema type, so any value is accepted.", quoted(name)));
                of_kind(ArgumentKind::Any)
            }
        })
    }

    fn text(&mut self, mut text: Argument, schema: &Schema, place: &Place) -> Argument {
        text.pattern = schema.text("pattern").into();
        if schema.all("pattern").any(|other| *other != text.pattern) {
            self.ledger.note(place, "only the first of its patterns is enforced.");
        }
        match schema.text("format") {
            "" => {}
            "date" if text == of_kind(ArgumentKind::Text) => text.kind = ArgumentKind::Date,
            format => {
                self.ledger
                    .note(place, &format!("the LLM is told of the format {}, but it is not enforced.", quoted(format)));
                text.format = format.into();
            }
        }
        text
    }

    /// What a list or a free-form object holds. With `exception`, the `keyword` is about only some of its parts.
    fn item<'a>(
        &mut self,
        keyword: &str,
        exception: &str,
        schema: &Schema<'a>,
        place: &Place<'a, '_>,
    ) -> Converted<Option<Box<Argument>>> {
        let parts: Vec<&Value> = schema.all(keyword).filter(|_| schema.get(exception).is_none()).collect();
        if parts.iter().any(|part| part.is_array()) {
            self.ledger.note(place, "a type for each position is not enforced.");
        }
        let name = format!("{}[]", place.name);
        Ok(Some(Box::new(self.argument(&Schema::new(&parts, place.roots), &place.inside(schema, &name))?)))
    }

    /// An object's properties. Those of its alternatives join them, and are required only if all of those require them.
    fn fields<'a>(&mut self, schema: &Schema<'a>, place: &Place<'a, '_>) -> Converted<Vec<Argument>> {
        let variants = self.variants(schema, place)?;
        if variants.len() > 1 {
            self.ledger.note(place, "its alternatives were merged, so which arguments go together is not enforced.");
        }
        let conditional = ["then", "else"].iter().flat_map(|keyword| schema.all(keyword));
        let conditional: Vec<Schema> = conditional.map(|part| Schema::new(&[part], place.roots)).collect();
        let sources = || variants.iter().chain(&conditional);
        let mut seen = BTreeSet::new();
        let mut fields = Vec::new();
        for name in schema.names().chain(sources().flat_map(Schema::names)).filter(|&name| seen.insert(name)) {
            if fields.len() == MAX_ARGUMENTS {
                return Err(format!(
                    "{} has more than {MAX_ARGUMENTS} arguments, which is the limit.",
                    quoted(place.name)
                ));
            }
            let mut schemas = vec![schema.property(name)];
            if schemas[0].is_empty() && sources().any(|source| !source.property(name).is_empty()) {
                schemas = sources().map(|source| source.property(name)).filter(|parts| !parts.is_empty()).collect();
            }
            let path = format!("{}.{name}", place.name);
            let options = schemas
                .iter()
                .map(|parts| self.argument(&Schema::new(parts, place.roots), &place.inside(schema, &path)));
            let mut field = union(options.collect::<Converted<_>>()?);
            field.name = typed::write(&name.into());
            // Hand-written definitions often mark the property itself, as JSON Schema once did.
            field.required = schema.property(name).iter().any(|part| part["required"] == true)
                || variants.iter().all(|variant| variant.required().any(|required| required == name));
            if field.required && !std::mem::take(&mut field.default).is_empty() {
                self.ledger.note(&place.inside(schema, &path), "it is required, so its default was left out.");
            }
            fields.push(field);
        }
        Ok(fields)
    }

    /// The schema with each way of choosing among its alternatives.
    fn variants<'a>(&mut self, schema: &Schema<'a>, place: &Place<'a, '_>) -> Converted<Vec<Schema<'a>>> {
        let Some(alternatives) = schema.alternatives(place.roots) else { return Ok(vec![schema.clone()]) };
        let place = Place { depth: place.depth + 1, ..*place };
        let mut variants = Vec::new();
        for (alone, whole) in alternatives {
            self.ledger.enter(&whole, &place)?;
            if alone.types() != ["null"] {
                variants.extend(self.variants(&whole, &place)?);
            }
        }
        Ok(variants)
    }

    fn others(&mut self, schema: &Schema, place: &Place) -> Others {
        if schema.all("additionalProperties").filter_map(Value::as_object).any(|rules| !rules.is_empty()) {
            self.ledger.note(place, "other keys are kept, but the type of their values is not enforced.");
        }
        if is_closed(schema) { Others::Refuse } else { Others::Keep }
    }
}

/// False too for a common slip: the arguments written straight into the schema, without `properties`.
fn describes_object(schema: &Schema) -> bool {
    match &schema.types()[..] {
        [] => !schema.layers.iter().flat_map(|layer| layer.values()).any(|value| value["type"].is_string()),
        types => types.iter().any(|name| name.eq_ignore_ascii_case("object")),
    }
}

fn is_closed(schema: &Schema) -> bool {
    let mut limits = schema.all("additionalProperties").chain(schema.all("unevaluatedProperties"));
    limits.any(|others| *others == false) && schema.get("patternProperties").is_none()
}

fn bounded(kind: ArgumentKind, min: Option<(&Value, bool)>, max: Option<(&Value, bool)>) -> Argument {
    let [(min, exclusive_min), (max, exclusive_max)] = [min, max]
        .map(|bound| bound.map(|(number, is_exclusive)| (number.to_string(), is_exclusive)).unwrap_or_default());
    Argument { kind, min, exclusive_min, max, exclusive_max, ..Argument::default() }
}
