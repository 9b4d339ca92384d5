//! A design once it is checked: typed, complete, and safe to write as code.
//!
//! Whatever is wrong in the design is reported and then corrected or left out, so that there is always a blueprint.

mod apis;
mod arguments;
mod assets;
mod example;
mod function;
mod latest;
mod path;
mod request;
mod review;
mod settings;
mod shape;
mod tools;

pub(super) use apis::header_name;
pub use apis::{ApiSpec, ParameterSpec, ParameterValue};
pub use path::PathPart;
pub use request::RequestSpec;
pub use settings::SettingSpec;
pub use shape::{Bound, Field, Lengths, Model, Shape, Type, date};
pub use tools::{Implementation, ToolSpec};

use self::review::Review;
use super::design::{Design, Hook, MAX_ROWS, Step, Switch};
use super::problem::{InvalidInput, Problem};
use super::text::tidy;
use crate::files::Files;
use crate::platform::{Library, Platform, normalize_name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blueprint {
    pub tools: Vec<ToolSpec>,
    /// Those that a tool calls.
    pub apis: Vec<ApiSpec>,
    pub settings: Vec<SettingSpec>,
    pub switches: Vec<Switch>,
    /// In lifecycle order.
    pub hooks: Vec<Hook>,
    /// Those that were picked, and those that the generated code needs.
    pub libraries: Vec<&'static Library>,
    /// The icon's path among the assets.
    pub icon: Option<String>,
    /// The names of the author's own Python modules.
    pub modules: Vec<String>,
    /// The icon, pages, manifests and modules, by their paths in the package.
    pub assets: Files,
}

impl Blueprint {
    pub(super) fn new(design: &Design, slug: &str, description: &str) -> (Self, Vec<Problem>) {
        let mut review = Review::default();
        let mut settings = settings::settings(&design.settings, &mut review);
        let mut apis = apis::apis(&design.apis, &settings, &mut review);
        let mut assets = Files::new();
        let modules = function::modules(&design.modules, &mut assets, &mut review);
        let context = tools::ToolContext { slug, description, apis: &apis, settings: &settings, modules: &modules };
        let tools = tools::tools(&design.tools, context, &mut review);
        let requests: Vec<&RequestSpec> = tools.iter().filter_map(ToolSpec::request).collect();
        apis.retain(|api| requests.iter().any(|request| request.api.id == api.id));
        settings::make_unused_optional(design, &requests, &mut settings, &mut review);
        let switches = settings::switches(&design.switches, slug, &mut review);
        let hooks = Hook::ALL.into_iter().filter(|hook| design.hooks.contains(hook)).collect();
        let libraries = libraries(&design.dependencies, &tools, &mut review);
        let icon = assets::add_assets(design, &mut assets, &mut review);
        (Self { tools, apis, settings, switches, hooks, libraries, icon, modules, assets }, review.problems)
    }
}

fn libraries(picked: &[String], tools: &[ToolSpec], review: &mut Review) -> Vec<&'static Library> {
    let platform = Platform::newest();
    let mut wanted = Vec::new();
    review.each(Step::Dependencies, picked, MAX_ROWS, &mut |name, review| {
        let name = tidy(name);
        match platform.library(&normalize_name(&name)) {
            Some(library) if library.direct => {}
            Some(_) => {
                review.note(None, "Smarter has this only because another library needs it. An upgrade may drop it.")
            }
            None => {
                let provider = platform.providers(&name).next().map(|library| library.name.clone());
                let invalid =
                    InvalidInput::new("Smarter does not have this library, and installs none for an extension.");
                review.reject(None, invalid.with_correction(provider));
            }
        }
        wanted.push(normalize_name(&name));
    });
    if tools.iter().any(|tool| tool.request().is_some()) {
        wanted.push("requests".into());
    }
    platform.libraries.iter().filter(|library| wanted.contains(&library.name)).collect()
}
