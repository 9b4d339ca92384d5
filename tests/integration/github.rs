//! `toolsmith check --format github`, as a step of a workflow sees it.

use crate::support;

use std::fs;
use std::path::Path;
use std::process::Command;

/// A workspace with a project in `extensions/demo` that has so many unknown keys.
fn workspace(unknown_keys: usize) -> tempfile::TempDir {
    let keys: String = (0..unknown_keys).map(|number| format!("\"##[zzq{number}]\" = 1\n")).collect();
    let folder = tempfile::tempdir().unwrap();
    let files = support::project_with([("pyproject.toml", &*format!("{}{keys}", support::MANIFEST))]);
    support::write_folder(&folder.path().join("extensions/demo"), &files);
    folder
}

fn log(working_directory: &Path, path: &str, variables: &[(&str, &Path)]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toolsmith"));
    command.args(["check", path, "--format=github"]).current_dir(working_directory);
    let output = command.env_clear().envs(variables.iter().copied()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_path_counts_from_the_repositorys_root() {
    let folder = workspace(1);
    let (root, demo) = (folder.path(), folder.path().join("extensions/demo"));
    let file = |path| log(&demo, path, &[("GITHUB_WORKSPACE", root)]).split(['=', ',']).nth(1).unwrap().to_owned();
    for path in [".", "../demo/", "pyproject.toml", demo.to_str().unwrap()] {
        assert_eq!(file(path), "extensions/demo/pyproject.toml", "{path}");
    }
    // As `actions/checkout` leaves it when it is given a `path`.
    fs::create_dir(root.join("extensions/.git")).unwrap();
    assert_eq!(file("."), "demo/pyproject.toml");
}

#[test]
fn ten_of_a_level_are_annotated_and_the_summary_has_them_all() {
    let folder = workspace(400);
    let summary = folder.path().join("summary");
    fs::write(&summary, "Earlier\n").unwrap();
    let log = log(folder.path(), "extensions/demo", &[("GITHUB_STEP_SUMMARY", &summary)]);
    let starting = |start| log.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!([starting("::error"), starting("::warning"), starting("  unknown-key")], [10, 1, 390]);
    assert!(log.lines().all(|line| line.starts_with("::") || !line.contains("##[")), "{log}");
    let summary = fs::read_to_string(summary).unwrap();
    assert!(summary.starts_with("Earlier\n# Toolsmith: invalid\n"));
    assert_eq!(summary.matches("### `unknown-key`").count(), 400);
}

#[test]
fn a_summary_stays_within_what_github_takes() {
    let folder = workspace(6000);
    let summary = folder.path().join("summary");
    log(folder.path(), "extensions/demo", &[("GITHUB_STEP_SUMMARY", &summary)]);
    let summary = fs::read_to_string(summary).unwrap();
    assert!((1_000_000..=1 << 20).contains(&summary.len()) && summary.contains("The JSON report has"));
}

#[test]
fn a_summary_that_cannot_be_written_leaves_the_exit_status() {
    let folder = workspace(1);
    assert!(log(folder.path(), "extensions/demo", &[("GITHUB_STEP_SUMMARY", folder.path())]).starts_with("::error"));
}
