//! Findings for an archive that cannot be listed, and for members that cannot be extracted.

use std::collections::BTreeMap;

use super::decompress::DEFLATE64;
use super::directory::LISTED_FILES;
use super::{DirectoryError, ExtractError};
use crate::finding::Finding;
use crate::finding::rules::archive as rules;
use crate::finding::words::{count, quoted, quoted_list};

const ZIP_IT: &str = "Unpack it, and check the project's folder: that builds the zip that Smarter needs.";
const BUILD_AGAIN: &str = "Download the archive again, or build it again from the project's folder.";

/// What other formats start with, and at which offset.
const OTHER_FORMATS: [(usize, &[u8], &str); 7] = [
    (0, b"\x1f\x8b", "a gzip file, such as a `.tar.gz`"),
    (0, b"7z\xbc\xaf", "a 7-Zip archive (`.7z`)"),
    (0, b"Rar!", "a RAR archive"),
    (0, b"BZh", "a bzip2 file, such as a `.tar.bz2`"),
    (0, b"\xfd7zXZ", "an xz file, such as a `.tar.xz`"),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard file, such as a `.tar.zst`"),
    (257, b"ustar", "a tar archive"),
];

pub fn explain_unreadable(bytes: &[u8], problem: &DirectoryError) -> Finding {
    let damaged = |message: String| Finding::new(&rules::DAMAGED_ARCHIVE, message, BUILD_AGAIN);
    match problem {
        DirectoryError::NoEndRecord if !bytes.starts_with(b"PK") => explain_other_format(bytes),
        DirectoryError::NoEndRecord => damaged(match memchr::memmem::rfind(bytes, b"PK\x05\x06") {
            Some(end) if bytes.len() - end > usize::from(u16::MAX) => {
                "The zip is truncated, or is followed by so much other data that its end cannot be found.".into()
            }
            _ => "The zip is truncated: the list of files at its end is not all there.".into(),
        }),
        DirectoryError::SeveralDisks => damaged("This is one part of a zip that was split into several files.".into()),
        DirectoryError::BadDirectory => damaged("The zip's list of files is damaged.".into()),
        DirectoryError::NameNotUtf8(name) => {
            damaged(format!("The name {} is marked as UTF-8, and is not.", quoted(name)))
        }
        DirectoryError::BadExtraField(name) => {
            damaged(format!("The extra data stored with {} is damaged.", quoted(name)))
        }
        DirectoryError::VersionTooNew(name) => {
            damaged(format!("{} asks for a newer zip format than Python reads.", quoted(name)))
        }
        DirectoryError::FarTooManyFiles => Finding::new(
            &rules::TOO_MANY_FILES,
            format!("The archive holds more than {}.", count(LISTED_FILES, "file")),
            "Check the project's folder instead: a release archive holds only the manifest and the package.",
        ),
    }
}

fn explain_other_format(bytes: &[u8]) -> Finding {
    const DOWNLOAD: &str = "The download failed, or needed a sign-in. Download the archive again.";
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase();
    let format = OTHER_FORMATS.iter().find(|(at, magic, _)| bytes.get(*at..).is_some_and(|at| at.starts_with(magic)));
    let (what, help) = match format {
        Some((_, _, what)) => (*what, ZIP_IT),
        None if bytes.is_empty() => ("an empty file (0 bytes)", BUILD_AGAIN),
        None if start.contains("<html") || start.contains("<!doctype html") => ("an HTML web page", DOWNLOAD),
        None if start.starts_with("version https://git-lfs") => {
            ("a Git LFS pointer", "Run `git lfs pull` to fetch the archive itself.")
        }
        None if start.contains("[project]") || start.contains("[tool.smarter]") => {
            ("a manifest", "Name it `pyproject.toml` to check it alone, or check the project's folder.")
        }
        None if !start.contains('\0') => ("plain text", "Choose the extension's zip, or the project's folder."),
        None => ("some other kind of file", "Choose the extension's zip, or the project's folder."),
    };
    Finding::new(&rules::NOT_A_ZIP, format!("This is {what}, not a zip."), help)
}

/// One finding for each kind of failure, however many members share it.
pub fn explain_failures(failures: &[(&str, ExtractError)]) -> Vec<Finding> {
    let mut paths_by_failure: BTreeMap<ExtractError, Vec<&str>> = BTreeMap::new();
    for &(path, failure) in failures {
        paths_by_failure.entry(failure).or_default().push(path);
    }
    paths_by_failure.iter().map(|(&failure, paths)| explain(failure, &quoted_list(paths)).in_file(paths[0])).collect()
}

fn explain(failure: ExtractError, names: &str) -> Finding {
    let damaged = |why| Finding::new(&rules::DAMAGED_FILE, format!("{names} cannot be extracted: {why}."), BUILD_AGAIN);
    let unsupported = |method: &str, help| {
        let message = format!("Python cannot read {method}, which compresses {names}.");
        Finding::new(&rules::UNSUPPORTED_COMPRESSION, message, help)
    };
    const USE_DEFLATE: &str = "Zip the project again with the Deflate method.";
    match failure {
        ExtractError::Encrypted => Finding::new(
            &rules::ENCRYPTED_FILE,
            format!("A password protects {names}."),
            "Zip the project again without a password.",
        ),
        ExtractError::Method(DEFLATE64) => unsupported(
            "Deflate64",
            "7-Zip offers this method, and Windows picks it for large files. Zip the project again with plain Deflate.",
        ),
        ExtractError::Method(95) => unsupported("XZ", USE_DEFLATE),
        ExtractError::Method(98) => unsupported("PPMd", USE_DEFLATE),
        ExtractError::Method(other) => unsupported(&format!("method {other}"), USE_DEFLATE),
        ExtractError::Patch => unsupported("PKWARE's patch format", USE_DEFLATE),
        ExtractError::BadHeader => damaged("no file is stored where the zip's list says"),
        ExtractError::OtherName => damaged("the zip's list and the file's own header give different names"),
        ExtractError::Overlaps => damaged("the data runs into the next file's"),
        ExtractError::BadData => damaged("the compressed data is damaged"),
        ExtractError::BadChecksum => damaged("the contents do not match their recorded checksum (CRC) or size"),
    }
}
