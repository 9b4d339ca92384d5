//! The open release beside the previous one.

use std::error::Error;
use std::rc::Rc;

use toolsmith::platform::limits;
use toolsmith::publish::{Comparison, Impact, Release};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::parts;
use crate::browser::files::{self, Selection};
use crate::client;
use crate::components::basics::{Tone, button, count, error_note, hint, note, panel};
use crate::components::file_chooser::FileChooser;
use crate::state::use_job;
use crate::worker::jobs::{CompareReleases, ReadRelease};

const SHOWN_DIFFERENCES: usize = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub release: Rc<Release>,
    pub previous: Option<Rc<Release>>,
    pub onprevious: Callback<Option<Rc<Release>>>,
    pub onversion: Callback<String>,
}

#[component]
pub fn Compare(props: &Props) -> Html {
    let error = use_state(|| None::<Rc<dyn Error>>);
    let (error_setter, onprevious) = (error.setter(), props.onprevious.clone());
    let choose = Callback::from(move |chosen: Selection| {
        let (error, onprevious) = (error_setter.clone(), onprevious.clone());
        spawn_local(async move {
            let result = read(chosen).await;
            onprevious.emit(result.as_ref().ok().cloned());
            error.set(result.err().map(Rc::from));
        });
    });
    let ondrop = {
        let choose = choose.clone();
        move |event: DragEvent| {
            if let Some(file) = event.data_transfer().and_then(|transfer| transfer.files()?.get(0)) {
                event.prevent_default();
                choose.emit(Selection::of_file(file));
            }
        }
    };
    let chooser = FileChooser { name: "previous", label: "Choose the previous zip", style: "", is_for_folder: false };
    let outcome = match (&*error, props.previous.clone()) {
        (None, None) => hint("See what would break for its users, and which version to give this one."),
        (Some(reason), _) => error_note(reason),
        (None, Some(previous)) => html! {
            <Differences job={CompareReleases { previous, next: props.release.clone() }} onversion={&props.onversion} />
        },
    };
    panel(
        "Compare with the previous release",
        html! { <div class="panel-body stack" {ondrop}><p>{ chooser.view(choose) }</p>{ outcome }</div> },
    )
}

async fn read(chosen: Selection) -> Result<Rc<Release>, Box<dyn Error>> {
    let file = chosen.lone_file().ok_or("Choose one zip.")?;
    Ok(client::ask(None, ReadRelease(files::read(file, limits::ARCHIVE_BYTES as usize).await?)).await?)
}

#[derive(Properties, PartialEq)]
struct DifferencesProps {
    job: CompareReleases,
    onversion: Callback<String>,
}

#[component]
fn Differences(DifferencesProps { job, onversion }: &DifferencesProps) -> Html {
    let Some((result, _)) = use_job(None, job.clone()) else { return Html::default() };
    let comparison = match result.as_ref() {
        Ok(comparison) => comparison,
        Err(reason) => return error_note(reason),
    };
    let rows = comparison.differences.iter().take(SHOWN_DIFFERENCES).map(|difference| {
        let tone = match difference.impact {
            Impact::Breaks => Tone::Fail,
            Impact::NewAccess | Impact::Unknown => Tone::Warn,
            Impact::Compatible => Tone::Info,
            Impact::Patch => Tone::Idle,
        };
        parts::result(tone, difference.impact.label(), &difference.message, "")
    });
    html! { <>
        { version_note(job, comparison, onversion) }
        if comparison.differences.is_empty() {
            { hint(Comparison::NO_DIFFERENCES) }
        } else {
            <ul class="results divided">{ for rows }</ul>
        }
        if let Some(more @ 1..) = comparison.differences.len().checked_sub(SHOWN_DIFFERENCES) {
            { hint(&format!("And {}.", count(more, "more difference"))) }
        }
    </> }
}

fn version_note(job: &CompareReleases, comparison: &Comparison, onversion: &Callback<String>) -> Html {
    let tone = if job.previous.sha256 == job.next.sha256 || comparison.rose_too_little {
        Tone::Warn
    } else if comparison.did_not_rise {
        Tone::Fail
    } else {
        Tone::Pass
    };
    let offer =
        comparison.suggested_version.clone().filter(|_| tone != Tone::Pass).map(|version| {
            button("small push", "", &format!("Use {version}"), onversion.reform(move |_| version.clone()))
        });
    note(tone, &comparison.version_advice(&job.previous, &job.next), offer.into_iter().collect())
}
