//! Turns the manifest's bytes into text, or says why Smarter cannot.

use std::borrow::Cow;

use super::PATH;
use crate::files::from_utf16;
use crate::finding::rules::manifest as rule;
use crate::finding::{Edit, Finding};

/// Our own limit, far past any real manifest.
const LARGEST: usize = 1024 * 1024;

const HELP: &str = "Smarter reads only plain UTF-8. In your editor, save the file with the encoding UTF-8.";

/// Each byte that is not UTF-8 becomes `?`, so that the rest can be checked and every offset holds.
pub fn decode<'a>(bytes: &'a [u8], findings: &mut Vec<Finding>) -> Option<Cow<'a, str>> {
    if let Some(finding) = utf16(bytes) {
        findings.push(finding);
        return None;
    }
    let text = str::from_utf8(bytes);
    if let Err(error) = text {
        let at = error.valid_up_to();
        let message = format!(
            "`{PATH}` is not plain UTF-8: the byte `0x{:02X}` here is from another encoding, such as Windows-1252.",
            bytes[at]
        );
        findings.push(Finding::new(&rule::NOT_UTF8, message, HELP).at(PATH, at..at + 1));
    }
    if bytes.len() > LARGEST {
        let message = format!("`{PATH}` is larger than 1 MiB, which is more than Toolsmith reads.");
        findings.push(Finding::new(&rule::TOO_COMPLEX, message, "Keep data in files of its own.").in_file(PATH));
        return None;
    }
    Some(text.map_or_else(
        |_| bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect(),
        Cow::Borrowed,
    ))
}

fn utf16(bytes: &[u8]) -> Option<Finding> {
    let decoded = match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [1..0x80, 0, _, 0, ..] => from_utf16(bytes, u16::from_le_bytes),
        [0, 1..0x80, 0, _, ..] => from_utf16(bytes, u16::from_be_bytes),
        _ => return None,
    };
    let message = format!("`{PATH}` is saved as UTF-16, not as plain UTF-8.");
    let finding = Finding::new(&rule::NOT_UTF8, message, HELP).in_file(PATH);
    let edit = decoded.map(|text| Edit::replace("Save the file as UTF-8", PATH, 0..bytes.len(), text));
    Some(Finding { edit, ..finding })
}
