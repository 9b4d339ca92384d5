//! The call's form controls. Each keeps its text in a slot of the session.

use yew::prelude::*;

use super::session::{Bench, Slot};
use crate::browser::typed_value;
use crate::components::basics::code;
use toolsmith::describe::{Control, Field};

pub fn labelled(id: &str, label: Html, control: Html, description: &str) -> Html {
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
        // Once the user has chosen an option, only a new element heeds `selected`.
        html! { <option key={format!("{id} {value} {selected}")} value={value.clone()} {selected}>{ label }</option> }
    };
    html! {
        <select class="input mono" id={id.to_owned()} aria-describedby={format!("{id}-hint")} {onchange}>
            { for options.into_iter().map(option) }
        </select>
    }
}

pub fn field(bench: &Bench, slot: Slot, field: &Field) -> Html {
    let label = html! { <>{ code(&field.name) }{ " " }<span class="hint">{ field.summary.as_str() }</span></> };
    slot_view(bench, slot, label, &field.control, "", &field.description)
}

pub fn text_area(bench: &Bench, slot: Slot, label: &str, placeholder: &str, description: &str) -> Html {
    slot_view(bench, slot, label.into(), &Control::Json(placeholder.into()), "", description)
}

pub fn number(bench: &Bench, slot: Slot, label: &str, placeholder: &str, description: &str) -> Html {
    slot_view(bench, slot, label.into(), &Control::Number, placeholder, description)
}

fn slot_view(bench: &Bench, slot: Slot, label: Html, control: &Control, placeholder: &str, description: &str) -> Html {
    let (id, value) = (slot.id(), bench.session.borrow().text(&slot).to_owned());
    let is_prose = matches!((&slot, control), (Slot::Argument(..), Control::Text));
    let onchange = bench.on(move |session, event: Event| drop(session.typed.insert(slot.clone(), typed_value(&event))));
    let (tag, kind, placeholder) = match control {
        Control::Choice(choices) => {
            let options = [(String::new(), "(not set)".into())].into_iter().chain(choices.iter().cloned());
            return labelled(&id, label, select(&id, options.collect(), &value, onchange), description);
        }
        Control::Json(example) => ("textarea", None, example.as_str()),
        // An input would lose the line breaks of pasted text.
        _ if is_prose => ("textarea", None, placeholder),
        Control::Secret => ("input", Some("password"), placeholder),
        Control::Text | Control::Number => ("input", Some("text"), placeholder),
    };
    let control = html! {
        <@{tag} class="input mono" id={id.clone()} type={kind} {value} placeholder={placeholder.to_owned()}
            aria-describedby={format!("{id}-hint")} autocomplete="off" spellcheck="false"
            oninput={onchange.reform(|event: InputEvent| Event::from(event))} />
    };
    labelled(&id, label, control, description)
}
