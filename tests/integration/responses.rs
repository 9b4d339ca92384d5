//! Choosing the fields of a response to keep.

use serde_json::{Value, json};
use toolsmith::recipe::design::Response;
use toolsmith::recipe::response::{Kept, SampleError, preview};

const SAMPLE: &str =
    r#"{"items": [{"id": 1, "user": null}, {"id": 2, "user": {"name": "Pat", "bio": "Sails."}}], "next": "c"}"#;

/// The result after ticking or unticking each field.
fn choose(response: &mut Response, choices: &[(&str, bool)]) -> Value {
    for (path, is_kept) in choices {
        let fields = preview(SAMPLE, response).unwrap().fields;
        response.set_kept(&fields, &Vec::from_iter(path.split('.').map(String::from)), *is_kept);
    }
    preview(SAMPLE, response).unwrap().result
}

#[test]
fn the_tree_merges_the_items_of_a_list() {
    let mut response = Response::default();
    let result = choose(&mut response, &[("items.user.bio", false), ("next", false)]);
    assert_eq!(result, json!({ "items": [{ "id": 1, "user": null }, { "id": 2, "user": { "name": "Pat" } }] }));
    let fields = preview(SAMPLE, &response).unwrap().fields;
    let children = fields[0].children.iter().map(|field| (field.kind, field.kept));
    assert_eq!(Vec::from_iter(children), [("number", Kept::All), ("object", Kept::Some)]);
    assert_eq!(fields[1].kept, Kept::None);
}

#[test]
fn ticking_everything_again_keeps_fields_that_the_sample_lacks() {
    let mut response = Response::default();
    choose(&mut response, &[("items.user.bio", false), ("items.user.bio", true)]);
    assert_eq!(response, Response::default());
}

#[test]
fn a_cap_says_what_it_leaves_out() {
    let preview = preview(SAMPLE, &Response { max_items: "1".into(), ..Response::default() }).unwrap();
    assert_eq!((preview.omitted_items, &preview.result["omitted"]), (1, &json!(["1 item of items"])));
}

#[test]
fn a_sample_that_cannot_be_used_names_the_cause() {
    let error = |sample: &str| preview(sample, &Response::default()).unwrap_err();
    assert_eq!(error("{\n  id: 1}"), SampleError::NotJson { line: 2, column: 3 });
    assert_eq!(error(&" ".repeat(2 << 20)), SampleError::TooLarge);
}
