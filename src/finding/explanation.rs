//! A rule as users read it. Its examples are the files in `examples/<rule>/`.

use serde::{Deserialize, Serialize};

use super::{Rule, RuleId, Severity, Stage};

/// Each file's path below `examples/`, and its text.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Explanation {
    pub rule: RuleId,
    pub severity: Severity,
    pub stage: Stage,
    pub title: String,
    pub reason: String,
    /// The files that break the rule.
    pub wrong: Vec<Example>,
    /// The files that follow the rule.
    pub right: Vec<Example>,
}

/// A file that is added to a small valid project, whose package is `demo`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    pub file: String,
    pub text: String,
    /// The lines, counted from 0, that the same file of the opposite example lacks.
    pub differing_lines: Vec<usize>,
}

impl Example {
    /// This file lists a zip's members instead, one on each line. A note in parentheses says what is special about one.
    pub const ZIP_LISTING: &str = "files-in-demo.zip.txt";
    /// This file names the one file that is checked, with no project around it.
    pub const CHECKED_ALONE: &str = "checked-alone.txt";
}

impl Rule {
    /// ```
    /// let explanation = toolsmith::finding::rules::named("invalid-slug").unwrap().explain();
    /// assert!(explanation.matches("Invalid slug"));
    /// assert_eq!(explanation.wrong[0].file, "pyproject.toml");
    /// ```
    pub fn explain(&self) -> Explanation {
        let [wrong, right] = ["wrong", "right"].map(|side| files_in(&format!("{}/{side}/", self.id)));
        Explanation {
            rule: self.id.clone(),
            severity: self.severity,
            stage: self.stage,
            title: self.title.into(),
            reason: self.reason.into(),
            wrong: examples(&wrong, &right),
            right: examples(&right, &wrong),
        }
    }
}

impl Explanation {
    /// Whether its name, title or reason has each word of the query, in any order and case.
    pub fn matches(&self, query: &str) -> bool {
        let text = format!("{} {} {}", self.rule, self.title, self.reason).to_lowercase();
        query.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

fn files_in(folder: &str) -> Vec<(&'static str, &'static str)> {
    FILES.iter().filter_map(|(path, text)| Some((path.strip_prefix(folder)?, *text))).collect()
}

fn examples(files: &[(&str, &str)], opposite: &[(&str, &str)]) -> Vec<Example> {
    let example = |&(file, text): &(&str, &str)| {
        let counterpart = opposite.iter().find(|(other, _)| *other == file);
        let differing_lines = counterpart.map(|(_, other)| lines_not_in(other, text)).unwrap_or_default();
        Example { file: file.into(), text: text.into(), differing_lines }
    };
    files.iter().map(example).collect()
}

/// Matches the lines in order, so that one that was moved or repeated differs too.
fn lines_not_in(other: &str, text: &str) -> Vec<usize> {
    let mut remaining = other.lines();
    let mut is_unmatched = |line: &str| {
        let mut ahead = remaining.clone();
        let is_found = ahead.any(|other| other == line);
        if is_found {
            remaining = ahead;
        }
        !is_found
    };
    let lines = text.lines().enumerate().filter(|(_, line)| !line.is_empty() && is_unmatched(line));
    lines.map(|(index, _)| index).collect()
}
