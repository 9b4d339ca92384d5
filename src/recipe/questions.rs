//! The table of questions, from which the form is drawn.

use crate::platform::placeholders;

/// A question. The order is that of [`QUESTIONS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    ExtensionName,
    ExtensionSlug,
    PackageName,
    RepositoryName,
    Description,
    Starter,
    ToolName,
    ToolClass,
    CacheTtl,
    Timeout,
    RequiresSmarter,
    AuthorName,
    AuthorEmail,
    GithubOwner,
    PublisherId,
    License,
    Layout,
}

impl Key {
    pub fn question(self) -> &'static Question {
        &QUESTIONS[self as usize]
    }

    /// The key as Cookiecutter spells it.
    pub fn name(self) -> &'static str {
        self.question().name
    }

    pub fn from_name(name: &str) -> Option<Self> {
        QUESTIONS.iter().find(|question| question.name == name).map(|question| question.key)
    }

    /// Whether it describes a starter's one tool. A design has these fields on each of its tools instead.
    pub fn is_for_starter_tool(self) -> bool {
        matches!(self, Self::ToolName | Self::ToolClass | Self::CacheTtl)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Extension,
    Tool,
    Author,
    License,
    Layout,
}

impl Section {
    pub const ALL: [Self; 5] = [Self::Extension, Self::Tool, Self::Author, Self::License, Self::Layout];

    pub fn title(self) -> &'static str {
        match self {
            Self::Extension => "Extension",
            Self::Tool => "Tool",
            Self::Author => "Author",
            Self::License => "License",
            Self::Layout => "Layout",
        }
    }

    pub fn questions(self) -> impl Iterator<Item = &'static Question> {
        QUESTIONS.iter().filter(move |question| question.section == self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Words that only the author can give. The default is a placeholder.
    Text,
    /// Like `Text`, but an email address.
    Email,
    /// A name or range whose default is usually right.
    Code,
    /// Like `Code`, but a whole number.
    Number,
    Choice(&'static [Choice]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub value: &'static str,
    pub label: &'static str,
    pub hint: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starter {
    WebApi,
    PureFunction,
    Custom,
}

impl Starter {
    pub const ALL: [Self; 3] = [Self::WebApi, Self::PureFunction, Self::Custom];

    pub fn value(self) -> &'static str {
        STARTERS[self as usize].value
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Question {
    pub key: Key,
    pub name: &'static str,
    pub label: &'static str,
    pub hint: &'static str,
    pub section: Section,
    pub kind: Kind,
    /// The earlier answer from which this one is derived, until the author sets it.
    pub follows: Option<Key>,
    /// The answer when every question is left alone.
    pub default: &'static str,
}

const STARTERS: [Choice; 3] = [
    Choice { value: "web-api", label: "Web API", hint: "Calls a service over HTTP, with a secret key." },
    Choice { value: "pure-function", label: "Pure function", hint: "Computes the result in plain Python." },
    Choice { value: "custom", label: "Design my own", hint: "Your own tools, arguments and settings." },
];

const LICENSES: [Choice; 4] = [
    Choice { value: "AGPL-3.0", label: "AGPL-3.0", hint: "Changes must be shared. Smarter uses it too." },
    Choice { value: "MIT", label: "MIT", hint: "Anyone may do anything, if they keep your notice." },
    Choice { value: "Apache-2.0", label: "Apache-2.0", hint: "Like MIT, with a patent grant." },
    Choice { value: "Proprietary", label: "Proprietary", hint: "All rights reserved. Any use needs your permission." },
];

const LAYOUTS: [Choice; 2] = [
    Choice { value: "full", label: "Full", hint: "Adds GitHub workflows, releases, git hooks and an MCP server." },
    Choice { value: "minimal", label: "Minimal", hint: "The extension, its tests and validation." },
];

/// The questions of Smarter's Cookiecutter template, in its order and with its keys, and then Toolsmith's own.
pub static QUESTIONS: [Question; 17] = [
    Question {
        key: Key::ExtensionName,
        name: "extension_name",
        label: "Name",
        hint: "administrators see it",
        section: Section::Extension,
        kind: Kind::Text,
        follows: None,
        default: "My Extension",
    },
    Question {
        key: Key::ExtensionSlug,
        name: "extension_slug",
        label: "Slug",
        hint: "follows the name",
        section: Section::Extension,
        kind: Kind::Code,
        follows: Some(Key::ExtensionName),
        default: placeholders::SLUG,
    },
    Question {
        key: Key::PackageName,
        name: "package_name",
        label: "Package",
        hint: "follows the slug",
        section: Section::Extension,
        kind: Kind::Code,
        follows: Some(Key::ExtensionSlug),
        default: "my_extension",
    },
    Question {
        key: Key::RepositoryName,
        name: "repository_name",
        label: "Repository",
        hint: "follows the slug",
        section: Section::Extension,
        kind: Kind::Code,
        follows: Some(Key::ExtensionSlug),
        default: "smarter-extension-my-extension",
    },
    Question {
        key: Key::Description,
        name: "description",
        label: "Description",
        hint: "one line; the LLM reads it",
        section: Section::Extension,
        kind: Kind::Text,
        follows: None,
        default: placeholders::DESCRIPTION,
    },
    Question {
        key: Key::Starter,
        name: "starter",
        label: "Starter",
        hint: "the code to begin from",
        section: Section::Tool,
        kind: Kind::Choice(&STARTERS),
        follows: None,
        default: "web-api",
    },
    Question {
        key: Key::ToolName,
        name: "tool_name",
        label: "Tool name",
        hint: "follows the package",
        section: Section::Tool,
        kind: Kind::Code,
        follows: Some(Key::PackageName),
        default: "my_extension",
    },
    Question {
        key: Key::ToolClass,
        name: "tool_class",
        label: "Class",
        hint: "follows the tool name",
        section: Section::Tool,
        kind: Kind::Code,
        follows: Some(Key::ToolName),
        default: "MyExtension",
    },
    Question {
        key: Key::CacheTtl,
        name: "cache_ttl",
        label: "Cache results",
        hint: "seconds; 0 is off",
        section: Section::Tool,
        kind: Kind::Number,
        follows: None,
        default: "0",
    },
    Question {
        key: Key::Timeout,
        name: "timeout",
        label: "Time limit",
        hint: "seconds, 1 to 300",
        section: Section::Tool,
        kind: Kind::Number,
        follows: None,
        default: "30",
    },
    Question {
        key: Key::RequiresSmarter,
        name: "requires_smarter",
        label: "Smarter versions",
        hint: "a range of versions",
        section: Section::Extension,
        kind: Kind::Code,
        follows: None,
        default: ">=0.27",
    },
    Question {
        key: Key::AuthorName,
        name: "author_name",
        label: "Your name",
        hint: "shown as the author",
        section: Section::Author,
        kind: Kind::Text,
        follows: None,
        default: placeholders::AUTHOR_NAME,
    },
    Question {
        key: Key::AuthorEmail,
        name: "author_email",
        label: "Email",
        hint: "for security reports",
        section: Section::Author,
        kind: Kind::Email,
        follows: None,
        default: placeholders::AUTHOR_EMAIL,
    },
    Question {
        key: Key::GithubOwner,
        name: "github_owner",
        label: "GitHub account",
        hint: "owns the repository",
        section: Section::Author,
        kind: Kind::Text,
        follows: None,
        default: placeholders::GITHUB_OWNER,
    },
    Question {
        key: Key::PublisherId,
        name: "publisher_id",
        label: "Publisher id",
        hint: "follows the account",
        section: Section::Author,
        kind: Kind::Code,
        follows: Some(Key::GithubOwner),
        default: placeholders::GITHUB_OWNER,
    },
    Question {
        key: Key::License,
        name: "license",
        label: "License",
        hint: "what others may do with the code",
        section: Section::License,
        kind: Kind::Choice(&LICENSES),
        follows: None,
        default: "AGPL-3.0",
    },
    Question {
        key: Key::Layout,
        name: "layout",
        label: "Layout",
        hint: "how much comes with the code",
        section: Section::Layout,
        kind: Kind::Choice(&LAYOUTS),
        follows: None,
        default: "full",
    },
];
