//! The project as it stands, beside the form.

use std::rc::Rc;

use toolsmith::recipe::Key;
use toolsmith::{generate, manifest};
use yew::prelude::*;

use crate::components::basics::{code, error_note, hint};
use crate::components::code::{FileText, Listing};
use crate::components::copy_button::copy_button;
use crate::components::file_tree::FileTree;
use crate::components::tool_card::tool_cards;
use crate::state::{Store, use_check, use_store};
use crate::worker::jobs::Check;

#[derive(Clone, Copy, PartialEq)]
pub enum PreviewTab {
    Files,
    Tools,
    NextSteps,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub tab: PreviewTab,
    pub ontab: Callback<PreviewTab>,
}

const TABS: [(PreviewTab, &str); 3] =
    [(PreviewTab::Files, "Files"), (PreviewTab::Tools, "What the LLM sees"), (PreviewTab::NextSteps, "Next steps")];

#[component]
pub fn Preview(Props { tab, ontab }: &Props) -> Html {
    let store = use_store();
    let selected = use_state(|| manifest::PATH.to_owned());
    let tabs = TABS.map(|(one, label)| {
        html! {
            <label class="tab">
                <input type="radio" name="preview" checked={one == *tab} onchange={ontab.reform(move |_| one)} />
                { label }
            </label>
        }
    });
    let panel = match tab {
        PreviewTab::Files => files(&store, &selected),
        PreviewTab::Tools => html! { <Tools /> },
        PreviewTab::NextSteps => next_steps(store.answered.resolved.value(Key::RepositoryName)),
    };
    html! {
        <aside class="preview panel tabbed" aria-label="Live preview">
            <h2 class="sr-only">{ "Live preview" }</h2>
            <div class="tabs" role="radiogroup" aria-label="Preview">{ for tabs }</div>
            <div class="tab-view browser-frame">{ panel }</div>
        </aside>
    }
}

/// The package's folder is renamed as the user types, so a file in it is remembered by this in place of the folder.
const IN_PACKAGE: &str = "/";

fn files(store: &Store, selected: &UseStateHandle<String>) -> Html {
    let (resolved, edits) = (&store.answered.resolved, &store.draft_edits);
    let project = generate::GeneratedProject::new(resolved);
    let paths = edits.paths_over(project.paths());
    let package = resolved.value(Key::PackageName).to_owned();
    let path = if selected.starts_with(IN_PACKAGE) { format!("{package}{}", **selected) } else { (**selected).clone() };
    let path = if paths.contains(&path) { path } else { manifest::PATH.into() };
    let contents = edits.contents_over(&path, |path| project.file(path).map(|file| file.contents)).unwrap_or_default();
    let text = String::from_utf8(contents).ok().map(Rc::<str>::from);
    let onselect = Callback::from({
        let (selected, package) = (selected.setter(), package.clone());
        move |path: String| {
            let inside = path.strip_prefix(&package).filter(|rest| rest.starts_with(IN_PACKAGE));
            selected.set(inside.unwrap_or(&path).into());
        }
    });
    html! {
        <div class="browser">
            <FileTree paths={Rc::new(paths)} selected={path.clone()} {onselect} {package} />
            <div class="file-view">
                <header class="panel-head">
                    { code(&path) }{ text.as_ref().map(|text| copy_button(&path, text)) }
                </header>
                <FileText {path} {text} />
            </div>
        </div>
    }
}

#[component]
fn Tools() -> Html {
    let store = use_store();
    let cards = match use_check(store.draft(), Check::Quick).result {
        Some(Ok(checked)) => tool_cards(&checked),
        Some(Err(reason)) => error_note(&reason),
        None => Html::default(),
    };
    html! {
        <div class="divided">
            <p class="panel-body hint">
                { "This is all the LLM knows about your tools. It decides what to call from these words." }
            </p>
            { cards }
        </div>
    }
}

fn next_steps(repository: &str) -> Html {
    let commands = format!(
        "unzip {repository}.zip\ncd {repository}\ngit init -b main\nmake init\nmake test\n\
         git add .\ngit commit -m \"feat: initial commit\"\n"
    );
    let caption =
        html! { <>{ "In a terminal, where you saved the download" }{ copy_button("commands", &commands) }</> };
    html! {
        <div class="panel-body stack">
            { Listing { path: "next.sh", text: &commands, ..Listing::default() }.snippet(caption) }
            { hint("These need Python 3.12 or newer, git and make. The README has the commands for Windows.") }
            { hint("Your tools are in `tools.py`. To edit and call them with nothing installed, choose “Try it”.") }
        </div>
    }
}
