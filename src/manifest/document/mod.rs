//! TOML 1.0 as Python's `tomllib` reads it.
//!
//! The `toml` crate parses each statement alone, so that a broken one hides no other. It also takes TOML 1.1 and some
//! values that Python does not, which `strict` then reports.

mod depth;
mod pasted;
mod split;
mod statement;
mod strict;
mod syntax;
mod tree;
mod value;

pub use statement::{Body, Header, Statement, parse};
pub use tree::{Document, build};
pub use value::{Entry, Table, Value};
