//! Each mistake in a design is addressed to its field, and a preview can still be drawn.

use serde_json::{Value, json};
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::Recipe;

/// The errors, as `path` or `path -> correction`.
fn errors(design: &Value) -> Vec<String> {
    let recipe = json!({ "format": 2, "design": design }).to_string();
    let resolved = Recipe::read(recipe.as_bytes()).unwrap().resolve();
    assert!(GeneratedProject::new(&resolved).files().contains("my_extension/tools.py"));
    let describe =
        |path: &str, correction: Option<&str>| correction.map_or(path.into(), |text| format!("{path} -> {text}"));
    resolved.errors().map(|error| describe(&error.field.to_string(), error.correction.as_deref())).collect()
}

fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

fn tool(changes: Value) -> Value {
    with(json!({ "name": "a", "description": "A tool." }), changes)
}

fn design(changes: Value) -> Value {
    with(json!({ "tools": [tool(json!({}))] }), changes)
}

/// One tool and its API, each with these changes.
fn api_design(api: Value, tool_changes: Value) -> Value {
    json!({
        "tools": [tool(with(json!({ "work": "api", "request": { "api": 1 } }), tool_changes))],
        "apis": [with(json!({ "id": 1, "name": "Tides", "url_setting": 2 }), api)],
        "settings": [{ "id": 2, "name": "url", "kind": "url" }, { "id": 3, "name": "key", "kind": "secret" }],
    })
}

#[test]
fn mistakes_in_tools() {
    for (tools, expected) in [
        (json!([]), "tools"),
        (json!([tool(json!({ "name": "next tides" }))]), "tools.0.name -> next_tides"),
        (json!([tool(json!({})), tool(json!({}))]), "tools.1.name -> a_2"),
        (json!([tool(json!({ "class": "Field" }))]), "tools.0.class -> FieldTool"),
        (json!([tool(json!({ "description": " " }))]), "tools.0.description"),
        (json!([tool(json!({ "cache_ttl": "60s" }))]), "tools.0.cache_ttl -> 60"),
        (json!([tool(json!({ "arguments": [{ "name": "x" }, { "name": "x " }] }))]), "tools.0.arguments.1.name -> x_2"),
        ((0..101).map(|n| tool(json!({ "name": format!("t{n}") }))).collect(), "tools"),
    ] {
        assert_eq!(errors(&json!({ "tools": tools })), [expected]);
    }
}

#[test]
fn mistakes_in_an_argument() {
    let nested = (0..9).fold(json!({}), |item, _| json!({ "kind": "list", "item": item }));
    for (changes, expected) in [
        (json!({ "name": "" }), "name"),
        (json!({ "min": "5", "max": "2" }), "max"),
        (json!({ "min": "-1" }), "min"),
        (json!({ "pattern": "(?=a)" }), "pattern"),
        (json!({ "pattern": r"^\w{1,300}$" }), "pattern -> ^[A-Za-z0-9_]{1,300}$"),
        (json!({ "pattern": "^[A-Z]{3}$", "default": "eur" }), "default"),
        (json!({ "pattern": "^a$", "min": "2", "required": true }), "example"),
        (json!({ "pattern": "^((a*)*)*b$", "default": "a".repeat(3000) }), "default"),
        (json!({ "min": "4000000000", "required": true }), "example"),
        (json!({ "kind": "integer", "min": "0.5" }), "min -> 1"),
        (json!({ "kind": "integer", "max": "7", "default": "8" }), "default"),
        (json!({ "kind": "number", "min": "1,5" }), "min"),
        (json!({ "kind": "number", "multiple_of": "0" }), "multiple_of"),
        (json!({ "kind": "choice" }), "choices"),
        (json!({ "kind": "choice", "choices": "high, low", "default": "both" }), "default"),
        (json!({ "kind": "date", "default": "2030-02-29" }), "default"),
        (json!({ "kind": "one_of" }), "options"),
        (
            json!({ "kind": "object", "fields": [{ "name": "y", "kind": "list", "item": { "max": "x" } }] }),
            "fields.0.item.max",
        ),
        (nested, "item.item.item.item.item.item.item.item.kind"),
    ] {
        let tool = tool(json!({ "arguments": [with(json!({ "name": "x" }), changes)] }));
        assert_eq!(errors(&json!({ "tools": [tool] })), [format!("tools.0.arguments.0.{expected}")]);
    }
}

#[test]
fn mistakes_in_a_request() {
    let arguments = json!([{ "name": "id", "required": true }, { "name": "page" }]);
    for (request, expected) in [
        (json!({ "path": "items" }), "path -> /items"),
        (json!({ "path": "https://example.com/items/{id}" }), "path -> /items/{id}"),
        (json!({ "path": "/items/:id" }), "path -> /items/{id}"),
        (json!({ "path": "/items/{name}" }), "path"),
        (json!({ "path": "/items/{page}" }), "path"),
        (json!({ "path": "/items/{id" }), "path"),
        (json!({ "path": "/\"+x+\"" }), "path"),
        (json!({ "api": null }), "api"),
        (json!({ "api": 9 }), "api"),
        (json!({ "method": "post", "body_format": "text" }), "body_format"),
        (json!({ "headers": [{ "name": "X Trace" }] }), "headers.0.name -> X-Trace"),
    ] {
        let changes = json!({ "request": with(json!({ "api": 1 }), request), "arguments": arguments });
        assert_eq!(errors(&api_design(json!({}), changes)), [format!("tools.0.request.{expected}")]);
    }
}

#[test]
fn mistakes_in_what_is_sent_and_kept() {
    let arguments = |first: Value| json!({ "arguments": [with(json!({ "name": "a" }), first), { "name": "b" }] });
    for (changes, expected) in [
        (arguments(json!({ "api_name": "b" })), "arguments.1.api_name"),
        (arguments(json!({ "location": "path" })), "arguments.0.location"),
        (arguments(json!({ "location": "header", "api_name": "a: b" })), "arguments.0.api_name -> a-b"),
        (json!({ "response": { "max_items": "0" } }), "response.max_items"),
        (json!({ "response": { "max_characters": "10" } }), "response.max_characters"),
    ] {
        assert_eq!(errors(&api_design(json!({}), changes)), [format!("tools.0.{expected}")]);
    }
}

#[test]
fn mistakes_in_an_api() {
    for (changes, expected) in [
        (json!({ "name": "" }), "name"),
        (json!({ "url_setting": 3 }), "url_setting"),
        (json!({ "auth": "bearer" }), "secret_setting"),
        (json!({ "auth": "header", "secret_setting": 3 }), "auth_name -> X-API-Key"),
        (json!({ "auth": "basic", "secret_setting": 3 }), "user_setting"),
        (json!({ "auth": "oauth2", "secret_setting": 3, "user_setting": 3 }), "token_url_setting"),
        (json!({ "headers": [{ "name": "X-Token", "value": "typed" }] }), "headers.0.value"),
        (json!({ "query": [{ "name": "v", "setting": 9 }] }), "query.0.setting"),
    ] {
        assert_eq!(errors(&api_design(changes, json!({}))), [format!("apis.0.{expected}")]);
    }
}

#[test]
fn mistakes_in_a_function() {
    for (file_name, function, expected) in [
        ("logic.py", json!({ "module": "other", "name": "f" }), "tools.0.function.module"),
        ("logic.py", json!({ "module": "logic", "name": "f()" }), "tools.0.function.name"),
        ("tools.py", json!({ "module": "my_tools", "name": "f" }), "modules.0.name -> my_tools.py"),
        ("../Logic", json!({ "module": "logic", "name": "f" }), "modules.0.name -> logic.py"),
    ] {
        let tool = tool(json!({ "work": "function", "function": function }));
        let module = json!({ "name": file_name, "text": "def f(): ..." });
        assert_eq!(errors(&json!({ "tools": [tool], "modules": [module] })), [expected]);
    }
}

#[test]
fn mistakes_in_the_other_parts() {
    const CLIENT: &str = "apiVersion: smarter.sh/v1\nkind: LLMClient\nmetadata: {}\nspec: {}\n";
    let manifest = |text: &str| json!({ "manifests": [{ "name": "a.yaml", "text": text }] });
    for (changes, expected) in [
        (json!({ "settings": [{ "name": "API key" }] }), "settings.0.name -> api_key"),
        (json!({ "settings": [{ "name": "model_config" }] }), "settings.0.name -> service_model_config"),
        (
            json!({ "settings": [{ "name": "a", "kind": "url", "default": "example.com" }] }),
            "settings.0.default -> https://example.com",
        ),
        (json!({ "settings": [{ "name": "a", "kind": "float", "default": "nan" }] }), "settings.0.default"),
        (json!({ "settings": [{ "name": "a", "kind": "choice" }] }), "settings.0.choices"),
        (json!({ "switches": [{ "name": "fastMode" }] }), "switches.0.name -> fast_mode"),
        (json!({ "dependencies": ["bs4"] }), "dependencies.0 -> beautifulsoup4"),
        (json!({ "icon": { "base64": "aGVsbG8=" } }), "icon"),
        (json!({ "docs": [{ "name": "../guide.md", "text": "a" }] }), "docs.0.name -> guide.md"),
        (
            json!({ "docs": [{ "name": "a.md", "text": "a" }, { "name": "A.md", "text": "a" }] }),
            "docs.1.name -> A-2.md",
        ),
        (manifest(&CLIENT.replace("LLMClient", "Secret")), "manifests.0.text"),
        (manifest(&CLIENT.replace("spec", "spek")), "manifests.0.text"),
        (manifest(&format!("{CLIENT}---\n{CLIENT}")), "manifests.0.text"),
    ] {
        assert_eq!(errors(&design(changes)), [expected]);
    }
    assert_eq!(errors(&design(manifest(CLIENT))), [""; 0]);
}

/// Each argument counts as 100,000 bytes of examples.
fn with_long_examples(name: &str, arguments: usize) -> Value {
    let argument = |n| json!({ "name": format!("x{n}"), "min": "10000", "pattern": "^a$" });
    tool(json!({ "name": name, "arguments": Vec::from_iter((0..arguments).map(argument)) }))
}

#[test]
fn the_size_limit_is_for_all_the_tools_together() {
    let design = |first| json!({ "tools": [with_long_examples("a", first), with_long_examples("b", 20)] });
    assert_eq!(errors(&design(20)), [""; 0]);
    assert_eq!(errors(&design(30)), ["tools.1.arguments.11.kind"]);
}

#[test]
fn a_design_gives_the_same_project_whatever_came_before_it() {
    let outcome = |tools: &Value| {
        let recipe = json!({ "format": 2, "design": { "tools": tools } }).to_string();
        let resolved = Recipe::read(recipe.as_bytes()).unwrap().resolve();
        (GeneratedProject::new(&resolved).file("my_extension/tools.py").unwrap(), resolved.problems)
    };
    let taking = |argument: Value| tool(json!({ "arguments": [with(json!({ "name": "x" }), argument)] }));
    let (plain, mistaken) = (taking(json!({})), taking(json!({ "min": "-1" })));
    let second = with(plain.clone(), json!({ "name": "b" }));
    let designs = [
        json!([plain]),
        json!([with(plain.clone(), json!({ "others": "refuse" }))]),
        json!([with(plain.clone(), json!({ "class": "A", "name": "renamed" }))]),
        json!([with(plain.clone(), json!({ "class": "Renamed" }))]),
        json!([taking(json!({ "kind": "any", "default": r#"{"a": 1, "b": 2}"# }))]),
        json!([taking(json!({ "kind": "any", "default": r#"{"b": 2, "a": 1}"# }))]),
        json!([mistaken]),
        json!([second, mistaken]),
        json!([plain, second]),
        json!([with_long_examples("a", 41), second]),
    ];
    for (index, tools) in designs.iter().enumerate() {
        // A new thread has no earlier results.
        let alone = std::thread::scope(|scope| scope.spawn(|| outcome(tools)).join().unwrap());
        for (earlier_index, earlier) in designs.iter().enumerate() {
            outcome(earlier);
            assert!(outcome(tools) == alone, "design {index} after design {earlier_index}");
        }
    }
}
