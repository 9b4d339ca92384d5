//! Create: the questions and the design, and the project that they give.

mod actions;
mod designer;
mod editor;
mod elements;
mod import;
mod preview;
mod question;
mod start;
mod tabs;

use toolsmith::finding::words::quoted_list;
use toolsmith::recipe::Section;
use yew::prelude::*;

use crate::components::basics::{Tone, button, count, note};
use crate::project::Edits;
use crate::state::designer::Tab;
use crate::state::importing::Import;
use crate::state::{Action, Store};
use editor::{Editor, use_editor};
use preview::{Preview, PreviewTab};

#[component]
pub fn Create() -> Html {
    let editor = use_editor();
    match &editor.store.import {
        Some(Import::Asking(kind)) => html! { <import::SourceForm kind={*kind} editor={editor.clone()} /> },
        Some(Import::Picking(file)) => {
            html! { <><import::Reading key={file.id} file={file.clone()} editor={editor.clone()} /></> }
        }
        Some(Import::Done { .. }) | None => html! { <Form {editor} /> },
    }
}

#[derive(Properties, PartialEq)]
struct Props {
    editor: Editor,
}

#[component]
fn Form(Props { editor }: &Props) -> Html {
    actions::use_undo_keys(&editor.store);
    let preview_tab = use_state_eq(|| PreviewTab::Files);
    // A tool needs the page's whole width, so the preview joins it only on request.
    let previews_tools = use_state_eq(|| false);
    let is_on_tools = editor.view().tab == Tab::Tools;
    let shows_preview = !is_on_tools || *previews_tools;

    let ontab = Callback::from({
        let preview_tab = preview_tab.setter();
        move |tab| preview_tab.set(tab)
    });
    let toggle_preview = Callback::from({
        let previews_tools = previews_tools.setter();
        move |_| previews_tools.set(!shows_preview)
    });
    let ondownload = editor.on({
        let ontab = ontab.clone();
        move |editor, ()| {
            previews_tools.set(*previews_tools || is_on_tools);
            ontab.emit(PreviewTab::NextSteps);
            // On a narrow screen the preview is far below the button.
            editor.focus(".preview .tab :checked");
        }
    });
    let toggle_label = if shows_preview { "Hide preview" } else { "Show preview" };
    let preview_toggle = is_on_tools.then(|| button("small quiet push", "sidebar", toggle_label, toggle_preview));
    html! { <>
        <div class="page creating">
            { start::view(editor) }
            { edited_files(&editor.store).unwrap_or_default() }
            { import::outcome(editor).unwrap_or_default() }
            <div class={classes!("create", is_on_tools.then_some("on-tools"))}>
                <form aria-label="Your extension" onsubmit={|event: SubmitEvent| event.prevent_default()}>
                    { tabs::view(editor, preview_toggle.unwrap_or_default()) }
                    { open_tab(editor) }
                </form>
                if shows_preview { <Preview tab={*preview_tab} {ontab} /> }
            </div>
        </div>
        { actions::bar(editor, ondownload) }
    </> }
}

fn open_tab(editor: &Editor) -> Html {
    match editor.view().tab {
        Tab::Project => elements::div("answers", Section::ALL.map(|section| question::section(editor, section)).into()),
        Tab::Tools => designer::view(editor, designer::tools::view),
        Tab::Apis => designer::view(editor, designer::apis::view),
        Tab::Settings => designer::view(editor, designer::settings::view),
        Tab::More => designer::view(editor, designer::more::view),
    }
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
