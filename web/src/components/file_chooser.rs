//! A real file input that looks like a button.

use yew::prelude::*;

use super::basics::icon;
use crate::browser::files::Selection;

#[derive(Default)]
pub struct FileChooser {
    pub name: &'static str,
    pub label: &'static str,
    /// As for a button.
    pub style: &'static str,
    pub is_for_folder: bool,
}

impl FileChooser {
    pub fn view(&self, onchoose: Callback<Selection>) -> Html {
        let onchange = move |event: Event| {
            if let Some(selection) = Selection::chosen(&event.target_unchecked_into()) {
                onchoose.emit(selection);
            }
        };
        html! {
            <label class={classes!("button", self.style)}>
                { icon(if self.is_for_folder { "folder" } else { "file" }) }{ self.label }
                <input class="sr-only" type="file" name={self.name}
                    webkitdirectory={self.is_for_folder} {onchange} />
            </label>
        }
    }
}
