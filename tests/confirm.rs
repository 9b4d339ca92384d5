//! How the sandbox's answer changes a report. tests/browser/confirm.spec.js gets such answers from real Python.

mod support;

use serde_json::{Value, json};
use toolsmith::check::{self, CheckedBy, Options, Report, Verdict, confirm};
use toolsmith::platform::Platform;

const ONLY_RUNNING_TELLS: &str = "\"\"\"Demo.\"\"\"\nimport os\nif True:\n    REGION = os.environ[\"REGION\"]\n";
const REFUSED: &str = "\"\"\"Demo.\"\"\"\nimport zzq_not_a_library\n";

/// The reports before and after a run, for a package with this `__init__.py`.
fn reports(init: &str, run: Result<&str, &str>) -> (Report, Report) {
    let files = support::project_with([("demo/__init__.py", init)]);
    let reading = check::project(&files, &Options::default());
    (reading.clone(), confirm::confirmed(reading, &files, run))
}

fn loaded(gaps: &[&str]) -> String {
    let tool = json!({ "name": "hello", "function_name": "forged", "description": "Hi.", "parameters": {} });
    json!({ "tools": [tool], "docstring": "Demo.", "gaps": gaps }).to_string()
}

fn refused(place: Value, gaps: &[&str]) -> String {
    json!({ "refusal": { "message": "KeyError: 'REGION'", "place": place }, "gaps": gaps }).to_string()
}

fn assert_reading_stands((mut reading, run): (Report, Report), reason: &str) {
    let note = run.findings.iter().position(|finding| finding.rule == "run-inconclusive").expect("it says why");
    assert!(run.findings[note].message.contains(reason), "{}", run.findings[note].message);
    reading.findings.insert(note, run.findings[note].clone());
    assert_eq!(run, reading);
}

#[test]
fn a_load_settles_the_verdict_and_gives_the_tools() {
    let (reading, run) = reports(ONLY_RUNNING_TELLS, Ok(&loaded(&[])));
    assert_eq!(reading.verdict, Verdict::Undetermined);
    assert_eq!((run.verdict, run.checked_by), (Verdict::Valid, CheckedBy::Running));
    let tool = &run.tools.unwrap()[0];
    assert_eq!((tool.function_name.as_deref(), tool.description.as_deref()), (Some("ext_demo_hello"), Some("Hi.")));
}

#[test]
fn a_failure_is_a_refusal_at_its_line() {
    let (_, run) = reports(ONLY_RUNNING_TELLS, Ok(&refused(json!({ "file": "demo/__init__.py", "line": 4 }), &[])));
    assert_eq!((run.verdict, run.checked_by), (Verdict::Invalid, CheckedBy::Running));
    let finding = &run.findings[0];
    assert_eq!((finding.rule.as_str(), finding.line, finding.column), ("load-failed", Some(4), Some(5)));
}

#[test]
fn a_place_that_does_not_exist_is_left_out() {
    for (file, line) in [("../secret", 1), ("demo/__init__.py", 0), ("demo/__init__.py", 999)] {
        let (_, run) = reports(ONLY_RUNNING_TELLS, Ok(&refused(json!({ "file": file, "line": line }), &[])));
        assert_eq!((run.findings[0].rule.as_str(), &run.findings[0].file), ("load-failed", &None));
    }
}

#[test]
fn a_refusal_that_reading_found_is_not_repeated() {
    let (reading, run) = reports(REFUSED, Ok(&refused(Value::Null, &[])));
    assert_eq!(run, Report { checked_by: CheckedBy::Running, ..reading });
}

#[test]
fn a_run_never_lifts_a_refusal() {
    assert_reading_stands(reports(REFUSED, Ok(&loaded(&[]))), "loads in the sandbox");
}

#[test]
fn what_the_sandbox_lacks_settles_nothing() {
    assert_reading_stands(reports(ONLY_RUNNING_TELLS, Ok(&loaded(&["`pandas`"]))), "needs `pandas`");
    assert_reading_stands(reports(ONLY_RUNNING_TELLS, Ok(&refused(Value::Null, &["threads"]))), "needs threads");
    assert_reading_stands(reports(ONLY_RUNNING_TELLS, Err("It took too long.")), "took too long");
    assert_reading_stands(reports(ONLY_RUNNING_TELLS, Ok(r#"{"gaps":[],"unread_manifest":true}"#)), "loaded nothing");
}

#[test]
fn an_answer_of_another_shape_settles_nothing() {
    let deep = format!(r#"{{"gaps":[],"tools":[{{"parameters":{}{}}}]}}"#, "[".repeat(9999), "]".repeat(9999));
    for answer in ["", "[]", r#"{"gaps":[]}"#, r#"{"gaps":[],"tools":[]}"#, &deep] {
        assert_reading_stands(reports(ONLY_RUNNING_TELLS, Ok(answer)), "could not be read");
    }
}

#[test]
fn the_libraries_are_unknown_once_a_users_list_has_a_strange_one() {
    assert!(confirm::library_names(Platform::newest()).unwrap().contains(&"bs4".into()));
    assert_eq!(confirm::library_names(&Platform::with(None, Some("zzq-own==1.0")).unwrap()), None);
}
