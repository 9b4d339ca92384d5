//! Create: the questions and the design, and the project that they give.

mod actions;
mod changes;
mod conflict;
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

use std::convert::identity;

use toolsmith::recipe::Section;
use yew::prelude::*;

use crate::chunk::Chunk;
use crate::components::basics::button;
use crate::components::lazy::use_chunk;
use crate::state::designer::Tab;
use crate::state::importing::Import;
use crate::state::use_store;
use crate::{browser, chunk};
use editor::{Editor, use_editor};
use elements::{div, when};
use preview::{Preview, PreviewTab};

type View = fn(&Editor) -> Html;
type PreviewView = fn(preview::Props) -> Html;

/// All of Create but its first tab and the preview.
#[derive(Clone, Copy)]
pub struct Designer {
    tab: View,
    import: View,
}

pub const DESIGNER: Chunk<Designer> = chunk!(designer, Designer, Designer { tab: open_tab, import: import::view });
pub const PREVIEW: Chunk<PreviewView> = chunk!(generator, PreviewView, |props| html! { <Preview ..props /> });

#[component]
pub fn Create() -> Html {
    let store = use_store();
    let needs_designer = store.import.is_some() || store.designer.view.tab != Tab::Project;
    let designer = use_chunk(needs_designer.then_some(DESIGNER));
    let editor = use_editor(designer.is_ok() || !needs_designer);
    let draw = |part: fn(Designer) -> View| designer.clone().map_or_else(identity, |designer| part(designer)(&editor));
    let import = when(store.import.is_some(), || draw(|designer| designer.import));
    match (&store.import, editor.view().tab) {
        _ if !store.work().can_be_answered() => existing::unread(&store),
        (Some(Import::Asking(_) | Import::Picking(_)), _) if designer.is_ok() => import,
        (_, Tab::Project) => html! { <Form editor={editor.clone()} {import} tab={questions(&editor)} /> },
        _ => html! { <Form editor={editor.clone()} {import} tab={draw(|designer| designer.tab)} /> },
    }
}

#[derive(Properties, PartialEq)]
struct Props {
    editor: Editor,
    /// What came of an import, or why it has not opened yet.
    import: Html,
    tab: Html,
}

#[component]
fn Form(Props { editor, import, tab }: &Props) -> Html {
    actions::use_undo_keys(&editor.store);
    let preview_tab = use_state_eq(|| PreviewTab::Files);
    // A tool needs the page's whole width, so the preview joins it only on request.
    let previews_tools = use_state_eq(|| false);
    let is_on_tools = editor.view().tab == Tab::Tools;
    let is_on_changes = editor.view().tab == Tab::Changes;
    let shows_preview = !is_on_changes && (!is_on_tools || *previews_tools);
    let preview = use_chunk(Some(PREVIEW));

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
            // On a narrow screen the preview is far below the button. But the user may have gone back to typing.
            if browser::element(":focus:read-write").is_none() {
                editor.focus(".preview .tab :checked");
            }
        }
    });
    let toggle_label = if shows_preview { "Hide preview" } else { "Show preview" };
    let preview_toggle = is_on_tools.then(|| button("small quiet push", "sidebar", toggle_label, toggle_preview));
    html! { <>
        <div class="page creating">
            { start::view(editor) }
            { import.clone() }
            <div class={classes!("create", (is_on_tools || is_on_changes).then_some("on-tools"))}>
                <form aria-label="Your extension" onsubmit={|event: SubmitEvent| event.prevent_default()}>
                    { tabs::view(editor, preview_toggle.unwrap_or_default()) }
                    { tab.clone() }
                </form>
                if shows_preview { { preview.map_or_else(identity, |view| view(preview::Props { tab: *preview_tab, ontab })) } }
            </div>
        </div>
        { actions::bar(editor, ondownload) }
    </> }
}

fn questions(editor: &Editor) -> Html {
    div("answers", Section::ALL.map(|section| question::section(editor, section)).into())
}

fn open_tab(editor: &Editor) -> Html {
    match editor.view().tab {
        Tab::Project => questions(editor),
        Tab::Tools => designer::view(editor, designer::tools::view),
        Tab::Apis => designer::view(editor, designer::apis::view),
        Tab::Settings => designer::view(editor, designer::settings::view),
        Tab::Changes => html! { <changes::Changes /> },
        Tab::More => designer::view(editor, designer::more::view),
    }
}
