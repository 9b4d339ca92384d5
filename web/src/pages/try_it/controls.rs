//! The call's form controls. Each keeps its text in the session.

use yew::prelude::*;

use super::bench::Bench;
use crate::browser::typed_value;
use crate::components::basics::code;
use crate::state::session::{Input, SessionAction};
use toolsmith::describe::{Control, Field};

pub fn labeled(id: &str, label: Html, control: Html, description: &str) -> Html {
    html! {
        <div class="field">
            <label class="field-label" for={id.to_owned()}>{ label }</label>
            { control }
            <p class="hint" id={format!("{id}-hint")}>{ description }</p>
        </div>
    }
}

pub fn select(id: &str, options: Vec<(String, String)>, chosen: &str, onchange: Callback<Event>) -> Html {
    let option = |(value, label): (String, String)| {
        let selected = value == chosen;
        // Once the user has chosen an option, only a new element honors `selected`.
        html! { <option key={format!("{id} {value} {selected}")} value={value.clone()} {selected}>{ label }</option> }
    };
    html! {
        <select class="input mono" id={id.to_owned()} aria-describedby={format!("{id}-hint")} {onchange}>
            { for options.into_iter().map(option) }
        </select>
    }
}

pub fn field(bench: &Bench, input: Input, field: &Field) -> Html {
    let label = html! { <>{ code(&field.name) }{ " " }<span class="hint">{ field.summary.as_str() }</span></> };
    input_view(bench, input, label, &field.control, &field.description)
}

pub fn json(bench: &Bench, input: Input, label: &str, description: &str) -> Html {
    input_view(bench, input, label.into(), &Control::Json("{}".into()), description)
}

pub fn id_of(input: &Input) -> String {
    match input {
        Input::Argument { name, .. } => format!("argument-{}", name.replace(' ', "-")),
        Input::Json { .. } => "arguments".into(),
        Input::Setting(name) | Input::Secret(name) => format!("setting-{name}"),
        Input::Switch(name) => format!("switch-{name}"),
    }
}

fn input_view(bench: &Bench, input: Input, label: Html, control: &Control, description: &str) -> Html {
    let (id, value) = (id_of(&input), bench.session.text(&input).to_owned());
    let is_prose = matches!((&input, control), (Input::Argument { .. }, Control::Text));
    let onchange = bench.on(move |event: Event| SessionAction::Type(input.clone(), typed_value(&event)));
    let (tag, kind, placeholder) = match control {
        Control::Choice(choices) => {
            let options = [(String::new(), "(not set)".into())].into_iter().chain(choices.iter().cloned());
            return labeled(&id, label, select(&id, options.collect(), &value, onchange), description);
        }
        Control::Json(example) => ("textarea", None, example.as_str()),
        // An input would lose the line breaks of pasted text.
        _ if is_prose => ("textarea", None, ""),
        Control::Secret => ("input", Some("password"), ""),
        Control::Text | Control::Number => ("input", Some("text"), ""),
    };
    let control = html! {
        <@{tag} class="input mono" id={id.clone()} type={kind} {value} placeholder={placeholder.to_owned()}
            aria-describedby={format!("{id}-hint")} autocomplete="off" spellcheck="false"
            oninput={onchange.reform(|event: InputEvent| Event::from(event))} />
    };
    labeled(&id, label, control, description)
}
