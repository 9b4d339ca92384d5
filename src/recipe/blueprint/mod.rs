//! A design once it is checked: typed, complete, and safe to write as code.
//!
//! Whatever is wrong in the design is reported and then corrected or left out, so that there is always a blueprint.

mod arguments;
mod assets;
mod example;
mod request;
mod review;
mod settings;
mod shape;
mod tools;

pub use request::{PathPart, Request, Secret};
pub use settings::Setting;
pub use shape::{Bound, Choices, Field, Lengths, Model, Numbers, Shape, Type, date};
pub use tools::Tool;

use self::review::Review;
use super::design::{Design, Hook, MAX_ROWS, Step, Switch};
use super::problem::{Problem, Refusal};
use super::text::tidy;
use crate::files::Files;
use crate::platform::{Library, Platform, normalise_name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blueprint {
    pub tools: Vec<Tool>,
    pub settings: Vec<Setting>,
    pub switches: Vec<Switch>,
    /// In the order of an extension's life.
    pub hooks: Vec<Hook>,
    /// Those that were picked, and those that the generated code needs.
    pub libraries: Vec<&'static Library>,
    /// The icon's path among the assets.
    pub icon: Option<String>,
    /// The icon, pages and manifests, by their paths in the package.
    pub assets: Files,
}

impl Blueprint {
    pub(super) fn new(design: &Design, slug: &str) -> (Self, Vec<Problem>) {
        let mut review = Review::default();
        let settings = settings::settings(&design.settings, &mut review);
        let tools = tools::tools(&design.tools, slug, &settings, &mut review);
        let switches = settings::switches(&design.switches, slug, &mut review);
        let hooks = Hook::ALL.iter().copied().filter(|hook| design.hooks.contains(hook)).collect();
        let libraries = libraries(&design.dependencies, &tools, &mut review);
        let (icon, assets) = assets::assets(design, &mut review);
        (Self { tools, settings, switches, hooks, libraries, icon, assets }, review.problems)
    }
}

fn libraries(picked: &[String], tools: &[Tool], review: &mut Review) -> Vec<&'static Library> {
    let platform = Platform::newest();
    let mut wanted = Vec::new();
    review.each(Step::Dependencies, picked, MAX_ROWS, &mut |name, review| {
        let name = tidy(name);
        match platform.library(&normalise_name(&name)) {
            Some(library) if library.direct => {}
            Some(_) => {
                review.note(None, "Smarter has this only because another library needs it. An upgrade may drop it.")
            }
            None => {
                let provider = platform.providers(&name).next().map(|library| library.name.clone());
                let refusal = Refusal::new("Smarter does not have this library, and installs none for an extension.");
                review.refuse(None, refusal.offering(provider));
            }
        }
        wanted.push(normalise_name(&name));
    });
    if tools.iter().any(|tool| tool.request.is_some()) {
        wanted.push("requests".into());
    }
    platform.libraries.iter().filter(|library| wanted.contains(&library.name)).collect()
}
