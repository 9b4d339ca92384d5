//! The bar with the four steps and the open project.

use yew::prelude::*;

use super::project_menu::ProjectMenu;
use crate::browser;
use crate::components::basics::{icon, symbol};
use crate::route::Route;

pub fn view(current: &Route) -> Html {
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
            <ProjectMenu />
            <p class="privacy">{ icon("lock") }{ " Runs in your browser. Nothing is uploaded." }</p>
            <a class="rules-link" href={Route::Rules(None).href()}>{ "Rules" }</a>
        </header>
    }
}
