//! Calling one tool: its arguments, the settings, the result, and the requests that it made.

use serde_json::{Map, Value, json};
use yew::prelude::*;

use super::bench::Bench;
use super::{arguments, controls, output, run};
use crate::browser::{self, typed_value};
use crate::components::basics::{Tone, badge, button, hint, note};
use crate::components::code::{FileText, Listing};
use crate::components::copy_button::copy_button;
use crate::sandbox::Halt;
use crate::state::session::{Input, MAX_REQUESTS, Session, SessionAction, Tab, Target};
use crate::worker::jobs::SandboxTask;
use toolsmith::describe::Field;

const NO_NETWORK: &str = "Nothing is sent from here. Type a mock response under the request below.";
/// A longer result is shown a part at a time.
const RESULT_LINES: usize = 200;

pub fn start(bench: &Bench) {
    bench.dispatch(SessionAction::ShowTab(Tab::Call));
    let job = job(bench, &bench.session);
    run::start(bench, Target::Call, SandboxTask::Release(job.to_string()), bench.project.timeout);
}

fn job(bench: &Bench, session: &Session) -> Value {
    let given = |fields: &[Field], input: fn(String) -> Input, value: fn(&str) -> Value| -> Map<String, Value> {
        let texts = fields.iter().map(|field| (field.name.clone(), session.text(&input(field.name.clone()))));
        texts.filter(|(_, text)| !text.is_empty()).map(|(name, text)| (name, value(text))).collect()
    };
    let mock = |index| [Input::MockStatus(index), Input::MockBody(index)].map(|input| session.text(&input));
    json!({
        "kind": "call",
        "tool": session.tool,
        "arguments": session.typed.get(&Input::Json(session.tool)).cloned().unwrap_or_else(|| form_json(session)),
        "settings": Value::Object(given(&bench.project.settings, Input::Setting, |text| text.into())),
        "switches": Value::Object(given(&bench.project.switches, Input::Switch, |text| (text == "true").into())),
        "responses": (0..MAX_REQUESTS).map(|index| Value::from(&mock(index)[..])).collect::<Value>(),
    })
}

fn fields(session: &Session) -> Option<&[Field]> {
    session.forms.get(session.tool)?.fields.as_deref()
}

fn form_json(session: &Session) -> String {
    let fields = fields(session).unwrap_or_default().iter();
    arguments::to_json(fields.map(|field| (field, session.text(&Input::Argument(session.tool, field.name.clone())))))
}

/// Goes from the form to JSON, or back, with what has been typed.
fn toggle_json(session: &Session) -> SessionAction {
    let input = Input::Json(session.tool);
    match session.typed.get(&input) {
        Some(json) => {
            SessionAction::UseForm(session.tool, arguments::from_json(fields(session).unwrap_or_default(), json))
        }
        None => SessionAction::Type(input, form_json(session)),
    }
}

pub fn view(bench: &Bench) -> Html {
    let session = &bench.session;
    let Some(form) = session.forms.get(session.tool) else {
        let text = "There is no tool to call until `pyproject.toml` lists one. Problems says what is wrong.";
        return html! { <div class="panel-body">{ hint(text) }</div> };
    };
    let tools = session.forms.iter().enumerate().map(|(index, form)| (index.to_string(), form.name.clone()));
    let ontool = bench.on(|event: Event| SessionAction::ChooseTool(typed_value(&event).parse().unwrap_or(0)));
    let tool = controls::select("tool", tools.collect(), &session.tool.to_string(), ontool);
    let (outcome, result) = result(bench, session);
    let has_mock =
        |index| [Input::MockBody(index), Input::MockStatus(index)].iter().any(|input| !session.text(input).is_empty());
    let awaits_mock = !(0..session.call.requests.len()).all(has_mock);
    let requests = session.call.requests.iter().enumerate();
    html! {
        <div class="call divided">
            <div class="panel-body stack">
                { controls::labeled("tool", "Tool".into(), tool, &form.description) }
                { arguments_view(bench, session) }
            </div>
            { settings(bench).unwrap_or_default() }
            <div class="panel-body stack">
                { run::controls(bench, &session.call, "Call tool", start, outcome) }
                if awaits_mock { { note(Tone::Info, NO_NETWORK, Html::default()) } }
                { result }
                { requests.map(|(index, text)| request(bench, index, text)).collect::<Html>() }
                { output::details(bench, &session.call) }
            </div>
        </div>
    }
}

fn arguments_view(bench: &Bench, session: &Session) -> Html {
    let tool = session.tool;
    let toggle = |label| {
        button("small quiet", "", label, bench.callback(|bench, _| bench.dispatch(toggle_json(&bench.session))))
    };
    let json = |hint| controls::text_area(bench, Input::Json(tool), "Arguments, as JSON", "{}", hint);
    let (fields, toggle) = match fields(session) {
        None => (json("Reading the code could not tell its arguments. Call it once to get a form."), None),
        Some(_) if session.typed.contains_key(&Input::Json(tool)) => (json(""), Some(toggle("Use the form"))),
        Some([]) => (hint("It takes no arguments."), Some(toggle("Edit as JSON"))),
        Some(fields) => {
            let fields =
                fields.iter().map(|field| controls::field(bench, Input::Argument(tool, field.name.clone()), field));
            (fields.collect(), Some(toggle("Edit as JSON")))
        }
    };
    html! { <><div class="stack">{ fields }</div><div>{ toggle }</div></> }
}

fn settings(bench: &Bench) -> Option<Html> {
    let project = &bench.project;
    let settings =
        project.settings.iter().map(|field| controls::field(bench, Input::Setting(field.name.clone()), field));
    let switches =
        project.switches.iter().map(|field| controls::field(bench, Input::Switch(field.name.clone()), field));
    let fields: Vec<Html> = settings.chain(switches).collect();
    (!fields.is_empty()).then(|| {
        html! {
            <details class="fold" open={project.settings.iter().any(|field| field.is_required)}>
                <summary>{ "Settings " }<span class="hint">{ "never saved" }</span></summary>
                <div class="fold-body stack">{ fields }</div>
            </details>
        }
    })
}

/// A few words for screen readers, and the view.
fn result(bench: &Bench, session: &Session) -> (&'static str, Html) {
    let (text, failed) = match &session.call.ending {
        Some(Ok(answer)) => match &answer.result {
            Some(result) => (result.clone(), answer.failed),
            None => return ("", note(Tone::Fail, "The tool could not be loaded.", Html::default())),
        },
        Some(Err(Halt::TimedOut)) => {
            let error = format!("The tool did not finish within {} seconds.", bench.project.timeout);
            (format!("{:#}", json!({ "error": error })), true)
        }
        _ => return ("", Html::default()),
    };
    let (outcome, tone, word) =
        if failed { ("The call failed", Tone::Fail, "Error") } else { ("The call answered", Tone::Pass, "Valid JSON") };
    let path = "result.json";
    let listing = if text.lines().count() > RESULT_LINES {
        html! { <FileText {path} text={Some(text.as_str().into())} /> }
    } else {
        Listing { path, text: &text, ..Listing::default() }.view()
    };
    let caption = html! { <>{ badge(tone, word) }{ copy_button("result", &text) }</> };
    (outcome, output::figure("Result", caption, listing))
}

fn request(bench: &Bench, index: usize, text: &str) -> Html {
    let status = "Leave both empty to see what the tool does when nothing answers.";
    let again = bench.callback(|bench, _| {
        // This button is gone while the call runs.
        browser::focus(".start .button");
        start(bench);
    });
    let body = html! { <>
        { Listing { text, ..Listing::default() }.view() }
        <div class="mock-response stack">
            { controls::text_area(bench, Input::MockBody(index), "Mock response", "What the service would answer", "") }
            { controls::number(bench, Input::MockStatus(index), "Status", "200", status) }
            <div>{ button("small", "play", "Call again with this response", again) }</div>
        </div>
    </> };
    output::figure(&format!("Request {}", index + 1), badge(Tone::Idle, "Not sent"), body)
}
