//! Plain elements and controls. Every `html!` adds to the download, so Create's views share these.

use toolsmith::finding::words::number;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::components::basics::{Tone, badge, icon, prose};

pub fn tag(name: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    html! { <@{name} class={(!class.is_empty()).then_some(class)}>{ for children }</@> }
}

pub fn div(class: &'static str, children: Vec<Html>) -> Html {
    tag("div", class, children)
}

pub fn text(name: &'static str, class: &'static str, text: &str) -> Html {
    tag(name, class, vec![text.into()])
}

pub fn span(class: &'static str, content: &str) -> Html {
    text("span", class, content)
}

pub fn group(class: &'static str, label: &str, children: Vec<Html>) -> Html {
    html! { <div {class} role="group" aria-label={label.to_owned()}>{ for children }</div> }
}

/// Leaves an empty node where it draws nothing, so that its siblings keep their elements and their focus.
pub fn when(is_drawn: bool, draw: impl FnOnce() -> Html) -> Html {
    if is_drawn { draw() } else { Html::default() }
}

pub fn fold(title: &str, summary: Vec<Html>, body: Vec<Html>) -> Html {
    let summary = tag("summary", "", [vec![title.into()], summary].concat());
    tag("details", "fold", vec![summary, div("fold-body stack", body)])
}

/// Says that something out of sight needs attention.
pub fn errors_badge(errors: usize) -> Html {
    when(errors > 0, || badge(Tone::Fail, &format!("{errors} to fix")))
}

pub fn thousands(amount: usize) -> String {
    number(amount as u64)
}

pub fn icon_button(icon_name: &str, label: String, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="button small quiet icon-only" aria-label={label.clone()} title={label} {onclick}>
            { icon(icon_name) }
        </button>
    }
}

pub fn disclosure_button(label: String, is_open: bool, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="button small quiet icon-only disclosure" aria-label={label.clone()} title={label}
            aria-expanded={is_open.to_string()} {onclick}>{ icon("down") }</button>
    }
}

pub fn labeled(class: &'static str, label: &str, hint: &str, control: Html) -> Html {
    let hint = when(!hint.is_empty(), || [" ".into(), tag("span", "hint", vec![prose(hint)])].into_iter().collect());
    html! {
        <label class={classes!("field", class)}>
            { tag("span", "field-label", vec![label.into(), hint]) }{ control }
        </label>
    }
}

/// The options of a `select`.
pub fn options(labels: &[&str], selected: usize) -> Html {
    let option = |(index, label): (usize, &&str)| {
        // Once the user has chosen an option, only a new element heeds `selected`.
        let is_selected = index == selected;
        html! { <option key={format!("{index}{is_selected}")} selected={is_selected}>{ *label }</option> }
    };
    labels.iter().enumerate().map(option).collect()
}

pub fn selected_index(event: &Event) -> usize {
    event.target_unchecked_into::<HtmlSelectElement>().selected_index().max(0) as usize
}

pub fn is_checked(event: &Event) -> bool {
    event.target_unchecked_into::<HtmlInputElement>().checked()
}

/// Radio buttons that look like one control.
pub fn segmented(label: &'static str, labels: &[String], selected: usize, onselect: Callback<usize>) -> Html {
    let segment = |(index, text): (usize, &String)| {
        html! {
            <label>
                <input type="radio" name={label} checked={index == selected}
                    onchange={onselect.reform(move |_| index)} />
                { text.as_str() }
            </label>
        }
    };
    let segments = labels.iter().enumerate().map(segment);
    html! { <div class="segmented push" role="radiogroup" aria-label={label}>{ for segments }</div> }
}
