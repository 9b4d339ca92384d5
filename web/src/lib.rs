//! Toolsmith's page and its worker. The logic is in the `toolsmith` crate; this one draws it and carries it about.

pub mod app;
pub mod browser;
pub mod components;
pub mod pages;
pub mod route;
pub mod sandbox;
pub mod state;
pub mod worker;
