//! Finds Smarter's tables, and sorts every key into the one where it was meant to be.

use super::PATH;
use super::document::{Entry, Table};
use super::reader::{Item, Reader, Section};
use super::wording::{edit, line_end};
use crate::finding::rules::manifest as rule;
use crate::finding::words::{any_of, quoted};
use crate::finding::{Edit, Span, spelling};

struct Schema {
    title: &'static str,
    keys: &'static [&'static str],
    /// Other words that people use for a key.
    synonyms: &'static [(&'static str, &'static str)],
}

const PROJECT: Schema = Schema {
    title: "`[project]`",
    keys: &["name", "version", "description", "authors", "license", "requires-python", "dependencies", "urls"],
    synonyms: &[],
};
const SMARTER: Schema = Schema {
    title: "`[tool.smarter]`",
    keys: &[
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
    synonyms: &[
        ("switch", "switches"),
        ("package-name", "package"),
        ("package_name", "package"),
        ("extension_slug", "slug"),
    ],
};
const SETTING: Schema = Schema {
    title: "This setting",
    keys: &["name", "type", "description", "default", "required", "choices"],
    synonyms: &[("desc", "description"), ("options", "choices"), ("enum", "choices")],
};
const SWITCH: Schema =
    Schema { title: "This switch", keys: &["name", "description", "default"], synonyms: &[("desc", "description")] };

/// Without these, Smarter refuses the manifest wherever else they are written.
const REQUIRED: [&str; 5] = ["name", "version", "slug", "package", "tools"];

impl Schema {
    /// Smarter takes `display_name` for `display-name`.
    fn exact(&self, written: &str) -> Option<&'static str> {
        self.keys.iter().copied().find(|key| *key == written || (key.contains('-') && key.replace('-', "_") == written))
    }

    fn meant(&self, written: &str) -> Option<&'static str> {
        let synonym = self.synonyms.iter().find(|(word, _)| *word == written).map(|(_, key)| *key);
        synonym.or_else(|| spelling::meant(written, self.keys))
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
struct Stray<'a> {
    written: &'a str,
    entry: &'a Entry,
    found_in: &'static Schema,
}

pub fn sort<'a>(reader: &mut Reader<'a>) -> Sections<'a> {
    let mut strays = Vec::new();
    let mut sections = Sections {
        project: main_table(reader, &["project"])
            .map(|(table, span)| section(reader, table, span, &PROJECT, &mut strays)),
        smarter: main_table(reader, &["tool", "smarter"])
            .map(|(table, span)| section(reader, table, span, &SMARTER, &mut strays)),
        ..Sections::default()
    };
    if let Some(smarter) = &sections.smarter {
        sections.settings = listed(reader, smarter, "settings", &SETTING, &mut strays);
        sections.switches = listed(reader, smarter, "switches", &SWITCH, &mut strays);
    }
    for stray in strays {
        let homes = [(&SMARTER, &mut sections.smarter), (&PROJECT, &mut sections.project)];
        match homes.into_iter().find_map(|(schema, home)| Some((schema.exact(stray.written)?, home.as_mut()?))) {
            Some((key, home)) => misplaced(reader, &stray, key, home),
            None if stray.found_in.title == PROJECT.title => {}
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
        _ if !reader.document.is_whole => return,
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
    schema: &'static Schema,
    strays: &mut Vec<Stray<'a>>,
) -> Vec<Section<'a>> {
    let help = format!("Give each one its own `[[tool.smarter.{key}]]` header, with `name = \"…\"` below it.");
    let items: &[Item] = smarter.get(key).and_then(|item| reader.list(item, key, &help)).unwrap_or_default();
    let read = |item: &'a Item| {
        let table = reader.table(item, &format!("Each item of `{key}`"), &help)?;
        Some(section(reader, table, item.span.clone(), schema, strays))
    };
    items.iter().filter_map(read).collect()
}

fn section<'a>(
    reader: &mut Reader,
    table: &'a Table,
    span: Span,
    schema: &'static Schema,
    strays: &mut Vec<Stray<'a>>,
) -> Section<'a> {
    let mut section = Section { title: schema.title, table, span, values: Default::default() };
    let mut others = Vec::new();
    // The order of the keys puts `display-name` before `display_name`, so the first wins, as it does for Smarter.
    for (written, entry) in &table.entries {
        match schema.exact(written).filter(|key| section.get(key).is_none()) {
            Some(key) => drop(section.values.insert(key, &entry.value)),
            None => others.push(Stray { written, entry, found_in: schema }),
        }
    }
    for stray in others {
        match schema.meant(stray.written) {
            Some(key) => misspelt(reader, &stray, key, &mut section),
            None => strays.push(stray),
        }
    }
    section
}

/// Smarter passes over what it does not know in `[project]`, unless that leaves it without a key that it needs.
fn is_passed_over(stray: &Stray, key: &str, home: &Section) -> bool {
    stray.found_in.title == PROJECT.title && (home.get(key).is_some() || !REQUIRED.contains(&key))
}

fn misspelt<'a>(reader: &mut Reader, stray: &Stray<'a>, key: &'static str, section: &mut Section<'a>) {
    let (written, place) = (quoted(stray.written), &stray.entry.key);
    let is_set = section.get(key).is_some();
    if is_passed_over(stray, key, section) {
        if !is_set {
            reader.report(&rule::IGNORED_KEY, place, format!("Smarter ignores {written}."), format!("Write `{key}`."));
        }
    } else if is_set {
        let message = format!("{written} is another spelling of `{key}`, which is already set.");
        reader.report(&rule::UNKNOWN_KEY, place, message, format!("Keep only `{key}`."));
    } else {
        let message = format!("Smarter does not know the key {written}: it should be `{key}`.");
        let edit = Edit::replace(format!("Rename {written} to `{key}`"), PATH, place.clone(), key);
        // A table's name may stand in several headers.
        let stands_once = stray.entry.lines.is_some() || section.table.end.is_none();
        reader.report(&rule::UNKNOWN_KEY, place, message, format!("Write `{key}`, exactly so.")).edit =
            stands_once.then_some(edit);
        section.values.insert(key, &stray.entry.value);
    }
}

fn misplaced<'a>(reader: &mut Reader<'a>, stray: &Stray<'a>, key: &'static str, home: &mut Section<'a>) {
    let (place, title) = (&stray.entry.key, home.title);
    let here = stray.found_in.title.replace("This", "a");
    let advice = format!("A key belongs to the nearest header above it. Move this line to just below {title}.");
    if is_passed_over(stray, key, home) {
        reader.report(
            &rule::IGNORED_KEY,
            place,
            format!("Smarter ignores `{key}` in {here}: it belongs under {title}."),
            advice,
        );
        return;
    }
    let (help, edit) = match home.get(key) {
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
        None => (advice, relocate(reader.document.text, stray.entry, home, key)),
    };
    let message = format!("`{key}` belongs under {title}, but here it is part of {here}.");
    reader.report(&rule::MISPLACED_KEY, place, message, help).edit = edit;
    home.values.entry(key).or_insert(&stray.entry.value);
}

fn relocate(text: &str, entry: &Entry, home: &Section, key: &str) -> Option<Edit> {
    let (lines, end) = (entry.lines.clone()?, home.table.end?);
    let ending = |line: &str| if line.ends_with('\n') { "" } else { line_end(text) };
    let moved = [ending(&text[..end]), &text[lines.clone()], ending(&text[lines.clone()])].concat();
    Some(edit(format!("Move `{key}` to {}", home.title), [(lines, String::new()), (end..end, moved)]))
}

fn unknown(reader: &mut Reader, stray: &Stray) {
    let schema = stray.found_in;
    let message = format!("{} has a key that Smarter does not know: {}.", schema.title, quoted(stray.written));
    let help = match stray.written {
        "name" => {
            "For the name that people see, write `display-name`. A setting needs `[[tool.smarter.settings]]` above it."
                .into()
        }
        "cache_ttl" | "cache-ttl" => "`cache_ttl` is set in Python, on the tool's class. Delete this line.".into(),
        _ => format!("Delete it, or use one of {}.", any_of(schema.keys)),
    };
    reader.report(&rule::UNKNOWN_KEY, &stray.entry.key, message, help);
}
