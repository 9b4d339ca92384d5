//! The release archive and its checksum file.

use toolsmith::archive::size_text;
use toolsmith::package;
use toolsmith::publish::PreparedRelease;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::form::PublishForm;
use super::parts;
use crate::browser;
use crate::client;
use crate::components::basics::{button, hint};
use crate::state::{Action, Store};
use crate::worker::jobs::BuildRelease;

pub fn task(store: &Store, form: &PublishForm, prepared: &PreparedRelease) -> Html {
    let release = &prepared.release;
    let version = form.field("version", |typed| &mut typed.version, release.version.clone());
    let problem = prepared.version_error.as_ref().map(ToString::to_string);
    let problem = problem.as_deref();
    let name = release.file_name().filter(|_| problem.is_none() && release.refusal.is_none());
    let origin = if prepared.is_original_archive {
        "This is the file that you dropped, byte for byte. Another version would make another file."
    } else {
        "The version goes into the archive alone: the project keeps its own. The same project always gives the same bytes."
    };
    let body = html! { <>
        <div class="stack">
            <div class="field">
                { version.label("Version", "") }
                <div class="with-button">
                    { version.input(problem) }
                    if let Some(name) = &name {
                        { button("primary", "download", "Download archive", download(store, name, form.version())) }
                    }
                </div>
                { version.problem(problem) }
            </div>
            if version.value() == "0.0.0" {
                <p class="hint">
                    { "A new project is at 0.0.0. " }
                    <button type="button" class="link" onclick={version.set_to("1.0.0")}>{ "Release it as 1.0.0" }</button>
                </p>
            }
        </div>
        if let Some(name) = &name {
            <div class="stack">
                { parts::file(
                    "checksum",
                    &format!("Checksum of `{name}`, {}", size_text(release.size)),
                    &format!("{name}.sha256"),
                    &package::checksum_file(name, &release.sha256),
                ) }
                { hint(origin) }
            </div>
        }
    </> };
    parts::task(1, "Release archive", "Attach this file to your release, and its checksum if you like.", body)
}

fn download(store: &Store, name: &str, version: Option<String>) -> Callback<MouseEvent> {
    let (store, name) = (store.clone(), name.to_owned());
    Callback::from(move |_| {
        let (store, job) = (store.clone(), BuildRelease { name: name.clone(), version: version.clone() });
        spawn_local(async move {
            let edits = store.project().edits;
            match client::ask(Some(store.subject()), job).await {
                Ok(archive) => {
                    browser::download(&archive.file.name, &archive.file.bytes);
                    store.dispatch(Action::Downloaded(archive.has_all_edits.then_some(edits)));
                }
                Err(reason) => store.dispatch(Action::notice(reason)),
            }
        });
    })
}
