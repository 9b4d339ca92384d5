//! Finds the Python that `--run` uses.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde::Deserialize;
use toolsmith::platform::Platform;

use super::process;
use crate::output::CommandError;

/// Any Python can run this. It starts with the user's environment, which a version manager's shim needs.
const PROBE_SCRIPT: &str = "import json, platform, sys; print(json.dumps({'executable': sys.executable, \
    'version': platform.python_implementation().replace('CPython', 'Python') + ' ' + platform.python_version()}))";
const PROBE_TIME_LIMIT: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
pub struct Python {
    pub executable: PathBuf,
    /// Such as `Python 3.14.8`.
    pub version: String,
}

impl Python {
    pub fn matches(&self, platform: &Platform) -> bool {
        self.version.starts_with(&format!("Python {}.", platform.python_minor()))
    }
}

/// The chosen one, or else the first on `PATH` that matches the platform, or else any there.
pub fn find(chosen: Option<&Path>, platform: &Platform) -> Result<Option<Python>, CommandError> {
    if let Some(path) = chosen {
        return probe(path).map(Some).map_err(|error| CommandError::at(path, error));
    }
    // An active virtual environment has `python` on every system.
    let names = ["python", "python3", &format!("python{}", platform.python_minor())].map(PathBuf::from);
    let mut other = None;
    for python in names.iter().filter_map(|name| probe(name).ok()) {
        if python.matches(platform) {
            return Ok(Some(python));
        }
        other.get_or_insert(python);
    }
    Ok(other)
}

fn probe(path: &Path) -> io::Result<Python> {
    let (mut output, mut text) = (tempfile::tempfile()?, String::new());
    let mut command = Command::new(path);
    // Isolated, or it would import a `json.py` from the working directory.
    command.args(["-I", "-c", PROBE_SCRIPT]);
    process::run(command, Some(output.try_clone()?), PROBE_TIME_LIMIT)?;
    output.rewind()?;
    output.read_to_string(&mut text)?;
    let answer = text.lines().last().unwrap_or_default();
    serde_json::from_str(answer).map_err(|_| io::Error::other("this does not answer as Python 3 does."))
}
