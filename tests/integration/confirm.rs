//! How a run's answer changes a report, and for which files. Real Python gives such answers in
//! tests/python/test_run.py and tests/browser/confirm.spec.js.

use crate::support;

use crate::support::{MANIFEST, project_with, zip};
use serde_json::{Value, json};
use toolsmith::check::confirm::{self, Ending, Run, Runner};
use toolsmith::check::{self, CheckedBy, Options, Report, Verdict};
use toolsmith::files::Files;
use toolsmith::fix;
use toolsmith::platform::Platform;
use toolsmith::publish::{self, Release};

const INIT: &str = "demo/__init__.py";
const ONLY_RUNNING_TELLS: &str = "\"\"\"Demo.\"\"\"\nimport os\nif True:\n    REGION = os.environ[\"REGION\"]\n";
const REFUSED: &str = "\"\"\"Demo.\"\"\"\nimport zzq_not_a_library\n";

/// A project whose verdict reading leaves open.
fn open_project(changes: &[(&'static str, &str)]) -> Files {
    project_with([(INIT, ONLY_RUNNING_TELLS)].into_iter().chain(changes.iter().copied()))
}

fn run_of(files: &Files, ending: Ending) -> Run {
    let checked = support::check_zip(&zip::of(files));
    Run::new(&checked.report, &checked.files, Platform::newest(), Runner::Sandbox, ending)
}

fn with(run: &Run) -> Options<'_> {
    Options { run: Some(run), ..Options::default() }
}

fn check_with(files: &Files, options: &Options) -> Report {
    check::archive(&zip::of(files), options, &mut |_| ()).report
}

/// The reports before and after a run, for a package with this `__init__.py`.
fn reports(init: &str, ending: Ending) -> (Report, Report) {
    let files = project_with([(INIT, init)]);
    (check_with(&files, &Options::default()), check_with(&files, &with(&run_of(&files, ending))))
}

fn answer(mut answer: Value, more: Value) -> Ending {
    answer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    Ending::Answered(answer.to_string())
}

fn loaded(more: Value) -> Ending {
    let tool = json!({ "name": "hello", "function_name": "forged", "description": "Hi.", "parameters": {} });
    answer(json!({ "tools": [tool], "docstring": "Demo." }), more)
}

fn refused(place: Value, more: Value) -> Ending {
    answer(json!({ "refusal": { "message": "KeyError: 'REGION'", "place": place } }), more)
}

fn passed() -> Ending {
    loaded(json!({}))
}

fn failed() -> Ending {
    refused(Value::Null, json!({}))
}

fn assert_reading_stands(ending: Ending, reason: &str) {
    let (reading, mut run) = reports(ONLY_RUNNING_TELLS, ending);
    let note = confirm::inconclusive(&run).expect("it says why").clone();
    assert!(format!("{} {}", note.message, note.help).contains(reason), "{note:?}");
    assert!(!confirm::can_help(&run));
    run.findings.retain(|finding| *finding != note);
    assert_eq!(run, reading);
}

#[test]
fn a_load_settles_the_verdict_and_gives_the_tools() {
    let (reading, run) = reports(ONLY_RUNNING_TELLS, passed());
    assert_eq!((reading.verdict, confirm::can_help(&reading)), (Verdict::Undetermined, true));
    assert_eq!((run.verdict, run.checked_by, confirm::can_help(&run)), (Verdict::Valid, CheckedBy::Running, false));
    let tool = &run.tools.unwrap()[0];
    assert_eq!((tool.function_name.as_deref(), tool.description.as_deref()), (Some("ext_demo_hello"), Some("Hi.")));
}

#[test]
fn a_failure_is_a_refusal_at_its_line() {
    let (_, run) = reports(ONLY_RUNNING_TELLS, refused(json!({ "file": INIT, "line": 4 }), json!({})));
    assert_eq!((run.verdict, run.checked_by), (Verdict::Invalid, CheckedBy::Running));
    let finding = &run.findings[0];
    assert_eq!((finding.rule.as_str(), finding.line, finding.column), ("load-failed", Some(4), Some(5)));
}

#[test]
fn a_place_that_does_not_exist_is_left_out() {
    for (file, line) in [("../secret", 1), (INIT, 0), (INIT, 999)] {
        let (_, run) = reports(ONLY_RUNNING_TELLS, refused(json!({ "file": file, "line": line }), json!({})));
        assert_eq!((run.findings[0].rule.as_str(), &run.findings[0].file), ("load-failed", &None));
    }
}

#[test]
fn a_run_neither_lifts_nor_repeats_a_refusal() {
    for ending in [passed(), failed()] {
        let (reading, run) = reports(REFUSED, ending);
        assert!(run == reading && !confirm::can_help(&reading));
    }
}

#[test]
fn a_run_cannot_help_without_code_or_past_a_refusal_that_has_no_fix() {
    assert!(!confirm::can_help(&check::manifest(MANIFEST.as_bytes(), &Options::default()).report));
    for (line, can_help) in [("timeout = 600", false), ("timeOut = 5", true)] {
        let files = open_project(&[("pyproject.toml", &format!("{MANIFEST}{line}\n"))]);
        assert_eq!(confirm::can_help(&check_with(&files, &Options::default())), can_help);
    }
}

#[test]
fn what_the_python_lacks_settles_nothing() {
    assert_reading_stands(loaded(json!({ "lacking": ["pandas", "; rm x"] })), "`pip install pandas==3.1.1`");
    assert_reading_stands(refused(Value::Null, json!({ "gaps": ["threads"] })), "needs threads");
    assert_reading_stands(Ending::Broke("It took too long.".into()), "took too long");
    assert_reading_stands(Ending::WrongPython(None), "Install Python 3.14");
    assert_reading_stands(Ending::Answered(r#"{"unread_manifest":true}"#.into()), "loaded nothing");
}

#[test]
fn an_answer_of_another_shape_settles_nothing() {
    let deep = format!(r#"{{"gaps":[],"tools":[{{"parameters":{}{}}}]}}"#, "[".repeat(9999), "]".repeat(9999));
    for answer in ["", "[]", r#"{"gaps":[]}"#, r#"{"gaps":[],"tools":[]}"#, &deep] {
        assert_reading_stands(Ending::Answered(answer.into()), "could not be read");
    }
}

#[test]
fn a_run_holds_while_a_load_would_see_the_same() {
    let (timeout, slug) = (format!("{MANIFEST}timeout = 5\n"), MANIFEST.replace("\"demo\"\np", "\"other\"\np"));
    let extras = [("README.md", "Hi"), ("demo/data.json", "{}")];
    let without = |path| {
        let mut files = open_project(&extras);
        files.remove(path);
        files
    };
    let changed = |path, text| open_project(&[extras[0], extras[1], (path, text)]);
    for (files, holds_after_pass, holds_after_failure) in [
        (open_project(&extras), true, true),
        (changed("pyproject.toml", &timeout), true, true),
        (without("README.md"), false, true),
        (without("demo/data.json"), false, false),
        (changed("demo/data.json", "[]"), false, false),
        (changed("README.md", "Hello"), false, false),
        (changed("LICENSE", ""), false, false),
        (changed("pyproject.toml", &slug), false, false),
    ] {
        for (ending, holds) in [(passed(), holds_after_pass), (failed(), holds_after_failure)] {
            let report = check_with(&files, &with(&run_of(&open_project(&extras), ending)));
            assert_eq!(report.checked_by == CheckedBy::Running, holds, "{files:?}");
        }
    }
}

#[test]
fn a_run_ends_with_its_platform() {
    let (files, platform) = (open_project(&[]), Platform::with(None, Some("pydantic==2.14.3")).unwrap());
    let report = check_with(&files, &Options { platform: &platform, ..with(&run_of(&files, passed())) });
    assert_eq!(report.verdict, Verdict::Undetermined);
}

#[test]
fn a_run_that_saw_the_version_does_not_hold_for_another() {
    let files = open_project(&[]);
    let digest = support::check_zip(&zip::of(&files)).report.sha256.unwrap();
    for (ending, verdict) in [
        (passed(), Verdict::Valid),
        (loaded(json!({ "read_manifest": true })), Verdict::Undetermined),
        (loaded(json!({ "docstring": format!("v1_0_0_{}", &digest[..12]) })), Verdict::Undetermined),
    ] {
        let release = Release::read(&publish::build(&files, Some("2.0.0")).unwrap(), &with(&run_of(&files, ending)));
        assert_eq!(release.verdict, verdict);
    }
}

#[test]
fn a_failure_holds_for_the_repair_and_the_release() {
    let files = open_project(&[("tests/test_demo.py", ""), ("pyproject.toml", &format!("{MANIFEST}timeOut = 5\n"))]);
    let run = run_of(&files, failed());
    let checked = check::archive(&zip::of(&files), &with(&run), &mut |_| ());
    let repair = fix::repair(&checked, &with(&run)).unwrap();
    assert_eq!(support::refusals(&repair.report), ["load-failed"]);
    assert!(Release::read(&repair.archive, &with(&run)).refusal.unwrap().contains("KeyError"));
}

#[test]
fn the_real_tools_are_reviewed() {
    let parameters = json!({ "type": "object", "properties": { "pair": { "type": "array" } } });
    let (_, run) = reports(ONLY_RUNNING_TELLS, loaded(json!({ "tools": [{ "parameters": parameters }] })));
    assert!(support::rules(&run).contains(&"provider-rejects"));
}

#[test]
fn a_failure_shows_no_credential() {
    let password = ["k3J9x", "Qw7Lm2Zp"].concat();
    let init = format!("{ONLY_RUNNING_TELLS}URL = \"postgres://app:{password}@db.internal/app\"\n");
    let refusal = json!({ "refusal": { "message": password, "place": { "file": INIT, "line": 5 } } });
    let (_, run) = reports(&init, Ending::Answered(refusal.to_string()));
    assert!(support::rules(&run).contains(&"load-failed") && !run.to_json().contains(&password));
}
