//! The Changes tab: how the merged project differs from the original, and its conflicts.

use std::rc::Rc;

use toolsmith::update::{Conflict, Resolution, Status};
use yew::prelude::*;

use super::elements::{div, span, tag, text, when};
use crate::browser::{self, typed_value};
use crate::components::basics::{Tone, badge, bullets, button, error_note, hint, note};
use crate::components::code::Listing;
use crate::components::paged::paged;
use crate::project::{DRAFT_ID, Edits};
use crate::state::{Action, Store, on, use_store};
use crate::worker::jobs::{ChangedFile, Merged};

const DIFF_LINES_AT_ONCE: usize = 300;

#[component]
pub fn Changes() -> Html {
    let store = use_store();
    // The ID of a conflict, or a path.
    let selected = use_state_eq(String::new);
    let merged = match store.latest_merge().map(|merge| &merge.result) {
        _ if store.work().has_wrong_answers() => return hint("The changes show once every answer is right."),
        None if !store.work().needs_merging() => return hint("There are no edits, so the files follow the answers."),
        None => return hint("Merging…"),
        Some(Err(error)) => return error_note(error),
        Some(Ok((merged, _))) => merged,
    };
    let file = merged.changed.iter().find(|file| file.path == *selected);
    let conflict = merged.conflicts.iter().find(|conflict| conflict.id == *selected);
    let (current, detail) = match (conflict.or(merged.open_conflicts().next().filter(|_| file.is_none())), file) {
        (Some(conflict), _) => (
            conflict.id.as_str(),
            html! { <><ConflictView key={conflict.id.as_str()} conflict={conflict.clone()} /></> },
        ),
        (None, file) => match file.or(merged.changed.iter().min_by_key(|file| file.status != Status::Merged)) {
            Some(file) => (file.path.as_str(), diff(file)),
            None => {
                ("", hint("Nothing has changed yet. Change an answer or add a tool, and it is merged into your files."))
            }
        },
    };
    let list = list(merged, current, &selected.setter());
    let body = if current.is_empty() { detail } else { div("master-detail changes", vec![list, detail]) };
    div("stack", vec![remarks(merged), body, actions(&store, merged)])
}

fn remarks(merged: &Merged) -> Html {
    let (tone, heading) = match merged.is_refused {
        true => (Tone::Fail, "Smarter would refuse the merged project."),
        false => (Tone::Warn, "The merged project has new problems."),
    };
    let commands = Vec::from_iter(merged.instructions.iter().map(|it| format!("{}: `{}`", it.purpose, it.command)));
    let remarks = [
        when(!merged.regressions.is_empty(), || {
            note(tone, &format!("{heading} {}", merged.regressions.join(" ")), Html::default())
        }),
        when(!commands.is_empty(), || bullets(&commands)),
    ];
    remarks.into_iter().chain(merged.notes.iter().map(|text| note(Tone::Info, text, Html::default()))).collect()
}

fn actions(store: &Store, merged: &Merged) -> Html {
    let action = match &store.work().pending {
        Some(_) => button("small", "undo", "Take back the new answers", on(store, || Action::CancelMerge)),
        None if store.work().project.dropped().is_none() => button("small", "trash", "Discard edits", discard(store)),
        None => {
            let label = if merged.is_foreign {
                "Add the scripts that run it without Docker"
            } else {
                "Bring the tooling up to date"
            };
            button("small", "wrench", label, on(store, || Action::Answer(Box::new(|_| ()))))
        }
    };
    div("row", vec![action])
}

fn discard(store: &Store) -> Callback<MouseEvent> {
    let store = store.dispatcher();
    Callback::from(move |_| {
        if browser::window().confirm_with_message("Discard your edits to the files?").unwrap_or(false) {
            store.dispatch(Action::Edit(DRAFT_ID.into(), Box::new(|edits| *edits = Edits::default())));
        }
    })
}

fn list(merged: &Merged, current: &str, select: &UseStateSetter<String>) -> Html {
    let item = |key: &str, path: &str, remark: String| {
        let (is_current, key, select) = (key == current, key.to_owned(), select.clone());
        html! {
            <li><button type="button" class="item" title={path.to_owned()} aria-current={is_current.then_some("true")}
                onclick={move |_| select.set(key.clone())}>{ text("code", "clip", path) }{ span("hint mono", &remark) }</button></li>
        }
    };
    let group = |title: &str, items: Vec<Html>| {
        when(!items.is_empty(), || {
            let summary = tag("summary", "", vec![title.into(), span("badge count push", &items.len().to_string())]);
            html! { <details class="fold" open=true>{ summary }{ tag("ul", "items", items) }</details> }
        })
    };
    let conflict = |it: &Conflict| item(&it.id, &it.path, if it.resolution.is_some() { "resolved" } else { "" }.into());
    let files = Status::ALL.map(|status| {
        let files = merged.changed.iter().filter(|file| file.status == status);
        group(status.heading(), files.map(|file| item(&file.path, &file.path, line_counts(file))).collect())
    });
    html! {
        <nav class="panel master divided" aria-label="Changed files">
            { group("Conflicts", merged.conflicts.iter().map(conflict).collect()) }{ for files }
        </nav>
    }
}

fn line_counts(file: &ChangedFile) -> String {
    let counted = [('+', '+'), ('-', '−')].map(|(mark, sign)| {
        let lines = file.diff.iter().flat_map(|diff| diff.lines()).filter(|line| line.starts_with(mark)).count();
        if lines == 0 { String::new() } else { format!("{sign}{lines}") }
    });
    counted.join(" ")
}

fn detail(label: &'static str, path: &str, remark: Html, body: Vec<Html>) -> Html {
    let head = tag("header", "panel-head", vec![text("h2", "mono", path), remark]);
    html! { <section class="panel" aria-label={label}>{ head }{ for body }</section> }
}

fn diff(file: &ChangedFile) -> Html {
    let origin = file.moved_from.as_ref().map(|path| span("hint", &format!("was {path}"))).unwrap_or_default();
    let body = match file.diff.clone() {
        None => text("p", "panel-body hint", "This file is not UTF-8 text."),
        Some(diff) if diff.is_empty() => text("p", "panel-body hint", "No line has changed."),
        Some(diff) => html! { <div key={file.path.as_str()} class="diff">{ diff_lines(diff) }</div> },
    };
    detail("Difference", &file.path, origin, vec![body])
}

fn diff_lines(diff: Rc<str>) -> Html {
    let line = |line: &str| match line.split_at_checked(1).unwrap_or_default() {
        ("+", text) => html! { <ins class="line added" data-n="+">{ text }</ins> },
        ("-", text) => html! { <del class="line removed" data-n="−">{ text }</del> },
        (" ", text) => html! { <span class="line" data-n="">{ text }</span> },
        _ => html! { <span class="line tok-comment" data-n="">{ line }</span> },
    };
    paged(diff.lines().count(), DIFF_LINES_AT_ONCE, move |shown| {
        html! { <pre class="code wrap" tabindex="0"><code>{ for diff.lines().take(shown.end).skip(shown.start).map(line) }</code></pre> }
    })
}

#[derive(Properties, PartialEq)]
struct ConflictProps {
    conflict: Conflict,
}

#[component]
fn ConflictView(ConflictProps { conflict }: &ConflictProps) -> Html {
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
            (Tone::Warn, "Both versions change these lines.", buttons)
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
    let listing = Listing {
        path: &conflict.path,
        text: lines,
        first_line: conflict.line.map(|line| line as u32),
        ..Listing::default()
    };
    let body = if lines.is_empty() { text("p", "panel-body hint", "These lines are removed.") } else { listing.view() };
    tag(
        "figure",
        class,
        vec![tag("figcaption", "", vec![text("strong", "", title), " ".into(), span("hint", remark)]), body],
    )
}
