//! Each request that a call made, beside the mock response that it gets.

use toolsmith::finding::words::{clipped, count};
use toolsmith::workbench::{MockResponse, Request};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::bench::Bench;
use super::call;
use crate::browser::files::{self, Selection};
use crate::browser::typed_value;
use crate::components::basics::{Tone, badge, error_note, hint};
use crate::components::code::Listing;
use crate::components::copy_button::CopyButton;
use crate::components::file_chooser::FileChooser;
use crate::state::Action;
use crate::state::session::{Called, SessionAction};

const SHOWN_CHARACTERS: usize = 4000;
const MAX_BODY_BYTES: usize = 4 << 20;

pub fn view(bench: &Bench) -> Html {
    let session = &bench.session;
    let (requests, called) = (&session.call.requests, session.called.as_ref());
    // A mock response with a mistake holds back the call, so it must show even before its request has been made.
    let unused = session.mocks.iter().filter(|(position, mock)| **position >= requests.len() && mock.parse().is_err());
    let unused = unused.map(|(position, mock)| exchange(*position, Html::default(), response(bench, *position, mock)));
    let made = requests.iter().zip(called.into_iter().cycle()).enumerate().map(|(position, (request, called))| {
        let mock = call::response(bench, &session.mocks, position, request);
        exchange(position, request_view(request, called), response(bench, position, &mock))
    });
    let exchanges: Vec<Html> = made.chain(unused).collect();
    match (exchanges.is_empty(), called) {
        (false, _) => exchanges.into_iter().collect(),
        (true, Some(_)) if session.call.phase.is_none() => {
            html! { <div class="panel-body">{ hint("The call made no request.") }</div> }
        }
        (true, _) => {
            html! { <div class="panel-body">{ hint("The requests of a call show here. None is sent.") }</div> }
        }
    }
}

fn exchange(position: usize, request: Html, response: Html) -> Html {
    html! {
        <div class="exchange compact" role="group" aria-label={format!("Request {}", position + 1)}>
            <div>{ request }</div><div>{ response }</div>
        </div>
    }
}

fn request_view(request: &Request, Called { secrets, arguments, .. }: &Called) -> Html {
    let advice = match request.curl(secrets) {
        _ if secrets.are_confusable_in([arguments, &request.url.split('?').take(1).collect()]) => {
            (Html::default(), " For a curl command, type a secret that is too long to be taken for other text.")
        }
        Some(command) => {
            let text = Callback::from(move |copy: Callback<String>| copy.emit(command.clone()));
            (
                html! { <CopyButton {text} label="Copy as curl" style="small quiet push" /> },
                " Run the curl command yourself, and paste its output as the mock response.",
            )
        }
        None => (Html::default(), " No curl command can send this same request."),
    };
    let details = clipped(&request.details(secrets), SHOWN_CHARACTERS);
    let caption = html! { <>
        <span class={classes!("method", (request.method == "GET").then_some("get"))}>{ clipped(&request.method, 10) }</span>
        <code>{ clipped(&secrets.mask(&request.url), SHOWN_CHARACTERS) }</code>
    </> };
    html! { <>
        <header class="row"><h3>{ "Request" }</h3>{ badge(Tone::Idle, "Not sent") }{ advice.0 }</header>
        { Listing { text: &details, ..Listing::default() }.snippet(caption) }
        { hint(&format!("Nothing leaves this page.{}", advice.1)) }
    </> }
}

fn response(bench: &Bench, position: usize, mock: &MockResponse) -> Html {
    let set = |part: fn(&mut MockResponse) -> &mut String| {
        let mock = mock.clone();
        bench.on(move |text: String| {
            let mut mock = mock.clone();
            *part(&mut mock) = text;
            SessionAction::Mock(position, mock)
        })
    };
    let typing = |part| set(part).reform(|event: InputEvent| typed_value(&event));
    let (onload, store) = (set(|mock| &mut mock.body), bench.store.dispatcher());
    let onchoose = Callback::from(move |chosen: Selection| {
        let (onload, store) = (onload.clone(), store.clone());
        spawn_local(async move {
            let Some(file) = chosen.lone_file() else { return };
            match files::read_text(file, MAX_BODY_BYTES).await {
                Ok(text) => onload.emit(text),
                Err(error) => store.dispatch(Action::notice(error)),
            }
        });
    });
    let chooser = FileChooser { name: "response", label: "Load file", style: "small quiet push", is_for_folder: false };
    let label = |text: &str, hint: &str| html! { <span class="field-label">{ text }{ " " }<span class="hint">{ hint }</span></span> };
    let problem = match mock.parse() {
        Ok(Some(_)) => Html::default(),
        Ok(None) => hint("With no status, the connection fails."),
        Err(error) => error_note(&error),
    };
    html! { <>
        <header class="row"><h3>{ "Mock response" }</h3>{ chooser.view(onchoose) }</header>
        <div class="fields">
            <label class="field">
                { label("Status", "") }
                <input class="input mono" inputmode="numeric" value={mock.status.clone()} oninput={typing(|mock| &mut mock.status)} />
            </label>
            <label class="field">
                { label("Headers", "one per line") }
                <textarea class="input mono" rows="1" spellcheck="false" value={mock.headers.clone()} oninput={typing(|mock| &mut mock.headers)} />
            </label>
        </div>
        <div class="mock-problem">{ problem }</div>
        <label class="field body">
            { label("Body", &count(mock.body.chars().count(), "character")) }
            <textarea class="input mono" wrap="off" spellcheck="false" value={mock.body.clone()} oninput={typing(|mock| &mut mock.body)} />
        </label>
    </> }
}
