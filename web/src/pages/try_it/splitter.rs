//! The bar between the editor and the output, which the pointer or the arrow keys move.

use web_sys::Element;
use yew::prelude::*;

use crate::browser;

const LEAST_PERCENT: i32 = 15;
const MOST_PERCENT: i32 = 85;
const STEP: i32 = 5;

#[component]
pub fn Splitter() -> Html {
    let percent = use_state_eq(|| 45);
    // The page's policy allows no `style` attribute, but does allow this.
    use_effect_with(*percent, |percent| {
        if let Some(bench) = browser::element(".bench") {
            let _ = bench.style().set_property("--editor", &format!("{percent}fr"));
            let _ = bench.style().set_property("--output", &format!("{}fr", 100 - percent));
        }
    });
    let setter = percent.setter();
    let set = Callback::from(move |wanted: i32| setter.set(wanted.clamp(LEAST_PERCENT, MOST_PERCENT)));
    let onkeydown = {
        let (set, percent) = (set.clone(), *percent);
        move |event: KeyboardEvent| {
            let change = match event.key().as_str() {
                "ArrowUp" => -STEP,
                "ArrowDown" => STEP,
                _ => return,
            };
            event.prevent_default();
            set.emit(percent + change);
        }
    };
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let onpointermove = move |event: PointerEvent| {
        if event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id())
            && let Some(bench) = browser::element(".bench")
        {
            set.emit(100 * (event.page_y() - bench.offset_top()) / bench.client_height().max(1));
        }
    };
    html! {
        <div class="splitter" role="separator" aria-label="Resize the editor" tabindex="0" aria-valuenow={percent.to_string()}
            aria-valuemin={LEAST_PERCENT.to_string()} aria-valuemax={MOST_PERCENT.to_string()}
            {onkeydown} {onpointerdown} {onpointermove} />
    }
}
