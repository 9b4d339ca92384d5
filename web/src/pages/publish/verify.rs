//! A pasted or dropped entry, checked against the open release.

use std::rc::Rc;

use toolsmith::publish::{Release, VerifyStatus};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::prelude::*;

use super::parts;
use crate::browser::files::{self, Selection};
use crate::browser::{self, typed_value};
use crate::components::basics::{Tone, error_note, hint, note, panel};
use crate::components::drop_catcher::DropCatcher;
use crate::components::file_chooser::FileChooser;
use crate::state::use_job;
use crate::worker::jobs::VerifyEntry;

const ENTRY_BYTES: usize = 64 * 1024;

#[derive(Clone, Default)]
struct Given {
    text: String,
    file_name: Option<String>,
    /// Why the file could not be read.
    problem: Option<String>,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub release: Rc<Release>,
}

#[component]
pub fn Verify(Props { release }: &Props) -> Html {
    let given = use_state(Given::default);
    let setter = given.setter();
    let load = Callback::from(move |file| {
        let setter = setter.clone();
        spawn_local(async move { setter.set(read(file).await) });
    });
    let catcher = html! { <DropCatcher accepts={is_yaml} onfile={load.clone()} /> };
    let setter = given.setter();
    let oninput = move |event: InputEvent| setter.set(Given { text: typed_value(&event), ..Given::default() });
    let choose = Callback::from(move |chosen: Selection| {
        chosen.lone_file().into_iter().for_each(|file| load.emit(file.clone()))
    });
    let chooser = FileChooser { name: "entry_file", label: "Choose a file", style: "small", is_for_folder: false };
    let Given { text, file_name, problem } = (*given).clone();
    let body = html! {
        <div class="panel-body stack">
            { catcher }
            <label class="field">
                <span class="field-label">{ "Paste or drop a registry entry" }</span>
                <textarea id="entry" name="entry" class="input mono" rows="8" spellcheck="false" value={text.clone()} {oninput} />
            </label>
            <div class="row">{ chooser.view(choose) }{ file_name.as_deref().map(hint) }</div>
            if let Some(problem) = problem {
                { note(Tone::Fail, &problem, Html::default()) }
            } else if !text.trim().is_empty() || file_name.is_some() {
                <Checks job={VerifyEntry { text, file_name, release: release.clone() }} />
            }
        </div>
    };
    panel("Verify an entry against this archive", body)
}

async fn read(file: File) -> Given {
    browser::focus("#entry");
    let text = files::read(&file, ENTRY_BYTES).await.map_err(|error| error.to_string()).and_then(|bytes| {
        String::from_utf8(bytes)
            .map_err(|_| "The registry reads only UTF-8, and this file is not. Save it as UTF-8.".into())
    });
    Given { problem: text.clone().err(), text: text.unwrap_or_default(), file_name: Some(file.name()) }
}

fn is_yaml(name: String) -> bool {
    name.split('.').skip(1).any(|extension| matches!(extension, "yaml" | "yml"))
}

#[derive(Properties, PartialEq)]
struct ChecksProps {
    job: VerifyEntry,
}

#[component]
fn Checks(ChecksProps { job }: &ChecksProps) -> Html {
    let Some((result, _)) = use_job(None, job.clone()) else { return Html::default() };
    let checks = match result.as_ref() {
        Ok(checks) => checks,
        Err(reason) => return error_note(reason),
    };
    let has = |outcome| checks.iter().any(|check| check.outcome == outcome);
    let (tone, summary) = if has(VerifyStatus::Failed) {
        (Tone::Fail, "The registry would refuse this entry.")
    } else if has(VerifyStatus::Warning) {
        (Tone::Warn, "The registry may take this entry, but it needs a second look.")
    } else {
        (Tone::Pass, "This entry passes every check that needs no network.")
    };
    let rows = checks.iter().map(|check| {
        let (tone, word) = match check.outcome {
            VerifyStatus::Passed => (Tone::Pass, "Passed"),
            VerifyStatus::Failed => (Tone::Fail, "Failed"),
            VerifyStatus::Warning => (Tone::Warn, "Warning"),
            VerifyStatus::NotChecked => (Tone::Idle, "Not checked"),
        };
        parts::result(tone, word, &check.title, &check.detail)
    });
    html! { <>{ note(tone, summary, Html::default()) }<ul class="results divided">{ for rows }</ul></> }
}
