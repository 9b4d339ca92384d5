//! From whatever was checked to a clean release archive.

use std::collections::BTreeSet;
use std::fmt;

use super::changes::{fix_until_stable, is_fixed_by_repacking};
use crate::check::{self, CheckedProject, Options, Report, Verdict, third_party_folder_of, top};
use crate::finding::Finding;

#[derive(Debug)]
pub struct Repair {
    pub archive: Vec<u8>,
    /// The check of that archive. Its findings are what remains.
    pub report: Report,
    /// The findings that were fixed.
    pub changed: Vec<Finding>,
    /// Files, and folders with a final `/`.
    pub left_out: Vec<String>,
}

/// Why no archive was built, and the report that has the cause.
#[derive(Debug)]
pub struct Unrepairable {
    reason: &'static str,
    pub report: Box<Report>,
}

impl fmt::Display for Unrepairable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.reason)
    }
}

impl std::error::Error for Unrepairable {}

pub fn repair(checked: &CheckedProject, options: &Options) -> Result<Repair, Unrepairable> {
    let unrepairable = |reason, report| Err(Unrepairable { reason, report: Box::new(report) });
    if !checked.is_complete() {
        let reason = "The project cannot be taken out whole without a guess, so this needs your hand.";
        return unrepairable(reason, checked.report.clone());
    }
    let mut files = checked.files.clone();
    let fixed = fix_until_stable(&mut files, options);
    let is_repacked = |finding: &&Finding| is_fixed_by_repacking(finding) && !fixed.contains(finding);
    let mut changed: Vec<Finding> = checked.report.findings.iter().filter(is_repacked).cloned().collect();
    changed.extend(fixed);

    let CheckedProject { report, release, files: released, .. } = check::files(&files, options);
    let Some(archive) = release else {
        return unrepairable("No release archive can be built until this is fixed by hand.", report);
    };
    if report.verdict == Verdict::Invalid && checked.report.verdict != Verdict::Invalid {
        return unrepairable("The extension needs something that a release archive leaves out.", report);
    }
    let kept_tops: BTreeSet<&str> =
        released.paths().chain([&*checked.origin.prefix]).map(|path| top(path, 1)).collect();
    let omitted = checked.origin.omitted.iter().map(String::as_str);
    let left_out = omitted.chain(files.paths().filter(|path| !released.contains(path))).map(|path| {
        // A folder stands for its files only if none of them was kept.
        let whole_top = Some(top(path, 1)).filter(|top| !kept_tops.contains(top));
        whole_top.or_else(|| third_party_folder_of(path)).unwrap_or(path)
    });
    let left_out = BTreeSet::from_iter(left_out).into_iter().map(String::from).collect();
    Ok(Repair { archive, report, changed, left_out })
}
