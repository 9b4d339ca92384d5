//! The registry entry, and a newcomer's publisher record.

use toolsmith::platform::placeholders;
use toolsmith::publish::{self, PreparedRelease, Publisher, RegistryEntry, Release};
use toolsmith::recipe::Key;
use yew::prelude::*;

use super::form::{PublishForm, TextField};
use super::parts;
use crate::components::basics::{Tone, hint, note};
use crate::components::file_chooser::FileChooser;
use crate::project::Origin;
use crate::state::{Store, intake};

pub fn tasks(store: &Store, form: &PublishForm, prepared: &PreparedRelease) -> Html {
    let release = &prepared.release;
    let answered = Some(store.answered().resolved.value(Key::PublisherId).to_owned())
        .filter(|id| id != placeholders::GITHUB_OWNER);
    let likely = match store.project().origin {
        Origin::Created(_) => answered,
        Origin::Dropped(_) => release.likely_publisher().or(answered),
    };
    let publisher = form.field("publisher", |typed| &mut typed.publisher, likely);
    let problem = publish::publisher_problem(publisher.value(), release.slug.as_deref().unwrap_or_default());
    html! { <>
        { entry(store, form, prepared, &publisher, problem) }
        { record(form, release, Some(publisher.value()).filter(|_| problem.is_none())) }
    </> }
}

fn entry(
    store: &Store,
    form: &PublishForm,
    prepared: &PreparedRelease,
    publisher: &TextField,
    publisher_problem: Option<&str>,
) -> Html {
    let release = &prepared.release;
    let url = form.field("archive_url", |typed| &mut typed.url, publish::archive_url(release, publisher.value()));
    let url_problem = publish::url_problem(url.value(), release.version.as_deref());
    let entry =
        RegistryEntry::new(release, publisher.value(), url.value()).filter(|_| prepared.version_error.is_none());
    let outcome = match entry {
        Some(entry) => html! { <>
            if let Some(warning) = entry.warning() { { note(Tone::Warn, &warning, Html::default()) } }
            { parts::file("entry", &format!("`{}`", entry.path()), &entry.file_name(), &entry.to_yaml()) }
            <div class="row">
                { parts::outside_link("button", entry.github_link(), "Propose it on GitHub") }
                { hint("Once merged, an entry cannot change. To correct it, release a new version.") }
            </div>
        </> },
        None if release.refusal.is_some() => {
            hint("There is no entry for an archive that would be refused: a listing can never be changed.")
        }
        None => hint("The entry appears here once the version, the publisher and the URL are right."),
    };
    let body = html! { <>
        { digest_note(store, prepared.is_original_archive) }
        <div class="stack">{ publisher.view("Publisher id", "", publisher_problem) }</div>
        <div class="stack">{ url.view("Archive URL", "the file must stay there, unchanged", url_problem) }{ outcome }</div>
    </> };
    parts::task(2, "Registry entry", "Add this file to the registry in a pull request.", body)
}

fn digest_note(store: &Store, is_original_archive: bool) -> Html {
    const RULE: &str =
        "The sha256 must be that of the exact file attached to the release: the same code, zipped again, has another.";
    let (tone, advice) = if is_original_archive {
        (Tone::Info, "This entry has the digest of the zip that you dropped.")
    } else {
        (
            Tone::Warn,
            "Attach the zip above just as it is. If a workflow builds your releases, download its zip and use that.",
        )
    };
    let store = store.dispatcher();
    let chooser =
        FileChooser { name: "archive", label: "Use the release's zip", style: "small push", is_for_folder: false };
    note(
        tone,
        &format!("{RULE} {advice}"),
        chooser.view(Callback::from(move |chosen| intake::open(store.clone(), chosen))),
    )
}

fn record(form: &PublishForm, release: &Release, id: Option<&str>) -> Html {
    let author = release.author.clone().filter(|author| author != placeholders::AUTHOR_NAME);
    let name = form.field("publisher_name", |typed| &mut typed.name, author);
    let website = form.field("publisher_url", |typed| &mut typed.website, None);
    let name_problem = name.value().is_empty().then_some("Give the name that administrators will see.");
    let website_problem = publish::website_problem(website.value());
    let record = id.filter(|_| name_problem.or(website_problem).is_none());
    let record = record.map(|id| Publisher { id, name: name.value(), url: website.value() }.to_yaml());
    let body = html! { <>
        <div class="stack">{ name.view("Name to show", "", name_problem) }{ website.view("Website", "optional", website_problem) }</div>
        <div class="stack">
            if let Some(record) = record {
                { parts::file("publisher record", "Add to the end of `publishers.yaml`", "publisher.yaml", &record) }
                { branch_steps(form, release, id.unwrap_or_default()) }
            } else {
                { hint("The record appears here once it has a publisher id and a name.") }
            }
        </div>
    </> };
    parts::task(3, "Publisher record", "First time only, in the same pull request.", body)
}

/// Each of GitHub's links starts a branch of its own, so the record must be added on the one that the entry started.
fn branch_steps(form: &PublishForm, release: &Release, id: &str) -> Html {
    let account = release.likely_publisher().unwrap_or_else(|| id.into());
    let branch = form.field("branch", |typed| &mut typed.branch, Some(format!("{account}:patch-1")));
    let link = publish::publishers_link(branch.value());
    let problem = link.is_none().then_some("Write it as the pull request shows it, such as `pat-lee:patch-1`.");
    html! { <>
        { hint("Propose the entry first, and open its pull request. Then add this record on that same branch, indented \
            like the others. The entry fails its checks if the record is in another pull request.") }
        { branch.view("The entry's branch", "shown under the pull request's title", problem) }
        if let Some(link) = link { <p>{ parts::outside_link("button", link, "Edit publishers.yaml on that branch") }</p> }
    </> }
}
