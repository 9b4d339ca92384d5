//! How much of the recorded code corpus reading settles. That nothing is settled wrongly is in `conformance.rs`.

mod support;

use serde_json::{Value, json};
use toolsmith::check::{Report, Verdict};
use toolsmith::finding::Severity;
use toolsmith::platform::Tool;

/// The cases that `is_settled` does not hold for, among those that Smarter accepted or refused.
fn unsettled(accepted: bool, is_settled: impl Fn(&Value, &Report) -> bool) -> Vec<String> {
    let cases = support::cases("code.jsonl").into_iter().filter(|case| case["accepted"] == accepted);
    let open = cases.filter(|case| !is_settled(case, &support::check_zip(&support::archive_of(case)).report));
    open.map(|case| case["id"].as_str().unwrap().into()).collect()
}

#[test]
fn refused_cases_are_invalid_in_the_recorded_file() {
    let open = unsettled(false, |case, report| {
        let file = case["where"].as_str().filter(|place| place.ends_with(".py")).unwrap_or("pyproject.toml");
        report.findings.iter().any(|it| it.severity == Severity::Refused && it.file.as_deref() == Some(file))
    });
    assert_eq!(open, ["dynamic-data-file-relative-to-working-directory"]);
}

#[test]
fn a_refused_case_has_one_cause_and_so_one_refusal() {
    let repeated = unsettled(false, |case, report| case["stage"] != "code" || support::refusals(report).len() <= 1);
    assert_eq!(repeated, [""; 0]);
}

#[test]
fn accepted_cases_are_valid_with_the_recorded_tools() {
    let open = unsettled(true, |case, report| {
        let card = |it: &Tool| json!({ "name": it.name, "description": it.description, "parameters": it.parameters });
        report.verdict == Verdict::Valid && case["tools"] == Value::from_iter(report.tools.iter().flatten().map(card))
    });
    assert_eq!(open, ["dynamic-parameters-overridden", "dynamic-tool-factory"]);
}

#[test]
fn cases_that_break_later_are_said_to() {
    let untold = unsettled(true, |case, report| case.get("breaks_later").is_none() || report.has(Severity::Breaks));
    assert_eq!(untold, [""; 0]);
}
