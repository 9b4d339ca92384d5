//! Corrects the headers of Smarter's tables, so that a mistake in one is reported once and its keys are still checked.

use std::collections::BTreeMap;

use super::PATH;
use super::document::{Body, Header, Statement};
use super::wording::edit;
use crate::finding::rules::manifest as rule;
use crate::finding::words::quoted;
use crate::finding::{Finding, Span, spelling};

struct Known {
    path: &'static [&'static str],
    is_list: bool,
}

const PROJECT: Known = Known { path: &["project"], is_list: false };
const SMARTER: Known = Known { path: &["tool", "smarter"], is_list: false };
const KNOWN: [Known; 5] = [
    PROJECT,
    SMARTER,
    Known { path: &["tool", "smarter", "settings"], is_list: true },
    Known { path: &["tool", "smarter", "switches"], is_list: true },
    Known { path: &["project", "authors"], is_list: true },
];

impl Known {
    fn header(&self) -> String {
        let name = self.path.join(".");
        if self.is_list { format!("[[{name}]]") } else { format!("[{name}]") }
    }

    /// Whether the header names this table, perhaps misspelled or without `tool.`.
    fn is_meant_by(&self, written: &[&str]) -> bool {
        let is_near = |(written, part): (&&str, &&str)| {
            spelling::meant(written, &[part]).is_some() || (*written, *part) == ("switch", "switches")
        };
        let paths = [Some(self.path), self.path.strip_prefix(&["tool"])];
        paths.into_iter().flatten().any(|path| path.len() == written.len() && written.iter().zip(path).all(is_near))
    }
}

/// The headers that share one mistake.
struct HeaderMistake {
    finding: Finding,
    summary: String,
    changes: Vec<(Span, String)>,
}

pub fn correct_headers(statements: &mut [Statement], findings: &mut Vec<Finding>) {
    let has_project = sets(statements, &["project", "name"]);
    let has_smarter = sets(statements, &["tool", "smarter", "slug"]);
    let mut mistakes: BTreeMap<String, HeaderMistake> = BTreeMap::new();
    for index in 0..statements.len() {
        let has_name = section_has_name(&statements[index + 1..]);
        let Body::Header(header) = &mut statements[index].body else { continue };
        let written: Vec<&str> = header.path.iter().map(|part| part.value.as_str()).collect();
        let Some(known) = KNOWN.iter().find(|known| known.is_meant_by(&written)) else { continue };
        let is_misspelled = written != known.path;
        // Without a `name`, `[tool.smarter.settings]` is a table of values, and doubled brackets would not fix it.
        if !is_misspelled && (header.is_list == known.is_list || (known.is_list && !has_name)) {
            continue;
        }
        // Smarter ignores a table that it does not know, unless that leaves it without one that it needs.
        let is_ignored = match known.path[0] {
            "project" => has_project || known.is_list,
            _ => has_smarter && !written.starts_with(SMARTER.path),
        };
        if is_misspelled && is_ignored {
            findings.extend(known.is_list.then(|| ignored(header, &written, known)));
            continue;
        }
        let wrong_part =
            written.iter().find(|part| !known.path.contains(part)).or(written.first().filter(|_| is_misspelled));
        let cause = wrong_part.map_or_else(|| known.header(), |part| (*part).into());
        let mistake = mistakes.entry(cause).or_insert_with(|| mistake(header, &written, known));
        mistake.changes.push((header.span.clone(), known.header()));
        header.is_list = known.is_list;
        header.path.resize(known.path.len(), header.path[0].clone());
        header.path.iter_mut().zip(known.path).for_each(|(part, meant)| part.value = (*meant).into());
    }
    findings.extend(
        mistakes.into_values().map(|mistake| mistake.finding.with_edit(edit(mistake.summary, mistake.changes))),
    );
}

/// Whether some `key = value` sets this path, or an inline table on the way to it.
fn sets(statements: &[Statement], wanted: &[&str]) -> bool {
    let mut table = &[][..];
    statements.iter().any(|statement| match &statement.body {
        Body::Header(header) => {
            table = &header.path;
            false
        }
        Body::Pair { path, .. } => table.iter().chain(path).zip(wanted).all(|(part, wanted)| part.value == *wanted),
        Body::Broken { .. } => false,
    })
}

fn section_has_name(following: &[Statement]) -> bool {
    const MOST_KEYS: usize = 12;
    let mut keys = following.iter().take(MOST_KEYS).map_while(|statement| match &statement.body {
        Body::Pair { path, .. } => path.first(),
        _ => None,
    });
    keys.any(|key| key.value == "name")
}

fn shown(header: &Header, written: &[&str]) -> String {
    let name = written.join(".");
    quoted(&if header.is_list { format!("[[{name}]]") } else { format!("[{name}]") })
}

fn mistake(header: &Header, written: &[&str], known: &Known) -> HeaderMistake {
    let (shown, meant) = (shown(header, written), known.header());
    let finding = if written != known.path {
        Finding::new(&rule::MISSPELLED_TABLE, format!("{shown} should be `{meant}`."), format!("Write `{meant}`."))
    } else if known.is_list {
        let help = format!("Write `{meant}` above each one: double brackets add an item to a list.");
        Finding::new(&rule::WRONG_BRACKETS, format!("{shown} needs double brackets."), help)
    } else {
        let help = format!("Write `{meant}`: double brackets make a list of tables.");
        Finding::new(&rule::WRONG_BRACKETS, format!("{shown} needs single brackets."), help)
    };
    HeaderMistake {
        finding: finding.at(PATH, header.span.clone()),
        summary: format!("Write `{meant}`"),
        changes: Vec::new(),
    }
}

fn ignored(header: &Header, written: &[&str], known: &Known) -> Finding {
    let message = format!("Smarter ignores {}.", shown(header, written));
    Finding::new(&rule::IGNORED_KEY, message, format!("Write `{}`.", known.header())).at(PATH, header.span.clone())
}
