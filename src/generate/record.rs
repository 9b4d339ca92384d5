//! What `.toolsmith.json` says was generated, by which an update tells an untouched file from an edited one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::files::{Files, decode, sha256};
use crate::recipe::Recipe;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The version of Toolsmith.
    pub toolsmith: String,
    /// Toolsmith did not create the project, and generates only a part of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adopted: bool,
    /// Each file's digest as it was generated, or `None` if that is not known.
    pub files: BTreeMap<String, Option<String>>,
}

impl Record {
    pub const VERSION: &str = env!("CARGO_PKG_VERSION");

    pub fn of(files: &Files) -> Self {
        let files = files.iter().map(|(path, file)| (path.into(), Some(digest(&file.contents)))).collect();
        Self { toolsmith: Self::VERSION.into(), adopted: false, files }
    }

    /// The record in a `.toolsmith.json`, if it has one.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, serde_json::Error> {
        #[derive(Deserialize)]
        struct Stored {
            generated: Option<Record>,
        }
        Ok(serde_json::from_str::<Stored>(&decode(bytes).unwrap_or_default())?.generated)
    }

    /// The text of `.toolsmith.json`.
    pub fn beside(&self, recipe: &Recipe) -> String {
        let mut stored: Value = serde_json::from_str(&recipe.to_json()).expect("a recipe is JSON");
        stored["generated"] = serde_json::to_value(self).expect("a record is plain data");
        format!("{stored:#}\n")
    }
}

/// The SHA-256 of a file as plain UTF-8 with line feeds, since git and editors change those unasked.
pub fn digest(contents: &[u8]) -> String {
    match decode(contents) {
        Some(text) if text.contains('\r') => sha256(text.replace("\r\n", "\n").as_bytes()),
        Some(text) => sha256(text.as_bytes()),
        None => sha256(contents),
    }
}
