//! Reproducible zips: the same members always give the same bytes.

use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::files::Files;

const REGULAR_FILE: u32 = 0o100_000;

/// A file to store.
pub struct Member<'a> {
    pub path: &'a str,
    pub contents: &'a [u8],
    /// The Unix mode.
    pub mode: u32,
}

/// Stores the members in the order given, deflated and dated 2000-01-01. Their paths must differ.
pub fn write<'a>(members: impl IntoIterator<Item = Member<'a>>) -> Vec<u8> {
    try_write(&mut members.into_iter()).expect("distinct paths can be written to memory")
}

/// A project to download: every file under one top folder, with its scripts executable.
pub fn write_project(top_folder: &str, files: &Files) -> Vec<u8> {
    let paths: Vec<String> = files.paths().map(|path| format!("{top_folder}/{path}")).collect();
    write(paths.iter().zip(files.iter()).map(|(path, (_, file))| Member {
        path,
        contents: &file.contents,
        mode: REGULAR_FILE | if file.executable { 0o755 } else { 0o644 },
    }))
}

fn try_write(members: &mut dyn Iterator<Item = Member>) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .system(System::Unix)
        .last_modified_time(DateTime::from_date_and_time(2000, 1, 1, 0, 0, 0)?);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for member in members {
        zip.start_file(member.path, options.external_attributes(member.mode << 16))?;
        zip.write_all(member.contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
