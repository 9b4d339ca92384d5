//! Builds the archive of a release, with the version that its author gave.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Release;
use crate::check::{self, Completeness, Options, Provenance};
use crate::files::Files;
use crate::finding::Finding;
use crate::finding::words::quoted;
use crate::platform::limits;
use crate::platform::version::Version;
use crate::{manifest, package};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BuildError {
    ManifestOnly,
    Partial,
    NoVersionLine,
    NotAVersion(String),
    UnlistableVersion { written: String, plain: String },
    VersionTooLong,
}

impl fmt::Display for BuildError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ManifestOnly => {
                write!(formatter, "A manifest alone is not a release. Drop the project's folder or zip.")
            }
            Self::Partial => write!(formatter, "Part of this project could not be read, so no archive is built."),
            Self::NoVersionLine => {
                write!(formatter, "`pyproject.toml` has no `version` line to change. Check says what to add.")
            }
            Self::NotAVersion(text) => {
                write!(formatter, "{} is not a version. Write one like `1.0.0` or `1.1.0rc1`.", quoted(text))
            }
            Self::UnlistableVersion { written, plain } => {
                write!(formatter, "The registry lists no version like {}. Write {}.", quoted(written), quoted(plain))
            }
            Self::VersionTooLong => {
                write!(formatter, "Smarter stores a version of at most {} characters.", limits::STORED_VERSION_LENGTH)
            }
        }
    }
}

impl std::error::Error for BuildError {}

/// Builds the release archive, with `version` written into its manifest if one is given.
///
/// ```
/// use toolsmith::files::Files;
/// use toolsmith::publish::{self, BuildError};
///
/// let files = Files::from_iter([("pyproject.toml", "[project]\nversion = '0.0.0'")]);
/// assert!(publish::build(&files, Some("1.0.0")).unwrap().starts_with(b"PK"));
/// assert_eq!(publish::build(&files, Some("soon")), Err(BuildError::NotAVersion("soon".into())));
/// ```
pub fn build(files: &Files, version: Option<&str>) -> Result<Vec<u8>, BuildError> {
    let (manifest, _) = manifest::read(files.bytes(manifest::PATH).unwrap_or_default());
    let package = manifest.package.as_ref().map(|package| package.value.as_str());
    let Some(version) = version else { return Ok(package::pack(files, package)) };
    check_version(version)?;
    let stamped = files.text(manifest::PATH).and_then(|text| manifest::with_version(text, version));
    let mut files = files.clone();
    files.insert(manifest::PATH, stamped.ok_or(BuildError::NoVersionLine)?);
    Ok(package::pack(&files, package))
}

pub(super) fn check_version(text: &str) -> Result<(), BuildError> {
    let version = Version::parse(text).ok_or_else(|| BuildError::NotAVersion(text.into()))?.to_string();
    let plain = version.trim_start_matches(['v', 'V']);
    if plain != text {
        Err(BuildError::UnlistableVersion { written: text.into(), plain: plain.into() })
    } else if text.len() > limits::STORED_VERSION_LENGTH {
        Err(BuildError::VersionTooLong)
    } else {
        Ok(())
    }
}

/// The project that a release is made from.
pub struct ReleaseSource<'a> {
    pub files: &'a Files,
    /// The zip that the files came from, if they are unchanged.
    pub archive: Option<&'a [u8]>,
    pub completeness: Completeness,
    /// Where the files were found, if they come from a zip or a folder.
    pub origin: Option<&'a Provenance>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct PreparedRelease {
    pub release: Release,
    /// It is the source's own archive, byte for byte.
    pub is_original_archive: bool,
    /// The version in the project's manifest.
    pub project_version: Option<String>,
    /// Why the version could not be set. `release` then has the project's.
    pub version_error: Option<BuildError>,
}

impl<'a> ReleaseSource<'a> {
    /// The source's own archive for as long as nothing in it has to change, so that its digest stays the same.
    pub fn build(&self, version: Option<&str>) -> Result<Cow<'a, [u8]>, BuildError> {
        let version = version.filter(|version| self.project_version().as_deref() != Some(version));
        match (self.archive, self.completeness) {
            (Some(archive), _) if version.is_none() => Ok(archive.into()),
            (_, Completeness::ManifestOnly) => Err(BuildError::ManifestOnly),
            (_, Completeness::Partial) => Err(BuildError::Partial),
            (_, Completeness::Complete) => build(self.files, version).map(Cow::from),
        }
    }

    /// Builds the archive, and checks it.
    pub fn prepare(&self, version: Option<&str>, options: &Options) -> Result<PreparedRelease, BuildError> {
        let (archive, version_error) = match self.build(version) {
            Ok(archive) => (archive, None),
            Err(error) => (self.build(None)?, Some(error)),
        };
        let mut release = Release::read(&archive, options);
        // The archive alone cannot show what was left out of it.
        if !release.lacks_files
            && let Some(loss) = self.first_loss(options)
        {
            release.lacks_files = true;
            release.warnings.insert(0, loss.message);
        }
        Ok(PreparedRelease {
            release,
            is_original_archive: matches!(archive, Cow::Borrowed(_)),
            project_version: self.project_version(),
            version_error,
        })
    }

    fn first_loss(&self, options: &Options) -> Option<Finding> {
        let package = manifest::read(self.files.bytes(manifest::PATH)?).0.package?.value;
        let left_out = check::left_out(self.files, self.origin.unwrap_or(&Provenance::default()), &package);
        let losses = check::named_in_code(self.files, &package, &left_out, options.platform);
        losses.into_iter().find(|loss| options.reports(loss))
    }

    fn project_version(&self) -> Option<String> {
        Some(manifest::read(self.files.bytes(manifest::PATH)?).0.version?.value)
    }
}
