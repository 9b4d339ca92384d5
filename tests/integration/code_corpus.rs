//! How much of the recorded code corpus reading settles. That nothing is settled wrongly is in `conformance.rs`.

use crate::support;

use serde_json::{Value, json};
use toolsmith::check::{Report, Verdict};
use toolsmith::finding::Severity;
use toolsmith::platform::Tool;

/// The cases that `is_settled` does not hold for, among those that Smarter accepted or refused.
fn unsettled(corpus: &str, accepted: bool, is_settled: impl Fn(&Value, &Report) -> bool) -> Vec<String> {
    let cases = support::cases(corpus).into_iter().filter(|case| case["accepted"] == accepted);
    let open = cases.filter(|case| !is_settled(case, &support::check_zip(&support::archive_of(case)).report));
    open.map(|case| case["id"].as_str().unwrap().into()).collect()
}

#[test]
fn refused_cases_are_invalid_in_the_recorded_file() {
    let open = unsettled("code.jsonl", false, |case, report| {
        let file = case["where"].as_str().filter(|place| place.ends_with(".py")).unwrap_or("pyproject.toml");
        report.findings.iter().any(|it| it.severity == Severity::Refused && it.file.as_deref() == Some(file))
    });
    assert_eq!(open, ["dynamic-data-file-relative-to-working-directory", "tool-arguments-model-is-instance"]);
}

#[test]
fn a_refused_case_has_one_cause_and_so_one_refusal() {
    let repeated =
        unsettled("code.jsonl", false, |case, report| case["stage"] != "code" || support::refusals(report).len() <= 1);
    assert_eq!(repeated, [""; 0]);
}

#[test]
fn accepted_cases_are_valid_with_the_recorded_tools() {
    let open = unsettled("code.jsonl", true, |case, report| {
        let card = |it: &Tool| json!({ "name": it.name, "description": it.description, "parameters": it.parameters });
        report.verdict == Verdict::Valid && case["tools"] == Value::from_iter(report.tools.iter().flatten().map(card))
    });
    assert_eq!(
        open,
        [
            "create-model-with-literal-fields",
            "date-defaults",
            "dynamic-create-model-in-loop",
            "dynamic-parameters-overridden",
            "dynamic-tool-factory",
            "generic-model-new-syntax",
            "generic-model-typevar",
            "nested-model-instance-default"
        ]
    );
}

#[test]
fn cases_that_break_later_are_said_to() {
    let untold = unsettled("code.jsonl", true, |case, report| {
        case.get("breaks_later").is_none() || report.has(Severity::Breaks)
    });
    assert_eq!(untold, [""; 0]);
}

#[test]
fn ordinary_code_that_loads_is_valid_by_reading_alone() {
    let open = unsettled("loading.jsonl", true, |_, report| report.verdict == Verdict::Valid);
    let expected = ["pydantic-misuse-field-ge-string", "schema-model-default", "schema-timezone-literal"];
    assert_eq!(open, expected);
}

#[test]
fn calls_that_fail_after_the_install_are_said_to() {
    let cases = support::cases("later.jsonl").into_iter();
    for case in cases.filter(|case| case["fails"] == "call" || case["id"] == "provider-not-json-inf-default") {
        let report = support::check_zip(&support::archive_of(&case)).report;
        assert_eq!((report.verdict, report.has(Severity::Breaks)), (Verdict::Valid, true), "{}", case["id"]);
    }
}
