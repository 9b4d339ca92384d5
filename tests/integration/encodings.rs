//! A file gives the same result however it was saved. Python modules and updates have such a test of their own.

use toolsmith::recipe::{ReadError, Recipe};
use toolsmith::workbench::SavedCalls;

use crate::support::{WAYS_TO_SAVE, import};

#[test]
fn documents_and_definitions_give_the_same_tools() {
    let definitions =
        ["[\n{\"name\": \"tides\", \"description\": \"Marées 🌊\"}\n]\n", "name: tides\ninput_schema: {}\n"];
    for text in
        [include_str!("../openapi/library.yaml"), include_str!("../openapi/harbor.json")].iter().chain(&definitions)
    {
        let expected = import(text.as_bytes(), "").unwrap();
        for save in WAYS_TO_SAVE {
            assert_eq!(import(&save(text), "").as_ref(), Ok(&expected));
        }
    }
}

#[test]
fn a_recipe_and_saved_calls_read_the_same() {
    let recipe = include_str!("../../docs/tide-times.json");
    let calls = "[\n{\"name\": \"Marées\", \"tool\": \"a:B\", \"arguments\": \"{}\"}\n]\n";
    for save in WAYS_TO_SAVE {
        assert_eq!(Recipe::read(&save(recipe)).unwrap(), Recipe::read(recipe.as_bytes()).unwrap());
        assert_eq!(SavedCalls::read(Some(&save(calls))).unwrap().0[0].name, "Marées");
    }
}

#[test]
fn another_encoding_is_refused_and_not_guessed() {
    let utf32 = "\u{feff}{}".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
    for bytes in [b"{\"\xe9\": 1}".to_vec(), b"\xff\xfe{".to_vec(), utf32] {
        assert_eq!(Recipe::read(&bytes), Err(ReadError::NotUtf8));
        assert!(import(&bytes, "").unwrap_err().to_string().contains("not UTF-8"));
        assert!(SavedCalls::read(Some(&bytes)).unwrap_err().to_string().contains("not UTF-8"));
    }
}
