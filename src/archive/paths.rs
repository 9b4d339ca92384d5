//! Smarter's rules for the names and kinds of members.

use std::collections::{BTreeMap, BTreeSet};

use super::ZipEntry;
use crate::finding::rules::archive as rules;
use crate::finding::words::{quoted, quoted_list};
use crate::finding::{Finding, Rule};

/// Linux's limits, in bytes.
const LONGEST_PART: usize = 255;
const LONGEST_PATH: usize = 4095;

fn is_separator(character: char) -> bool {
    matches!(character, '/' | '\\')
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(is_separator).filter(|part| !matches!(*part, "" | "."))
}

fn is_drive(part: &str) -> bool {
    matches!(part.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic())
}

fn climbs(name: &str) -> bool {
    name.as_bytes().split(|&byte| is_separator(byte.into())).any(|part| matches!(part, b".."))
}

pub fn leaves_folder(name: &str) -> bool {
    name.starts_with(is_separator) || climbs(name) || parts(name).next().is_some_and(is_drive)
}

fn has_colon_at_top(name: &str) -> bool {
    parts(name).next().is_some_and(|first| first.contains(':'))
}

/// Whether Smarter refuses the name on sight.
pub fn is_unsafe(name: &str) -> bool {
    leaves_folder(name) || name.contains('\\') || has_colon_at_top(name)
}

pub fn is_too_long(path: &str) -> bool {
    path.len() > LONGEST_PATH || path.split('/').any(|part| part.len() > LONGEST_PART)
}

/// The path that was meant, fit for `Files`. `None` if the name is no file's, or climbs out with `..`.
pub fn clean_path(name: &str) -> Option<String> {
    if climbs(name) || name.ends_with('\\') {
        return None;
    }
    let mut parts = parts(name).peekable();
    parts.next_if(|first| is_drive(first));
    Some(parts.collect::<Vec<_>>().join("/")).filter(|path| !path.is_empty())
}

/// `paths` holds each entry's clean path. A finding's `file` is such a path, where there is one.
pub fn path_findings(entries: &[ZipEntry], paths: &[Option<String>]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut report = |rule: &Rule, applies: &dyn Fn(&ZipEntry, &str) -> bool, message: &str, help: &str| {
        let paths = paths.iter().map(Option::as_deref);
        let mut found = entries.iter().zip(paths).filter(|(entry, path)| applies(entry, path.unwrap_or_default()));
        if let Some((first, path)) = found.next() {
            let names: Vec<_> = [&first.name].into_iter().chain(found.map(|(entry, _)| &entry.name)).collect();
            let finding = Finding::new(rule, format!("{message}: {}.", quoted_list(&names)), help);
            findings.push(Finding { file: path.map(String::from), ..finding });
        }
    };
    report(
        &rules::PATH_LEAVES_FOLDER,
        &|entry, _| leaves_folder(&entry.name),
        "A path points outside the extension's folder",
        "Zip from inside the project's folder, so that no path starts with `/` or a drive, or holds `..`.",
    );
    report(
        &rules::BACKSLASH_IN_PATH,
        &|entry, _| entry.name.contains('\\') && !leaves_folder(&entry.name),
        "Paths are written with backslashes",
        "`Compress-Archive` in Windows PowerShell 5 writes them so. Use PowerShell 7, or build a release archive.",
    );
    report(
        &rules::COLON_IN_PATH,
        &|entry, _| has_colon_at_top(&entry.name) && !leaves_folder(&entry.name),
        "A name at the top of the archive holds a colon",
        "Rename or delete it. A `:Zone.Identifier` file is a mark that Windows leaves on downloads, and can go.",
    );
    report(
        &rules::UNUSABLE_NAME,
        &|entry, _| parts(&entry.name).next().is_none() && !is_unsafe(&entry.name),
        "A file has no name",
        "Build the archive again from the project's folder.",
    );
    report(
        &rules::UNUSABLE_NAME,
        &|_, path| is_too_long(path),
        "A name is too long for Smarter's file system",
        "Keep the name of each file and folder within 255 bytes, and each whole path within 4,095.",
    );
    report(
        &rules::SYMBOLIC_LINK,
        &|entry, _| entry.is_link(),
        "The archive holds a symbolic link",
        "A release archive leaves out all that is outside the package. Inside it, put a copy in the link's place.",
    );
    findings.extend(collisions(entries, paths));
    findings
}

/// Members that would be extracted to one place.
fn collisions(entries: &[ZipEntry], paths: &[Option<String>]) -> Vec<Finding> {
    let mut names = BTreeSet::new();
    let mut safe_paths = BTreeMap::new();
    let (mut repeated, mut overwritten) = (BTreeSet::new(), Vec::new());
    for (entry, path) in entries.iter().zip(paths) {
        let Some(path) = path.as_deref() else { continue };
        let earlier = if leaves_folder(&entry.name) { None } else { safe_paths.insert(path, entry) };
        if !names.insert(&entry.name) {
            repeated.insert(path);
        } else if let Some(earlier) = earlier {
            overwritten.push((path, earlier, entry));
        }
    }

    let mut findings = Vec::new();
    if let Some(&first) = repeated.first() {
        let message = format!("The archive holds {} more than once.", quoted_list(&Vec::from_iter(repeated)));
        let help = "Adding to an old zip does this. Delete the zip, and build it again.";
        findings.push(Finding::new(&rules::DUPLICATE_FILE, message, help).in_file(first));
    }
    if let Some(&(path, earlier, later)) = overwritten.first() {
        let message = format!("{} overwrites {} when it is extracted.", quoted(&later.name), quoted(&earlier.name));
        findings.push(Finding::new(&rules::OVERWRITTEN_FILE, message, "Keep only one of them.").in_file(path));
    }
    let is_folder = |path: &&str| {
        let prefix = format!("{path}/");
        safe_paths.range(prefix.as_str()..).next().is_some_and(|(next, _)| next.starts_with(&prefix))
    };
    let clashes: Vec<&str> = safe_paths.keys().copied().filter(is_folder).collect();
    if let Some(&first) = clashes.first() {
        let message = format!("A file and a folder share one name: {}.", quoted_list(&clashes));
        findings.push(Finding::new(&rules::FILE_IS_FOLDER, message, "Rename or delete one of them.").in_file(first));
    }
    findings
}
