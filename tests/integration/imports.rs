//! The forms that tool definitions come in, choosing among them, and the limits of an import.

use std::fs;

use serde_json::{Value, json};
use toolsmith::recipe::Design;
use toolsmith::recipe::import::{Effect, ImportError, Imported, MAX_BYTES, Source};

use crate::support::{cases, import, public_path};

fn read(json: &Value) -> Result<Imported, ImportError> {
    import(json.to_string().as_bytes(), "")
}

fn function(parameters: Value) -> Value {
    json!({ "name": "get_tides", "description": "Gives the tides.", "parameters": parameters })
}

fn tool_names(imported: &Imported) -> Vec<&str> {
    imported.design.tools.iter().map(|tool| tool.name.as_str()).collect()
}

fn import_only(source: &Source, only: &[&str]) -> Result<Imported, ImportError> {
    let only = Vec::from_iter(only.iter().map(ToString::to_string));
    source.import(&source.select(&only)?, &Design::default())
}

#[test]
fn the_corpus_gives_the_recorded_arguments() {
    let cases = cases("imports.jsonl");
    assert!(!cases.is_empty());
    for case in cases {
        let tools = import(case["text"].as_str().unwrap().as_bytes(), "tools.json").unwrap().design.tools;
        let described = tools.iter().map(|tool| {
            let required = tool.arguments.iter().filter(|argument| argument.required);
            json!({
                "arguments": Vec::from_iter(tool.arguments.iter().map(|argument| &argument.name)),
                "required": Vec::from_iter(required.map(|argument| &argument.name)),
            })
        });
        assert_eq!(Value::from_iter(described), case["tools"], "{}", case["id"]);
    }
}

#[test]
fn every_form_gives_the_same_tool() {
    let schema = json!({
        "type": "object",
        "properties": {
            "port": { "type": "string", "description": "A port." },
            "days": { "type": "array", "items": { "type": "integer" } },
        },
        "required": ["port"],
    });
    let with = |key: &str, value: Value| json!({ "name": "get_tides", "description": "Gives the tides.", key: value });
    let bare = function(schema.clone());
    let chat = json!({ "type": "function", "function": bare });
    let mcp = json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [with("inputSchema", schema.clone())] } });
    let cohere = json!({
        "port": { "type": "str", "description": "A port.", "required": true },
        "days": { "type": "List[int]", "required": false },
    });
    let docker = json!([
        { "name": "port", "type": "string", "desc": "A port." },
        { "name": "days", "type": "array", "items": { "type": "integer" }, "optional": true },
    ]);
    let expected = read(&bare).unwrap();
    assert_eq!((expected.design.tools[0].arguments.len(), expected.notes.len()), (2, 0));
    for form in [
        json!([bare]),
        json!({ "tools": [chat] }),
        json!({ "functions": [bare] }),
        json!([with("input_schema", schema.clone())]),
        json!({ "functionDeclarations": [with("parametersJsonSchema", schema.clone())] }),
        json!({ "tools": [{ "function_declarations": [bare] }] }),
        json!({ "toolConfig": { "tools": [{ "toolSpec": with("inputSchema", json!({ "json": schema })) }] } }),
        with("parameter_definitions", cohere),
        with("arguments", docker),
        with("params", schema.clone()),
        function(schema.to_string().into()),
        chat.clone(),
        mcp.clone(),
    ] {
        assert_eq!(read(&form), Ok(expected.clone()), "{form}");
    }
    for bytes in [
        format!("```json\r\n{chat:#}\r\n```\r\n").into_bytes(),
        format!("event: message\ndata: {mcp}\n\n").into_bytes(),
    ] {
        assert_eq!(import(&bytes, ""), Ok(expected.clone()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_listed_argument_may_have_several_types() {
    let json = json!({ "name": "a", "arguments": [{ "name": "x", "type": "string|null" }] });
    let argument = json!(read(&json).unwrap().design.tools[0].arguments[0]);
    assert_eq!(argument, json!({ "name": "x", "kind": "text", "required": true, "nullable": true }));
}

#[test]
fn every_key_that_was_not_read_is_named() {
    let tool = json!({
        "name": "upload", "title": "Upload", "description": "Uploads.", "inputSchema": {},
        "annotations": { "destructiveHint": true }, "outputSchema": {}, "x-cost": 3,
    });
    let notes = read(&json!({ "model": "m", "tools": [tool] })).unwrap().notes.join("\n");
    for key in ["model", "title", "annotations.destructiveHint", "outputSchema", "x-cost"] {
        assert!(notes.contains(&format!("`{key}`")), "{key}: {notes}");
    }
}

#[test]
fn other_files_with_a_name_are_not_definitions() {
    for json in [
        json!({ "name": "tides", "version": "1.0.0", "description": "Tides.", "main": "index.js" }),
        json!({ "name": "tides", "version": "1.0.0", "type": "module", "config": { "name": "a", "port": 80 } }),
        json!({ "name": "acme/tides", "description": "Tides.", "require": { "php": "^8" } }),
        json!({ "mcpServers": { "tides": { "command": "npx", "args": ["tides"] } } }),
    ] {
        assert_eq!(read(&json), Err(ImportError::NoDefinitions), "{json}");
    }
}

#[test]
fn a_name_that_the_design_already_has_is_renamed() {
    let source = Source::read(function(json!({})).to_string().as_bytes(), "").unwrap();
    let first = import_only(&source, &[]).unwrap();
    let second = source.import(&source.select(&[]).unwrap(), &first.design).unwrap();
    assert_eq!(tool_names(&second), ["get_tides", "get_tides_2"]);
    assert_eq!(second.notes, ["`get_tides` is now `get_tides_2`: another tool has that name."]);
}

#[test]
fn tools_are_chosen_from_a_list_that_is_too_long_to_import_whole() {
    let tool = |n| json!({ "name": format!("tool-{n}"), "description": "A tool.", "inputSchema": {} });
    let source = Source::read(Value::from_iter((0..108).map(tool)).to_string().as_bytes(), "").unwrap();
    assert_eq!(import_only(&source, &[]), Err(ImportError::NothingPreselected(108)));
    let imported = import_only(&source, &["tool_107", "tool-3", "tool_107"]).unwrap();
    assert_eq!(tool_names(&imported), ["tool_107", "tool_3"]);
    let mistyped = ImportError::NoMatch { id: "tol_107".into(), closest: Some("tool_107".into()) };
    assert_eq!(import_only(&source, &["tol_107"]), Err(mistyped));
}

#[test]
fn a_definition_that_cannot_work_does_not_stop_the_others() {
    let json = json!([function(json!({ "type": "array" })), { "name": "moon", "description": "Gives the phase." }]);
    let imported = read(&json).unwrap();
    assert_eq!(tool_names(&imported), ["moon"]);
    assert!(imported.notes[0].starts_with("`get_tides` was left out."), "{:?}", imported.notes);
}

#[test]
#[ignore = "needs the public test data"]
fn every_tool_of_real_servers_can_be_imported() {
    let mut read_only = 0;
    for entry in fs::read_dir(public_path("tool-definitions")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "json") {
            let source = Source::read(&fs::read(&path).unwrap(), "").unwrap();
            for candidate in &source.listing().candidates {
                assert_eq!(tool_names(&import_only(&source, &[&candidate.name]).unwrap()), [&candidate.name]);
                read_only += usize::from(candidate.effect == Effect::Reads);
            }
        }
    }
    assert!(read_only > 0);
}

#[test]
fn names_and_descriptions_are_fixed_and_listed() {
    let long = "word ".repeat(300);
    let imported = read(&json!([
        { "name": "files.read", "description": long },
        { "name": "files_read" },
        { "type": "web_search" },
    ]))
    .unwrap();
    let [first, second] = &imported.design.tools[..] else { panic!("{imported:?}") };
    assert_eq!((first.name.as_str(), first.description.len()), ("files_read_2", 1024));
    assert_eq!((second.name.as_str(), second.description.as_str()), ("files_read", "The files read tool."));
    assert_eq!(imported.notes.len(), 4, "{:?}", imported.notes);
}

#[test]
fn a_rule_that_makes_no_sense_is_listed() {
    let days = json!({ "type": "integer", "minimum": "1", "required": true, "default": 3 });
    let imported = read(&function(json!({ "properties": { "days": days } }))).unwrap();
    assert!(imported.design.tools[0].arguments[0].required);
    let notes = ["`minimum` was left out, because it is not a number.", "it is required, so its default was left out."];
    assert_eq!(imported.notes, notes.map(|note| format!("`get_tides.days`: {note}")));
}

#[test]
fn what_cannot_be_imported_names_the_cause() {
    let object = |properties: Value| json!({ "type": "object", "properties": properties });
    let nested = (0..10).fold(json!({}), |inner, _| object(json!({ "a": inner })));
    let wide = object((0..1001).map(|n| (format!("a{n}"), json!({}))).collect());
    let long_texts = object((0..100).map(|n| (format!("a{n}"), json!({ "minLength": 19_000 }))).collect());
    let to = |level: usize| json!({ "$ref": format!("#/$defs/{level}") });
    let multiplying = |part: &dyn Fn(Value) -> Value| {
        let levels: Value =
            (0..8).map(|level| (level.to_string(), if level < 7 { part(to(level + 1)) } else { json!({}) })).collect();
        function(json!({ "properties": { "a": to(0) }, "$defs": levels }))
    };
    for (json, cause) in [
        (json!({ "model": "m" }), "no tool definition"),
        (json!("A sentence."), "not Python code, nor an object or a list"),
        (json!([{ "description": "A tool." }]), "has no name"),
        (function(json!({ "type": "array" })), "must have the type `object`"),
        (function(nested), "nest at most 8 deep"),
        (function(wide), "more than 1000 arguments"),
        (json!(vec![function(json!({})); 101]), "at most 100 tools"),
        (multiplying(&|next| object((0..20).map(|n| (format!("a{n}"), next.clone())).collect())), "grow too large"),
        (multiplying(&|next| json!({ "anyOf": vec![next; 20] })), "grow too large"),
        (json!(vec![function(long_texts); 3]), "too large from here on"),
        (json!(" ".repeat(MAX_BYTES)), "at most 32 MiB"),
    ] {
        let message = read(&json).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_schemas_annotations_reach_the_llm_and_unread_keywords_are_named() {
    let imported = read(&function(json!({
        "description": "Send either data or url.",
        "properties": {
            "data": { "type": "string", "contentEncoding": "base64", "contentMediaType": "image/png" },
            "q": { "type": "string", "title": "Search text", "examples": ["tide"] },
            "max_days": { "type": "integer", "title": "Max Days", "format": "int32", "x-unit": "d" },
            "old": { "type": "string", "deprecated": true },
            "when": { "type": "number", "format": "unix-time" },
            "depth": { "anyOf": [{ "not": {} }, { "type": "number" }], "description": "Meters." },
        },
    })))
    .unwrap();
    let tool = &imported.design.tools[0];
    assert_eq!(tool.description, "Gives the tides. Send either data or url.");
    let descriptions = [
        "Encoding: base64. Media type: image/png.",
        "Search text. Example: \"tide\".",
        "",
        "Deprecated.",
        "Format: unix-time.",
        "Meters.",
    ];
    assert_eq!(Vec::from_iter(tool.arguments.iter().map(|argument| &argument.description)), descriptions);
    assert_eq!(tool.arguments[5].kind, toolsmith::recipe::design::ArgumentKind::Number);
    let note = "`get_tides.max_days`: `x-unit` was left out, since an argument has no place for it.";
    assert_eq!(imported.notes, [note]);
}
