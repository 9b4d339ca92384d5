//! One cause gives one finding, which names it and hides no other.

use toolsmith::manifest;
use toolsmith::platform::Platform;

use super::{VALID, ending, findings, project, rules};

#[track_caller]
fn assert_one(text: &str, marked: &str, words: &str) {
    let [finding] = &findings(text)[..] else { panic!("not one finding: {:#?}", findings(text)) };
    assert_eq!(&text[finding.span.clone().unwrap()], marked);
    assert!(format!("{} {}", finding.message, finding.help).contains(words), "{finding:#?}");
}

#[test]
fn everyday_mistakes_name_their_cause() {
    assert_one(&format!("\u{feff}{VALID}"), "\u{feff}", "plain UTF-8");
    assert_one(&project("authors = [{ name = 'Pat', }]"), ",", "TOML 1.1");
    assert_one(&VALID.replace("slug = \"demo\"", "slug = “demo”"), "“", "straight quotes");
    assert_one(&ending("[tool.smarter.settings]\nname = 'a'"), "[tool.smarter.settings]", "[[tool.smarter.settings]]");
    assert_one(&ending("timeOut = 30"), "timeOut", "`timeout`");
    assert_one(&VALID.replace("[tool.", "[tools."), "[tools.smarter]", "`[tool.smarter]`");
    assert_one(&ending("settings = [{ name = 'a', type = 'bool' }]"), "'bool'", "`boolean`");
    assert_one(&ending("[[tool.smarter.settings]]\nname = 'a'\ntimeout = 30"), "timeout", "under `[tool.smarter]`");
    assert_one(&ending("requires-smarter = '>=0.27,<1.0'"), "'>=0.27,<1.0'", "excludes Smarter 1.0.2");
    assert_one(&project("dependencies = ['sklearn']"), "'sklearn'", "never installs");
    assert_one(&project("dependencies = ['yaml']"), "'yaml'", "`pyyaml`");
}

#[test]
fn a_syntax_error_is_explained_where_it_is() {
    assert_one(&VALID.replace("Hello\"]", "Hello\"\ntimeout = 30"), "[", "never closed");
    assert_one(&VALID.replace("slug = \"demo\"", "slug = \"demo"), "\"", "no closing quote");
    assert_one(&VALID.replace("slug = ", "slug: "), "slug: \"demo\"", "rather than `:`");
    assert_one(&VALID.replace("[tool.smarter]", "[tool.smarter"), "[", "never closed");
    assert_one(&VALID.replace("Hello\"]", "Hello\"\n  \"demo:B\"]"), "\"demo:B\"", "comma is missing");
    assert_one(&ending("timeout =\n"), "timeout =", "no value");
    assert_one(&ending("<<<<<<< HEAD\n"), "<<<<<<< HEAD", "Git merge");
    assert_one(&project(r#"description = "In C:\Users""#), "\\U", "single quotes");
}

#[test]
fn text_in_another_encoding_is_placed_and_the_rest_is_checked() {
    let bytes = [b"# J\xf6rg\n", ending("timeout = 0").as_bytes()].concat();
    assert_eq!(rules(&bytes), ["manifest-not-utf8", "timeout-out-of-range"]);
    assert_eq!(findings(&bytes)[0].span, Some(3..4));
}

#[test]
fn every_problem_is_reported_at_once() {
    let text = "\u{feff}[project]\nname = demo\nversion = '1.x'\nrequires-python = '<3'\ndependencies = ['zzq', 'a b']\n\
                [tools.smarter]\nslug = “My Demo”\npackage = 'demo'\ntools = ['demo:A', 'other:B']\ntimeOut = 600\n";
    let expected = [
        "manifest-byte-order-mark",
        "toml-syntax",
        "invalid-version",
        "invalid-dependency",
        "misspelt-table",
        "curly-quotes",
        "invalid-slug",
        "invalid-entry-point",
        "unknown-key",
        "timeout-out-of-range",
        "python-excluded",
        "library-missing",
    ];
    assert_eq!(rules(text), expected);
    let (manifest, _) = manifest::read(text.as_bytes());
    assert_eq!((manifest.package.unwrap().value.as_str(), manifest.tools[0].class.as_str()), ("demo", "A"));
}

#[test]
fn what_smarter_passes_over_is_advice_and_has_no_effect() {
    for text in
        [project("timeout = 600"), project("dependecies = ['zzq']"), ending("[[tools.smarter.settings]]\nname = 1")]
    {
        assert_eq!(rules(&text), ["ignored-key"]);
        let (manifest, _) = manifest::read(text.as_bytes());
        assert_eq!((manifest.timeout, manifest.dependencies.len(), manifest.settings.len()), (Some(30), 0, 0));
    }
}

#[test]
fn the_display_name_is_the_slug_in_pythons_title_case() {
    let (manifest, _) = manifest::read(VALID.replace("slug = \"demo", "slug = \"web3d-2go").as_bytes());
    assert_eq!(manifest.display_name.as_deref(), Some("Web3D 2Go"));
}

#[test]
fn a_users_own_libraries_decide() {
    let (manifest, _) = manifest::read(project("dependencies = ['zzq>=2', 'requests', 'local>=1']").as_bytes());
    let platform = Platform::with(None, Some("zzq==1.9\nlocal @ file:///local")).unwrap();
    let rules: Vec<_> =
        manifest::compatibility(&manifest, &platform).into_iter().map(|found| found.rule.to_string()).collect();
    assert_eq!(rules, ["library-version", "library-missing", "dependency-unsettled"]);
}

#[test]
fn a_list_that_leaves_something_open_refuses_nothing() {
    for (dependency, list, expected) in [
        ("zzq>=1", "# Editable install with no version control (zzq==1.2)\n-e /src/zzq", None),
        ("zzq>=2", "zzq==1 ; python_version < '3.12'\nzzq==2 ; python_version >= '3.12'", None),
        ("zzq", "zzq===2004d", None),
        ("zzq>=1", "zzq===2004d", Some("dependency-unsettled")),
        ("zzq>=2", "zzq==1\nzzq==2", Some("dependency-unsettled")),
        ("zzq", "six==1.17.0\n-e file:///src/checkout", Some("dependency-unsettled")),
        ("zzq", "zzq==1 ; platform_machine == 'aarch64'", Some("dependency-unsettled")),
        ("pip", "six==1.17.0", Some("dependency-unsettled")),
        ("zzq", "six==1.17.0\nzzq==1 ; sys_platform == 'win32'", Some("library-missing")),
    ] {
        let (manifest, _) = manifest::read(project(&format!("dependencies = ['{dependency}']")).as_bytes());
        let found = manifest::compatibility(&manifest, &Platform::with(None, Some(list)).unwrap());
        assert_eq!(found.first().map(|finding| finding.rule.as_str()), expected, "{dependency} with {list}");
    }
}

#[test]
fn an_empty_lifecycle_is_none() {
    let (manifest, findings) = manifest::read(ending("lifecycle = ''").as_bytes());
    assert_eq!((manifest.lifecycle, findings), (None, Vec::new()));
    assert_one(&ending("lifecycle = ' '"), "' '", "module:Class");
}

#[test]
fn a_key_that_the_registry_cannot_read_is_renamed() {
    let text = ending("display_name = 'Demo'\nrequires_smarter = '>=0.48'\n");
    assert_eq!(rules(&text), ["underscore-key"; 2]);
    assert_eq!(super::repaired(text), ending("display-name = 'Demo'\nrequires-smarter = '>=0.48'\n").as_bytes());
    assert_eq!(rules(ending("display_name = 'A'\ndisplay-name = 'B'")), ["unknown-key"]);
}

#[test]
fn a_default_url_should_not_be_the_servers_own() {
    let with = |url: &str| rules(ending(&format!("settings = [{{ name = 'a', type = 'url', default = '{url}' }}]")));
    for host in
        ["localhost", "LOCALHOST:8000/v1", "127.0.0.1:5000", "127.8.0.1", "[::1]:80", "0.0.0.0", "api.localhost?a"]
    {
        assert_eq!(with(&format!("http://{host}")), ["loopback-default"], "{host}");
    }
    for host in ["localhost.example.com", "example.com/localhost", "localhost@example.com", "10.0.0.1"] {
        assert_eq!(with(&format!("https://{host}")), [""; 0], "{host}");
    }
}
