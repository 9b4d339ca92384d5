//! The default answers that only the author can replace, and other text that is still to be written.

pub(crate) const SLUG: &str = "my-extension";
pub(crate) const DESCRIPTION: &str = "Says in one line what the tool does for an LLM.";
pub const AUTHOR_NAME: &str = "Your Name";
pub(crate) const AUTHOR_EMAIL: &str = "you@example.com";
pub const GITHUB_OWNER: &str = "your-github-account";

const MARKS: [&str; 9] = [
    DESCRIPTION,
    AUTHOR_NAME,
    AUTHOR_EMAIL,
    GITHUB_OWNER,
    // What `uv init` writes.
    "Add your description here",
    "{{ cookiecutter.",
    "{{cookiecutter.",
    "TODO:",
    "FIXME",
];

/// Whole descriptions that say nothing, in lower case and without punctuation.
const EMPTY_DESCRIPTIONS: &str = "|todo|tbd|wip|xxx|test|tool|a tool|my tool|the tool|new tool|example tool|\
    placeholder|description|tool description|a description|docstring|summary|no description|does something|does stuff";
const UNFINISHED_STARTS: &str = "lorem ipsum|docstring for |describe what this tool|describe what the tool|\
    describe your tool|describe the tool|description goes here|description here|your description|your tool description|\
    add a description|add description";

/// For a field of the manifest.
pub(crate) fn is_field(text: &str) -> bool {
    matches!(text, SLUG | "TODO") || MARKS.iter().any(|mark| text.contains(mark))
}

/// For a tool's description.
pub(crate) fn is_description(text: &str) -> bool {
    let words = text.trim_matches(|character: char| !character.is_alphanumeric()).to_lowercase();
    let is_to_do = text.strip_prefix("TODO").is_some_and(|rest| !rest.starts_with(" list") && !rest.starts_with('s'));
    is_to_do
        || is_field(text)
        || EMPTY_DESCRIPTIONS.split('|').any(|empty| empty == words)
        || UNFINISHED_STARTS.split('|').any(|start| words.starts_with(start))
}
