//! Repairs of a project's text, and what no repair may do.

use std::collections::BTreeMap;

use crate::support;

use crate::support::{MANIFEST, check_zip, project, project_with, zip};
use serde_json::Value;
use toolsmith::check::{self, Options, Report, Verdict};
use toolsmith::files::Files;
use toolsmith::finding::Change;
use toolsmith::{fix, package};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn repaired(files: &Files) -> Files {
    let checked = check_zip(&zip::of(files));
    assert_eq!(checked.report.verdict, Verdict::Invalid);
    let repair = fix::repair(&checked, &Options::default()).unwrap();
    assert_eq!(repair.report.verdict, Verdict::Valid, "{:#?}", repair.report.findings);
    check_zip(&repair.archive).files
}

#[test]
fn each_mistake_in_a_manifest_is_fixed_with_its_comments_and_line_ends_kept() {
    const SETTING: &str = "[[tool.smarter.settings]]\nname = \"size\"\n";
    let added = |wrong: &str, right: &str| (format!("{MANIFEST}{wrong}"), format!("{MANIFEST}{right}"));
    let replaced = |right: &str, wrong: &str| (MANIFEST.replace(right, wrong), MANIFEST.to_owned());
    let mistakes = [
        added("timeOut = 45  # slow\n", "timeout = 45  # slow\n"),
        added("displayName = \"Demo\"\n", "display-name = \"Demo\"\n"),
        added("requires-smarter = \"0.27\"\n", "requires-smarter = \">=0.27\"\n"),
        added("[tool.other]\na = { b = 1, }\n", "[tool.other]\na = { b = 1 }\n"),
        added(&format!("{SETTING}type = \"int\"\n"), &format!("{SETTING}type = \"integer\"\n")),
        added("[tool.smarter.settings]\nname = \"size\"\n", SETTING),
        replaced("[tool.smarter]", "[tools.smarter]"),
        replaced("\"1.0.0\"", "“1.0.0”"),
    ];
    for (wrong, right) in mistakes {
        for line_end in ["\n", "\r\n"] {
            let [wrong, right] = [&wrong, &right].map(|text| format!("# Mine\n{text}").replace('\n', line_end));
            assert_eq!(repaired(&project_with([("pyproject.toml", &*wrong)])).text("pyproject.toml"), Some(&*right));
        }
    }
}

#[test]
fn a_manifest_is_saved_again_as_plain_utf8() {
    for bytes in [format!("\u{feff}{MANIFEST}").into_bytes(), utf16(MANIFEST)] {
        let mut files = project();
        files.insert("pyproject.toml", bytes);
        assert_eq!(repaired(&files), project());
    }
}

#[test]
fn an_absolute_import_of_the_package_becomes_relative() {
    let tools = |import: &str| format!("{import}  # why\n{}", project().text("demo/tools.py").unwrap());
    let files = repaired(&project_with([("demo/tools.py", &*tools("from demo.hooks import Hooks"))]));
    assert_eq!(files.text("demo/tools.py"), Some(&*tools("from .hooks import Hooks")));
}

#[test]
fn a_slug_is_not_guessed_and_remains() {
    let manifest = MANIFEST.replace("slug = \"demo\"", "slug = \"Bad Slug\"\ntimeOut = 5");
    let checked = check_zip(&zip::of(&project_with([("pyproject.toml", &*manifest)])));
    let repair = fix::repair(&checked, &Options::default()).unwrap();
    assert_eq!((repair.changed.len(), support::refusals(&repair.report).len()), (1, 1));
    assert!(check_zip(&repair.archive).files.text("pyproject.toml").unwrap().contains("Bad Slug"));
}

#[test]
fn one_fix_shows_its_change_first_and_can_be_undone() {
    let original = project_with([("pyproject.toml", &*format!("{MANIFEST}timeOut = 45\n"))]);
    let edit = check::project(&original, &Options::default()).findings[0].edit.clone().unwrap();
    let preview = edit.preview.unwrap();
    assert_eq!((preview.removed, preview.added), (vec!["timeOut = 45".to_owned()], vec!["timeout = 45".to_owned()]));

    let mut files = original.clone();
    let undo = fix::apply(&mut files, fix::one(&original, &edit.change));
    assert_eq!(check::project(&files, &Options::default()).verdict, Verdict::Valid);
    fix::apply(&mut files, undo);
    assert_eq!(files, original);
}

#[test]
fn fixing_all_moves_a_package_that_only_the_fixed_manifest_shows() {
    let mut files: Files =
        project().into_iter().map(|(path, file)| (path.replace("demo/", "src/demo/"), file.contents)).collect();
    files.insert("pyproject.toml", utf16(MANIFEST));
    let fixes = fix::all(&files, &Options::default());
    fix::apply(&mut files, fixes.changes);
    assert_eq!((files, fixes.fixed.len()), (project(), 2));
}

#[test]
fn a_valid_archive_that_needs_what_a_release_leaves_out_is_not_repacked() {
    let tools = format!("from .venv import helper\n{}", project().text("demo/tools.py").unwrap());
    let checked = check_zip(&zip::of(&project_with([("demo/tools.py", &*tools), ("demo/venv/helper.py", "")])));
    assert_eq!(checked.report.verdict, Verdict::Valid);
    assert!(fix::repair(&checked, &Options::default()).is_err());
}

/// The tools, but for the archive's digest in a `$defs` name.
fn tools(report: &Report) -> String {
    serde_json::to_string(&report.tools).unwrap().replace(&report.sha256.as_ref().unwrap()[..12], "digest")
}

#[test]
fn over_the_corpus_no_repair_does_harm_and_a_second_changes_nothing() {
    let options = Options::default();
    for case in ["archives.jsonl", "manifests.jsonl", "code.jsonl"].into_iter().flat_map(support::cases) {
        let (id, accepted) = (&case["id"], case["accepted"] == Value::Bool(true));
        let before = check_zip(&support::archive_of(&case));
        let Ok(repair) = fix::repair(&before, &options) else {
            assert!(!accepted, "{id} is not repacked");
            continue;
        };
        let after = check_zip(&repair.archive);
        assert_eq!(after.report, repair.report, "{id}");
        if accepted {
            assert_eq!(after.report.verdict, before.report.verdict, "{id}");
            assert_eq!(tools(&after.report), tools(&before.report), "{id}");
        }
        let changes = repair.changed.iter().filter_map(|finding| Some(&finding.edit.as_ref()?.change));
        let renames = changes
            .filter_map(|change| if let Change::Rename { from, to } = change { Some((&**from, &**to)) } else { None });
        let restored: BTreeMap<&str, &str> = renames.collect();
        let package = after.files.paths().find_map(|path| Some(path.split_once('/')?.0));
        let kept = |path: &str| after.files.contains(restored.get(path).copied().unwrap_or(path));
        let is_dropped = |path: &&str| package::holds(path, package) && !kept(path);
        assert_eq!(before.files.paths().find(is_dropped), None, "{id}");

        let again = fix::repair(&after, &options).unwrap();
        assert!(again.archive == repair.archive && again.changed.is_empty() && again.left_out.is_empty(), "{id}");
    }
}

fn repair_recorded(name: &str) -> fix::Repair {
    let bytes = std::fs::read(support::corpus_path(&format!("repairs/{name}.zip"))).unwrap();
    fix::repair(&check_zip(&bytes), &Options::default()).unwrap()
}

#[test]
fn a_garbled_name_is_restored_where_that_is_certain() {
    for name in ["finder-items-utf8-name", "backslashes-utf8-name"] {
        let repair = repair_recorded(name);
        assert!(check_zip(&repair.archive).files.contains("tide_height/data/Zürich.csv"), "{name}");
        assert_eq!(repair.remaining().count(), 0, "{name}: {:#?}", repair.report.findings);
    }
    let decomposed = zip::Member { flags: 0, ..zip::Member::stored("demo/Zu\u{308}rich.csv", "") };
    let members = [zip::members(&project(), |path| path.into()), vec![decomposed]].concat();
    let repair = fix::repair(&check_zip(&zip::build(&members)), &Options::default()).unwrap();
    assert!(check_zip(&repair.archive).files.contains("demo/Zürich.csv"));
}

#[test]
fn a_garbled_name_stays_a_finding_where_it_is_not() {
    assert!(support::rules(&repair_recorded("explorer-cp850-name").report).contains(&"garbled-name"));
    let both = project_with([("demo/Z├╝rich.csv", "old"), ("demo/Zürich.csv", "new")]);
    let repair = fix::repair(&check_zip(&zip::of(&both)), &Options::default()).unwrap();
    assert!(support::rules(&repair.report).contains(&"garbled-name"));
    assert_eq!(check_zip(&repair.archive).files, both);
}

#[test]
fn real_names_are_not_garbled() {
    let names = ["demo/Zürich.csv", "demo/Tromsø.csv", "demo/größe-µg-10°C-m².csv", "demo/東京.csv", "demo/in-¥.csv"];
    let report = check_zip(&zip::of(&project_with(names.map(|name| (name, ""))))).report;
    assert!(!support::rules(&report).contains(&"garbled-name"), "{:#?}", report.findings);
}

#[test]
fn what_the_code_names_is_never_left_out_silently() {
    for (name, lost) in [("data-beside-package", "`data/`"), ("finder-sibling-package", "`shared/`")] {
        let losses = repair_recorded(name).losses;
        assert!(matches!(&losses[..], [only] if only.message.contains(lost)), "{name}: {losses:#?}");
    }
    let beside = ["data/a.json", "shared/__init__.py", "util.py", "demo/.rates.json", "redis/redis.conf"];
    for (code, is_lost) in [
        ("open(os.path.join(HERE, '..', 'data', name))", true),
        ("open(f'{HERE}/../data/{name}')", true),
        ("NAME = '.rates.json'", true),
        ("from shared.text import clean", true),
        ("import util", true),
        ("base = 'data'; root = base; open(os.path.join(root, name))", true),
        ("base = 'data'; open(f'{base}/{name}')", true),
        ("DATA_DIR = 'data'", true),
        ("pd.read_csv('data/' + name)", true),
        ("open('data/{}'.format(name))", true),
        ("pd.read_csv(name, index_col='data')", false),
        ("path = f'/data/{name}'; client.get(path)", false),
        ("name.endswith('.rates.json') or name in ('util.py', 'a')", false),
        ("row['data']", false),
        ("get('https://example.org/data/a.json')", false),
        ("open(row.get('data'))", false),
        ("import redis", false),
    ] {
        let module = format!("def helper():\n    {code}\n");
        let files = project_with(beside.map(|path| (path, "")).into_iter().chain([("demo/helper.py", &*module)]));
        for checked in [check_zip(&zip::of(&files)), check::files(&files, &Options::default())] {
            assert_eq!(checked.left_out, ["data/", "demo/.rates.json", "redis/", "shared/", "util.py"]);
            assert_eq!(checked.report.names_left_out_files(), is_lost, "{code}");
            assert_eq!(
                fix::repair(&checked, &Options::default()).unwrap().losses.len(),
                usize::from(is_lost),
                "{code}"
            );
        }
    }
}

#[test]
fn a_released_folder_of_the_same_name_hides_only_its_own_files() {
    for (code, is_lost) in [
        ("pd.read_json('data/rates.json')", true),
        ("(ROOT / 'data' / 'rates.json').read_text()", true),
        ("open(os.path.join(ROOT, 'data', 'rates.json'))", true),
        ("(HERE / 'data' / 'other.json').read_text()", false),
        ("open(f'{HERE}/data/{name}.json')", false),
        ("ENDINGS = ['.env']; name.endswith('.env')", false),
        ("load_dotenv('.env')", true),
    ] {
        let module = format!("def helper():\n    {code}\n");
        let beside = ["data/rates.json", "demo/data/other.json", ".env"].map(|path| (path, ""));
        let files = project_with(beside.into_iter().chain([("demo/helper.py", &*module)]));
        assert_eq!(check_zip(&zip::of(&files)).report.names_left_out_files(), is_lost, "{code}");
    }
}

#[test]
fn a_repair_does_not_copy_the_files_that_it_leaves_alone() {
    if !support::memory::is_alone() {
        return;
    }
    let mut files = project();
    files.insert("pyproject.toml", format!("{MANIFEST}timeOut = 45\n"));
    files.insert("demo/zeros.bin", vec![0; 8 << 20]);
    let checked = check_zip(&zip::of(&files));
    support::memory::assert_takes_less(4, || {
        let repair = fix::repair(&checked, &Options::default()).unwrap();
        assert_eq!(Vec::from_iter(repair.changes.keys()), ["pyproject.toml"]);
    });
}
