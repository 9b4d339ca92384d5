//! Slow work is done in a worker. The page sends it a job and the project to do it on; `client` runs in the
//! page, `server` and `workspace` in the worker.

mod client;
mod folder;
pub mod jobs;
mod protocol;
mod server;
#[cfg(test)]
mod tests;
mod workspace;

pub use client::{JobError, Pending, ask, prepare, start};
pub use protocol::{Job, JobResult, Progress};
pub use server::serve;
pub use workspace::Workspace;
