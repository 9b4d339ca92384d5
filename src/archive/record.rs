//! The zip format's fixed-size records.

/// `N` bytes that start with a signature. Fields are little-endian, and are read by their offset.
#[derive(Clone, Copy)]
pub struct Record<'a, const N: usize>(&'a [u8; N]);

impl<'a, const N: usize> Record<'a, N> {
    pub fn at(bytes: &'a [u8], offset: usize, signature: &[u8; 4]) -> Option<Self> {
        bytes.get(offset..)?.first_chunk().filter(|record| record.starts_with(signature)).map(Self)
    }

    pub fn u16(self, offset: usize) -> u16 {
        u16::from_le_bytes([self.0[offset], self.0[offset + 1]])
    }

    pub fn u32(self, offset: usize) -> u32 {
        u32::from(self.u16(offset)) | u32::from(self.u16(offset + 2)) << 16
    }

    pub fn u64(self, offset: usize) -> u64 {
        u64::from(self.u32(offset)) | u64::from(self.u32(offset + 4)) << 32
    }
}

/// Takes `length` bytes off the front, or as many as there are, as Python's `read` does.
pub fn take<'a>(bytes: &mut &'a [u8], length: usize) -> &'a [u8] {
    let (taken, rest) = bytes.split_at(length.min(bytes.len()));
    *bytes = rest;
    taken
}
