//! How the worker speaks to the page.

use std::cell::Cell;

use toolsmith::check;
use wasm_bindgen::JsCast;
use web_sys::DedicatedWorkerGlobalScope;

use super::protocol::{Progress, Reply, encode};

const PROGRESS_INTERVAL_MS: f64 = 100.0;

thread_local!(static QUIET_SINCE: Cell<f64> = const { Cell::new(0.0) });

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn send(reply: &Reply) {
    scope().post_message(&encode(reply)).expect("a reply can be cloned");
}

/// A job that ends soon after this reports no progress.
pub fn start_job() {
    QUIET_SINCE.set(js_sys::Date::now());
}

pub(super) fn report_progress(step: check::Progress) {
    let now = js_sys::Date::now();
    if now - QUIET_SINCE.get() > PROGRESS_INTERVAL_MS {
        QUIET_SINCE.set(now);
        let percent = (100.0 * step.done as f64 / step.total.max(1) as f64) as u32;
        send(&Reply::Progress(Progress { stage: step.stage, percent }));
    }
}
