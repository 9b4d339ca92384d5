//! A browser optimizes WebAssembly only once it has run for a while, and maps memory only when it is first written to.
//! An idle worker does both ahead of the first drop.

use std::cell::Cell;
use std::hint::black_box;

use gloo_timers::future::TimeoutFuture;
use toolsmith::platform::limits;
use toolsmith::{check, package};
use toolsmith_web::worker::jobs::Sample;

const MEMORY_BYTES: usize = (limits::ARCHIVE_BYTES + limits::EXPANDED_BYTES) as usize;
/// Long enough for a job that waited for the worker to come first.
const IDLE_MS: u32 = 50;
const CHECKS: usize = 12;

thread_local!(static IS_STOPPED: Cell<bool> = const { Cell::new(false) });

/// Works in short steps, so that a real job need not wait.
pub async fn run() {
    // Memory grows in slow, small steps unless it is asked for at once.
    drop(black_box(Vec::<u8>::with_capacity(MEMORY_BYTES)));
    let mut archive = None;
    for step in 0..CHECKS {
        TimeoutFuture::new(if step == 0 { IDLE_MS } else { 0 }).await;
        if IS_STOPPED.get() {
            return;
        }
        let archive = archive.get_or_insert_with(enlarged_sample);
        black_box(check::archive(archive, None, &check::Options::default(), &mut |_| ()));
    }
    drop(archive);
    drop(black_box(vec![1_u8; MEMORY_BYTES]));
}

pub fn stop() {
    IS_STOPPED.set(true);
}

/// With more code to read, and with data to inflate and to search for credentials.
fn enlarged_sample() -> Vec<u8> {
    let (mut files, package) = (Sample::Good.files(), Sample::PACKAGE);
    let path = format!("{package}/curve.py");
    let code = files.text(&path).expect("the sample has it").repeat(200);
    let table: String = (0..400).map(|row| format!("{row},high water,{},meters\n", row * 7919 % 10007)).collect();
    for number in 0..60 {
        files.insert(format!("{package}/tides/{number}.csv"), table.as_str());
    }
    files.insert(format!("{package}/unused.py"), code.as_str());
    files.insert(path, code);
    package::pack(&files, Some(package))
}
