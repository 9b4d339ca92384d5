//! Applies findings' edits, and builds a repaired release archive. The original is never touched.

mod changes;
mod repair;

pub(crate) use changes::written;
pub use changes::{Changes, Fixes, all, apply, one};
pub use repair::{Repair, Unrepairable, repair};
