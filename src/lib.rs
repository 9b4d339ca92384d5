//! Creates, checks, repairs and packages Smarter Extensions. This crate knows no browser, clock or disk.
//!
//! A module imports only from those listed before it.

pub mod files;

mod yaml;

pub mod platform;

pub mod finding;

pub mod archive;

pub mod manifest;

pub mod package;

pub mod python;

pub mod check;

pub mod fix;

pub mod publish;

pub mod recipe;

pub mod generate;
