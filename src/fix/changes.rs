//! Edits as changes to whole files, which can be applied to a project and undone.

use std::collections::BTreeMap;

use crate::check::{self, Options, Provenance};
use crate::files::{self, File, Files};
use crate::finding::{Change, Finding, Replacement};

/// One fix can uncover the next, but never this many in a row: the bound only stops two that undo each other.
const ROUNDS: usize = 32;

/// The new contents of each path, or `None` where the file is deleted.
pub type Changes = BTreeMap<String, Option<Vec<u8>>>;

/// The files that the changes write.
pub(crate) fn written(changes: &Changes) -> Files {
    changes.iter().filter_map(|(path, contents)| Some((path, contents.clone()?))).collect()
}

#[derive(Debug, Default)]
pub struct Fixes {
    pub changes: Changes,
    /// The findings whose edits were applied, in that order.
    pub fixed: Vec<Finding>,
}

/// What one edit changes in the files that it was found in. Nothing, if it does not fit them.
pub fn one(files: &Files, change: &Change) -> Changes {
    match change {
        Change::Text { file, replacements } => {
            let contents = files.bytes(file).and_then(|source| replace(source, replacements.iter().collect()));
            contents.map(|contents| (file.clone(), Some(contents))).into_iter().collect()
        }
        Change::Rename { from, to } => rename(files, from, to),
        Change::Repack => moves(files, &check::unpacked(files, &Options::default()).origin),
    }
}

/// Every edit, again and again, until the check offers no more.
pub fn all(original: &Files, options: &Options) -> Fixes {
    let mut files = original.clone();
    let fixed = fix_until_stable(&mut files, options);
    Fixes { changes: between(original, &files), fixed }
}

pub(super) fn between(original: &Files, changed: &Files) -> Changes {
    let deleted = original.paths().filter(|path| !changed.contains(path)).map(|path| (path.to_owned(), None));
    let written = changed.iter().filter(|(path, _)| original.shared(path) != changed.shared(path));
    deleted.chain(written.map(|(path, file)| (path.to_owned(), Some(file.contents.clone())))).collect()
}

/// Applies the changes, and gives those that undo them.
pub fn apply(files: &mut Files, changes: Changes) -> Changes {
    let swap = |(path, contents): (String, Option<Vec<u8>>)| {
        let old = files.remove(&path);
        if let Some(contents) = contents {
            let executable = old.as_ref().map_or(files::is_script(&contents), |old| old.executable);
            files.insert_file(&path, File { contents, executable });
        }
        (path, old.map(|old| old.contents))
    };
    changes.into_iter().map(swap).collect()
}

pub(super) fn fix_until_stable(files: &mut Files, options: &Options) -> Vec<Finding> {
    let mut fixed = Vec::new();
    for _ in 0..ROUNDS {
        let checked = check::unpacked(files, options);
        let mut findings = checked.report.findings;
        // The edits' paths are those that the files have once they are moved.
        let moved = apply(files, moves(files, &checked.origin));
        let mut edited = apply_text_edits(files, &mut findings);
        edited.extend(apply_renames(files, &mut findings));
        if moved.is_empty() && edited.is_empty() {
            break;
        }
        fixed.extend(findings.into_iter().filter(is_fixed_by_repacking).chain(edited));
    }
    fixed
}

pub(super) fn is_fixed_by_repacking(finding: &Finding) -> bool {
    finding.edit.as_ref().is_some_and(|edit| edit.change == Change::Repack)
}

fn moves(files: &Files, origin: &Provenance) -> Changes {
    let mut changes = Changes::new();
    for (path, file) in files.iter() {
        if let Some(target) = origin.project_path(path).filter(|target| target != path) {
            changes.entry(path.into()).or_insert(None);
            changes.insert(target, Some(file.contents.clone()));
        }
    }
    changes
}

fn rename(files: &Files, from: &str, to: &str) -> Changes {
    let contents = files.bytes(from).filter(|_| !files.contains(to));
    contents
        .map(|contents| Changes::from([(from.into(), None), (to.into(), Some(contents.into()))]))
        .unwrap_or_default()
}

/// Takes out the findings whose files it renamed.
fn apply_renames(files: &mut Files, findings: &mut Vec<Finding>) -> Vec<Finding> {
    let is_applied = |finding: &mut Finding| match finding.edit.as_ref().map(|edit| &edit.change) {
        Some(Change::Rename { from, to }) => !apply(files, rename(files, from, to)).is_empty(),
        _ => false,
    };
    findings.extract_if(.., is_applied).collect()
}

/// Takes out the findings whose text edits it applied. One that touches an earlier one waits for the next check.
fn apply_text_edits(files: &mut Files, findings: &mut Vec<Finding>) -> Vec<Finding> {
    let mut chosen: BTreeMap<String, BTreeMap<usize, Replacement>> = BTreeMap::new();
    let choose = |finding: &mut Finding| {
        let Some(Change::Text { file, replacements }) = finding.edit.as_ref().map(|edit| &edit.change) else {
            return false;
        };
        let by_start = chosen.entry(file.clone()).or_default();
        let is_free = |new: &Replacement| {
            by_start.range(..=new.span.end).next_back().is_none_or(|(_, old)| old.span.end < new.span.start)
        };
        let is_chosen = replacements.iter().all(is_free);
        if is_chosen {
            for new in replacements {
                // An insertion and the replacement after it start at one offset, and become one.
                let joined =
                    by_start.entry(new.span.start).or_insert(Replacement { text: String::new(), ..new.clone() });
                joined.span.end = new.span.end;
                joined.text += &new.text;
            }
        }
        is_chosen
    };
    let applied = findings.extract_if(.., choose).collect();
    for (path, by_start) in chosen {
        if let Some(contents) = files.bytes(&path).and_then(|source| replace(source, by_start.values().collect())) {
            apply(files, Changes::from([(path, Some(contents))]));
        }
    }
    applied
}

/// `None` if a span is outside the source, or two overlap.
fn replace(source: &[u8], mut replacements: Vec<&Replacement>) -> Option<Vec<u8>> {
    replacements.sort_by_key(|replacement| (replacement.span.start, replacement.span.end));
    let mut result = Vec::with_capacity(source.len());
    let mut offset = 0;
    for Replacement { span, text } in replacements {
        result.extend_from_slice(source.get(offset..span.start)?);
        result.extend_from_slice(text.as_bytes());
        offset = span.end;
    }
    result.extend_from_slice(source.get(offset..)?);
    Some(result)
}
