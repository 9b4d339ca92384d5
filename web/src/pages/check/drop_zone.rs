//! What Check shows before it has anything to check.

use toolsmith::finding::Stage;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::platform::PlatformPicker;
use crate::browser::files::Selection;
use crate::client;
use crate::components::basics::{Tone, hint, icon, symbol};
use crate::components::file_chooser::FileChooser;
use crate::route::Route;
use crate::state::{Action, Store, intake, on};
use crate::worker::jobs::Sample;

pub fn view(store: &Store) -> Html {
    let file = FileChooser { name: "archive", label: "Choose a file", style: "primary", is_for_folder: false };
    let folder = FileChooser { name: "folder", label: "Choose a folder", style: "", is_for_folder: true };
    let stages = Stage::ALL.into_iter().enumerate().map(|(index, stage)| {
        html! {
            <li class="stage">
                <h3><span class="stage-number">{ index + 1 }</span>{ stage.title() }</h3>{ hint(scope_of(stage)) }
            </li>
        }
    });
    html! {
        <div class="page"><div class="intake">
            <header>
                <h1>{ "Will Smarter install it?" }</h1>
                <p class="lead">{ "Check an extension before you release it. See what is wrong, on which line, and how to fix it." }</p>
            </header>
            <section class="drop-zone">
                { symbol("drop-art", "#drop-art".into()) }
                <h2>{ "Drop a zip, a folder or a pyproject.toml" }</h2>
                <div class="row">{ file.view(intake::opener(store)) }{ folder.view(intake::opener(store)) }</div>
                <p class="hint">
                    { "Or " }
                    <button type="button" class="link" onclick={on(store, || Action::ShowReport(true))}>
                        { "check " }{ store.work().name() }
                    </button>
                    { ", the project you have open." }
                </p>
            </section>
            <div class="intake-options">
                <section class="stack">
                    <h2>{ "Try a sample" }</h2>
                    <div class="choices">{ sample(store, Sample::Good) }{ sample(store, Sample::Broken) }</div>
                </section>
                <section class="stack"><h2>{ "Checked against" }</h2><div class="platform"><PlatformPicker /></div></section>
            </div>
            <section class="stack">
                <header class="row">
                    <h2>{ "What gets checked" }</h2><a class="push" href={Route::Rules(None).href()}>{ "See every rule" }</a>
                </header>
                <div class="panel"><ol class="stages">{ for stages }</ol></div>
                { hint("A lone pyproject.toml gets the Manifest and Compatibility checks only.") }
            </section>
        </div></div>
    }
}

fn scope_of(stage: Stage) -> &'static str {
    match stage {
        Stage::Archive => "Size, number of files and layout. No links or unsafe paths.",
        Stage::Manifest => "The slug, version, tools, settings and switches in pyproject.toml.",
        Stage::Compatibility => "Your Smarter and Python ranges, and each library you ask for.",
        Stage::Code => "Tool classes, arguments and imports, and mistakes that only show after install.",
    }
}

fn sample(store: &Store, sample: Sample) -> Html {
    let (tone, title, text) = match sample {
        Sample::Good => {
            (Tone::Pass, "One that passes", "A small extension with one tool. See what a clean report looks like.")
        }
        Sample::Broken => {
            (Tone::Fail, "One that is refused", "Common mistakes, some of which you can fix with a click.")
        }
    };
    let store = store.dispatcher();
    let onclick = move |_| {
        let store = store.clone();
        spawn_local(async move {
            match client::ask(None, sample).await {
                Ok(zip) => intake::open(store, Selection::of_bytes(&zip.name, &zip.bytes)),
                Err(reason) => store.dispatch(Action::notice(reason)),
            }
        });
    };
    html! {
        <button type="button" class={classes!("sample", tone.class())} {onclick}>
            { tone.icon() }<strong>{ title }</strong>{ icon("arrow") }<span class="hint">{ text }</span>
        </button>
    }
}
