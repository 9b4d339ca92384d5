//! A dropped zip, which the page hashes while it is being checked.

use js_sys::{ArrayBuffer, Promise, Uint8Array};
use toolsmith::files::{hex, sha256};
use toolsmith::platform::limits;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(module = "/js/digest.js")]
extern "C" {
    #[wasm_bindgen(js_name = startDigest)]
    fn start_digest(buffer: ArrayBuffer) -> Promise;
}

pub struct DroppedArchive {
    pub bytes: Vec<u8>,
    digest: Option<Promise>,
}

impl DroppedArchive {
    pub fn new(buffer: ArrayBuffer) -> Self {
        let bytes = Uint8Array::new(&buffer).to_vec();
        // A larger one would hold the page up, and Smarter refuses it anyway.
        let digest = (bytes.len() as u64 <= limits::ARCHIVE_BYTES).then(|| start_digest(buffer));
        Self { bytes, digest }
    }

    pub async fn sha256(&self) -> String {
        self.digest_from_page().await.unwrap_or_else(|| sha256(&self.bytes))
    }

    async fn digest_from_page(&self) -> Option<String> {
        let digest: Uint8Array = JsFuture::from(self.digest.clone()?).await.ok()?.dyn_into().ok()?;
        Some(hex(&digest.to_vec()))
    }
}
