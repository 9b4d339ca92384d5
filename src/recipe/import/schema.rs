//! A JSON Schema seen whole: with whatever its `$ref` and `allOf` bring in.

use serde_json::{Map, Value};

/// Stops a chain of references that fans out.
const MAX_LAYERS: usize = 200;

type Keywords = Map<String, Value>;

/// Where references are looked up: the tool's own schema, and then the whole of what was pasted.
#[derive(Clone, Copy)]
pub struct Roots<'a>(pub [&'a Value; 2]);

/// Several schemas that all apply to one value, the outermost first.
#[derive(Clone, Default)]
pub struct Schema<'a> {
    pub layers: Vec<&'a Keywords>,
    /// The lists of alternatives of which one is already among the layers.
    chosen_from: Vec<&'a Value>,
    /// References that lead nowhere, or too far.
    pub lost: Vec<&'a str>,
}

impl<'a> Schema<'a> {
    pub fn new(parts: &[&'a Value], roots: Roots<'a>) -> Self {
        let mut schema = Self::default();
        parts.iter().for_each(|part| schema.add(part, roots));
        schema
    }

    fn add(&mut self, part: &'a Value, roots: Roots<'a>) {
        let Some(keywords) = part.as_object().filter(|&new| !self.has_layer(new)) else { return };
        if self.layers.len() >= MAX_LAYERS {
            return self.lost.push("allOf");
        }
        self.layers.push(keywords);
        if let Some(reference) = part["$ref"].as_str() {
            match roots.0.iter().find_map(|root| root.pointer(&pointer(reference)?)) {
                Some(target) => self.add(target, roots),
                None => self.lost.push(reference),
            }
        }
        part["allOf"].as_array().into_iter().flatten().take(MAX_LAYERS).for_each(|part| self.add(part, roots));
    }

    pub fn has_layer(&self, keywords: &Keywords) -> bool {
        self.layers.iter().any(|&layer| std::ptr::eq(layer, keywords))
    }

    pub fn all<'s>(&'s self, keyword: &'s str) -> impl Iterator<Item = &'a Value> + 's {
        self.layers.iter().filter_map(move |layer| layer.get(keyword))
    }

    pub fn get(&self, keyword: &str) -> Option<&'a Value> {
        self.all(keyword).next()
    }

    pub fn text(&self, keyword: &str) -> &'a str {
        self.get(keyword).and_then(Value::as_str).unwrap_or_default()
    }

    /// Each member of the `anyOf` or `oneOf`: by itself, and together with the rest of this schema.
    pub fn alternatives(&self, roots: Roots<'a>) -> Option<impl Iterator<Item = (Self, Self)>> {
        let is_open = |list: &&Value| !self.chosen_from.iter().any(|&chosen| std::ptr::eq(chosen, *list));
        let list = self.all("anyOf").chain(self.all("oneOf")).find(is_open)?;
        Some(list.as_array().filter(|members| !members.is_empty())?.iter().map(move |member| {
            let alone = Self::new(&[member], roots);
            let mut whole = Self { lost: alone.lost.clone(), chosen_from: self.chosen_from.clone(), ..alone.clone() };
            whole.layers.extend(self.layers.iter().filter(|layer| !alone.has_layer(layer)));
            whole.chosen_from.push(list);
            (alone, whole)
        }))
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
                let is_suggested = |keywords: &[&str]| keywords.iter().any(|keyword| self.get(keyword).is_some());
                HINTS.iter().find(|(_, keywords)| is_suggested(keywords)).map(|&(name, _)| name).into_iter().collect()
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
}

/// The JSON pointer in a local reference, which is a URL's fragment.
fn pointer(reference: &str) -> Option<String> {
    let mut pieces = reference.strip_prefix('#')?.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        bytes.push(u8::from_str_radix(piece.get(..2)?, 16).ok()?);
        bytes.extend(piece[2..].bytes());
    }
    String::from_utf8(bytes).ok()
}

/// Where in a tool's schema the work is.
#[derive(Clone, Copy)]
pub struct Place<'a, 'p> {
    pub roots: Roots<'a>,
    /// For notes, such as `search.filters.tags[]`.
    pub name: &'p str,
    pub depth: usize,
    /// The list or object that this is part of.
    pub parent: Option<(&'p Schema<'a>, &'p Place<'a, 'p>)>,
}

impl<'a> Place<'a, '_> {
    pub fn inside<'p>(&'p self, parent: &'p Schema<'a>, name: &'p str) -> Place<'a, 'p> {
        Place { roots: self.roots, name, depth: self.depth + 1, parent: Some((parent, self)) }
    }

    /// Whether the schema describes its parts in the same words as one that it is inside.
    pub fn repeats(&self, schema: &Schema) -> bool {
        let has_parts = |layer: &Keywords| {
            ["properties", "items", "additionalProperties"]
                .iter()
                .any(|&keyword| layer.get(keyword).is_some_and(Value::is_object))
        };
        self.parent.is_some_and(|(outer, place)| {
            schema.layers.iter().any(|layer| has_parts(layer) && outer.has_layer(layer)) || place.repeats(schema)
        })
    }
}
