//! Smarter's three limits, and what takes the space.

use std::collections::BTreeMap;
use std::iter::Sum;

use super::ZipEntry;
use crate::finding::rules::archive as rules;
use crate::finding::words::{count, list, number, quoted};
use crate::finding::{Finding, Rule};
use crate::platform::limits::{ARCHIVE_BYTES, EXPANDED_BYTES, FILE_COUNT};

const MEBIBYTE: u64 = 1 << 20;

/// A larger file is refused from its size alone.
pub const READ_LIMIT_BYTES: u64 = 200 * MEBIBYTE;

/// What some files add to each limit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footprint {
    pub zipped: u64,
    pub expanded: u64,
    pub files: usize,
}

impl Footprint {
    pub fn of_file(zipped: u64, expanded: u64) -> Self {
        Self { zipped, expanded, files: 1 }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            zipped: self.zipped.saturating_add(other.zipped),
            expanded: self.expanded.saturating_add(other.expanded),
            files: self.files + other.files,
        }
    }

    pub fn fits(self) -> bool {
        self.zipped <= ARCHIVE_BYTES && self.expanded <= EXPANDED_BYTES && self.files <= FILE_COUNT
    }
}

impl From<&ZipEntry<'_>> for Footprint {
    fn from(entry: &ZipEntry) -> Self {
        Self::of_file(entry.compressed_size, entry.size)
    }
}

impl Sum for Footprint {
    fn sum<I: Iterator<Item = Self>>(footprints: I) -> Self {
        footprints.fold(Self::default(), Self::plus)
    }
}

/// "812 bytes", "3.4 KiB", "10.0 MiB".
pub fn size_text(bytes: u64) -> String {
    let in_units = |unit: u64, name| format!("{}.{} {name}", number(bytes / unit), bytes % unit * 10 / unit);
    match bytes {
        0..1024 => count(bytes as usize, "byte"),
        1024..MEBIBYTE => in_units(1024, "KiB"),
        _ => in_units(MEBIBYTE, "MiB"),
    }
}

/// A size beside its limit, to the byte where rounding would make them look alike.
fn excess_text(bytes: u64, limit: u64, state: &str) -> String {
    if size_text(bytes) == size_text(limit) {
        format!("{} bytes {state} (the limit is {})", number(bytes), number(limit))
    } else {
        format!("{} {state} (the limit is {} MiB)", size_text(bytes), limit / MEBIBYTE)
    }
}

/// The rule of each limit that is passed, and the figures.
pub fn exceeded_limits(total: Footprint) -> Vec<(&'static Rule, String)> {
    let mut exceeded = Vec::new();
    if total.zipped > ARCHIVE_BYTES {
        exceeded.push((&rules::ARCHIVE_TOO_LARGE, excess_text(total.zipped, ARCHIVE_BYTES, "zipped")));
    }
    if total.expanded > EXPANDED_BYTES {
        exceeded.push((&rules::EXPANDS_TOO_FAR, excess_text(total.expanded, EXPANDED_BYTES, "expanded")));
    }
    if total.files > FILE_COUNT {
        let text = format!("{} (the limit is {})", count(total.files, "file"), number(FILE_COUNT as u64));
        exceeded.push((&rules::TOO_MANY_FILES, text));
    }
    exceeded
}

/// One finding for all the limits that `total` passes. `parts` are the files and folders that make it up.
pub fn limit_finding(total: Footprint, parts: &BTreeMap<&str, Footprint>) -> Option<Finding> {
    let (rules, figures): (Vec<_>, Vec<_>) = exceeded_limits(total).into_iter().unzip();
    let rule = rules.first()?;
    let message = format!("The archive is too large: {}. {}", list(&figures), what_takes_the_space(total, parts));
    Some(Finding::new(rule, message, "Leave out what the tools do not need, or have them fetch it when they run."))
}

/// A sentence that names the largest parts, by the first limit that `total` passes.
pub fn what_takes_the_space(total: Footprint, parts: &BTreeMap<&str, Footprint>) -> String {
    let measure = |footprint: Footprint| match total {
        Footprint { zipped, .. } if zipped > ARCHIVE_BYTES => footprint.zipped,
        Footprint { expanded, .. } if expanded > EXPANDED_BYTES => footprint.expanded,
        _ => footprint.files as u64,
    };
    let describe = |(name, footprint): &(&&str, &Footprint)| {
        let size = if total.zipped > ARCHIVE_BYTES { footprint.zipped } else { footprint.expanded };
        let files = if name.ends_with('/') { format!(" in {}", count(footprint.files, "file")) } else { String::new() };
        format!("{} ({}{files})", quoted(name), size_text(size))
    };
    let mut heavy: Vec<_> = parts.iter().filter(|(_, footprint)| measure(**footprint) >= measure(total) / 20).collect();
    heavy.sort_by_key(|(_, footprint)| std::cmp::Reverse(measure(**footprint)));
    match list(&heavy.iter().take(4).map(describe).collect::<Vec<_>>()) {
        names if names.is_empty() => "No one file or folder stands out.".into(),
        names => format!("Most of it is {names}."),
    }
}

pub fn unread_finding(size: u64) -> Finding {
    Finding::new(
        &rules::ARCHIVE_TOO_LARGE,
        format!("The archive is too large: {}. It was not read.", excess_text(size, ARCHIVE_BYTES, "zipped")),
        "Check the project's folder instead: a release archive holds only the manifest and the package.",
    )
}
