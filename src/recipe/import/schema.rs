//! A JSON Schema seen whole: with whatever its `$ref` and `allOf` bring in.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

/// Stops a chain of references that fans out.
const MAX_VISITS: usize = 300;
/// So few are searched sooner than one is hashed.
const FEW_KEYWORDS: usize = 16;

type Keywords = Map<String, Value>;

/// What references point into.
pub trait ReferenceRoot {
    fn at_pointer(&self, pointer: &str) -> Option<&Value>;

    /// `None` too for a reference to another file.
    fn target(&self, reference: &str) -> Option<&Value> {
        self.at_pointer(&pointer(reference)?)
    }
}

/// The JSON pointer in a local reference, which is a URL's fragment.
pub fn pointer(reference: &str) -> Option<Cow<'_, str>> {
    percent_decode_str(reference.strip_prefix('#')?).decode_utf8().ok()
}

/// A tool's own schema, and then the document that holds it.
impl ReferenceRoot for [&Value; 2] {
    fn at_pointer(&self, pointer: &str) -> Option<&Value> {
        self.iter().find_map(|root| root.pointer(pointer))
    }
}

/// Several schemas that all apply to one value, the outermost first.
#[derive(Clone)]
pub struct MergedSchema<'a> {
    root: &'a dyn ReferenceRoot,
    pub layers: Vec<&'a Keywords>,
    /// The lists of alternatives of which one is already among the layers.
    chosen_from: Vec<&'a Value>,
    /// References that lead nowhere, too far, or in a circle.
    pub broken: Vec<&'a str>,
    /// How many schemas were looked at to find the layers.
    pub visits: usize,
}

/// A member of an `anyOf` or a `oneOf`.
pub struct Alternative<'a> {
    pub alone: MergedSchema<'a>,
    /// Together with the rest of the schema that lists it.
    pub whole: MergedSchema<'a>,
}

impl<'a> MergedSchema<'a> {
    pub fn new(parts: &[&'a Value], root: &'a dyn ReferenceRoot) -> Self {
        let mut schema = Self { root, layers: Vec::new(), chosen_from: Vec::new(), broken: Vec::new(), visits: 0 };
        parts.iter().for_each(|part| schema.add(part));
        if schema.broken.is_empty() && schema.layers.iter().all(|layer| layer.len() == 1 && layer.contains_key("$ref"))
        {
            // The target may also be the schema `true`, which is no layer.
            let last = schema.all("$ref").filter_map(Value::as_str).last();
            schema.broken.extend(last.filter(|last| root.target(last).is_some_and(Value::is_object)));
        }
        schema
    }

    /// Other schemas of the same document.
    pub fn merge(&self, parts: &[&'a Value]) -> Self {
        Self::new(parts, self.root)
    }

    fn add(&mut self, part: &'a Value) {
        self.visits += 1;
        if self.visits > MAX_VISITS {
            return self.broken.extend((self.broken.last() != Some(&"allOf")).then_some("allOf"));
        }
        let Some(keywords) = part.as_object().filter(|&new| !self.has_layer(new)) else { return };
        self.layers.push(keywords);
        if let Some(reference) = part["$ref"].as_str() {
            match self.root.target(reference) {
                Some(target) => self.add(target),
                None => self.broken.push(reference),
            }
        }
        let room = MAX_VISITS.saturating_sub(self.visits) + 1;
        part["allOf"].as_array().into_iter().flatten().take(room).for_each(|part| self.add(part));
    }

    fn has_layer(&self, keywords: &Keywords) -> bool {
        self.layers.iter().any(|&layer| std::ptr::eq(layer, keywords))
    }

    pub fn all<'s>(&'s self, keyword: &'s str) -> impl Iterator<Item = &'a Value> + 's {
        self.layers.iter().filter_map(move |layer| match layer.len() {
            0..FEW_KEYWORDS => layer.iter().find_map(|(key, value)| (key == keyword).then_some(value)),
            _ => layer.get(keyword),
        })
    }

    pub fn get(&self, keyword: &str) -> Option<&'a Value> {
        self.all(keyword).next()
    }

    pub fn text(&self, keyword: &str) -> &'a str {
        self.get(keyword).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn flag(&self, keyword: &str) -> bool {
        self.get(keyword) == Some(&Value::Bool(true))
    }

    pub fn example(&self) -> Option<&'a Value> {
        self.get("examples").and_then(|examples| examples.get(0)).or(self.get("example")).filter(|it| !it.is_null())
    }

    /// The only values that it allows, if it lists them.
    pub fn choices(&self) -> Option<&'a [Value]> {
        self.get("const").map(std::slice::from_ref).or_else(|| Some(self.get("enum")?.as_array()?))
    }

    /// Whether it is `{"not": {}}`, which Zod lists among the alternatives of an optional value.
    pub fn allows_nothing(&self) -> bool {
        self.all("not").any(|not| not.as_object().is_some_and(Map::is_empty))
    }

    /// The members of the first `anyOf` or `oneOf` that is still to be chosen from.
    pub fn alternatives(&self) -> Option<impl Iterator<Item = Alternative<'a>>> {
        let list = self.all("anyOf").chain(self.all("oneOf")).find(|list| !self.has_chosen_from(list))?;
        Some(list.as_array().filter(|members| !members.is_empty())?.iter().map(move |member| {
            let alone = self.merge(&[member]);
            let mut whole = Self { chosen_from: self.chosen_from.clone(), ..alone.clone() };
            whole.layers.extend(self.layers.iter().filter(|layer| !alone.has_layer(layer)));
            whole.chosen_from.push(list);
            Alternative { alone, whole }
        }))
    }

    /// A subtype has also chosen, if it extends the schema that lists it.
    fn has_chosen_from(&self, list: &Value) -> bool {
        let is_subtype = |member: &Value| {
            let target = member["$ref"].as_str().and_then(|reference| self.root.target(reference)?.as_object());
            target.is_some_and(|target| target.contains_key("allOf") && self.has_layer(target))
        };
        self.chosen_from.iter().any(|&chosen| std::ptr::eq(chosen, list))
            || (self.get("allOf").is_some() && list.as_array().into_iter().flatten().take(MAX_VISITS).any(is_subtype))
    }

    pub fn required(&self) -> impl Iterator<Item = &'a str> {
        self.all("required").filter_map(Value::as_array).flatten().filter_map(Value::as_str)
    }

    /// The names of the properties, and then of those that are only required. A name may come twice.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.all("properties")
            .filter_map(Value::as_object)
            .flat_map(Map::keys)
            .map(String::as_str)
            .chain(self.required())
    }

    /// Every layer's schema for a property.
    pub fn property(&self, name: &str) -> Vec<&'a Value> {
        self.all("properties").filter_map(|properties| properties.get(name)).collect()
    }

    /// The schema of a list's items.
    pub fn items(&self) -> Self {
        self.merge(&Vec::from_iter(self.all("items")))
    }

    /// The types that are named, or else the one that the keywords suggest.
    pub fn types(&self) -> Vec<&'a str> {
        const HINTS: [(&str, &[&str]); 4] = [
            ("object", &["properties", "additionalProperties", "required"]),
            ("array", &["items", "prefixItems", "minItems", "maxItems"]),
            ("string", &["pattern", "minLength", "maxLength", "format"]),
            ("number", &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"]),
        ];
        match self.get("type") {
            Some(Value::String(name)) => vec![name],
            Some(Value::Array(names)) => names.iter().map(|name| name.as_str().unwrap_or("null")).collect(),
            _ => {
                // `required: true` is about the value itself, and suggests no type.
                let suggests =
                    |keyword: &&str| self.get(keyword).is_some_and(|it| *keyword != "required" || it.is_array());
                Vec::from_iter(HINTS.iter().find(|(_, keywords)| keywords.iter().any(suggests)).map(|&(name, _)| name))
            }
        }
    }

    /// The tightest bound that any layer sets, and whether it is exclusive. `sign` is 1 for a lower one, else -1.
    pub fn bound(&self, inclusive: &str, exclusive: &str, sign: f64) -> Option<(&'a Value, bool)> {
        let bounds = self.layers.iter().flat_map(|layer| {
            // In draft 4 and OpenAPI 3.0, the exclusive keyword is a flag on the other.
            let is_flagged = layer.get(exclusive) == Some(&Value::Bool(true));
            [(layer.get(inclusive), is_flagged), (layer.get(exclusive), true)]
        });
        let ranked = bounds.filter_map(|(bound, is_exclusive)| Some((bound?.as_f64()? * sign, is_exclusive, bound?)));
        let tightest = ranked.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        tightest.map(|(_, is_exclusive, bound)| (bound, is_exclusive))
    }

    /// Whether both get their properties or items from the same schema, as a recursive one does.
    pub fn shares_parts_with(&self, other: &MergedSchema) -> bool {
        let has_parts = |layer: &Keywords| {
            ["properties", "items", "additionalProperties"]
                .iter()
                .any(|&keyword| layer.get(keyword).is_some_and(Value::is_object))
        };
        self.layers.iter().any(|layer| has_parts(layer) && other.has_layer(layer))
    }
}

/// The way from a tool to the schema that is being converted.
#[derive(Clone, Copy)]
pub struct Trail<'a> {
    /// For notes, such as `search.filters.tags[]`.
    pub name: &'a str,
    /// Counts lists, objects and alternatives.
    pub depth: usize,
    /// Counts objects alone, so a tool's own arguments are at level 1.
    pub level: usize,
    /// The list or object that this is part of.
    parent: Option<(&'a MergedSchema<'a>, &'a Trail<'a>)>,
}

impl<'a> Trail<'a> {
    pub fn new(name: &'a str, level: usize) -> Self {
        Self { name, depth: level, level, parent: None }
    }

    pub fn alternative(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    pub fn item(&'a self, list: &'a MergedSchema<'a>, name: &'a str) -> Self {
        Self { name, depth: self.depth + 1, level: self.level, parent: Some((list, self)) }
    }

    pub fn field(&'a self, object: &'a MergedSchema<'a>, name: &'a str) -> Self {
        Self { level: self.level + 1, ..self.item(object, name) }
    }

    /// Whether the schema is inside itself.
    pub fn repeats(&self, schema: &MergedSchema) -> bool {
        self.parent.is_some_and(|(outer, trail)| schema.shares_parts_with(outer) || trail.repeats(schema))
    }
}
