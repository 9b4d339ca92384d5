//! The project's files, and the one that is open.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Value, json};
use toolsmith::finding::Finding;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::bench::Bench;
use super::editor::Editor;
use super::file_dialog::FileDialog;
use crate::browser;
use crate::client::ask;
use crate::components::basics::{Tone, badge, button, hint, icon};
use crate::components::file_tree::FileTree;
use crate::project::{Edits, FileEdit};
use crate::route::Route;
use crate::state::session::{Dialog, FileTask, SessionAction};
use crate::state::{Action, on, use_job};
use crate::worker::jobs::{ReadFile, ZipProject};

const MAX_MARKS: usize = 500;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub bench: Bench,
}

#[component]
pub fn Files(Props { bench }: &Props) -> Html {
    let (session, project) = (&bench.session, bench.store.project());
    let path = session.path.clone();
    let edit = project.edits.files.get(&path);
    let typed = if let Some(FileEdit::Text(text)) = edit { Some(text.clone()) } else { None };
    let read = use_job(typed.is_none().then(|| bench.store.subject()), ReadFile(path.clone()));
    let read = read.filter(|(_, is_current)| *is_current && typed.is_none());
    let (text, refusal) = match read.as_ref().map(|(result, _)| result.as_ref()) {
        None => (typed, None),
        Some(Ok(Some(text))) => (Some(text.clone()), None),
        Some(Ok(None)) => (None, Some("This file is not UTF-8 text, so it cannot be edited here.".to_owned())),
        Some(Err(reason)) => (None, Some(reason.to_string())),
    };
    // The editor hands over its last keystrokes as it closes, when another project may be open already.
    let id = project.id().to_owned();
    let onedit = bench.callback(move |bench, (path, text)| {
        let edit = move |edits: &mut Edits| drop(edits.files.insert(path, FileEdit::Text(text)));
        bench.store.dispatch(Action::Edit(id.clone(), Box::new(edit)));
    });

    let findings = bench.project.findings.iter();
    // The worst finding of each file comes first, so it is inserted last.
    let mut tones = BTreeMap::new();
    for finding in findings.clone().rev() {
        if let Some(file) = &finding.file {
            tones.insert(file.clone(), Tone::of(finding.severity));
        }
    }
    let here = findings.filter(|finding| finding.file.as_ref() == Some(&path));
    let marks = bench.is_current.then(|| here.filter_map(mark).take(MAX_MARKS).collect::<Value>().to_string());
    let task = |label, task| {
        button("small quiet", "", label, bench.on(move |_| SessionAction::ShowDialog(Some(Dialog::File(task)))))
    };
    let state = match edit {
        None => Html::default(),
        Some(_) if bench.project.added.contains(&path) => badge(Tone::Idle, "New"),
        Some(_) => [badge(Tone::Idle, "Edited"), task("Revert", FileTask::Revert)].into_iter().collect(),
    };
    html! {
        <section class="panel browser-frame" aria-label="Editor">
            <div class="browser">
                <div class="explorer">
                    <div class="row" role="group" aria-label="File">
                        { task("New", FileTask::Add) }{ task("Rename", FileTask::Rename) }{ task("Delete", FileTask::Delete) }
                    </div>
                    <FileTree paths={bench.project.paths.clone()} selected={path.clone()} marks={Rc::new(tones)}
                        package={bench.project.package.clone()} onselect={bench.onopen().reform(|path| (path, None))} />
                    { deleted_files(bench) }
                </div>
                <div class="file-view">
                    <header class="panel-head">
                        <div class="row open-file"><code class="clip" title={path.clone()}>{ path.as_str() }</code>{ state }</div>
                        <div class="row push">
                        { button("small quiet", "download", "Download project", bench.callback(|bench, _| download(bench))) }
                        <a class="button small" href={Route::Check.href()} onclick={on(&bench.store, || Action::ShowReport(true))}>
                            { "Check it" }{ icon("arrow") }
                        </a>
                        </div>
                    </header>
                    <div class="panel-body" hidden={refusal.is_none()}>{ refusal.as_deref().map(hint) }</div>
                    <Editor {path} {text} {marks} reveal={session.reveal.clone()} is_hidden={refusal.is_some()} {onedit} />
                </div>
            </div>
            if let Some(Dialog::File(task)) = session.dialog { <FileDialog bench={bench.clone()} {task} /> }
        </section>
    }
}

fn deleted_files(bench: &Bench) -> Html {
    let row = |path: &String| {
        let restored = path.clone();
        let onclick = bench.callback(move |bench, _| {
            let path = restored.clone();
            bench
                .store
                .dispatch(Action::Edit(bench.store.project().id().into(), Box::new(move |edits| edits.restore(&path))));
            bench.dispatch(SessionAction::Open((restored.clone(), None)));
        });
        html! {
            <div class="row">
                <del class="clip mono hint" title={path.clone()}>{ path.rsplit('/').next() }</del>
                <button type="button" class="button small quiet push" aria-label={format!("Restore {path}")} {onclick}>{ "Restore" }</button>
            </div>
        }
    };
    let edits = bench.store.project().edits;
    let deleted = edits.trash.keys().filter(|path| !bench.project.paths.contains(path));
    html! { <div class="deleted-files">{ for deleted.map(row) }</div> }
}

/// A `Mark` of web/editor/editor.js.
fn mark(finding: &Finding) -> Option<Value> {
    let marked = finding.excerpt.as_ref().and_then(|excerpt| excerpt.marked.lines().next()).unwrap_or_default();
    let tone = match Tone::of(finding.severity) {
        Tone::Fail => "error",
        Tone::Warn => "warning",
        _ => "info",
    };
    let message = format!("{} {}", finding.message, finding.help).replace('`', "");
    let (line, column, length) = (finding.line?, finding.column?, marked.chars().count());
    Some(json!({ "line": line, "column": column, "length": length, "tone": tone, "message": message }))
}

fn download(bench: &Bench) {
    let store = bench.store.clone();
    let (folder, edits) = (store.work().download_name(), store.project().edits);
    spawn_local(async move {
        match ask(Some(store.subject()), ZipProject(folder)).await {
            Ok(zip) => {
                browser::download(&zip.name, &zip.bytes);
                store.dispatch(Action::Downloaded(Some(edits)));
            }
            Err(reason) => store.dispatch(Action::notice(reason)),
        }
    });
}
