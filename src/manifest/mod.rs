//! Reads `pyproject.toml` as Smarter does, and holds it against a platform.

mod model;

pub use model::{Dependency, EntryPoint, Manifest, Setting, SettingType, Spanned, Switch};

pub const PATH: &str = "pyproject.toml";
