//! Creates, checks, repairs and packages Smarter Extensions. This crate knows no browser, clock or disk.
//!
//! A recipe gives a project, the project gives a release archive, and the archive gets Smarter's verdict:
//!
//! ```
//! use toolsmith::check::{self, Options, Verdict};
//! use toolsmith::generate::GeneratedProject;
//! use toolsmith::package;
//! use toolsmith::recipe::{Key, Recipe};
//!
//! let mut recipe = Recipe::default();
//! recipe.set(Key::ExtensionName, "Tide Times");
//! let files = GeneratedProject::new(&recipe.resolve()).files();
//! assert!(files.contains("tide_times/tools.py"));
//!
//! let archive = package::pack(&files, Some("tide_times"));
//! let checked = check::archive(&archive, &Options::default(), &mut |_progress| {});
//! assert_eq!(checked.report.verdict, Verdict::Valid);
//! ```
//!
//! A module imports only from those before it here: `files`, `calendar`, `threads`, `yaml`, `schema`, `platform`,
//! `finding`, `archive`, `credentials`, `manifest`, `package`, `python`, `capabilities`, `check`, `fix`, `publish`,
//! `describe`, `recipe`, `generate`, `update`, `workbench`.

pub mod archive;
mod calendar;
pub mod capabilities;
pub mod check;
mod credentials;
pub mod describe;
pub mod files;
pub mod finding;
pub mod fix;
pub mod generate;
pub mod manifest;
pub mod package;
pub mod platform;
pub mod publish;
mod python;
pub mod recipe;
mod schema;
mod threads;
pub mod update;
pub mod workbench;
mod yaml;

pub use credentials::is_secrets_file;
