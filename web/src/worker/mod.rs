//! Slow work is done in a worker. The page sends it a job and the project to do it on; `client` and `hooks` run in the
//! page, `server` and `workspace` in the worker.

mod client;
mod folder;
mod hooks;
pub mod jobs;
mod protocol;
mod server;
mod workspace;

pub use client::{Pending, ask, prepare, start};
pub use hooks::{Checking, use_check, use_job};
pub use protocol::{Job, Progress};
pub use server::serve;
pub use workspace::Workspace;
