//! The report as Markdown, to paste into an issue or a chat. Nothing from the archive becomes markup.

use super::Report;
use crate::capabilities::CAVEAT;
use crate::finding::words::escape_control;
use crate::finding::{Finding, Stage};

/// The most that the text of a GitHub issue holds.
const ISSUE_BYTES: usize = 65_536;
/// Kept free for what follows the findings.
const ENDING_BYTES: usize = 512;

impl Report {
    pub fn to_markdown(&self) -> String {
        self.to_markdown_within(ISSUE_BYTES)
    }

    /// With as many findings as fit in so many bytes. The JSON has them all.
    pub fn to_markdown_within(&self, bytes: usize) -> String {
        let mut text = format!("# Toolsmith: {}\n\n{}\n\n{}\n", self.verdict.name(), self.headline(), self.facts());
        for (position, each) in self.findings.iter().enumerate() {
            let is_first = position == 0 || self.findings[position - 1].severity != each.severity;
            let heading = is_first.then(|| format!("## {}", each.severity.heading()));
            let blocks: String = heading.into_iter().chain(finding(each)).map(|block| format!("\n{block}\n")).collect();
            if text.len() + blocks.len() + ENDING_BYTES > bytes {
                text += &format!("\nThe JSON report has {} more.\n", self.findings.len() - position);
                break;
            }
            text += &blocks;
        }
        text += &self.access_within(bytes.saturating_sub(text.len() + ENDING_BYTES));
        text.extend(self.reading_note().map(|note| format!("\n{note}\n")));
        text
    }

    fn access_within(&self, bytes: usize) -> String {
        if self.capabilities.is_empty() {
            return String::new();
        }
        let mut text = format!("\n## What it can access\n\n{CAVEAT}\n\n");
        for (position, each) in self.capabilities.iter().enumerate() {
            let risk = if each.high_risk { "**High risk.** " } else { "" };
            let item =
                format!("- {risk}{} in {}: {}\n", code(&each.detail), code(&each.location()), prose(&each.effect));
            if text.len() + item.len() > bytes {
                return format!("{text}- The JSON report has {} more.\n", self.capabilities.len() - position);
            }
            text += &item;
        }
        text
    }

    fn facts(&self) -> String {
        let mut facts = Vec::new();
        if let Some(name) = self.extension_name() {
            facts.push(format!("- Extension: {}", code(&name)));
        }
        let tools: Vec<String> =
            self.tools.iter().flatten().filter_map(|tool| tool.name.as_deref().map(code)).collect();
        if !tools.is_empty() {
            facts.push(format!("- Tools: {}", tools.join(", ")));
        }
        facts.extend(self.sha256.as_deref().map(|digest| format!("- SHA-256: {}", code(digest))));
        facts.push(format!("- Platform: {}", prose(&self.platform.to_string())));
        facts.extend(Stage::ALL.map(|stage| format!("- {}: {}", stage.title(), self.stages.get(stage).name())));
        facts.join("\n")
    }
}

fn finding(finding: &Finding) -> Vec<String> {
    let location = finding.location().map(|location| format!(" in {}", code(&location))).unwrap_or_default();
    let mut blocks = vec![format!("### {}{location}", code(finding.rule.as_str())), prose(&finding.message)];
    if let Some(excerpt) = &finding.excerpt {
        let source = [excerpt.before.as_str(), &excerpt.marked, &excerpt.after].concat();
        let fence = "`".repeat(longest_run_of_backticks(&source).max(2) + 1);
        let lines: Vec<String> = source.split('\n').map(escape_control).collect();
        blocks.push(format!("{fence}text\n{}\n{fence}", lines.join("\n")));
    }
    blocks.push(prose(&finding.help));
    blocks
}

fn longest_run_of_backticks(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or_default()
}

fn code(text: &str) -> String {
    let fence = "`".repeat(longest_run_of_backticks(text) + 1);
    let padding = if text.contains('`') || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", escape_control(text))
}

/// A finding's sentence, in which backticks enclose code and all else is plain.
fn prose(text: &str) -> String {
    let mut markdown = String::new();
    for (position, part) in text.trim().split('`').enumerate() {
        if position % 2 == 1 {
            // Two spans that touch would read as one longer fence.
            markdown.extend([if markdown.ends_with('`') { " ".into() } else { String::new() }, code(part)]);
            continue;
        }
        for character in escape_control(part).chars() {
            let opens_block = markdown.bytes().all(|byte| byte.is_ascii_digit()) && "-+=.)".contains(character);
            if opens_block || "\\*_[]<>&~|#@$".contains(character) {
                markdown.push('\\');
            }
            markdown.push(character);
        }
    }
    markdown
}
