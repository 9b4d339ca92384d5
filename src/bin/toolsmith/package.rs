//! `toolsmith package`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use toolsmith::check::{CheckedProject, Extension, ReleaseBlocker};
use toolsmith::finding::words::escape_control;
use toolsmith::package::{archive_name, checksum_file};

use crate::input::{Kind, Settings};
use crate::output::{CommandError, CommandResult, print, print_stderr, status};
use crate::text;

/// Write a project's release archive and its .sha256, and print the archive's path and digest
#[derive(clap::Args)]
pub struct Package {
    /// The project's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The folder to write into
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

impl Package {
    pub fn run(self) -> CommandResult {
        if Kind::of(&self.folder)? != Kind::Folder {
            return Err(CommandError::at(
                &self.folder,
                "this is not a folder. `toolsmith fix` makes a release of a zip.",
            ));
        }
        let platform = self.settings.platform()?;
        let options = self.settings.options(&platform);
        let mut checked = Kind::Folder.check(&self.folder, &options)?;
        self.settings.running.confirm(&mut checked, &options)?;
        let (report, allow_undetermined) = (&checked.report, self.settings.allow_undetermined);
        print_stderr(&text::findings(report));
        let blocker = report.release_blocker(allow_undetermined);
        let Some((name, archive)) = release(&checked).filter(|_| blocker.is_none()) else {
            print_stderr(&format!("{}{}Nothing was written.\n", text::summary(report), text::fix_hint(&checked)));
            return Ok(if blocker == Some(ReleaseBlocker::Unconfirmed) {
                status(report, false)
            } else {
                ExitCode::FAILURE
            });
        };

        let path = self.out.join(&name);
        let digest = report.sha256.as_deref().unwrap_or_default();
        let checksum = checksum_file(&name, digest);
        fs::create_dir_all(&self.out).map_err(|error| CommandError::at(&self.out, error))?;
        for (path, contents) in [(&path, archive), (&path.with_added_extension("sha256"), checksum.as_bytes())] {
            fs::write(path, contents).map_err(|error| CommandError::at(path, error))?;
        }
        print(&format!("{}\n{digest}\n", escape_control(&path.to_string_lossy())))?;
        Ok(status(report, allow_undetermined))
    }
}

/// The archive and its name, if one could be built.
fn release(checked: &CheckedProject) -> Option<(String, &[u8])> {
    let Extension { slug, version, .. } = checked.report.extension.as_ref()?;
    Some((archive_name(slug.as_ref()?, version.as_ref()?), checked.release.as_deref()?))
}
