//! Adding, renaming, deleting and reverting a file.

use yew::prelude::*;

use super::paths;
use super::session::Bench;
use crate::browser::{self, typed_value};
use crate::components::basics::{button, prose};
use crate::components::dialog::Dialog;
use crate::project::{Edits, FileEdit};
use crate::state::Action;

#[derive(Clone, Copy, PartialEq)]
pub enum FileTask {
    Add,
    Rename,
    Delete,
    Revert,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub bench: Bench,
    pub task: FileTask,
}

#[component]
pub fn FileDialog(Props { bench, task }: &Props) -> Html {
    let (task, open) = (*task, bench.session.borrow().path.clone());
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
            carry_out(bench, task, &typed).unwrap_or_else(|reason| error.set(reason));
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
    let onclose = bench.on(|session, ()| session.file_task = None);
    let cancel = button("", "", "Cancel", onclose.reform(drop));
    html! {
        <Dialog {title} {onclose}>
            <form class="stack" {onsubmit}>
                { body }<div class="row"><button class="button primary">{ verb }</button>{ cancel }</div>
            </form>
        </Dialog>
    }
}

fn carry_out(bench: &Bench, task: FileTask, typed: &str) -> Result<(), String> {
    let open = bench.session.borrow().path.clone();
    let others = bench.project.paths.iter().map(String::as_str).filter(|path| task == FileTask::Add || *path != open);
    let path =
        if matches!(task, FileTask::Add | FileTask::Rename) { paths::checked(typed, others)? } else { open.clone() };
    let shown = path.clone();
    let edit = move |edits: &mut Edits| match task {
        FileTask::Add => drop(edits.files.insert(path, FileEdit::Text("".into()))),
        FileTask::Rename if path == open => {}
        FileTask::Rename => {
            let contents = edits.files.insert(open.clone(), FileEdit::Deleted).unwrap_or(FileEdit::CopyOf(open));
            edits.files.insert(path, contents);
        }
        FileTask::Delete => drop(edits.files.insert(path, FileEdit::Deleted)),
        FileTask::Revert => drop(edits.files.remove(&path)),
    };
    bench.store.dispatch(Action::Edit(bench.store.project().id().into(), Box::new(edit)));
    bench.change(|session| {
        session.open((shown, (task == FileTask::Add).then_some(1)));
        session.file_task = None;
    });
    Ok(())
}
