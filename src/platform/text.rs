//! Text as Smarter's Python reads it: the `str` methods that differ from Rust's, and TOML strings.

/// Python's `str.isspace`, which also counts the four ASCII separators.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

/// Python's `str.title`. `None` for the few letters whose title case is not their upper case.
pub fn title(text: &str) -> Option<String> {
    let (mut titled, mut is_inside_word) = (String::new(), false);
    for character in text.chars() {
        if (!is_inside_word && character.to_uppercase().len() > 1)
            || matches!(character, 'Σ' | 'Ǆ'..='ǌ' | 'Ǳ'..='ǳ' | 'ა'..='ჿ')
        {
            return None;
        }
        if is_inside_word {
            titled.extend(character.to_lowercase())
        } else {
            titled.extend(character.to_uppercase())
        }
        is_inside_word = character.is_lowercase() || character.is_uppercase();
    }
    Some(titled)
}

/// A quoted TOML string. JSON's escapes are all valid there, and TOML also needs DEL escaped.
pub fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007F")
}
