//! Dependencies, picked from the platform's libraries.

use toolsmith::platform::{Library, Platform, normalize_name};
use toolsmith::recipe::design::MAX_ROWS;
use yew::prelude::*;

use super::buttons::remove_button;
use super::fields::{At, div, span};
use crate::components::basics::{code, hint};

/// The search field's path, which is no part of the design.
pub const SEARCH: &str = "dependencies.search";
const MOST_SHOWN: usize = 8;

pub fn section(at: &At) -> Vec<Html> {
    let (chosen, search) = (&at.resolved.design.dependencies, &at.editing.search);
    let row = |at: At, index: usize| {
        let name = &chosen[index];
        div("spec-library", vec![div("row", vec![code(name), remove_button(&at.path, name)]), at.problems()])
    };
    let found = matching(search);
    let result = |library: &&Library| {
        let note = if library.direct { "" } else { ", only there for another library" };
        let action = if chosen.contains(&library.name) {
            span("spec-caption", &format!("{} is added", library.name))
        } else {
            at.adder(&library.name, &library.name, chosen.len(), MAX_ROWS)
        };
        div("row", vec![action, span("hint", &format!("{}{note}", library.version))])
    };
    let status = match found.len() {
        _ if search.trim().is_empty() => String::new(),
        0 => "The platform has no such library. Python's own modules need not be listed.".into(),
        count if count > MOST_SHOWN => format!("The first {MOST_SHOWN} of {count} found"),
        count => format!("{count} found"),
    };
    vec![
        hint(
            "Smarter installs nothing, so only its own libraries can be used. Those that the generated code needs are added for you.",
        ),
        div("", vec![at.rows(chosen.len(), &row), at.problems()]),
        at.field("search", "Find a library").hint("by its name or its module's").placeholder("pandas").code(search),
        html! { <p class="hint" role="status">{ status }</p> },
        div("", found.iter().take(MOST_SHOWN).map(result).collect()),
    ]
}

/// Those whose name or module starts with the text, then those that hold it.
fn matching(search: &str) -> Vec<&'static Library> {
    let wanted = normalize_name(search.trim());
    let (mut best, mut rest) = (Vec::new(), Vec::new());
    for library in Platform::newest().libraries.iter().filter(|_| !wanted.is_empty()) {
        let names = library.imports.iter().chain([&library.name]);
        match names.filter_map(|name| normalize_name(name).find(&wanted)).min() {
            Some(0) => best.push(library),
            Some(_) => rest.push(library),
            None => {}
        }
    }
    best.append(&mut rest);
    best
}
