//! The default answers that only the author can replace.

pub const SLUG: &str = "my-extension";
pub const DESCRIPTION: &str = "Says in one line what the tool does for an LLM.";
pub const AUTHOR_NAME: &str = "Your Name";
pub const AUTHOR_EMAIL: &str = "you@example.com";
pub const GITHUB_OWNER: &str = "your-github-account";
