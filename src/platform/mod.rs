//! What Smarter is: its limits, name rules, versions and libraries.

mod libraries;
pub mod limits;
pub mod names;
mod tool;

pub use libraries::{Library, Platform};
pub use tool::Tool;
