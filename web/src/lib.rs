//! What Toolsmith's page and its worker share. The logic is in the `toolsmith` crate; `main.rs` draws its results, and
//! `bin/worker` does the slow work.

pub mod browser;
pub mod chunk;
pub mod project;
pub mod worker;
