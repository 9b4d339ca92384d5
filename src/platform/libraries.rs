//! One installation of Smarter: its versions and the libraries that it has.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::PlatformError;
use super::freeze::{self, Installed};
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
    /// Normalized as in PEP 503. Empty when a user's list gives only a location, such as `-e /src/library`.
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

impl Library {
    /// Whether Smarter's API itself rests on it, so that no extension need declare it.
    pub(crate) fn is_always_present(&self) -> bool {
        ["pydantic", "pydantic-core", "annotated-types", "typing-extensions"].contains(&self.name.as_str())
    }
}

impl Platform {
    /// The newest Smarter known, from `libraries.json`.
    pub fn newest() -> &'static Platform {
        static NEWEST: LazyLock<Platform> =
            LazyLock::new(|| serde_json::from_str(include_str!("libraries.json")).expect("libraries.json is valid"));
        &NEWEST
    }

    /// The newest Smarter with another version, other libraries, or both.
    pub fn with(smarter: Option<&str>, pip_freeze: Option<&str>) -> Result<Platform, PlatformError> {
        let mut platform = Self::newest().clone();
        if let Some(text) = smarter {
            let version = Version::parse(text).ok_or_else(|| PlatformError::NotAVersion(text.into()))?;
            if Some(&version) < Version::parse(FIRST_VERSION).as_ref() {
                return Err(PlatformError::BeforeExtensions(version.to_string()));
            }
            platform.smarter_version = version.to_string().trim_start_matches(['v', 'V']).into();
        }
        if let Some(text) = pip_freeze {
            platform.libraries = listed(freeze::read(text, &platform.python_version)?);
            platform.own_libraries = true;
        }
        Ok(platform)
    }

    /// Whether this Smarter meets a `requires-smarter` range.
    pub fn satisfies(&self, range: &Specifiers) -> bool {
        let version = Version::parse(&self.smarter_version);
        version.is_some_and(|version| version.part(0) >= DEVELOPMENT_MAJOR || range.contains(&version))
    }

    /// Such as `3.14`.
    pub fn python_minor(&self) -> &str {
        let end = self.python_version.match_indices('.').nth(1);
        end.map_or(&self.python_version, |(end, _)| &self.python_version[..end])
    }

    pub fn library(&self, normalized_name: &str) -> Option<&Library> {
        self.libraries.iter().find(|library| library.name == normalized_name)
    }

    /// Whether a library that is not in the list may be installed all the same. `pip freeze` leaves out pip itself.
    pub fn may_have_unlisted(&self, normalized_name: &str) -> bool {
        self.own_libraries && (normalized_name == "pip" || self.library("").is_some())
    }

    /// The libraries that provide a top-level module.
    pub fn providers<'a>(&'a self, module: &'a str) -> impl Iterator<Item = &'a Library> {
        self.libraries.iter().filter(move |library| library.imports.iter().any(|name| name == module))
    }
}

/// One library for each name. Of one that is listed at two versions, the version is not known.
fn listed(lines: Vec<Installed>) -> Vec<Library> {
    let mut versions: BTreeMap<String, Option<String>> = BTreeMap::new();
    for line in lines {
        let (name, version) = match line {
            Installed::Named(name, version) => (name, version),
            Installed::Unknown => (String::new(), None),
        };
        versions.entry(name).or_insert_with(|| version.clone()).take_if(|first| Some(&*first) != version.as_ref());
    }
    versions.into_iter().map(|(name, version)| Library::installed(name, version.unwrap_or_default())).collect()
}

impl Library {
    fn installed(name: String, version: String) -> Self {
        if let Some(known) = Platform::newest().library(&name) {
            return Self { version, ..known.clone() };
        }
        let module = name.trim_start_matches("python-").replace('-', "_");
        let imports = if module.is_empty() { Vec::new() } else { vec![module] };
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
        assert!(Platform::with(Some(">=1"), None).unwrap_err().to_string().contains("not a Smarter version"));
        assert!(Platform::with(Some("0.13"), None).unwrap_err().to_string().contains("0.27.0"));
    }
}
