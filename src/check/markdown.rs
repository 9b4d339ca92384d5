//! The report as Markdown, to paste into an issue or a chat. Nothing from the archive becomes markup.

use super::Report;
use crate::finding::words::inert;
use crate::finding::{Finding, Severity, Stage};

/// Past this a report no longer fits in an issue; the JSON has them all.
const FINDINGS_SHOWN: usize = 100;

impl Report {
    pub fn to_markdown(&self) -> String {
        let mut blocks = vec![format!("# Toolsmith: {}", self.verdict.name()), self.headline().into(), self.facts()];
        let shown = &self.findings[..self.findings.len().min(FINDINGS_SHOWN)];
        for group in shown.chunk_by(|a, b| a.severity == b.severity) {
            blocks.push(format!("## {}", Severity::heading(group[0].severity)));
            blocks.extend(group.iter().flat_map(finding));
        }
        if shown.len() < self.findings.len() {
            blocks.push(format!("The JSON report has {} more.", self.findings.len() - shown.len()));
        }
        blocks.extend(self.assumption().map(String::from));
        blocks.join("\n\n") + "\n"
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
    let place = finding.place().map(|place| format!(" in {}", code(&place))).unwrap_or_default();
    let mut blocks = vec![format!("### {}{place}", code(&finding.rule)), prose(&finding.message)];
    if let Some(excerpt) = &finding.excerpt {
        let source = [excerpt.before.as_str(), &excerpt.marked, &excerpt.after].concat();
        let fence = "`".repeat(longest_run_of_backticks(&source).max(2) + 1);
        let lines: Vec<String> = source.split('\n').map(inert).collect();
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
    format!("{fence}{padding}{}{padding}{fence}", inert(text))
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
        for character in inert(part).chars() {
            let opens_block = markdown.bytes().all(|byte| byte.is_ascii_digit()) && "-+=.)".contains(character);
            if opens_block || "\\*_[]<>&~|#@$".contains(character) {
                markdown.push('\\');
            }
            markdown.push(character);
        }
    }
    markdown
}
