//! Archives as people really make them: each gets its real cause, once, and a repair where that is safe.

use crate::support;

use std::fs;

use crate::support::zip::{self, Member};
use crate::support::{check_zip, noise, project, refusals};
use toolsmith::archive::READ_LIMIT_BYTES;
use toolsmith::check::{self, Options, StageResult, Verdict};
use toolsmith::fix::{self, Repair};
use toolsmith::platform::limits::{ARCHIVE_BYTES, EXPANDED_BYTES};

fn recorded(name: &str) -> Vec<u8> {
    fs::read(support::corpus_path(&format!("archives/{name}.zip"))).unwrap()
}

fn renamed(rename: impl Fn(&str) -> String) -> Vec<u8> {
    zip::build(&zip::members(&project(), rename))
}

fn under(prefix: &str, others: impl IntoIterator<Item = Member>) -> Vec<u8> {
    let mut members = zip::members(&project(), |path| format!("{prefix}{path}"));
    members.extend(others);
    zip::build(&members)
}

/// Asserts the only refusal, and that its message or help has these words.
#[track_caller]
fn assert_cause(bytes: &[u8], rule: &str, words: &[&str]) {
    let report = check_zip(bytes).report;
    assert_eq!(refusals(&report), [rule]);
    let text = format!("{} {}", report.findings[0].message, report.findings[0].help);
    assert!(words.iter().all(|word| text.contains(word)), "{text}");
}

#[track_caller]
fn assert_repaired(bytes: &[u8], rule: &str, words: &[&str]) -> Repair {
    assert_cause(bytes, rule, words);
    let checked = check_zip(bytes);
    assert_eq!(checked.report.stages.code, StageResult::Passed, "later stages still run");
    assert!(checked.report.findings[0].edit.is_some());
    let repair = fix::repair(&checked, &Options::default()).unwrap();
    assert_eq!(check_zip(&repair.archive).report.verdict, Verdict::Valid);
    assert!(repair.changed.iter().any(|finding| finding.rule.as_str() == rule));
    repair
}

#[track_caller]
fn assert_left_to_the_author(bytes: &[u8], rule: &str) {
    let checked = check_zip(bytes);
    assert_eq!(refusals(&checked.report), [rule]);
    assert_eq!(checked.report.findings[0].edit, None);
    assert!(fix::repair(&checked, &Options::default()).is_err());
}

#[test]
fn the_habits_of_zip_tools_are_named_and_repaired() {
    let finder =
        assert_repaired(&recorded("finder-compress-folder"), "finder-metadata", &["__MACOSX", "second top folder"]);
    assert_eq!(finder.left_out, [".DS_Store", "__MACOSX/"]);
    assert_repaired(&recorded("powershell-backslashes"), "backslash-in-path", &["PowerShell"]);
    assert_repaired(&recorded("powershell-backslashes-top-directory"), "backslash-in-path", &["PowerShell"]);
    assert_repaired(&recorded("bsdtar-dot-slash-prefix"), "dot-slash-paths", &["bsdtar", "./"]);
    assert_repaired(&under("./demo-1.0/", []), "dot-slash-paths", &["bsdtar"]);
    assert_repaired(&recorded("name-dot-slash-on-init"), "dot-slash-package", &["__init__.py"]);
    assert_repaired(&recorded("7z-deflate64-one-data-file"), "unsupported-compression", &["Deflate64", "7-Zip"]);
    assert_repaired(&recorded("git-archive-prefix-without-slash"), "manifest-misplaced", &["--prefix"]);
    assert_repaired(&under("", [Member::stored("README.md:Zone.Identifier", "")]), "colon-in-path", &["Windows"]);
}

#[test]
fn a_misplaced_manifest_or_package_is_found() {
    assert_repaired(&recorded("git-archive-prefix-two-deep"), "manifest-misplaced", &["downloads/unit-price/"]);
    assert_repaired(&recorded("layout-src"), "package-misplaced", &["src/unit_price/"]);
    assert_repaired(&recorded("infozip-zip-inside-zip"), "zip-in-zip", &["unit-price.zip"]);
    assert_repaired(&recorded("layout-two-top-directories"), "second-top-folder", &["b/"]);
    assert_repaired(&renamed(|path| path.replace("demo/", "Demo/")), "package-misplaced", &["Demo/"]);
    assert_repaired(&renamed(|path| path.replace("demo/", "demo/demo/")), "package-misplaced", &["demo/demo/"]);
    for name in ["Pyproject.toml", "pyproject.toml.txt", "pyproject (1).toml", "pyproject.tml"] {
        assert_repaired(&renamed(|path| path.replace("pyproject.toml", name)), "manifest-misnamed", &[name]);
    }
}

#[test]
fn several_causes_are_all_named_and_all_repaired() {
    let mut files = support::project_with([("pyproject.toml", format!("\u{feff}{}", support::MANIFEST).as_str())]);
    files.insert("tests/test_tools.py", "");
    let rename = |path: &str| format!("a/b/{}", path.replace("demo/", "src/demo/")).replace('/', "\\");
    let checked = check_zip(&zip::build(&zip::members(&files, rename)));
    assert_eq!(refusals(&checked.report).len(), 4, "{:?}", refusals(&checked.report));
    assert_eq!(checked.files, files);
    let repair = fix::repair(&checked, &Options::default()).unwrap();
    assert_eq!((repair.report.verdict, repair.left_out), (Verdict::Valid, vec!["tests/".to_owned()]));
}

#[test]
fn a_whole_repository_is_one_cause_and_only_the_project_is_inflated() {
    // Inflating any of these would find them damaged.
    let packages =
        (0..2500).map(|n| Member { crc: 1, size: 30_000, ..Member::stored(format!("repo/venv/lib/{n}.py"), "") });
    let others = [
        Member::link("repo/venv/bin/python"),
        Member::stored("repo/venv/lib/other/pyproject.toml", ""),
        Member::stored("repo/.git/objects/pack/one.pack", noise(11 << 20)),
        Member::stored("repo/tests/test_tools.py", "def test(): ..."),
    ];
    let bytes = under("repo/", packages.chain(others));
    let repair = assert_repaired(&bytes, "whole-repository", &["`.git/` (11.0 MiB", "2,508 files", "leaves out"]);
    assert_eq!(repair.left_out, [".git/", "tests/", "venv/"]);
    let files = check_zip(&bytes).files;
    assert!(files.contains("tests/test_tools.py") && files.under("venv").next().is_none());
}

#[test]
fn a_link_outside_the_package_is_left_out() {
    let source_zip = under("repo-main/", [Member::link("repo-main/.claude/skills"), Member::link("repo-main/LICENSE")]);
    let repair = assert_repaired(&source_zip, "symbolic-link", &[".claude/skills", "leaves out"]);
    assert_eq!(repair.left_out, [".claude/", "LICENSE"]);
}

#[test]
fn nothing_is_guessed_and_nothing_of_the_package_is_lost() {
    let with = |member| under("", [member]);
    assert_left_to_the_author(&with(Member::stored("../notes.txt", "")), "path-leaves-folder");
    assert_left_to_the_author(&with(Member::stored("demo/hooks.py", "# another")), "duplicate-file");
    assert_left_to_the_author(&with(Member::link("demo/data.json")), "symbolic-link");
    assert_left_to_the_author(&with(Member { crc: 1, ..Member::stored("demo/data.json", "{}") }), "damaged-file");
    assert_left_to_the_author(&with(Member::stored("demo/hooks.py/a", "")), "file-is-folder");
    assert_left_to_the_author(&with(Member { size: 60 << 20, ..Member::stored("demo/big", "") }), "expands-too-far");
    assert_left_to_the_author(&under("a/", zip::members(&project(), |path| format!("b/{path}"))), "manifest-misplaced");
    assert_left_to_the_author(&recorded("layout-init-missing"), "package-missing");
}

#[test]
fn two_identical_copies_need_no_choice() {
    let copy = Member::stored("demo/hooks.py", project().bytes("demo/hooks.py").unwrap());
    assert_repaired(&under("", [copy]), "duplicate-file", &["demo/hooks.py"]);
}

#[test]
fn a_repair_restores_the_names_that_finder_left_unmarked() {
    let unmarked = |name: &str| Member { flags: 0, ..Member::stored(name, "") };
    let bytes = under("top/", [unmarked("top/demo/café.txt"), unmarked("__MACOSX/top/._demo")]);
    let repair = assert_repaired(&bytes, "finder-metadata", &[]);
    assert!(check_zip(&repair.archive).files.contains("demo/café.txt"));
}

#[test]
fn what_is_no_zip_is_told_what_it_is() {
    assert_cause(&recorded("tar-gz-renamed"), "not-a-zip", &[".tar.gz"]);
    assert_cause(&recorded("7z-format-renamed"), "not-a-zip", &["7-Zip"]);
    assert_cause(b"\n<!DOCTYPE html>\n<title>Not Found</title>", "not-a-zip", &["HTML"]);
    assert_cause(b"", "not-a-zip", &["empty"]);
    assert_cause(&zip::of(&project())[..300], "damaged-archive", &["truncated"]);
    let wheel = [Member::stored("demo/__init__.py", ""), Member::stored("demo-1.0.dist-info/WHEEL", "")];
    assert_cause(&zip::build(&wheel), "manifest-missing", &["wheel"]);
}

#[test]
fn the_limits_hold_to_the_byte() {
    let padded = |length| under("", [Member::stored("demo/data.bin", vec![0; length])]);
    let room = ARCHIVE_BYTES as usize - padded(0).len();
    assert_eq!(check_zip(&padded(room)).report.verdict, Verdict::Valid);
    assert_cause(&padded(room + 1), "archive-too-large", &["10,485,761 bytes", "`demo/data.bin`"]);

    let declaring = |size| under("", [Member { size, ..Member::stored("demo/data.bin", "") }]);
    let room = (EXPANDED_BYTES - check_zip(&declaring(0)).report.sizes.unwrap().expanded.unwrap()) as u32;
    assert_eq!(check_zip(&declaring(room)).report.verdict, Verdict::Valid);
    assert_cause(&declaring(room + 1), "expands-too-far", &["52,428,801 bytes"]);
}

#[test]
fn a_huge_file_is_refused_from_its_size() {
    assert_eq!(check::unread(READ_LIMIT_BYTES, &Options::default()), None);
    let report = check::unread(READ_LIMIT_BYTES + 1, &Options::default()).unwrap();
    assert_eq!(
        (report.verdict, refusals(&report), &report.sha256),
        (Verdict::Invalid, vec!["archive-too-large"], &None)
    );
}
