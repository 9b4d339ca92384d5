//! Tools as the LLM sees them.

use std::rc::Rc;

use yew::prelude::*;

use super::basics::{code, hint};
use super::code::Listing;
use super::paged::paged;
use crate::worker::jobs::Checked;
use toolsmith::describe::{Card, Parameter};

const CARDS_AT_ONCE: usize = 10;

pub fn tool_cards(checked: &Rc<Checked>) -> Html {
    let checked = checked.clone();
    paged(checked.cards.len(), CARDS_AT_ONCE, move |shown| {
        let cards = checked.cards[shown].iter().map(|card| html! { <ToolCard card={card.clone()} /> });
        html! { <div class="divided">{ for cards }</div> }
    })
}

#[derive(Properties, PartialEq)]
struct Props {
    card: Rc<Card>,
}

#[component]
fn ToolCard(Props { card }: &Props) -> Html {
    // The JSON is long, so it is drawn only once it is asked for.
    let shows_json = use_state(|| false);
    let json = shows_json.then(|| Listing { path: "tool.json", text: &card.json, ..Listing::default() });
    let parameters = match card.parameters.as_deref() {
        None => hint("Reading the code could not settle its parameters. Run it to see them."),
        Some([]) => hint("It takes no parameters."),
        Some(parameters) => html! {
            <table class="table">
                <thead><tr>
                    { for ["Parameter", "Type", "Description"].map(|title| html! { <th scope="col">{ title }</th> }) }
                </tr></thead>
                <tbody>{ for parameters.iter().map(row) }</tbody>
            </table>
        },
    };
    html! {
        <article class="tool-card">
            <h3><span>{ card.prefix.as_str() }</span>{ card.name.as_str() }</h3>
            <p>{ card.description.as_deref().unwrap_or("Its description is not known.") }</p>
            { parameters }
            <details ontoggle={move |_| shows_json.set(true)}>
                <summary>{ "JSON" }</summary>
                if let Some(json) = json { { json.snippet(Html::default()) } }
            </details>
        </article>
    }
}

fn row(parameter: &Parameter) -> Html {
    html! {
        <tr>
            <th scope="row">{ code(&parameter.name) }<small>{ parameter.presence.to_string() }</small></th>
            <td>{ parameter.kind.as_str() }<small>{ parameter.bounds.as_str() }</small></td>
            <td>{ parameter.description.as_str() }</td>
        </tr>
    }
}
