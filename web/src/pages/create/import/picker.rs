//! The screen on which the author picks what to import.

use std::collections::BTreeSet;
use std::rc::Rc;

use toolsmith::recipe::design::MAX_TOOLS;
use toolsmith::recipe::import::{Format, Listing, Selection};
use yew::prelude::*;

use super::apis::{self, Corrections};
use super::candidates::Candidates;
use super::{close, notes_list, source, use_pending};
use crate::client::{self, Pending};
use crate::components::basics::{Tone, button, code, count, icon, note};
use crate::pages::create::editor::Editor;
use crate::pages::create::elements::{span, tag, text, thousands, when};
use crate::pages::create::start::intro;
use crate::state::importing::FinishedImport;
use crate::state::{Action, use_job};
use crate::worker::jobs::{ImportFile, ImportTools, ImportedTools, PreviewImport};

const COST: &str = "Every tool's definition is sent with every prompt. With fewer tools, prompts cost less \
                    and the LLM chooses better.";

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub editor: Editor,
    pub file: ImportFile,
    pub listing: Rc<Listing>,
}

/// What the candidates of this format are called.
pub fn noun(format: &Format) -> &'static str {
    match format {
        Format::OpenApi { .. } => "operation",
        Format::Python => "function",
        Format::ToolDefinitions => "definition",
    }
}

#[component]
pub fn Picker(props: &Props) -> Html {
    let Props { editor, file, listing } = props;
    let selected = use_state(|| {
        let preselected = (0..listing.candidates.len()).filter(|&index| listing.candidates[index].preselected);
        Rc::new(preselected.collect::<BTreeSet<_>>())
    });
    let corrections = use_state(Corrections::default);
    let adding = use_pending();

    let design = editor.store.design_to_extend().unwrap_or_default();
    let room = MAX_TOOLS.saturating_sub(design.tools.len());
    let can_add = (1..=room).contains(&selected.len());
    let selection = Selection { candidates: selected.iter().copied().collect() };
    let job = ImportTools { file: file.clone(), selection, design };
    let onadd = Callback::from({
        let (props, job, corrections, adding) = (props.clone(), job.clone(), corrections.clone(), adding.clone());
        move |_| adding.set(Some(add(&props, &job, (*corrections).clone(), adding.setter())))
    });

    let noun = noun(&listing.format);
    let name = Some(file.name()).filter(|name| !name.is_empty()).map_or("Your paste".into(), |name| code(&name));
    let offer = format!(" has {}. Each one you select becomes a tool.", count(listing.candidates.len(), noun));
    let lead = [name, offer.into()].into_iter().collect();
    let chooser = source::chooser(editor, "Open another file", "small quiet");
    let tokens = selected.iter().map(|&index| listing.candidates[index].tokens).sum();
    let total = match selected.len() {
        tools if tools > room => format!("{} selected, but there is room for {room}", count(tools, "tool")),
        tools => format!("{}, about {} tokens per prompt", count(tools, "tool"), thousands(tokens)),
    };
    html! { <>
        <div class="page creating">
            { intro(&format!("Choose {noun}s"), lead, vec![chooser]) }
            <div class="with-aside importing">
                <Candidates listing={listing.clone()} selected={selected.clone()} />
                <aside class="stack">
                    if can_add { <Consequences {job} {corrections} /> }
                    { note(Tone::Info, COST, Html::default()) }
                </aside>
            </div>
        </div>
        <div class="action-bar">
            <button type="button" class="button primary" disabled={!can_add || adding.is_some()} onclick={onadd}>
                { icon("plus") }{ "Add " }{ count(selected.len(), "tool") }
            </button>
            { button("", "", "Cancel", close(editor)) }
            <p class="total" role="status">{ if adding.is_some() { "Adding the tools…".into() } else { total } }</p>
            { span("hint push", "What writes or deletes is never preselected.") }
        </div>
    </> }
}

fn add(props: &Props, job: &ImportTools, corrections: Corrections, adding: UseStateSetter<Option<Pending>>) -> Pending {
    let Props { editor, file, listing } = props.clone();
    client::start(None, job, Callback::noop(), move |result| {
        adding.set(None);
        let mut imported = match result {
            Ok(ImportedTools(imported)) => imported,
            Err(error) => return editor.store.dispatch(Action::notice(format!("Nothing was imported. {error}"))),
        };
        let base = editor.store.design_to_extend();
        corrections.apply(&mut imported.design, &base.clone().unwrap_or_default());
        let finished = FinishedImport { base, imported, file_name: file.name(), title: listing.title.clone() };
        editor.store.dispatch(Action::FinishImport(finished.into()));
        editor.focus("#import-outcome");
    })
}

#[derive(Properties, PartialEq)]
struct ConsequencesProps {
    job: ImportTools,
    corrections: UseStateHandle<Corrections>,
}

/// The APIs that the selection would add, and what it would leave out.
#[component]
fn Consequences(ConsequencesProps { job, corrections }: &ConsequencesProps) -> Html {
    let Some((result, _)) = use_job(None, PreviewImport(job.clone())) else { return Html::default() };
    let preview = match result.as_ref() {
        Ok(preview) => preview,
        Err(error) => return note(Tone::Fail, &error.to_string(), Html::default()),
    };
    let head =
        vec![text("h2", "", "Changed or not carried over"), span("badge count", &preview.notes.len().to_string())];
    let notes = tag("section", "panel", vec![tag("header", "panel-head", head), notes_list(&preview.notes)]);
    let apis = preview.apis.iter().map(|(api, tools)| apis::panel(api, *tools, &job.design, corrections)).collect();
    [apis, when(!preview.notes.is_empty(), || notes)].into_iter().collect()
}
