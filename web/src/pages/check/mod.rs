//! Check: the drop zone, or the open project's report.

mod access;
mod aside;
mod bookmark;
mod confirm;
mod drop_zone;
mod findings;
mod platform;
pub mod rehearsal;
mod repair;
mod report;
mod verdict;
mod viewer;

use yew::prelude::*;

use crate::state::use_store;

#[component]
pub fn Check() -> Html {
    let store = use_store();
    if store.shows_report {
        html! { <><report::ReportView key={store.project().id()} /></> }
    } else {
        drop_zone::view(&store)
    }
}
