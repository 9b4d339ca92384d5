//! Archives built to exhaust a checker. Each must get a clear answer within a cap on memory.

use crate::support::memory::{assert_takes_less, is_alone};
use crate::support::zip::{self, Member};
use crate::support::{check_zip, project, refusals};

const MEBIBYTE: usize = 1 << 20;

/// Checks the valid project with these members added.
#[track_caller]
fn assert_answer(hostile: impl FnOnce() -> Vec<Member>, expected: &[&str], most_mebibytes: usize) {
    if !is_alone() {
        return;
    }
    let bytes = zip::build(&[zip::members(&project(), str::to_owned), hostile()].concat());
    assert_takes_less(most_mebibytes, || assert_eq!(refusals(&check_zip(&bytes).report), expected));
}

/// A gibibyte of zeros, deflated: one mebibyte that is flushed to a byte's edge, over and over.
fn bomb(name: &str, declared_size: usize) -> Member {
    let mut deflate = zlib_rs::Deflate::new(6, false, 15);
    let mut block = vec![0; 4096];
    deflate.compress(&vec![0; MEBIBYTE], &mut block, zlib_rs::DeflateFlush::FullFlush).unwrap();
    let data = block[..deflate.total_out() as usize].repeat(1024);
    Member { data, method: 8, size: declared_size as u32, ..Member::stored(name, "other") }
}

#[test]
fn a_member_that_expands_far_past_the_limit_is_not_inflated() {
    assert_answer(|| vec![bomb("demo/bomb", 1024 * MEBIBYTE)], &["expands-too-far"], 4);
}

#[test]
fn a_member_that_lies_about_its_size_stops_there() {
    assert_answer(|| vec![bomb("demo/bomb", 1000)], &["damaged-file"], 4);
    assert_answer(|| vec![Member { crc: Member::stored("", [0; 1000]).crc, ..bomb("demo/bomb", 1000) }], &[], 4);
}

#[test]
fn many_members_together_stay_within_the_limit() {
    let members = || {
        (0..500).map(|n| Member::deflated(format!("demo/{n}"), "")).map(|member| Member { size: 40 << 20, ..member })
    };
    assert_answer(|| members().collect(), &["expands-too-far"], 56);
}

#[test]
fn an_lzma_header_does_not_get_the_window_it_asks_for() {
    // `hello`, with a window of 4 GiB.
    let data =
        b"\x09\x04\x05\x00\x5d\xff\xff\xff\xff\x00\x34\x19\x49\xee\x8e\x68\x21\xff\xff\xff\xb9\xe0\x00\x00".to_vec();
    assert_answer(|| vec![Member { data, method: 14, ..Member::stored("demo/a", "hello") }], &[], 4);
}

#[test]
fn a_zstandard_header_does_not_get_the_window_it_asks_for() {
    let frame = |window_exponent: u8| {
        // Each block is 128 KiB of one byte.
        let data =
            [&b"\x28\xb5\x2f\xfd\x00"[..], &[(window_exponent - 10) << 3], &b"\x02\x00\x10a".repeat(8192)].concat();
        vec![Member { data, method: 93, ..Member::stored("demo/a", "aaaaa") }]
    };
    assert_answer(|| frame(27), &[], 4);
    // Python, too, refuses more than 128 MiB.
    assert_answer(|| frame(31), &["damaged-file"], 4);
}

#[test]
fn half_a_million_entries_are_counted_and_not_kept() {
    let entries =
        |ending: &'static str| move || (0..500_000).map(|n| Member::stored(format!("{n}{ending}"), "")).collect();
    assert_answer(entries("/"), &["archive-too-large"], 24);
    assert_answer(entries(""), &["too-many-files"], 48);
}

#[test]
fn a_link_that_inflates_is_not_read() {
    assert_answer(|| vec![Member { mode: 0o120_777, ..bomb("demo/link", 40 * MEBIBYTE) }], &["symbolic-link"], 4);
}

#[test]
fn very_deep_paths_are_refused() {
    let members = || (0..70).map(|n| Member::stored(format!("demo/{}{n}", "a/".repeat(32_000)), "")).collect();
    assert_answer(members, &["unusable-name"], 40);
}
