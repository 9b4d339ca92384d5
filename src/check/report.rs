//! The result of a check: plain data that the page and the terminal only draw.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::archive::Footprint;
use crate::capabilities::Capability;
use crate::files::Files;
use crate::finding::rules::assets::FILE_LEFT_OUT;
use crate::finding::{Finding, Severity, Stage, words};
use crate::platform::Tool;

/// Whatever is not known for certain is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub verdict: Verdict,
    pub checked_by: CheckedBy,
    pub sha256: Option<String>,
    pub platform: PlatformName,
    pub stages: Stages,
    pub extension: Option<Extension>,
    pub tools: Option<Vec<Tool>>,
    /// Worst first, then by stage and location.
    pub findings: Vec<Finding>,
    /// By kind, with the high risks of each first.
    pub capabilities: Vec<Capability>,
    /// The modules from outside the package without which it cannot load.
    #[serde(skip)]
    pub imports: Vec<String>,
    pub sizes: Option<Sizes>,
    pub files: Vec<FileEntry>,
}

impl Report {
    pub fn to_json(&self) -> String {
        words::to_json(self)
    }

    pub fn has(&self, severity: Severity) -> bool {
        self.findings.iter().any(|finding| finding.severity == severity)
    }

    pub fn high_risk_count(&self) -> usize {
        self.capabilities.iter().filter(|capability| capability.high_risk).count()
    }

    pub fn names_left_out_files(&self) -> bool {
        self.findings.iter().any(|finding| finding.rule == FILE_LEFT_OUT.id)
    }

    /// The verdict, as a sentence.
    pub fn headline(&self) -> &'static str {
        match self.verdict {
            Verdict::Valid if self.has(Severity::Leaks) => {
                "Smarter would install this, but it gives away a credential."
            }
            Verdict::Valid if self.has(Severity::Breaks) => "Smarter would install this, but it would then fail.",
            Verdict::Valid => "Smarter would install this.",
            Verdict::Invalid => "Smarter would refuse this.",
            Verdict::Undetermined => {
                "Nothing was found that Smarter would refuse, but not everything could be settled."
            }
        }
    }

    /// How the result was reached, if it rests on reading the code.
    pub fn reading_note(&self) -> Option<&'static str> {
        let was_read = matches!(self.stages.code, StageResult::Passed | StageResult::Undetermined);
        (was_read && self.checked_by == CheckedBy::Reading && self.verdict != Verdict::Invalid)
            .then_some("The code was read, not run. No tool or hook was called.")
    }

    /// The slug and the version, as far as they are known.
    pub fn extension_name(&self) -> Option<String> {
        let Extension { slug, version, .. } = self.extension.as_ref()?;
        let slug = slug.as_ref()?;
        Some(version.as_ref().map_or_else(|| slug.clone(), |version| format!("{slug} {version}")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Valid,
    Invalid,
    Undetermined,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Undetermined => "undetermined",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckedBy {
    Reading,
    Running,
}

/// The platform that the verdict holds for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlatformName {
    pub smarter: String,
    pub python: String,
    /// The libraries came from the user's `pip freeze`.
    pub own_libraries: bool,
}

impl fmt::Display for PlatformName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let libraries = if self.own_libraries { ", with your libraries" } else { "" };
        write!(formatter, "Smarter {} on Python {}{libraries}", self.smarter, self.python)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StageResult {
    Passed,
    Failed,
    Undetermined,
    Skipped,
}

impl StageResult {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Undetermined => "undetermined",
            Self::Skipped => "skipped",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stages {
    pub archive: StageResult,
    pub manifest: StageResult,
    pub compatibility: StageResult,
    pub code: StageResult,
}

impl Stages {
    pub fn get(&self, stage: Stage) -> StageResult {
        match stage {
            Stage::Archive => self.archive,
            Stage::Manifest => self.manifest,
            Stage::Compatibility => self.compatibility,
            Stage::Code => self.code,
        }
    }

    pub fn verdict(&self) -> Verdict {
        let results = Stage::ALL.map(|stage| self.get(stage));
        if results.contains(&StageResult::Failed) {
            Verdict::Invalid
        } else if results == [StageResult::Passed; 4] {
            Verdict::Valid
        } else {
            Verdict::Undetermined
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extension {
    pub slug: Option<String>,
    pub version: Option<String>,
    pub display_name: Option<String>,
    pub timeout: Option<u32>,
    /// The package's docstring, which administrators read.
    pub docstring: Option<String>,
}

/// What Smarter's three limits measure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sizes {
    pub zipped: Option<u64>,
    pub expanded: Option<u64>,
    pub files: Option<usize>,
}

impl Sizes {
    /// The sizes of an archive whose members are not known.
    pub fn unread(zipped: u64) -> Self {
        Self { zipped: Some(zipped), expanded: None, files: None }
    }
}

impl From<Footprint> for Sizes {
    fn from(footprint: Footprint) -> Self {
        Self { zipped: Some(footprint.zipped), expanded: Some(footprint.expanded), files: Some(footprint.files) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileEntry {
    pub path: String,
    pub size: u64,
}

impl FileEntry {
    pub fn list(files: &Files) -> Vec<Self> {
        files.iter().map(|(path, file)| Self { path: path.into(), size: file.contents.len() as u64 }).collect()
    }
}
