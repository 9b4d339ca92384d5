//! Reproducible zips: the same files always give the same bytes.

use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::{PreparedZipFile, SimpleFileOptions};
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::files::Files;
use crate::threads;

const REGULAR_FILE: u32 = 0o100_000;

/// A release archive of these paths and contents, in this order. The paths must differ.
pub fn write_release(members: &[(&str, &[u8])]) -> Vec<u8> {
    // Smarter's packager sets no file-type bits.
    let deflate = |&(path, contents): &(&str, &[u8])| PreparedZipFile::from_data(path, options(0o644)?, contents);
    let bytes = members.iter().map(|(_, contents)| contents.len() as u64).sum();
    let deflated = threads::map(members, bytes, || deflate, &mut || ());
    write(|zip| deflated.into_iter().try_for_each(|member| zip.add_prepared_file(member?)))
}

/// A project to download: every file under one top folder, with its scripts executable.
pub fn write_project(top_folder: &str, files: &Files) -> Vec<u8> {
    write(|zip| {
        for (path, file) in files.iter() {
            let mode = REGULAR_FILE | if file.executable { 0o755 } else { 0o644 };
            // The quickest level: this zip is unpacked at once, and is never published.
            zip.start_file(format!("{top_folder}/{path}"), options(mode)?.compression_level(Some(1)))?;
            zip.write_all(&file.contents)?;
        }
        Ok(())
    })
}

fn options(mode: u32) -> ZipResult<SimpleFileOptions> {
    Ok(SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .system(System::Unix)
        .external_attributes(mode << 16)
        .last_modified_time(DateTime::from_date_and_time(2000, 1, 1, 0, 0, 0)?))
}

fn write(add_members: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>) -> ZipResult<()>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    add_members(&mut zip).and_then(|()| zip.finish()).expect("distinct paths can be written to memory").into_inner()
}
