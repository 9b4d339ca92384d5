//! `toolsmith check`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::input::{self, Settings};
use crate::output::{CommandResult, print, print_data, status};
use crate::{github, text};

/// Tell whether Smarter would install an extension, and name every problem
#[derive(clap::Args)]
pub struct Check {
    /// A zip, a project's folder, or a pyproject.toml
    path: PathBuf,
    /// How to write the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Fail on any finding, advice included
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Github,
}

impl Check {
    pub fn run(self) -> CommandResult {
        let platform = self.settings.platform()?;
        let kind = input::kind_of(&self.path)?;
        let options = self.settings.options(&platform);
        let mut checked = input::check(&self.path, kind, &options)?;
        self.settings.running.confirm(&mut checked, &options)?;
        let report = &checked.report;
        match self.format {
            Format::Text => {
                let findings = text::findings(&report.findings);
                print(
                    &[findings, text::capabilities(report), text::summary(report), text::fix_hint(&checked)].concat(),
                )?;
            }
            Format::Json => print_data(&report.to_json())?,
            Format::Github => github::report(&checked, kind, &self.path)?,
        }
        let is_too_lax = self.strict && !report.findings.is_empty();
        Ok(if is_too_lax { ExitCode::FAILURE } else { status(report, self.settings.allow_undetermined) })
    }
}
