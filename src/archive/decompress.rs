//! The compression methods. As in Python, output stops at the declared size, and a stream may end early or lack its
//! end mark: the CRC then decides.

use std::io::{self, ErrorKind, Read};

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use zlib_rs::{Inflate, InflateFlush, Status};

use super::ExtractError;

const STORED: u16 = 0;
const DEFLATE: u16 = 8;
pub const DEFLATE64: u16 = 9;
const BZIP2: u16 = 12;
const LZMA: u16 = 14;
const ZSTANDARD: u16 = 93;

/// Python refuses a stream whose end mark is damaged. That shows within this many further bytes, which are dropped.
const TAIL: usize = 64;

/// Keeps the inflater's tables and window from one member to the next.
pub struct Decompressor(Inflate);

impl Decompressor {
    pub fn new() -> Self {
        Self(Inflate::new(false, 15))
    }

    pub fn run(&mut self, method: u16, input: &[u8], size: usize) -> Result<Vec<u8>, ExtractError> {
        let output = match method {
            STORED => Some(input[..size.min(input.len())].to_vec()),
            DEFLATE => filled(size, |output| self.inflate(input, output)),
            DEFLATE64 => filled(size, |output| fill(&mut deflate64::Deflate64Decoder::with_buffer(input), output)),
            BZIP2 => filled(size, |output| bzip2(input, output)),
            LZMA => filled(size, |output| lzma(input, output)),
            ZSTANDARD => zstandard(input, size),
            _ => return Err(ExtractError::Method(method)),
        };
        output.ok_or(ExtractError::BadData)
    }

    fn inflate(&mut self, input: &[u8], output: &mut [u8]) -> Option<usize> {
        self.0.reset(false);
        let status = self.0.decompress(input, output, InflateFlush::Finish).ok()?;
        let length = self.0.total_out() as usize;
        if status != Status::StreamEnd {
            self.0.decompress(&input[self.0.total_in() as usize..], &mut [0; TAIL], InflateFlush::Finish).ok()?;
        }
        Some(length)
    }
}

fn filled(size: usize, decode: impl FnOnce(&mut [u8]) -> Option<usize>) -> Option<Vec<u8>> {
    let mut output = vec![0; size];
    let length = decode(&mut output)?;
    output.truncate(length);
    Some(output)
}

fn fill(reader: &mut dyn Read, output: &mut [u8]) -> Option<usize> {
    let mut length = 0;
    while length < output.len() {
        match reader.read(&mut output[length..]) {
            Ok(0) => break,
            Ok(count) => length += count,
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(_) => return None,
        }
    }
    Some(length)
}

fn bzip2(input: &[u8], output: &mut [u8]) -> Option<usize> {
    let mut decoder = bzip2::Decompress::new(false);
    decoder.decompress(input, output).ok()?;
    Some(decoder.total_out() as usize)
}

fn lzma(input: &[u8], output: &mut [u8]) -> Option<usize> {
    let Some((&[_, _, length_low, length_high], rest)) = input.split_first_chunk() else { return Some(0) };
    let header_length = usize::from(u16::from_le_bytes([length_low, length_high]));
    if rest.len() <= header_length {
        return Some(0);
    }
    let (header, stream) = rest.split_at(header_length);
    let [properties, window @ ..] = <[u8; 5]>::try_from(header).ok()?;
    // Python's liblzma allows four bits of literal context and position together.
    if properties % 9 + properties / 9 % 5 > 4 {
        return None;
    }
    // No match can reach back further than the output is long, whatever window the header asks for.
    let window = u32::from_le_bytes(window).min(output.len() as u32).max(4096);
    // Gives the length, and whether the input ran out.
    let mut decode = |is_relaxed| {
        let mut reader = lzma_rust2::LzmaReader::new_with_props(stream, u64::MAX, properties, window, None).ok()?;
        reader.set_defer_errors(true);
        reader.set_relaxed_end_condition(is_relaxed);
        let length = fill(&mut reader, output)?;
        fill(&mut reader, &mut [0; TAIL])?;
        Some((length, reader.read(&mut [0]).is_err()))
    };
    // A strict reading runs out both where there is no end mark, which Python takes, and where it is damaged.
    let (length, ran_out) = decode(false)?;
    (!ran_out || decode(true)?.1).then_some(length)
}

fn zstandard(input: &[u8], size: usize) -> Option<Vec<u8>> {
    const RESERVED_BIT: u8 = 1 << 3;
    let Some(descriptor) = input.get(4) else { return Some(Vec::new()) };
    // The decoder holds its window back until the frame ends. Bytes of 1 read as a short last block, so they end one
    // that is truncated, or is longer than declared.
    let mut source = input.chain(io::repeat(1).take(u64::MAX));
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut source).ok().filter(|()| descriptor & RESERVED_BIT == 0)?;
    let has_ended = decoder.decode_blocks(&mut source, BlockDecodingStrategy::UptoBytes(size + 1)).ok()?;
    if !has_ended {
        decoder.decode_blocks(io::repeat(1), BlockDecodingStrategy::All).ok()?;
    }
    let is_whole = has_ended && source.get_ref().1.limit() == u64::MAX;
    let mut output = decoder.collect()?;
    let has_wrong_sum =
        decoder.get_checksum_from_data().is_some_and(|sum| Some(sum) != decoder.get_calculated_checksum());
    let has_wrong_size = ![0, output.len() as u64].contains(&decoder.content_size());
    if is_whole && (has_wrong_sum || has_wrong_size) {
        return None;
    }
    output.truncate(size);
    output.shrink_to_fit();
    Some(output)
}
