//! Turns each finding's byte span into a line, a column, an excerpt and a preview of its edit.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::files::{BYTE_ORDER_MARK, Files};
use crate::finding::{Change, Excerpt, Finding, Preview, Replacement, Span};

/// The most that is shown of a line on each side of a span, of the span itself, and of an edit.
const CONTEXT_BYTES: usize = 160;
const MARKED_BYTES: usize = 400;
const MARKED_LINES: usize = 6;
const PREVIEW_LINES: usize = 12;

/// Each file is passed over once, however many findings it has.
pub fn locate(findings: &mut [Finding], files: &Files) {
    let mut by_file: BTreeMap<String, Vec<(Span, &mut Finding)>> = BTreeMap::new();
    for finding in findings {
        if let Some(edit) = &mut finding.edit
            && let Change::Text { file, replacements } = &edit.change
        {
            edit.preview = files.bytes(file).and_then(|source| preview(source, replacements));
        }
        if let (Some(file), Some(span)) = (&finding.file, &finding.span) {
            by_file.entry(file.clone()).or_default().push((span.clone(), finding));
        }
    }
    for (path, mut findings) in by_file {
        let Some(source) = files.bytes(&path) else { continue };
        findings.sort_unstable_by_key(|(span, _)| span.start);
        let mut cursor = Cursor::new(source);
        for (span, finding) in findings {
            cursor.advance_to(span.start.min(source.len()));
            (finding.line, finding.column) = (Some(cursor.line), Some(cursor.column));
            finding.excerpt = excerpt(source, cursor.offset..span.end.clamp(cursor.offset, source.len()), cursor.line);
        }
    }
}

struct Cursor<'a> {
    source: &'a [u8],
    offset: usize,
    line: u32,
    column: u32,
}

impl<'a> Cursor<'a> {
    fn new(source: &'a [u8]) -> Self {
        let offset = if source.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        Self { source, offset, line: 1, column: 1 }
    }

    fn advance_to(&mut self, target: usize) {
        let (from, target) = (self.offset, target.max(self.offset));
        for found in memchr::memchr2_iter(b'\n', b'\r', &self.source[from..target]) {
            if ends_line(self.source, from + found) {
                (self.offset, self.line, self.column) = (from + found + 1, self.line + 1, 1);
            }
        }
        let chunks = self.source[self.offset..target].utf8_chunks();
        self.column += chunks.map(|chunk| chunk.valid().chars().count() + chunk.invalid().len()).sum::<usize>() as u32;
        self.offset = target;
    }
}

/// As in Python and in editors, a carriage return alone ends a line too.
fn ends_line(source: &[u8], offset: usize) -> bool {
    source[offset] == b'\n' || (source[offset] == b'\r' && source.get(offset + 1) != Some(&b'\n'))
}

/// Where the line of `offset` starts, if that is near.
fn line_start(source: &[u8], offset: usize) -> Option<usize> {
    let earliest = offset.saturating_sub(CONTEXT_BYTES);
    (earliest..offset).rfind(|&at| ends_line(source, at)).map(|at| at + 1).or((earliest == 0).then_some(0))
}

/// The text of the line up to `offset`.
fn before(source: &[u8], offset: usize) -> String {
    match line_start(source, offset) {
        Some(start) => text(source, start..offset),
        None => format!("…{}", text(source, character_start(source, offset - CONTEXT_BYTES)..offset)),
    }
}

/// The text of the line from `offset` on.
fn after(source: &[u8], offset: usize) -> String {
    let latest = source.len().min(offset + CONTEXT_BYTES);
    match memchr::memchr2(b'\n', b'\r', &source[offset..latest]) {
        Some(length) => text(source, offset..offset + length),
        None => clipped(source, offset..source.len(), CONTEXT_BYTES),
    }
}

fn character_start(source: &[u8], offset: usize) -> usize {
    let is_continuation = |at: usize| source.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    (offset.saturating_sub(3)..=offset).rfind(|&at| !is_continuation(at)).unwrap_or(offset)
}

fn clipped(source: &[u8], range: Range<usize>, most: usize) -> String {
    if range.len() <= most {
        return text(source, range);
    }
    text(source, range.start..character_start(source, range.start + most)) + "…"
}

fn text(source: &[u8], range: Range<usize>) -> String {
    let bytes = &source[range];
    String::from_utf8_lossy(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes))
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn excerpt(source: &[u8], span: Span, line: u32) -> Option<Excerpt> {
    let mut excerpt = Excerpt {
        first_line: line,
        before: before(source, span.start),
        marked: clipped(source, span.clone(), MARKED_BYTES),
        after: if span.len() <= MARKED_BYTES { after(source, span.end) } else { String::new() },
    };
    let lines = excerpt.marked.split('\n').take(MARKED_LINES).collect::<Vec<_>>().join("\n");
    if lines.len() < excerpt.marked.len() || lines.ends_with('\n') {
        (excerpt.marked, excerpt.after) = (lines.trim_end_matches('\n').into(), String::new());
    }
    if let Some(start) = line_start(source, span.start).filter(|&start| start > 0) {
        let previous = before(source, start - if source[..start].ends_with(b"\r\n") { 2 } else { 1 });
        if !previous.trim().is_empty() {
            (excerpt.first_line, excerpt.before) = (line - 1, format!("{previous}\n{}", excerpt.before));
        }
    }
    // UTF-16 and binary files have nothing to show.
    [&excerpt.before, &excerpt.marked, &excerpt.after].iter().all(|part| !part.contains('\0')).then_some(excerpt)
}

fn preview(source: &[u8], replacements: &[Replacement]) -> Option<Preview> {
    let mut replacements: Vec<&Replacement> = replacements.iter().collect();
    replacements.sort_by_key(|replacement| replacement.span.start);
    let on_one_line = |a: &&Replacement, b: &&Replacement| {
        let between = source.get(a.span.end..b.span.start);
        between.is_some_and(|between| between.len() <= CONTEXT_BYTES && !between.contains(&b'\n'))
    };
    let mut preview = Preview { removed: Vec::new(), added: Vec::new() };
    for group in replacements.chunk_by(on_one_line).take(PREVIEW_LINES) {
        let mut offset = group[0].span.start;
        let mut old = before(source.get(..offset)?, offset);
        let mut new = old.clone();
        for Replacement { span, text: replacement } in group.iter().take(PREVIEW_LINES) {
            source.get(span.clone())?;
            let between = text(source, offset..span.start);
            old.extend([between.clone(), clipped(source, span.clone(), MARKED_BYTES)]);
            new.extend([between, clipped(replacement.as_bytes(), 0..replacement.len(), MARKED_BYTES)]);
            offset = span.end;
        }
        // Whole lines that come or go leave the next line as it is.
        let is_whole = |text: &str| text.is_empty() || text.ends_with('\n');
        let rest = if is_whole(&old) && is_whole(&new) { String::new() } else { after(source, offset) };
        preview.removed.extend((old + &rest).lines().map(String::from));
        preview.added.extend((new + &rest).lines().map(String::from));
    }
    preview.removed.truncate(PREVIEW_LINES);
    preview.added.truncate(PREVIEW_LINES);
    (preview.removed != preview.added && !preview.removed.iter().any(|line| line.contains('\0'))).then_some(preview)
}
