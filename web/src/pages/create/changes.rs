//! The Changes tab: how the merged project differs from the original, and its conflicts.

use std::rc::Rc;

use toolsmith::update::{Authorship, Conflict, Status};
use yew::prelude::*;

use super::conflict::ConflictView;
use super::elements::{div, span, tag, text, when};
use crate::browser;
use crate::components::basics::{Tone, bullets, button, error_note, hint, note};
use crate::components::paged::paged;
use crate::project::{DRAFT_ID, Edits};
use crate::state::{Action, Store, on, use_job, use_store};
use crate::worker::jobs::{ChangedFile, Merged, ReadFile};

const DIFF_LINES_AT_ONCE: usize = 300;
const FILES_AT_ONCE: usize = 100;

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
    let is_left_alone = merged.left_alone.iter().any(|(_, path)| *path == *selected);
    let first_open = merged.open_conflicts().next().filter(|_| file.is_none() && !is_left_alone);
    let (current, detail) = match (conflict.or(first_open), file) {
        (Some(conflict), _) => (
            conflict.id.as_str(),
            html! { <><ConflictView key={conflict.id.as_str()} conflict={conflict.clone()} /></> },
        ),
        (None, None) if is_left_alone => {
            (selected.as_str(), html! { <><Unchanged key={selected.as_str()} path={(*selected).clone()} /></> })
        }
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
    let (current, select) = (current.to_owned(), select.clone());
    let item = move |key: &str, path: &str, remark: &str| {
        let (is_current, key, select) = (key == current, key.to_owned(), select.clone());
        html! {
            <li><button type="button" class="item" title={path.to_owned()} aria-current={is_current.then_some("true")}
                onclick={move |_| select.set(key.clone())}>{ text("code", "clip", path) }{ span("hint mono", remark) }</button></li>
        }
    };
    let open_group = |title: &str, items: Vec<Html>| group(title, items.len(), true, tag("ul", "items", items));
    let conflict = |it: &Conflict| item(&it.id, &it.path, if it.resolution.is_some() { "resolved" } else { "" });
    let conflicts = open_group("Conflicts", merged.conflicts.iter().map(conflict).collect());
    let changed = Status::ALL.map(|status| {
        let files = merged.changed.iter().filter(|file| file.status == status);
        open_group(status.heading(), files.map(|file| item(&file.path, &file.path, &line_counts(file))).collect())
    });
    let files = merged.left_alone.clone();
    let left_alone = paged(files.len(), FILES_AT_ONCE, move |shown| {
        let remark = |authorship: &Authorship| match authorship {
            Authorship::Own => "yours",
            Authorship::Edited => "edited",
            Authorship::Generated => "",
        };
        tag("ul", "items", files[shown].iter().map(|(authorship, path)| item(path, path, remark(authorship))).collect())
    });
    html! {
        <nav class="panel master divided" aria-label="Changed files">
            { conflicts }{ for changed }{ group("Left alone", merged.left_alone.len(), false, left_alone) }
        </nav>
    }
}

fn group(title: &str, count: usize, open: bool, items: Html) -> Html {
    let summary = tag("summary", "", vec![title.into(), span("badge count push", &count.to_string())]);
    when(count > 0, || html! { <details class="fold" {open}>{ summary }{ items }</details> })
}

fn line_counts(file: &ChangedFile) -> String {
    let counted = [('+', '+'), ('-', '−')].map(|(mark, sign)| {
        let lines = file.diff.iter().flat_map(|diff| diff.lines()).filter(|line| line.starts_with(mark)).count();
        if lines == 0 { String::new() } else { format!("{sign}{lines}") }
    });
    counted.join(" ")
}

pub fn detail(label: &'static str, path: &str, remark: Html, body: Vec<Html>) -> Html {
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

#[derive(Properties, PartialEq)]
struct UnchangedProps {
    path: String,
}

#[component]
fn Unchanged(UnchangedProps { path }: &UnchangedProps) -> Html {
    let store = use_store();
    let read = use_job(Some(store.subject_for(store.merged_project())), ReadFile(path.clone()));
    let body = match read.as_ref().map(|(result, _)| &**result) {
        None => Html::default(),
        Some(Ok(Some(contents))) => {
            html! { <div class="diff">{ diff_lines(contents.lines().map(|line| format!(" {line}\n")).collect::<String>().into()) }</div> }
        }
        Some(Ok(None)) => text("p", "panel-body hint", "This file is not UTF-8 text."),
        Some(Err(error)) => error_note(error),
    };
    detail("Unchanged file", path, span("hint", "left alone"), vec![body])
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
