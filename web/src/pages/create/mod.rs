//! Create: the form, and the project that it gives.

mod actions;
mod designer;
mod preview;
mod question;

use toolsmith::finding::words::quoted_list;
use toolsmith::recipe::Section;
use yew::prelude::*;

use crate::components::basics::{Tone, button, count, note};
use crate::components::file_chooser::FileChooser;
use crate::project::Edits;
use crate::state::{Action, Offer, Store, intake, on, use_store};
use preview::{Preview, Tab};

#[component]
pub fn Create() -> Html {
    let store = use_store();
    let tab = use_state_eq(|| Tab::Files);
    let ontab = Callback::from({
        let tab = tab.setter();
        move |chosen| tab.set(chosen)
    });
    let start_over = on(&store, || Action::Offer(Offer::Recipe(Box::default())));
    let chooser = FileChooser { name: "recipe", label: "Open a recipe", style: "small quiet", is_for_folder: false };
    html! { <>
        <div class="page create">
            <form class="answers" aria-label="Your extension" onsubmit={|event: SubmitEvent| event.prevent_default()}>
                <header>
                    <div class="row">
                        <h1>{ "Give an LLM a new tool" }</h1>
                        <span class="row push">
                            { chooser.view(intake::opener(&store)) }{ button("small quiet", "", "Start over", start_over) }
                        </span>
                    </div>
                    <p class="lead">{ "Answer a few questions and get a Smarter Extension in Python, tests included." }</p>
                </header>
                { edited_files(&store).unwrap_or_default() }
                { for Section::ALL.map(|section| question::section(&store, section)) }
                <designer::Designer />
            </form>
            <Preview tab={*tab} ontab={ontab.clone()} />
        </div>
        { actions::bar(&store, ontab.reform(|()| Tab::NextSteps)) }
    </> }
}

fn edited_files(store: &Store) -> Option<Html> {
    let files = Some(&store.draft_edits.files).filter(|files| !files.is_empty())?;
    let text = format!(
        "You have edited {} in Try: {}. Edited files stay as you left them, and do not follow the answers.",
        count(files.len(), "file"),
        quoted_list(&files.keys().collect::<Vec<_>>())
    );
    let (id, store) = (store.draft().id().to_owned(), store.dispatcher());
    let discard = Callback::from(move |_| {
        if crate::browser::window().confirm_with_message("Discard your edits to the files?").unwrap_or(false) {
            store.dispatch(Action::Edit(id.clone(), Box::new(|edits| *edits = Edits::default())));
        }
    });
    Some(note(Tone::Info, &text, button("small push", "", "Discard edits", discard)))
}
