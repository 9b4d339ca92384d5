//! `toolsmith update`, as a script sees it.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::*;

const DEFINITIONS: &str = r#"[{"name": "moon", "description": "Gives the moon's phase."}]"#;

fn on_disk(files: &Files) -> TempDir {
    let folder = TempDir::new().unwrap();
    support::write_folder(folder.path(), files);
    fs::write(folder.path().join("moon.json"), DEFINITIONS).unwrap();
    folder
}

/// The exit status, and all that was printed.
fn run(folder: &TempDir, program: &str, arguments: &str) -> (i32, String) {
    let output = Command::new(program).current_dir(folder).args(arguments.split_whitespace()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn expect(folder: &TempDir, arguments: &str, status: i32, text: &str) {
    let (actual, printed) = run(folder, env!("CARGO_BIN_EXE_toolsmith"), &format!("update {arguments}"));
    assert!(actual == status && printed.contains(text), "{arguments}: status {actual}\n{printed}");
}

fn read(folder: &TempDir, path: &str) -> String {
    fs::read_to_string(folder.path().join(path)).unwrap()
}

fn commit(folder: &TempDir) {
    for arguments in ["init", "add .", "-c user.name=Pat -c user.email=pat@example.org commit --no-gpg-sign -m saved"] {
        assert_eq!(run(folder, "git", arguments).0, 0);
    }
}

#[test]
fn it_lists_what_it_did_and_then_has_nothing_to_do() {
    let mut files = generated("web-api");
    append(&mut files, TOOLS, "# Mine\n");
    let folder = on_disk(&files);
    expect(&folder, "timeout=60 --import moon.json --dry-run", 0, "would change");
    assert_eq!(Some(&*read(&folder, MANIFEST)), files.text(MANIFEST));
    expect(&folder, ". timeout=60 --import moon.json", 0, "Merged with your edits:\n  tide_times/tools.py\n");
    assert!(read(&folder, MANIFEST).contains("tools:TideTimes\",\n    \"tide_times.tools:Moon\""));
    expect(&folder, ". timeout=60 --import moon.json", 0, "up to date");
}

#[test]
fn a_conflict_shows_both_versions_and_writes_nothing_until_it_is_resolved() {
    let mut files = generated("web-api");
    let services = "tide_times/services.py";
    edit(&mut files, services, "SECONDS = 30", "SECONDS = 45");
    let folder = on_disk(&files);
    expect(&folder, "timeout=60", 1, "<<<<<<< mine\nTIMEOUT_SECONDS = 45\n=======\nTIMEOUT_SECONDS = 60\n>>>>>>> new");
    assert!(files.paths().all(|path| files.text(path) == Some(&read(&folder, path))));
    expect(&folder, "timeout=60 --use-new tide_times/services.py", 0, "changed");
    assert!(read(&folder, services).contains("SECONDS = 60"));
}

#[test]
fn edits_that_git_has_not_saved_are_not_touched() {
    let folder = on_disk(&generated("web-api"));
    commit(&folder);
    fs::write(folder.path().join(TOOLS), read(&folder, TOOLS) + "# Mine\n").unwrap();
    expect(&folder, "--import moon.json", 1, "git has not saved:\n  tide_times/tools.py");
    expect(&folder, "license=MIT", 0, "LICENSE");
    commit(&folder);
    expect(&folder, "--import moon.json", 0, "changed");
}

#[test]
fn a_file_that_cannot_be_written_leaves_everything_as_it_was() {
    let files = generated("pure-function");
    let folder = on_disk(&files);
    fs::create_dir_all(folder.path().join("tide_times/services.py/mine")).unwrap();
    expect(&folder, "starter=web-api", 2, "services.py");
    assert!(files.paths().all(|path| files.text(path) == Some(&read(&folder, path))));
    assert!(!folder.path().join("tide_times/client.py").exists());
}

#[test]
fn a_new_name_moves_the_package_and_warns_of_the_slug() {
    let folder = on_disk(&generated("web-api"));
    expect(&folder, "extension_name=Moon", 0, "extension_slug=tide-times");
    assert!(!folder.path().join("tide_times").exists());
}

#[test]
fn bad_input_is_explained() {
    let folder = on_disk(&generated("web-api"));
    expect(&folder, "timeout=soon", 1, "timeout");
    expect(&folder, ". colour=red", 2, "the keys are");
    expect(&folder, "missing", 2, "missing");
    expect(&folder, "tests", 2, "no pyproject.toml");
    fs::write(folder.path().join(".toolsmith.json"), "{").unwrap();
    expect(&folder, "", 1, ".toolsmith.json cannot be used");
}

#[test]
fn the_patch_does_what_the_update_does() {
    let mut files = first_release();
    files.insert("tide_times/data.bin", [0xff, 0]);
    let folder = on_disk(&files);
    let update = update(&mut files, answer(Key::ExtensionName, "Moon"));
    fs::write(folder.path().join("changes.patch"), update.patch()).unwrap();
    assert_eq!(run(&folder, "git", "apply changes.patch"), (0, String::new()));
    assert!(files.iter().all(|(path, file)| fs::read(folder.path().join(path)).unwrap() == file.contents));
}

#[test]
fn an_import_avoids_the_names_of_a_tool_that_was_added_by_hand() {
    let mut adopted = foreign();
    update(&mut adopted, |_| ());
    for (files, package, first) in
        [(adopted, "harbor_news", "HarborNews"), (generated("web-api"), "tide_times", "TideTimes")]
    {
        for (name, imported) in [("moon", "name = \"moon_2\""), ("luna", "class Moon2(")] {
            let (mut files, tools) = (files.clone(), format!("{package}/tools.py"));
            append(&mut files, &tools, &format!("\n\nclass Moon({first}):\n    name = \"{name}\"\n"));
            edit(&mut files, MANIFEST, &format!(":{first}\""), &format!(":{first}\", \"{package}.tools:Moon\""));
            let folder = on_disk(&files);
            expect(&folder, "--import moon.json", 0, "Merged with your edits");
            assert!(read(&folder, &tools).contains(imported), "{}", read(&folder, &tools));
            assert!(!read(&folder, ".toolsmith.json").contains("\"Moon\""));
            expect(&folder, "--import moon.json", 0, "up to date");
        }
    }
}
