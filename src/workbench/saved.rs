//! Calls that are kept in a file of the project. It holds no setting and no secret.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ConfusableSecret, MockResponse, Secrets};
use crate::files;

/// Outside the package, and so never part of a release.
pub const SAVED_CALLS_PATH: &str = "tests/saved_calls.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedCalls(pub Vec<SavedCall>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedCall {
    pub name: String,
    /// The tool's entry point.
    pub tool: String,
    /// As the LLM would send them, which need not be valid JSON.
    pub arguments: String,
    /// For each request in turn.
    #[serde(default)]
    pub responses: Vec<MockResponse>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedCallsError {
    cause: String,
}

impl SavedCall {
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        self.responses.iter().flat_map(|response| [&response.headers, &response.body]).chain([&self.arguments])
    }
}

impl SavedCalls {
    /// From the file's contents, if the project has it.
    pub fn read(contents: Option<&[u8]>) -> Result<Self, SavedCallsError> {
        let json = files::decode(contents.unwrap_or(b"[]"));
        let json = json.ok_or_else(|| SavedCallsError { cause: "it is not UTF-8 text".into() })?;
        serde_json::from_str(&json).map_err(|error| SavedCallsError { cause: error.to_string() })
    }

    /// The new call takes the place of one with the same name.
    pub fn with(mut self, call: &SavedCall, secrets: &Secrets) -> Result<Self, ConfusableSecret> {
        if secrets.are_confusable_in(call.texts()) {
            return Err(ConfusableSecret);
        }
        let secrets = secrets.with_credentials_in(call, []);
        let scrub = |text: &str| secrets.scrub(text);
        let responses = call.responses.iter().map(|response| response.map_texts(scrub)).collect();
        let call = SavedCall { arguments: scrub(&call.arguments), responses, ..call.clone() };
        match self.0.iter_mut().find(|saved| saved.name == call.name) {
            Some(saved) => *saved = call,
            None => self.0.push(call),
        }
        Ok(self)
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|call| call.name != name);
        self
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("calls are plain data") + "\n"
    }
}

impl fmt::Display for SavedCallsError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "`{SAVED_CALLS_PATH}` cannot be read: {}.", self.cause)
    }
}

impl std::error::Error for SavedCallsError {}
