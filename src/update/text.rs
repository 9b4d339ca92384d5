//! A three-way merge of lines.
//!
//! Unlike git's, it takes changes to neighboring lines, and two insertions at one place, without a conflict: a generated
//! row often lands next to one that the author wrote.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::conflict::Resolver;
use crate::files;

/// An author who has replaced more lines of prose than this in a row has made the passage their own.
const REWRITTEN_LINES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Code,
    /// Nothing breaks if generated prose is left out, so it gives way to a passage that the author has rewritten.
    Prose,
}

/// How a file was saved, which a merge sets aside and then restores.
#[derive(Clone, Copy)]
pub struct Encoding {
    has_byte_order_mark: bool,
    has_crlf: bool,
}

impl Encoding {
    /// The text with plain line feeds, or `None` if it is no text. UTF-16, which Python cannot read, is not restored.
    pub fn decode(bytes: &[u8]) -> Option<(String, Self)> {
        let text = files::decode(bytes)?;
        let has_crlf = 2 * text.matches("\r\n").count() > text.matches('\n').count();
        Some((
            text.replace("\r\n", "\n"),
            Self { has_byte_order_mark: bytes.starts_with(files::BYTE_ORDER_MARK), has_crlf },
        ))
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        format!("{mark}{}", text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" })).into_bytes()
    }
}

/// One side's replacement for some lines of base.
struct Hunk<'a> {
    replaced: Range<usize>,
    lines: &'a [&'a str],
    is_mine: bool,
}

pub fn merge(base: &str, mine: &str, new: &str, content: Content, resolver: &mut Resolver) -> String {
    if base == new || mine == new {
        return mine.into();
    }
    let texts = [base, mine, new].map(with_final_newline);
    let [base, mine, new] = texts.each_ref().map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut hunks: Vec<Hunk> = hunks(&base, &mine, true).chain(hunks(&base, &new, false)).collect();
    hunks.sort_by_key(|hunk| (hunk.replaced.start, hunk.replaced.end));

    let (mut merged, mut done, mut rest) = (String::new(), 0, hunks.as_slice());
    while !rest.is_empty() {
        let (range, length) = leading_cluster(rest);
        let cluster = rest.split_off(..length).expect("the cluster is among the hunks");
        let [mine, new] = [true, false].map(|is_mine| version(&base, range.clone(), cluster, is_mine));
        merged += &base[done..range.start].concat();
        let is_insertion = content == Content::Prose && range.is_empty() && mine.is_empty();
        if is_insertion && has_lost_its_block(&base[..range.start], &merged, &new) {
            resolver.is_incomplete = true;
        } else {
            merged += &settle(&base[range.clone()], &mine, &new, content, resolver);
        }
        done = range.end;
    }
    merged + &base[done..].concat()
}

/// Whether the inserted lines continue a block of base, such as a table or a listing, and the author's text has something
/// else there. The lines of one block start alike.
fn has_lost_its_block(base_above: &[&str], merged_above: &str, inserted: &[&str]) -> bool {
    let start = |line: Option<&str>| line?.trim_start_matches(['#', ' ']).trim_end().chars().next();
    let block = start(base_above.last().copied());
    block.is_some() && start(inserted.first().copied()).is_some() && start(merged_above.lines().last()) != block
}

pub fn with_final_newline(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.into() } else { format!("{text}\n") }
}

fn hunks<'a>(base: &[&str], side: &'a [&'a str], is_mine: bool) -> impl Iterator<Item = Hunk<'a>> + use<'a> {
    let changes =
        capture_diff_slices(Algorithm::Patience, base, side).into_iter().filter(|op| op.tag() != DiffTag::Equal);
    changes.map(move |op| Hunk { replaced: op.old_range(), lines: &side[op.new_range()], is_mine })
}

/// The lines of base that the first hunk and those that overlap it cover, and how many hunks that is.
fn leading_cluster(hunks: &[Hunk]) -> (Range<usize>, usize) {
    let mut range = hunks[0].replaced.clone();
    let overlapping = hunks[1..].iter().take_while(|hunk| {
        let overlaps = hunk.replaced.start < range.end || hunk.replaced == range;
        if overlaps {
            range.end = range.end.max(hunk.replaced.end);
        }
        overlaps
    });
    let length = 1 + overlapping.count();
    (range, length)
}

/// What one side makes of a range of base.
fn version<'a>(base: &[&'a str], range: Range<usize>, cluster: &[Hunk<'a>], is_mine: bool) -> Vec<&'a str> {
    let (mut lines, mut done) = (Vec::new(), range.start);
    for hunk in cluster.iter().filter(|hunk| hunk.is_mine == is_mine) {
        lines.extend(&base[done..hunk.replaced.start]);
        lines.extend(hunk.lines);
        done = hunk.replaced.end;
    }
    lines.extend(&base[done..range.end]);
    lines
}

fn settle(base: &[&str], mine: &[&str], new: &[&str], content: Content, resolver: &mut Resolver) -> String {
    let is_rewritten = mine.is_empty() || base.len() > REWRITTEN_LINES;
    if mine == base {
        new.concat()
    } else if new == base || is_within(new, mine) && is_within(base, new) || mine == new {
        mine.concat()
    } else if base.is_empty() {
        if is_within(mine, new) { new.concat() } else { mine.concat() + &new.concat() }
    } else if base.len() > 1
        && base.len() == mine.len()
        && base.len() == new.len()
        && changes_other_lines(base, mine, new)
    {
        (0..base.len()).map(|index| if mine[index] == base[index] { new[index] } else { mine[index] }).collect()
    } else if resolver.is_outdated
        && let Some(text) = with_same_word_replaced(&base.concat(), &mine.concat(), &new.concat())
    {
        text
    } else if content == Content::Prose && (resolver.is_outdated || is_rewritten || is_within(base, new)) {
        resolver.is_incomplete |= !mine.is_empty();
        mine.concat()
    } else {
        resolver.choose_text(&mine.concat(), &new.concat())
    }
}

/// If `new` only replaces one word of `base` wherever it stands, as a rename does, then `mine` with the same done to it.
fn with_same_word_replaced(base: &str, mine: &str, new: &str) -> Option<String> {
    let is_separator = |c: char| !c.is_alphanumeric() && !"_-".contains(c);
    let (old, word) = base.split(is_separator).zip(new.split(is_separator)).find(|(old, word)| old != word)?;
    let replaced = |text: &str| -> String {
        let piece = |piece: &str| match piece.strip_prefix(old) {
            Some(rest) if rest.chars().all(is_separator) => format!("{word}{rest}"),
            _ => piece.into(),
        };
        text.split_inclusive(is_separator).map(piece).collect()
    };
    Some(replaced(mine)).filter(|text| !old.is_empty() && text != mine && replaced(base) == new)
}

/// Whether `whole` is `part` with only some lines added.
fn is_within(part: &[&str], whole: &[&str]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|line| rest.any(|other| other == line))
}

fn changes_other_lines(base: &[&str], mine: &[&str], new: &[&str]) -> bool {
    (0..base.len()).all(|index| mine[index] == base[index] || [base[index], mine[index]].contains(&new[index]))
}
