//! One module for each route. Only Create is in the first download.

mod check;
mod create;
mod link;
mod publish;
mod rules;
mod try_it;

use yew::prelude::*;

use crate::chunk;
use crate::chunk::Chunk;
use crate::components::lazy::use_chunk;
use crate::route::Route;
use crate::worker::jobs::Checked;
pub use create::{DESIGNER, PREVIEW};

type View = fn(&Route) -> Html;

const CHECK: Chunk<View> = chunk!(check, View, |_| html! { <check::Check /> });
pub const TRY: Chunk<View> = chunk!(later_steps, View, |_| html! { <try_it::Try /> });
const PUBLISH: Chunk<View> = chunk!(later_steps, View, |_| html! { <publish::Publish /> });
const RULES: Chunk<View> = chunk!(later_steps, View, |route| html! { <rules::Rules rule={route.rule()} /> });
const LINK: Chunk<View> = chunk!(generator, View, |route| html! { <link::Link route={route.clone()} /> });
pub const REHEARSAL: Chunk<fn(Checked)> = chunk!(check, fn(Checked), check::rehearsal::run);

#[hook]
pub fn use_page(route: &Route) -> Result<View, Html> {
    let chunk = match route {
        Route::Create => None,
        Route::Link(_) => Some(LINK),
        Route::Try => Some(TRY),
        Route::Check => Some(CHECK),
        Route::Publish => Some(PUBLISH),
        Route::Rules(_) => Some(RULES),
    };
    let view = use_chunk(chunk);
    if chunk.is_some() { view } else { Ok(|_| html! { <create::Create /> }) }
}
