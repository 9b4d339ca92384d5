//! What a tool keeps of a response, and how large that is.

use std::rc::Rc;

use toolsmith::recipe::design::{Response, Step};
use toolsmith::recipe::import::tokens_in;
use toolsmith::recipe::response::{self, Preview, SampleError};
use yew::prelude::*;

use super::field_tree::FieldTree;
use super::scope::Scope;
use crate::components::basics::{Tone, button, count, hint, icon, note};
use crate::components::code::Listing;
use crate::pages::create::editor::Editor;
use crate::pages::create::elements::{div, segmented, span, tag, text, thousands, when};

const MAX_RESULT_LINES: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Pasted,
    Schema,
}

/// The sample response that is on show, and what the tool makes of it.
pub struct Sample {
    source: Source,
    chosen_source: UseStateSetter<Option<Source>>,
    /// `None` if the sample is blank.
    outcome: Rc<Option<Result<Rc<Preview>, SampleError>>>,
    is_editing: UseStateHandle<bool>,
}

#[hook]
pub fn use_sample(response: &Response) -> Sample {
    let chosen_source = use_state(|| None);
    let source = match *chosen_source {
        _ if response.schema_sample.is_empty() => Source::Pasted,
        Some(chosen) => chosen,
        None if response.sample.is_empty() => Source::Schema,
        None => Source::Pasted,
    };
    let outcome = use_memo((response.clone(), source), |(response, source)| {
        let text = if *source == Source::Pasted { &response.sample } else { &response.schema_sample };
        (!text.trim().is_empty()).then(|| response::preview(text, response).map(Rc::new))
    });
    Sample { source, chosen_source: chosen_source.setter(), outcome, is_editing: use_state_eq(|| false) }
}

impl Sample {
    fn preview(&self) -> Option<&Rc<Preview>> {
        (*self.outcome).as_ref()?.as_ref().ok()
    }

    fn shows_text(&self) -> bool {
        self.source == Source::Pasted && (*self.is_editing || self.preview().is_none())
    }
}

/// Leads to the section, which a long list of arguments puts far down the page.
pub fn link(editor: &Editor, sample: &Sample) -> Html {
    let Some(preview) = sample.preview() else { return Html::default() };
    html! {
        <button type="button" class="link hint wide-only" onclick={editor.on(|editor, _| editor.focus("#response"))}>
            { format!("Response: about {} tokens", thousands(tokens_in(preview.after))) }
        </button>
    }
}

/// `tool` is the tool's index.
pub fn section(scope: &Scope, tool: usize, response: &Response, sample: &Sample) -> Html {
    let preview = sample.preview();
    let sizes = vec![
        preview.map(|preview| savings(preview, sample.source)).unwrap_or_default(),
        limits(scope, response, preview.map_or(0, |preview| preview.omitted_items)),
        scope.messages(),
        preview.map(|preview| html! { <ResultView preview={preview.clone()} /> }).unwrap_or_default(),
    ];
    let fields = match sample.outcome.as_ref() {
        Some(Ok(preview)) => {
            let (preview, keep, store) = (preview.clone(), response.keep.clone(), scope.editor.store.dispatcher());
            html! { <FieldTree {preview} {keep} {tool} {store} /> }
        }
        Some(Err(error)) => note(Tone::Warn, &error.to_string(), Html::default()),
        None if response.keep.is_empty() => hint("Every field is kept. Paste a response to choose among them."),
        None => hint("Only the fields that you chose earlier are kept. Paste a response to change them."),
    };
    let field =
        scope.field(Step::Sample, "Sample response").hint("JSON; its text is masked when it is saved or shared");
    let is_editing = sample.is_editing.setter();
    html! {
        <section class="part" id="response" tabindex="-1">
            { header(response, sample) }
            // The field stays open once what is typed in it has become valid.
            if sample.shows_text() {
                <div oninput={move |_| is_editing.set(true)}>{ field.source(&response.sample) }</div>
            }
            { div("response", vec![fields, div("stack", sizes)]) }
        </section>
    }
}

fn header(response: &Response, sample: &Sample) -> Html {
    let (shows_text, is_editing) = (sample.shows_text(), sample.is_editing.setter());
    let toggle_label = if shows_text { "Hide sample" } else { "Edit sample" };
    let toggle = button("small quiet", "edit", toggle_label, Callback::from(move |_| is_editing.set(!shows_text)));
    let chosen_source = sample.chosen_source.clone();
    let onsource = Callback::from(move |index: usize| chosen_source.set(Some([Source::Pasted, Source::Schema][index])));
    let sources = ["Pasted sample".into(), "API schema".into()];
    let children = vec![
        text("h3", "", "Response"),
        span("hint", "Keep only the fields the LLM needs"),
        when(sample.source == Source::Pasted && sample.preview().is_some(), || toggle),
        when(!response.schema_sample.is_empty(), || {
            segmented("Source of fields", &sources, sample.source as usize, onsource)
        }),
    ];
    tag("header", "", children)
}

fn savings(preview: &Preview, source: Source) -> Html {
    let Preview { before, after, .. } = *preview;
    let bar = |label: &'static str, class: &'static str, size: usize| {
        html! { <>
            { span("", label) }
            <meter {class} aria-label={label} max={before.max(after).to_string()} value={size.to_string()} />
            { span("", &format!("about {} tokens", thousands(tokens_in(size)))) }
        </> }
    };
    html! {
        <div class="savings">
            <p role="status">
                <strong>
                    { thousands(before) }{ " " }{ icon("arrow") }{ span("sr-only", "to") }{ " " }{ thousands(after) }
                </strong>
                { " characters" }
            </p>
            { div("savings-bars", vec![bar("Before", "before", before), bar("After", "after", after)]) }
            if source == Source::Schema {
                { hint("For a response made up from the schema. A real one may be far larger.") }
            }
        </div>
    }
}

fn limits(scope: &Scope, response: &Response, omitted_items: usize) -> Html {
    let dropped = if omitted_items > 0 { format!("drops {}", count(omitted_items, "item")) } else { "items".into() };
    let default_size = thousands(response::DEFAULT_MAX_CHARACTERS);
    let max_items = scope.field(Step::MaxItems, "Cap lists at").hint(&dropped).placeholder("no cap");
    let max_size = scope.field(Step::MaxCharacters, "Shorten above").hint("characters").placeholder(&default_size);
    div("fields", vec![max_items.code(&response.max_items), max_size.code(&response.max_characters)])
}

#[derive(Properties, PartialEq)]
struct ResultProps {
    preview: Rc<Preview>,
}

/// A component, so that typing elsewhere does not highlight it again.
#[component]
fn ResultView(ResultProps { preview }: &ResultProps) -> Html {
    let json = format!("{:#}", preview.result);
    let mut lines: Vec<&str> = json.lines().take(MAX_RESULT_LINES + 1).collect();
    if let Some(first_hidden) = lines.get_mut(MAX_RESULT_LINES) {
        *first_hidden = "…";
    }
    Listing { path: "result.json", text: &lines.join("\n"), ..Listing::default() }.snippet(text(
        "strong",
        "",
        "What the LLM gets",
    ))
}
