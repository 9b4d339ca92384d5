//! One installation of Smarter: its versions and the libraries that it has.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::freeze;
use super::version::{Specifiers, Version};

/// The first Smarter that had extensions.
const FIRST_VERSION: &str = "0.27.0.dev0";

/// A development build has at least this major version, and satisfies every range.
const DEVELOPMENT_MAJOR: u64 = 9999;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Platform {
    pub smarter_version: String,
    pub python_version: String,
    pub libraries: Vec<Library>,
    /// The libraries came from the user's `pip freeze`.
    #[serde(default)]
    pub own_libraries: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Library {
    /// Normalised as in PEP 503.
    pub name: String,
    /// Empty when a user's list does not give it.
    pub version: String,
    /// The top-level modules that it provides.
    pub imports: Vec<String>,
    /// False when only another library pulls it in, so that an upgrade may remove it.
    pub direct: bool,
    /// Only a user's list has this library, so `imports` is a guess from its name.
    #[serde(default)]
    pub imports_guessed: bool,
}

impl Platform {
    /// The newest Smarter known, from `libraries.json`.
    pub fn newest() -> &'static Platform {
        static NEWEST: LazyLock<Platform> =
            LazyLock::new(|| serde_json::from_str(include_str!("libraries.json")).expect("libraries.json is valid"));
        &NEWEST
    }

    /// The newest Smarter with another version, other libraries, or both. The error is a message for the user.
    pub fn with(smarter: Option<&str>, pip_freeze: Option<&str>) -> Result<Platform, String> {
        let mut platform = Self::newest().clone();
        if let Some(text) = smarter {
            let version = Version::parse(text).ok_or_else(|| {
                format!("`{text}` is not a Smarter version. Give one version, such as `{}`.", platform.smarter_version)
            })?;
            if Some(&version) < Version::parse(FIRST_VERSION).as_ref() {
                return Err(format!("Smarter {version} has no extensions: they arrived in 0.27.0."));
            }
            platform.smarter_version = version.to_string().trim_start_matches(['v', 'V']).into();
        }
        if let Some(text) = pip_freeze {
            platform.libraries = freeze::read(text)?.into_iter().map(Library::installed).collect();
            platform.own_libraries = true;
        }
        Ok(platform)
    }

    /// Whether this Smarter meets a `requires-smarter` range.
    pub fn satisfies(&self, range: &Specifiers) -> bool {
        let version = Version::parse(&self.smarter_version);
        version.is_some_and(|version| version.part(0) >= DEVELOPMENT_MAJOR || range.contains(&version))
    }

    pub fn library(&self, normalised_name: &str) -> Option<&Library> {
        self.libraries.iter().find(|library| library.name == normalised_name)
    }

    /// The libraries that provide a top-level module.
    pub fn providers<'a>(&'a self, module: &'a str) -> impl Iterator<Item = &'a Library> {
        self.libraries.iter().filter(move |library| library.imports.iter().any(|name| name == module))
    }
}

impl Library {
    fn installed((name, version): freeze::Installed) -> Self {
        let version = version.unwrap_or_default();
        if let Some(known) = Platform::newest().library(&name) {
            return Self { version, ..known.clone() };
        }
        let imports = vec![name.trim_start_matches("python-").replace('-', "_")];
        Self { name, version, imports, direct: true, imports_guessed: true }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_list_replaces_the_libraries() {
        let platform = Platform::with(Some(" v0.48.4 "), Some("PyYAML==5.4\nzzq-lib==1")).unwrap();
        assert_eq!(platform.smarter_version, "0.48.4");
        assert_eq!(platform.providers("yaml").next().unwrap().version, "5.4");
        assert!(platform.providers("zzq_lib").next().unwrap().imports_guessed);
        assert_eq!(platform.library("requests"), None);
    }

    #[test]
    fn a_development_build_satisfies_every_range() {
        let range = Specifiers::parse("<1").unwrap();
        assert!(Platform::with(Some("9999.0.0"), None).unwrap().satisfies(&range));
        assert!(!Platform::newest().satisfies(&range));
    }

    #[test]
    fn a_version_without_extensions_is_named() {
        assert!(Platform::with(Some(">=1"), None).unwrap_err().contains("not a Smarter version"));
        assert!(Platform::with(Some("0.13"), None).unwrap_err().contains("0.27.0"));
    }
}
