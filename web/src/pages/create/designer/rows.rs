//! Lists whose rows can be added, moved, removed and brought back.

use yew::prelude::*;

use super::buttons::Button;
use super::editing::verb;
use super::fields::{At, div, span, tag};
use crate::components::basics::{code, hint, icon};

impl At<'_> {
    /// The rows of this list. The latest removal is offered back where its row stood.
    pub fn rows(&self, count: usize, draw: &dyn Fn(At, usize) -> Html) -> Html {
        let removal = self.editing.removals.last().filter(|removal| removal.list == self.path);
        let offer = |index| match removal {
            Some(removal) if removal.index.min(count) == index => self.undo_offer(&removal.name),
            _ => Html::default(),
        };
        // Each row keeps its place among the nodes whether or not there is an offer, and so keeps its elements.
        let row = |index: usize| [offer(index), draw(self.child(&index.to_string()), index)];
        let rows: Html = (0..count).flat_map(row).collect();
        [rows, offer(count)].into_iter().collect()
    }

    fn undo_offer(&self, name: &str) -> Html {
        let undo = Button::new(&self.path, verb::UNDO, "small quiet").label(format!("Undo removing {name}"));
        let undo = undo.view(vec![icon("undo"), "Undo".into()]);
        div("spec-removed", vec![tag("span", "", vec!["Removed ".into(), code(name)]), undo])
    }

    /// The button that appends a row, or the reason why there is none.
    pub fn adder(&self, label: &str, seed: &str, count: usize, limit: usize) -> Html {
        if count >= limit {
            return hint(&format!("This list is full: it holds at most {limit}."));
        }
        let verb = format!("{}{seed}", verb::ADD);
        Button::new(&self.path, &verb, "small quiet spec-add").view(vec![icon("plus"), label.into()])
    }
}

/// Column headings for the eye. Each control has a label of its own for screen readers.
pub fn headings(titles: &[&str], count: usize) -> Html {
    html! {
        if count > 0 {
            <div class="spec-head" aria-hidden="true">{ for titles.iter().map(|title| span("", title)) }</div>
        }
    }
}
