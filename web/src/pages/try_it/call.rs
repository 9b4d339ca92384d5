//! Starts a call of the chosen tool with what the author has typed.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use toolsmith::describe::{Control, Field};
use toolsmith::recipe::Design;
use toolsmith::workbench::{MockResponse, Request, SavedCall, Secrets};

use super::bench::Bench;
use super::{arguments, run};
use crate::state::session::{Called, Input, Session, SessionAction, Tab, Target};
use crate::worker::jobs::SandboxTask;

/// Leads the author to a missing setting or a mistake in a mock response, if there is one, instead of calling.
pub fn start(bench: &Bench) {
    let session = &bench.session;
    if missing_settings(bench).next().is_some() {
        return bench.dispatch(SessionAction::AskForSettings);
    }
    let typed = session.mocks.iter().map(|(position, mock)| Some((position.to_string(), json!(mock.parse().ok()?))));
    let Some(typed) = typed.collect::<Option<Map<_, _>>>() else {
        return bench.dispatch(SessionAction::ShowTab(Tab::Requests));
    };
    let [token, sample] = [MockResponse::of_token(), sample(bench)].map(|mock| mock.parse().ok());
    let switches = given(session, &bench.project.switches, |field| Some(Input::Switch(field.name.clone())));
    let called = Called {
        tool: session.tool.clone(),
        arguments: arguments(session),
        mocks: session.mocks.clone(),
        secrets: secrets(bench),
    };
    let job = json!({
        "kind": "call",
        "tool": called.tool,
        "arguments": called.arguments,
        "settings": given_settings(bench, false),
        "secrets": given_settings(bench, true),
        "switches": Value::from_iter(switches.into_iter().map(|(name, text)| (name, text == "true"))),
        "mocks": { "typed": typed, "token": token, "sample": sample },
    });
    let start = SessionAction::StartCall(bench.store.project(), called);
    run::start(bench, start, Target::Call, SandboxTask::Release(job.to_string()), bench.project.timeout);
}

pub fn setting_input(field: &Field) -> Input {
    if field.control == Control::Secret {
        Input::Secret(field.name.clone())
    } else {
        Input::Setting(field.name.clone())
    }
}

/// The settings without which a platform would not enable the extension.
pub fn missing_settings(bench: &Bench) -> impl Iterator<Item = &Field> {
    let is_empty = |field: &Field| bench.session.text(&setting_input(field)).trim().is_empty();
    bench.project.settings.iter().filter(move |field| field.is_required && is_empty(field))
}

fn given<'a>(
    session: &'a Session,
    fields: &'a [Field],
    input: impl Fn(&Field) -> Option<Input>,
) -> BTreeMap<&'a str, &'a str> {
    let texts = fields.iter().filter_map(|field| Some((field.name.as_str(), session.text(&input(field)?))));
    texts.filter(|(_, text)| !text.is_empty()).collect()
}

fn given_settings(bench: &Bench, are_secret: bool) -> BTreeMap<&str, &str> {
    let input = |field: &Field| ((field.control == Control::Secret) == are_secret).then(|| setting_input(field));
    given(&bench.session, &bench.project.settings, input)
}

/// Every secret that was typed, also for a setting that has since been renamed.
pub fn secrets(bench: &Bench) -> Secrets {
    let typed = bench.session.typed.iter().filter_map(|(input, text)| match input {
        Input::Secret(name) => Some((name.as_str(), text.as_str())),
        _ => None,
    });
    Secrets::new(&bench.project.slug, typed)
}

pub fn fields(session: &Session) -> Option<&[Field]> {
    session.form_of(&session.tool)?.fields.as_deref()
}

/// The JSON that the LLM would send.
pub fn arguments(session: &Session) -> String {
    let fields = fields(session).unwrap_or_default().iter();
    let from_form = || arguments::to_json(fields.map(|field| (field, session.text(&session.argument(&field.name)))));
    session.typed.get(&session.json()).cloned().unwrap_or_else(from_form)
}

/// The response in the chosen tool's design.
fn sample(bench: &Bench) -> MockResponse {
    let name = bench.session.form_of(&bench.session.tool).map_or("", |form| &form.tool_name);
    let design = bench.store.work().answered().map(|answered| &*answered.resolved.design);
    MockResponse::of_design(design.unwrap_or(&Design::default()), name)
}

/// The response that the request at a position gets.
pub fn response(
    bench: &Bench,
    mocks: &BTreeMap<usize, MockResponse>,
    position: usize,
    request: &Request,
) -> MockResponse {
    let default = || if request.is_for_token { MockResponse::of_token() } else { sample(bench) };
    mocks.get(&position).cloned().unwrap_or_else(default)
}

/// A call of the chosen tool, with a response for each request that it last made.
pub fn to_save(bench: &Bench, name: &str, arguments: String, mocks: &BTreeMap<usize, MockResponse>) -> SavedCall {
    let requests = bench.session.call.requests.iter().enumerate();
    let mut responses: Vec<_> = requests.map(|(position, request)| response(bench, mocks, position, request)).collect();
    if bench.session.called.is_none() {
        responses.extend(mocks.values().cloned());
    }
    SavedCall { name: name.into(), tool: bench.session.tool.clone(), arguments, responses }
}
