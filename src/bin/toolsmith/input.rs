//! What the commands check, and against what.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use toolsmith::archive::READ_LIMIT_BYTES;
use toolsmith::check::{self, CheckedProject, InputKind, Options};
use toolsmith::files;
use toolsmith::finding::rules::{self, UnknownRule};
use toolsmith::finding::{RuleId, Severity};
use toolsmith::platform::Platform;

use crate::disk::Disk;
use crate::output::{CommandError, print_stderr};
use crate::run::Running;

#[derive(clap::Args)]
pub struct Settings {
    /// Check against this Smarter version instead of the newest known
    #[arg(long, value_name = "VERSION")]
    smarter: Option<String>,
    /// Check against the libraries in this `pip freeze` of your platform
    #[arg(long, value_name = "FILE")]
    libraries: Option<PathBuf>,
    /// Leave out this rule's findings; a refusal cannot be ignored
    #[arg(long, value_name = "RULE", value_parser = ignored_rule)]
    ignore: Vec<RuleId>,
    #[command(flatten)]
    pub running: Running,
    /// Accept code of which it is not known that it loads, instead of exiting with status 3
    #[arg(long)]
    pub allow_undetermined: bool,
}

impl Settings {
    pub fn platform(&self) -> Result<Cow<'static, Platform>, CommandError> {
        if self.smarter.is_none() && self.libraries.is_none() {
            return Ok(Cow::Borrowed(Platform::newest()));
        }
        let bytes = self.libraries.as_deref().map(read).transpose()?;
        let text = bytes.as_ref().map(|bytes| files::decode(bytes).unwrap_or_else(|| String::from_utf8_lossy(bytes)));
        Platform::with(self.smarter.as_deref(), text.as_deref()).map(Cow::Owned).map_err(CommandError::new)
    }

    pub fn options<'a>(&'a self, platform: &'a Platform) -> Options<'a> {
        Options { platform, ignore: &self.ignore, run: None }
    }
}

fn ignored_rule(name: &str) -> Result<RuleId, UnknownRule> {
    let rule = rules::named(name)?;
    if rule.severity == Severity::Refused {
        print_stderr(&format!("note: `{name}` is a refusal, which cannot be ignored.\n"));
    }
    Ok(rule.id.clone())
}

pub fn kind_of(path: &Path) -> Result<InputKind, CommandError> {
    let is_folder = path.metadata().map_err(|error| CommandError::at(path, error))?.is_dir();
    Ok(if is_folder { InputKind::Folder } else { InputKind::of_file(&path.to_string_lossy()) })
}

pub fn check(path: &Path, kind: InputKind, options: &Options) -> Result<CheckedProject, CommandError> {
    let too_large = || check::unread(path.metadata().map_or(0, |metadata| metadata.len()), options);
    match kind {
        InputKind::Folder => {
            check::folder(&Disk(path), options, &mut |_| ()).map_err(|error| CommandError::at(path, error))
        }
        _ if let Some(report) = too_large() => Ok(report.into()),
        InputKind::Manifest => Ok(check::manifest(&read(path)?, options)),
        InputKind::Archive => Ok(check::archive(&read(path)?, options, &mut |_| ())),
    }
}

/// A pipe has no size to look at first, so the reading itself is bounded.
pub fn read(path: &Path) -> Result<Vec<u8>, CommandError> {
    let read = |file: File| {
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(READ_LIMIT_BYTES) as usize);
        file.take(READ_LIMIT_BYTES + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = File::open(path).and_then(read).map_err(|error| CommandError::at(path, error))?;
    if bytes.len() as u64 > READ_LIMIT_BYTES {
        return Err(CommandError::at(
            path,
            format!("more than {} is not read", toolsmith::archive::size_text(READ_LIMIT_BYTES)),
        ));
    }
    Ok(bytes)
}
