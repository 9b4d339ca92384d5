//! A dropped zip, which the page hashes while it is being checked.

use js_sys::{ArrayBuffer, Promise, Uint8Array};
use toolsmith::files::{hex, sha256};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(module = "/js/digest.js")]
extern "C" {
    #[wasm_bindgen(js_name = startDigest)]
    fn start_digest(buffer: ArrayBuffer) -> Promise;
}

pub struct DroppedArchive {
    pub bytes: Vec<u8>,
    digest: Promise,
}

impl DroppedArchive {
    pub fn new(buffer: ArrayBuffer) -> Self {
        Self { bytes: Uint8Array::new(&buffer).to_vec(), digest: start_digest(buffer) }
    }

    pub async fn sha256(&self) -> String {
        let digest = JsFuture::from(self.digest.clone()).await.and_then(JsCast::dyn_into::<Uint8Array>);
        digest.map_or_else(|_| sha256(&self.bytes), |digest| hex(&digest.to_vec()))
    }
}
