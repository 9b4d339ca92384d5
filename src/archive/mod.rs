//! Zip archives: read as Python's `zipfile` reads them, checked against Smarter's rules, and written reproducibly.

mod decompress;
mod directory;
mod extract;
mod failures;
mod name;
mod paths;
mod record;
mod size;
mod write;

pub use directory::{DirectoryError, ZipEntry, entries};
pub use extract::{ExtractError, Zip};
pub(crate) use failures::{explain_failures, explain_unreadable};
pub(crate) use name::{looks_garbled, restore_name};
pub(crate) use paths::{clean_path, is_too_long, is_unsafe, leaves_folder, path_findings};
pub(crate) use size::{Footprint, exceeded_limits, limit_finding, unread_finding, what_takes_the_space};
pub use size::{READ_LIMIT_BYTES, size_text};
pub use write::write_project;
pub(crate) use write::write_release;
