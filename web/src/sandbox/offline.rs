//! The offer to download all of Python and its libraries before they are needed.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::Phase;
use crate::browser::{Exception, construct};
use crate::components::basics::{Tone, button, note};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type OfflineCopy;
    #[wasm_bindgen(method, js_name = missingBytes)]
    fn missing_bytes(this: &OfflineCopy) -> Promise;
    #[wasm_bindgen(method)]
    fn complete(this: &OfflineCopy, report: &JsValue) -> Promise;
    #[wasm_bindgen(method)]
    fn stop(this: &OfflineCopy);
}

enum Status {
    Missing { megabytes: u32 },
    Downloading { percent: Option<String> },
    Failed(Exception),
    Kept,
}

impl Status {
    async fn after(missing_bytes: Promise) -> Self {
        match JsFuture::from(missing_bytes).await.map(|bytes| bytes.as_f64().unwrap_or_default() as u32) {
            Ok(0) => Self::Kept,
            Ok(bytes) => Self::Missing { megabytes: bytes.div_ceil(1_000_000) },
            Err(error) => Self::Failed(error.into()),
        }
    }
}

type Offer = Option<(OfflineCopy, Status)>;

/// Empty where the browser cannot keep the page offline.
#[function_component]
pub fn OfflineOffer() -> Html {
    let offer = use_state(|| Offer::None);
    use_effect_with((), {
        let offer = offer.setter();
        move |()| spawn_local(async move { offer.set(look().await) })
    });
    let content = offer.as_ref().map(|(copy, status)| view(copy, status, offer.setter()));
    html! { <div aria-live="polite">{ content.unwrap_or_default() }</div> }
}

async fn look() -> Offer {
    let copy: OfflineCopy = construct("sandbox.js", "OfflineCopy", &Array::new()).await.ok()?.unchecked_into();
    match Status::after(copy.missing_bytes()).await {
        Status::Failed(_) => None,
        status => Some((copy, status)),
    }
}

async fn download(copy: OfflineCopy, offer: UseStateSetter<Offer>) {
    let show = Callback::from({
        let copy = copy.clone();
        move |status| offer.set(Some((copy.clone(), status)))
    });
    show.emit(Status::Downloading { percent: None });
    let onprogress = show.reform(|percent| Status::Downloading { percent: Some(percent) });
    let report = Closure::<dyn Fn(String)>::new(move |percent| onprogress.emit(percent));
    show.emit(Status::after(copy.complete(report.as_ref())).await);
}

fn view(copy: &OfflineCopy, status: &Status, offer: UseStateSetter<Offer>) -> Html {
    let onstart = Callback::from({
        let copy = copy.clone();
        move |_| spawn_local(download(copy.clone(), offer.clone()))
    });
    match status {
        Status::Missing { megabytes } => {
            button("small quiet", "download", &format!("Keep Python for offline use (up to {megabytes} MB)"), onstart)
        }
        Status::Downloading { percent } => {
            let copy = copy.clone();
            let phase = Phase { doing: "Downloading Python and its libraries".into(), percent: percent.clone() };
            phase.view(Callback::from(move |_| copy.stop()))
        }
        Status::Failed(error) => {
            note(Tone::Fail, &format!("Python could not be kept. {error}"), button("small", "", "Try again", onstart))
        }
        Status::Kept => html! { <p class="hint">{ "Python and its libraries are kept for offline use." }</p> },
    }
}
