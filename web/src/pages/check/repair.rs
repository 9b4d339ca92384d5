//! Fixing one finding or all of them, and undoing that.

use std::rc::Rc;

use toolsmith::finding::Finding;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::confirm;
use crate::browser;
use crate::client;
use crate::components::basics::{Tone, bullets, button, count, hint, note, panel, prose};
use crate::state::{Action, Store, on};
use crate::worker::jobs::{Checked, FixAll, FixOne, Repaired};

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
                let subject = store.subject();
                store.dispatch(match client::ask(Some(subject.clone()), FixOne(change)).await {
                    Ok(edits) => Action::Fix(subject.project, edits),
                    Err(reason) => Action::notice(reason),
                });
            });
        }))
    }

    async fn fix_all(self) {
        let subject = self.store.subject();
        match client::ask(Some(subject.clone()), FixAll).await {
            Ok(mut repaired) => {
                let file = &mut repaired.archive.file;
                browser::download(&file.name, &std::mem::take(&mut file.bytes));
                self.store.dispatch(Action::Fix(subject.project, repaired.edits.clone()));
                let saved = repaired.archive.has_all_edits.then(|| repaired.edits.clone().into());
                self.store.dispatch(Action::Downloaded(saved));
                self.last.set(Some(repaired));
            }
            Err(reason) => self.store.dispatch(Action::notice(reason)),
        }
    }
}

/// The label of the button that downloads a repaired archive, if there is anything to repair.
fn fix_all_label(repairs: &Repairs, checked: &Checked) -> Option<&'static str> {
    let has_fixes = checked.report.findings.iter().any(|finding| finding.edit.is_some());
    let is_offered = checked.is_complete && (has_fixes || !repairs.store.project().edits.is_empty());
    is_offered.then_some(if has_fixes { "Fix all and download" } else { "Download with changes" })
}

pub fn fix_all_button(repairs: &Repairs, checked: &Rc<Checked>) -> Option<Html> {
    let (label, repairs) = (fix_all_label(repairs, checked)?, repairs.clone());
    let style = if confirm::is_due(checked) { "" } else { "primary" };
    Some(button(style, "wrench", label, Callback::from(move |_| spawn_local(repairs.clone().fix_all()))))
}

/// Says, before the download, what it will not hold.
pub fn left_out_note(repairs: &Repairs, checked: &Checked) -> Option<Html> {
    let label = fix_all_label(repairs, checked).filter(|_| !checked.left_out.is_empty())?;
    let text = format!("“{label}” builds a release archive, which leaves out {}.", checked.left_out.join(", "));
    Some(html! { <div class="panel-foot left-out"><p>{ prose(&text) }</p></div> })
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
    let undo = (!store.work().before_fixes.is_empty())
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
    let body = html! {
        <div class="panel-body stack">
            if repaired.has_losses {
                { note(Tone::Fail, "Do not release this archive yet: it lacks files that the code names.", Html::default()) }
            }
            <div class="fields">{ for lists }</div>
        </div>
    };
    panel(&format!("Downloaded {}", repaired.archive.file.name), body)
}
