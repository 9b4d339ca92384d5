//! A recipe as JSON, in a link, and from a Cookiecutter replay file.

use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};
use toolsmith::recipe::design::{Api, Design, Document, Parameter, Response, Setting, SettingType, Tool};
use toolsmith::recipe::{Key, LinkError, ReadError, Recipe, Starter};

fn sample() -> Recipe {
    let mut recipe = Recipe::default();
    recipe.set(Key::ExtensionName, " 天气 \"x\"");
    recipe.set(Key::Timeout, "wrong");
    recipe.set(Key::AuthorEmail, "pat@example.org");
    recipe.set_design(recipe.resolve().design);
    recipe
}

fn link_to(json: &[u8]) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(json).unwrap();
    base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(encoder.finish().unwrap())
}

#[test]
fn json_keeps_everything_as_typed() {
    let mut recipe = sample();
    assert_eq!(Recipe::read(recipe.to_json().as_bytes()), Ok(recipe.clone()));

    recipe.reset(Key::Starter);
    let read = Recipe::read(recipe.to_json().as_bytes()).unwrap();
    assert_eq!((read.resolve().starter(), read.design), (Starter::WebApi, recipe.design));
}

#[test]
fn a_secret_is_never_stored() {
    let secret =
        Setting { name: "key".into(), kind: SettingType::Secret, default: "hunter2".into(), ..Setting::default() };
    let manifests = ["kind: Secret\nvalue: hunter2", r#"{"kind":"Secret","value":"hunter2"}"#]
        .map(|text| Document { name: "a.yaml".into(), text: text.into() });
    let mut recipe = Recipe::default();
    let header = Parameter { name: "X-API-Key".into(), value: "hunter2".into(), setting: None };
    let response = Response { sample: r#"{"token": "hunter2"}"#.into(), ..Response::default() };
    recipe.set_design(Design {
        tools: vec![Tool { response, ..Tool::default() }],
        apis: vec![Api { headers: vec![header], ..Api::default() }],
        settings: vec![secret],
        manifests: manifests.into(),
        ..Design::default()
    });
    assert!(!recipe.to_json().contains("hunter2"));
}

#[test]
fn a_link_has_all_but_the_email() {
    let mut recipe = sample();
    let link = recipe.to_link();
    recipe.reset(Key::AuthorEmail);
    assert_eq!(Recipe::from_link(&link), Ok(recipe.clone()));
    assert_eq!(Recipe::from_link(&format!("{link}).")), Ok(recipe));
}

#[test]
fn a_link_that_is_cut_anywhere_says_so() {
    let link = sample().to_link();
    for length in 0..link.len() {
        assert_eq!(Recipe::from_link(&link[..length]), Err(LinkError::Damaged), "{length}");
    }
}

#[test]
fn a_link_that_inflates_is_refused() {
    assert_eq!(Recipe::from_link(&link_to(&vec![b' '; 20 << 20])), Err(LinkError::Unreadable(ReadError::TooLarge)));
}

#[test]
fn a_link_of_format_1_opens_with_an_api_for_each_way_to_connect() {
    let recorded: Value = serde_json::from_str(include_str!("../python/designs/format_1/two_services.json")).unwrap();
    let recipe = Recipe::from_link(&link_to(recorded["recipe"].to_string().as_bytes())).unwrap();
    let design = recipe.design.as_ref().unwrap();
    assert!(design.apis.iter().map(|api| &api.name).eq(["tides", "log", "log 2", "tides 2"]));
    assert_eq!(Recipe::from_link(&recipe.to_link()), Ok(recipe));
}

#[test]
fn a_draft_of_format_1_that_names_a_missing_setting_does_not_get_another() {
    let tool = json!({ "name": "a", "description": "A tool.", "work": "api", "request": { "url_setting": "gone" } });
    let draft = json!({ "format": 1, "design": { "tools": [tool], "settings": [{ "name": "url", "kind": "url" }] } });
    let resolved = Recipe::read(draft.to_string().as_bytes()).unwrap().resolve();
    assert_eq!(Vec::from_iter(resolved.errors().map(|error| error.field.to_string())), ["apis.0.url_setting"]);
}

#[test]
fn a_replay_file_sets_only_what_would_not_follow() {
    let answers = json!({
        "extension_name": "Reading Time", "extension_slug": "reading-time", "package_name": "reading",
        "tool_name": "reading", "cache_ttl": 3600, "license": "MIT", "_template": "gh:smarter-sh/x",
    });
    let replay = json!({ "cookiecutter": answers, "_cookiecutter": { "license": ["AGPL-3.0", "MIT"] } });
    let recipe = Recipe::read(replay.to_string().as_bytes()).unwrap();
    assert_eq!(Vec::from_iter(recipe.answers.into_values()), ["Reading Time", "reading", "3600", "MIT"]);
}

#[test]
fn a_file_that_cannot_be_used_names_the_cause() {
    let many = format!(r#"{{"format":1,"design":{{"tools":[{}{{}}]}}}}"#, "{},".repeat(200_000));
    let items = r#"{"item":"#.repeat(5000) + "{" + &"}".repeat(5001);
    let deep = format!(r#"{{"format":1,"design":{{"tools":[{{"arguments":[{items}]}}]}}}}"#);
    for (text, cause) in [
        (r#"{"format": 3, "answers": 7}"#, "A newer Toolsmith"),
        (r#"{"format": 1, "answers": {"slug": "a"}}"#, "\"slug\", which is not one of the questions"),
        (r#"{"format": 1, "answers": {"license": ["MIT"]}}"#, "license must be text"),
        (r#"{"format": 1, "design": {"tool": []}}"#, "unknown field `tool`"),
        (r#"{"cookiecutter": {"project_name": "a"}}"#, "not from the Smarter Extension template"),
        (r#"{"name": "a"}"#, "neither a recipe"),
        (r#"[{"name": "a"}]"#, "neither a recipe"),
        ("{\n  \"format\": 1,\n}", "line 3"),
        (&many, "too large"),
        (&deep, "recursion limit"),
    ] {
        let message = Recipe::read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
