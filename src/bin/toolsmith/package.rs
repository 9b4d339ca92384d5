//! `toolsmith package`.

use std::path::PathBuf;
use std::process::ExitCode;

use toolsmith::check::{CheckedProject, Extension, InputKind, ReleaseBlocker};
use toolsmith::finding::words::escape_control;
use toolsmith::package::{archive_name, checksum_file};

use crate::input::{self, Settings};
use crate::output::{CommandError, CommandResult, print, print_stderr, replace_files, status};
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
        if input::kind_of(&self.folder)? != InputKind::Folder {
            return Err(CommandError::at(
                &self.folder,
                "this is not a folder. `toolsmith fix` makes a release of a zip.",
            ));
        }
        let platform = self.settings.platform()?;
        let options = self.settings.options(&platform);
        let mut checked = input::check(&self.folder, InputKind::Folder, &options)?;
        self.settings.running.confirm(&mut checked, &options)?;
        let (report, allow_undetermined) = (&checked.report, self.settings.allow_undetermined);
        print_stderr(&text::findings(&report.findings));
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
        if self.writes_into_package(&checked) {
            let cause =
                "this is inside the package, so the next release would hold this one. Choose another with --out.";
            return Err(CommandError::at(&self.out, cause));
        }
        replace_files(&self.out, &[(&name, archive), (&format!("{name}.sha256"), checksum.as_bytes())])?;
        print(&format!("{}\n{digest}\n", escape_control(&path.to_string_lossy())))?;
        if report.names_left_out_files() {
            print_stderr(text::LACKS_FILES);
            return Ok(ExitCode::FAILURE);
        }
        Ok(status(report, allow_undetermined))
    }

    fn writes_into_package(&self, checked: &CheckedProject) -> bool {
        let package = checked.files.paths().find_map(|path| Some(path.split_once('/')?.0));
        let package = package.and_then(|name| self.folder.join(checked.origin.found_at(name)).canonicalize().ok());
        // The folder to write into may not exist yet.
        let out = std::path::absolute(&self.out).unwrap_or_default();
        let existing = out.ancestors().find_map(|folder| folder.canonicalize().ok());
        existing.zip(package).is_some_and(|(out, package)| out.starts_with(package))
    }
}

/// The archive and its name, if one could be built.
fn release(checked: &CheckedProject) -> Option<(String, &[u8])> {
    let Extension { slug, version, .. } = checked.report.extension.as_ref()?;
    Some((archive_name(slug.as_ref()?, version.as_ref()?), checked.release.as_deref()?))
}
