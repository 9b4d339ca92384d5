//! The LLMClient manifest that uses the extension.

use std::rc::Rc;

use toolsmith::finding::words::quoted_list;
use toolsmith::publish::{self, Release};
use yew::prelude::*;

use super::parts;
use crate::components::basics::prose;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub release: Rc<Release>,
}

#[component]
pub fn Client(Props { release }: &Props) -> Html {
    let is_whole = use_state(|| true);
    let (Some(slug), Some(name)) = (&release.slug, &release.display_name) else { return Html::default() };
    let needed: Vec<_> =
        release.settings.iter().filter(|setting| setting.needs_value()).map(|setting| &setting.name.value).collect();
    let sets = if needed.is_empty() { String::new() } else { format!(", sets {}", quoted_list(&needed)) };
    let option = |label: &str, whole: bool| {
        let setter = is_whole.setter();
        html! {
            <label class="option">
                <input type="radio" name="manifest" checked={*is_whole == whole} onchange={move |_| setter.set(whole)} />{ label }
            </label>
        }
    };
    let (caption, text) = if *is_whole {
        ("A new LLMClient", publish::client_manifest(slug, name))
    } else {
        ("Add to your LLMClient's manifest", publish::client_lines(slug))
    };
    let body = html! { <>
        <div class="stack">
            <p>{ prose(&format!(
                "An administrator installs the extension{sets} and enables it. Any LLMClient that lists the slug then gets its tools."
            )) }</p>
            <div role="radiogroup" aria-label="Manifest to show" class="fields">
                { option("A whole manifest", true) }{ option("Lines to add", false) }
            </div>
        </div>
        { parts::file("LLMClient manifest", caption, &format!("{slug}-llmclient.yaml"), &text) }
    </> };
    parts::task(4, "LLMClient manifest", "For whoever uses your extension.", body)
}
