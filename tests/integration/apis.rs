//! A tool stays with its API, and an API with its settings, however the design changes.

use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::design::{Api, Argument, Auth, Design, Parameter, Request, Tool, Work};
use toolsmith::recipe::{Key, Recipe};

/// One tool that calls an API of the same name.
fn design(name: &str) -> Design {
    let mut design = Design::default();
    let api = Api { name: name.into(), auth: Auth::Bearer, ..Api::default() };
    let request = Request { api: Some(design.add_api(api, &format!("https://{name}.example"))), ..Request::default() };
    design.tools.push(Tool {
        name: name.into(),
        description: "A tool.".into(),
        work: Work::Api,
        request,
        ..Tool::default()
    });
    design
}

fn two_apis() -> Design {
    let mut both = design("tides");
    both.append(design("weather"));
    both
}

fn recipe(design: &Design) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.set_design(design.clone());
    recipe
}

fn generated(recipe: &Recipe, path: &str) -> String {
    String::from_utf8(GeneratedProject::new(&recipe.resolve()).file(path).unwrap().contents).unwrap()
}

fn setting_names(design: &Design) -> Vec<&str> {
    design.settings.iter().map(|setting| setting.name.as_str()).collect()
}

#[test]
fn reordering_settings_changes_no_request() {
    let mut design = two_apis();
    let before = generated(&recipe(&design), "my_extension/services.py");
    design.settings.reverse();
    assert_eq!(generated(&recipe(&design), "my_extension/services.py"), before);
}

#[test]
fn an_appended_api_gets_its_own_settings_unless_it_is_there_already() {
    let mut both = two_apis();
    both.append(design("weather"));
    assert_eq!(setting_names(&both), ["api_key", "api_url", "weather_key", "weather_url"]);
    let apis = both.tools.iter().map(|tool| both.api(tool.request.api).unwrap().name.as_str());
    assert_eq!(Vec::from_iter(apis), ["tides", "weather", "weather"]);
}

#[test]
fn the_tools_of_a_removed_api_do_not_fall_to_another() {
    let mut design = two_apis();
    design.remove_api(design.apis[0].id);
    assert_eq!(setting_names(&design), ["weather_key", "weather_url"]);
    design.add_api(Api::default(), "https://new.example");
    let resolved = recipe(&design).resolve();
    assert_eq!(Vec::from_iter(resolved.errors().map(|error| error.field.to_string())), ["tools.0.request.api"]);
}

#[test]
fn the_settings_follow_the_kind_of_authentication() {
    let mut design = design("tides");
    for (auth, expected) in [
        (Auth::Basic, &["api_url", "api_user", "api_password"][..]),
        (Auth::OAuth2, &["api_url", "client_id", "client_secret", "token_url"]),
        (Auth::None, &["api_url"]),
    ] {
        design.apis[0].auth = auth;
        design.add_api_settings();
        assert_eq!(setting_names(&design), expected);
    }
}

#[test]
fn a_secret_that_no_tool_uses_is_not_required() {
    let mut design = Design::clone(&Recipe::default().resolve().design);
    assert!(generated(&recipe(&design), "pyproject.toml").contains("required = true"));
    design.tools[0].work = Work::Compute;
    assert!(!generated(&recipe(&design), "pyproject.toml").contains("required = true"));
}

#[test]
fn the_description_reaches_the_llm_until_the_tool_has_its_own() {
    let mut design = Design::clone(&Recipe::default().resolve().design);
    for (own, expected) in [("", "Typed later."), ("The tool's own.", "The tool's own.")] {
        design.tools[0].description = own.into();
        let mut recipe = recipe(&design);
        recipe.set(Key::Description, "Typed later.");
        assert!(generated(&recipe, "my_extension/tools.py").contains(expected));
        assert_eq!(recipe.resolve().llm_reads_description(), own.is_empty());
    }
}

#[test]
fn a_credential_in_a_path_or_a_fixed_parameter_is_an_error_and_is_stored_nowhere() {
    let secret = "Zq8xT3mW9vK2pL7nR4sD6fH1jC5bY0aE";
    let rejected = |design: &Design| {
        let recipe = recipe(design);
        let resolved = recipe.resolve();
        let files = GeneratedProject::new(&resolved).files();
        assert!(files.iter().all(|(_, file)| !String::from_utf8_lossy(&file.contents).contains(secret)));
        let linked = Recipe::from_link(&recipe.to_link()).unwrap();
        assert!(!format!("{linked:?}").contains(secret));
        Vec::from_iter(resolved.errors().map(|error| error.correction.clone().unwrap_or_default()))
    };
    for (base_url, path, stripped) in [
        ("https://crm.example", "/deals?sort_key=age&api_key=$", "/deals?sort_key=age"),
        ("https://crm.example", "https://bob:$@crm.example/deals?appid=$", "https://crm.example/deals"),
        ("https://crm.example", "/ghp_$/deals?v=2", "//deals?v=2"),
        ("https://hooks.slack.com/", "/services/T1/B2/$", "/services/T1/B2/"),
    ] {
        let mut design = design("crm");
        design.settings[1].default = base_url.into();
        design.tools[0].request.path = path.replace('$', secret);
        assert_eq!(rejected(&design), [stripped]);
    }
    for (name, value) in [("appid", secret.to_owned()), ("q", format!("ghp_{secret}"))] {
        let mut design = design("crm");
        design.apis[0].query.push(Parameter { name: name.into(), value, setting: None });
        assert_eq!(rejected(&design), [""]);
    }

    let mut design = design("crm");
    design.tools[0].arguments = vec![Argument { name: "key".into(), required: true, ..Argument::default() }];
    design.tools[0].request.path = format!("/sheets/{secret}?key={{key}}");
    assert!(recipe(&design).resolve().is_ready() && recipe(&design).to_json().contains(&design.tools[0].request.path));
}

#[test]
fn a_credential_in_a_url_is_an_error_and_is_stored_nowhere() {
    for (given, stripped) in [
        ("https://bob:hunter2@crm.example/v1", "https://crm.example/v1"),
        ("https://bob:a/hunter2@crm.example:8443/v1", "https://crm.example:8443/v1"),
        ("https://hunter2@crm.example/@me", "https://crm.example/@me"),
        ("https://crm.example/v1?api_key=hunter2", "https://crm.example/v1"),
        ("https://crm.example/v1?v=2&sig=hunter2&to=a@b", "https://crm.example/v1?v=2&to=a@b"),
    ] {
        let mut design = design("crm");
        design.settings[1].default = given.into();
        let recipe = recipe(&design);
        let resolved = recipe.resolve();
        assert_eq!(Vec::from_iter(resolved.errors().map(|error| error.correction.as_deref())), [Some(stripped)]);
        let files = GeneratedProject::new(&resolved).files();
        assert!(files.iter().all(|(_, file)| !String::from_utf8_lossy(&file.contents).contains("hunter2")));
        let stored = Recipe::read(recipe.to_json().as_bytes()).unwrap();
        assert!(stored.resolve().is_ready() && stored.design.unwrap().settings[1].default == stripped);
    }
}
