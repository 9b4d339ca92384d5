#![no_main]

use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::Recipe;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = str::from_utf8(bytes).map(Recipe::from_link);
    // A link is compressed, so random changes to one never reach the JSON in it.
    let Ok(recipe) = Recipe::read(bytes) else { return };
    let resolved = Recipe::from_link(&recipe.to_link()).expect("our own link opens").resolve();
    let files = GeneratedProject::new(&resolved).files();
    if resolved.is_ready() {
        toolsmith_fuzz::assert_not_invalid(&files);
    }
});
