//! Answers the page's requests, and holds the dropped project between them.

use std::cell::RefCell;

use gloo_events::EventListener;
use toolsmith_web::chunk::NotLoaded;
use toolsmith_web::worker::jobs::CheckSample;
use toolsmith_web::worker::protocol::{Reply, Request, Source, decode};
use toolsmith_web::worker::scope::{scope, send, start_job};
use toolsmith_web::worker::{Job, Workspace};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::MessageEvent;

use crate::{jobs, warm_up};

thread_local!(static DROPPED: RefCell<Option<Workspace>> = const { RefCell::new(None) });

pub fn serve() {
    std::panic::set_hook(Box::new(|panic| send(&Reply::Panicked(panic.to_string()))));
    spawn_local(async { drop(warm_up::run().await) });
    let onmessage = EventListener::new(&scope(), "message", |event| {
        let request: Request =
            decode(event.unchecked_ref::<MessageEvent>().data()).expect("the page sends only requests");
        if request.name != CheckSample::NAME {
            warm_up::stop();
        }
        start_job();
        spawn_local(async { send(&answer(request).await) });
    });
    onmessage.forget();
    send(&Reply::Ready);
}

async fn answer(Request { name, job, source, edits, platform, run }: Request) -> Reply {
    let is_dropped = matches!(source, Source::Dropped(_) | Source::LastDropped);
    let mut workspace = match source {
        Source::Nothing => Workspace::created(Vec::new()),
        Source::Created(files) => Workspace::created(files),
        Source::LastDropped => DROPPED.take().expect("the page knows what the worker holds"),
        Source::Dropped(selection) => {
            // Freed first, so that two archives are never in memory together.
            DROPPED.take();
            match Workspace::open(selection).await {
                Ok(workspace) => workspace,
                Err(error) => return Reply::NotOpened(error.to_string()),
            }
        }
    };
    let reply = match jobs::find(&name).await {
        Ok(do_job) => {
            let result = workspace.update(edits, &platform, run).await.and_then(|()| do_job(job, &mut workspace));
            result.map_or_else(|error| Reply::Failed(error.to_string()), Reply::Done)
        }
        Err(NotLoaded) => Reply::NotLoaded,
    };
    if is_dropped {
        DROPPED.set(Some(workspace));
    }
    reply
}
