//! The tools, settings and other parts of an extension, as the designer edits and a recipe stores them.
//!
//! Every field holds what was typed. A field that does not apply, such as the pattern of a number, is kept and ignored.

/// Declares an enum that the form offers as a list, with `ALL` and `label`.
macro_rules! options {
    ($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $option:ident = $label:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($(#[$attribute])* $option,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$option),+];

            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$option => $label,)+
                }
            }
        }
    };
}

mod argument;
mod edit;
mod path;
mod presets;
mod secrets;
mod slot;
pub(super) mod typed;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

pub use argument::{Argument, ArgumentKind, Others, Place};
pub use edit::DesignEdit;
pub use path::{DesignPath, Step};
pub(super) use presets::preset;
pub use slot::Selectable;

pub const MAX_TOOLS: usize = 100;
/// In one tool or one nested object.
pub const MAX_ARGUMENTS: usize = 100;
/// Arguments, fields, items and alternatives, in all the tools together.
pub const MAX_PARTS: usize = 20_000;
/// How deep lists, objects and alternatives may nest.
pub const MAX_DEPTH: usize = 8;
/// Of each of the settings, switches, dependencies, pages and manifests.
pub const MAX_ROWS: usize = 100;
/// Of the icon, a page or a manifest.
pub const MAX_FILE_BYTES: usize = 256 * 1024;
/// Of the pages and manifests together.
pub const MAX_ASSET_BYTES: usize = 2 * 1024 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    pub tools: Vec<Tool>,
    #[serde(skip_serializing_if = "unset")]
    pub settings: Vec<Setting>,
    #[serde(skip_serializing_if = "unset")]
    pub switches: Vec<Switch>,
    #[serde(skip_serializing_if = "unset")]
    pub hooks: Vec<Hook>,
    /// Names of the platform's libraries. Those that the generated code needs are added without being listed.
    #[serde(skip_serializing_if = "unset")]
    pub dependencies: Vec<String>,
    #[serde(skip_serializing_if = "unset")]
    pub icon: Option<Icon>,
    /// Pages for the package's `docs/`.
    #[serde(skip_serializing_if = "unset")]
    pub docs: Vec<Document>,
    /// SAM manifests for the package's `manifests/`.
    #[serde(skip_serializing_if = "unset")]
    pub manifests: Vec<Document>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tool {
    pub name: String,
    /// Follows the name while it is empty.
    #[serde(skip_serializing_if = "unset")]
    pub class: String,
    #[serde(skip_serializing_if = "unset")]
    pub description: String,
    /// Seconds. Empty is 0.
    #[serde(skip_serializing_if = "unset")]
    pub cache_ttl: String,
    #[serde(skip_serializing_if = "unset")]
    pub arguments: Vec<Argument>,
    #[serde(skip_serializing_if = "unset")]
    pub others: Others,
    #[serde(skip_serializing_if = "unset")]
    pub work: Work,
    /// Applies to [`Work::Api`].
    #[serde(skip_serializing_if = "unset")]
    pub request: Request,
}

options! {
    /// What a tool's `call` does.
    Work {
        /// A body for the author to write.
        #[default]
        Compute = "Computes in Python",
        Api = "Calls a web API",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    #[serde(skip_serializing_if = "unset")]
    pub method: Method,
    /// The `url` setting that holds the API's address. The first one, while this is empty.
    #[serde(skip_serializing_if = "unset")]
    pub url_setting: String,
    /// What follows that address, with `{argument}` parts.
    #[serde(skip_serializing_if = "unset")]
    pub path: String,
    #[serde(skip_serializing_if = "unset")]
    pub auth: Auth,
    /// The header or query parameter that carries the secret.
    #[serde(skip_serializing_if = "unset")]
    pub auth_name: String,
    /// The `secret` setting to send. The first one, while this is empty.
    #[serde(skip_serializing_if = "unset")]
    pub secret_setting: String,
}

options! {
    Method {
        #[default]
        Get = "GET",
        Post = "POST",
        Put = "PUT",
        Patch = "PATCH",
        Delete = "DELETE",
    }
}

options! {
    /// How a request carries the secret.
    Auth {
        #[default]
        None = "No secret",
        Bearer = "Bearer token",
        Header = "In a header",
        Query = "In the query",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    pub name: String,
    pub kind: SettingKind,
    #[serde(skip_serializing_if = "unset")]
    pub description: String,
    #[serde(skip_serializing_if = "unset")]
    pub required: bool,
    /// Does not apply to a secret, and is never stored for one.
    #[serde(skip_serializing_if = "unset")]
    pub default: String,
    /// Separated by commas, or a JSON list.
    #[serde(skip_serializing_if = "unset")]
    pub choices: String,
}

options! {
    /// The labels are the manifest's names for the types.
    SettingKind {
        #[default]
        String = "string",
        Integer = "integer",
        Float = "float",
        Boolean = "boolean",
        Url = "url",
        Choice = "choice",
        Secret = "secret",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Switch {
    pub name: String,
    #[serde(skip_serializing_if = "unset")]
    pub description: String,
    #[serde(skip_serializing_if = "unset")]
    pub default: bool,
}

options! {
    /// The labels are the names of the lifecycle class's methods.
    Hook {
        #[default]
        PreInstall = "pre_install",
        PostInstall = "post_install",
        PreUpgrade = "pre_upgrade",
        PostUpgrade = "post_upgrade",
        OnEnable = "on_enable",
        OnDisable = "on_disable",
        PreUninstall = "pre_uninstall",
        PostUninstall = "post_uninstall",
    }
}

/// An SVG, PNG, JPEG, GIF or WebP image.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Icon {
    pub base64: String,
}

impl Icon {
    pub fn new(image: &[u8]) -> Self {
        Self { base64: STANDARD.encode(image) }
    }

    pub fn bytes(&self) -> Option<Vec<u8>> {
        STANDARD.decode(&self.base64).ok()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Document {
    /// The file's name, with its ending.
    pub name: String,
    pub text: String,
}

/// Keeps a stored recipe short.
fn unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
