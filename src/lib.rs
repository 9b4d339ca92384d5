//! Creates, checks, repairs and packages Smarter Extensions. This crate knows no browser, clock or disk.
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
pub mod python;
pub mod recipe;
mod schema;
mod threads;
pub mod update;
pub mod workbench;
mod yaml;
