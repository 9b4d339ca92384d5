//! Packs what was gathered, and checks the result against the rules that only a zip can show.

use crate::archive::{self, Footprint};
use crate::check::project::{ArchiveStage, Code, Extracted, footprints_by_part, package_name};
use crate::files::File;
use crate::finding::rules::archive as rules;
use crate::package;
use crate::platform::limits;

/// The release archive, unless the package is missing or was found too large already.
pub fn pack(project: &mut Extracted) -> Option<Vec<u8>> {
    if project.code == Code::Missing || project.sizes.is_some() {
        return None;
    }
    let name = package_name(project.manifest.as_ref());
    let bytes = package::pack(&project.files, name);
    let entries = archive::entries(&bytes).ok()?;
    let total = Footprint { zipped: bytes.len() as u64, ..entries.iter().map(Footprint::from).sum() };
    let paths: Vec<_> = entries.iter().map(|entry| Some(entry.name.to_string())).collect();
    let mut findings = archive::path_findings(&entries, &paths);
    for finding in findings.iter_mut().filter(|finding| finding.rule == rules::BACKSLASH_IN_PATH.id) {
        finding.help = "Rename the file, so that its name holds no backslash.".into();
    }
    let parts = footprints_by_part(&mut entries.iter().map(|entry| (&*entry.name, entry.into())), name);
    findings.extend(archive::limit_finding(total, &parts));
    project.findings.extend(findings);
    (project.archive_stage, project.sizes) = (ArchiveStage::Ran, Some(total.into()));
    Some(bytes)
}

/// Lets the archive stage pass unpacked, where even files that do not compress would fit.
pub fn estimate_archive_stage(project: &mut Extracted) {
    // Generous for a file's two headers, and for what deflate adds to random bytes.
    let most =
        |(path, file): (&str, &File)| (file.contents.len() + file.contents.len() / 8 + 2 * path.len() + 100) as u64;
    let has_plain_names = project.files.paths().all(|path| !archive::is_unsafe(path) && !archive::is_too_long(path));
    let fits = project.files.iter().map(most).sum::<u64>() <= limits::ARCHIVE_BYTES;
    if project.code == Code::Present && has_plain_names && fits {
        project.archive_stage = ArchiveStage::Ran;
    }
}
