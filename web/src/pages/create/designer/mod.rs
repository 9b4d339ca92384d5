//! The designer: tools, settings and the extension's other parts, as a form.

mod arguments;
mod assets;
mod buttons;
mod editing;
mod fields;
mod import;
mod libraries;
mod rows;
mod settings;
mod slot;
mod tools;

use toolsmith::recipe::{Design, Key, Starter};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, button, count, hint, note};
use crate::state::{Action, Store, on, use_store};
use editing::{Editing, verb};
use fields::{At, div, errors_badge, span, tag};

const SET_ASIDE: &str = "Your own design is kept while a starter is chosen.";
const FROM_STARTER: &str =
    "This is the starter's design. Any change makes it your own, and replaces the starter's code.";

#[component]
pub fn Designer() -> Html {
    let store = use_store();
    let editing = use_mut_ref(Editing::default);
    let redraw = use_force_update();
    if store.answered.recipe.design.is_none() {
        // After "Start over" there is no design to put a row back into.
        editing.borrow_mut().removals.clear();
    }
    use_effect({
        let (editing, import) = (editing.clone(), store.import.clone());
        move || {
            if import.is_some_and(|import| !import.is_shown.replace(true)) {
                browser::reveal("#import-outcome");
            }
            let selector = editing.borrow_mut().focus.take();
            selector.inspect(|selector| focus(selector));
        }
    });

    let oninput = {
        let (store, editing, redraw) = (store.dispatcher(), editing.clone(), redraw.clone());
        move |event: InputEvent| {
            let field: Element = event.target_unchecked_into();
            let (path, text) = (field.get_attribute("name").unwrap_or_default(), browser::typed_value(&event));
            if path == libraries::SEARCH {
                editing.borrow_mut().search = text;
                redraw.force_update();
            } else if path.contains('.') {
                let is_ticked = field.dyn_ref().is_some_and(HtmlInputElement::checked);
                store.dispatch(changing(move |design| editing::set(design, &path, &text, is_ticked)));
            }
        }
    };
    let onclick = {
        let (store, editing) = (store.clone(), editing.clone());
        move |event: MouseEvent| {
            let Some((path, verb)) = pressed_button(&event) else { return };
            let mut design = store.answered.resolved.design.clone();
            editing.borrow_mut().press(&mut design, &path, &verb);
            if verb != verb::TOGGLE && design != store.answered.resolved.design {
                store.dispatch(changing(|old| *old = design));
            } else {
                redraw.force_update();
            }
        }
    };

    let is_own = store.answered.resolved.starter() == Starter::Custom;
    let body = if !is_own && store.answered.recipe.design.is_some() {
        let choose = || Action::Answer(Box::new(|recipe| recipe.set(Key::Starter, Starter::Custom.value())));
        note(Tone::Info, SET_ASIDE, button("small push", "", "Go back to it", on(&store, choose)))
    } else {
        html! { <div class="designer panel divided" {oninput} {onclick}>{ sections(&store, &editing.borrow()) }</div> }
    };
    let caption = if is_own { "Each change rewrites the code and its tests" } else { "Optional" };
    html! {
        <fieldset class="group" id="designer">
            <legend>{ "Designer " }{ span("hint", caption) }</legend>
            { div("stack", vec![body, import::section(&store)]) }
        </fieldset>
    }
}

/// Changes the design in force, which becomes the author's own if it was a starter's.
fn changing(change: impl FnOnce(&mut Design) + 'static) -> Action {
    Action::Answer(Box::new(|recipe| {
        let mut design = recipe.design.take().unwrap_or_else(|| recipe.resolve().design);
        change(&mut design);
        recipe.set_design(design);
    }))
}

/// The path and the verb.
fn pressed_button(event: &MouseEvent) -> Option<(String, String)> {
    let button = event.target_unchecked_into::<Element>().closest("button[data-path]").ok()??;
    Some((button.get_attribute("data-path")?, button.get_attribute("value")?))
}

/// Selects a field's text too, so that typing replaces a made-up name.
fn focus(selector: &str) {
    browser::focus(selector);
    if let Some(input) = browser::element(selector).and_then(|element| element.dyn_into::<HtmlInputElement>().ok()) {
        input.select();
    }
}

fn sections(store: &Store, editing: &Editing) -> Html {
    let resolved = &store.answered.resolved;
    let design = &resolved.design;
    let section = |path, title, summary: String, draw: &dyn Fn(&At) -> Vec<Html>| {
        let at = At::new(resolved, editing, path);
        let is_own = resolved.starter() == Starter::Custom;
        let warning = if is_own { Html::default() } else { hint(FROM_STARTER) };
        let summary = vec![span("hint", &summary), errors_badge(at.errors())];
        fold(title, is_own && path == "tools", summary, [draw(&at), vec![warning]].concat())
    };
    let arguments = design.tools.iter().map(|tool| tool.arguments.len()).sum();
    let tools = format!("{}, {}", count(design.tools.len(), "tool"), count(arguments, "argument"));
    let icon = if design.icon.is_some() { "chosen" } else { "none" };
    [
        section("tools", "Tools and arguments", tools, &tools::section),
        section("settings", "Settings", names(&mut design.settings.iter().map(|row| &*row.name)), &settings::settings),
        section("switches", "Switches", names(&mut design.switches.iter().map(|row| &*row.name)), &settings::switches),
        section("hooks", "Lifecycle hooks", names(&mut design.hooks.iter().map(|hook| hook.name())), &settings::hooks),
        section(
            "dependencies",
            "Libraries",
            names(&mut design.dependencies.iter().map(|row| &**row)),
            &libraries::section,
        ),
        section("icon", "Icon", icon.into(), &|at| assets::icon(at, store)),
        section("docs", "Documentation pages", names(&mut design.docs.iter().map(|row| &*row.name)), &assets::pages),
        section(
            "manifests",
            "SAM manifests",
            names(&mut design.manifests.iter().map(|row| &*row.name)),
            &assets::manifests,
        ),
    ]
    .into_iter()
    .collect()
}

/// `open` unfolds it when it turns true. The user can fold it again.
fn fold(title: &str, open: bool, summary: Vec<Html>, body: Vec<Html>) -> Html {
    let summary = tag("summary", "", [vec![title.into()], summary].concat());
    html! { <details class="fold" {open}>{ summary }{ div("fold-body stack", body) }</details> }
}

fn names(names: &mut dyn Iterator<Item = &str>) -> String {
    let names: Vec<_> = names.collect();
    match names.len() {
        0 => "none".into(),
        1..=3 => names.join(", "),
        count => format!("{} and {} more", names[..2].join(", "), count - 2),
    }
}
