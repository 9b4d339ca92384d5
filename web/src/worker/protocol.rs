//! What crosses between the page and the worker.

use std::error::Error;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, preserve};
use toolsmith::check::confirm::Run;
use toolsmith::finding::Stage;
use wasm_bindgen::JsValue;

use super::Workspace;
use crate::browser::files::Selection;
use crate::project::{Edits, PlatformChoice};

/// A request to the worker. To add one, implement this and list it in `bin/worker/jobs.rs`. The page never calls `run`, so what
/// that needs stays out of the page's download.
pub trait Job: Serialize + DeserializeOwned + 'static {
    const NAME: &'static str;
    type Output: Serialize + DeserializeOwned + 'static;

    fn run(self, workspace: &mut Workspace) -> JobResult<Self::Output>;
}

/// The page shows an error as it is, so each must display as a whole sentence.
pub type JobResult<T> = Result<T, Box<dyn Error>>;

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub name: String,
    #[serde(with = "preserve")]
    pub job: JsValue,
    pub source: Source,
    pub edits: Rc<Edits>,
    pub platform: Rc<PlatformChoice>,
    pub run: Option<Rc<Run>>,
}

#[derive(Serialize, Deserialize)]
pub enum Source {
    /// The job needs no project.
    Nothing,
    Created(Vec<SentFile>),
    Dropped(Selection),
    /// The worker has it already.
    LastDropped,
}

#[derive(Serialize, Deserialize)]
pub struct SentFile {
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub contents: Vec<u8>,
    pub executable: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready,
    Progress(Progress),
    Done(#[serde(with = "preserve")] JsValue),
    Failed(String),
    /// The dropped files could not be read, so the worker does not have them.
    NotOpened(String),
    /// The job's code could not be loaded.
    NotLoaded,
    /// The worker met a bug, and can do no more.
    Panicked(String),
    /// A part of the worker could not be loaded in the middle of a job, and it can do no more.
    Incomplete,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: Stage,
    pub percent: u32,
}

pub fn encode(value: &impl Serialize) -> JsValue {
    // A schema's bounds may be integers that JavaScript's numbers cannot hold.
    let serializer = Serializer::new().serialize_large_number_types_as_bigints(true);
    value.serialize(&serializer).expect("messages are plain data")
}

pub fn decode<T: DeserializeOwned>(value: JsValue) -> Result<T, serde_wasm_bindgen::Error> {
    serde_wasm_bindgen::from_value(value)
}
