//! Adding, renaming, deleting and reverting a file.

use yew::prelude::*;

use super::bench::Bench;
use super::paths::{self, PathError};
use crate::browser::{self, typed_value};
use crate::components::basics::{button, prose};
use crate::components::dialog::Dialog;
use crate::project::{Edits, FileEdit};
use crate::state::Action;
use crate::state::session::{FileTask, SessionAction};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub bench: Bench,
    pub task: FileTask,
}

#[component]
pub fn FileDialog(Props { bench, task }: &Props) -> Html {
    let (task, open) = (*task, bench.session.path.clone());
    let folder = &open[..open.rfind('/').map_or(0, |slash| slash + 1)];
    let typed = use_state(|| if task == FileTask::Add { folder } else { &open }.to_owned());
    let error = use_state(String::new);
    use_effect_with((), |()| browser::focus("dialog input, dialog .row .button:last-child"));

    let (title, verb, question) = match task {
        FileTask::Add => ("New file", "Add", None),
        FileTask::Rename => ("Rename file", "Rename", None),
        FileTask::Delete => ("Delete file", "Delete", Some(format!("Delete `{open}`?"))),
        FileTask::Revert => ("Revert file", "Revert", Some(format!("Discard your edits to `{open}`?"))),
    };
    let onsubmit = bench.callback({
        let (typed, error) = (typed.clone(), error.setter());
        move |bench, event: SubmitEvent| {
            event.prevent_default();
            perform(bench, task, &typed).unwrap_or_else(|reason| error.set(reason.to_string()));
        }
    });
    let body = question.map_or_else(
        || {
            let (value, typed) = ((*typed).clone(), typed.setter());
            html! { <>
                <label class="field">
                    <span class="field-label">{ "Path" }</span>
                    <input class="input mono" {value} autocomplete="off" spellcheck="false"
                        oninput={move |event: InputEvent| typed.set(typed_value(&event))} />
                </label>
                <p class="field-error" role="alert"><span>{ prose(&error) }</span></p>
            </> }
        },
        |question| html! { <p>{ prose(&question) }</p> },
    );
    let onclose = bench.on(|()| SessionAction::ShowDialog(None));
    let cancel = button("", "", "Cancel", onclose.reform(drop));
    html! {
        <Dialog {title} {onclose}>
            <form class="stack" {onsubmit}>
                { body }<div class="row"><button class="button primary">{ verb }</button>{ cancel }</div>
            </form>
        </Dialog>
    }
}

fn perform(bench: &Bench, task: FileTask, typed: &str) -> Result<(), PathError> {
    let open = bench.session.path.clone();
    let others = bench.project.paths.iter().map(String::as_str).filter(|path| task == FileTask::Add || *path != open);
    let path =
        if matches!(task, FileTask::Add | FileTask::Rename) { paths::validate(typed, others)? } else { open.clone() };
    let shown = path.clone();
    let edit = move |edits: &mut Edits| match task {
        FileTask::Add => drop(edits.files.insert(path, FileEdit::Text("".into()))),
        FileTask::Rename if path == open => {}
        FileTask::Rename => {
            let contents = edits.files.insert(open.clone(), FileEdit::Deleted).unwrap_or(FileEdit::CopyOf(open));
            edits.files.insert(path, contents);
        }
        FileTask::Delete => edits.delete(path),
        FileTask::Revert => drop(edits.files.remove(&path)),
    };
    bench.store.dispatch(Action::Edit(bench.store.project().id().into(), Box::new(edit)));
    bench.dispatch(SessionAction::Open((shown, (task == FileTask::Add).then_some(1))));
    bench.dispatch(SessionAction::ShowDialog(None));
    Ok(())
}
