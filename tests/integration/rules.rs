//! Runs the wrong and the right example of every rule. `INSTA_UPDATE=always` rewrites the snapshots, for review.

use crate::support;

use std::collections::BTreeSet;

use crate::support::zip::{self, Member};
use toolsmith::check::{self, Options, Report, Verdict};
use toolsmith::finding::rules::running::{LOAD_FAILED, RUN_INCONCLUSIVE};
use toolsmith::finding::{Example, Finding, Rule, Stage, rules};

fn check(example: &Example) -> Report {
    let bytes = match example.file.as_str() {
        Example::CHECKED_ALONE => return check::manifest(support::MANIFEST.as_bytes(), &Options::default()).report,
        "demo.zip" => example.text.clone().into(),
        Example::ZIP_LISTING => listed_zip(&example.text),
        path => zip::of(&support::project_with([(path, &*example.text)])),
    };
    support::check_zip(&bytes).report
}

fn check_all(examples: &[Example]) -> Report {
    match examples {
        [example] => check(example),
        files => {
            let project = support::project_with(files.iter().map(|example| (&*example.file, &*example.text)));
            support::check_zip(&zip::of(&project)).report
        }
    }
}

fn listed_zip(listing: &str) -> Vec<u8> {
    let mut bytes = zip::build(&listing.lines().flat_map(listed_members).collect::<Vec<_>>());
    if listing.contains("(cut off)") {
        bytes.truncate(bytes.len() / 2);
    }
    bytes
}

/// A line is a name, and perhaps a note in brackets.
fn listed_members(line: &str) -> Vec<Member> {
    let (name, note) = line.split_once("  (").map_or((line, ""), |(name, note)| (name, note.trim_end_matches(')')));
    let project = support::project();
    let similar = project.iter().find(|(path, _)| name.replace('\\', "/").replace("//", "/").contains(path));
    let contents = similar.map_or(b"text".to_vec(), |(_, file)| file.contents.clone());
    let plain = Member::deflated(name, if name.ends_with(".zip") { zip::of(&project) } else { contents });
    let number = |text: &str| text.parse::<usize>().unwrap();
    vec![match note.split(' ').collect::<Vec<_>>()[..] {
        [""] | ["cut", "off"] => plain,
        ["link"] => Member::link(name),
        ["encrypted"] => Member { flags: 1, ..plain },
        ["Deflate64"] => Member { method: 9, ..plain },
        ["damaged"] => Member { crc: !plain.crc, ..plain },
        ["not", "marked", "as", "UTF-8"] => Member { flags: 0, ..plain },
        [size, "MiB,", "stored"] => Member::stored(name, vec![0; number(size) << 20]),
        [size, "MiB"] => Member::deflated(name, vec![0; number(size) << 20]),
        ["name", "of", length, "bytes"] => Member::stored(format!("demo/{}", "n".repeat(number(length))), ""),
        [count, "files"] => {
            return (0..number(count)).map(|n| Member::stored(name.replace('*', &n.to_string()), "")).collect();
        }
        _ => panic!("unknown note: {note}"),
    }]
}

/// The examples of the other rules run in tests/browser/confirm.spec.js.
fn is_read(rule: &&Rule) -> bool {
    ![LOAD_FAILED.id.as_str(), RUN_INCONCLUSIVE.id.as_str()].contains(&rule.id.as_str())
}

fn problem(rule: &Rule) -> Option<String> {
    let names = |report: &Report| report.findings.iter().map(|finding| finding.rule.to_string()).collect::<Vec<_>>();
    let examples = rule.explain();
    let (wrong, right) = (check_all(&examples.wrong), check_all(&examples.right));
    if examples.wrong.is_empty() || examples.right.is_empty() {
        Some("lacks an example".into())
    } else if !names(&wrong).iter().any(|name| name == rule.id.as_str()) {
        Some(format!("the wrong example gives {:?}", names(&wrong)))
    } else if names(&right).iter().any(|name| name == rule.id.as_str()) || right.verdict == Verdict::Invalid {
        Some(format!("the right example gives {:?}", names(&right)))
    } else {
        None
    }
}

#[test]
fn each_wrong_example_gives_its_rule_and_no_right_one_does() {
    let problems: Vec<String> = rules::all()
        .filter(is_read)
        .filter_map(|rule| Some(format!("{}: {}", rule.id.as_str(), problem(rule)?)))
        .collect();
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

/// What a user sees of a finding: its place, message, marked text, help and fix.
fn describe(finding: &Finding) -> String {
    let place = finding.location().unwrap_or("(archive)".into());
    let mut lines = vec![format!("{place}: {} [{}]", finding.message, finding.rule)];
    lines.extend(finding.excerpt.iter().map(|excerpt| format!("  marked: {:?}", excerpt.marked)));
    lines.push(format!("  help: {}", finding.help));
    lines.extend(finding.edit.iter().map(|edit| format!("  fix: {}", edit.summary)));
    for preview in finding.edit.iter().flat_map(|edit| &edit.preview) {
        lines.extend(preview.removed.iter().map(|line| format!("    - {line:?}")));
        lines.extend(preview.added.iter().map(|line| format!("    + {line:?}")));
    }
    lines.join("\n")
}

#[test]
fn each_wrong_example_gives_the_findings_in_its_snapshot() {
    insta::with_settings!({ snapshot_path => "snapshots/rules", prepend_module_to_snapshot => false, omit_expression => true }, {
        for rule in rules::all().filter(is_read) {
            let findings: Vec<_> = check_all(&rule.explain().wrong).findings.iter().map(describe).collect();
            insta::assert_snapshot!(rule.id.as_str(), findings.join("\n\n"));
        }
    });
}

#[test]
fn each_folder_of_examples_belongs_to_a_rule() {
    for folder in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/finding/examples")).unwrap() {
        let name = folder.unwrap().file_name().into_string().unwrap();
        assert!(rules::named(&name).is_ok(), "no rule is named {name}");
    }
}

#[test]
fn names_are_distinct_and_fit_in_a_link() {
    let mut names = BTreeSet::new();
    for rule in rules::all() {
        assert!(names.insert(rule.id.as_str()), "two rules are named {}", rule.id.as_str());
        assert!(toolsmith::platform::names::has_slug_shape(rule.id.as_str()), "{}", rule.id.as_str());
    }
}

fn reference_page() -> String {
    let mut page = String::from(
        "# Rules\n\n<!-- Generated from src/finding/rules by tests/integration/rules.rs. -->\n\n\
         Everything that a check looks for, by stage. `toolsmith rule NAME` and the page's `#/rules/NAME` add a wrong\n\
         and a right example. [The JSON report](command.md#the-json-report) explains the severities.\n",
    );
    for stage in Stage::ALL {
        page += &format!("\n## {}\n", stage.title());
        for Rule { id, severity, title, reason, .. } in rules::all().filter(|rule| rule.stage == stage) {
            page += &format!("\n### {id}\n\n**{title}** (`{}`). {reason}\n", severity.name());
        }
    }
    page
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(path, reference_page()).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == reference_page(), "docs/rules.md is outdated: run this test with INSTA_UPDATE=always");
}

#[test]
fn a_search_takes_words_in_any_order_and_case() {
    for (query, name) in
        [("invalid slug", "invalid-slug"), ("slug INVALID", "invalid-slug"), ("BOM", "source-encoding")]
    {
        let found: Vec<_> =
            rules::all().filter(|rule| rule.explain().matches(query)).map(|rule| rule.id.as_str()).collect();
        assert!(found.contains(&name) && found.len() < 4, "{query}: {found:?}");
    }
}

#[test]
fn examples_mark_the_lines_that_differ() {
    let explanation = rules::named("invalid-slug").unwrap().explain();
    for example in [&explanation.wrong[0], &explanation.right[0]] {
        let [line] = example.differing_lines[..] else { panic!("{example:?}") };
        assert!(example.text.lines().nth(line).unwrap().starts_with("slug = "));
    }
}
