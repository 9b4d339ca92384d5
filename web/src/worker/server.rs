//! The worker's end: does each job that the page sends.

use std::cell::{Cell, RefCell};
use std::hint::black_box;

use gloo_events::EventListener;
use toolsmith::check;
use toolsmith::platform::limits;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::jobs::Sample;
use super::protocol::{Progress, Reply, Request, Source, decode, encode};
use super::{Workspace, jobs};

const PROGRESS_INTERVAL_MS: f64 = 100.0;

thread_local! {
    static DROPPED: RefCell<Option<Workspace>> = const { RefCell::new(None) };
    static LAST_HEARD_FROM: Cell<f64> = const { Cell::new(0.0) };
}

pub(super) fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn serve() {
    std::panic::set_hook(Box::new(|panic| send(&Reply::Panicked(panic.to_string()))));
    let onmessage = EventListener::new(&scope(), "message", |event| {
        let request = decode(event.unchecked_ref::<MessageEvent>().data()).expect("the page sends only requests");
        LAST_HEARD_FROM.set(js_sys::Date::now());
        spawn_local(async { send(&answer(request).await) });
    });
    onmessage.forget();
    warm_up();
    send(&Reply::Ready);
}

/// A browser compiles wasm as it is first run, and memory grows in slow, small steps. This does both now, before
/// anyone is waiting. The memory is not touched, and so costs nothing until it is used.
fn warm_up() {
    drop(black_box(Vec::<u8>::with_capacity((limits::ARCHIVE_BYTES + limits::EXPANDED_BYTES) as usize)));
    black_box(check::archive(&Sample::Good.archive(), None, &check::Options::default(), &mut |_| ()));
}

fn send(reply: &Reply) {
    scope().post_message(&encode(reply)).expect("a reply can be cloned");
}

pub(super) fn report_progress(step: check::Progress) {
    let now = js_sys::Date::now();
    if now - LAST_HEARD_FROM.get() > PROGRESS_INTERVAL_MS {
        LAST_HEARD_FROM.set(now);
        let percent = (100.0 * step.done as f64 / step.total.max(1) as f64) as u32;
        send(&Reply::Progress(Progress { stage: step.stage, percent }));
    }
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
    let result = workspace.update(edits, &platform, run).and_then(|()| jobs::run(&name, job, &mut workspace));
    if is_dropped {
        DROPPED.set(Some(workspace));
    }
    result.map_or_else(|error| Reply::Failed(error.to_string()), Reply::Done)
}
