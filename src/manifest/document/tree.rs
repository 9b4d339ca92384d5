//! Joins statements into tables, by TOML's rules of what may be defined when.

use std::collections::btree_map;

use super::statement::{Body, Header, Statement};
use super::value::{DefinedBy, Entry, Table, Value};
use crate::finding::rules::manifest as rule;
use crate::finding::words::quoted;
use crate::finding::{Finding, Span};
use crate::manifest::{PATH, Spanned};

pub struct Document<'a> {
    pub text: &'a str,
    pub root: Table,
    /// No statement was lost, so what is not in `root` is really missing.
    pub is_complete: bool,
}

type Key = Spanned<String>;

pub fn build<'a>(text: &'a str, statements: Vec<Statement>, findings: &mut Vec<Finding>) -> Document<'a> {
    let mut root = Table::default();
    let mut is_complete = true;
    // `None` below a header that is in error.
    let mut current = Some(&mut root);
    for Statement { lines, body } in statements {
        match body {
            Body::Header(header) => {
                current = open(&mut root, &header).map_err(|key| findings.push(repeated_table(&header, key))).ok();
                is_complete &= current.is_some();
            }
            Body::Pair { path, value } => {
                if let Some(Err(key)) = current.as_mut().map(|table| insert(table, &path, value, lines.clone())) {
                    findings.push(repeated_key(key));
                }
            }
            Body::Broken { is_header } => {
                is_complete = false;
                current = current.filter(|_| !is_header);
            }
        }
        if let Some(table) = &mut current {
            table.end = Some(lines.end);
        }
    }
    Document { text, root, is_complete }
}

/// The error is the part of the header that clashes with something earlier.
fn open<'t, 'k>(mut table: &'t mut Table, header: &'k Header) -> Result<&'t mut Table, &'k Key> {
    for (index, key) in header.path.iter().enumerate() {
        let is_last = index + 1 == header.path.len();
        let adds_to_list = is_last && header.is_list;
        let empty = if adds_to_list { Value::Tables(Vec::new()) } else { Value::Table(Table::default()) };
        let child = child(table, key, empty);
        if is_last && !header.is_list {
            child.span = header.span.clone();
        }
        table = match &mut child.value {
            Value::Tables(items) if adds_to_list || !is_last => {
                if adds_to_list {
                    items.push(Spanned { value: Value::Table(Table::default()), span: header.span.clone() });
                }
                match items.last_mut() {
                    Some(Spanned { value: Value::Table(last), .. }) => last,
                    _ => return Err(key),
                }
            }
            Value::Table(inner) if !adds_to_list && inner.defined_by != DefinedBy::Inline => inner,
            _ => return Err(key),
        };
        if is_last && table.defined_by != DefinedBy::Implied {
            return Err(key);
        }
    }
    table.defined_by = DefinedBy::Header;
    Ok(table)
}

fn insert<'k>(mut table: &mut Table, path: &'k [Key], value: Spanned<Value>, lines: Span) -> Result<(), &'k Key> {
    let Some((last, parents)) = path.split_last() else { return Ok(()) };
    for key in parents {
        table = match &mut child(table, key, Value::Table(Table::default())).value {
            Value::Table(inner) if matches!(inner.defined_by, DefinedBy::Implied | DefinedBy::DottedKey) => inner,
            _ => return Err(key),
        };
        table.defined_by = DefinedBy::DottedKey;
    }
    let btree_map::Entry::Vacant(slot) = table.entries.entry(last.value.clone()) else { return Err(last) };
    slot.insert(Entry { key: last.span.clone(), value, lines: parents.is_empty().then_some(lines) });
    Ok(())
}

fn child<'t>(table: &'t mut Table, key: &Key, empty: Value) -> &'t mut Spanned<Value> {
    let entry = Entry { key: key.span.clone(), value: Spanned { value: empty, span: key.span.clone() }, lines: None };
    &mut table.entries.entry(key.value.clone()).or_insert(entry).value
}

fn repeated_table(header: &Header, key: &Key) -> Finding {
    let message = format!("{} is already defined earlier in the file.", quoted(&key.value));
    let help = "A table is defined once, in one way. Move the lines below this header to the earlier definition.";
    Finding::new(&rule::DEFINED_TWICE, message, help).at(PATH, header.span.clone())
}

fn repeated_key(key: &Key) -> Finding {
    let message = format!("{} is already set in this table.", quoted(&key.value));
    let help = "Keep one of the two. If this starts another setting or switch, put its `[[…]]` header above it.";
    Finding::new(&rule::DEFINED_TWICE, message, help).at(PATH, key.span.clone())
}
