//! Asks git which files hold work that it could not bring back.

use std::path::Path;
use std::process::Command;

use crate::output::CommandError;

/// Those of the paths that differ from the last commit. None, outside a repository.
pub fn unsaved(folder: &Path, paths: &[&str]) -> Result<Vec<String>, CommandError> {
    let absolute = folder.canonicalize().map_err(|error| CommandError::at(folder, error))?;
    if paths.is_empty() || !absolute.ancestors().any(|parent| parent.join(".git").exists()) {
        return Ok(Vec::new());
    }
    let failure = |cause: &str| {
        let advice = "Pass --allow-dirty to update the project anyway.";
        CommandError::at(folder, format!("git cannot tell whether your edits are committed ({cause}). {advice}"))
    };
    let output = Command::new("git")
        .args(["--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false"])
        .args(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"])
        .args(paths)
        .current_dir(folder)
        .output()
        .map_err(|error| failure(&error.to_string()))?;
    if !output.status.success() {
        return Err(failure(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default()));
    }
    // Each entry is two letters, a space and a path.
    let listed = String::from_utf8_lossy(&output.stdout);
    Ok(listed.split('\0').filter_map(|entry| entry.get(3..)).map(String::from).collect())
}
