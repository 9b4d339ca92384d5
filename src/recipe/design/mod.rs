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

mod api;
mod argument;
mod edit;
mod function;
mod path;
mod presets;
mod request;
mod secrets;
mod slot;
pub(super) mod typed;
pub(super) mod url;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

pub use crate::platform::{Hook, SettingType};
pub use api::{Api, Auth, Id, Parameter};
pub use argument::{Argument, ArgumentKind, Others};
pub use edit::{Backend, DesignEdit};
pub use function::Function;
pub use path::{DesignPath, Step};
pub(super) use presets::preset;
pub use request::{BodyFormat, Location, Method, Request, Response, Style};
pub use slot::Selectable;
pub use url::identifies_service;

pub const MAX_TOOLS: usize = 100;
/// In one tool or one nested object.
pub const MAX_ARGUMENTS: usize = 1000;
/// Arguments, fields, items and alternatives, in all the tools together.
pub const MAX_PARTS: usize = 20_000;
/// How deep lists, objects and alternatives may nest.
pub const MAX_DEPTH: usize = 8;
/// Of each of the APIs, headers, settings, switches, dependencies, pages and manifests.
pub const MAX_ROWS: usize = 100;
/// Of the icon, a page or a manifest.
pub const MAX_FILE_BYTES: usize = 256 * 1024;
/// Of one of the author's Python modules.
pub const MAX_MODULE_BYTES: usize = 1024 * 1024;
/// Of the pages and manifests together.
pub const MAX_ASSET_BYTES: usize = 2 * 1024 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    pub tools: Vec<Tool>,
    #[serde(skip_serializing_if = "unset")]
    pub apis: Vec<Api>,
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
    /// The author's own Python modules, for the package.
    #[serde(skip_serializing_if = "unset")]
    pub modules: Vec<Document>,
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
    /// Whether the project's description is used while the tool's own is empty, as it is for a starter's tool.
    #[serde(skip_serializing_if = "unset")]
    pub inherits_description: bool,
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
    /// Applies to [`Work::Api`].
    #[serde(skip_serializing_if = "unset")]
    pub response: Response,
    /// Applies to [`Work::Function`].
    #[serde(skip_serializing_if = "unset")]
    pub function: Function,
}

options! {
    /// What a tool's `call` does.
    Work {
        /// A body for the author to write.
        #[default]
        Compute = "Computes in Python",
        Api = "Calls a web API",
        Function = "Calls imported Python",
        /// The author wrote the whole class, and the design has it only so that no other tool takes its names.
        Handwritten = "Is written by hand",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    /// Given once an API or a header refers to the setting.
    #[serde(skip_serializing_if = "unset")]
    pub id: Option<Id>,
    pub name: String,
    pub kind: SettingType,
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Switch {
    pub name: String,
    #[serde(skip_serializing_if = "unset")]
    pub description: String,
    #[serde(skip_serializing_if = "unset")]
    pub default: bool,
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
    /// The file's name, with its extension.
    pub name: String,
    pub text: String,
}

/// Keeps a stored recipe short.
fn unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
