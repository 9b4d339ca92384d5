//! A browser optimizes WebAssembly only once it has run for a while, and maps memory only when it is first written to.
//! An idle worker does both ahead of the first drop.

use std::fmt::Write;
use std::hint::black_box;

use toolsmith::platform::limits;
use toolsmith::{check, package};
use toolsmith_web::worker::jobs::Sample;

const MEMORY_BYTES: usize = (limits::ARCHIVE_BYTES + limits::EXPANDED_BYTES) as usize;
const TABLES: usize = 40;
const ROWS: usize = 500;
const CHECKS: usize = 4;

/// Memory grows in slow, small steps unless it is asked for at once. It costs nothing until it is used.
pub fn reserve_memory() {
    drop(black_box(Vec::<u8>::with_capacity(MEMORY_BYTES)));
}

pub fn run() {
    drop(black_box(vec![1_u8; MEMORY_BYTES]));
    let mut files = Sample::Good.files();
    let mut table = String::new();
    for row in 0..ROWS {
        let _ = writeln!(table, "{row},high water,{},meters", row * 7919 % 10007);
    }
    for number in 0..TABLES {
        files.insert(format!("{}/tides/{number}.csv", Sample::PACKAGE), table.as_str());
    }
    let archive = package::pack(&files, Some(Sample::PACKAGE));
    for _ in 0..CHECKS {
        black_box(check::archive(&archive, None, &check::Options::default(), &mut |_| ()));
    }
}
