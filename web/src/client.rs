//! Starts the worker, gives it one job at a time, and replaces it when it is lost.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use js_sys::ArrayBuffer;
use serde::de::DeserializeOwned;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::Resolved;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use crate::browser::asset_url;
use crate::chunk;
use crate::chunk::NotLoaded;
use crate::project::{Answered, Origin, Subject};
use crate::worker::protocol::{Job, Progress, Reply, Request, SentFile, Source, decode, encode};

#[wasm_bindgen(module = "/js/start-worker.js")]
extern "C" {
    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker(folder: &str) -> Worker;
}

#[wasm_bindgen(module = "/js/digest.js")]
extern "C" {
    #[wasm_bindgen(js_name = answerDigest)]
    fn answer_digest(request: &MessageEvent);
}

/// Why a job has no output.
#[derive(Clone, Debug, PartialEq)]
pub enum JobError {
    /// The job refused its input, for this reason.
    Failed(String),
    NotLoaded,
    /// With the message of the panic.
    Bug(String),
    /// The worker stopped without a panic, as it does when an allocation fails.
    Crashed,
}

impl fmt::Display for JobError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Failed(reason) => reason,
            Self::NotLoaded => return NotLoaded.fmt(formatter),
            Self::Crashed => {
                "The checker stopped before it had an answer, perhaps for lack of memory. Nothing was lost."
            }
            Self::Bug(panic) => {
                return write!(formatter, "Toolsmith has a bug. Nothing was lost. Please report this: {panic}");
            }
        })
    }
}

impl std::error::Error for JobError {}

impl From<NotLoaded> for JobError {
    fn from(_: NotLoaded) -> Self {
        Self::NotLoaded
    }
}

thread_local!(static CLIENT: RefCell<Client> = RefCell::default());

#[derive(Default)]
struct Client {
    connection: Option<Connection>,
    waiting: VecDeque<Weak<Task>>,
}

struct Connection {
    worker: Worker,
    _listeners: [EventListener; 2],
    is_ready: bool,
    running: Option<Weak<Task>>,
    /// The id of the dropped project that the worker holds.
    dropped: Option<String>,
}

#[derive(Clone)]
struct Task {
    name: &'static str,
    job: JsValue,
    subject: Option<Subject>,
    onprogress: Callback<Progress>,
    ondone: Callback<Result<JsValue, JobError>>,
}

/// A job under way. Dropping this withdraws it.
#[must_use]
pub struct Pending(#[expect(dead_code, reason = "the queue holds only weak references")] Rc<Task>);

pub fn start<J: Job>(
    subject: Option<Subject>,
    job: &J,
    onprogress: Callback<Progress>,
    ondone: impl Fn(Result<J::Output, JobError>) + 'static,
) -> Pending {
    let ondone = Callback::from(move |reply: Result<JsValue, JobError>| ondone(reply.and_then(output)));
    enqueue(Task { name: J::NAME, job: encode(job), subject, onprogress, ondone })
}

pub async fn ask<J: Job>(subject: Option<Subject>, job: J) -> Result<J::Output, JobError> {
    let (sender, receiver) = futures_channel::oneshot::channel();
    let sender = RefCell::new(Some(sender));
    let ondone = Callback::from(move |reply| drop(sender.take().map(|sender| sender.send(reply))));
    let _pending = enqueue(Task { name: J::NAME, job: encode(&job), subject, onprogress: Callback::noop(), ondone });
    receiver.await.expect("every task is answered").and_then(output)
}

pub fn is_busy() -> bool {
    CLIENT.with_borrow(|client| client.connection.as_ref().is_some_and(|connection| connection.running.is_some()))
}

fn output<T: DeserializeOwned>(reply: JsValue) -> Result<T, JobError> {
    decode(reply).map_err(|error| JobError::Bug(error.to_string()))
}

fn enqueue(task: Task) -> Pending {
    let task = Rc::new(task);
    CLIENT.with_borrow_mut(|client| {
        // A newer drop does not wait for a job that nobody wants.
        let is_in_the_way = |connection: &mut Connection| {
            connection.running.as_ref().is_some_and(|running| running.strong_count() == 0)
                && task.dropped_id().is_some_and(|id| connection.dropped.as_deref() != Some(id))
        };
        client.connection.take_if(is_in_the_way);
        client.waiting.push_back(Rc::downgrade(&task));
        client.send_next();
    });
    Pending(task)
}

impl Task {
    fn dropped_id(&self) -> Option<&str> {
        Some(&self.subject.as_ref()?.project.dropped()?.id)
    }

    fn post(&self, worker: &Worker, source: Source) {
        let (edits, platform, run) = self
            .subject
            .clone()
            .map(|subject| (subject.project.edits, subject.platform, subject.run))
            .unwrap_or_default();
        let request = Request { name: self.name.into(), job: self.job.clone(), source, edits, platform, run };
        worker.post_message(&encode(&request)).expect("a request can be cloned");
    }

    /// The task is a copy, so that it can be withdrawn while the generator loads. The worker may then be replaced.
    async fn post_generated(self, worker: Worker, answered: Rc<Answered>) {
        let generator = chunk!(generator, fn(&Resolved) -> Vec<SentFile>, generated_files).load().await;
        if CLIENT.with_borrow(|client| client.connection.as_ref().is_some_and(|it| it.worker == worker)) {
            match generator {
                Ok(generate) => self.post(&worker, Source::Created(generate(&answered.resolved))),
                Err(NotLoaded) => receive(Reply::NotLoaded),
            }
        }
    }
}

fn generated_files(resolved: &Resolved) -> Vec<SentFile> {
    let files = GeneratedProject::new(resolved).files().into_iter();
    files.map(|(path, file)| SentFile { path, contents: file.contents, executable: file.executable }).collect()
}

impl Client {
    fn send_next(&mut self) {
        if self.waiting.is_empty() {
            return;
        }
        let connection = self.connection.get_or_insert_with(Connection::new);
        while connection.is_ready
            && connection.running.is_none()
            && let Some(next) = self.waiting.pop_front()
        {
            if let Some(task) = next.upgrade() {
                connection.send(&task);
                connection.running = Some(next);
            }
        }
    }
}

impl Connection {
    fn new() -> Self {
        let worker = start_worker(&asset_url("worker"));
        let onmessage = EventListener::new(&worker, "message", |event| {
            let message: &MessageEvent = event.unchecked_ref();
            if message.data().is_instance_of::<ArrayBuffer>() {
                return answer_digest(message);
            }
            match decode(message.data()).expect("the worker's other messages are replies") {
                Reply::Panicked(panic) => lose_worker(Some(JobError::Bug(panic))),
                Reply::Incomplete => lose_worker(Some(JobError::NotLoaded)),
                reply => receive(reply),
            }
        });
        let options = gloo_events::EventListenerOptions::enable_prevent_default();
        let onerror = EventListener::new_with_options(&worker, "error", options, |event| {
            event.prevent_default();
            lose_worker(None);
        });
        Self { worker, _listeners: [onmessage, onerror], is_ready: false, running: None, dropped: None }
    }

    fn send(&mut self, task: &Task) {
        match task.subject.as_ref().map(|subject| &subject.project.origin) {
            None => task.post(&self.worker, Source::Nothing),
            Some(Origin::Created(answered)) => {
                spawn_local(task.clone().post_generated(self.worker.clone(), answered.clone()));
            }
            Some(Origin::Dropped(dropped)) => {
                let is_held = self.dropped.replace(dropped.id.clone()).is_some_and(|held| held == dropped.id);
                task.post(
                    &self.worker,
                    if is_held { Source::LastDropped } else { Source::Dropped(dropped.selection.clone()) },
                );
            }
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

// Callbacks may start other jobs, so each is called only once `CLIENT` is released.

fn receive(reply: Reply) {
    let task = CLIENT.with_borrow_mut(|client| {
        let connection = client.connection.as_mut()?;
        let task = connection.running.as_ref().and_then(Weak::upgrade);
        if matches!(reply, Reply::NotOpened(_)) {
            connection.dropped = None;
        }
        if !matches!(reply, Reply::Progress(_)) {
            (connection.is_ready, connection.running) = (true, None);
            client.send_next();
        }
        task
    });
    match (task, reply) {
        (Some(task), Reply::Progress(progress)) => task.onprogress.emit(progress),
        (Some(task), Reply::Done(output)) => task.ondone.emit(Ok(output)),
        (Some(task), Reply::Failed(reason) | Reply::NotOpened(reason)) => {
            task.ondone.emit(Err(JobError::Failed(reason)))
        }
        (Some(task), Reply::NotLoaded) => task.ondone.emit(Err(JobError::NotLoaded)),
        (None, _) | (_, Reply::Ready | Reply::Panicked(_) | Reply::Incomplete) => {}
    }
}

/// The job that killed a worker fails, and the others go to a new one. If it never loaded, they all fail.
fn lose_worker(cause: Option<JobError>) {
    let (failed, error): (Vec<_>, _) = CLIENT.with_borrow_mut(|client| match client.connection.take() {
        Some(mut lost) if lost.is_ready => {
            client.send_next();
            (lost.running.take().into_iter().collect(), JobError::Crashed)
        }
        _ => (client.waiting.drain(..).collect(), JobError::NotLoaded),
    });
    let error = cause.unwrap_or(error);
    for task in failed.iter().filter_map(Weak::upgrade) {
        task.ondone.emit(Err(error.clone()));
    }
}
