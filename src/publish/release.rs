//! A release archive, and all that publishing needs to know of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::build::check_version;
use crate::capabilities::Capability;
use crate::check::{self, Options, Report, Verdict};
use crate::files::Files;
use crate::finding::words::{count, quoted};
use crate::finding::{Severity, rules};
use crate::manifest::{self, Setting, Spanned, Switch};
use crate::platform::{Tool, names};
use crate::{archive, package, python};

/// An archive that has no slug or version, with the reason.
#[derive(Debug)]
pub struct NotARelease(String);

impl fmt::Display for NotARelease {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "That is not a release. {}", self.0)
    }
}

impl std::error::Error for NotARelease {}

/// Whatever could not be read is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub size: u64,
    pub sha256: String,
    pub verdict: Verdict,
    /// Why Smarter or the registry would refuse it, or the credential that it holds. Such a release gets no entry.
    pub refusal: Option<String>,
    pub has_leak: bool,
    /// Its code names a file that a release leaves out.
    #[serde(default)]
    pub lacks_files: bool,
    /// Smarter refuses a field of its manifest, which then reads as missing.
    #[serde(default)]
    pub has_manifest_errors: bool,
    /// What to think about before a listing that can never change.
    pub warnings: Vec<String>,
    /// What the registry's own look inside the archive would fail on.
    pub registry_error: Option<String>,
    pub smarter_version: String,
    pub slug: Option<String>,
    pub version: Option<String>,
    pub display_name: Option<String>,
    /// `[project]`'s name, which is the repository's by custom.
    pub name: Option<String>,
    pub homepage: Option<String>,
    pub author: Option<String>,
    pub description: Option<String>,
    pub license: Option<String>,
    pub requires_smarter: Option<String>,
    pub requires_python: Option<String>,
    pub dependencies: Vec<String>,
    pub timeout: Option<u32>,
    pub tools: Option<Vec<Tool>>,
    pub settings: Vec<Setting>,
    pub switches: Vec<Switch>,
    pub capabilities: Vec<Capability>,
}

impl Release {
    /// Checks exactly these bytes.
    pub fn read(bytes: &[u8], options: &Options) -> Self {
        let check::CheckedProject { report, files, .. } = check::archive(bytes, options, &mut |_| ());
        let (manifest, _) = manifest::read(files.bytes(manifest::PATH).unwrap_or_default());
        let text = |field: Option<Spanned<String>>| field.map(|field| field.value);
        let (slug, version) = (text(manifest.slug), text(manifest.version));
        let registry_error = registry_error(bytes, &files, text(manifest.package).as_deref());
        let refusal = smarter_refusal(&report)
            .or_else(|| leak(&report))
            .or_else(|| registry_error.clone())
            .or_else(|| unlistable(slug.as_deref(), version.as_deref()));
        Self {
            size: bytes.len() as u64,
            has_leak: report.has(Severity::Leaks),
            lacks_files: report.names_left_out_files(),
            has_manifest_errors: manifest.has_errors,
            warnings: warnings(&report),
            sha256: report.sha256.unwrap_or_default(),
            verdict: report.verdict,
            refusal,
            registry_error,
            smarter_version: report.platform.smarter,
            slug,
            version,
            display_name: manifest.display_name,
            name: text(manifest.name),
            homepage: text(manifest.homepage),
            author: manifest.authors.into_iter().find_map(|author| text(author.name)),
            description: text(manifest.description),
            license: manifest.license,
            requires_smarter: text(manifest.requires_smarter),
            requires_python: text(manifest.requires_python),
            dependencies: manifest.dependencies.into_iter().map(|dependency| dependency.text).collect(),
            timeout: manifest.timeout,
            tools: report.tools,
            settings: manifest.settings,
            switches: manifest.switches,
            capabilities: report.capabilities,
        }
    }

    /// Whether it installs, has all its files, and has no high risk to review.
    pub fn is_ready(&self) -> bool {
        let has_high_risk = self.capabilities.iter().any(|capability| capability.high_risk);
        self.verdict == Verdict::Valid && self.refusal.is_none() && !self.lacks_files && !has_high_risk
    }

    /// Requires the slug and the version, without which there is nothing to compare.
    pub fn identified(self) -> Result<Self, NotARelease> {
        if self.file_name().is_some() { Ok(self) } else { Err(NotARelease(self.refusal.unwrap_or_default())) }
    }

    /// `<slug>-<version>.zip`.
    pub fn file_name(&self) -> Option<String> {
        Some(package::archive_name(self.slug.as_ref()?, self.version.as_ref()?))
    }
}

fn smarter_refusal(report: &Report) -> Option<String> {
    let mut refusals = report.findings.iter().filter(|finding| finding.severity == Severity::Refused);
    let first = &refusals.next()?.message;
    let more = match refusals.count() {
        0 => String::new(),
        others => format!(" Check lists {}.", count(others, "more problem")),
    };
    Some(format!("Smarter would refuse this archive. {first}{more}"))
}

fn leak(report: &Report) -> Option<String> {
    let finding = report.findings.iter().find(|finding| finding.severity == Severity::Leaks)?;
    Some(format!("No release is made with a credential. {}: {}", quoted(&finding.location()?), finding.message))
}

/// The registry finds the manifest and `__init__.py` much as Smarter does, and parses that file with Python 3.12.
fn registry_error(bytes: &[u8], files: &Files, package: Option<&str>) -> Option<String> {
    let Ok(entries) = archive::entries(bytes) else { return Some("The archive is not a zip file.".into()) };
    let has = |name: &str| entries.iter().any(|entry| entry.name == name);
    let top = entries.first().and_then(|entry| entry.name.split_inclusive('/').next());
    let top = top.filter(|top| entries.iter().all(|entry| entry.name.starts_with(top)));
    let Some(root) = [Some(""), top].into_iter().flatten().find(|root| has(&format!("{root}{}", manifest::PATH)))
    else {
        return Some("`pyproject.toml` is neither at the archive's root nor in its only top folder.".into());
    };
    let init = format!("{}/__init__.py", package?);
    if !has(&format!("{root}{init}")) {
        return Some(format!("The archive has no {}.", quoted(&init)));
    }
    let error = python::registry_syntax_error(&init, files.bytes(&init)?)?;
    Some(format!("The registry reads {} with Python 3.12, and cannot. {error}", quoted(&init)))
}

fn unlistable(slug: Option<&str>, version: Option<&str>) -> Option<String> {
    match (slug, version) {
        (Some(slug), Some(version)) if names::is_slug(slug) => {
            check_version(version).err().map(|error| error.to_string())
        }
        (Some(slug), Some(_)) => Some(format!("The registry cannot list the slug {}.", quoted(slug))),
        _ => Some("The slug and version could not be read from `pyproject.toml`.".into()),
    }
}

fn warnings(report: &Report) -> Vec<String> {
    let first =
        |severity| report.findings.iter().find(|finding| finding.severity == severity).map(|finding| &finding.message);
    let by_rule = |rule: &rules::Rule| {
        report.findings.iter().find(|finding| finding.rule == rule.id).map(|finding| finding.message.clone())
    };
    [
        first(Severity::Breaks).map(|message| format!("It installs, and then fails. {message}")),
        first(Severity::NeedsRun)
            .map(|message| format!("Reading could not settle whether Smarter installs it. {message}")),
        Some(report.high_risk_count())
            .filter(|&risks| risks > 0)
            .map(|risks| format!("What it can access includes {}.", count(risks, "high-risk item"))),
        by_rule(&rules::assets::FILE_LEFT_OUT),
        by_rule(&rules::archive::GARBLED_NAME),
        by_rule(&rules::code::TOOL_NOT_WRITTEN),
        by_rule(&rules::manifest::PLACEHOLDER),
    ]
    .into_iter()
    .flatten()
    .collect()
}
