//! The page's heading, and the ways to start a project.

use toolsmith::recipe::{Choice, Key, Kind, Starter};
use yew::prelude::*;

use super::editor::Editor;
use super::elements::{span, text, when};
use super::{existing, question};
use crate::components::basics::{button, code, icon};
use crate::components::file_chooser::FileChooser;
use crate::state::designer::Start;
use crate::state::importing::{Import, SourceKind};
use crate::state::{Action, intake, on};

pub fn view(editor: &Editor) -> Html {
    let (store, resolved) = (&editor.store, editor.resolved());
    let name = resolved.value(Key::ExtensionName);
    if store.work().project.dropped().is_some() {
        let close = button("small quiet", "", "Close project", existing::open_draft(store));
        return intro(name, html! { <>{ "Opened from " }{ code(&store.work().name()) }</> }, vec![close]);
    }
    let (title, lead) = match &store.designer.start {
        Start::New => {
            ("Give an LLM a new tool", "Get a ready-to-run Smarter Extension in Python, tests included.".into())
        }
        Start::Import(file) if !file.is_empty() && resolved.starter() == Starter::Custom => {
            (name, html! { <>{ "Started from " }{ code(file) }</> })
        }
        Start::Import(_) | Start::OpenedDesign => (name, Html::default()),
    };
    let chooser =
        FileChooser { name: "recipe", label: "Load project settings", style: "small quiet", is_for_folder: false };
    let start_over = on(store, || Action::Offer(Box::default()));
    let buttons = vec![chooser.view(intake::opener(store)), button("small quiet", "", "Start over", start_over)];
    html! { <>{ intro(title, lead, buttons) }{ when(store.designer.start == Start::New, || sources(editor)) }</> }
}

pub fn intro(title: &str, lead: Html, buttons: Vec<Html>) -> Html {
    html! {
        <header class="intro">
            <h1 tabindex="-1">{ title }</h1><p class="lead">{ lead }</p><div class="row push">{ for buttons }</div>
        </header>
    }
}

fn sources(editor: &Editor) -> Html {
    let import = |kind, content| {
        let onclick = editor.on(move |editor, _| {
            editor.store.dispatch(Action::SetImport(Some(Import::Asking(kind))));
            editor.focus("h1");
        });
        html! { <button type="button" class="source" {onclick}>{ content }</button> }
    };
    html! {
        <section class="start-from">
            <h2 class="field-label">{ "Start from" }</h2>
            <div class="sources">
                { starters(editor) }
                { import(SourceKind::OpenApi, card("file", "OpenAPI document", "JSON or YAML")) }
                { import(SourceKind::Python, card("code", "Python functions", "Paste or open a .py")) }
                { import(SourceKind::Definitions, card("braces", "Tool definitions", "OpenAI or MCP")) }
                <existing::ExistingProjectCard />
            </div>
        </section>
    }
}

fn starters(editor: &Editor) -> Html {
    let Kind::Choice(choices) = Key::Starter.question().kind else { unreachable!("the starter is a choice") };
    let starter = |(starter, choice): (Starter, &Choice)| {
        let (icon_name, hint) = match starter {
            Starter::WebApi => ("globe", "HTTP with an API key"),
            Starter::PureFunction => ("function", "No network needed"),
            Starter::Custom => ("square", "Your own tools"),
        };
        let onchange = question::setter(&editor.store, Key::Starter).reform(move |_| Some(starter.value().into()));
        html! {
            <label class="source">
                <input type="radio" name={Key::Starter.name()} value={starter.value()}
                    checked={editor.resolved().starter() == starter} {onchange} />
                { card(icon_name, choice.label, hint) }
            </label>
        }
    };
    Starter::ALL.into_iter().zip(choices).map(starter).collect()
}

pub fn card(icon_name: &str, title: &str, hint: &str) -> Html {
    [icon(icon_name), text("strong", "", title), span("hint", hint)].into_iter().collect()
}
