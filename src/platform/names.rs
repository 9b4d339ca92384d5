//! The rules for names, shared by the form and the checker.

use super::limits;
use crate::files::sha256;

pub const KEYWORDS: [&str; 35] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
    "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
    "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
];

/// Slugs that the registry is known to list.
pub(crate) const LISTED_SLUGS: [&str; 3] = ["calculator", "date-calculator", "weather"];

/// The `apiVersion` of a resource in `manifests/`.
pub(crate) const API_VERSION: &str = "smarter.sh/v1";

/// The members of a Pydantic model that a field cannot replace.
const PYDANTIC_NAMES: [&str; 8] = [
    "model_config",
    "model_extra",
    "model_fields_set",
    "model_dump",
    "model_dump_json",
    "model_validate",
    "model_validate_json",
    "model_validate_strings",
];

/// Whether `name` is one of `names`, which have single spaces between them.
pub(crate) fn is_among(names: &str, name: &str) -> bool {
    // Splitting the text instead would start a search for each short name.
    names.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == name.as_bytes())
}

pub fn is_keyword(name: &str) -> bool {
    KEYWORDS.contains(&name)
}

/// Like `__init__`.
pub(crate) fn is_dunder(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__")
}

/// Python's `str.isidentifier`.
pub(crate) fn is_identifier(name: &str) -> bool {
    let mut characters = name.chars();
    characters.next().is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
        && characters.all(unicode_ident::is_xid_continue)
}

/// Words of lowercase letters and digits joined by single hyphens, starting with a letter. The length is checked separately.
pub fn has_slug_shape(slug: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit());
    slug.starts_with(|first: char| first.is_ascii_lowercase()) && slug.split('-').all(is_word)
}

pub(crate) fn is_slug(slug: &str) -> bool {
    has_slug_shape(slug) && slug.len() <= limits::SLUG_LENGTH
}

pub(crate) fn is_tool_name(name: &str) -> bool {
    name.len() <= limits::TOOL_NAME_LENGTH
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}

pub(crate) fn is_switch_name(name: &str) -> bool {
    name.len() <= limits::SWITCH_NAME_LENGTH
        && name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'_')
}

/// Smarter installs a setting of such a name, and then cannot build the model that holds the settings.
pub(crate) fn breaks_settings(name: &str) -> bool {
    name.starts_with('_') || PYDANTIC_NAMES.contains(&name)
}

/// A tool's or switch's name across the platform, before it is shortened.
pub(crate) fn qualified_name(slug: &str, name: &str) -> String {
    format!("ext_{}_{name}", slug.replace('-', "_"))
}

/// The name under which the LLM is offered a tool.
pub fn function_name(slug: &str, tool: &str) -> String {
    let whole = qualified_name(slug, tool).replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    if whole.len() <= limits::FUNCTION_NAME_LENGTH {
        return whole;
    }
    format!("{}_{}", &whole[..57], &sha256(whole.as_bytes())[..6])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_function_name_is_cut_and_hashed() {
        assert_eq!(function_name("reading-time", "reading_time"), "ext_reading_time_reading_time");
        assert_eq!(
            function_name("international-shipping-estimator", "international_shipping_estimator"),
            "ext_international_shipping_estimator_international_shippi_273510"
        );
    }
}
