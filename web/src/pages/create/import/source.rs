//! Takes a file or a paste, and has the worker read it.

use toolsmith::recipe::import::MAX_BYTES;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::picker::Picker;
use super::{close, use_pending};
use crate::browser::files::{Selection, file_of};
use crate::client::{self, JobError};
use crate::components::basics::{Tone, button, code, hint, note};
use crate::components::file_chooser::FileChooser;
use crate::pages::create::editor::Editor;
use crate::pages::create::elements::{div, labeled, when};
use crate::pages::create::start::intro;
use crate::state::importing::{Import, SourceKind};
use crate::state::{Action, use_job};
use crate::worker::jobs::{ImportFile, ListCandidates};

#[derive(Properties, PartialEq)]
pub struct FormProps {
    pub editor: Editor,
    pub kind: SourceKind,
    /// Why the last file could not be used.
    #[prop_or_default]
    pub error: Option<JobError>,
}

#[component]
pub fn SourceForm(FormProps { editor, kind, error }: &FormProps) -> Html {
    let (field, paste_error, reading) = (use_node_ref(), use_state(|| None), use_pending());
    // A paste is read before this form closes, so that a mistake in it can be fixed.
    let read_paste = editor.on({
        let (field, paste_error, reading) = (field.clone(), paste_error.setter(), reading.setter());
        move |editor, _| {
            let text = field.cast::<HtmlTextAreaElement>().map(|field| field.value()).unwrap_or_default();
            if text.trim().is_empty() {
                return editor.focus("[name=definitions]");
            }
            let job = ListCandidates(ImportFile::new(file_of("", text.as_bytes())));
            let (store, file, paste_error, done) =
                (editor.store.dispatcher(), job.0.clone(), paste_error.clone(), reading.clone());
            reading.set(Some(client::start(None, &job, Callback::noop(), move |listed| {
                done.set(None);
                match listed {
                    Ok(_) => store.dispatch(Action::SetImport(Some(Import::Picking(file.clone())))),
                    Err(error) => paste_error.set(Some(error)),
                }
            })));
        }
    });
    let (title, lead) = wording(*kind);
    let error = paste_error.as_ref().or(error.as_ref()).map(|error| format!("Nothing was imported. {error}"));
    let paste = html! { <textarea ref={field} class="input mono" name="definitions" rows="14" spellcheck="false" /> };
    let limit =
        format!("Or drop it on the page. It may have up to {} MiB, and is read in your browser.", MAX_BYTES >> 20);
    let body = vec![
        error.map(|error| note(Tone::Fail, &error, Html::default())).unwrap_or_default(),
        div("row", vec![chooser(editor, "Choose a file", ""), hint(&limit)]),
        labeled("", "Or paste it", "", paste),
        when(reading.is_some(), || html! { <progress aria-label="Reading" /> }),
    ];
    let page = vec![intro(title, lead.into(), vec![]), div("panel panel-body stack import-source", body)];
    let buttons = vec![button("primary", "arrow", "Continue", read_paste), button("", "", "Cancel", close(editor))];
    html! { <>
        { div("page creating", page) }
        { div("action-bar", buttons) }
    </> }
}

fn wording(kind: SourceKind) -> (&'static str, &'static str) {
    match kind {
        SourceKind::OpenApi => ("Import an OpenAPI document", "OpenAPI 3.0 or 3.1, or Swagger 2, as JSON or YAML."),
        SourceKind::Python => ("Import Python functions", "An MCP server's tools, or plain functions. Nothing is run."),
        SourceKind::Definitions => {
            ("Import tool definitions", "An LLM provider's JSON, or an MCP server's list of tools.")
        }
        SourceKind::Any => ("Import tools", "From an OpenAPI document, Python functions or tool definitions."),
    }
}

pub(super) fn chooser(editor: &Editor, label: &'static str, style: &'static str) -> Html {
    let onchoose = editor.on(|editor, selection: Selection| {
        if let Some(file) = selection.lone_file() {
            editor.store.dispatch(Action::SetImport(Some(Import::Picking(ImportFile::new(file.clone())))));
        }
    });
    FileChooser { name: "definitions-file", label, style, is_for_folder: false }.view(onchoose)
}

#[derive(Properties, PartialEq)]
pub struct ReadingProps {
    pub editor: Editor,
    pub file: ImportFile,
}

/// Becomes the picker once the worker has listed what the file offers.
#[component]
pub fn Reading(ReadingProps { editor, file }: &ReadingProps) -> Html {
    let listed = use_job(None, ListCandidates(file.clone()));
    let editor = editor.clone();
    use_effect_with(listed.is_some(), {
        let editor = editor.clone();
        move |_| editor.focus("h1")
    });
    match listed.as_ref().map(|(result, _)| result.as_ref()) {
        Some(Ok(listing)) => html! { <Picker {editor} file={file.clone()} listing={listing.clone()} /> },
        Some(Err(error)) => html! { <SourceForm {editor} kind={SourceKind::Any} error={error.clone()} /> },
        None => html! { <>
            <div class="page creating">
                { intro("Import tools", html! { <>{ "Reading " }{ code(&file.name()) }</> }, vec![]) }
                <progress aria-label="Reading" />
            </div>
            { div("action-bar", vec![button("", "", "Cancel", close(&editor))]) }
        </> },
    }
}
