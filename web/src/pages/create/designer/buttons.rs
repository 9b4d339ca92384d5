//! Buttons that apply a verb to a path of the design.

use yew::prelude::*;

use super::editing::verb;
use super::fields::div;
use crate::components::basics::icon;

pub struct Button<'a> {
    path: &'a str,
    verb: &'a str,
    style: &'static str,
    label: Option<String>,
    is_expanded: Option<bool>,
    hides_errors: bool,
}

impl<'a> Button<'a> {
    pub fn new(path: &'a str, verb: &'a str, style: &'static str) -> Self {
        Self { path, verb, style, label: None, is_expanded: None, hides_errors: false }
    }

    /// Folds and unfolds a row. The link to the first error leads to one that hides any.
    pub fn toggle(path: &'a str, style: &'static str, is_open: bool, errors: usize) -> Self {
        Self {
            is_expanded: Some(is_open),
            hides_errors: errors > 0 && !is_open,
            ..Self::new(path, verb::TOGGLE, style)
        }
    }

    /// What is read out in place of the content.
    pub fn label(self, label: String) -> Self {
        Self { label: Some(label), ..self }
    }

    pub fn view(self, content: Vec<Html>) -> Html {
        html! {
            <button type="button" class={classes!("button", self.style)} data-path={self.path.to_owned()}
                value={self.verb.to_owned()} aria-label={self.label.clone()} title={self.label}
                aria-expanded={self.is_expanded.map(|is_expanded| is_expanded.to_string())}
                data-has-errors={self.hides_errors.then_some("")}>{ for content }</button>
        }
    }
}

/// The buttons that move and remove a row.
pub fn row_buttons(path: &str, name: &str) -> Html {
    let mover = |verb| {
        Button::new(path, verb, "small quiet icon-only").label(format!("Move {name} {verb}")).view(vec![icon("arrow")])
    };
    div("spec-buttons", vec![mover(verb::UP), mover(verb::DOWN), remove_button(path, name)])
}

pub fn remove_button(path: &str, name: &str) -> Html {
    Button::new(path, verb::REMOVE, "small quiet icon-only").label(format!("Remove {name}")).view(vec![icon("cross")])
}
