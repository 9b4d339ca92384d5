//! The bar with the four steps and the open project.

use yew::prelude::*;

use crate::browser;
use crate::components::basics::{icon, symbol};
use crate::route::Route;
use crate::state::{Action, Store};

pub fn view(store: &Store, current: &Route) -> Html {
    let step = |(index, route): (usize, Route)| {
        html! {
            <li><a href={route.href()} aria-current={(route.title() == current.title()).then_some("step")}>
                <span aria-hidden="true">{ index + 1 }</span>{ route.title() }
            </a></li>
        }
    };
    let steps = [Route::Create, Route::Try, Route::Check, Route::Publish].into_iter().enumerate().map(step);
    html! {
        <header class="site-header">
            <button type="button" class="skip-link button" onclick={|_| browser::focus("main")}>{ "Skip to content" }</button>
            <a class="brand" href={Route::Create.href()}>{ symbol("", "#anvil".into()) }{ "Toolsmith" }</a>
            <nav aria-label="Steps"><ol class="steps">{ for steps }</ol></nav>
            <p class="open-project">{ icon("box") }{ open_project(store) }</p>
            <p class="privacy">{ icon("lock") }{ " Runs in your browser. Nothing is uploaded." }</p>
            <a class="rules-link" href={Route::Rules(None).href()}>{ "Rules" }</a>
        </header>
    }
}

fn open_project(store: &Store) -> Html {
    let draft = store.draft().name();
    let Some(dropped) = store.dropped() else {
        return html! { <><span class="sr-only">{ "Open project: " }</span><strong>{ draft }</strong></> };
    };
    let (prefers_dropped, store) = (store.prefers_dropped, store.dispatcher());
    let onchange = move |event| store.dispatch(Action::PreferDropped(browser::typed_value(&event) == "dropped"));
    html! {
        <select aria-label="Open project" {onchange}>
            // Once the user has chosen an option, only a new element heeds `selected`.
            <option key={format!("a{prefers_dropped}")} value="draft" selected={!prefers_dropped}>{ draft }</option>
            <option key={format!("b{prefers_dropped}")} value="dropped" selected={prefers_dropped}>{ dropped.name() }</option>
        </select>
    }
}
