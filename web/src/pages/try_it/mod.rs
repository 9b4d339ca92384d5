use yew::prelude::*;

#[component]
pub fn Try() -> Html {
    Html::default()
}
