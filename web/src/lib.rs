//! Toolsmith's page and its worker. The logic is in the `toolsmith` crate; this one draws its results, and passes
//! messages between the two.
//!
//! A module imports only from those before it here: `browser`, `route`, `project`, `worker`, `components`, `sandbox`,
//! `state`, `pages`, `app`.

pub mod app;
pub mod browser;
pub mod components;
pub mod pages;
pub mod project;
pub mod route;
pub mod sandbox;
pub mod state;
pub mod worker;
