#![no_main]

use toolsmith::generate::Project;
use toolsmith::recipe::{Design, Recipe, import};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(imported) = import::read(bytes) else { return };
    let mut recipe = Recipe::default();
    recipe.set_design(Design { tools: imported.tools, ..Design::default() });
    let resolved = recipe.resolve();
    assert!(resolved.is_ready(), "{:?}", resolved.problems);
    Project::new(&resolved).file(&format!("{}/tools.py", resolved.answer(toolsmith::recipe::Key::PackageName).value));
});
