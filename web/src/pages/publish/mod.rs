//! Publish: the open project's release archive, its listing in the registry, and a last look at both.

mod archive;
mod client;
mod compare;
mod form;
mod listing;
mod parts;
mod verify;

use std::rc::Rc;

use toolsmith::publish::PreparedRelease;
use yew::prelude::*;

use crate::client::JobError;
use crate::components::basics::{Tone, button, hint, note};
use crate::route::Route;
use crate::state::{Action, Store, retry_note, use_job, use_store};
use crate::worker::jobs::PrepareRelease;
use form::{PublishForm, use_following, use_form};

#[component]
pub fn Publish() -> Html {
    let store = use_store();
    html! { <><ProjectRelease key={store.work().release_id()} /></> }
}

#[component]
fn ProjectRelease() -> Html {
    let store = use_store();
    let form = use_form(&store.work().release_id());
    let job = use_job(Some(store.subject()), PrepareRelease(form.version()));
    let prepared = job.as_ref().and_then(|(result, _)| result.as_ref().as_ref().ok());
    use_following(&form, prepared);
    let release = prepared.map(|prepared| &prepared.release);
    let name = release.and_then(|release| release.display_name.clone()).unwrap_or_else(|| store.work().name());
    let body = match &job {
        None => html! { <div role="status">{ hint("Building the release archive…") }</div> },
        Some((result, is_current)) => match result.as_ref() {
            Ok(prepared) => steps(&store, &form, prepared, *is_current),
            Err(reason @ JobError::NotLoaded) => retry_note(&store, reason),
            Err(reason) => note(Tone::Fail, &reason.to_string(), check_button(&store, "See why in Check")),
        },
    };
    html! {
        <div class="page stack loose">
            <header class="row">
                <div>
                    <h1>{ format!("Publish {name}") }</h1>
                    <p class="lead">{ "Make the archive, attach it to a release, then list it in the registry with a pull request." }</p>
                </div>
                if let Some(release) = release.filter(|release| release.is_ready()) {
                    <p class="note is-pass push">
                        { Tone::Pass.icon() }<span>{ format!("Smarter {} would install it.", release.smarter_version) }</span>
                    </p>
                }
            </header>
            { body }
        </div>
    }
}

fn steps(store: &Store, form: &PublishForm, prepared: &PreparedRelease, is_current: bool) -> Html {
    let release = Rc::new(prepared.release.clone());
    let warning = match &release.refusal {
        Some(refusal) => Some(note(Tone::Fail, refusal, check_button(store, "Fix it in Check"))),
        None if release.warnings.is_empty() => None,
        None => Some(note(Tone::Warn, &release.warnings.join(" "), check_button(store, "Open Check"))),
    };
    html! {
        // While a newer archive is being built, the digest that is shown is about to change.
        <div class="with-aside publish" aria-busy={(!is_current).to_string()}>
            <div class="stack loose">
                <div class="optional">{ warning }</div>
                { archive::task(store, form, prepared) }
                { listing::tasks(store, form, prepared) }
                <client::Client release={release.clone()} />
            </div>
            <aside class="stack loose">
                <compare::Compare release={release.clone()} previous={form.previous()} onprevious={form.previous_setter()}
                    onversion={form.field("version", |typed| &mut typed.version, None).chooser()} />
                <verify::Verify release={release.clone()} />
            </aside>
        </div>
    }
}

fn check_button(store: &Store, label: &str) -> Html {
    let store = store.dispatcher();
    let open = move |_| {
        store.dispatch(Action::ShowReport(true));
        Route::Check.go();
    };
    button("small push", "", label, open.into())
}
