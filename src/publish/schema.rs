//! Finds the calls that a tool's previous JSON Schema allowed and its next one does not.

use serde_json::Value;

use super::compare::{Differences, Impact};
use crate::finding::words::{quoted, quoted_list};
use crate::schema::Schema;

/// Models can nest and multiply without end, so a comparison stops at these.
const DEPTH: usize = 32;
const STEPS: usize = 20_000;

/// The keywords of each limit, inclusive and exclusive, and whether it is a lower one.
const LIMITS: [(&str, &str, bool); 8] = [
    ("minimum", "exclusiveMinimum", true),
    ("maximum", "exclusiveMaximum", false),
    ("minLength", "", true),
    ("maxLength", "", false),
    ("minItems", "", true),
    ("maxItems", "", false),
    ("minProperties", "", true),
    ("maxProperties", "", false),
];

pub fn compare(tool: &str, old: &Value, new: &Value, found: &mut Differences) {
    let mut walk = Walk { open: Vec::new(), steps: 0, is_cut_short: false };
    let tool = quoted(tool);
    for (impact, path, clause) in walk.value("", Schema::new(old), Schema::new(new)) {
        let subject = if path.is_empty() {
            format!("The tool {tool}")
        } else {
            format!("In {tool}, the argument {}", quoted(&path))
        };
        found.add(impact, format!("{subject} {clause}."));
    }
    if walk.is_cut_short {
        found.add(Impact::Unknown, format!("The arguments of {tool} are too deeply nested to compare in full."));
    }
}

/// What happened, to which argument.
type Change = (Impact, String, String);

struct Walk {
    /// The pairs being compared, since a model may hold itself.
    open: Vec<[*const Value; 2]>,
    steps: usize,
    is_cut_short: bool,
}

impl Walk {
    /// Each form that the old value could take needs a new form that takes it.
    fn value(&mut self, path: &str, old: Schema, new: Schema) -> Vec<Change> {
        let (olds, news) = (old.alternatives(), new.alternatives());
        let breaks = |clause: String| (Impact::Breaks, path.to_owned(), clause);
        let mut changes = Vec::new();
        for &old in &olds {
            if let Some(values) = old.choices() {
                let lost = values.iter().filter(|value| !news.iter().any(|&new| takes(new, value)));
                let lost: Vec<_> = lost.map(Value::to_string).collect();
                changes.extend((!lost.is_empty()).then(|| breaks(format!("no longer takes {}", quoted_list(&lost)))));
                continue;
            }
            let outcomes =
                news.iter().filter(|&&new| takes_type(new, old.type_name())).map(|&new| self.form(path, old, new));
            let best =
                outcomes.min_by_key(|changes| changes.iter().filter(|change| change.0 == Impact::Breaks).count());
            changes.extend(best.unwrap_or_else(|| vec![breaks(format!("no longer takes {}", type_name(old)))]));
        }
        let is_wider = |&new: &Schema| match new.choices() {
            Some(values) => values.iter().any(|value| !olds.iter().any(|&old| takes(old, value))),
            None => !olds.iter().any(|&old| old.choices().is_none() && takes_type(old, new.type_name())),
        };
        if changes.is_empty() && news.iter().any(is_wider) {
            changes.push((Impact::Compatible, path.into(), "takes more than before".into()));
        }
        changes
    }

    fn form(&mut self, path: &str, old: Schema, new: Schema) -> Vec<Change> {
        let pair = [old.json, new.json].map(std::ptr::from_ref);
        self.steps += 1;
        self.is_cut_short |= self.steps > STEPS || self.open.len() > DEPTH;
        if self.is_cut_short || self.open.contains(&pair) {
            return Vec::new();
        }
        self.open.push(pair);
        let mut changes: Vec<_> = tightened(old, new).map(|clause| (Impact::Breaks, path.to_owned(), clause)).collect();
        self.properties(path, old, new, &mut changes);
        for (key, step) in [("items", "[]"), ("additionalProperties", ".*")] {
            if new[key].is_object() && old[key] != false {
                changes.extend(self.value(&format!("{path}{step}"), old.child(key), new.child(key)));
            }
        }
        for (index, item) in new.children("prefixItems").enumerate() {
            changes.extend(self.value(
                &format!("{path}[{index}]"),
                old.children("prefixItems").nth(index).unwrap_or(old.child("items")),
                item,
            ));
        }
        self.open.pop();
        changes
    }

    fn properties(&mut self, path: &str, old: Schema, new: Schema, changes: &mut Vec<Change>) {
        let inner = |name: &str| if path.is_empty() { name.into() } else { format!("{path}.{name}") };
        for (name, property) in new.properties() {
            let earlier = old.property(name);
            let change = match earlier {
                None if new.requires(name) => Some((Impact::Breaks, "is new, and required")),
                None => Some((Impact::Compatible, "is new")),
                Some(_) if new.requires(name) && !old.requires(name) => Some((Impact::Breaks, "is now required")),
                Some(earlier) if earlier.get("default") != property.get("default") => {
                    Some((Impact::Compatible, "has a new default"))
                }
                Some(_) => None,
            };
            changes.extend(change.map(|(impact, clause)| (impact, inner(name), clause.into())));
            changes.extend(earlier.map(|earlier| self.value(&inner(name), earlier, property)).unwrap_or_default());
        }
        let names = old.properties().map(|(name, _)| name);
        let gone = names.filter(|name| new.get("properties").is_some_and(|kept| kept.get(name).is_none()));
        changes.extend(gone.map(|name| (Impact::Breaks, inner(name), "is gone".into())));
    }
}

fn takes(form: Schema, value: &Value) -> bool {
    let (kind, size, keys) = match value {
        Value::String(text) => ("string", Some(text.chars().count() as f64), &LIMITS[2..4]),
        Value::Number(number) => (if number.is_f64() { "number" } else { "integer" }, number.as_f64(), &LIMITS[..2]),
        Value::Bool(_) => ("boolean", None, &[][..]),
        _ => ("null", None, &[][..]),
    };
    let is_within =
        |keys: &(&str, &str, bool)| limit(form, keys) <= size.map(|size| (if keys.2 { size } else { -size }, false));
    form.choices()
        .map_or_else(|| takes_type(form, Some(kind)) && keys.iter().all(is_within), |values| values.contains(value))
}

fn takes_type(form: Schema, kind: Option<&str>) -> bool {
    form.type_name().is_none_or(|taken| Some(taken) == kind || (taken, kind) == ("number", Some("integer")))
}

fn type_name(form: Schema) -> &'static str {
    match form.type_name() {
        Some("string") => "text",
        Some("integer") => "a whole number",
        Some("number") => "a number with a fraction",
        Some("boolean") => "true or false",
        Some("array") => "a list",
        Some("object") => "an object",
        Some("null") => "`null`",
        _ => "any kind of value",
    }
}

/// A limit in a shape where the greater is the tighter: an upper one is negated, and an exclusive one comes later.
fn limit(form: Schema, &(inclusive, exclusive, is_lower): &(&str, &str, bool)) -> Option<(f64, bool)> {
    let read = |key: &str| form[key].as_f64().map(|bound| if is_lower { bound } else { -bound });
    let exclusive = read(exclusive)
        .map(|bound| if form["type"] == "integer" { (bound.floor() + 1.0, false) } else { (bound, true) });
    let inclusive = read(inclusive).map(|bound| (bound, false));
    if exclusive > inclusive { exclusive } else { inclusive }
}

fn tightened(old: Schema, new: Schema) -> impl Iterator<Item = String> {
    let limits = LIMITS.iter().filter(move |keys| limit(new, keys) > limit(old, keys));
    let limits =
        limits.map(move |(inclusive, exclusive, _)| if new.get(inclusive).is_some() { *inclusive } else { *exclusive });
    let rules = ["pattern", "format", "multipleOf", "uniqueItems"].into_iter();
    let rules = rules.filter(move |key| new.get(key).is_some_and(|rule| *rule != old[key]));
    let keywords =
        limits.chain(rules).map(move |key| format!("now has the limit {}", quoted(&format!("{key}: {}", new[key]))));
    let only = new.choices().map(|values| {
        format!("now takes only {}", quoted_list(&values.iter().map(Value::to_string).collect::<Vec<_>>()))
    });
    let closed = new["additionalProperties"] == false && old["additionalProperties"] != false;
    keywords.chain(only).chain(closed.then(|| "now refuses keys that it does not know".into()))
}
