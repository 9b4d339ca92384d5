//! A folder is packaged as Smarter would, and checked.

use crate::support;

use std::borrow::Cow;
use std::cell::RefCell;
use std::io;

use crate::support::{check_zip, project, project_with, refusals};
use toolsmith::archive;
use toolsmith::check::{self, Options, StageResult, Verdict};
use toolsmith::files::Files;
use toolsmith::package::{Folder, FolderEntries};

/// Remembers each path that was listed or read.
struct Watched(Files, RefCell<Vec<String>>);

impl Folder for Watched {
    fn list(&self, path: &str) -> io::Result<FolderEntries> {
        self.1.borrow_mut().push(path.into());
        self.0.list(path)
    }

    fn read(&self, path: &str) -> io::Result<Cow<'_, [u8]>> {
        self.1.borrow_mut().push(path.into());
        self.0.read(path)
    }
}

fn moved(rename: impl Fn(&str) -> String) -> Files {
    project().into_iter().map(|(path, file)| (rename(&path), file.contents)).collect()
}

#[test]
fn a_release_has_the_registrys_members_in_its_order() {
    let others = "CHANGELOG.md LICENSE README.md Makefile tests/test_a.py demo/docs/a.md demo/docs-2/b.md demo/Z.txt demo/.env \
                  demo/.data/c.txt demo/a.pyc demo/__pycache__/b.txt demo/venv/c.py";
    let checked = check::files(&project_with(others.split(' ').map(|path| (path, "text"))), &Options::default());
    let release = checked.release.unwrap();
    let names: Vec<String> = archive::entries(&release).unwrap().into_iter().map(|entry| entry.name.into()).collect();
    let expected = "pyproject.toml README.md LICENSE CHANGELOG.md demo/Z.txt demo/__init__.py demo/hooks.py demo/tools.py \
                    demo/.data/c.txt demo/docs/a.md demo/docs-2/b.md";
    assert_eq!(names.join(" "), expected);
    assert_eq!(checked.report, check_zip(&release).report);
}

#[test]
fn what_a_release_leaves_out_is_neither_listed_nor_read() {
    let left_out = ["venv/lib/a.py", "tests/test_a.py", "demo/__pycache__/a.pyc", "demo/node_modules/a.js", "Makefile"];
    let folder = Watched(project_with(left_out.map(|path| (path, ""))), RefCell::default());
    let checked = check::folder(&folder, &Options::default(), &mut |_| ()).unwrap();
    assert_eq!(checked.report.verdict, Verdict::Valid);
    for touched in folder.1.take() {
        assert!(["", "demo"].contains(&touched.as_str()) || project().contains(&touched), "{touched}");
    }
}

#[test]
fn a_misplaced_manifest_or_package_gets_its_real_cause() {
    let cases = [
        (moved(|path| format!("work/inner/{path}")), "manifest-misplaced"),
        (moved(|path| path.replace("pyproject.toml", "pyproject.toml.txt")), "manifest-misnamed"),
        (moved(|path| path.replace("demo/", "src/demo/")), "package-misplaced"),
    ];
    for (files, rule) in cases {
        let checked = check::files(&files, &Options::default());
        assert_eq!(refusals(&checked.report), [rule]);
        assert_eq!((checked.report.stages.code, checked.files), (StageResult::Passed, project()));
    }
}

#[test]
fn a_broken_manifest_is_the_only_cause_and_the_package_is_still_read() {
    let files = project_with([("pyproject.toml", "[project")]);
    let checked = check::files(&files, &Options::default());
    assert_eq!(refusals(&checked.report).len(), 1);
    assert_eq!((checked.report.stages.manifest, checked.report.sha256), (StageResult::Failed, None));
    assert_eq!(checked.files, files);
}

#[test]
fn a_package_past_the_limits_is_told_what_takes_the_space() {
    let pages: Vec<String> = (0..2000).map(|n| format!("demo/pages/{n}.txt")).collect();
    let checked = check::files(&project_with(pages.iter().map(|path| (path.as_str(), ""))), &Options::default());
    assert_eq!(refusals(&checked.report), ["too-many-files"]);
    assert!(checked.report.findings[0].message.contains("`demo/pages/`"));
    assert!(checked.release.is_none());
}

#[test]
fn a_project_being_edited_passes_the_archive_stage_only_if_it_surely_fits() {
    let mut files = project();
    let report = check::project(&files, &Options::default());
    assert_eq!((report.verdict, report.sha256), (Verdict::Valid, None));
    files.insert("demo/data.bin", support::noise(10 << 20));
    assert_eq!(check::project(&files, &Options::default()).stages.archive, StageResult::Skipped);
    assert_eq!(refusals(&check::files(&files, &Options::default()).report), ["archive-too-large"]);
}

#[test]
fn a_lone_manifest_is_undetermined_and_says_why() {
    let report = check::manifest(support::MANIFEST.as_bytes(), &Options::default()).report;
    assert_eq!((report.verdict, report.findings[0].rule.as_str()), (Verdict::Undetermined, "manifest-only"));
    assert_eq!((report.stages.archive, report.stages.manifest), (StageResult::Skipped, StageResult::Passed));
}
