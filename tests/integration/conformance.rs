//! Every recorded verdict of Smarter's own validator, against ours.

use crate::support;

use serde_json::{Value, json};
use toolsmith::check::{self, Options, Report, StageResult, Verdict};
use toolsmith::finding::{Severity, Stage};
use toolsmith::platform::Platform;

/// The Smarter whose validator recorded the verdicts.
const RECORDED_BY: &str = "1.0.1";

fn agrees(cases: Vec<Value>) {
    assert!(!cases.is_empty());
    let platform = Platform::with(Some(RECORDED_BY), None).unwrap();
    let options = Options { platform: &platform, ..Options::default() };
    let disagreement = |case: &Value| {
        let report = check::archive(&support::archive_of(case), &options, &mut |_| ()).report;
        let rules = support::rules(&report);
        compare(case, &report).err().map(|problem| format!("{}: {problem} {rules:?}", case["id"]))
    };
    let disagreements: Vec<String> = cases.iter().filter_map(disagreement).collect();
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

fn expect(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.into()) }
}

fn compare(case: &Value, report: &Report) -> Result<(), String> {
    // Reading may leave the code of a case open, but never a manifest's or an archive's.
    let is_open = case.get("files").is_some() && report.stages.code == StageResult::Undetermined;
    if case["accepted"] == false {
        let stage: Stage = serde_json::from_value(case["stage"].clone()).unwrap();
        if is_open && stage == Stage::Code {
            return expect(report.verdict == Verdict::Undetermined, "fails before the code stage");
        }
        expect(report.verdict == Verdict::Invalid, "is not invalid")?;
        return expect(report.stages.get(stage) == StageResult::Failed, "does not fail the recorded stage");
    }

    let passes = |stage| report.stages.get(stage) == StageResult::Passed;
    expect([Stage::Archive, Stage::Manifest, Stage::Compatibility].into_iter().all(passes), "fails an early stage")?;
    expect(report.verdict == Verdict::Valid || is_open, "is not valid")?;
    let extension = json!(report.extension);
    for field in ["slug", "version", "display_name", "timeout"] {
        expect(case.get(field).is_none_or(|recorded| *recorded == extension[field]), field)?;
    }
    for (position, recorded) in case["tools"].as_array().into_iter().flatten().enumerate() {
        let tool = &json!(report.tools)[position];
        for field in ["name", "description", "parameters"] {
            expect(tool[field].is_null() || tool[field] == recorded[field], &format!("a tool's {field} differs"))?;
        }
    }
    expect(case["works"] != true || !report.has(Severity::Breaks), "works, but is said to break later")?;
    let is_told = report.has(Severity::Breaks) || is_open;
    expect(case.get("breaks_later").is_none_or(|breaks| *breaks == false) || is_told, "is not said to break later")
}

#[test]
fn archives() {
    agrees(support::cases("archives.jsonl"));
}

#[test]
fn manifests() {
    agrees(support::cases("manifests.jsonl"));
}

#[test]
fn code() {
    agrees(support::cases("code.jsonl"));
}

#[test]
fn loading() {
    agrees(support::cases("loading.jsonl"));
}

#[test]
#[ignore = "needs the public test data"]
fn toml_test() {
    agrees(support::public_cases("toml-test.jsonl"));
}
