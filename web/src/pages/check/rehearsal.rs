//! A browser compiles each function, and loads each font, on first use. A report that is laid out but never painted has
//! that done before a drop.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use toolsmith::recipe::Recipe;
use web_sys::Element;
use yew::prelude::*;

use super::repair::Repairs;
use super::{report, verdict};
use crate::browser::document;
use crate::state::{State, Store, Work};
use crate::worker::jobs::Checked;

pub fn run(checked: Checked) {
    let root = document().create_element("div").expect("`div` is a tag");
    let app = yew::Renderer::<Rehearsal>::with_root_and_props(root.clone(), Props { checked: checked.into() }).render();
    Timeout::new(0, move || {
        lay_out(&root);
        app.destroy();
    })
    .forget();
}

fn lay_out(detached: &Element) {
    let _ = document().body().map(|body| body.append_child(detached));
    detached.client_height();
    detached.remove();
}

#[derive(Properties, PartialEq)]
struct Props {
    checked: Rc<Checked>,
}

#[component]
fn Rehearsal(Props { checked }: &Props) -> Html {
    let store = use_reducer(|| State::new(Work::created(Recipe::default())));
    let repairs = Repairs { store: store.clone(), last: use_state(|| None) };
    html! {
        <ContextProvider<Store> context={store}>
            { verdict::view(&repairs, checked) }{ report::details(&repairs, checked, &Callback::noop(), true) }
        </ContextProvider<Store>>
    }
}
