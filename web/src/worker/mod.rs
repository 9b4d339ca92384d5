//! Slow work is done in a worker. The page sends it a job and the project to do it on.

mod archive;
mod folder;
pub mod jobs;
pub mod protocol;
pub mod scope;
#[cfg(test)]
mod tests;
mod workspace;

pub use protocol::{Job, JobResult, Progress};
pub use workspace::Workspace;
