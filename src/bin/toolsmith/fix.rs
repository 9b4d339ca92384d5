//! `toolsmith fix`.

use std::path::PathBuf;
use std::process::ExitCode;

use toolsmith::check::{self, InputKind, Options};
use toolsmith::finding::words::escape_control;
use toolsmith::fix::{self, Repair, Unrepairable};

use crate::input::{self, Settings};
use crate::output::{CommandError, CommandResult, already_exists, print, status, write_new};
use crate::text;

/// Write a repaired release archive; the original stays as it is
#[derive(clap::Args)]
pub struct Fix {
    /// A zip, or a project's folder
    path: PathBuf,
    /// The zip to write, which must not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

impl Fix {
    pub fn run(self) -> CommandResult {
        let kind = input::kind_of(&self.path)?;
        if kind == InputKind::Manifest {
            return Err(CommandError::at(&self.path, "a manifest alone makes no archive. Give the project's folder."));
        }
        if self.out.symlink_metadata().is_ok() {
            return Err(already_exists(&self.out));
        }
        let platform = self.settings.platform()?;
        let options = self.settings.options(&platform);
        let repair = match self.repair(kind, &options)? {
            Ok(repair) => repair,
            Err(why) => {
                print(&format!("{}{why} Nothing was written.\n", text::findings(&why.report.findings)))?;
                return Ok(ExitCode::FAILURE);
            }
        };
        write_new(&self.out, &repair.archive)?;
        let remaining = text::findings(repair.remaining());
        print(&format!(
            "{}{}{}{remaining}Wrote {}\n{}",
            section("Fixed", &repair.summaries()),
            section("Left out", &repair.left_out),
            if remaining.is_empty() { "" } else { "What remains:\n\n" },
            escape_control(&self.out.to_string_lossy()),
            text::summary(&repair.report),
        ))?;
        if !repair.losses.is_empty() {
            print(text::LACKS_FILES)?;
            return Ok(ExitCode::FAILURE);
        }
        Ok(status(&repair.report, self.settings.allow_undetermined))
    }

    /// The original is run too, to tell a failure that it had from one caused by a file that the repair left out.
    fn repair(&self, kind: InputKind, options: &Options) -> Result<Result<Repair, Unrepairable>, CommandError> {
        let mut original = input::check(&self.path, kind, options)?;
        let run = self.settings.running.confirm(&mut original, options)?;
        let options = &Options { run: run.as_ref(), ..*options };
        Ok(match fix::repair(&original, options) {
            Ok(repair) if self.settings.running.is_called_for(&repair.report) => {
                let mut repaired = check::archive(&repair.archive, options, &mut |_| ());
                let run = self.settings.running.confirm(&mut repaired, options)?;
                fix::repair(&original, &Options { run: run.as_ref(), ..*options })
            }
            repair => repair,
        })
    }
}

fn section(heading: &str, lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    format!("{heading}:\n{}\n", lines.iter().map(|line| format!("  - {}\n", escape_control(line))).collect::<String>())
}
