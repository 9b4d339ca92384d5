//! From a project to a listing in the registry: the release archive, its entry, and a last look at both.

mod build;
mod client;
mod compare;
mod listing;
mod release;
mod verify;

pub use build::{BuildError, PreparedRelease, ReleaseSource, build};
pub use client::{client_lines, client_manifest};
pub use compare::{Comparison, Difference, Impact, compare};
pub use listing::{
    PUBLISHERS_URL, Publisher, RegistryEntry, archive_url, publisher_problem, url_problem, website_problem,
};
pub use release::{NotARelease, Release};
pub use verify::{Verification, VerifyStatus, verify};
