//! Toolsmith's page.
//!
//! A module imports only from those before it here: `route`, `client`, `components`, `sandbox`, `state`, `pages`, `app`.

mod app;
mod client;
mod components;
mod pages;
mod route;
mod sandbox;
mod state;

use toolsmith_web::{browser, chunk, project, worker};

fn main() {
    let root = browser::element("#app").expect("index.html has the element");
    yew::Renderer::<app::App>::with_root(root.into()).render();
}
