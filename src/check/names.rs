//! File names that a zip tool's encoding has garbled.
//!
//! They are told by their text, so they are also found in a folder, and in a release that was packed from such a zip.

use crate::archive::{looks_garbled, restore_name};
use crate::files::Files;
use crate::finding::rules::archive::GARBLED_NAME;
use crate::finding::words::quoted;
use crate::finding::{Change, Edit, Finding};
use crate::package;

const CAUSE: &str = "A zip tool did not mark the name as UTF-8, so Python reads it as code page 437.";

pub fn garbled(files: &Files, package: Option<&str>) -> Vec<Finding> {
    let released = files.paths().filter(|path| !path.is_ascii() && package::holds(path, package));
    released.filter_map(|path| Some(explain(path, files)?.in_file(path))).collect()
}

fn explain(path: &str, files: &Files) -> Option<Finding> {
    let Some(meant) = restore_name(path) else {
        let help = format!("{CAUSE} Which letters were meant is not certain: rename the file, best with ASCII only.");
        let message = format!("The name {} seems to be garbled.", quoted(path));
        return looks_garbled(path).then(|| Finding::new(&GARBLED_NAME, message, help));
    };
    let message = format!("Smarter will misread the name of {}, as {}.", quoted(&meant), quoted(path));
    let help = format!("{CAUSE} Restore the name, and build a release archive.");
    let is_free = !files.contains(&meant) && files.under(&meant).next().is_none();
    let edit = Edit::new(format!("Rename it to {}", quoted(&meant)), Change::Rename { from: path.into(), to: meant });
    Some(Finding { edit: is_free.then_some(edit), ..Finding::new(&GARBLED_NAME, message, help) })
}
