use yew::prelude::*;

#[component]
pub fn Publish() -> Html {
    Html::default()
}
