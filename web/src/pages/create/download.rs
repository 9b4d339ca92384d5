//! Downloading the project, or its changes as a patch.

use toolsmith::generate::{self, GeneratedProject};
use toolsmith::recipe::Resolved;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::editor::Editor;
use crate::client::{JobError, ask};
use crate::state::Action;
use crate::state::designer::Tab;
use crate::worker::jobs::{Patch, ZipProject};
use crate::{browser, chunk};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Zip,
    Patch,
}

/// If something must be settled first, it goes there instead.
pub fn start(editor: &Editor, format: Format, ondone: Callback<()>) {
    if let Some(error) = editor.resolved().errors().next() {
        return editor.go_to(&error.field);
    }
    // Code that is still loading, or a long merge, can take seconds.
    let Some(bar) = browser::element(".action-bar:not([aria-busy])") else { return };
    let _ = bar.set_attribute("aria-busy", "true");
    let editor = editor.clone();
    spawn_local(async move {
        let downloaded = match editor.store.work().needs_merging() {
            true => download_merged(&editor, format).await,
            false => download_generated(&editor).await.map(|()| true),
        };
        let _ = bar.remove_attribute("aria-busy");
        match downloaded {
            Ok(true) => ondone.emit(()),
            Ok(false) => show_changes(&editor),
            Err(error) => editor.store.dispatch(Action::notice(error)),
        }
    });
}

pub fn show_changes(editor: &Editor) {
    editor.show_tab(Tab::Changes);
    editor.focus(".resolve .button, form:not(:has(.resolve)) [name=part]:checked");
}

async fn download_generated(editor: &Editor) -> Result<(), JobError> {
    let zip = chunk!(generator, fn(&Resolved) -> Vec<u8>, |resolved| GeneratedProject::new(resolved).zip());
    let answered = editor.store.answered().clone();
    browser::download(&generate::zip_name(&answered.resolved), &zip.load().await?(&answered.resolved));
    Ok(())
}

/// False if the author has yet to resolve a conflict, or to see that Smarter would refuse the result.
async fn download_merged(editor: &Editor, format: Format) -> Result<bool, JobError> {
    let (store, work) = (&editor.store, editor.store.work());
    let merge = work.finish_merge(ask(Some(store.subject()), work.merge_job()).await);
    store.dispatch(Action::Merged(merge.clone()));
    let (merged, project) = merge.result.clone()?;
    if merged.open_conflicts().next().is_some() || merged.is_refused && editor.view().tab != Tab::Changes {
        return Ok(false);
    }
    let (name, subject) = (work.download_name(), Some(store.subject_for(project)));
    match format {
        Format::Zip => {
            let zip = ask(subject, ZipProject(name)).await?;
            browser::download(&zip.name, &zip.bytes);
        }
        Format::Patch => browser::download(&format!("{name}.patch"), ask(subject, Patch).await?.as_bytes()),
    }
    Ok(true)
}
