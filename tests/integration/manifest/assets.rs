//! The icon and `manifests/`.

use toolsmith::files::Files;
use toolsmith::finding::{Change, Finding};
use toolsmith::manifest;

use super::{VALID, ending};

const SECRET: &str = "\
apiVersion: smarter.sh/v1
kind: Secret
metadata:
  name: demo_key
  description: The key
  version: 1.0.0
spec:
  config:
    value: ''
";

fn assets(manifest: &str, path: &str, contents: &str) -> Vec<Finding> {
    let files = Files::from_iter([("demo/__init__.py", ""), (path, contents)]);
    manifest::assets(&files, &manifest::read(manifest.as_bytes()).0)
}

fn rules(path: &str, contents: &str) -> Vec<String> {
    assets(VALID, path, contents).into_iter().map(|finding| finding.rule.to_string()).collect()
}

#[test]
fn an_icon_in_another_place_is_pointed_out() {
    let help = &assets(&ending("icon = 'demo/static/Icon.svg'"), "demo/static/icon.svg", "")[0].help;
    assert!(help.contains("`static/icon.svg`"), "{help}");
    assert_eq!(assets(&ending("icon = './static/icon.svg'"), "demo/static/icon.svg", ""), []);
}

#[test]
fn what_pyyaml_or_json_reads_is_taken() {
    for text in [
        format!("\u{feff}---\n{}", SECRET.replace('\n', "\r\n")),
        SECRET.replace("The key", "\"The\nkey\"# c\n  tags: [\n  a,\n]"),
        SECRET.replace("The key", "|\n    a\tb\n  # c\td"),
        SECRET.replace("  version:", "  <<:\n    version:"),
        "{\n\t\"apiVersion\": \"smarter.sh/v1\", \"kind\": \"A\", \"spec\": {},\n\t\"metadata\": {\"name\": \"a\", \"description\": \"\", \"version\": \"1.0.0\"}\n}".into(),
    ] {
        assert_eq!(rules("demo/manifests/a.yaml", &text), [""; 0], "{text}");
    }
}

#[test]
fn what_pyyaml_refuses_breaks_the_install() {
    let values =
        ["a: b", "\"open", "[open", "{{ name }}", "a\tb", "!important", "*star", "2026-02-30", "[a?b]", "a\n---\nb"];
    for value in values {
        assert_eq!(
            rules("demo/manifests/A.YML", &SECRET.replace("The key", value)),
            ["resource-unreadable"],
            "{value}"
        );
    }
    for text in ["", "- a", &SECRET.replace("  name: demo_key\n", ""), &SECRET.replace("/v1", "/v2")] {
        assert_eq!(rules("demo/manifests/a.json", text), ["resource-incomplete"], "{text}");
    }
    for path in ["demo/manifests/old/a.yaml", "demo/manifests/README.md", "manifests/a.yaml"] {
        assert_eq!(rules(path, "a: b: c"), [""; 0]);
    }
}

#[test]
fn aliases_do_not_multiply() {
    let level = |n: usize| format!("l{n}: &l{n} {{<<: [*l{0}, *l{0}], a: [*l{0}, *l{0}]}}\n", n - 1);
    let text = format!("l0: &l0 {{a: 1}}\n{}<<: *l999\n{SECRET}", (1..1000).map(level).collect::<String>());
    assert_eq!(rules("demo/manifests/a.yaml", &text), [""; 0]);
}

#[test]
fn a_resources_version_is_a_semantic_one_in_a_string() {
    let with = |version: &str| SECRET.replace("1.0.0", version);
    for version in ["0.1.0", "'10.20.30'", "1.0.0-rc.1+build.05", "!!str 1.0.0-x-y"] {
        assert_eq!(rules("demo/manifests/a.yaml", &with(version)), [""; 0], "{version}");
    }
    for (version, meant) in [
        ("1.10", Some("\"1.10.0\"")),
        ("1", Some("\"1.0.0\"")),
        ("'1.0'", Some("\"1.0.0\"")),
        ("v1.2.3", Some("\"1.2.3\"")),
        ("1.0.0rc1", None),
        ("01.0.0", None),
        ("1.0.0-01", None),
        ("1.0.0.0", None),
        ("2026-01-02", None),
        ("latest", None),
        ("''", None),
        ("[1]", None),
    ] {
        let mut text = with(version);
        let [finding] = &assets(VALID, "demo/manifests/a.yaml", &text)[..] else { panic!("not one for {version}") };
        assert_eq!(finding.rule.as_str(), "resource-metadata");
        if let Some(Change::Text { replacements, .. }) = finding.edit.as_ref().map(|edit| &edit.change) {
            text.replace_range(replacements[0].span.clone(), &replacements[0].text);
        }
        assert_eq!(text, with(meant.unwrap_or(version)));
    }
}

#[test]
fn a_resources_name_has_at_most_50_characters() {
    let named = |name: &str| rules("demo/manifests/a.yaml", &SECRET.replace("demo_key", name));
    assert_eq!(named(&"é".repeat(50)), [""; 0]);
    assert_eq!(named(&"a".repeat(51)), ["resource-metadata"]);
    assert_eq!(named("2026"), ["resource-metadata"]);
}
