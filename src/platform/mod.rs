//! What Smarter is: its limits, name rules, versions and libraries.

mod error;
mod freeze;
mod hooks;
mod libraries;
pub mod limits;
mod marker;
pub mod names;
pub(crate) mod pattern;
pub mod placeholders;
mod requirement;
mod scanner;
mod settings;
pub(crate) mod stdlib;
pub(crate) mod text;
mod tool;
pub mod version;

pub use error::PlatformError;
pub use hooks::Hook;
pub use libraries::{Library, Platform};
pub use marker::{Environment, Marker};
pub use requirement::{Requirement, RequirementError, normalize_name};
pub use settings::SettingType;
pub(crate) use settings::{is_url, parse_boolean};
pub use tool::Tool;
