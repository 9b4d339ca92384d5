//! Places, excerpts, `ignore`, and the report's two written forms.

use crate::support;

use crate::support::zip::{self, Member};
use crate::support::{MANIFEST, check_zip, project_with};
use serde_json::{Value, json};
use toolsmith::check::{self, Options, Report};
use toolsmith::files::Files;
use toolsmith::finding::{Excerpt, Finding, Span, rules};

fn placed(source: impl Into<Vec<u8>>, spans: impl IntoIterator<Item = Span>) -> Vec<Finding> {
    let finding = |span| Finding::new(&rules::archive::DAMAGED_FILE, "", "").at("a.py", span);
    let mut findings: Vec<Finding> = spans.into_iter().map(finding).collect();
    check::locate(&mut findings, &Files::from_iter([("a.py", source)]));
    findings
}

fn report_with(lines: &str, options: &Options) -> Report {
    check::files(&project_with([("pyproject.toml", &*format!("{MANIFEST}{lines}"))]), options).report
}

#[test]
fn columns_count_characters_whatever_the_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        let source = ["\u{feff}one", "two", "é😀 = wrong # end", "four"].join(line_end);
        let start = source.find("wrong").unwrap();
        let findings = placed(source, [start..start + 5, 3..6]);
        assert_eq!(
            findings.iter().map(|found| found.location().unwrap()).collect::<Vec<_>>(),
            ["a.py:3:6", "a.py:1:1"]
        );
        let expected =
            Excerpt { first_line: 2, before: "two\né😀 = ".into(), marked: "wrong".into(), after: " # end".into() };
        assert_eq!(findings[0].excerpt, Some(expected));
    }
}

#[test]
fn excerpts_of_one_huge_line_are_short() {
    let findings = placed("é".repeat(1_000_000), (0..5000).map(|n| n * 400..2_000_000));
    assert_eq!(findings[4999].column, Some(4999 * 200 + 1));
    for Excerpt { before, marked, after, .. } in findings.iter().map(|finding| finding.excerpt.as_ref().unwrap()) {
        let shown = format!("{before}{marked}{after}");
        assert!(shown.len() < 1000 && !shown.contains(char::REPLACEMENT_CHARACTER));
    }
}

#[test]
fn any_span_in_any_bytes_gets_a_place() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let source: Vec<u8> =
            (0..random.usize(..40)).map(|_| random.choice(*b"a\r\n\xc3\xa9\xef\xbb\xbf").unwrap()).collect();
        let spans: Vec<Span> = (0..4).map(|_| random.usize(..45)..random.usize(..45)).collect();
        assert!(placed(source, spans).iter().all(|finding| finding.line.is_some()));
    }
}

#[test]
fn the_json_keeps_the_public_contract() {
    let report: Value = serde_json::from_str(&report_with("timeout = 600\n", &Options::default()).to_json()).unwrap();
    assert_eq!((&report["format"], &report["verdict"]), (&json!(1), &json!("invalid")));
    assert_eq!(report["sha256"].as_str().unwrap().len(), 64);
    let stages = json!({ "archive": "passed", "manifest": "failed", "compatibility": "passed", "code": "passed" });
    assert_eq!(report["stages"], stages);
    assert_eq!((&report["extension"]["slug"], &report["extension"]["timeout"]), (&json!("demo"), &Value::Null));
    assert_eq!(report["tools"][0]["function_name"], "ext_demo_hello");
    let fields =
        ["rule", "severity", "stage", "file", "line", "column"].map(|field| report["findings"][0][field].clone());
    assert_eq!(json!(fields), json!(["timeout-out-of-range", "refused", "manifest", "pyproject.toml", 9, 11]));
}

#[test]
fn advice_can_be_ignored_and_a_refusal_cannot() {
    let everything: Vec<_> = rules::all().map(|rule| rule.id.clone()).collect();
    let options = Options { ignore: &everything, ..Options::default() };
    assert!(!report_with("timeout = true\n", &Options::default()).findings.is_empty());
    assert!(report_with("timeout = true\n", &options).findings.is_empty());
    assert_eq!(support::refusals(&report_with("timeout = 600\n", &options)), ["timeout-out-of-range"]);
}

#[test]
fn markup_in_an_archive_stays_text_in_markdown() {
    let manifest = format!("{MANIFEST}# ```\n\"<img src=x> `[a](b)`\" = 1\n");
    let mut members = zip::members(&project_with([("pyproject.toml", &*manifest)]), str::to_owned);
    members.push(Member::link("`<script>\n# Heading\u{1b}[2J"));
    let markdown = check_zip(&zip::build(&members)).report.to_markdown();
    assert!(markdown.contains("### `symbolic-link` in `` `<script>\\n# Heading\\u{1b}[2J ``\n"), "{markdown}");
    assert!(markdown.contains("link: `'<script>\\n# Heading\\u{1b}[2J`."), "{markdown}");
    assert!(markdown.contains("````text\n# ```\n\"<img src=x> `[a](b)`\" = 1\n````\n"), "{markdown}");
    assert!(!markdown.contains('\u{1b}') && !markdown.contains("\n# Heading"));
}
