use serde_json::{Value, json};
use toolsmith::platform::Tool;
use toolsmith::publish::{Comparison, Impact, Release, compare};

use super::{MANIFEST, project, release, release_of};
use crate::support;

fn with_tools(tools: &[(&str, Option<Value>)]) -> Release {
    let tool = |(name, parameters): &(&str, Option<Value>)| Tool {
        name: Some((*name).into()),
        parameters: parameters.clone(),
        ..Tool::default()
    };
    Release { tools: Some(tools.iter().map(tool).collect()), ..release(MANIFEST) }
}

fn with_argument(schema: Value) -> Release {
    with_tools(&[("find", Some(json!({ "type": "object", "properties": { "a": schema } })))])
}

#[track_caller]
fn assert_only(comparison: Comparison, impact: Impact, words: &str) {
    let is_it = matches!(&comparison.differences[..], [only] if only.impact == impact && only.message.contains(words));
    assert!(is_it, "{words}: {comparison:#?}");
}

#[test]
fn line_endings_are_no_difference() {
    let files = project(MANIFEST);
    let with_crlf = files.paths().map(|path| (path, files.text(path).unwrap().replace('\n', "\r\n"))).collect();
    let comparison = compare(&release_of(&files, None), &release_of(&with_crlf, None));
    assert!(comparison.differences.is_empty(), "{comparison:#?}");
}

#[test]
fn a_narrowed_argument_breaks_and_a_widened_one_does_not() {
    let text = json!({ "type": "string" });
    for (wide, narrow, words) in [
        (json!({ "type": "number" }), json!({ "type": "integer" }), "`a` no longer takes a number with a fraction"),
        (json!({ "anyOf": [text, { "type": "null" }] }), text.clone(), "no longer takes `null`"),
        (json!({ "enum": ["x", "y"] }), json!({ "const": "x" }), "no longer takes `\"y\"`"),
        (text.clone(), json!({ "type": "string", "enum": ["x"] }), "now takes only `\"x\"`"),
        (text.clone(), json!({ "type": "string", "maxLength": 5 }), "`maxLength: 5`"),
        (
            json!({ "type": "number", "minimum": 0 }),
            json!({ "type": "number", "exclusiveMinimum": 0 }),
            "exclusiveMinimum",
        ),
        (
            json!({ "type": "array", "items": {} }),
            json!({ "type": "array", "items": text }),
            "`a[]` no longer takes any",
        ),
        (
            json!({ "properties": { "b": text } }),
            json!({ "properties": { "b": text }, "required": ["b"] }),
            "`a.b` is now required",
        ),
        (json!({ "properties": { "b": text } }), json!({ "properties": {} }), "`a.b` is gone"),
        (json!({ "maximum": 500 }), json!({ "maximum": 5 }), "`maximum: 5`"),
        (json!({ "multipleOf": 5 }), json!({ "multipleOf": 10 }), "`multipleOf: 10`"),
        (json!({ "multipleOf": 0.1 }), json!({ "multipleOf": 0.3 }), "`multipleOf: 0.3`"),
        (text.clone(), json!({ "type": "string", "pattern": "^a" }), "pattern"),
        (json!({ "type": "array" }), json!({ "type": "array", "uniqueItems": true }), "uniqueItems"),
        (json!({ "type": "object" }), json!({ "type": "object", "additionalProperties": false }), "refuses keys"),
        (json!({ "additionalProperties": true }), json!({ "additionalProperties": text }), "`a.*` no longer"),
        (json!({ "anyOf": [text], "maxLength": 9 }), json!({ "anyOf": [text], "maxLength": 3 }), "`maxLength: 3`"),
    ] {
        let (wide, narrow) = (with_argument(wide), with_argument(narrow));
        assert_only(compare(&wide, &narrow), Impact::Breaks, words);
        assert_only(compare(&narrow, &wide), Impact::Compatible, "`a");
        assert_eq!(compare(&narrow, &narrow).differences, []);
    }
}

#[test]
fn the_same_values_spelled_another_way_break_nothing() {
    for (one, other) in [
        (json!({ "type": "integer", "exclusiveMinimum": 0 }), json!({ "type": "integer", "minimum": 1, "title": "A" })),
        (json!({ "type": "string" }), json!({ "type": "string", "minLength": 0 })),
        (json!({ "type": "array" }), json!({ "type": "array", "minItems": 0, "uniqueItems": false })),
        (json!({ "type": "integer" }), json!({ "type": "integer", "multipleOf": 1 })),
    ] {
        let (one, other) = (with_argument(one), with_argument(other));
        assert_only(compare(&one, &other), Impact::Unknown, "no effect");
        assert_only(compare(&other, &one), Impact::Unknown, "no effect");
    }
}

#[test]
fn another_alternative_of_the_same_type_takes_more() {
    let model = |name: &str| json!({ "type": "object", "properties": { name: {} }, "required": [name] });
    let range = |least: u32| json!({ "type": "integer", "minimum": least, "maximum": least + 5 });
    for (first, second) in [(model("b"), model("c")), (range(0), range(10))] {
        let both = with_argument(json!({ "anyOf": [first, second] }));
        assert_only(compare(&with_argument(first), &both), Impact::Compatible, "takes more");
    }
}

#[test]
fn a_tuple_is_compared_item_by_item() {
    let integer = json!({ "type": "integer" });
    let pair =
        with_argument(json!({ "type": "array", "prefixItems": [integer, integer], "minItems": 2, "maxItems": 2 }));
    let list = |item: &str| with_argument(json!({ "type": "array", "items": { "type": item } }));
    let worst = |old: &Release, new: &Release| compare(old, new).differences[0].impact;
    assert_eq!(worst(&pair, &list("integer")), Impact::Compatible);
    assert_eq!(worst(&pair, &list("string")), Impact::Breaks);
    assert_eq!(worst(&list("integer"), &pair), Impact::Breaks);
}

#[test]
fn a_refusal_comes_first_and_its_field_is_not_called_missing() {
    let comparison = compare(&release(MANIFEST), &release(&format!("{MANIFEST}timeout = 9999")));
    let messages = Vec::from_iter(comparison.differences.iter().map(|difference| &*difference.message));
    assert!(messages[0].starts_with("Smarter would refuse") && !messages.concat().contains("nothing"), "{messages:?}");
    assert_eq!(comparison.suggested_version.as_deref(), Some("1.0.1"));
}

#[test]
fn models_that_hold_themselves_or_multiply_are_finite() {
    let models = |next: &dyn Fn(usize) -> usize| {
        let model = |n: usize| {
            let reference = json!({ "$ref": format!("#/$defs/M{}", next(n)) });
            (format!("M{n}"), json!({ "properties": { "a": reference, "b": reference } }))
        };
        with_tools(&[("find", Some(json!({ "$ref": "#/$defs/M0", "$defs": (0..30).map(model).collect::<Value>() })))])
    };
    assert_eq!(compare(&models(&|n| n), &models(&|n| n)).differences, []);
    assert_only(compare(&models(&|n| n + 1), &models(&|n| n + 1)), Impact::Unknown, "too deeply nested");
}

#[test]
fn tools_are_matched_by_name() {
    let schema = || Some(json!({ "properties": {} }));
    let one = with_tools(&[("find", schema())]);
    let two = with_tools(&[("find", schema()), ("list", schema())]);
    assert_only(compare(&one, &two), Impact::Compatible, "`list` is new");
    assert_only(compare(&two, &one), Impact::Breaks, "`list` is gone");
    assert_only(compare(&one, &with_tools(&[("search", schema())])), Impact::Breaks, "renamed to `search`");
    assert_only(compare(&one, &with_tools(&[("find", None)])), Impact::Unknown, "Only running");
}

#[test]
fn the_slug_and_the_settings_are_compared() {
    let with = |setting: &str| release(&format!("{MANIFEST}settings = [{setting}]"));
    let renamed = release(&MANIFEST.replace("slug = \"demo", "display-name = \"Demo\"\nslug = \"b"));
    assert_only(compare(&with(""), &renamed), Impact::Breaks, "slug");
    for (old, new, impact, words) in [
        ("", "{ name = 'a', required = true }", Impact::Breaks, "now required"),
        ("", "{ name = 'a', required = true, default = 'x' }", Impact::Compatible, "is new"),
        ("{ name = 'a', required = true }", "{ name = 'a' }", Impact::Compatible, "now optional"),
        ("{ name = 'a' }", "{ name = 'a', description = 'New.' }", Impact::Patch, "another description"),
        (
            "{ name = 'a', type = 'choice', choices = ['x'] }",
            "{ name = 'a', type = 'choice', choices = ['x', 'y'] }",
            Impact::Compatible,
            "also takes `y`",
        ),
        ("{ name = 'a' }", "{ name = 'a', type = 'url' }", Impact::Breaks, "from `string` to `url`"),
        ("{ name = 'a', type = 'url' }", "{ name = 'a' }", Impact::Compatible, "from `url` to `string`"),
        (
            "{ name = 'a', type = 'choice', choices = ['x', 'y'] }",
            "{ name = 'a', type = 'choice', choices = ['x'] }",
            Impact::Breaks,
            "`y`",
        ),
    ] {
        assert_only(compare(&with(old), &with(new)), impact, words);
    }
}

#[test]
fn the_next_version_follows_from_the_differences() {
    let (none, new, required) = ("", "settings = [{ name = 'a' }]", "settings = [{ name = 'a', required = true }]");
    for (previous, next, change, expected) in [
        ("1.2.3", "1.2.4", none, ("1.2.4", false, false)),
        ("1.2.3", "1.2.4", new, ("1.3.0", false, true)),
        ("1.2.3", "2.0.0rc1", required, ("2.0.0", false, false)),
        ("0.2.3", "0.3.0", required, ("0.3.0", false, false)),
        ("1.10", "1.9", none, ("1.10.1", true, false)),
        ("1.0", "1.0.0", none, ("1.0.1", true, false)),
        ("2.0.0rc1", "2.0.0", new, ("2.0.0", false, false)),
    ] {
        let found = compare(
            &release(&MANIFEST.replace("1.0.0", previous)),
            &release(&(MANIFEST.replace("1.0.0", next) + change)),
        );
        assert_eq!(
            (found.suggested_version.unwrap().as_str(), found.did_not_rise, found.rose_too_little),
            expected,
            "{previous} {next}"
        );
    }
}

#[test]
fn a_change_to_the_code_is_seen() {
    let mut files = project(MANIFEST);
    files.insert("demo/tools.py", files.text("demo/tools.py").unwrap().replace("who: str", "who: str\n    age: int"));
    let comparison = compare(&release(MANIFEST), &release_of(&files, None));
    assert_only(comparison, Impact::Breaks, "In `hello`, the argument `age` is new, and required.");
}

#[test]
fn each_recorded_pair_gets_its_version() {
    for case in support::cases("comparisons.jsonl") {
        let [old, new] = ["old", "new"].map(|side| release_of(&support::files_of(&case[side]), None));
        let comparison = compare(&old, &new);
        assert_eq!(comparison.suggested_version.as_deref(), case["version"].as_str(), "{}", case["id"]);
    }
}

#[test]
fn a_difference_that_has_no_class_is_still_listed() {
    for (old, new, impact, words) in [
        (json!({}), json!({ "not": { "const": 1 } }), Impact::Unknown, "`not`"),
        (json!({ "description": "Old." }), json!({ "description": "New." }), Impact::Patch, "`description`"),
    ] {
        assert_only(compare(&with_argument(old), &with_argument(new)), impact, words);
    }
    let with_project_line = |line: &str| MANIFEST.replace("[project]", &format!("[project]\n{line}"));
    for (manifest, impact, words) in [
        (format!("{MANIFEST}timeout = 5"), Impact::Unknown, "timeout"),
        (format!("{MANIFEST}requires-smarter = '<3'"), Impact::Unknown, "requires-smarter"),
        (format!("{MANIFEST}display-name = 'Other'"), Impact::Patch, "display name"),
        (with_project_line("requires-python = '>=3.13'"), Impact::Unknown, "requires-python"),
        (with_project_line("license = 'MIT'"), Impact::Unknown, "license"),
        (with_project_line("dependencies = ['requests']"), Impact::Unknown, "`requests`"),
    ] {
        assert_only(compare(&release(MANIFEST), &release(&manifest)), impact, words);
    }
}

#[test]
fn new_access_is_listed_and_moved_code_is_not() {
    let with = |code: &str| {
        let mut files = project(MANIFEST);
        files.insert("demo/extra.py", code);
        release_of(&files, None)
    };
    let (plain, risky) = (with(""), with("import os\nos.system('id')"));
    assert_only(compare(&plain, &risky), Impact::NewAccess, "`os.system` is new, in `demo/extra.py:2`");
    assert_eq!(compare(&risky, &with("\nfrom os import system\nsystem('id')")).differences, []);
    let getting = |url: &str| with(&format!("import requests\ndef call(self, given, context): requests.get({url})"));
    let first = compare(&getting("context.settings['u']"), &getting("given.who")).differences.remove(0);
    assert!(first.impact == Impact::NewAccess && first.message.contains("the LLM chooses"), "{first:?}");
}
