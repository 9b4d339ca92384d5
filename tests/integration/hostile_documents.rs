//! Documents whose references or aliases multiply or lead in a circle. Each gets a clear answer within a cap on memory.

use serde_json::{Map, Value, json};
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::import::{ImportError, Selection, Source};
use toolsmith::recipe::{Design, Recipe};

use crate::support::memory::{assert_takes_less, is_alone};

const LEVELS: usize = 30;
const MOST_MEBIBYTES: usize = 64;

/// Lists the document, and makes the tools' module of a project from its one candidate.
fn answer(text: &str) -> Result<(), ImportError> {
    let source = Source::read(text.as_bytes(), "")?;
    let is_supported = source.listing().candidates[0].unsupported.is_none();
    let imported = source.import(&Selection { candidates: vec![0] }, &Design::default());
    assert_eq!(imported.is_ok(), is_supported);
    let mut recipe = Recipe::default();
    recipe.set_design(imported?.design);
    let resolved = recipe.resolve();
    assert!(resolved.is_ready() && GeneratedProject::new(&resolved).file("my_extension/tools.py").is_some());
    Ok(())
}

fn reference(section: &str, name: impl ToString) -> Value {
    json!({ "$ref": format!("#/components/{section}/{}", name.to_string()) })
}

fn document(operation: &Value, components: &Value) -> String {
    json!({ "openapi": "3.1.0", "paths": { "/a": { "post": operation } }, "components": components }).to_string()
}

#[test]
fn schemas_that_multiply_are_abridged_or_refused() {
    if !is_alone() {
        return;
    }
    let ways_to_hold: [fn(Value) -> Value; 5] = [
        |next| json!({ "properties": Map::from_iter((0..10).map(|n| (format!("p{n}"), next.clone()))) }),
        |next| json!({ "required": ["a", "b", "c"], "properties": { "a": next, "b": next, "c": next } }),
        |next| json!({ "allOf": vec![next; 10] }),
        |next| json!({ "oneOf": vec![next; 10] }),
        |next| json!({ "additionalProperties": { "anyOf": [next, { "items": next }, { "allOf": [next, next] }] } }),
    ];
    let first = reference("schemas", 0);
    let content = json!({ "content": { "application/json": { "schema": first } } });
    // The second of each pair leads back to the first schema.
    for (holding, period) in ways_to_hold.iter().flat_map(|holding| [(holding, usize::MAX), (holding, LEVELS)]) {
        let schema = |level: usize| (level.to_string(), holding(reference("schemas", (level + 1) % period)));
        let components = json!({ "schemas": Map::from_iter((0..LEVELS).map(schema)) });
        for text in [
            document(&json!({ "requestBody": content, "responses": { "200": content } }), &components),
            document(&json!({ "parameters": [{ "name": "q", "in": "query", "schema": first }] }), &components),
            document(&json!({ "responses": { "200": content } }), &components),
            json!({ "name": "a", "parameters": { "properties": { "x": first }, "components": components } })
                .to_string(),
        ] {
            assert_takes_less(MOST_MEBIBYTES, || {
                let refusal = answer(&text).err().map(|error| error.to_string());
                assert!(
                    refusal.as_ref().is_none_or(|it| it.contains("too large") || it.contains("deep")),
                    "{refusal:?}"
                );
            });
        }
    }
}

#[test]
fn a_circle_is_named_where_the_request_depends_on_it() {
    let examples = json!({ "application/json": { "examples": { "one": reference("examples", "a") } } });
    for (section, operation, is_needed) in [
        ("parameters", json!({ "parameters": [reference("parameters", "a")] }), true),
        ("requestBodies", json!({ "requestBody": reference("requestBodies", "a") }), true),
        ("securitySchemes", json!({ "security": [{ "a": [] }] }), true),
        ("responses", json!({ "responses": { "200": reference("responses", "a") } }), false),
        ("examples", json!({ "responses": { "200": { "content": examples } } }), false),
    ] {
        let components = json!({ section: { "a": reference(section, "b"), "b": reference(section, "a") } });
        let refusal = answer(&document(&operation, &components)).err();
        assert_eq!(refusal.map(|it| it.to_string().contains("leads in a circle")), is_needed.then_some(true));
    }
}

#[test]
fn paths_that_repeat_a_large_operation_are_refused() {
    let parameters = Vec::from_iter((0..900).map(|n| json!({ "name": format!("p{n}"), "in": "query" })));
    let paths = Map::from_iter((0..1000).map(|n| (format!("/{n}"), reference("pathItems", "a"))));
    let components = json!({ "pathItems": { "a": { "get": { "parameters": parameters } } } });
    let text = json!({ "openapi": "3.1.0", "paths": paths, "components": components }).to_string();
    assert!(answer(&text).unwrap_err().to_string().contains("at most 250,000 parameters"));
}

/// Six levels come to a few megabytes of JSON, which would take a gigabyte once it is parsed.
#[test]
fn aliases_and_merge_keys_that_multiply_are_refused() {
    if !is_alone() {
        return;
    }
    for (holding, levels) in [("[#]", 6), ("[#]", LEVELS), ("{<<: [#]}", 6), ("{allOf: [#]}", LEVELS)] {
        let level = |n: usize| {
            let aliases = vec![format!("*a{}", n - 1); 10].join(", ");
            format!("a{n}: &a{n} {}\n", holding.replace('#', &aliases))
        };
        let anchors: String = (1..=levels).map(level).collect();
        let text = format!("name: a\na0: &a0 {{b: 1}}\n{anchors}parameters: {{default: *a{levels}}}");
        assert_takes_less(MOST_MEBIBYTES, || {
            assert!(answer(&text).unwrap_err().to_string().contains("aliases expand to more than 1 MiB"));
        });
    }
}
