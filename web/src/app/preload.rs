//! Loads what the user is likely to need next, one thing at a time, so that the link serves the most urgent first.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use crate::route::Route;
use crate::worker::jobs::CheckSample;
use crate::{browser, client, pages, sandbox};

/// Whatever waited for the checker comes first.
const PAUSE_MS: u32 = 500;
/// A visit shorter than this costs no download of Python.
const PYTHON_DELAY_MS: u32 = 3000;
const OFFLINE_RETRY_MS: u32 = 10_000;

/// A failure here is passed over. Whatever needs the same thing later tries again, and says so if it fails too.
#[hook]
pub fn use_preloading(route: &Route) {
    use_effect_with((), |()| {
        spawn_local(load_in_turn());
        // In case a download stalls before its turn comes, or the copy fails.
        let retries = (
            Timeout::new(OFFLINE_RETRY_MS, keep_for_offline_use),
            EventListener::new(&browser::window(), "online", |_| keep_for_offline_use()),
        );
        || drop(retries)
    });
    use_effect_with(*route == Route::Try, |&is_trying| {
        if is_trying {
            spawn_local(sandbox::prepare());
        }
    });
}

async fn load_in_turn() {
    if Route::current() == Route::Create {
        let _ = pages::PREVIEW.load().await;
    }
    // Check's chunk downloads beside the worker.
    spawn_local(async { drop(pages::REHEARSAL.load().await) });
    if let (Ok(checked), Ok(rehearse)) = (client::ask(None, CheckSample).await, pages::REHEARSAL.load().await)
        && !client::is_busy()
    {
        rehearse(checked);
    }
    TimeoutFuture::new(PAUSE_MS).await;
    if Route::current() == Route::Try {
        sandbox::prepare().await;
    }
    let _ = pages::DESIGNER.load().await;
    let _ = pages::TRY.load().await;
    keep_for_offline_use();
    TimeoutFuture::new(PYTHON_DELAY_MS).await;
    sandbox::prepare().await;
}

/// Without a service worker the page still works, though not offline.
fn keep_for_offline_use() {
    let workers = browser::window().navigator().service_worker();
    if !workers.is_undefined() {
        spawn_local(async move { drop(JsFuture::from(workers.register("service-worker.js")).await) });
    }
}
