//! A long list, drawn a part at a time so that the page stays quick.

use std::ops::Range;

use yew::prelude::*;

use super::basics::button;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub total: usize,
    pub step: usize,
    /// An item of the part to show first.
    #[prop_or_default]
    pub start: usize,
    /// Draws the items of a range.
    pub draw: Callback<Range<usize>, Html>,
}

#[component]
pub fn Paged(props: &Props) -> Html {
    let page = use_state(|| props.start / props.step);
    let Props { total, step, .. } = *props;
    let last_page = total.saturating_sub(1) / step;
    let current = last_page.min(*page);
    let shown = current * step..total.min((current + 1) * step);
    let turn = |label, to: usize| {
        let page = page.clone();
        button("small quiet", "", label, Callback::from(move |_| page.set(to)))
    };
    html! { <>
        { props.draw.emit(shown.clone()) }
        if last_page > 0 {
            <div class="panel-foot pager">
                <span role="status">{ format!("{} to {} of {total}", shown.start + 1, shown.end) }</span>
                { turn("Previous", current.checked_sub(1).unwrap_or(last_page)) }
                { turn("Next", (current + 1) % (last_page + 1)) }
            </div>
        }
    </> }
}

pub fn paged(total: usize, step: usize, draw: impl Fn(Range<usize>) -> Html + 'static) -> Html {
    html! { <Paged {total} {step} draw={Callback::from(draw)} /> }
}
