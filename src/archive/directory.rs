//! A zip's central directory. Zip readers differ on odd input, so this one follows Python 3.14's `zipfile`.

use std::borrow::Cow;

use super::decompress::DEFLATE64;
use super::record::{Record, take};
use super::{ExtractError, name};

const END: &[u8; 4] = b"PK\x05\x06";
const END_SIZE: usize = 22;
const LOCATOR_SIZE: usize = 20;
const END64_SIZE: usize = 56;
const ENTRY_SIZE: usize = 46;
const NEWEST_VERSION: u8 = 63;

const ZIP64_FIELD: u16 = 0x0001;
const UNICODE_PATH_FIELD: u16 = 0x7075;

/// More than fit in an archive that Smarter takes. It bounds the memory that a larger one can ask for.
pub(super) const LISTED_FILES: usize = 250_000;

/// A file, as the central directory declares it.
#[derive(Clone, Debug)]
pub struct ZipEntry<'a> {
    /// The name that Smarter sees.
    pub name: Cow<'a, str>,
    pub size: u64,
    pub compressed_size: u64,
    pub crc: u32,
    mode: u16,
    pub(super) stored_name: &'a [u8],
    pub(super) flags: u16,
    pub(super) method: u16,
    /// Where its local header is. A damaged archive can put that anywhere, even before the first byte.
    pub(super) start: i64,
    /// Where the next local header, or the directory, is.
    pub(super) end: i64,
}

impl ZipEntry<'_> {
    pub fn is_link(&self) -> bool {
        self.mode & 0o170_000 == 0o120_000
    }

    pub fn is_executable(&self) -> bool {
        self.mode & 0o100 != 0
    }

    /// Python lacks Deflate64, which is read here so that it can be repaired.
    pub fn failure_in_python_only(&self) -> Option<ExtractError> {
        (self.method == DEFLATE64).then_some(ExtractError::Method(DEFLATE64))
    }
}

/// Why an archive cannot be listed.
#[derive(Debug, PartialEq)]
pub enum DirectoryError {
    NoEndRecord,
    SeveralDisks,
    BadDirectory,
    NameNotUtf8(String),
    BadExtraField(String),
    VersionTooNew(String),
    FarTooManyFiles,
}

impl std::fmt::Display for DirectoryError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "The zip's directory cannot be read ({self:?}).")
    }
}

impl std::error::Error for DirectoryError {}

/// The archive's files, in the directory's order. Entries for folders are left out.
pub fn entries(bytes: &[u8]) -> Result<Vec<ZipEntry<'_>>, DirectoryError> {
    let location = find_directory(bytes)?;
    let start = (location.end as u64).checked_sub(location.size).ok_or(DirectoryError::BadDirectory)? as usize;
    // Offsets count from the zip's first byte, and other bytes may come before it.
    let shift = start as i128 - i128::from(location.declared_start);

    let mut rest = &bytes[start..location.end];
    let mut files = Vec::new();
    let mut starts = Vec::new();
    while !rest.is_empty() {
        let entry = read_entry(&mut rest, shift)?;
        let is_folder = entry.name.ends_with('/');
        starts.push((entry.start, (!is_folder).then_some(files.len() as u32)));
        if !is_folder {
            files.push(entry);
        }
        if files.len() > LISTED_FILES {
            return Err(DirectoryError::FarTooManyFiles);
        }
    }

    starts.sort_by_key(|&(start, _)| start);
    let mut end = start as i64;
    for (start, file) in starts.into_iter().rev() {
        if let Some(file) = file {
            files[file as usize].end = end;
        }
        end = start;
    }
    Ok(files)
}

struct DirectoryLocation {
    declared_start: u64,
    size: u64,
    end: usize,
}

fn find_directory(bytes: &[u8]) -> Result<DirectoryLocation, DirectoryError> {
    let record_at = |offset| Record::<END_SIZE>::at(bytes, offset, END).map(|record| (offset, record));
    let without_comment = record_at(bytes.len().saturating_sub(END_SIZE)).filter(|(_, record)| record.u16(20) == 0);
    let (end, record) = without_comment
        .or_else(|| {
            let earliest = bytes.len().saturating_sub(END_SIZE + usize::from(u16::MAX));
            record_at(earliest + memchr::memmem::rfind(&bytes[earliest..], END)?)
        })
        .ok_or(DirectoryError::NoEndRecord)?;

    let locator = end.checked_sub(LOCATOR_SIZE).and_then(|at| Record::<LOCATOR_SIZE>::at(bytes, at, b"PK\x06\x07"));
    match locator {
        None => Ok(DirectoryLocation { declared_start: record.u32(16).into(), size: record.u32(12).into(), end }),
        Some(locator) if locator.u32(4) != 0 || locator.u32(16) > 1 => Err(DirectoryError::SeveralDisks),
        Some(locator) => {
            find_zip64_directory(bytes, end - LOCATOR_SIZE, locator.u64(8)).ok_or(DirectoryError::BadDirectory)
        }
    }
}

fn find_zip64_directory(bytes: &[u8], locator_offset: usize, declared_offset: u64) -> Option<DirectoryLocation> {
    let latest = locator_offset.checked_sub(END64_SIZE)?;
    let declared = usize::try_from(declared_offset).ok().filter(|&declared| declared <= latest)?;
    let (end, record) = [declared, latest]
        .into_iter()
        .find_map(|offset| Some((offset, Record::<END64_SIZE>::at(bytes, offset, b"PK\x06\x06")?)))?;
    let location = DirectoryLocation { declared_start: record.u64(48), size: record.u64(40), end };
    // The record's own length leaves out its first 12 bytes.
    let fills_the_gap = record.u64(4) == (locator_offset - end - 12) as u64;
    (fills_the_gap && location.declared_start.checked_add(location.size) == Some(declared_offset)).then_some(location)
}

fn read_entry<'a>(rest: &mut &'a [u8], shift: i128) -> Result<ZipEntry<'a>, DirectoryError> {
    let record =
        Record::<ENTRY_SIZE>::at(take(rest, ENTRY_SIZE), 0, b"PK\x01\x02").ok_or(DirectoryError::BadDirectory)?;
    let [stored_name, extra, _comment] = [28, 30, 32].map(|length| take(rest, record.u16(length).into()));
    let flags = record.u16(8);
    let name = name::decode(stored_name, flags)
        .ok_or_else(|| DirectoryError::NameNotUtf8(String::from_utf8_lossy(stored_name).into()))?;
    if record.u16(6) as u8 > NEWEST_VERSION {
        return Err(DirectoryError::VersionTooNew(name.into()));
    }

    let mut numbers = [24, 20, 42].map(|offset| record.u32(offset).into());
    let Some(unicode_name) = read_extra_fields(extra, stored_name, &mut numbers) else {
        return Err(DirectoryError::BadExtraField(name.into()));
    };
    let [size, compressed_size, offset] = numbers;
    Ok(ZipEntry {
        name: name::cut_at_nul(if unicode_name.is_empty() { name } else { unicode_name.into() }),
        size,
        compressed_size,
        crc: record.u32(16),
        mode: record.u16(40),
        stored_name,
        flags,
        method: record.u16(10),
        start: (i128::from(offset) + shift).clamp(i64::MIN.into(), i64::MAX.into()) as i64,
        end: 0,
    })
}

/// Widens the two sizes and the offset, and gives the name that replaces the stored one, which may be empty.
fn read_extra_fields<'a>(mut extra: &'a [u8], stored_name: &[u8], numbers: &mut [u64; 3]) -> Option<&'a str> {
    let mut unicode_name = "";
    while let Some((&[id_low, id_high, length_low, length_high], rest)) = extra.split_first_chunk() {
        let mut data;
        (data, extra) = rest.split_at_checked(u16::from_le_bytes([length_low, length_high]).into())?;
        match u16::from_le_bytes([id_low, id_high]) {
            ZIP64_FIELD => {
                for number in numbers.iter_mut().filter(|number| **number == u64::from(u32::MAX)) {
                    *number = u64::from_le_bytes(take(&mut data, 8).try_into().ok()?);
                }
            }
            UNICODE_PATH_FIELD => {
                let (&[version, crc @ ..], name) = data.split_first_chunk::<5>()?;
                if version == 1 && u32::from_le_bytes(crc) == zlib_rs::crc32::crc32(0, stored_name) && !name.is_empty()
                {
                    unicode_name = str::from_utf8(name).ok()?;
                }
            }
            _ => {}
        }
    }
    Some(unicode_name)
}
