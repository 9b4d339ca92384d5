//! A member's contents, with the checks that Python makes on the way.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::decompress::Decompressor;
use super::record::{Record, take};
use super::{Entry, Unreadable, entries, name};

const HEADER_SIZE: usize = 30;
const ENCRYPTED_FLAGS: u16 = 1 | 1 << 6;
const PATCH_FLAG: u16 = 1 << 5;

/// Less than this is inflated sooner than a thread starts.
const BYTES_PER_THREAD: u64 = 1 << 20;

/// Why Smarter cannot extract a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    Encrypted,
    Method(u16),
    Patch,
    BadHeader,
    OtherName,
    Overlaps,
    BadData,
    BadChecksum,
}

pub struct Zip<'a> {
    bytes: &'a [u8],
    pub entries: Vec<Entry<'a>>,
}

type Extracted = (usize, Result<Vec<u8>, Failure>);

impl<'a> Zip<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        Ok(Self { bytes, entries: entries(bytes)? })
    }

    /// The caller bounds the entry's declared size, for that much is allocated.
    pub fn extract(&self, index: usize) -> Result<Vec<u8>, Failure> {
        self.extract_with(&mut Decompressor::new(), &self.entries[index])
    }

    /// Extracts these entries on every core there is, and gives them in the directory's order. `progress` is told
    /// the bytes done and the total.
    pub fn extract_all(&self, wanted: &[usize], progress: &mut dyn FnMut(u64, u64)) -> Vec<Extracted> {
        let total: u64 = wanted.iter().map(|&index| self.entries[index].size).sum();
        let (next, done) = (AtomicUsize::new(0), AtomicU64::new(0));
        let work = |progress: &mut dyn FnMut(u64, u64)| {
            let mut decompressor = Decompressor::new();
            let mut extracted = Vec::new();
            while let Some(&index) = wanted.get(next.fetch_add(1, Relaxed)) {
                let entry = &self.entries[index];
                extracted.push((index, self.extract_with(&mut decompressor, entry)));
                progress(done.fetch_add(entry.size, Relaxed) + entry.size, total);
            }
            extracted
        };
        let mut extracted = match spare_threads(total) {
            0 => work(progress),
            spare => thread::scope(|scope| {
                let spawn = |_| thread::Builder::new().spawn_scoped(scope, || work(&mut |_, _| ())).ok();
                let threads: Vec<_> = (0..spare).filter_map(spawn).collect();
                let mut extracted = work(progress);
                extracted.extend(threads.into_iter().flat_map(|thread| thread.join().expect("extraction returns")));
                extracted
            }),
        };
        extracted.sort_unstable_by_key(|&(index, _)| index);
        extracted
    }

    fn extract_with(&self, decompressor: &mut Decompressor, entry: &Entry) -> Result<Vec<u8>, Failure> {
        let data = self.compressed_data(entry)?;
        if entry.flags & ENCRYPTED_FLAGS != 0 {
            return Err(Failure::Encrypted);
        }
        if entry.flags & PATCH_FLAG != 0 {
            return Err(Failure::Patch);
        }
        let contents = decompressor.run(entry.method, data, entry.size as usize)?;
        if zlib_rs::crc32::crc32(0, &contents) == entry.crc { Ok(contents) } else { Err(Failure::BadChecksum) }
    }

    fn compressed_data(&self, entry: &Entry) -> Result<&'a [u8], Failure> {
        let start = usize::try_from(entry.start).map_err(|_| Failure::BadHeader)?;
        let header = Record::<HEADER_SIZE>::at(self.bytes, start, b"PK\x03\x04").ok_or(Failure::BadHeader)?;
        let mut rest = &self.bytes[start + HEADER_SIZE..];
        let [local_name, _extra] = [26, 28].map(|length| take(&mut rest, header.u16(length).into()));
        if name::decode(local_name, header.u16(6)) != name::decode(entry.stored_name, entry.flags) {
            return Err(Failure::OtherName);
        }
        let data_end = (self.bytes.len() - rest.len()) as i128 + i128::from(entry.compressed_size);
        // Python only warns of two entries that share one header.
        if data_end > entry.end.into() && entry.end != entry.start {
            return Err(Failure::Overlaps);
        }
        Ok(take(&mut rest, usize::try_from(entry.compressed_size).unwrap_or(usize::MAX)))
    }
}

fn spare_threads(bytes: u64) -> usize {
    if cfg!(target_family = "wasm") || bytes < BYTES_PER_THREAD {
        return 0;
    }
    thread::available_parallelism().map_or(0, |cores| (cores.get() - 1).min((bytes / BYTES_PER_THREAD) as usize))
}
