//! Finds Smarter's tables, and sorts every key into the one where it was meant to be.

use super::PATH;
use super::document::{Entry, Table};
use super::reader::{Item, Reader, Section};
use super::wording::{edit, line_end};
use crate::finding::rules::manifest as rule;
use crate::finding::words::{any_of, quoted};
use crate::finding::{Edit, Span, spelling};

/// One of the tables that Smarter reads.
#[derive(Clone, Copy, PartialEq)]
pub enum TableKind {
    Project,
    Smarter,
    Setting,
    Switch,
}

/// Without these, Smarter refuses the manifest wherever else they are written.
const REQUIRED: [&str; 5] = ["name", "version", "slug", "package", "tools"];

impl TableKind {
    /// Names the table at the start of a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::Project => "`[project]`",
            Self::Smarter => "`[tool.smarter]`",
            Self::Setting => "This setting",
            Self::Switch => "This switch",
        }
    }

    /// Names the table inside a sentence.
    fn noun(self) -> &'static str {
        match self {
            Self::Project | Self::Smarter => self.title(),
            Self::Setting => "a setting",
            Self::Switch => "a switch",
        }
    }

    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Project => {
                &["name", "version", "description", "authors", "license", "requires-python", "dependencies", "urls"]
            }
            Self::Smarter => &[
                "slug",
                "package",
                "display-name",
                "requires-smarter",
                "tools",
                "lifecycle",
                "timeout",
                "icon",
                "settings",
                "switches",
            ],
            Self::Setting => &["name", "type", "description", "default", "required", "choices"],
            Self::Switch => &["name", "description", "default"],
        }
    }

    /// The key for which people also write this word.
    fn synonym(self, written: &str) -> Option<&'static str> {
        Some(match (self, written) {
            (Self::Smarter, "switch") => "switches",
            (Self::Smarter, "package-name" | "package_name") => "package",
            (Self::Smarter, "extension_slug") => "slug",
            (Self::Setting | Self::Switch, "desc") => "description",
            (Self::Setting, "options" | "enum") => "choices",
            _ => return None,
        })
    }

    /// Smarter takes `display_name` for `display-name`.
    fn exact(self, written: &str) -> Option<&'static str> {
        self.keys()
            .iter()
            .copied()
            .find(|key| *key == written || (key.contains('-') && key.replace('-', "_") == written))
    }

    fn meant(self, written: &str) -> Option<&'static str> {
        self.synonym(written).or_else(|| spelling::meant(written, self.keys()))
    }
}

#[derive(Default)]
pub struct Sections<'a> {
    pub project: Option<Section<'a>>,
    pub smarter: Option<Section<'a>>,
    pub settings: Vec<Section<'a>>,
    pub switches: Vec<Section<'a>>,
}

/// A key that its table does not take.
struct StrayKey<'a> {
    written: &'a str,
    entry: &'a Entry,
    found_in: TableKind,
}

pub fn sort<'a>(reader: &mut Reader<'a>) -> Sections<'a> {
    let mut strays = Vec::new();
    let mut sections = Sections {
        project: main_table(reader, &["project"])
            .map(|(table, span)| section(reader, table, span, TableKind::Project, &mut strays)),
        smarter: main_table(reader, &["tool", "smarter"])
            .map(|(table, span)| section(reader, table, span, TableKind::Smarter, &mut strays)),
        ..Sections::default()
    };
    if let Some(smarter) = &sections.smarter {
        sections.settings = listed(reader, smarter, "settings", TableKind::Setting, &mut strays);
        sections.switches = listed(reader, smarter, "switches", TableKind::Switch, &mut strays);
    }
    for stray in strays {
        let targets = [(TableKind::Smarter, &mut sections.smarter), (TableKind::Project, &mut sections.project)];
        match targets.into_iter().find_map(|(kind, target)| Some((kind.exact(stray.written)?, target.as_mut()?))) {
            Some((key, target)) => misplaced(reader, &stray, key, target),
            None if stray.found_in == TableKind::Project => {}
            None => unknown(reader, &stray),
        }
    }
    sections
}

fn main_table<'a>(reader: &mut Reader<'a>, path: &[&str]) -> Option<(&'a Table, Span)> {
    let name = path.join(".");
    let (mut table, mut span) = (&reader.document.root, 0..0);
    for key in path {
        let Some(item) = table.get(key) else {
            missing_table(reader, &name);
            return None;
        };
        let help = format!("Put the keys below a `[{name}]` header.");
        (table, span) = (reader.table(item, &format!("`{key}`"), &help)?, item.span.clone());
    }
    Some((table, span))
}

fn missing_table(reader: &mut Reader, name: &str) {
    let root = &reader.document.root;
    let has_poetry = root.get("tool").and_then(|tool| tool.value.as_table()?.get("poetry")).is_some();
    let (message, help) = match name {
        _ if !reader.document.is_complete => return,
        "project" if root.entries.is_empty() => (
            format!("`{PATH}` is empty."),
            "It needs `[project]`, with `name` and `version`, and `[tool.smarter]`, with `slug`, `package` and \
             `tools`.",
        ),
        _ if root.entries.is_empty() => return,
        "project" if has_poetry => (
            "There is no `[project]` table, and Smarter does not read `[tool.poetry]`.".into(),
            "Add `[project]`, with `name` and `version`. Poetry 2 reads it too.",
        ),
        "project" => ("There is no `[project]` table.".into(), "Add `[project]`, with `name` and `version` below it."),
        _ => (
            "There is no `[tool.smarter]` table, which is what makes a project an extension.".into(),
            "Add `[tool.smarter]`, with `slug`, `package` and `tools` below it.",
        ),
    };
    reader.report(&rule::MISSING_TABLE, &(0..0), message, help).span = None;
}

fn listed<'a>(
    reader: &mut Reader<'a>,
    smarter: &Section<'a>,
    key: &str,
    kind: TableKind,
    strays: &mut Vec<StrayKey<'a>>,
) -> Vec<Section<'a>> {
    let help = format!("Give each one its own `[[tool.smarter.{key}]]` header, with `name = \"…\"` below it.");
    let items: &[Item] = smarter.get(key).and_then(|item| reader.list(item, key, &help)).unwrap_or_default();
    let read = |item: &'a Item| {
        let table = reader.table(item, &format!("Each item of `{key}`"), &help)?;
        Some(section(reader, table, item.span.clone(), kind, strays))
    };
    items.iter().filter_map(read).collect()
}

fn section<'a>(
    reader: &mut Reader,
    table: &'a Table,
    span: Span,
    kind: TableKind,
    strays: &mut Vec<StrayKey<'a>>,
) -> Section<'a> {
    let mut section = Section { kind, table, span, values: Default::default() };
    let mut others = Vec::new();
    // The order of the keys puts `display-name` before `display_name`, so the first wins, as it does for Smarter.
    for (written, entry) in &table.entries {
        match kind.exact(written).filter(|key| section.get(key).is_none()) {
            Some(key) => drop(section.values.insert(key, &entry.value)),
            None => others.push(StrayKey { written, entry, found_in: kind }),
        }
    }
    for stray in others {
        match kind.meant(stray.written) {
            Some(key) => misspelled(reader, &stray, key, &mut section),
            None => strays.push(stray),
        }
    }
    section
}

/// Smarter ignores what it does not know in `[project]`, unless that leaves it without a key that it needs.
fn is_ignored(stray: &StrayKey, key: &str, target: &Section) -> bool {
    stray.found_in == TableKind::Project && (target.get(key).is_some() || !REQUIRED.contains(&key))
}

fn misspelled<'a>(reader: &mut Reader, stray: &StrayKey<'a>, key: &'static str, section: &mut Section<'a>) {
    let (written, location) = (quoted(stray.written), &stray.entry.key);
    let is_set = section.get(key).is_some();
    if is_ignored(stray, key, section) {
        if !is_set {
            reader.report(
                &rule::IGNORED_KEY,
                location,
                format!("Smarter ignores {written}."),
                format!("Write `{key}`."),
            );
        }
    } else if is_set {
        let message = format!("{written} is another spelling of `{key}`, which is already set.");
        reader.report(&rule::UNKNOWN_KEY, location, message, format!("Keep only `{key}`."));
    } else {
        let message = format!("Smarter does not know the key {written}: it should be `{key}`.");
        let edit = Edit::replace(format!("Rename {written} to `{key}`"), PATH, location.clone(), key);
        // A table's name may stand in several headers.
        let stands_once = stray.entry.lines.is_some() || section.table.end.is_none();
        reader.report(&rule::UNKNOWN_KEY, location, message, format!("Write `{key}`.")).edit =
            stands_once.then_some(edit);
        section.values.insert(key, &stray.entry.value);
    }
}

fn misplaced<'a>(reader: &mut Reader<'a>, stray: &StrayKey<'a>, key: &'static str, target: &mut Section<'a>) {
    let (location, title) = (&stray.entry.key, target.kind.title());
    let here = stray.found_in.noun();
    let advice = format!("A key belongs to the nearest header above it. Move this line to just below {title}.");
    if is_ignored(stray, key, target) {
        reader.report(
            &rule::IGNORED_KEY,
            location,
            format!("Smarter ignores `{key}` in {here}: it belongs under {title}."),
            advice,
        );
        return;
    }
    let (help, edit) = match target.get(key) {
        // Every table has a name and a description of its own.
        Some(_) if matches!(key, "name" | "description") => return unknown(reader, stray),
        Some(set) if reader.raw(set) == reader.raw(&stray.entry.value) => {
            let remove = |lines| Edit::replace(format!("Remove the second `{key}`"), PATH, lines, "");
            (
                format!("{title} already sets it to the same value, so delete this line."),
                stray.entry.lines.clone().map(remove),
            )
        }
        Some(_) => (format!("{title} already sets `{key}`. Change the value there, and delete this line."), None),
        None => (advice, relocate(reader.document.text, stray.entry, target, key)),
    };
    let message = format!("`{key}` belongs under {title}, but here it is part of {here}.");
    reader.report(&rule::MISPLACED_KEY, location, message, help).edit = edit;
    target.values.entry(key).or_insert(&stray.entry.value);
}

fn relocate(text: &str, entry: &Entry, target: &Section, key: &str) -> Option<Edit> {
    let (lines, end) = (entry.lines.clone()?, target.table.end?);
    let ending = |line: &str| if line.ends_with('\n') { "" } else { line_end(text) };
    let moved = [ending(&text[..end]), &text[lines.clone()], ending(&text[lines.clone()])].concat();
    Some(edit(format!("Move `{key}` to {}", target.kind.title()), [(lines, String::new()), (end..end, moved)]))
}

fn unknown(reader: &mut Reader, stray: &StrayKey) {
    let kind = stray.found_in;
    let message = format!("{} has a key that Smarter does not know: {}.", kind.title(), quoted(stray.written));
    let help = match stray.written {
        "name" => {
            "For the name that people see, write `display-name`. A setting needs `[[tool.smarter.settings]]` above it."
                .into()
        }
        "cache_ttl" | "cache-ttl" => "`cache_ttl` is set in Python, on the tool's class. Delete this line.".into(),
        _ => format!("Delete it, or use one of {}.", any_of(kind.keys())),
    };
    reader.report(&rule::UNKNOWN_KEY, &stray.entry.key, message, help);
}
