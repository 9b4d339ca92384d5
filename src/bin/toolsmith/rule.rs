//! `toolsmith rule`.

use std::process::ExitCode;

use toolsmith::finding::words::escape_control;
use toolsmith::finding::{Example, Explanation, Rule, rules};

use crate::output::{CommandResult, print};

/// Explain a rule, with a wrong and a right example
#[derive(clap::Args)]
pub struct ExplainRule {
    /// The rule's name, as a finding gives it [default: list every rule]
    #[arg(value_parser = rules::named)]
    name: Option<&'static Rule>,
}

impl ExplainRule {
    pub fn run(self) -> CommandResult {
        print(&self.name.map_or_else(list, |rule| explanation(&rule.explain())))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn list() -> String {
    rules::all().map(|rule| format!("{:<28} {:<10} {}\n", rule.id, rule.severity.name(), rule.title)).collect()
}

fn explanation(Explanation { rule, severity, stage, title, reason, wrong, right }: &Explanation) -> String {
    format!(
        "{rule}: {title}\n  Severity   {} ({})\n  Stage      {}\n\n{reason}\n{}{}",
        severity.name(),
        severity.heading(),
        stage.title(),
        examples("Wrong", '-', wrong),
        examples("Right", '+', right),
    )
}

/// `mark` goes before each line that differs from the opposite example.
fn examples(heading: &str, mark: char, files: &[Example]) -> String {
    let mut output = String::new();
    for Example { file, text, differing_lines } in files {
        output += &format!("\n{heading}: {file}\n");
        for (index, line) in text.lines().enumerate() {
            let mark = if differing_lines.contains(&index) { mark } else { ' ' };
            output += format!("  {mark} {}", escape_control(line)).trim_end_matches(' ');
            output.push('\n');
        }
    }
    output
}
