//! The questions: what follows from what, and what each wrong answer is told.

use toolsmith::recipe::{Key, Problem, QUESTIONS, Recipe, Resolved, Severity};

fn resolve(answers: &[(Key, &str)]) -> Resolved {
    let answers = answers.iter().map(|&(key, text)| (key, text.into())).collect();
    Recipe { answers, design: None }.resolve()
}

fn problem(resolved: &Resolved, key: Key) -> &Problem {
    resolved.problems_at(key).next().unwrap_or_else(|| panic!("no problem at {key:?}"))
}

#[test]
fn the_table_is_in_order_and_its_defaults_are_those_derived() {
    let resolved = resolve(&[]);
    assert!(resolved.is_ready());
    for (index, question) in QUESTIONS.iter().enumerate() {
        assert_eq!(question.key as usize, index);
        assert_eq!(resolved.value(question.key), question.default);
        assert!(question.follows.is_none_or(|leader| leader < question.key));
    }
}

#[test]
fn valid_names_follow_from_any_name() {
    let long = "The International Shipping Cost and Delivery Time Estimator!";
    for (name, expected) in [
        ("Reading Time", "reading-time reading_time reading_time ReadingTime"),
        ("S3 Lookup", "s3-lookup s3_lookup s3_lookup S3Lookup"),
        ("Café Finder", "cafe-finder cafe_finder cafe_finder CafeFinder"),
        ("Cafe\u{301} Straße", "cafe-strasse cafe_strasse cafe_strasse CafeStrasse"),
        ("3D Printer", "my-3d-printer my_3d_printer my_3d_printer My3dPrinter"),
        ("Bob's Tool", "bobs-tool bobs_tool bobs_tool BobsTool"),
        ("Q&A", "q-and-a q_and_a q_and_a QAndA"),
        ("Node.js Docs", "node-js-docs node_js_docs node_js_docs NodeJsDocs"),
        ("a  b", "a-b a_b a_b AB"),
        ("Calendar", "calendar calendar_extension calendar Calendar"),
        ("Class", "class class_extension class Class"),
        ("Requests", "requests requests_extension requests Requests"),
        ("Tests", "tests tests_extension tests Tests"),
        ("Field", "field field field FieldTool"),
        ("None", "none none none NoneTool"),
        ("Service Error", "service-error service_error service_error ServiceErrorTool"),
    ] {
        let resolved = resolve(&[(Key::ExtensionName, name)]);
        let derived =
            [Key::ExtensionSlug, Key::PackageName, Key::ToolName, Key::ToolClass].map(|key| resolved.value(key));
        assert_eq!(derived.join(" "), expected);
        assert!(resolved.is_ready(), "{name}");
    }
    assert_eq!(resolve(&[(Key::ExtensionName, long)]).value(Key::ExtensionSlug), "the-international-shipping-cost");
    assert_eq!(resolve(&[(Key::ToolName, "get_URL")]).value(Key::ToolClass), "GetUrl");
}

#[test]
fn an_answer_follows_until_it_is_set_and_again_after_a_reset() {
    let mut recipe = Recipe::default();
    recipe.set(Key::PackageName, "tides");
    recipe.set(Key::ExtensionName, "Tide Times");
    assert_eq!(recipe.resolve().value(Key::ToolClass), "Tides");
    recipe.reset(Key::PackageName);
    assert_eq!(recipe.resolve().value(Key::ToolClass), "TideTimes");
}

#[test]
fn a_name_without_latin_letters_asks_for_a_slug() {
    let resolved = resolve(&[(Key::ExtensionName, "天气")]);
    assert_eq!(resolved.errors().map(|error| error.field.to_string()).collect::<Vec<_>>(), ["extension_slug"]);
    assert!(resolve(&[(Key::ExtensionName, "天气"), (Key::ExtensionSlug, "tianqi")]).is_ready());
}

#[test]
fn text_is_tidied_and_kept_as_typed() {
    for (key, typed, value) in [
        (Key::Description, " One\r\ntwo\u{a0}th\u{200b}ree\u{feff} ", "One two three"),
        (Key::AuthorName, "Pat \"Doc\" O'Neil 👩\u{200d}🔬", "Pat \"Doc\" O'Neil 👩\u{200d}🔬"),
        (Key::Timeout, "030", "30"),
        (Key::CacheTtl, "007", "7"),
        (Key::GithubOwner, "@pat", "pat"),
        (Key::GithubOwner, "https://github.com/pat", "pat"),
        (Key::GithubOwner, "git@github.com:Pat/tides.git", "Pat"),
        (Key::License, "mit", "MIT"),
    ] {
        let resolved = resolve(&[(key, typed)]);
        assert_eq!((resolved.value(key), resolved.answer(key).text.as_str()), (value, typed));
        assert!(resolved.is_ready(), "{typed}");
    }
}

#[test]
fn a_wrong_answer_has_one_error_with_its_correction() {
    for (key, typed, correction) in [
        (Key::ExtensionName, " ", None),
        (Key::ExtensionSlug, "Bad Slug", Some("bad-slug")),
        (Key::PackageName, "calendar", Some("calendar_extension")),
        (Key::PackageName, "café", Some("cafe")),
        (Key::RepositoryName, "https://github.com/pat/tides.git", Some("tides")),
        (Key::RepositoryName, "../up", Some("up")),
        (Key::Description, "", None),
        (Key::ToolName, "get-weather", Some("get_weather")),
        (Key::ToolClass, "JsonValue", Some("JsonValueTool")),
        (Key::CacheTtl, "²", Some("0")),
        (Key::Timeout, "600", Some("300")),
        (Key::Timeout, "1.5", Some("2")),
        (Key::Timeout, "", Some("30")),
        (Key::RequiresSmarter, "0.27", Some(">=0.27")),
        (Key::RequiresSmarter, "^0.27", Some(">=0.27")),
        (Key::RequiresSmarter, ">=0.48.4,<1.0", Some(">=0.48.4")),
        (Key::AuthorEmail, "Pat <pat@example.org>", Some("pat@example.org")),
        (Key::PublisherId, "Pat_1", Some("pat-1")),
        (Key::License, "Apache 2", Some("Apache-2.0")),
    ] {
        let resolved = resolve(&[(key, typed)]);
        assert_eq!(resolved.errors().collect::<Vec<_>>(), [problem(&resolved, key)], "{typed}");
        assert_eq!(problem(&resolved, key).correction.as_deref(), correction, "{typed}");
    }
}

#[test]
fn notes_tell_of_a_listed_slug_and_a_cut_name() {
    assert_eq!(problem(&resolve(&[(Key::ExtensionSlug, "weather")]), Key::ExtensionSlug).severity, Severity::Note);
    let long = resolve(&[(Key::ExtensionName, "International Shipping Estimator")]);
    assert!(
        problem(&long, Key::ToolName)
            .message
            .contains("ext_international_shipping_estimator_international_shippi_273510")
    );
    assert!(long.is_ready());
}

#[test]
fn every_value_and_correction_is_itself_accepted() {
    const PIECES: [&str; 18] = [
        "a",
        "Z",
        "9",
        "_",
        "-",
        " ",
        ".",
        "é",
        "天",
        "@",
        "/",
        "con",
        "Error",
        ">=",
        "0.27",
        "class",
        "İ",
        "abcdefghijklmnopqrstuvw",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let key = QUESTIONS[random.usize(..QUESTIONS.len())].key;
        let typed: String = (0..random.usize(..7)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        let resolved = resolve(&[(key, &typed)]);
        let again = resolve(&QUESTIONS.each_ref().map(|question| (question.key, resolved.value(question.key))));
        assert_eq!(again.errors().next(), None, "{key:?} = {typed:?}");
    }
}
