//! A project in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, btree_map};
use std::iter::Map;
use std::sync::Arc;

use sha2::{Digest, Sha256};

/// What some editors put at the start of a UTF-8 file.
pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    pub contents: Vec<u8>,
    pub executable: bool,
}

/// Files by path. A path is relative to the project's root, uses `/`, and has no empty, `.` or `..` part.
/// A clone shares their contents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files(BTreeMap<String, Arc<File>>);

impl Files {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file that is not executable.
    pub fn insert(&mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.insert_file(path, File { contents: contents.into(), executable: false });
    }

    pub fn insert_file(&mut self, path: impl Into<String>, file: impl Into<Arc<File>>) {
        self.0.insert(path.into(), file.into());
    }

    pub fn remove(&mut self, path: &str) -> Option<File> {
        self.0.remove(path).map(Arc::unwrap_or_clone)
    }

    /// Keeps only the files whose paths pass the test.
    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        self.0.retain(|path, _| keeps(path));
    }

    pub fn get(&self, path: &str) -> Option<&File> {
        self.0.get(path).map(Arc::as_ref)
    }

    /// The file, to put among other `Files` without copying it.
    pub(crate) fn shared(&self, path: &str) -> Option<Arc<File>> {
        self.0.get(path).cloned()
    }

    pub fn contains(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.get(path).map(|file| file.contents.as_slice())
    }

    /// The file's text, if it exists and is UTF-8.
    pub fn text(&self, path: &str) -> Option<&str> {
        str::from_utf8(self.bytes(path)?).ok()
    }

    /// Every file, sorted by path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &File)> {
        self.0.iter().map(|(path, file)| (path.as_str(), &**file))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Every file below `folder`, at any depth, with its whole path.
    pub fn under<'a>(&'a self, folder: &str) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        // `0` is the character after `/`.
        self.0.range([folder, "/"].concat()..[folder, "0"].concat()).map(|(path, file)| (path.as_str(), &**file))
    }

    /// Every file whose path sorts at or after `first`.
    pub fn starting_at<'a>(&'a self, first: &str) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        self.0.range(first.to_owned()..).map(|(path, file)| (path.as_str(), &**file))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<P: Into<String>, C: Into<Vec<u8>>> FromIterator<(P, C)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(entries: I) -> Self {
        let mut files = Self::new();
        for (path, contents) in entries {
            files.insert(path, contents);
        }
        files
    }
}

impl IntoIterator for Files {
    type Item = (String, File);
    type IntoIter = Map<btree_map::IntoIter<String, Arc<File>>, fn((String, Arc<File>)) -> Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().map(|(path, file)| (path, Arc::unwrap_or_clone(file)))
    }
}

/// A file's text without its byte order mark, which selects UTF-16, as PowerShell saves it. All else must be UTF-8.
pub fn decode(contents: &[u8]) -> Option<Cow<'_, str>> {
    match contents {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        _ => str::from_utf8(contents.strip_prefix(BYTE_ORDER_MARK).unwrap_or(contents)).ok().map(Cow::Borrowed),
    }
}

/// `None` too for UTF-32, which would pass for UTF-16 with a null after each letter.
pub(crate) fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, odd) = bytes.as_chunks();
    let text: String = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()?;
    (odd.is_empty() && !text.contains('\0')).then_some(text)
}

/// Whether a file whose mode is not known should be executable.
pub fn is_script(contents: &[u8]) -> bool {
    contents.starts_with(b"#!")
}

/// The SHA-256 digest, in lower-case hex.
pub fn sha256(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
