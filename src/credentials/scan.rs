//! Picks out the few positions in a file where a credential can be, at several gigabytes a second.

use wide::u8x16;

/// No token is shorter, and few words are as long.
const LONG_WORD: usize = 20;

const BLOCK: usize = 64;

#[derive(Debug, PartialEq)]
pub enum Candidate {
    /// Where an unbroken run of at least `LONG_WORD` letters, digits, `_` and `-` starts.
    LongWord(usize),
    AtSign(usize),
}

pub fn candidates(text: &[u8], visit: &mut dyn FnMut(Candidate)) {
    let (blocks, rest) = text.as_chunks();
    let mut last = [0; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    let mut previous = 0;
    for (index, block) in blocks.iter().chain([&last]).enumerate() {
        let (words, mut at_signs) = masks(block);
        let mut ends = long_words(previous, words);
        previous = words;
        while ends != 0 {
            visit(Candidate::LongWord(index * BLOCK + ends.trailing_zeros() as usize + 1 - LONG_WORD));
            ends &= ends - 1;
        }
        while at_signs != 0 {
            visit(Candidate::AtSign(index * BLOCK + at_signs.trailing_zeros() as usize));
            at_signs &= at_signs - 1;
        }
    }
}

/// A bit for each byte of a block at which a word becomes long. `previous` is the block before.
fn long_words(previous: u64, words: u64) -> u64 {
    // Each step lengthens the run that a bit stands for.
    let mut runs = words & words << 1;
    runs &= runs << 2;
    runs &= runs << 4;
    runs &= runs << 8;
    runs &= runs << (LONG_WORD - 16);
    let (carried, first) = (previous.leading_ones() as usize, words.trailing_ones() as usize);
    // The word at the block's start may have begun earlier, and is counted separately.
    let inside = runs & !(words << LONG_WORD) & !(1 << (LONG_WORD - 1));
    if carried < LONG_WORD && carried + first >= LONG_WORD { inside | 1 << (LONG_WORD - 1 - carried) } else { inside }
}

/// A bit for each byte that is part of a word, and for each `@`. Written out, since the page is built without unrolling.
fn masks(block: &[u8; BLOCK]) -> (u64, u64) {
    let lanes = block.as_chunks().0;
    let [a, b, c, d] = [
        u8x16::from_array(lanes[0]),
        u8x16::from_array(lanes[1]),
        u8x16::from_array(lanes[2]),
        u8x16::from_array(lanes[3]),
    ];
    (bits(words(a), words(b), words(c), words(d)), bits(is(a, b'@'), is(b, b'@'), is(c, b'@'), is(d, b'@')))
}

#[inline(always)]
fn bits(a: u8x16, b: u8x16, c: u8x16, d: u8x16) -> u64 {
    u64::from(a.to_bitmask() | b.to_bitmask() << 16) | u64::from(c.to_bitmask() | d.to_bitmask() << 16) << 32
}

#[inline(always)]
fn words(bytes: u8x16) -> u8x16 {
    within(bytes | u8x16::splat(0x20), b'a', b'z') | within(bytes, b'0', b'9') | is(bytes, b'_') | is(bytes, b'-')
}

#[inline(always)]
fn within(bytes: u8x16, first: u8, last: u8) -> u8x16 {
    let offset = bytes - u8x16::splat(first);
    offset.min(u8x16::splat(last - first)).simd_eq(offset)
}

#[inline(always)]
fn is(bytes: u8x16, byte: u8) -> u8x16 {
    bytes.simd_eq(u8x16::splat(byte))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::credentials::{is_word_byte, leading};

    #[test]
    fn the_candidates_are_those_of_a_plain_search() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let byte = |random: &mut fastrand::Rng| match random.u8(..12) {
                0 => random.u8(..),
                _ => b"aZ09_-zA"[random.usize(..8)],
            };
            let text: Vec<u8> = (0..random.usize(..400)).map(|_| byte(&mut random)).collect();
            let mut found = Vec::new();
            candidates(&text, &mut |candidate| found.push(candidate));
            let starts_word = |at: usize| at == 0 || !is_word_byte(text[at - 1]);
            let expected = (0..text.len()).filter_map(|at| match text[at] {
                b'@' => Some(Candidate::AtSign(at)),
                _ if starts_word(at) && leading(&text[at..], is_word_byte).len() >= LONG_WORD => {
                    Some(Candidate::LongWord(at))
                }
                _ => None,
            });
            found.sort_by_key(|&(Candidate::LongWord(at) | Candidate::AtSign(at))| at);
            assert_eq!(found, Vec::from_iter(expected));
        }
    }
}
