//! What the template gives. After changing it, review the snapshots with `cargo insta review`.

use toolsmith::check::{self, Options, Verdict};
use toolsmith::generate::{GeneratedProject, RECIPE_PATH, ToolsmithRelease};
use toolsmith::recipe::{Key, Recipe};

fn recipe(starter: &str) -> Recipe {
    let answers = [
        (Key::ExtensionName, "Tide Times"),
        (Key::Description, "Gives the next high and low tides at a harbor."),
        (Key::Starter, starter),
        (Key::AuthorName, "Pat Example"),
        (Key::AuthorEmail, "pat@example.org"),
        (Key::GithubOwner, "pat"),
        (Key::License, "MIT"),
    ];
    Recipe { answers: answers.map(|(key, text)| (key, text.into())).into(), design: None }
}

fn tide_times() -> Recipe {
    Recipe::read(include_bytes!("../../docs/tide-times.json")).unwrap()
}

/// Every path, and the text of each file that the answers change. The others are in the template as they are.
fn listing(recipe: &Recipe) -> String {
    let files = GeneratedProject::new(&recipe.resolve()).files();
    let mut other = Recipe::default();
    other.set(Key::Starter, "custom");
    let other = GeneratedProject::new(&other.resolve()).files();
    let section = |(path, file): (&str, _)| {
        let text = if other.get(path) == Some(file) || path == RECIPE_PATH { "" } else { files.text(path).unwrap() };
        format!("==> {path}{}\n{text}", if file.executable { " (executable)" } else { "" })
    };
    files.iter().map(section).collect()
}

#[test]
fn web_api() {
    insta::assert_snapshot!(listing(&recipe("web-api")));
}

#[test]
fn pure_function() {
    insta::assert_snapshot!(listing(&recipe("pure-function")));
}

#[test]
fn designed() {
    insta::assert_snapshot!(listing(&tide_times()));
}

#[test]
fn the_minimal_layout_is_small_and_has_the_same_extension() {
    for full in [recipe("web-api"), recipe("pure-function"), tide_times()] {
        let mut minimal = full.clone();
        minimal.set(Key::Layout, "minimal");
        let [full, minimal] = [full, minimal].map(|recipe| GeneratedProject::new(&recipe.resolve()).files());
        let hooks = ["tide_times/lifecycle.py", "tests/test_lifecycle.py"];
        assert!(minimal.paths().filter(|path| !hooks.contains(path)).count() <= 30);
        let is_code = |path: &str| path.starts_with("tide_times/") || path.starts_with("tests/");
        let code = full.iter().filter(|(path, _)| is_code(path) && *path != "tests/test_client.py");
        code.for_each(|(path, file)| assert_eq!(minimal.get(path), Some(file), "{path}"));
    }
}

#[test]
fn a_recipe_without_a_layout_gives_the_full_one() {
    let stored = Recipe::read(br#"{"format": 1, "answers": {"license": "MIT"}}"#).unwrap().resolve();
    assert!(GeneratedProject::new(&stored).file(".github/workflows/release.yml").is_some());
    assert!(!stored.recipe().to_json().contains("layout"));
}

#[test]
fn a_download_passes_the_check() {
    for (starter, layout, license) in
        [("web-api", "full", "MIT"), ("pure-function", "full", "MIT"), ("web-api", "minimal", "Proprietary")]
    {
        let mut recipe = recipe(starter);
        recipe.set(Key::Layout, layout);
        recipe.set(Key::License, license);
        let zip = GeneratedProject::new(&recipe.resolve()).zip();
        let report = check::archive(&zip, &Options::default(), &mut |_| {}).report;
        assert_eq!((report.verdict, report.findings), (Verdict::Valid, vec![]));
    }
}

#[test]
fn the_same_answers_give_the_same_bytes_however_they_were_typed() {
    let mut retyped = recipe("web-api");
    retyped.set(Key::ExtensionSlug, "tide-times");
    retyped.set(Key::Timeout, "030");
    retyped.reset(Key::Starter);
    assert_eq!(
        GeneratedProject::new(&retyped.resolve()).zip(),
        GeneratedProject::new(&recipe("web-api").resolve()).zip()
    );
}

#[test]
fn a_project_can_be_made_again_from_its_own_recipe() {
    for starter in ["web-api", "custom"] {
        let files = GeneratedProject::new(&recipe(starter).resolve()).files();
        let reopened = Recipe::read(files.bytes(RECIPE_PATH).unwrap()).unwrap();
        assert_eq!(GeneratedProject::new(&reopened.resolve()).files(), files);
    }
}

#[test]
fn one_file_is_the_same_as_in_the_whole() {
    let resolved = recipe("pure-function").resolve();
    let project = GeneratedProject::new(&resolved);
    let files = project.files();
    assert!(project.paths().eq(files.paths()));
    assert!(project.paths().all(|path| project.file(path).as_ref() == files.get(path)));
}

#[test]
fn only_a_build_that_knows_its_release_pins_the_action_and_the_hook() {
    let resolved = recipe("web-api").resolve();
    let release = ToolsmithRelease { repository: "lee/smith", tag: "v2.1.0" };
    let [plain, pinned] = [None, Some(release)].map(|release| GeneratedProject::pinning(&resolved, release).files());
    let changed = pinned.iter().filter(|(path, file)| plain.get(path) != Some(file)).map(|(path, _)| path);
    let changed = changed.filter(|path| *path != RECIPE_PATH);
    let [workflow, hooks, readme] = Vec::from_iter(changed)[..] else { panic!("three files should differ") };
    assert!(pinned.text(workflow).unwrap().ends_with("      - uses: \"lee/smith@v2.1.0\"\n"));
    assert!(pinned.text(hooks).unwrap().contains("  - repo: https://github.com/lee/smith\n    rev: v2.1.0\n"));
    assert!(pinned.text(readme).unwrap().contains("needs Rust"));
    assert!(![workflow, hooks, readme].iter().any(|path| plain.text(path).unwrap().contains("toolsmith")));
}
