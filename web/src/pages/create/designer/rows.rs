//! Lists whose rows can be added, moved and removed. Each button says where the focus goes next.

use toolsmith::recipe::design::{DesignEdit, Step};
use yew::prelude::*;

use super::scope::Scope;
use crate::components::basics::{hint, icon};
use crate::pages::create::elements::{div, icon_button};

impl Scope<'_> {
    pub fn rows<Row>(&self, rows: &[Row], draw: &dyn Fn(&Scope, &Row) -> Html) -> Html {
        rows.iter().enumerate().map(|(index, row)| draw(&self.child(Step::Row(index)), row)).collect()
    }

    pub fn add_button(&self, label: &str, rows: usize, limit: usize) -> Html {
        self.add_button_with(DesignEdit::Add(self.path.clone()), label, rows, limit)
    }

    /// The button that appends a row to this list, or the reason why there is none.
    pub fn add_button_with(&self, edit: DesignEdit, label: &str, rows: usize, limit: usize) -> Html {
        if rows >= limit {
            return hint(&format!("This list is full: it holds at most {limit}."));
        }
        let first_field = format!("[name^='{}.']", self.path.join(Step::Row(rows)));
        let onclick = self.editor.on(move |editor, _| {
            editor.edit(edit.clone());
            editor.focus(&first_field);
        });
        html! {
            <button type="button" class="button small quiet add-row" id={format!("{}-add", self.path)} {onclick}>
                { icon("plus") }{ label }
            </button>
        }
    }

    pub fn remove_button(&self, name: &str) -> Html {
        icon_button("cross", format!("Remove {name}"), self.on_remove())
    }

    pub fn on_remove(&self) -> Callback<MouseEvent> {
        let row = self.path.clone();
        self.editor.on(move |editor, _| {
            editor.edit(DesignEdit::Remove(row.clone()));
            editor.focus(format!("[id='{}-add']", row.parent()));
        })
    }

    /// For a row of a list that has `rows` in all.
    pub fn move_buttons(&self, name: &str, rows: usize) -> Html {
        let Some((list, index)) = self.path.as_row() else { return Html::default() };
        let button = |direction: &'static str, to: Option<usize>| {
            let (row, list) = (self.path.clone(), list.clone());
            let onclick = self.editor.on(move |editor, _| {
                if let Some(to) = to {
                    editor.edit(DesignEdit::Move(row.clone(), to));
                    editor.focus(format!("[id='{}-{direction}']", list.join(Step::Row(to))));
                }
            });
            let label = format!("Move {name} {direction}");
            html! {
                <button type="button" class={format!("button small quiet icon-only {direction}")} {onclick}
                    id={format!("{}-{direction}", self.path)} aria-label={label.clone()} title={label}
                    aria-disabled={to.is_none().then_some("true")}>{ icon("arrow") }</button>
            }
        };
        div(
            "row-buttons",
            vec![button("up", index.checked_sub(1)), button("down", Some(index + 1).filter(|&to| to < rows))],
        )
    }
}
