//! The frame around every page.

mod disk;
mod drop_anywhere;
mod header;
mod messages;
mod preload;
mod project_menu;

use yew::prelude::*;

use crate::browser::{self, document};
use crate::pages;
use crate::route::{Route, use_route};
use crate::state::saving::{restored_state, use_saving};
use crate::state::{Store, use_merging, use_own_answers};

#[component]
pub fn App() -> Html {
    let store = use_reducer(restored_state);
    let saving = use_saving(&store);
    let route = use_route();
    let is_creating = matches!(route, Route::Create | Route::Link(_));
    use_own_answers(&store, is_creating || route == Route::Try);
    use_merging(&store, is_creating);
    drop_anywhere::use_drop_anywhere(&store);

    preload::use_preloading(&route);
    let is_first_page = use_mut_ref(|| true);
    use_effect_with(route.title(), move |title| {
        document().set_title(&format!("{title} · Toolsmith"));
        let page_took_focus = document().active_element().is_some_and(|active| active.matches("main *") == Ok(true));
        if !is_first_page.replace(false) && !page_took_focus {
            browser::focus("main");
            browser::window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });

    let shows_project = route != Route::Check || store.shows_report;
    let view = pages::use_page(&route);
    let page = || view.map_or_else(|placeholder| placeholder, |view| view(&route));
    let page = match &route {
        Route::Rules(_) => page(),
        // The steps would first show the wrong project.
        _ if !saving.is_restored => Html::default(),
        Route::Create | Route::Link(_) => page(),
        _ if shows_project && store.work().has_wrong_answers() => messages::wrong_answers(&store, route.title()),
        _ if shows_project && store.work().awaits_merge() => messages::unmerged(&store, route.title()),
        _ => page(),
    };
    html! {
        <ContextProvider<Store> context={store.clone()}>
            { header::view(&route) }
            <main tabindex="-1">{ messages::view(&store, saving.has_failed) }{ page }</main>
            <footer class="site-footer">
                { "Toolsmith is independent of the Smarter project, which does not make or endorse it. " }
                <a href={browser::asset_url("licenses.txt")}>{ "Licenses" }</a>
            </footer>
        </ContextProvider<Store>>
    }
}
