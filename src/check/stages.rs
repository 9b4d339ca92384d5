//! The stages after the archive's, and the verdict.

use super::leaks::Leaks;
use super::project::{ArchiveStage, Code, Extracted, package_name};
use super::{
    CheckedBy, CheckedProject, Extension, FileEntry, Options, PlatformName, Progress, Report, StageResult, Stages,
    confirm, definitions, left_out, locate, named_in_code, names,
};
use crate::finding::rules::code::DATA_FILE_UNREACHABLE;
use crate::finding::{Finding, Severity, Stage};
use crate::manifest::{self, Manifest};
use crate::{package, python};

pub fn run(
    mut project: Extracted,
    sha256: Option<String>,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> CheckedProject {
    let leaks = find_leaks(&mut project);
    let Extracted { files, mut findings, manifest, archive_stage, code, completeness, origin, sizes, links: _ } =
        project;
    let has_manifest = manifest.is_some();
    let manifest = manifest.filter(is_readable);
    let mut extension = manifest.as_ref().map(extension);
    let mut tools = None;
    let package = package_name(manifest.as_ref()).filter(|_| code == Code::Present);
    let left_out = package.map(|package| left_out(&files, &origin, package)).unwrap_or_default();
    findings.extend(names::garbled(&files, package));
    let mut imports = Vec::new();
    if let Some(manifest) = &manifest {
        findings.extend(manifest::compatibility(manifest, options.platform));
        if code == Code::Present && !manifest.tools.is_empty() {
            progress(Progress { stage: Stage::Code, done: 0, total: 0 });
            findings.extend(manifest::assets(&files, manifest));
            let reading = python::read(&files, manifest, options.platform);
            findings.extend(reading.findings);
            imports = reading.imports;
            findings.extend(definitions::review(&reading.tools, &manifest.tools));
            tools = Some(reading.tools).filter(|tools| !tools.is_empty());
            extension = extension.map(|extension| Extension { docstring: reading.docstring, ..extension });
        }
    }
    if let Some(package) = package {
        let mut named = named_in_code(&files, package, &left_out, options.platform);
        named.retain(|finding| !is_explained(finding, &findings));
        findings.extend(named);
    }

    let result = |stage, has_run| stage_result(&findings, stage, has_run);
    let stages = Stages {
        archive: result(Stage::Archive, archive_stage == ArchiveStage::Ran),
        manifest: result(Stage::Manifest, has_manifest),
        compatibility: result(Stage::Compatibility, manifest.is_some()),
        code: result(Stage::Code, tools.is_some()),
    };
    findings.retain(|finding| options.reports(finding));
    locate(&mut findings, &files);
    sort(&mut findings);

    let platform = options.platform;
    let mut report = Report {
        format: 1,
        verdict: stages.verdict(),
        checked_by: CheckedBy::Reading,
        sha256,
        platform: PlatformName {
            smarter: platform.smarter_version.clone(),
            python: platform.python_version.clone(),
            own_libraries: platform.own_libraries,
        },
        stages,
        extension,
        tools,
        findings,
        capabilities: Vec::new(),
        imports,
        sizes,
        files: FileEntry::list(&files),
    };
    leaks.conceal(&mut report, &files);
    confirm::apply(&mut report, &files, &leaks, options);
    CheckedProject { report, files, completeness, origin, left_out, leaks, release: None }
}

/// A credential in a file that a release leaves out, such as a zip's `.env`, is fixed by packing.
fn find_leaks(project: &mut Extracted) -> Leaks {
    let (leaks, findings) = Leaks::find(&project.files, &project.links);
    let package = package_name(project.manifest.as_ref());
    let is_released = |finding: &Finding| finding.file.as_ref().is_some_and(|path| package::holds(path, package));
    let (released, left_out): (Vec<_>, Vec<_>) = findings.into_iter().partition(is_released);
    project.findings.extend(released);
    project.add_fixed_by_repacking(left_out);
    leaks
}

/// Whether the reader has already shown what fails in a file that names something left out.
fn is_explained(mention: &Finding, findings: &[Finding]) -> bool {
    let is_failure =
        |finding: &Finding| finding.severity == Severity::Refused || finding.rule == DATA_FILE_UNREACHABLE.id;
    findings.iter().any(|finding| finding.file == mention.file && is_failure(finding))
}

/// A manifest that is not TOML gives later stages nothing to work on.
fn is_readable(manifest: &Manifest) -> bool {
    [&manifest.name, &manifest.version, &manifest.slug, &manifest.package].iter().any(|field| field.is_some())
}

fn extension(manifest: &Manifest) -> Extension {
    Extension {
        slug: manifest.slug.clone().map(|slug| slug.value),
        version: manifest.version.clone().map(|version| version.value),
        display_name: manifest.display_name.clone(),
        timeout: manifest.timeout,
        docstring: None,
    }
}

pub fn stage_result(findings: &[Finding], stage: Stage, has_run: bool) -> StageResult {
    let has = |severity| findings.iter().any(|finding| finding.stage == stage && finding.severity == severity);
    if has(Severity::Refused) {
        StageResult::Failed
    } else if !has_run {
        StageResult::Skipped
    } else if has(Severity::NeedsRun) {
        StageResult::Undetermined
    } else {
        StageResult::Passed
    }
}

pub fn sort(findings: &mut [Finding]) {
    findings.sort_by(|a, b| order(a).cmp(&order(b)));
}

fn order(finding: &Finding) -> impl Ord {
    (finding.severity, finding.stage, &finding.file, finding.line, finding.column)
}
