//! Builds zips field by field, so that a test can make one that no honest writer would.

use toolsmith::files::Files;
use zlib_rs::{DeflateConfig, compress_bound, compress_slice, crc32::crc32};

#[derive(Clone)]
pub struct Member {
    pub name: String,
    pub data: Vec<u8>,
    pub size: u32,
    pub crc: u32,
    pub method: u16,
    pub flags: u16,
    pub mode: u16,
}

impl Member {
    pub fn stored(name: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        let data = contents.into();
        let (size, crc) = (data.len() as u32, crc32(0, &data));
        Self { name: name.into(), data, size, crc, method: 0, flags: 1 << 11, mode: 0o100_644 }
    }

    pub fn deflated(name: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        let stored = Self::stored(name, contents);
        let mut buffer = vec![0; compress_bound(stored.data.len())];
        let config = DeflateConfig { window_bits: -15, ..DeflateConfig::default() };
        Self { data: compress_slice(&mut buffer, &stored.data, config).0.to_vec(), method: 8, ..stored }
    }

    pub fn link(name: impl Into<String>) -> Self {
        Self { mode: 0o120_777, ..Self::stored(name, "../elsewhere") }
    }

    /// The fields that the local header and the directory's entry share.
    fn shared_fields(&self) -> Vec<u8> {
        let halves = [20, self.flags, self.method, 0, 0x2821].map(u16::to_le_bytes).concat();
        let words = [self.crc, self.data.len() as u32, self.size].map(u32::to_le_bytes).concat();
        [halves, words, [self.name.len() as u16, 0].map(u16::to_le_bytes).concat()].concat()
    }
}

/// The files, each under the name that `rename` gives.
pub fn members(files: &Files, rename: impl Fn(&str) -> String) -> Vec<Member> {
    files.iter().map(|(path, file)| Member::stored(rename(path), file.contents.clone())).collect()
}

pub fn of(files: &Files) -> Vec<u8> {
    build(&members(files, str::to_owned))
}

pub fn build(members: &[Member]) -> Vec<u8> {
    let (mut zip, mut directory) = (Vec::new(), Vec::new());
    for member in members {
        let (fields, name) = (member.shared_fields(), member.name.as_bytes());
        let (mode, offset) = (member.mode.to_le_bytes(), (zip.len() as u32).to_le_bytes());
        directory.extend([&b"PK\x01\x02\x14\x03"[..], &fields, &[0; 8], &mode, &offset, name].concat());
        zip.extend([&b"PK\x03\x04"[..], &fields, name, &member.data].concat());
    }
    let counts = [0, 0, members.len() as u16, members.len() as u16].map(u16::to_le_bytes).concat();
    let place = [directory.len() as u32, zip.len() as u32].map(u32::to_le_bytes).concat();
    [&zip[..], &directory, b"PK\x05\x06", &counts, &place, &[0; 2]].concat()
}
