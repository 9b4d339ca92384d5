//! The archive stage for a zip: checks it against Smarter's rules, and extracts the project wherever it is.

mod contents;
mod members;
mod oversize;

use super::Sizes;
use super::layout::{Package, Root, find_package, is_in_third_party_folder};
use super::project::{Completeness, Extracted, Provenance, package_name};
use crate::archive::{self, Zip};
use crate::finding::Finding;
use crate::finding::rules::{archive as rules, layout as layout_rules};
use crate::finding::words::quoted;
use crate::manifest;
use members::Members;

/// Called with the bytes extracted, and the total.
type OnProgress<'a> = &'a mut dyn FnMut(u64, u64);

pub fn unpack(bytes: &[u8], progress: OnProgress) -> Extracted {
    unpack_layer(bytes, true, progress)
}

fn unpack_layer(bytes: &[u8], is_outermost: bool, progress: OnProgress) -> Extracted {
    let mut members = match Zip::open(bytes) {
        Ok(zip) => Members::new(zip, bytes.len() as u64),
        Err(problem) => {
            let sizes = Some(Sizes::unread(bytes.len() as u64));
            return Extracted { sizes, ..Extracted::refused(archive::explain_unreadable(bytes, &problem)) };
        }
    };
    let sizes = Some(members.total.into());
    if members.zip.entries.is_empty() {
        let help = "Zip the project's folder again. `zip` takes a folder's files only when it is given `-r`.";
        return Extracted {
            sizes,
            ..Extracted::refused(Finding::new(&rules::EMPTY_ARCHIVE, "The zip holds no files.", help))
        };
    }
    let (root, layout_findings) = members.find_root();
    let inner = if root.is_none() && is_outermost { unpack_inner_zip(&members, progress) } else { None };
    Extracted { sizes, ..inner.unwrap_or_else(|| extract_project(&members, root, layout_findings, progress)) }
}

fn unpack_inner_zip(members: &Members, progress: OnProgress) -> Option<Extracted> {
    let is_zip = |path: &&str| path.to_ascii_lowercase().ends_with(".zip") && !is_in_third_party_folder(path);
    let [path] = members.clean_paths().filter(is_zip).collect::<Vec<_>>()[..] else { return None };
    let mut project = unpack_layer(&members.extract_alone(members.entry_at(path)?)?, false, progress);
    project.manifest.as_ref()?;
    project.origin.omitted.extend(members.clean_paths().filter(|&other| other != path).map(String::from));
    project.add_fixed_by_repacking([Finding::new(
        &layout_rules::ZIP_IN_ZIP,
        format!("The manifest is inside {}, a second zip within this one.", quoted(path)),
        "Unpack this archive once, and use the zip that is in it.",
    )]);
    Some(project)
}

fn extract_project(
    members: &Members,
    root: Option<Root>,
    mut fixed_by_repacking: Vec<Finding>,
    progress: OnProgress,
) -> Extracted {
    let entries = &members.zip.entries;
    let manifest_entry = root.as_ref().and_then(|root| members.entry_at(&root.manifest_path()));
    let root = root.unwrap_or_else(|| Root::at(""));
    let read = manifest_entry.and_then(|index| members.extract_alone(index)).map(|bytes| manifest::read(&bytes));
    let (manifest, findings) = read.unzip();

    let inside: Vec<&str> = members.clean_paths().filter_map(|path| path.strip_prefix(&root.prefix)).collect();
    let (package, package_finding) = find_package(&inside, package_name(manifest.as_ref()));
    let is_complete = manifest.is_some() && !entries.iter().any(|entry| archive::leaves_folder(&entry.name));
    let mut project = Extracted {
        findings: findings.unwrap_or_default(),
        code: (&package).into(),
        completeness: if is_complete { Completeness::Complete } else { Completeness::Partial },
        origin: Provenance::new(&root, &package),
        manifest,
        ..Extracted::default()
    };

    let project_paths = members.project_paths(&project.origin, &package);
    let mut member_findings = archive::path_findings(entries, &members.paths);
    member_findings.extend(contents::extract(members, &project_paths, &mut project, progress));
    for finding in &mut member_findings {
        finding.file = finding.file.take().and_then(|path| project.origin.project_path(&path));
    }
    fixed_by_repacking.extend(member_findings);
    fixed_by_repacking.extend(manifest_entry.and_then(|index| explain_spelling(members, index, &root, &package)));

    match oversize::explain(members, &project_paths, &package) {
        Some(finding) if finding.rule == rules::WHOLE_REPOSITORY.id => {
            // A virtual environment is full of links: they have the same cause.
            fixed_by_repacking.retain(|finding| {
                finding.rule != rules::SYMBOLIC_LINK.id || project.completeness == Completeness::Partial
            });
            fixed_by_repacking.push(finding);
        }
        finding => project.findings.extend(finding),
    }
    project.add_fixed_by_repacking(fixed_by_repacking);
    project.add_package_finding(&package, package_finding);
    project
}

/// Smarter looks the manifest and `__init__.py` up by name, so `./` or `//` hides them.
fn explain_spelling(members: &Members, manifest_entry: usize, root: &Root, package: &Package) -> Option<Finding> {
    let misspelled = |index: usize| {
        let name = &members.zip.entries[index].name;
        (name.split('/').any(|part| matches!(part, "" | ".")) && !archive::is_unsafe(name)).then_some(name)
    };
    let (rule, name) = match (misspelled(manifest_entry), package) {
        (Some(name), _) => (&layout_rules::DOT_SLASH_PATHS, name),
        (None, Package::Found { folder, .. }) => {
            (&rules::DOT_SLASH_PACKAGE, misspelled(members.entry_at(&format!("{}{folder}/__init__.py", root.prefix))?)?)
        }
        (None, Package::Unknown { .. }) => return None,
    };
    let (extra, advice) = if name.starts_with("./") {
        (
            "leading `./`",
            "`bsdtar`, the `tar` of macOS and Windows, adds it when asked to zip `.`. Name the files instead",
        )
    } else {
        ("extra `/`", "Write each path with one `/` between its parts")
    };
    let message = format!("The {extra} hides {} from Smarter.", quoted(name));
    Some(Finding::new(rule, message, format!("{advice}, or build a release archive.")))
}
