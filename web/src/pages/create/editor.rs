//! What the Create page's controls act through.

use toolsmith::recipe::design::{DesignEdit, DesignPath};
use toolsmith::recipe::{Design, FormField, Resolved};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser;
use crate::state::designer::{Tab, View};
use crate::state::{Action, Store, use_store};

#[derive(Clone, PartialEq)]
pub struct Editor {
    pub store: Store,
    focus: UseStateSetter<Option<String>>,
}

/// The focus moves only once `is_drawn`, since the view that gets it may still be loading.
#[hook]
pub fn use_editor(is_drawn: bool) -> Editor {
    let wanted = use_state(|| None::<String>);
    use_effect_with((*wanted).clone().filter(|_| is_drawn), {
        let wanted = wanted.setter();
        move |selector| {
            if let Some(selector) = selector {
                focus_and_select(selector);
                wanted.set(None);
            }
        }
    });
    Editor { store: use_store(), focus: wanted.setter() }
}

/// The text is selected so that typing replaces a made-up name.
fn focus_and_select(selector: &str) {
    browser::reveal(selector);
    if let Some(input) = browser::element(selector).and_then(|element| element.dyn_into::<HtmlInputElement>().ok()) {
        input.select();
    }
}

impl Editor {
    pub fn resolved(&self) -> &Resolved {
        &self.store.answered().resolved
    }

    pub fn design(&self) -> &Design {
        &self.resolved().design
    }

    pub fn view(&self) -> &View {
        &self.store.designer.view
    }

    pub fn on<E>(&self, handle: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let editor = self.clone();
        Callback::from(move |event| handle(&editor, event))
    }

    pub fn edit(&self, edit: DesignEdit) {
        self.store.dispatch(Action::EditDesign(edit));
    }

    pub fn show(&self, path: &DesignPath) {
        self.store.dispatch(Action::Show(self.view().showing(path)));
    }

    pub fn show_tab(&self, tab: Tab) {
        self.store.dispatch(Action::Show(View { tab, ..self.view().clone() }));
    }

    /// Gives the focus to an element once the page has been drawn again.
    pub fn focus(&self, selector: impl Into<String>) {
        self.focus.set(Some(selector.into()));
    }

    /// Shows a field and focuses it, or its problem if it has no control of its own.
    pub fn go_to(&self, field: &FormField) {
        match field {
            FormField::Question(_) => self.show_tab(Tab::Project),
            FormField::Design(path) => self.show(path),
        }
        self.focus(format!("main [name='{field}'], [id='{field}-problem']"));
    }
}
