//! Create: the questions and the design, and the project that they give.

mod actions;
mod changes;
mod designer;
mod download;
mod editor;
mod elements;
mod existing;
mod import;
mod preview;
mod question;
mod start;
mod tabs;

use toolsmith::recipe::Section;
use yew::prelude::*;

use crate::components::basics::button;
use crate::state::designer::Tab;
use crate::state::importing::Import;
use editor::{Editor, use_editor};
use preview::{Preview, PreviewTab};

#[component]
pub fn Create() -> Html {
    let editor = use_editor();
    match &editor.store.import {
        _ if editor.store.work().answered().is_none() => existing::unread(&editor.store),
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
    let is_on_changes = editor.view().tab == Tab::Changes;
    let shows_preview = !is_on_changes && (!is_on_tools || *previews_tools);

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
            if is_on_changes || editor.store.work().project.dropped().is_some() {
                return;
            }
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
            { import::outcome(editor).unwrap_or_default() }
            <div class={classes!("create", (is_on_tools || is_on_changes).then_some("on-tools"))}>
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
        Tab::Changes => html! { <changes::Changes /> },
        Tab::More => designer::view(editor, designer::more::view),
    }
}
