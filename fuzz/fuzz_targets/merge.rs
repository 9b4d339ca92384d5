#![no_main]

use std::sync::LazyLock;

use toolsmith::files::Files;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::design::{Api, Design, Tool, Work};
use toolsmith::recipe::{Key, Recipe};
use toolsmith::update::{ExistingProject, Resolutions};

const PATHS: [&str; 5] =
    ["pyproject.toml", "my_extension/tools.py", "my_extension/services.py", "tests/test_tools.py", "README.md"];
const MARKER: &str = "# the author's own line\n";

static GENERATED: LazyLock<Files> = LazyLock::new(|| GeneratedProject::new(&Recipe::default().resolve()).files());

// The first four bytes choose a file, a change, and the lines that the rest of the input replaces.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [file, change, start, length, typed @ ..] = bytes else { return };
    let mut files = GENERATED.clone();
    let path = PATHS[usize::from(*file) % PATHS.len()];
    let mut lines: Vec<&[u8]> = files.bytes(path).unwrap().split_inclusive(|&byte| byte == b'\n').collect();
    let start = usize::from(*start).min(lines.len());
    lines.splice(start..(start + usize::from(*length)).min(lines.len()), [MARKER.as_bytes(), typed]);
    files.insert(path, lines.concat());

    let Ok(project) = ExistingProject::open(&files) else { return };
    let resolved = changed(project.recipe.clone(), *change).resolve();
    let Ok(update) = project.update(&files, &resolved, &Resolutions::new()) else { return };
    update.apply(&mut files);
    assert!(files.iter().any(|(_, file)| String::from_utf8_lossy(&file.contents).contains(MARKER.trim_end())));

    // A conflict leaves the author's manifest as it was, and the next update follows that.
    if !update.conflicts.is_empty() {
        return;
    }
    let Ok(project) = ExistingProject::open(&files) else { return };
    let again = project.update(&files, &project.recipe.resolve(), &Resolutions::new()).unwrap();
    assert_eq!(again.patch(), "");
});

fn changed(mut recipe: Recipe, change: u8) -> Recipe {
    match change % 4 {
        0 => recipe.set(Key::ExtensionName, "Tides"),
        1 => recipe.set(Key::Starter, "pure-function"),
        2 => recipe.set(Key::Timeout, "60"),
        _ => {
            let mut design = Design::clone(&recipe.resolve().design);
            let mut tool = Tool { description: "Gives tides.".into(), work: Work::Api, ..Tool::beside(&design.tools) };
            tool.request.api = Some(design.add_api(Api::default(), "https://tides.example"));
            design.tools.push(tool);
            recipe.set_design(design);
        }
    }
    recipe
}
