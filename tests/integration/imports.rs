//! The forms that tool definitions come in, and the limits of an import.

use serde_json::{Value, json};
use toolsmith::recipe::import::{self, Imported};

fn read(json: &Value) -> Result<Imported, String> {
    import::read(json.to_string().as_bytes())
}

fn function(parameters: Value) -> Value {
    json!({ "name": "get_tides", "description": "Gives the tides.", "parameters": parameters })
}

#[test]
fn every_form_gives_the_same_tool() {
    let schema =
        json!({ "type": "object", "properties": { "harbour": { "type": "string" } }, "required": ["harbour"] });
    let bare = function(schema.clone());
    let chat = json!({ "type": "function", "function": bare });
    let [responses, anthropic, mcp] = [("function", "parameters"), ("custom", "input_schema"), ("", "inputSchema")]
        .map(|(kind, key)| json!({ "type": kind, "name": bare["name"], "description": bare["description"], key: schema }));
    let envelope = json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [mcp] } });
    let expected = read(&bare).unwrap();
    assert_eq!((expected.tools[0].arguments[0].name.as_str(), expected.notes.len()), ("harbour", 0));
    for form in [
        json!([bare]),
        json!({ "model": "m", "messages": [], "tools": [chat] }),
        json!({ "model": "m", "functions": [bare] }),
        json!({ "tools": [mcp] }),
        json!([anthropic]),
        responses,
        chat.clone(),
        envelope.clone(),
    ] {
        assert_eq!(read(&form), Ok(expected.clone()), "{form}");
    }
    for text in [
        format!("\u{feff}{chat:#}"),
        format!("```json\r\n{chat:#}\r\n```\r\n"),
        format!("event: message\ndata: {envelope}\n\n"),
    ] {
        assert_eq!(import::read(text.as_bytes()), Ok(expected.clone()), "{text}");
    }
}

#[test]
fn names_and_descriptions_are_mended_and_listed() {
    let long = "word ".repeat(300);
    let imported = read(&json!([
        { "name": "files.read", "description": long },
        { "name": "files_read" },
        { "type": "web_search" },
    ]))
    .unwrap();
    let [first, second] = &imported.tools[..] else { panic!("{imported:?}") };
    assert_eq!((first.name.as_str(), first.description.len()), ("files_read_2", 1024));
    assert_eq!((second.name.as_str(), second.description.as_str()), ("files_read", "The files read tool."));
    assert_eq!(imported.notes.len(), 4, "{:?}", imported.notes);
}

#[test]
fn a_rule_that_makes_no_sense_is_listed() {
    let days = json!({ "type": "integer", "minimum": "1", "required": true, "default": 3 });
    let imported = read(&function(json!({ "properties": { "days": days } }))).unwrap();
    assert!(imported.tools[0].arguments[0].required);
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
        (json!({ "model": "m" }), "no function definition"),
        (json!([{ "description": "A tool." }]), "has no name"),
        (function(json!({ "type": "array" })), "must have the type `object`"),
        (function(json!({ "city": { "type": "string" } })), "under `properties`"),
        (function(nested), "nest at most 8 deep"),
        (function(wide), "more than 1000 arguments"),
        (json!(vec![function(json!({})); 101]), "at most 100 tools"),
        (multiplying(&|next| object((0..20).map(|n| (format!("a{n}"), next.clone())).collect())), "grow too large"),
        (multiplying(&|next| json!({ "anyOf": vec![next; 20] })), "grow too large"),
        (json!(vec![function(long_texts); 3]), "too large from here on"),
        (json!(" ".repeat(import::MAX_BYTES)), "at most 1 MiB"),
    ] {
        let message = read(&json).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
