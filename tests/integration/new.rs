//! `toolsmith new`, as a script sees it.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

const PROJECT: &str = "smarter-extension-my-extension";

fn command(folder: &TempDir, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_toolsmith")).current_dir(folder).arg("new").args(arguments).output().unwrap()
}

/// The exit status, and what was said on standard error.
fn new(folder: &TempDir, arguments: &[&str]) -> (i32, String) {
    let output = command(folder, arguments);
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn manifest(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join(PROJECT).join("pyproject.toml")).unwrap()
}

#[test]
fn nothing_is_overwritten() {
    let folder = TempDir::new().unwrap();
    for out in [".", "deep/down/a.zip"] {
        assert_eq!(new(&folder, &["timeout=5", "--out", out]).0, 0);
        let (status, said) = new(&folder, &["timeout=6", "--out", out]);
        assert!(status == 2 && said.contains("never overwritten"), "{said}");
    }
    assert!(manifest(&folder).contains("timeout = 5"));
}

#[test]
fn every_bad_answer_is_listed_and_nothing_is_written() {
    let folder = TempDir::new().unwrap();
    let (status, said) = new(&folder, &["extension_slug=Bad Slug", "requires_smarter=^0.27"]);
    assert!(status == 1 && said.contains("bad-slug") && said.contains("error: requires_smarter"), "{said}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn wrong_usage_gives_2_and_a_bad_file_gives_1() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.json"), "{}").unwrap();
    for (arguments, status) in [
        (&["slug=a"][..], 2),
        (&["extension_name"], 2),
        (&["--recipe", "missing.json"], 2),
        (&["--recipe", "a.json"], 1),
        (&["--import", "a.json"], 1),
    ] {
        assert_eq!(new(&folder, arguments).0, status, "{arguments:?}");
    }
}

#[test]
fn answers_win_over_a_recipe_and_imports_join_its_tools() {
    let folder = TempDir::new().unwrap();
    let recipe =
        r#"{"format": 1, "answers": {"timeout": 9}, "design": {"tools": [{"name": "a", "description": "A."}]}}"#;
    fs::write(folder.path().join("recipe.json"), recipe).unwrap();
    // As PowerShell's `>` saves it.
    let tools: Vec<u8> = "\u{feff}{\"name\": \"b\"}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("tools.json"), tools).unwrap();
    let (status, said) = new(&folder, &["timeout=7", "--recipe", "recipe.json", "--import", "tools.json"]);
    assert!(status == 0 && said.contains("`b` has no description"), "{said}");
    assert!(["timeout = 7", "tools:A", "tools:B"].iter().all(|part| manifest(&folder).contains(part)));
}

#[test]
fn only_chooses_across_files_and_list_writes_nothing() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.json"), r#"[{"name": "sun"}, {"name": "moon", "description": "A phase."}]"#)
        .unwrap();
    fs::write(folder.path().join("b.json"), r#"[{"name": "wind"}, {"name": "rain"}]"#).unwrap();
    let files = ["--import", "a.json", "--import", "b.json"];
    let choose = |more: &[&'static str]| [&files[..], &["--only", "moon", "--only", "rain"], more].concat();

    let listed = String::from_utf8(command(&folder, &choose(&["--list"])).stdout).unwrap();
    let starts = Vec::from_iter(listed.lines().map(|line| line[..6].trim_end()));
    assert_eq!(starts, ["  sun", "* moon", "  wind", "* rain"]);
    assert!(listed.contains("tokens  A phase.") && !folder.path().join(PROJECT).exists(), "{listed}");

    let (status, said) = new(&folder, &choose(&["--only", "mon"]));
    assert!(status == 1 && said.contains("The closest is `moon`"), "{said}");

    assert_eq!(new(&folder, &choose(&[])).0, 0);
    let has = ["Sun", "Moon", "Wind", "Rain"].map(|class| manifest(&folder).contains(&format!("tools:{class}")));
    assert_eq!(has, [false, true, false, true]);
}
