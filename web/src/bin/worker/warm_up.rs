//! A browser optimizes WebAssembly only once it has run for a while, and maps memory only when it is first written to.
//! An idle worker does both ahead of the first drop.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use toolsmith::package;
use toolsmith::platform::limits;
use toolsmith_web::browser::files::Selection;
use toolsmith_web::worker::jobs::{Check, Sample};
use toolsmith_web::worker::protocol::encode;
use toolsmith_web::worker::scope::start_job;
use toolsmith_web::worker::{Job, JobResult, Workspace};

const MEMORY_BYTES: usize = (limits::ARCHIVE_BYTES + limits::EXPANDED_BYTES) as usize;
const PIECE_BYTES: usize = 64 * 1024;
/// Long enough for a job that waited for the worker to come first.
const IDLE_MS: u32 = 50;
const CHECKS: usize = 16;

thread_local!(static IS_STOPPED: Cell<bool> = const { Cell::new(false) });

/// Works in short steps, so that a real job need not wait.
pub async fn run() -> JobResult<()> {
    // Memory grows in slow, small steps unless it is asked for at once.
    drop(black_box(Vec::<u8>::with_capacity(MEMORY_BYTES)));
    TimeoutFuture::new(IDLE_MS).await;
    let mut sample = None;
    for _ in 0..CHECKS {
        if IS_STOPPED.get() {
            return Ok(());
        }
        let mut workspace = Workspace::open(sample.get_or_insert_with(enlarged_sample).clone()).await?;
        start_job();
        workspace.update(Rc::default(), &Rc::default(), None).await?;
        encode(&Check::Packed.run(&mut workspace)?);
    }
    if !IS_STOPPED.get() {
        // In pieces, since the reserved memory is no longer in one.
        drop(black_box(vec![vec![1_u8; PIECE_BYTES]; MEMORY_BYTES / PIECE_BYTES]));
    }
    Ok(())
}

pub fn stop() {
    IS_STOPPED.set(true);
}

/// With more code to read, and with data to inflate and to search for credentials.
fn enlarged_sample() -> Selection {
    let (mut files, package) = (Sample::Good.files(), Sample::PACKAGE);
    let path = format!("{package}/curve.py");
    let code = files.text(&path).expect("the sample has it").repeat(200);
    let table: String = (0..60).map(|row| format!("{row},high water,{},meters\n", row * 7919 % 10007)).collect();
    for number in 0..400 {
        files.insert(format!("{package}/tides/{number}.csv"), table.as_str());
    }
    files.insert(format!("{package}/unused.py"), code.as_str());
    files.insert(path, code);
    Selection::of_bytes("sample.zip", &package::pack(&files, Some(package)))
}
