//! A share link, which leads to Create with its recipe on offer.

use toolsmith::recipe::Recipe;
use yew::prelude::*;

use crate::route::Route;
use crate::state::{intake, use_store};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub route: Route,
}

#[component]
pub fn Link(Props { route }: &Props) -> Html {
    let store = use_store().dispatcher();
    use_effect_with(route.clone(), move |route| {
        if let Route::Link(packed) = route {
            Route::Create.replace();
            intake::offer_recipe(&store, Recipe::from_link(packed));
        }
    });
    Html::default()
}
