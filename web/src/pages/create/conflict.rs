//! One conflict in the Changes tab: both versions, and the ways to resolve it.

use toolsmith::update::{Conflict, Resolution};
use yew::prelude::*;

use super::changes::detail;
use super::elements::{div, span, tag, text, when};
use crate::browser::{self, typed_value};
use crate::components::basics::{Tone, badge, button, note};
use crate::components::code::Listing;
use crate::state::{Action, use_store};

#[derive(Properties, PartialEq)]
pub struct ConflictProps {
    pub conflict: Conflict,
}

#[component]
pub fn ConflictView(ConflictProps { conflict }: &ConflictProps) -> Html {
    let store = use_store();
    let typed = use_state(|| None::<String>);
    let resolve = |style, label, resolution: Option<Resolution>| {
        let (store, id, typed) = (store.dispatcher(), conflict.id.clone(), typed.setter());
        let onclick = move |_| {
            typed.set(None);
            store.dispatch(Action::Resolve(id.clone(), resolution.clone()));
            // This button is about to go.
            browser::focus("[name=part]:checked");
        };
        button(style, "", label, onclick.into())
    };
    let edit = Callback::from({
        let (typed, both) = (typed.setter(), format!("{}{}", conflict.mine, conflict.new));
        move |_| typed.set(Some(both.clone()))
    });
    let (tone, state, buttons) = match (&conflict.resolution, &*typed) {
        (Some(resolution), _) => {
            let state = match resolution {
                Resolution::Mine => "Your version is kept.",
                Resolution::New => "The new version is used.",
                Resolution::Text(_) => "Your combined version is used.",
            };
            (Tone::Pass, state, vec![resolve("", "Decide again", None)])
        }
        (None, Some(text)) => {
            let buttons = vec![
                resolve("primary", "Use this text", Some(Resolution::Text(text.clone()))),
                resolve("", "Cancel", None),
            ];
            (Tone::Warn, "Write the lines as they should be.", buttons)
        }
        (None, None) => {
            let edit = when(conflict.takes_text, || button("", "edit", "Edit", edit));
            let buttons = vec![
                resolve("", "Keep mine", Some(Resolution::Mine)),
                resolve("", "Use new", Some(Resolution::New)),
                edit,
            ];
            let is_clash = conflict.clashing_name.is_some();
            (
                Tone::Warn,
                if is_clash { "Both versions use this name." } else { "Both versions change these lines." },
                buttons,
            )
        }
    };
    let editor = typed.as_ref().map(|text| {
        let typed = typed.setter();
        html! {
            <div class="panel-body"><textarea class="input mono" rows="8" aria-label="Combined lines" spellcheck="false"
                value={text.clone()} oninput={move |event: InputEvent| typed.set(Some(typed_value(&event)))} /></div>
        }
    });
    let body = vec![
        html! { <div class={classes!("resolve", tone.class())}>{ text("strong", "", state) }{ div("row", buttons) }</div> },
        conflict
            .warning()
            .map(|it| div("panel-body", vec![note(Tone::Warn, &it, Html::default())]))
            .unwrap_or_default(),
        editor.unwrap_or_default(),
        div("sides", vec![side(conflict, true), side(conflict, false)]),
        text("p", "panel-foot", "Your edits elsewhere in this file are kept whichever you choose."),
    ];
    detail(
        "Conflict",
        &conflict.path,
        badge(tone, if conflict.resolution.is_some() { "Resolved" } else { "Conflict" }),
        body,
    )
}

fn side(conflict: &Conflict, is_mine: bool) -> Html {
    let (class, title, remark, lines) = match is_mine {
        true => ("mine", "Mine", "as you edited it", &conflict.mine),
        false => ("new", "New", "as generated now", &conflict.new),
    };
    let above = conflict.before.lines().count();
    let listing = Listing {
        path: &conflict.path,
        text: &format!("{}{lines}{}", conflict.before, conflict.after),
        first_line: conflict.line.map(|line| (line - above) as u32),
        tinted_lines: &Vec::from_iter(above..above + lines.lines().count()),
        ..Listing::default()
    };
    let body = if lines.is_empty() { text("p", "panel-body hint", "These lines are removed.") } else { listing.view() };
    tag(
        "figure",
        class,
        vec![tag("figcaption", "", vec![text("strong", "", title), " ".into(), span("hint", remark)]), body],
    )
}
