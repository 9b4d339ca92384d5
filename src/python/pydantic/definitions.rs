//! `$defs`: the classes and aliases that a schema refers to, and their names.

use rustc_hash::FxHashSet;

use super::node::{Kind, Node};
use super::writer::{Gap, Writer};
use crate::python::values::{Annotation, Class, Family, Value, last_part};
use crate::python::{Json, JsonMap, OrderedMap};

const PREFIX: &str = "#/$defs/";

#[derive(Default)]
pub struct Definitions {
    /// By the address of what is defined, and the name in `$defs`. `None` while it is being written.
    entries: OrderedMap<(usize, String), Option<JsonMap>>,
    /// Names that several different things have, which are therefore written with their modules.
    long_names: FxHashSet<String>,
    /// The short name of each long one.
    short_names: OrderedMap<String, String>,
    /// The `additionalProperties` that each dataclass or typed dictionary takes from the model around it.
    inherited_extra: OrderedMap<usize, Option<bool>>,
    /// Something refers to the first definition.
    is_recursive: bool,
}

impl Definitions {
    pub fn new(long_names: FxHashSet<String>) -> Self {
        Self { long_names, ..Self::default() }
    }

    /// The short names that stand for more than one schema.
    pub fn clashes(&self) -> Vec<String> {
        let mut first = OrderedMap::default();
        // The outermost model has no name unless something refers to it.
        let named = self.entries.iter().skip(usize::from(!self.is_recursive));
        let clashing = named.filter(|((_, name), json)| *first.entry(name).or_insert(*json) != *json);
        clashing.map(|((_, name), _)| self.short_names.get(name).unwrap_or(name).clone()).collect()
    }

    /// Removes what a property would only repeat from the definition that it refers to.
    pub fn drop_repeats(&self, property: &mut JsonMap) {
        let name = property
            .get("$ref")
            .and_then(Json::as_str)
            .and_then(|it| it.strip_prefix(PREFIX))
            .filter(|_| property.len() > 1);
        if let Some((_, Some(definition))) = name.and_then(|name| self.entries.iter().rfind(|((_, it), _)| it == name))
        {
            property.retain(|key, value| definition.get(key) != Some(value));
        }
    }

    /// The whole schema, with its keys in Pydantic's order.
    pub fn attach(self, mut root: JsonMap) -> JsonMap {
        let mut entries = self.entries.into_iter().map(|((_, name), json)| (name, json.unwrap_or_default()));
        if !self.is_recursive {
            root = entries.next().map_or(root, |(_, json)| json);
        }
        let definitions: JsonMap = entries.map(|(name, json)| (name, json.into())).collect();
        root.extend((!definitions.is_empty()).then(|| ("$defs".into(), definitions.into())));
        sort_keys(&mut root, "");
        root
    }
}

fn sort_keys(map: &mut JsonMap, parent: &str) {
    fn sort_inside(value: &mut Json, parent: &str) {
        match value {
            Json::Object(map) => sort_keys(map, parent),
            Json::Array(items) => items.iter_mut().for_each(|item| sort_inside(item, parent)),
            _ => {}
        }
    }
    if !["properties", "default"].contains(&parent) {
        map.sort_keys();
    }
    map.iter_mut().for_each(|(key, value)| sort_inside(value, key));
}

fn normalise(name: &str) -> String {
    name.replace(|it: char| !it.is_ascii_alphanumeric() && !"._-".contains(it), "_").replace('.', "__")
}

impl<'a> Writer<'_, 'a> {
    /// A reference to a definition, which is written the first time.
    fn define(
        &mut self,
        address: usize,
        name: &str,
        qualified: Option<&str>,
        write: impl FnOnce(&mut Self) -> JsonMap,
    ) -> Node {
        let mut name = normalise(name);
        if self.definitions.long_names.contains(&name) {
            let Some((mount, qualified)) = self.reader.project.private_name.zip(qualified) else {
                return self.unknown(format!(
                    "Two classes are named `{name}`, and Pydantic's longer names for them are not known."
                ));
            };
            let long = normalise(&format!("{mount}.{qualified}"));
            self.definitions.short_names.insert(long.clone(), std::mem::replace(&mut name, long));
        }
        let node = Node { is_titled: true, ..Node::new(Kind::Reference, [("$ref", format!("{PREFIX}{name}").into())]) };
        let key = (address, name);
        match self.definitions.entries.get_index_of(&key) {
            Some(index) => self.definitions.is_recursive |= index == 0,
            None => {
                let (index, _) = self.definitions.entries.insert_full(key, None);
                self.reader.store.budget.spend(index / 16);
                self.definitions.entries[index] = Some(write(self));
            }
        }
        node
    }

    pub fn json_value(&mut self) -> Node {
        self.define(0, "JsonValue", None, |_| JsonMap::new())
    }

    pub fn alias(&mut self, alias: &'a Annotation<'a>) -> Node {
        self.define(std::ptr::from_ref(alias).addr(), alias.name, None, |this| {
            this.within(alias.frame, alias.site, |this| {
                let kind = this.annotation(alias);
                let node = this.node(kind);
                let is_configured = ["str_min_length", "str_max_length"].iter().any(|it| this.option(it).is_some());
                if node.kind == Kind::Reference && !node.is_nullable || is_configured {
                    return this.unknown("Reading does not follow what Pydantic makes of this `type` statement.").json;
                }
                node.finish()
            })
        })
    }

    pub fn class(&mut self, class: &'a Class<'a>, parts: &[Value<'a>]) -> Node {
        let record = class.fields();
        if record.is_some_and(|it| it.is_broken.get())
            || matches!(class.frame.scope.others.get().or(class.vague_ancestor()), Some(Value::Broken))
        {
            return self.gap(Gap::Reported);
        }
        let is_described = record.is_some() || class.family == Family::Enum;
        let has_hook = ["__get_pydantic_core_schema__", "__get_pydantic_json_schema__", "__get_validators__"]
            .iter()
            .any(|it| class.own(it).is_some());
        if has_hook || !is_described && !class.has_only_bases_from(&["builtins", "abc", "smarter"]) {
            return self.unsure(format!("Reading cannot tell what Pydantic makes of `{}`.", class.name));
        }
        if !is_described {
            return self.plain_class(class.name);
        }
        let parts: Vec<_> = parts
            .iter()
            .map(|part| self.variables.iter().rfind(|(it, _)| it.is_same(*part)).map_or(*part, |it| it.1))
            .collect();
        if matches!(class.family, Family::Plain | Family::TypedDict) {
            let inherited = self.additional_properties();
            if *self.definitions.inherited_extra.entry(std::ptr::from_ref(class).addr()).or_insert(inherited)
                != inherited
            {
                return self.unknown(format!("`{}` is used by models that differ in `extra`.", class.name));
            }
        }
        let is_checked = matches!(class.family, Family::Model | Family::Enum) && !self.is_deep;
        if is_checked && parts.is_empty() {
            let is_open = self.classes.iter().any(|it| std::ptr::eq(*it, class));
            if is_open || record.is_none_or(|it| it.is_complete.get()) {
                return Node { is_titled: true, ..Node::new(Kind::Reference, [("$ref", class.name.into())]) };
            }
        }
        let names: Option<Vec<_>> = parts.iter().map(|part| simple_name(*part)).collect();
        let name = match names.as_deref() {
            Some([]) => class.name.into(),
            Some(names) if class.family == Family::Model => format!("{}[{}]", class.name, names.join(", ")),
            _ => {
                parts.iter().for_each(|part| _ = self.node(*part));
                return self.unknown(format!("Reading cannot tell how Pydantic names this kind of `{}`.", class.name));
            }
        };
        let qualified = class.qualified_name.as_deref().filter(|_| parts.is_empty());
        self.define(std::ptr::from_ref(class).addr(), &name, qualified, |this| {
            let mut json = this.class_body(class, &parts);
            if !parts.is_empty() {
                json.shift_remove("description");
                json.insert("title".into(), record.and_then(|it| it.option("title")?.as_str()).unwrap_or(&name).into());
            }
            json
        })
    }
}

fn simple_name(kind: Value<'_>) -> Option<&str> {
    match kind {
        Value::Named(path) if path.starts_with("builtins.") || path.starts_with("datetime.") => Some(last_part(path)),
        Value::Class(class)
            if class
                .qualified_name
                .as_ref()
                .is_some_and(|it| it.strip_prefix(class.frame.module.name) == Some(&format!(".{}", class.name))) =>
        {
            Some(class.name)
        }
        _ => None,
    }
}
