//! The panel that calls a tool: its arguments, the settings, and the saved calls.

use toolsmith::describe::{Control, Field};
use yew::prelude::*;

use super::bench::Bench;
use super::{arguments, call, controls, run, saving};
use crate::browser::{self, typed_value};
use crate::components::basics::{Tone, button, hint, note};
use crate::components::copy_button::CopyButton;
use crate::sandbox::OfflineOffer;
use crate::state::session::{Dialog, Input, Session, SessionAction};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub bench: Bench,
}

#[component]
pub fn Caller(Props { bench }: &Props) -> Html {
    let session = &bench.session;
    let Some(form) = session.form_of(&session.tool) else {
        let text = "There is no tool to call until `pyproject.toml` lists one. Problems says what is wrong.";
        return html! { <section class="panel caller" aria-label="Call a tool"><div class="panel-body">{ hint(text) }</div></section> };
    };
    let tools = session.tools.iter().map(|(entry, form)| (entry.clone(), form.tool_name.clone()));
    let ontool = bench.on(|event: Event| SessionAction::ChooseTool(typed_value(&event)));
    let tool = controls::select("tool", tools.collect(), &session.tool, ontool);
    let onstop = bench.callback(|bench, _| {
        run::stop(&bench.session.id);
        browser::focus(".caller .primary");
    });
    html! {
        <section class="panel caller" aria-label="Call a tool">
            <header>
                { controls::labeled("tool", "Tool".into(), tool, "") }
                <div class="row">
                    { button("primary", "play", "Call tool", bench.callback(|bench, _| call::start(bench))) }
                    { hint("Ctrl + Enter") }
                </div>
                if let Some(phase) = session.phase() { { phase.view(onstop) } }
            </header>
            <div class="tab-view divided compact">
                <details class="fold" open=true>
                    <summary>{ "Arguments" }</summary>
                    <div class="fold-body stack">
                        <p class="hint description">{ form.description.as_str() }</p>
                        { arguments_view(bench) }
                    </div>
                </details>
                if !bench.project.settings.is_empty() || !bench.project.switches.is_empty() { <Settings bench={bench.clone()} /> }
                { saving::saved_calls(bench).unwrap_or_default() }
                <div class="panel-body stack">{ copy_definitions(session) }</div>
            </div>
            <OfflineOffer />
        </section>
    }
}

fn arguments_view(bench: &Bench) -> Html {
    let session = &bench.session;
    let toggle = |label| button("small quiet", "braces", label, bench.callback(|bench, _| toggle_json(bench)));
    let json = |hint| controls::json(bench, session.json(), "Arguments, as JSON", hint);
    let (fields, toggle) = match call::fields(session) {
        None => (json("Reading the code could not tell its arguments. Call it once to get a form."), Html::default()),
        Some(_) if session.typed.contains_key(&session.json()) => (json(""), toggle("Use the form")),
        Some([]) => (hint("It takes no arguments."), toggle("Edit as JSON")),
        Some(fields) => {
            let fields = fields.iter().map(|field| controls::field(bench, session.argument(&field.name), field));
            (html! { <div class="fields">{ for fields }</div> }, toggle("Edit as JSON"))
        }
    };
    let save = bench.on(|_| SessionAction::ShowDialog(Some(Dialog::SaveCall)));
    html! { <><div>{ fields }</div><div class="row">{ toggle }{ button("small quiet push", "plus", "Save call", save) }</div></> }
}

/// Goes from the form to JSON, or back, with what has been typed.
fn toggle_json(bench: &Bench) {
    let session = &bench.session;
    bench.dispatch(match session.typed.get(&session.json()) {
        Some(json) => SessionAction::UseForm(arguments::from_json(call::fields(session).unwrap_or_default(), json)),
        None => SessionAction::Type(session.json(), call::arguments(session)),
    });
}

#[component]
fn Settings(Props { bench }: &Props) -> Html {
    let (project, session) = (&bench.project, &bench.session);
    let missing: Vec<&Field> = call::missing_settings(bench).collect();
    let is_asking = session.asks_for_settings && !missing.is_empty();
    let first_missing = missing.first().map(|field| controls::id_of(&call::setting_input(field)));
    use_effect_with(is_asking, move |is_asking| {
        if let Some(id) = first_missing.filter(|_| *is_asking) {
            browser::reveal(&format!("#{id}"));
        }
    });
    let starts_open = *use_memo((), |()| !missing.is_empty());

    let settings = project.settings.iter().map(|field| controls::field(bench, call::setting_input(field), field));
    let switches =
        project.switches.iter().map(|field| controls::field(bench, Input::Switch(field.name.clone()), field));
    let summary = match missing.len() {
        0 => "never saved".into(),
        count => format!("{count} missing; never saved"),
    };
    html! {
        <details class="fold" open={starts_open}>
            <summary>{ "Settings " }<span class="hint">{ summary }</span></summary>
            <div class="fold-body stack">
                if is_asking { { ask_for(bench, &missing) } }
                <div class="stack">{ for settings.chain(switches) }</div>
            </div>
        </details>
    }
}

fn ask_for(bench: &Bench, missing: &[&Field]) -> Html {
    let names = toolsmith::finding::words::quoted_list(&Vec::from_iter(missing.iter().map(|field| &field.name)));
    let text =
        format!("Give {names} a value, as an administrator must. Nothing is sent, so a secret need not be real.");
    // A request shows which secret it holds by the value, so each gets its own.
    let secrets: Vec<(Input, String)> = missing
        .iter()
        .filter(|field| field.control == Control::Secret)
        .map(|field| (call::setting_input(field), format!("placeholder-{}", field.name)))
        .collect();
    let has_secrets = !secrets.is_empty();
    let fill = bench.callback(move |bench, _| {
        secrets.iter().cloned().for_each(|(input, value)| bench.dispatch(SessionAction::Type(input, value)));
        browser::focus(".caller .primary");
    });
    note(Tone::Warn, &text, html! { if has_secrets { { button("small", "", "Use a placeholder", fill) } } })
}

/// All the tools as the `tools` of a request to OpenAI.
fn copy_definitions(session: &Session) -> Html {
    if session.tools.iter().any(|(_, form)| form.fields.is_none()) {
        return hint("The tools' definitions can be copied after a call, which finds their schemas.");
    }
    let tools = session.tools.clone();
    let text = Callback::from(move |copy: Callback<String>| {
        let definitions: Vec<_> = tools.iter().map(|(_, form)| form.definition.replace('\n', "\n  ")).collect();
        copy.emit(format!("[\n  {}\n]", definitions.join(",\n  ")));
    });
    html! { <div><CopyButton {text} label="Copy all tool definitions" style="small quiet" /></div> }
}
