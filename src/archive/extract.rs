//! A member's contents, with the checks that Python makes on the way.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::decompress::Decompressor;
use super::record::{Record, take};
use super::{DirectoryError, ZipEntry, entries, name};
use crate::threads;

const HEADER_SIZE: usize = 30;
const ENCRYPTED_FLAGS: u16 = 1 | 1 << 6;
const PATCH_FLAG: u16 = 1 << 5;

/// Why Smarter cannot extract a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExtractError {
    Encrypted,
    Method(u16),
    Patch,
    BadHeader,
    OtherName,
    Overlaps,
    BadData,
    BadChecksum,
}

impl std::fmt::Display for ExtractError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "A file of the zip cannot be extracted ({self:?}).")
    }
}

impl std::error::Error for ExtractError {}

pub struct Zip<'a> {
    bytes: &'a [u8],
    pub entries: Vec<ZipEntry<'a>>,
}

impl<'a> Zip<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, DirectoryError> {
        Ok(Self { bytes, entries: entries(bytes)? })
    }

    /// The caller bounds the entry's declared size, for that much is allocated.
    pub fn extract(&self, index: usize) -> Result<Vec<u8>, ExtractError> {
        self.extract_with(&mut Decompressor::new(), &self.entries[index])
    }

    /// Extracts these entries on every core there is. `progress` is told the bytes done and the total.
    pub fn extract_all(
        &self,
        wanted: &[usize],
        progress: &mut dyn FnMut(u64, u64),
    ) -> Vec<Result<Vec<u8>, ExtractError>> {
        let total = wanted.iter().map(|&index| self.entries[index].size).sum();
        let done = &AtomicU64::new(0);
        let extractor = || {
            let mut decompressor = Decompressor::new();
            move |&index: &usize| {
                let entry = &self.entries[index];
                done.fetch_add(entry.size, Relaxed);
                self.extract_with(&mut decompressor, entry)
            }
        };
        threads::map(wanted, total, extractor, &mut || progress(done.load(Relaxed), total))
    }

    fn extract_with(&self, decompressor: &mut Decompressor, entry: &ZipEntry) -> Result<Vec<u8>, ExtractError> {
        let data = self.compressed_data(entry)?;
        if entry.flags & ENCRYPTED_FLAGS != 0 {
            return Err(ExtractError::Encrypted);
        }
        if entry.flags & PATCH_FLAG != 0 {
            return Err(ExtractError::Patch);
        }
        let contents = decompressor.run(entry.method, data, entry.size as usize)?;
        if zlib_rs::crc32::crc32(0, &contents) == entry.crc { Ok(contents) } else { Err(ExtractError::BadChecksum) }
    }

    fn compressed_data(&self, entry: &ZipEntry) -> Result<&'a [u8], ExtractError> {
        let start = usize::try_from(entry.start).map_err(|_| ExtractError::BadHeader)?;
        let header = Record::<HEADER_SIZE>::at(self.bytes, start, b"PK\x03\x04").ok_or(ExtractError::BadHeader)?;
        let mut rest = &self.bytes[start + HEADER_SIZE..];
        let [local_name, _extra] = [26, 28].map(|length| take(&mut rest, header.u16(length).into()));
        if name::decode(local_name, header.u16(6)) != name::decode(entry.stored_name, entry.flags) {
            return Err(ExtractError::OtherName);
        }
        let data_end = (self.bytes.len() - rest.len()) as i128 + i128::from(entry.compressed_size);
        // Python only warns of two entries that share one header.
        if data_end > entry.end.into() && entry.end != entry.start {
            return Err(ExtractError::Overlaps);
        }
        Ok(take(&mut rest, usize::try_from(entry.compressed_size).unwrap_or(usize::MAX)))
    }
}
