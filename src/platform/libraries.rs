//! One installation of Smarter: its versions and the libraries that it has.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Platform {
    pub smarter_version: String,
    pub python_version: String,
    pub libraries: Vec<Library>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Library {
    /// Normalised as in PEP 503.
    pub name: String,
    pub version: String,
    /// The top-level modules that it provides.
    pub imports: Vec<String>,
    /// False when only another library pulls it in, so that an upgrade may remove it.
    pub direct: bool,
}

impl Platform {
    /// The newest Smarter known, from `libraries.json`.
    pub fn newest() -> &'static Platform {
        static NEWEST: LazyLock<Platform> =
            LazyLock::new(|| serde_json::from_str(include_str!("libraries.json")).expect("libraries.json is valid"));
        &NEWEST
    }

    pub fn library(&self, normalised_name: &str) -> Option<&Library> {
        self.libraries.iter().find(|library| library.name == normalised_name)
    }

    /// The libraries that provide a top-level module.
    pub fn providers<'a>(&'a self, module: &'a str) -> impl Iterator<Item = &'a Library> {
        self.libraries.iter().filter(move |library| library.imports.iter().any(|name| name == module))
    }
}
