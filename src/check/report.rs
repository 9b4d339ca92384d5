//! The result of a check: plain data that the page and the terminal only draw.

use serde::{Deserialize, Serialize};

use crate::finding::{Finding, Stage};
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
    /// Worst first, then by stage and place.
    pub findings: Vec<Finding>,
    pub sizes: Option<Sizes>,
    pub files: Vec<FileEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Valid,
    Invalid,
    Undetermined,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StageResult {
    Passed,
    Failed,
    Undetermined,
    Skipped,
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
    pub zipped: u64,
    pub expanded: Option<u64>,
    pub files: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileEntry {
    pub path: String,
    pub size: u64,
}
