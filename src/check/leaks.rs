//! Reports the credentials in a project, and keeps their values out of the rest of the report.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::Report;
use crate::capabilities::Capability;
use crate::credentials::{self, Credential};
use crate::files::{File, Files};
use crate::finding::rules::assets::SECRET_SHIPPED;
use crate::finding::words::quoted;
use crate::finding::{Change, Finding, Span};
use crate::manifest::{self, SettingType};
use crate::threads;

/// In a comment, this says that what its line holds may be published.
const ALLOW: &str = "toolsmith: allow secret";
const HIDDEN: &str = "[hidden]";

const FINDINGS_PER_FILE: usize = 10;
/// An excerpt or a preview reaches no further than this from its finding.
const SHOWN_BYTES: usize = 512;
/// A message may quote a part of a value, so values are known by their pieces. A shorter value is one piece.
const PIECE_BYTES: usize = 8;
const SHORTEST_VALUE: usize = 4;
const MOST_PIECES: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Leaks {
    /// The spans of values that are never shown, by file and in order.
    spans: BTreeMap<String, Vec<Span>>,
    pieces: FxHashSet<u64>,
}

impl Leaks {
    /// `links` gives the file that a path stands for, if it is a link.
    pub(super) fn find(files: &Files, links: &BTreeMap<String, String>) -> (Self, Vec<Finding>) {
        let (manifest, _) = manifest::read(&without_utf16_zeros(files.bytes(manifest::PATH).unwrap_or_default()));
        let secrets = manifest.settings.iter().filter(|setting| setting.kind == SettingType::Secret);
        let declared: Vec<&str> = secrets.map(|setting| setting.name.value.as_str()).collect();
        let (mut leaks, mut findings) = (Self::default(), Vec::new());
        let files = Vec::from_iter(files.iter());
        let search = |&(path, file): &(&str, &File)| {
            let (text, names) =
                (without_utf16_zeros(&file.contents), [Some(path), links.get(path).map(String::as_str)]);
            Vec::from_iter(names.into_iter().flatten().flat_map(|name| credentials::find(name, &text, &declared)))
        };
        let bytes = files.iter().map(|(_, file)| file.contents.len() as u64).sum();
        for (&(path, file), mut found) in files.iter().zip(threads::map(&files, bytes, || search, &mut || ())) {
            let mut unreported = Vec::new();
            if path == manifest::PATH {
                found.extend(manifest.exposed_defaults.iter().map(|it| Credential::named(&it.value, it.span.clone())));
                unreported.clone_from(&manifest.secret_defaults);
            }
            if found.is_empty() && unreported.is_empty() {
                continue;
            }
            let text = without_utf16_zeros(&file.contents);
            let mut spans: Vec<Span> = found.iter().map(|it| it.span.clone()).chain(unreported).collect();
            spans.iter().for_each(|span| leaks.learn(&text[span.clone()]));
            spans.sort_by_key(|span| span.start);
            let is_utf16 = matches!(text, Cow::Owned(_));
            leaks.spans.insert(path.into(), if is_utf16 { Vec::from([0..file.contents.len(); 1]) } else { spans });

            for Credential { span, what } in worth_reporting(found, &text) {
                let finding = finding(&what, links.get(path)).in_file(path);
                let line = Some(memchr::memchr_iter(b'\n', &text[..span.start]).count() as u32 + 1);
                findings.push(if is_utf16 { Finding { line, ..finding } } else { finding.at(path, span) });
            }
        }
        (leaks, findings)
    }

    fn learn(&mut self, value: &[u8]) {
        let value = value.trim_ascii();
        let value = match value {
            [b'"' | b'\'', inner @ .., b'"' | b'\''] => inner,
            _ => value,
        };
        if value.len() >= SHORTEST_VALUE {
            let room = MOST_PIECES.saturating_sub(self.pieces.len());
            self.pieces.extend(value.windows(PIECE_BYTES.min(value.len())).take(room).map(piece));
        }
    }

    /// Takes away each excerpt and fix that would show a value, and hides the values in all other text.
    pub(super) fn conceal(&self, report: &mut Report, files: &Files) {
        if self.spans.is_empty() {
            return;
        }
        for finding in &mut report.findings {
            self.conceal_in_finding(finding, files);
        }
        for tool in report.tools.iter_mut().flatten() {
            tool.description.iter_mut().for_each(|text| self.hide(text));
            tool.parameters.iter_mut().for_each(|schema| self.hide_in_json(schema));
        }
        if let Some(extension) = &mut report.extension {
            extension.docstring.iter_mut().chain(&mut extension.display_name).for_each(|text| self.hide(text));
        }
    }

    pub(super) fn conceal_in_capabilities(&self, capabilities: &mut [Capability]) {
        capabilities.iter_mut().for_each(|capability| self.hide(&mut capability.detail));
    }

    fn conceal_in_finding(&self, finding: &mut Finding, files: &Files) {
        let is_near = |path: &str, span: &Span| {
            self.spans.get(path).zip(files.bytes(path)).is_some_and(|(spans, source)| is_near(source, span, spans))
        };
        let is_beside_value =
            finding.file.as_ref().zip(finding.span.as_ref()).is_some_and(|(file, span)| is_near(file, span));
        finding.excerpt.take_if(|it| is_beside_value || self.shows(&[&*it.before, &it.marked, &it.after].concat()));
        // A fix cannot be masked, since its text goes into the file.
        finding.edit.take_if(|edit| match &edit.change {
            Change::Text { file, replacements } => replacements.iter().any(|replacement| {
                let touches =
                    |secret: &Span| secret.start < replacement.span.end && replacement.span.start < secret.end;
                self.shows(&replacement.text) || self.spans.get(file).is_some_and(|spans| spans.iter().any(touches))
            }),
            Change::Rename { .. } | Change::Repack => false,
        });
        if let Some(edit) = &mut finding.edit {
            let is_beside_value = matches!(&edit.change, Change::Text { file, replacements }
                if replacements.iter().any(|replacement| is_near(file, &replacement.span)));
            edit.preview
                .take_if(|it| is_beside_value || it.removed.iter().chain(&it.added).any(|line| self.shows(line)));
            self.hide(&mut edit.summary);
        }
        self.hide(&mut finding.message);
        self.hide(&mut finding.help);
    }

    /// Whether each byte of the text is part of a value.
    fn secret_bytes(&self, text: &str) -> Vec<bool> {
        let mut is_secret = vec![false; text.len()];
        for length in SHORTEST_VALUE..=PIECE_BYTES {
            for (start, bytes) in text.as_bytes().windows(length).enumerate() {
                if self.pieces.contains(&piece(bytes)) {
                    is_secret[start..start + length].fill(true);
                }
            }
        }
        is_secret
    }

    fn shows(&self, text: &str) -> bool {
        self.secret_bytes(text).contains(&true)
    }

    fn hide(&self, text: &mut String) {
        let is_secret = self.secret_bytes(text);
        let mut shown = String::new();
        for (at, character) in text.char_indices() {
            if !is_secret[at] {
                shown.push(character);
            } else if !shown.ends_with(HIDDEN) {
                shown.push_str(HIDDEN);
            }
        }
        *text = shown;
    }

    fn hide_in_json(&self, json: &mut Json) {
        match json {
            Json::String(text) => self.hide(text),
            Json::Array(items) => items.iter_mut().for_each(|item| self.hide_in_json(item)),
            Json::Object(members) => members.values_mut().for_each(|member| self.hide_in_json(member)),
            _ => {}
        }
    }
}

fn piece(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte))
}

/// A credential is ASCII, which UTF-16 only spreads out with zero bytes.
fn without_utf16_zeros(contents: &[u8]) -> Cow<'_, [u8]> {
    let wide = match contents {
        [0xff, 0xfe, rest @ ..] | [0xfe, 0xff, rest @ ..] => rest,
        [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] => contents,
        _ => return contents.into(),
    };
    wide.iter().copied().filter(|&byte| byte != 0).collect()
}

/// Each credential once, under its first description, unless its line allows it.
fn worth_reporting(mut found: Vec<Credential>, text: &[u8]) -> Vec<Credential> {
    found.sort_by_key(|credential| credential.span.start);
    found.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    found.retain(|Credential { span, .. }| {
        let rest = &text[span.end..text.len().min(span.end + SHOWN_BYTES)];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        memchr::memmem::find(line, ALLOW.as_bytes()).is_none()
    });
    found.truncate(FINDINGS_PER_FILE);
    found
}

fn finding(what: &str, link: Option<&String>) -> Finding {
    let through = link.map_or_else(String::new, |target| format!(", through a link to {}", quoted(target)));
    Finding::new(
        &SECRET_SHIPPED,
        format!("{what} is in the archive{through}, where anyone can read it."),
        format!(
            "Remove it, and declare a setting of type `secret` instead. If it was ever shared or committed, revoke \
             it. If it is meant to be public, end its line with the comment `{ALLOW}`, or ignore this rule."
        ),
    )
}

/// Whether a value is on a line of `span`, or on the one before it, which an excerpt shows too.
fn is_near(source: &[u8], span: &Span, spans: &[Span]) -> bool {
    let line_breaks = |from: usize, to: usize| {
        let between = source.get(from..to).unwrap_or_default();
        if between.len() > SHOWN_BYTES { usize::MAX } else { memchr::memchr_iter(b'\n', between).count() }
    };
    let (before, after) = spans.split_at(spans.partition_point(|secret| secret.start < span.start));
    // The nearest few, since a long value may have shorter ones inside it.
    before.iter().rev().take(4).any(|secret| line_breaks(secret.end, span.start) <= 1)
        || after.first().is_some_and(|secret| line_breaks(span.end, secret.start) == 0)
}
