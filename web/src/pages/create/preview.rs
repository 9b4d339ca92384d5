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
use crate::project::{Origin, Subject};
use crate::state::{use_check, use_job, use_store};
use crate::worker::jobs::{Check, ReadFile};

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
        PreviewTab::Files => html! { <Files {selected} /> },
        PreviewTab::Tools => html! { <Tools /> },
        PreviewTab::NextSteps => next_steps(store.answered().resolved.value(Key::RepositoryName)),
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

fn lasting_name(path: &str, package: &str) -> String {
    path.strip_prefix(package).filter(|rest| rest.starts_with(IN_PACKAGE)).unwrap_or(path).into()
}

#[derive(Properties, PartialEq)]
struct FilesProps {
    selected: UseStateHandle<String>,
}

#[component]
fn Files(FilesProps { selected }: &FilesProps) -> Html {
    let store = use_store();
    let project = store.merged_project();
    let generated = match &project.origin {
        Origin::Created(answered) => Some((generate::GeneratedProject::new(&answered.resolved), &answered.resolved)),
        Origin::Dropped(_) => None,
    };
    let (paths, resolved) = match &generated {
        Some((generated, resolved)) => (project.edits.paths_over(generated.paths()).into(), *resolved),
        None => (store.merged().map(|merged| merged.paths.clone()).unwrap_or_default(), &store.answered().resolved),
    };
    let package = resolved.value(Key::PackageName).to_owned();
    let path = if selected.starts_with(IN_PACKAGE) { format!("{package}{}", **selected) } else { (**selected).clone() };
    let path = if paths.contains(&path) { path } else { manifest::PATH.into() };
    let (text, view) = match &generated {
        Some((generated, _)) => {
            let contents = project.edits.contents_over(&path, |path| generated.file(path).map(|file| file.contents));
            let text = String::from_utf8(contents.unwrap_or_default()).ok().map(Rc::<str>::from);
            (text.clone(), html! { <FileText path={lasting_name(&path, &package)} {text} /> })
        }
        None => (None, html! { <DroppedFile subject={store.subject_for(project.clone())} path={path.clone()} /> }),
    };
    let onselect = Callback::from({
        let (selected, package) = (selected.setter(), package.clone());
        move |path: String| selected.set(lasting_name(&path, &package))
    });
    html! {
        <div class="browser">
            <FileTree {paths} selected={path.clone()} {onselect} {package} />
            <div class="file-view">
                <header class="panel-head">
                    { code(&path) }{ text.as_ref().map(|text| copy_button(&path, text)) }
                </header>
                { view }
            </div>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct DroppedFileProps {
    subject: Subject,
    path: String,
}

/// Only the worker has a dropped project's contents.
#[component]
fn DroppedFile(DroppedFileProps { subject, path }: &DroppedFileProps) -> Html {
    match use_job(Some(subject.clone()), ReadFile(path.clone())).as_ref().map(|(result, _)| result.as_ref()) {
        Some(Ok(text)) => html! { <FileText path={path.clone()} text={text.clone()} /> },
        Some(Err(reason)) => error_note(reason),
        None => Html::default(),
    }
}

#[component]
fn Tools() -> Html {
    let store = use_store();
    let cards = match use_check(store.merged_project(), Check::Quick).result {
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
         git add .\ngit commit -m \"chore: start the project\"\n"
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
