//! Fixing one finding or all of them, and undoing that.

use std::rc::Rc;

use toolsmith::finding::Finding;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::confirm;
use crate::browser;
use crate::components::basics::{Tone, bullets, button, count, hint, note, panel};
use crate::state::{Action, Store, on};
use crate::worker::jobs::{Checked, FixAll, FixOne, Repaired};
use crate::worker::{self};

#[derive(Clone)]
pub struct Repairs {
    pub store: Store,
    /// What "Fix all" did.
    pub last: UseStateHandle<Option<Repaired>>,
}

impl Repairs {
    pub fn fixer(&self, finding: &Finding) -> Option<Callback<MouseEvent>> {
        let (change, store) = (finding.edit.as_ref()?.change.clone(), self.store.clone());
        Some(Callback::from(move |_| {
            let (change, store) = (change.clone(), store.clone());
            spawn_local(async move {
                store.dispatch(match worker::ask(Some(store.subject()), FixOne(change)).await {
                    Ok(edits) => Action::Fix(store.project(), edits),
                    Err(reason) => Action::notice(reason),
                });
            });
        }))
    }

    async fn fix_all(self) {
        match worker::ask(Some(self.store.subject()), FixAll).await {
            Ok(mut repaired) => {
                browser::download(&repaired.archive.name, &std::mem::take(&mut repaired.archive.bytes));
                self.store.dispatch(Action::Fix(self.store.project(), repaired.edits.clone()));
                self.last.set(Some(repaired));
            }
            Err(reason) => self.store.dispatch(Action::notice(reason)),
        }
    }
}

pub fn fix_all_button(repairs: &Repairs, checked: &Rc<Checked>) -> Option<Html> {
    let has_fixes = checked.report.findings.iter().any(|finding| finding.edit.is_some());
    let label = if has_fixes { "Fix all and download" } else { "Download with changes" };
    let is_offered = checked.is_complete && (has_fixes || !repairs.store.project().edits.is_empty());
    let repairs = repairs.clone();
    let style = if confirm::is_due(&checked.report) { "" } else { "primary" };
    is_offered.then(|| button(style, "wrench", label, Callback::from(move |_| spawn_local(repairs.clone().fix_all()))))
}

/// What has been changed, with the way back.
pub fn status(repairs: &Repairs) -> Html {
    let store = &repairs.store;
    let project = store.project();
    if project.edits.is_empty() {
        return Html::default();
    }
    let changed = match project.edits.files.len() {
        0 => "The archive is repacked".into(),
        files => format!("You have changed {}", count(files, "file")),
    };
    let undo = (!store.before_fixes.is_empty())
        .then(|| button("small push", "undo", "Undo the last fix", on(store, || Action::UndoFix)));
    html! { <>
        { note(Tone::Info, &format!("{changed}, here in the page. The original is untouched."), undo.into_iter().collect()) }
        { repairs.last.as_ref().filter(|repaired| repaired.edits == *project.edits).map(summary) }
    </> }
}

fn summary(repaired: &Repaired) -> Html {
    let lists =
        [("Changed", &repaired.changed), ("Left out", &repaired.left_out), ("Still to do", &repaired.remaining)];
    let lists = lists.map(|(title, lines)| {
        html! { <div class="stack"><h3>{ title }</h3>{ if lines.is_empty() { hint("Nothing.") } else { bullets(lines) } }</div> }
    });
    panel(
        &format!("Downloaded {}", repaired.archive.name),
        html! { <div class="panel-body fields">{ for lists }</div> },
    )
}
