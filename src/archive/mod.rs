//! Zip archives: read as Python reads them, held to Smarter's rules, and written reproducibly.

mod write;

pub use write::{Member, write, write_project};
