//! Whether what was checked may be handed out as a release.

use super::{Report, StageResult, Verdict};
use crate::finding::Severity;

/// Why a release is not packaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReleaseBlocker {
    /// Smarter would refuse it.
    Refused,
    /// It holds a credential.
    Leaks,
    /// Nothing has shown that its code loads.
    Unconfirmed,
}

impl Report {
    /// Whether there is code of which it is not known that it loads. A manifest alone has none.
    pub fn is_code_open(&self) -> bool {
        self.verdict == Verdict::Undetermined
            && self.stages.code != StageResult::Passed
            && (self.stages.code, self.stages.archive) != (StageResult::Skipped, StageResult::Skipped)
    }

    /// The one place that decides whether a release may be packaged. The most serious reason comes first.
    pub fn release_blocker(&self, allow_undetermined: bool) -> Option<ReleaseBlocker> {
        if self.verdict == Verdict::Invalid {
            Some(ReleaseBlocker::Refused)
        } else if self.has(Severity::Leaks) {
            Some(ReleaseBlocker::Leaks)
        } else if self.is_code_open() && !allow_undetermined {
            Some(ReleaseBlocker::Unconfirmed)
        } else {
            None
        }
    }
}
