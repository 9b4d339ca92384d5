//! Recipes and imports with random damage never panic, and an import that succeeds has no errors.

use fastrand::Rng;
use serde_json::{Value, json};
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::Recipe;

use crate::support::import;

const PIECES: &str = r#"a é 天 0 1 -1 .5 e308 99999999999999999999 [ ] { } ( ) (?: \ \u \p{L} \w ^ $ * + ? | - , " / # %
    {2,} {id} null true 2030-02-29 #/$defs/a #/properties/a string integer number array object"#;
const KEYWORDS: &str = "$ref additionalProperties allOf anyOf const default enum example exclusiveMinimum format items \
    maxItems maxLength maximum minItems minLength minimum multipleOf oneOf pattern properties required then type a";
const FIELDS: [&str; 8] = ["choices", "default", "example", "max", "min", "multiple_of", "name", "pattern"];

fn rounds() -> usize {
    if std::env::var_os("TOOLSMITH_EXHAUSTIVE").is_some() { 30_000 } else { 1000 }
}

fn word(words: &'static str, random: &mut Rng) -> &'static str {
    random.choice(Vec::from_iter(words.split_ascii_whitespace())).unwrap()
}

fn text(random: &mut Rng) -> String {
    (0..random.choice([0, 1, 1, 1, 2, 6]).unwrap()).map(|_| word(PIECES, random)).collect()
}

fn damage(value: &mut Value, random: &mut Rng) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| damage(item, random)),
        Value::Object(members) => {
            let is_argument = members.contains_key("kind")
                && !members.get("name").is_some_and(|name| name == "api_key" || name == "api_url");
            for (key, member) in members.iter_mut() {
                if member.is_string()
                    && !["kind", "work", "method", "auth"].contains(&key.as_str())
                    && random.u8(..8) == 0
                {
                    *member = text(random).into();
                } else if key != "hooks" {
                    damage(member, random);
                }
            }
            if is_argument {
                members.insert(
                    "kind".into(),
                    random.choice(["text", "integer", "number", "choice", "date", "list"]).into(),
                );
                members.extend([(); 2].map(|()| (random.choice(FIELDS).unwrap().into(), text(random).into())));
            }
        }
        _ => {}
    }
}

fn schema(depth: usize, random: &mut Rng) -> Value {
    match random.u8(..if depth < 4 { 8 } else { 3 }) {
        0 => serde_json::from_str(&text(random)).unwrap_or_default(),
        1 | 2 => text(random).into(),
        3 => (0..random.u8(..3)).map(|_| schema(depth + 1, random)).collect(),
        _ => (0..random.u8(..5)).map(|_| (word(KEYWORDS, random), schema(depth + 1, random))).collect(),
    }
}

#[test]
fn a_damaged_design_can_still_be_previewed() {
    let mut random = Rng::with_seed(1);
    let original: Value = serde_json::from_str(include_str!("../../docs/tide-times.json")).unwrap();
    for _ in 0..rounds() {
        let mut damaged = original.clone();
        damage(&mut damaged["design"], &mut random);
        let resolved = Recipe::read(damaged.to_string().as_bytes()).unwrap().resolve();
        assert!(GeneratedProject::new(&resolved).file("tide_times/tools.py").is_some());
    }
}

#[test]
fn whatever_is_imported_is_ready() {
    let mut random = Rng::with_seed(1);
    for _ in 0..rounds() {
        let [a, b] = [(); 2].map(|()| schema(0, &mut random));
        let definition = json!({ "name": text(&mut random), "parameters": { "properties": { "a": a }, "required": ["a"], "$defs": { "a": b } } });
        let imported =
            import(definition.to_string().as_bytes(), "").unwrap_or_else(|cause| panic!("{cause} {definition}"));
        let mut recipe = Recipe::default();
        recipe.set_design(imported.design);
        assert_eq!(recipe.resolve().errors().next(), None, "{definition}");
    }
}
