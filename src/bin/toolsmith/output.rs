//! What a command leaves behind: printed text, new files and an exit status.

use std::error::Error;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use toolsmith::check::Report;
use toolsmith::finding::Severity;
use toolsmith::finding::words::escape_control;

pub type CommandResult = Result<ExitCode, CommandError>;

/// Wrong usage, or a path that cannot be read or written.
#[derive(Debug)]
pub struct CommandError {
    path: Option<PathBuf>,
    cause: Box<dyn Error>,
}

impl fmt::Display for CommandError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.path {
            Some(path) => write!(formatter, "{}: {}", path.display(), self.cause),
            None => self.cause.fmt(formatter),
        }
    }
}

impl Error for CommandError {}

impl CommandError {
    pub fn new(cause: impl Into<Box<dyn Error>>) -> Self {
        Self { path: None, cause: cause.into() }
    }

    pub fn at(path: &Path, cause: impl Into<Box<dyn Error>>) -> Self {
        Self { path: Some(path.into()), cause: cause.into() }
    }

    pub fn report(self) -> ExitCode {
        print_stderr(&format!("error: {}\n", escape_control(&self.to_string())));
        ExitCode::from(2)
    }
}

pub fn status(report: &Report, allow_undetermined: bool) -> ExitCode {
    if [Severity::Refused, Severity::Leaks, Severity::Breaks].into_iter().any(|severity| report.has(severity)) {
        ExitCode::FAILURE
    } else if report.is_code_open() && !allow_undetermined {
        ExitCode::from(3)
    } else {
        ExitCode::SUCCESS
    }
}

/// To standard output, with colors only on a terminal.
pub fn print(text: &str) -> Result<(), CommandError> {
    printed(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// To standard output, byte for byte.
pub fn print_data(text: &str) -> Result<(), CommandError> {
    printed(io::stdout().lock().write_all(text.as_bytes()))
}

/// A reader that has seen enough, such as `head`, is no failure.
fn printed(result: io::Result<()>) -> Result<(), CommandError> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(CommandError::at(Path::new("standard output"), error))
        }
        _ => Ok(()),
    }
}

/// To standard error. If that fails there is nowhere left to say so.
pub fn print_stderr(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

/// Never overwrites, and leaves no half-written file.
pub fn write_new(path: &Path, contents: &[u8]) -> Result<(), CommandError> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent).map_err(|error| CommandError::at(parent, error))?;
    }
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => already_exists(path),
        _ => CommandError::at(path, error),
    })?;
    file.write_all(contents).map_err(|error| {
        let _ = fs::remove_file(path);
        CommandError::at(path, error)
    })
}

/// Writes every file under a temporary name, and only then renames them. So a failed write leaves the earlier files
/// whole, and a link of the same name is replaced, not followed.
pub fn replace_files(folder: &Path, files: &[(&str, &[u8])]) -> Result<(), CommandError> {
    fs::create_dir_all(folder).map_err(|error| CommandError::at(folder, error))?;
    let mut written = Vec::new();
    for (name, contents) in files {
        let path = folder.join(name);
        // Unlike a plain temporary file, this one gets the usual permissions.
        let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
        let temporary = temporary.and_then(|mut file| file.as_file_mut().write_all(contents).map(|()| file));
        written.push((temporary.map_err(|error| CommandError::at(&path, error))?, path));
    }
    for (temporary, path) in written {
        temporary.persist(&path).map_err(|failure| CommandError::at(&path, failure.error))?;
    }
    Ok(())
}

pub fn already_exists(path: &Path) -> CommandError {
    CommandError::at(path, "this exists already, and is never overwritten. Choose another path, or remove it.")
}
