//! What OpenAPI documents become. The requests of the generated tools are tested in tests/python/designs.

use serde_json::{Map, Value, json};
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::design::{Argument, Auth, Location, Style, Tool};
use toolsmith::recipe::import::{ImportError, Imported, Source};
use toolsmith::recipe::{Design, Recipe};

use crate::support::{check_zip, rules};

const LIBRARY: &str = include_str!("../openapi/library.yaml");
const HARBOR: &str = include_str!("../openapi/harbor.json");

fn source(text: &str) -> Source {
    Source::read(text.as_bytes(), "").unwrap()
}

/// Also checks that the form finds nothing wrong with the design.
fn import(text: &str, only: &[&str]) -> Imported {
    let source = source(text);
    let selection = source.select(&Vec::from_iter(only.iter().map(ToString::to_string))).unwrap();
    let imported = source.import(&selection, &Design::default()).unwrap();
    let mut recipe = Recipe::default();
    recipe.set_design(imported.design.clone());
    assert!(recipe.resolve().is_ready(), "{:#?}", recipe.resolve().problems);
    imported
}

/// A document whose one operation is `POST /a`.
fn posting(operation: Value, components: Value) -> String {
    json!({ "openapi": "3.1.0", "paths": { "/a": { "post": operation } }, "components": components }).to_string()
}

fn with_body(schema: Value, schemas: Value) -> String {
    let body = json!({ "content": { "application/json": { "schema": schema } } });
    posting(json!({ "requestBody": body }), json!({ "schemas": schemas }))
}

fn only_tool(text: &str) -> Tool {
    import(text, &["POST /a"]).design.tools.remove(0)
}

fn reason(text: &str) -> String {
    source(text).listing().candidates[0].unsupported.clone().expect("it is unsupported")
}

fn names(arguments: &[Argument]) -> Vec<&str> {
    arguments.iter().map(|argument| argument.name.as_str()).collect()
}

fn url_defaults(design: &Design) -> Vec<&str> {
    design.settings.iter().map(|setting| setting.default.as_str()).filter(|default| !default.is_empty()).collect()
}

#[test]
fn operations_are_listed_and_only_reading_ones_are_preselected() {
    let source = source(LIBRARY);
    let rows = source.listing().candidates.iter().map(|it| (it.name.as_str(), it.preselected, it.tokens > 0));
    let expected = [
        ("get_shelf", true, true),
        ("update_shelf", false, true),
        ("get_files_by_path", true, true),
        ("put_files_by_path", false, true),
        ("upload", false, false),
        ("post_loans", false, true),
        ("put_loans", false, true),
        ("cancel_loans", false, true),
        ("get_cover", false, false),
    ];
    assert_eq!(Vec::from_iter(rows), expected);
}

#[test]
fn a_tool_is_described_in_plain_text_and_has_a_sample() {
    let Imported { design, notes } = import(LIBRARY, &["shelves"]);
    let [get, update] = &design.tools[..] else { panic!("{design:?}") };
    assert_eq!(get.description, "Get a shelf. Lists its books & more. See the guide.");
    let sample: Value = serde_json::from_str(&get.response.schema_sample).unwrap();
    assert_eq!(sample, json!({ "id": 7, "name": "Poetry", "Sid": "example", "public": true, "parent": {} }));
    assert_eq!(names(&update.arguments), ["Sid", "lang", "body_sid", "name", "public", "parent"]);
    assert_eq!(
        (update.arguments[4].default.as_str(), update.arguments[4].description.as_str()),
        ("", "Default: true.")
    );
    assert!(notes.contains(&"`get_shelf.sort_by`: it was left out, because it is deprecated.".into()), "{notes:?}");
}

#[test]
fn each_server_and_credential_has_an_api_and_they_share_settings() {
    let design = import(LIBRARY, &["getShelf", "GET /files/{path}", "PUT /loans", "cancelLoans"]).design;
    assert!(design.apis.iter().map(|api| api.auth).eq([Auth::Bearer, Auth::Bearer, Auth::OAuth2, Auth::None]));
    assert_eq!(design.apis[0].secret_setting, design.apis[1].secret_setting);
    assert_eq!(design.apis[0].url_setting, design.apis[3].url_setting);
    let [main, token] = ["v1", "oauth/token"].map(|path| format!("https://eu.library.example:8443/{path}"));
    assert_eq!(url_defaults(&design), [&main, "https://files.library.example", &token]);
    assert_eq!(url_defaults(&import(HARBOR, &[]).design), ["https://harbor.example/api"]);
}

#[test]
fn a_base_url_that_is_not_whole_is_left_to_the_administrator() {
    for url in ["/v1", "https://{tenant}.example.com"] {
        let Imported { design, notes } =
            import(&posting(json!({ "servers": [{ "url": url }] }), json!({})), &["post_a"]);
        assert!(design.settings[0].required && design.settings[0].default.is_empty());
        assert!(notes[0].contains(url), "{notes:?}");
    }
}

#[test]
fn the_llm_is_never_asked_for_a_credential() {
    let key = json!({ "name": "X-API-Key", "in": "header", "required": true });
    let design = import(&posting(json!({ "parameters": [key] }), json!({})), &["post_a"]).design;
    assert_eq!((design.apis[0].auth_name.as_str(), design.tools[0].arguments.len()), ("X-API-Key", 0));

    // A scheme that is defined, but that no operation names, is offered without being required.
    let schemes = json!({ "securitySchemes": { "token": { "type": "http", "scheme": "Bearer" } } });
    let design = import(&posting(json!({}), schemes), &["post_a"]).design;
    assert_eq!(design.apis[0].auth, Auth::Bearer);
    assert!(!design.setting(design.apis[0].secret_setting).unwrap().required);
}

#[test]
fn examples_of_credentials_do_not_make_the_project_leak() {
    let token = json!({ "name": "user_token", "in": "query", "example": "uk_B59ScW1p1HHouf1VqclEPZUx" });
    let basic = json!({ "securitySchemes": { "login": { "type": "http", "scheme": "basic" } } });
    let text = posting(json!({ "parameters": [token], "security": [{ "login": [] }] }), basic);
    let mut recipe = Recipe::default();
    recipe.set_design(import(&text, &["post_a"]).design);
    let report = check_zip(&GeneratedProject::new(&recipe.resolve()).zip()).report;
    assert!(!rules(&report).contains(&"secret-shipped"), "{:#?}", report.findings);
}

#[test]
fn tools_with_one_description_are_told_apart() {
    let get = json!({ "get": { "summary": "List" } });
    let tools = import(&json!({ "swagger": "2.0", "paths": { "/a": get, "/b": get } }).to_string(), &[]).design.tools;
    assert!(tools.iter().map(|tool| &tool.description).eq(["List (GET /a)", "List (GET /b)"]));
}

#[test]
fn paths_are_read_as_documents_spell_them() {
    let in_path = json!([{ "name": "id", "in": "path" }]);
    for (given, path, style) in [
        ("/a/:id", "/a/{id}", Style::Auto),
        ("a b/{id}#Action", "/a%20b/{id}", Style::Auto),
        ("/a/{id}{?page}", "/a/{id}", Style::Auto),
        ("/a/{id:[^/]+}", "/a/{id}", Style::Auto),
        ("/v1/{+id}:cancel", "/v1/{id}:cancel", Style::Slashes),
        ("/v1/{id=shelves/*}", "/v1/{id}", Style::Slashes),
        ("/{user-id}/{user-id}", "/{user_id}/{user_id}", Style::Auto),
    ] {
        let document = json!({ "openapi": "3.0.0", "paths": { given: { "get": { "parameters": in_path } } } });
        let tool = import(&document.to_string(), &[]).design.tools.remove(0);
        assert_eq!((tool.request.path.as_str(), tool.arguments[0].style), (path, style), "{given}");
    }
}

#[test]
fn an_operation_may_have_hundreds_of_parameters() {
    let parameters = Vec::from_iter((0..300).map(|n| json!({ "name": format!("filter[{n}]"), "in": "query" })));
    let tool = only_tool(&posting(json!({ "parameters": parameters }), json!({})));
    assert_eq!(
        (tool.arguments[299].name.as_str(), tool.arguments[299].api_name.as_str()),
        ("filter_299", "filter[299]")
    );
}

#[test]
fn long_names_keep_the_words_that_tell_them_apart() {
    let id = |end: &str| json!({ "get": { "operationId": format!("apps/list-the-subscriptions-for-the-authenticated-{end}") } });
    let document = json!({ "openapi": "3.0.0", "paths": { "/a": id("user"), "/b": id("user-stubbed-again") } });
    let names = ["apps_list_subscriptions_authenticated_user", "apps_list_authenticated_user_stubbed_again"];
    assert!(source(&document.to_string()).listing().candidates.iter().map(|it| &it.name).eq(names));
}

#[test]
fn what_cannot_work_says_why() {
    let body = |media_type: &str, schema: Value| {
        posting(json!({ "requestBody": { "content": { media_type: { "schema": schema } } } }), json!({}))
    };
    let referring = |to: &str| {
        let circle = json!({ "parameters": { "a": { "$ref": "#/components/parameters/a" } } });
        posting(json!({ "parameters": [{ "$ref": to }] }), circle)
    };
    let digest = json!({ "securitySchemes": { "digest": { "type": "http", "scheme": "digest" } } });
    let files = json!({ "properties": { "files": { "items": { "contentMediaType": "image/png" } } } });
    for (text, cause) in [
        (body("application/octet-stream", json!({})), "file upload"),
        (body("multipart/form-data", files), "file upload"),
        (body("application/xml", json!({ "type": "object" })), "Its body is `application/xml`"),
        (referring("common.yaml#/limit"), "another file"),
        (referring("#/components/parameters/b"), "not in the document"),
        (referring("#/components/parameters/a"), "in a circle"),
        (posting(json!({ "security": [{ "digest": [] }] }), digest), "kind of authentication"),
    ] {
        assert!(reason(&text).contains(cause), "{}", reason(&text));
    }
}

/// Thirty schemas, each of which holds the next in the way that `holding` says.
fn chain(holding: impl Fn(Value) -> Value) -> String {
    let to = |level: usize| json!({ "$ref": format!("#/components/schemas/{level}") });
    with_body(to(0), (0..30).map(|level| (level.to_string(), holding(to(level + 1)))).collect())
}

fn ten_of(schema: Value) -> Map<String, Value> {
    (0..10).map(|n| (format!("p{n}"), schema.clone())).collect()
}

#[test]
fn references_that_multiply_are_abridged_or_refused() {
    let optional = chain(|next| json!({ "properties": ten_of(next) }));
    assert!(source(&optional).listing().candidates[0].tokens <= 3000);
    assert!(only_tool(&optional).arguments[0].description.starts_with("Optional keys: p0, p1"));
    only_tool(&chain(|next| json!({ "allOf": vec![next; 10] })));
    for text in [
        chain(|next| json!({ "required": Vec::from_iter(ten_of(json!(0)).keys()), "properties": ten_of(next) })),
        chain(|next| json!({ "anyOf": vec![next; 10] })),
    ] {
        assert!(reason(&text).contains("too large") || reason(&text).contains("deep"), "{}", reason(&text));
    }
}

#[test]
fn references_in_a_circle_are_named() {
    let [a, b] = ["a", "b"].map(|name| json!({ "$ref": format!("#/components/schemas/{name}") }));
    let notes = import(&with_body(json!({ "properties": { "x": a } }), json!({ "a": b, "b": a })), &["post_a"]).notes;
    assert!(
        notes.iter().any(|note| note.starts_with("`post_a.x`") && note.contains("cannot be followed")),
        "{notes:?}"
    );
}

#[test]
fn yaml_is_read_as_people_write_it() {
    let text = "\u{feff}swagger: 2.0
x-common: &common {in: query, type: integer, required: true}
paths:
  /a:
    post:
      description: \"Is written
on two lines.\"
      parameters:
      - type: string
        <<: [*common, {in: header}]
        name: code
        enum: [
          \"a\", no, =, 007, 1, 0000-00-00
        ]
";
    let tool = only_tool(&text.replace('\n', "\r\n"));
    assert_eq!(tool.description, "Is written on two lines.");
    assert_eq!(tool.arguments[0].choices, r#"["a","no","=","007","1","0000-00-00"]"#);
    assert_eq!((tool.arguments[0].required, tool.arguments[0].location), (true, Location::Query));
}

#[test]
fn a_document_that_cannot_be_read_says_why() {
    for (text, cause) in [
        ("openapi: 3.0.0\npaths: &paths\n  /a: *paths".into(), "line 3: an alias is inside its own anchor"),
        ("openapi: 3.0.0\ninfo:\n  title: a: b".into(), "line 3"),
        (format!("openapi: 3.0.0\na: {}{}", "[".repeat(200), "]".repeat(200)), "nests more than"),
        (LIBRARY.replacen("3.0.3", "4.0.0", 1), "version `4.0.0`"),
        ("openapi: 3.1.0\npaths:\nwebhooks: {}".into(), "no operations"),
        ("openapi: 3.1.0\npaths:\n  /a: {$ref: paths/a.yaml}".into(), "Bundle the document"),
        (HARBOR[..500].into(), "not JSON"),
    ] {
        let error: ImportError = Source::read(text.as_bytes(), "api.yaml").err().expect(cause);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// Real documents break the specification in every place, so each value is in turn replaced by a wrong one.
#[test]
fn a_wrong_value_anywhere_never_gives_a_design_with_errors() {
    fn pointers(value: &Value, at: &str) -> Vec<String> {
        let members = value.as_object().into_iter().flatten().map(|(key, it)| (key.replace('/', "~1"), it));
        let items = value.as_array().into_iter().flatten().enumerate().map(|(index, it)| (index.to_string(), it));
        members.chain(items).flat_map(|(key, it)| pointers(it, &format!("{at}/{key}"))).chain([at.into()]).collect()
    }
    let wrong = [json!(null), json!(-1.5), json!(""), json!("é {\"\n"), json!([[]]), json!({ "$ref": "#" })];
    let (document, mut random) = (serde_json::from_str::<Value>(HARBOR).unwrap(), fastrand::Rng::with_seed(1));
    let mut imports = 0;
    for pointer in pointers(&document, "") {
        let mut changed = document.clone();
        *changed.pointer_mut(&pointer).unwrap() = random.choice(&wrong).unwrap().clone();
        let Ok(source) = Source::read(changed.to_string().as_bytes(), "") else { continue };
        let supported = source.listing().candidates.iter().filter(|it| it.unsupported.is_none());
        let names = Vec::from_iter(supported.map(|candidate| candidate.name.as_str()));
        if !names.is_empty() {
            imports += import(&changed.to_string(), &names).design.tools.len();
        }
    }
    assert!(imports > 200, "{imports}");
}

/// Imports one document after another, each with its title, its server and a bearer token.
fn import_services(services: [(&str, &str); 2]) -> Imported {
    services.iter().fold(Imported::default(), |earlier, (title, url)| {
        let document = json!({
            "openapi": "3.0.0", "info": { "title": title }, "servers": [{ "url": url }], "security": [{ "t": [] }],
            "components": { "securitySchemes": { "t": { "type": "http", "scheme": "bearer" } } },
            "paths": { "/a": { "get": {} } },
        });
        let source = source(&document.to_string());
        source.import(&source.select(&[]).unwrap(), &earlier.design).unwrap()
    })
}

#[test]
fn a_key_is_shared_only_with_what_is_certainly_the_same_service() {
    let real = "https://tides.example/v1";
    let vague = ["", "/v1", "http://localhost:8080", "http://127.0.0.1", "http://[::1]:80", "https://api.example.com"];
    for services in vague.map(|url| [("FastAPI", url); 2]).into_iter().chain([[("Billing", real), ("Hr", real)]]) {
        let apis = import_services(services).design.apis;
        assert!(apis.len() == 2 && apis[0].secret_setting != apis[1].secret_setting, "{services:?}");
    }
    let Imported { design, notes } = import_services([("Tides", real); 2]);
    assert!(design.apis.len() == 1 && notes[0].contains("share the API `Tides`"), "{notes:?}");
}

#[test]
fn another_service_s_tool_is_not_taken_for_one_that_is_there() {
    let document = |title| json!({ "openapi": "3.0.0", "info": { "title": title }, "paths": { "/a": { "get": {} } } });
    let design = import(&document("Billing").to_string(), &[]).design;
    assert_eq!(["Billing", "Hr"].map(|title| source(&document(title).to_string()).is_in(0, &design)), [true, false]);
}

#[test]
fn a_note_gives_the_name_that_a_setting_ends_up_with() {
    let notes = import_services([("CRM", "/v1"), ("Wiki", "/v1")]).notes;
    assert!(notes[0].contains("`wiki_url`"), "{notes:?}");
}

#[test]
fn credentials_in_urls_are_left_out() {
    let flows = json!({ "clientCredentials": { "tokenUrl": "https://crm.example/token?client_secret=hunter2" } });
    let schemes = json!({ "securitySchemes": { "o": { "type": "oauth2", "flows": flows } } });
    for url in ["https://bob:hunter2@crm.example", "https://bob:hunter2@{host}", "https://crm.example?key=hunter2"] {
        let operation = json!({ "servers": [{ "url": url }], "security": [{ "o": [] }] });
        let imported = import(&posting(operation, schemes.clone()), &["post_a"]);
        assert!(!format!("{imported:?}").contains("hunter2"), "{imported:?}");
        assert!(imported.notes.iter().any(|note| note.contains("a credential in the document's URL")));
    }
    let in_path = posting(json!({ "operationId": "a", "summary": "A." }), json!({})).replace("/a", "/a?key=hunter2");
    let imported = import(&in_path, &["a"]);
    assert_eq!(imported.design.tools[0].request.path, "/a");
    assert!(imported.notes.iter().any(|note| note.contains("a credential in its path")));
}

#[test]
fn a_key_that_is_also_sent_beside_another_is_one_setting() {
    let token = json!({ "name": "access_token", "in": "query", "required": true });
    let document = json!({
        "openapi": "3.0.0", "security": [{ "key": [] }],
        "components": { "securitySchemes": { "key": { "type": "apiKey", "in": "query", "name": "key" } } },
        "paths": { "/a": { "get": {} }, "/b": { "get": { "parameters": [token] } } },
    });
    for order in [["get_a", "get_b"], ["get_b", "get_a"]] {
        let design = import(&document.to_string(), &order).design;
        assert!(design.settings.iter().map(|it| &it.name).eq(["api_key", "api_url", "access_token"]), "{design:?}");
    }
}

#[test]
fn arguments_keep_the_api_s_names_for_when_they_are_renamed() {
    let schema = json!({ "properties": { "q": { "properties": { "inner": { "type": "string" } } } } });
    let argument = only_tool(&with_body(schema, json!({}))).arguments.remove(0);
    assert_eq!([&argument.api_name, &argument.fields[0].api_name], ["q", "inner"]);
}

#[test]
fn the_llm_and_the_author_are_told_that_an_optional_null_is_not_sent() {
    let nullable = json!({ "type": ["integer", "null"] });
    let schema = json!({ "required": ["parent"], "properties": { "milestone": nullable, "parent": nullable } });
    let Imported { design, notes } = import(&with_body(schema, json!({})), &["post_a"]);
    let told = design.tools[0].arguments.iter().map(|argument| argument.description.contains("Null is not sent"));
    assert!(told.eq([true, false]));
    assert!(notes.iter().any(|note| note.starts_with("`post_a.milestone`: `null` cannot be sent")), "{notes:?}");
}

#[test]
fn unquoted_strings_in_yaml_keep_their_spelling() {
    let text = "openapi: 3.0.0
servers: [{url: 'https://a.example/{v}', variables: {v: {default: 1.10}}}]
paths:
  /a:
    post:
      parameters:
      - {name: X-Version, in: header, schema: {default: 2.10, type: string}}
      - {name: text, in: query, schema: {type: string, enum: [2.10, a, +1, 1e3, True]}}
      - {name: number, in: query, schema: {type: number, enum: [2.10]}}
";
    let design = import(text, &["post_a"]).design;
    assert_eq!(url_defaults(&design), ["https://a.example/1.10"]);
    assert_eq!(design.tools[0].request.headers[0].value, "2.10");
    let choices = Vec::from_iter(design.tools[0].arguments.iter().map(|argument| &argument.choices));
    assert_eq!(choices, [r#"["2.10","a","+1","1e3","True"]"#, "[2.1]"]);
}
