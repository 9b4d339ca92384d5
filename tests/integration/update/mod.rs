//! Merging a change of recipe with the author's edits.

#[cfg(feature = "cli")]
mod command;
mod merging;
mod origins;
mod sequences;

use toolsmith::check::{self, Options, Verdict};
use toolsmith::files::Files;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::design::{Api, Argument, Auth, Design, Tool, Work};
use toolsmith::recipe::{Key, Recipe};
use toolsmith::update::{ExistingProject, Resolutions, Update};

use crate::support;

const TOOLS: &str = "tide_times/tools.py";
const MANIFEST: &str = "pyproject.toml";

fn generated(starter: &str) -> Files {
    let mut recipe = Recipe::default();
    recipe.set(Key::ExtensionName, "Tide Times");
    recipe.set(Key::Description, "Gives the next tides at a harbor.");
    recipe.set(Key::Starter, starter);
    GeneratedProject::new(&recipe.resolve()).files()
}

fn first_release() -> Files {
    support::check_zip(include_bytes!("../../fixtures/first-release.zip")).files
}

fn foreign() -> Files {
    macro_rules! files {
        ($($path:literal),+) => { Files::from_iter([$(($path, include_str!(concat!("../../fixtures/foreign/", $path)))),+]) };
    }
    files!(
        "Makefile",
        "pyproject.toml",
        "harbor_news/__init__.py",
        "harbor_news/services.py",
        "harbor_news/tools.py",
        "scripts/package.py",
        "tests/__init__.py",
        "tests/test_tools.py"
    )
}

#[track_caller]
fn edit(files: &mut Files, path: &str, old: &str, new: &str) {
    let text = files.text(path).unwrap();
    assert!(text.contains(old), "{path} has no {old:?}");
    files.insert(path, text.replacen(old, new, 1));
}

fn append(files: &mut Files, path: &str, text: &str) {
    files.insert(path, format!("{}{text}", files.text(path).unwrap()));
}

fn answer(key: Key, text: &str) -> impl Fn(&mut Recipe) {
    move |recipe| recipe.set(key, text)
}

fn add_tool(name: &str, work: Work) -> impl Fn(&mut Recipe) {
    move |recipe| {
        let mut design = Design::clone(&recipe.resolve().design);
        let mut tool = Tool { name: name.into(), description: format!("Does {name}."), work, ..Tool::default() };
        tool.arguments.push(Argument { description: "The day.".into(), ..Argument::beside(&[]) });
        if work == Work::Api {
            let api = Api { name: name.into(), auth: Auth::Bearer, ..Api::default() };
            tool.request.api = Some(design.add_api(api, &format!("https://{}.example.com", name.replace('_', "-"))));
        }
        design.tools.push(tool);
        recipe.set_design(design);
    }
}

fn plan(files: &Files, change: impl Fn(&mut Recipe), resolutions: &Resolutions) -> Update {
    let project = ExistingProject::open(files).unwrap();
    let mut recipe = project.recipe.clone();
    change(&mut recipe);
    let resolved = recipe.resolve();
    assert!(resolved.is_ready(), "{:?}", resolved.problems);
    project.update(files, &resolved, resolutions).unwrap()
}

/// Applies a change that must merge cleanly, leave the project valid, and leave nothing for a second update to do.
#[track_caller]
fn update(files: &mut Files, change: impl Fn(&mut Recipe)) -> Update {
    let update = plan(files, change, &Resolutions::new());
    assert_eq!((&update.conflicts, &update.regressions), (&Vec::new(), &Vec::new()));
    update.apply(files);
    let report = check::project(files, &Options::default());
    assert_eq!(report.verdict, Verdict::Valid, "{}", report.to_markdown());
    assert_eq!(plan(files, |_| (), &Resolutions::new()).patch(), "");
    update
}

fn tool_names(files: &Files) -> Vec<String> {
    check::project(files, &Options::default()).tools.into_iter().flatten().filter_map(|tool| tool.name).collect()
}

#[track_caller]
fn assert_has(files: &Files, path: &str, text: &str) {
    let whole = files.text(path).unwrap_or_else(|| panic!("there is no {path}"));
    assert!(whole.contains(text), "{path} has no {text:?}:\n{whole}");
}
