//! From a project to a listing in the registry: the release archive, its entry, and a last look at both.

mod build;
mod client;
mod compare;
mod listing;
mod release;
mod url;
mod verify;

pub use build::{BuildError, PreparedRelease, ReleaseSource, build};
pub use client::{client_lines, client_manifest};
pub use compare::{Comparison, Difference, Impact, compare};
pub use listing::{Publisher, RegistryEntry, archive_url, publisher_problem, publishers_link, website_problem};
pub use release::{NotARelease, Release};
pub use url::url_problem;
pub use verify::{Verification, VerifyStatus, verify};
