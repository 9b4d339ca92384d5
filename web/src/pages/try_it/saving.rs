//! Keeps a call in the project, to load again or as a test.

use serde_json::Value;
use toolsmith::workbench::SavedCall;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::bench::Bench;
use super::{arguments, call};
use crate::browser::{self, typed_value};
use crate::client::ask;
use crate::components::basics::{button, error_note, hint, icon};
use crate::components::dialog::Dialog;
use crate::project::{Edits, FileEdit};
use crate::state::Action;
use crate::state::session::SessionAction;
use crate::worker::jobs::Keep;

const SHOWN_CALLS: usize = 200;

/// Writes the job's files, and opens the first in the editor if it is a test.
fn keep(bench: &Bench, job: Keep) {
    let (bench, id) = (bench.clone(), bench.store.project().id().to_owned());
    spawn_local(async move {
        let is_test = matches!(job, Keep::Test { .. });
        let files = match ask(Some(bench.store.subject()), job).await {
            Ok(files) => files,
            Err(error) => return bench.store.dispatch(Action::notice(error)),
        };
        let test = files.first().filter(|_| is_test).map(|(path, _)| path.clone());
        let written = files.into_iter().map(|(path, text)| (path, FileEdit::Text(text.into())));
        let edit = move |edits: &mut Edits| edits.files.extend(written);
        bench.store.dispatch(Action::Edit(id, Box::new(edit)));
        if let Some(path) = test {
            bench.dispatch(SessionAction::Open((path, Some(1))));
        }
    });
}

fn suggested_name(bench: &Bench) -> String {
    let tool = || Some(bench.session.form_of(&bench.session.tool)?.tool_name.clone());
    bench.session.saved_call.clone().or_else(tool).unwrap_or_default()
}

/// `None` while there is no result of the code as it stands.
pub fn save_as_test(bench: &Bench) -> Option<Html> {
    let session = &bench.session;
    let (answer, called) = (session.call.answer()?.clone(), session.called.clone()?);
    answer.result.as_ref().filter(|_| called.tool == session.tool && !bench.is_call_stale())?;
    let onclick = bench.callback(move |bench, _| {
        let Some(result) = &answer.result else { return };
        let call = call::to_save(bench, &suggested_name(bench), called.arguments.clone(), &called.mocks);
        let (recording, requests) = (result.recording.clone(), bench.session.call.requests.to_vec());
        keep(bench, Keep::Test { call, recording, requests, secrets: called.secrets.clone() });
    });
    Some(button("small", "tick", "Save as test", onclick))
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub bench: Bench,
}

#[component]
pub fn SaveCallDialog(Props { bench }: &Props) -> Html {
    let name = use_state(|| suggested_name(bench));
    use_effect_with((), |()| browser::focus("dialog input"));
    let onsubmit = bench.callback({
        let name = name.trim().to_owned();
        move |bench, event: SubmitEvent| {
            event.prevent_default();
            let call = call::to_save(bench, &name, call::arguments(&bench.session), &bench.session.mocks);
            keep(bench, Keep::Call(call, call::secrets(bench)));
            bench.dispatch(SessionAction::NameCall(name.clone()));
        }
    });
    let is_taken = bench.project.saved_calls.iter().flat_map(|calls| &calls.0).any(|call| call.name == name.trim());
    let (value, name) = ((*name).clone(), name.setter());
    let onclose = bench.on(|()| SessionAction::ShowDialog(None));
    let cancel = button("", "", "Cancel", onclose.reform(drop));
    html! {
        <Dialog title="Save call" {onclose}>
            <form class="stack" {onsubmit}>
                <label class="field">
                    <span class="field-label">{ "Name" }</span>
                    <input class="input" {value} required=true pattern=".*\\S.*" autocomplete="off"
                        oninput={move |event: InputEvent| name.set(typed_value(&event))} />
                </label>
                { hint("Its arguments and mock responses go into the project, without settings or secrets.") }
                <div class="row"><button class="button primary">{ if is_taken { "Replace" } else { "Save" } }</button>{ cancel }</div>
            </form>
        </Dialog>
    }
}

pub fn saved_calls(bench: &Bench) -> Option<Html> {
    let calls = match &bench.project.saved_calls {
        Ok(calls) => Some(&calls.0).filter(|calls| !calls.is_empty())?,
        Err(error) => return Some(html! { <div class="panel-body">{ error_note(error) }</div> }),
    };
    Some(html! {
        <details class="fold" open=true>
            <summary>{ "Saved calls " }<span class="hint">{ calls.len() }</span></summary>
            <ul class="items saved-calls">{ for calls.iter().take(SHOWN_CALLS).map(|call| item(bench, call)) }</ul>
        </details>
    })
}

fn item(bench: &Bench, call: &SavedCall) -> Html {
    let form = bench.session.form_of(&call.tool);
    let summary = match (form, call.responses.last()) {
        (None, _) => format!("{} is not a tool", call.tool),
        (Some(form), Some(mock)) if !mock.status.is_empty() => format!("{} · mock {}", form.tool_name, mock.status),
        (Some(form), _) => form.tool_name.clone(),
    };
    let is_current = bench.session.saved_call.as_ref() == Some(&call.name);
    let (loaded, name) = (call.clone(), call.name.clone());
    let onload = bench.callback(move |bench, _| load(bench, &loaded));
    let ondelete = bench.callback(move |bench, _| {
        keep(bench, Keep::CallsWithout(name.clone()));
        browser::focus(".caller .primary");
    });
    html! {
        <li>
            <button type="button" class="item" aria-current={is_current.then_some("true")} disabled={form.is_none()} onclick={onload}>
                <span class="clip">{ call.name.as_str() }</span><span class="hint mono clip">{ summary }</span>
            </button>
            <button type="button" class="button small quiet icon-only" aria-label={format!("Delete {}", call.name)} onclick={ondelete}>
                { icon("cross") }
            </button>
        </li>
    }
}

/// The arguments go into the form if it can hold them exactly, and otherwise stay JSON.
fn load(bench: &Bench, call: &SavedCall) {
    bench.dispatch(SessionAction::LoadCall(call.clone()));
    let Some(fields) = bench.session.form_of(&call.tool).and_then(|form| form.fields.as_deref()) else { return };
    let texts = arguments::from_json(fields, &call.arguments);
    let again = arguments::to_json(fields.iter().zip(texts.iter().map(|(_, text)| text.as_str())));
    let parse = |json: &str| serde_json::from_str::<Value>(json).ok();
    if parse(&again) == parse(&call.arguments) {
        bench.dispatch(SessionAction::UseForm(texts));
    }
}
