//! A recipe as JSON, in a link, and from a Cookiecutter replay file.

use std::io::Write;

use base64::Engine;
use serde_json::json;
use toolsmith::recipe::design::{Design, Document, Setting, SettingType};
use toolsmith::recipe::{Key, LinkError, ReadError, Recipe, Starter};

fn sample() -> Recipe {
    let mut recipe = Recipe::default();
    recipe.set(Key::ExtensionName, " 天气 \"x\"");
    recipe.set(Key::Timeout, "wrong");
    recipe.set(Key::AuthorEmail, "pat@example.org");
    recipe.set_design(recipe.resolve().design);
    recipe
}

#[test]
fn json_keeps_everything_as_typed() {
    let mut recipe = sample();
    assert_eq!(Recipe::read(recipe.to_json().as_bytes()), Ok(recipe.clone()));
    assert_eq!(Recipe::read(format!("\u{feff}{}", recipe.to_json()).as_bytes()), Ok(recipe.clone()));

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
    recipe.set_design(Design { settings: vec![secret], manifests: manifests.into(), ..Design::default() });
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
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&vec![b' '; 20 << 20]).unwrap();
    let link = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(encoder.finish().unwrap());
    assert_eq!(Recipe::from_link(&link), Err(LinkError::Unreadable(ReadError::TooLarge)));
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
