//! The tabs that edit the design: its tools, APIs, settings and other parts.

pub mod apis;
mod arguments;
mod assets;
mod field;
mod field_tree;
mod libraries;
pub mod more;
mod parameters;
mod request;
mod response;
mod rows;
mod scope;
pub mod settings;
mod tool;
pub mod tools;

use toolsmith::recipe::{Key, Starter};
use yew::prelude::*;

use super::editor::Editor;
use super::elements::{div, when};
use super::question;
use crate::components::basics::{Tone, button, hint, note};
use scope::Scope;

const SET_ASIDE: &str = "Your own design is kept while a starter is chosen.";
const FROM_STARTER: &str =
    "This is the starter's design. Its tool keeps the starter's code until you change its arguments or its request.";

pub fn view(editor: &Editor, draw_tab: fn(&Scope) -> Html) -> Html {
    let is_own = editor.resolved().starter() == Starter::Custom;
    if !is_own && editor.store.answered().recipe.design.is_some() {
        let go_back = question::setter(&editor.store, Key::Starter).reform(|_| Some(Starter::Custom.value().into()));
        return note(Tone::Info, SET_ASIDE, button("small push", "", "Go back to it", go_back));
    }
    div("designer stack compact", vec![draw_tab(&Scope::root(editor)), when(!is_own, || hint(FROM_STARTER))])
}
