//! `toolsmith check`, `fix` and `package`, as a script sees them.

use crate::support;

use std::fs;
use std::process::{Command, Stdio};

use crate::support::zip::{self, Member};
use crate::support::{MANIFEST, project, project_with};
use tempfile::TempDir;
use toolsmith::files::{Files, sha256};

struct Run {
    status: i32,
    out: String,
    stderr: String,
}

/// A folder that holds the project as `demo/` and as `demo.zip`.
fn workspace(files: &Files) -> TempDir {
    let folder = TempDir::new().unwrap();
    support::write_folder(&folder.path().join("demo"), files);
    fs::write(folder.path().join("demo.zip"), zip::of(files)).unwrap();
    folder
}

fn with_manifest_lines(lines: &str) -> TempDir {
    workspace(&project_with([("pyproject.toml", &*format!("{MANIFEST}{lines}"))]))
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toolsmith"));
    command.current_dir(folder).args(arguments.split(' ')).env_remove("CLICOLOR_FORCE");
    command
}

fn run(folder: &TempDir, arguments: &str) -> Run {
    let output = command(folder, arguments).output().unwrap();
    let [out, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, stderr }
}

#[test]
fn the_exit_status_follows_the_findings() {
    // The small project has these two pieces of advice.
    let strictly = "--strict --ignore argument-not-described --ignore tool-not-listed";
    let breaks = "[[tool.smarter.settings]]\nname = \"model_config\"\n";
    for (lines, plain, strict) in [("", 0, 0), ("timeout = true\n", 0, 1), (breaks, 1, 1), ("timeout = 600\n", 1, 1)] {
        let folder = with_manifest_lines(lines);
        for path in ["demo", "demo.zip"] {
            assert_eq!(run(&folder, &format!("check {path}")).status, plain, "{lines}");
            assert_eq!(run(&folder, &format!("check {path} {strictly}")).status, strict, "{lines}");
        }
        assert_eq!(run(&folder, "check demo/pyproject.toml").status, plain, "{lines}");
    }
}

#[test]
fn open_code_gives_3_and_is_not_packaged_unless_that_is_allowed() {
    let folder = workspace(&project_with([("demo/__init__.py", "\"\"\"Demo.\"\"\"\nexec(\"LIMIT = 10\")\n")]));
    for (arguments, status) in [
        ("check demo.zip", 3),
        ("check demo --format json --ignore code-not-followed", 3),
        ("check demo --allow-undetermined", 0),
        ("check demo --allow-undetermined --strict", 1),
        ("check demo/pyproject.toml", 0),
        ("fix demo --out open.zip", 3),
        ("check open.zip", 3),
        ("fix demo --out allowed.zip --allow-undetermined", 0),
        ("package demo", 3),
    ] {
        assert_eq!(run(&folder, arguments).status, status, "{arguments}");
    }
    assert!(run(&folder, "package demo").stderr.contains("`--run` settles this"));
    assert!(!folder.path().join("dist").exists());
    assert_eq!(run(&folder, "package demo --allow-undetermined").status, 0);
    assert!(folder.path().join("dist/demo-1.0.0.zip").exists());
}

#[test]
fn wrong_usage_and_unreadable_paths_give_2_and_name_the_cause() {
    let folder = workspace(&project());
    for (arguments, cause) in [
        ("check absent.zip", "absent.zip"),
        ("check demo --format xml", "xml"),
        ("check demo --smarter soon", "soon"),
        ("check demo --libraries absent.txt", "absent.txt"),
        ("check demo --ignore garbled-names", "Did you mean `garbled-name`?"),
        ("check demo --python python3", "--run"),
        ("check demo --run --python ./absent-python", "absent-python"),
        ("fix demo/pyproject.toml --out a.zip", "folder"),
        ("package demo.zip", "not a folder"),
    ] {
        let run = run(&folder, arguments);
        assert!(run.status == 2 && run.out.is_empty() && run.stderr.contains(cause), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn a_refusal_cannot_be_ignored() {
    let run = run(&with_manifest_lines("timeout = 600\n"), "check demo --ignore timeout-out-of-range");
    assert!(run.status == 1 && run.stderr.contains("cannot be ignored") && run.out.contains("timeout-out-of-range"));
}

#[test]
fn another_platform_can_be_given() {
    let manifest =
        MANIFEST.replace("[tool.smarter]", "dependencies = [\"zzq\"]\n[tool.smarter]\nrequires-smarter = \">=2\"");
    let folder = workspace(&project_with([("pyproject.toml", &*manifest)]));
    let utf16: Vec<u8> = "\u{feff}zzq==1.0\r\npydantic==2.14.3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("freeze.txt"), utf16).unwrap();
    assert_eq!(run(&folder, "check demo --smarter 2.1").status, 1);
    assert_eq!(run(&folder, "check demo --libraries freeze.txt").status, 1);
    assert_eq!(run(&folder, "check demo --smarter 2.1 --libraries freeze.txt").status, 0);
}

#[test]
fn text_marks_the_place() {
    let out = run(&with_manifest_lines("timeout = 600\n"), "check demo.zip").out;
    assert!(
        out.contains("--> pyproject.toml:9:11\n") && out.contains("9 | timeout = 600\n  |           ^^^\n"),
        "{out}"
    );
}

#[test]
fn json_is_the_librarys_report() {
    let expected = support::check_zip(&zip::of(&project())).report.to_json();
    assert_eq!(run(&workspace(&project()), "check demo.zip --format json").out, expected);
}

#[test]
fn annotations_have_paths_from_the_working_folder() {
    let out = run(&with_manifest_lines("\"50%, a:b\" = 1\n"), "check ./demo --format github").out;
    assert!(
        out.starts_with("::error file=demo/pyproject.toml,line=9,col=1,title=") && out.contains("`50%25, a:b`"),
        "{out}"
    );
}

#[test]
fn nothing_in_an_archive_steers_a_terminal_or_a_workflow() {
    let folder = workspace(&project());
    let manifest = format!("{MANIFEST}timeout = 600 # \u{9b}2J \u{202e}\n");
    let mut members = zip::members(&project_with([("pyproject.toml", &*manifest)]), str::to_owned);
    members.push(Member::link("\u{1b}]0;title\u{7}\n::add-mask::x"));
    fs::write(folder.path().join("odd.zip"), zip::build(&members)).unwrap();
    for arguments in
        ["check odd.zip", "check odd.zip --format github", "check odd.zip --format json", "fix odd.zip --out new.zip"]
    {
        let output = command(&folder, arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        let out = String::from_utf8(output.stdout).unwrap();
        let steers = ["\u{1b}]", "\u{7}", "\u{9b}", "\u{202e}", "\n::add-mask"].iter().any(|text| out.contains(text));
        assert!(out.contains("add-mask") && !steers, "{arguments}: {out:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = with_manifest_lines("timeout = 600\n");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&folder, "check demo").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn fix_says_what_it_did_and_never_overwrites() {
    let folder =
        workspace(&project_with([("pyproject.toml", &*format!("{MANIFEST}timeOut = 5\n")), ("tests/a.py", "")]));
    let read = |path: &str| fs::read(folder.path().join(path)).unwrap();
    let originals = [read("demo.zip"), read("demo/pyproject.toml")];
    for (path, out) in [("demo.zip", "one.zip"), ("demo", "new/two.zip")] {
        let fixed = run(&folder, &format!("fix {path} --out {out}"));
        assert!(
            fixed.status == 0 && fixed.out.contains("`timeOut`") && fixed.out.contains("- tests/"),
            "{}",
            fixed.out
        );
    }
    assert_eq!(read("one.zip"), read("new/two.zip"));
    assert_eq!(run(&folder, "check one.zip").status, 0);
    assert_eq!(run(&folder, "fix demo.zip --out demo.zip").status, 2);
    assert_eq!([read("demo.zip"), read("demo/pyproject.toml")], originals);
}

#[test]
fn fix_writes_nothing_where_it_would_have_to_guess() {
    let folder = workspace(&project());
    fs::copy(support::corpus_path("archives/name-absolute.zip"), folder.path().join("odd.zip")).unwrap();
    assert_eq!(run(&folder, "fix odd.zip --out new.zip").status, 1);
    assert!(!folder.path().join("new.zip").exists());
}

#[test]
fn package_writes_the_archive_and_its_checksum() {
    let folder = workspace(&project());
    let run = run(&folder, "package demo");
    let digest = sha256(&fs::read(folder.path().join("dist/demo-1.0.0.zip")).unwrap());
    assert_eq!((run.status, run.out.replace('\\', "/")), (0, format!("dist/demo-1.0.0.zip\n{digest}\n")));
    let checksum = fs::read_to_string(folder.path().join("dist/demo-1.0.0.zip.sha256")).unwrap();
    assert_eq!(checksum, format!("{digest}  demo-1.0.0.zip\n"));
}

#[test]
fn package_writes_nothing_that_smarter_would_refuse() {
    let folder = with_manifest_lines("timeout = 600\n");
    assert_eq!(run(&folder, "package demo").status, 1);
    assert!(!folder.path().join("dist").exists());
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_stored_as_its_content_and_a_linked_folder_is_not_entered() {
    let folder = workspace(&project_with([("shared/words.txt", "words")]));
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path().join("demo/demo").join(name)).unwrap();
    link("../shared/words.txt", "words.txt");
    link("..", "loop");
    assert_eq!(run(&folder, "package demo").status, 0);
    let files = support::check_zip(&fs::read(folder.path().join("dist/demo-1.0.0.zip")).unwrap()).files;
    assert_eq!(files, project_with([("demo/words.txt", "words")]));

    link("absent", "broken.txt");
    let run = run(&folder, "package demo");
    assert!(run.status == 2 && run.stderr.contains("demo/broken.txt: the link leads nowhere"), "{}", run.stderr);
}

#[test]
fn a_rule_is_explained_and_a_misspelled_one_is_corrected() {
    let folder = TempDir::new().unwrap();
    let explained = run(&folder, "rule invalid-slug");
    assert_eq!(explained.status, 0);
    for part in ["invalid-slug: The slug is not valid", "refused", "permanent identifier", "  - slug = ", "  + slug = "]
    {
        assert!(explained.out.contains(part), "{part}: {}", explained.out);
    }
    assert_eq!(run(&folder, "rule").out.lines().count(), toolsmith::finding::rules::all().count());
    let unknown = run(&folder, "rule invalid-slog");
    assert_eq!((unknown.status, unknown.stderr.contains("Did you mean `invalid-slug`?")), (2, true));
}

#[test]
fn a_manifest_that_notepad_renamed_is_checked_alone() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("pyproject.toml.txt"), MANIFEST).unwrap();
    let checked = run(&folder, "check pyproject.toml.txt");
    assert_eq!((checked.status, checked.out.contains("manifest-only")), (0, true));
}

#[test]
fn a_repair_that_lacks_what_the_code_names_fails() {
    let folder = workspace(&project_with([("demo/rates.py", "NAME = '.rates.json'"), ("demo/.rates.json", "{}")]));
    for (path, out) in [("demo", "a.zip"), ("demo.zip", "b.zip")] {
        let fixed = run(&folder, &format!("fix {path} --out {out}"));
        assert_eq!((fixed.status, fixed.out.contains("Do not release")), (1, true), "{}", fixed.out);
    }
    assert_eq!(run(&folder, "fix demo --out c.zip --ignore file-left-out").status, 0);
    let packaged = run(&folder, "package demo");
    assert_eq!((packaged.status, packaged.stderr.contains("Do not release")), (1, true), "{}", packaged.stderr);
    assert_eq!(run(&folder, "package demo --ignore file-left-out").status, 0);
}

#[cfg(unix)]
#[test]
fn a_repair_lists_what_it_drops_from_the_package() {
    let folder = workspace(&project_with([("demo/.notes", ""), ("demo/venv/a.py", "")]));
    fs::create_dir(folder.path().join("elsewhere")).unwrap();
    std::os::unix::fs::symlink("../../elsewhere", folder.path().join("demo/demo/linked")).unwrap();
    let fixed = run(&folder, "fix demo --out fixed.zip");
    assert!(fixed.out.contains("Left out:\n  - demo/.notes\n  - demo/linked/\n  - demo/venv/\n"), "{}", fixed.out);
}

#[cfg(unix)]
#[test]
fn packaging_replaces_a_link_and_survives_a_failed_write() {
    let folder = workspace(&project_with([("demo/noise.txt", &*toolsmith::files::hex(&support::noise(20_000)))]));
    let (archive, other) = (folder.path().join("dist/demo-1.0.0.zip"), folder.path().join("other.txt"));
    fs::write(&other, "mine").unwrap();
    fs::create_dir(folder.path().join("dist")).unwrap();
    std::os::unix::fs::symlink(&other, &archive).unwrap();
    assert_eq!(run(&folder, "package demo").status, 0);
    assert_eq!((fs::read_to_string(&other).unwrap().as_str(), archive.is_symlink()), ("mine", false));
    assert_eq!(archive.metadata().unwrap().permissions(), other.metadata().unwrap().permissions());

    let earlier = fs::read(&archive).unwrap();
    let with_small_files = "trap '' XFSZ; ulimit -f 1; exec \"$0\" package demo";
    let mut shell = Command::new("sh");
    let failed = shell.args(["-c", with_small_files, env!("CARGO_BIN_EXE_toolsmith")]).current_dir(&folder).output();
    assert_eq!(failed.unwrap().status.code(), Some(2));
    assert_eq!(fs::read(&archive).unwrap(), earlier);
    assert_eq!(fs::read_dir(folder.path().join("dist")).unwrap().count(), 2);
}

#[test]
fn packaging_never_meets_its_own_output() {
    let folder = workspace(&project());
    let [first, second] = [(); 2].map(|()| run(&folder, "package"));
    assert_eq!((second.status, second.out), (0, first.out));
    let inside = run(&folder, "package demo --out demo/demo/dist");
    assert_eq!((inside.status, inside.stderr.contains("inside the package")), (2, true));
}

#[test]
fn two_releases_are_compared() {
    let folder = with_manifest_lines("switches = [{ name = 'loud' }]\n");
    fs::write(folder.path().join("old.zip"), zip::of(&project())).unwrap();
    for new in ["demo", "demo.zip"] {
        let text = run(&folder, &format!("compare old.zip {new}"));
        assert!(text.out.contains("`loud` is new") && text.out.ends_with("Suggested version: 1.1.0\n"), "{}", text.out);
        let json = run(&folder, &format!("compare old.zip {new} --format json"));
        let comparison: serde_json::Value = serde_json::from_str(&json.out).unwrap();
        assert_eq!((json.status, comparison["suggested_version"].as_str()), (0, Some("1.1.0")));
        assert_eq!(comparison["differences"][0]["impact"], "compatible");
    }
    let refused = run(&folder, "compare demo/demo/tools.py demo.zip");
    assert_eq!((refused.status, refused.stderr.contains("not a release")), (2, true));
}

#[test]
fn a_high_risk_is_listed_and_leaves_the_status_alone() {
    let folder = workspace(&project_with([("demo/extra.py", "def run(text):\n    return eval(text)\n")]));
    let text = run(&folder, "check demo.zip");
    assert_eq!(text.status, 0);
    assert!(text.out.contains("HIGH RISK  eval (demo/extra.py:2)") && text.out.contains("does not mean safe"));
    let report: serde_json::Value = serde_json::from_str(&run(&folder, "check demo --format json").out).unwrap();
    let expected = serde_json::json!([{
        "kind": "dynamic-code", "detail": "eval", "effect": "Runs text as Python", "high_risk": true,
        "file": "demo/extra.py", "line": 2,
    }]);
    assert_eq!(report["capabilities"], expected);
}
