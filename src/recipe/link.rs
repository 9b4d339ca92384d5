//! A recipe in a URL: its JSON, compressed with zlib, in URL-safe Base64.

use std::fmt;
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::{Key, MAX_BYTES, ReadError, Recipe};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkError {
    Damaged,
    Unreadable(ReadError),
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Damaged => f.write_str("This link is cut short or damaged. Copy the whole of it, and try again."),
            Self::Unreadable(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for LinkError {}

impl Recipe {
    /// Text for a URL's fragment, made of letters, digits, `-` and `_`. It leaves out the author's email.
    pub fn to_link(&self) -> String {
        let mut shared = self.clone();
        shared.reset(Key::AuthorEmail);
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let compressed = encoder.write_all(shared.to_json().as_bytes()).and_then(|()| encoder.finish());
        URL_SAFE_NO_PAD.encode(compressed.expect("writing to memory cannot fail"))
    }

    pub fn from_link(link: &str) -> Result<Self, LinkError> {
        // A link in a sentence often picks up the punctuation after it.
        let link = link.trim_matches(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
        let compressed = URL_SAFE_NO_PAD.decode(link).map_err(|_| LinkError::Damaged)?;
        let mut json = Vec::new();
        let mut inflated = ZlibDecoder::new(compressed.as_slice()).take(MAX_BYTES as u64 + 1);
        if inflated.read_to_end(&mut json).is_err() || json.is_empty() {
            return Err(LinkError::Damaged);
        }
        Self::read(&json).map_err(LinkError::Unreadable)
    }
}
