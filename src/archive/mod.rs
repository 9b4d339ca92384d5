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
pub use failures::{explain_failures, explain_unreadable};
pub use paths::{clean_path, is_too_long, is_unsafe, leaves_folder, path_findings};
pub use size::{
    Footprint, READ_LIMIT_BYTES, exceeded_limits, limit_finding, size_text, unread_finding, what_takes_the_space,
};
pub use write::{write_project, write_release};
