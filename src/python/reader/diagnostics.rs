//! The findings of one reading: one for each cause.

use rustc_hash::FxHashSet;

use crate::finding::rules::code as rules;
use crate::finding::{Finding, Severity};
use crate::python::limits;

#[derive(Default)]
pub struct Diagnostics {
    findings: Vec<Finding>,
    causes: FxHashSet<String>,
    /// Some finding keeps the verdict from being `valid`.
    is_unproven: bool,
    /// The statement being read uses a value that has been reported, so further findings would only repeat that.
    pub is_consequence: bool,
    /// Code that was not followed may have changed anything, so nothing more is certain.
    is_lost: bool,
    /// The package has loaded, and what the reader cannot follow no longer affects the verdict.
    pub has_loaded: bool,
}

impl Diagnostics {
    /// Adds a finding, unless its cause has one already.
    pub fn report(&mut self, finding: Finding) {
        let is_doubt = finding.severity == Severity::NeedsRun;
        let is_moot = is_doubt && (self.has_loaded || self.is_consequence && self.is_unproven);
        let is_decisive =
            is_doubt && !self.is_unproven || self.findings.iter().all(|it| it.severity > finding.severity);
        if !is_moot && (self.findings.len() < limits::FINDINGS || is_decisive) && self.causes.insert(cause(&finding)) {
            self.is_unproven |= is_doubt || finding.severity == Severity::Refused;
            self.findings.push(finding);
        }
    }

    pub fn lose_track(&mut self) {
        self.is_lost |= !self.has_loaded;
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The findings, except those that leave open a place which turned out to fail for certain.
    pub fn finish(mut self) -> Vec<Finding> {
        let place = |finding: &Finding| (finding.file.clone(), finding.span.clone());
        let failures = self.findings.iter().filter(|it| it.severity <= Severity::Breaks);
        let failing: FxHashSet<_> = failures.map(place).collect();
        let is_doubt = |it: &Finding| it.severity == Severity::NeedsRun || it.rule == rules::MAY_FAIL_LATER.id;
        let is_refused = self.findings.iter().any(|it| it.severity == Severity::Refused);
        self.findings.retain(|it| {
            !(is_doubt(it) && failing.contains(&place(it)) && (is_refused || it.severity == Severity::Advice))
        });
        self.findings
    }
}

/// What tells one cause from another. It is usually the place.
fn cause(finding: &Finding) -> String {
    let Finding { rule, file, span, message, .. } = finding;
    if *rule == rules::CODE_TOO_LARGE.id {
        rule.to_string()
    } else if *rule == rules::UNDEFINED_NAME.id || *rule == rules::NAME_UNDEFINED_LATER.id {
        format!("{rule} {file:?} {message}")
    } else {
        format!("{rule} {file:?} {span:?}")
    }
}
