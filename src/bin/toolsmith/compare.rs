//! `toolsmith compare`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use toolsmith::check::{InputKind, Options};
use toolsmith::finding::words::{escape_control, to_json};
use toolsmith::publish::{self, Comparison, Release};

use crate::input;
use crate::output::{CommandError, CommandResult, print, print_data};

/// List what a release changes for users of the previous one, and suggest its version
#[derive(clap::Args)]
pub struct Compare {
    /// The previous release: a zip, or a project's folder
    old: PathBuf,
    /// The next release: a zip, or a project's folder
    new: PathBuf,
    /// How to write the comparison
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Compare {
    pub fn run(self) -> CommandResult {
        let (previous, next) = (read(&self.old)?, read(&self.new)?);
        let comparison = publish::compare(&previous, &next);
        match self.format {
            Format::Text => print(&text(&comparison, &previous, &next))?,
            Format::Json => print_data(&to_json(&comparison))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn read(path: &Path) -> Result<Release, CommandError> {
    let options = Options::default();
    let archive = match input::kind_of(path)? {
        InputKind::Archive | InputKind::Manifest => input::read(path)?,
        InputKind::Folder => {
            let release = input::check(path, InputKind::Folder, &options)?.release;
            release.ok_or_else(|| CommandError::at(path, "this cannot be packaged. `toolsmith check` says why."))?
        }
    };
    Release::read(&archive, &options).identified().map_err(|error| CommandError::at(path, error))
}

fn text(comparison: &Comparison, previous: &Release, next: &Release) -> String {
    let mut lines: Vec<String> =
        comparison.differences.iter().map(|found| format!("{:<11} {}", found.impact.label(), found.message)).collect();
    if lines.is_empty() {
        lines.push(Comparison::NO_DIFFERENCES.into());
    }
    lines.extend([String::new(), comparison.version_advice(previous, next)]);
    lines.extend(comparison.suggested_version.iter().map(|version| format!("Suggested version: {version}")));
    lines.iter().map(|line| escape_control(line) + "\n").collect()
}
