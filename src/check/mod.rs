//! Runs Smarter's four stages and builds the report.

mod report;

pub use report::{CheckedBy, Extension, FileEntry, PlatformName, Report, Sizes, StageResult, Stages, Verdict};
