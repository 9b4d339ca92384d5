//! The types of a setting, and the values that they take.

use serde::{Deserialize, Serialize};

use super::text::is_space;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SettingType {
    #[default]
    String,
    Integer,
    Float,
    Boolean,
    Url,
    Choice,
    Secret,
}

impl SettingType {
    pub const ALL: [Self; 7] =
        [Self::String, Self::Integer, Self::Float, Self::Boolean, Self::Url, Self::Choice, Self::Secret];

    /// As the manifest spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::String => "string",
            Self::Integer => "integer",
            Self::Float => "float",
            Self::Boolean => "boolean",
            Self::Url => "url",
            Self::Choice => "choice",
            Self::Secret => "secret",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// Whether a `url` setting takes this value. Smarter's rule is `^https?://[^\s/]+`.
pub(crate) fn is_url(text: &str) -> bool {
    let host = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"));
    host.is_some_and(|host| host.starts_with(|first| first != '/' && !is_space(first)))
}

/// The value of a `boolean` setting.
pub(crate) fn parse_boolean(text: &str) -> Option<bool> {
    match text.trim_matches(is_space).to_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Some(true),
        "false" | "0" | "no" | "off" | "" => Some(false),
        _ => None,
    }
}
