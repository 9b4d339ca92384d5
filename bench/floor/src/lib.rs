//! Inflates into one reused buffer and takes the CRC, and nothing more.

use std::cell::RefCell;

use zlib_rs::{Inflate, InflateFlush};

const BUFFER_BYTES: usize = 16 * 1024 * 1024;

thread_local! {
    static ARCHIVE: RefCell<Vec<u8>> = RefCell::new(vec![0; BUFFER_BYTES]);
    static WORK: RefCell<(Inflate, Vec<u8>)> = RefCell::new((Inflate::new(false, 15), vec![0; BUFFER_BYTES]));
}

/// Where the caller puts the archive.
#[unsafe(no_mangle)]
pub extern "C" fn archive_address() -> *mut u8 {
    ARCHIVE.with_borrow_mut(|archive| archive.as_mut_ptr())
}

/// The CRC of the member whose deflated bytes start at `start`.
#[unsafe(no_mangle)]
pub extern "C" fn member_crc(start: usize, length: usize) -> u32 {
    ARCHIVE.with_borrow(|archive| {
        WORK.with_borrow_mut(|(inflate, output)| {
            inflate.reset(false);
            inflate.decompress(&archive[start..start + length], output, InflateFlush::Finish).expect("it is deflate");
            zlib_rs::crc32::crc32(0, &output[..inflate.total_out() as usize])
        })
    })
}
