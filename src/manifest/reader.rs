//! Reads values of an expected type, and reports those of another.

use std::collections::BTreeMap;

use super::document::{Document, Table, Value};
use super::keys::TableKind;
use super::{PATH, Spanned, convert};
use crate::finding::rules::manifest as rule;
use crate::finding::words::quoted;
use crate::finding::{Edit, Finding, Rule, Span};
use crate::platform::text::toml_string;

pub type Item = Spanned<Value>;

/// A table's values under the keys that were meant, wherever and however those were written.
pub struct Section<'a> {
    pub kind: TableKind,
    pub table: &'a Table,
    pub span: Span,
    pub values: BTreeMap<&'static str, &'a Item>,
}

impl<'a> Section<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Item> {
        self.values.get(key).copied()
    }
}

pub struct Reader<'a> {
    pub document: &'a Document<'a>,
    findings: &'a mut Vec<Finding>,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document<'a>, findings: &'a mut Vec<Finding>) -> Self {
        Self { document, findings }
    }

    pub fn report(
        &mut self,
        rule: &Rule,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> &mut Finding {
        self.findings.push_mut(Finding::new(rule, message, help).at(PATH, span.clone()))
    }

    /// The value as the file spells it.
    pub fn raw(&self, item: &Item) -> &'a str {
        &self.document.text[item.span.clone()]
    }

    /// An edit that puts other text in the place of a value, between the same kind of quotes.
    pub fn replace_text(&self, span: &Span, meant: &str) -> Edit {
        let is_literal = self.document.text[span.clone()].starts_with('\'') && !meant.contains(['\'', '\n']);
        let text = if is_literal { format!("'{meant}'") } else { toml_string(meant) };
        Edit::replace(format!("Write {}", quoted(meant)), PATH, span.clone(), text)
    }

    /// `example` is a whole line that sets the key.
    pub fn required(&mut self, section: &Section<'a>, key: &str, example: &str) -> Option<&'a Item> {
        let item = section.get(key);
        if item.is_none() && self.document.is_complete {
            let message = format!("{} has no `{key}`.", section.kind.title());
            self.report(&rule::MISSING_KEY, &section.span, message, format!("Add a line such as `{example}`."));
        }
        item
    }

    /// `subject` starts the message, as in "`timeout`" or "Each tool".
    pub fn wrong_type(&mut self, item: &Item, subject: &str, wanted: &str, help: &str) -> Option<&mut Finding> {
        if matches!(item.value, Value::Unreadable) {
            return None;
        }
        let message = format!("{subject} must be {wanted}, but this is {}.", item.value.kind());
        Some(self.report(&rule::WRONG_TYPE, &item.span, message, help))
    }

    pub fn text(&mut self, item: &Item, subject: &str) -> Option<Spanned<String>> {
        match &item.value {
            Value::Text(text) => return Some(Spanned { value: text.clone(), span: item.span.clone() }),
            Value::Integer { .. } | Value::Float(_) | Value::DateTime => {
                let edit = Edit::replace("Put it in quotes", PATH, item.span.clone(), toml_string(self.raw(item)));
                let help = format!("Put it in quotes: {}.", quoted(&toml_string(self.raw(item))));
                self.wrong_type(item, subject, "text", &help)?.edit = Some(edit);
            }
            _ => drop(self.wrong_type(item, subject, "text", "Write one piece of text, in quotes.")),
        }
        None
    }

    pub fn optional_text(&mut self, section: &Section, key: &str) -> Option<Spanned<String>> {
        self.text(section.get(key)?, &format!("`{key}`"))
    }

    pub fn required_text(&mut self, section: &Section<'a>, key: &str, example: &str) -> Option<Spanned<String>> {
        let item = self.required(section, key, example)?;
        self.text(item, &format!("`{key}`"))
    }

    pub fn list(&mut self, item: &'a Item, key: &str, help: &str) -> Option<&'a [Item]> {
        if let Value::List(items) | Value::Tables(items) = &item.value {
            return Some(items);
        }
        self.wrong_type(item, &format!("`{key}`"), "a list", help);
        None
    }

    /// The texts of a list. One text without brackets is reported, and read as a list of one.
    pub fn texts(&mut self, item: &'a Item, key: &str, example: &str) -> Vec<Spanned<String>> {
        let help = format!("Write it like `{key} = {example}`.");
        let subject = format!("Each item of `{key}`");
        if matches!(&item.value, Value::Text(text) if !text.is_empty() && !text.contains([',', ' '])) {
            let edit = Edit::replace("Put it in `[ ]`", PATH, item.span.clone(), format!("[{}]", self.raw(item)));
            if let Some(finding) = self.wrong_type(item, &format!("`{key}`"), "a list", &help) {
                finding.edit = Some(edit);
            }
            return self.text(item, &subject).into_iter().collect();
        }
        self.list(item, key, &help).unwrap_or_default().iter().filter_map(|item| self.text(item, &subject)).collect()
    }

    pub fn table(&mut self, item: &'a Item, subject: &str, help: &str) -> Option<&'a Table> {
        let table = item.value.as_table();
        if table.is_none() {
            self.wrong_type(item, subject, "a table", help);
        }
        table
    }

    /// False when it is absent.
    pub fn flag(&mut self, section: &Section, key: &str) -> bool {
        let Some(item) = section.get(key).filter(|item| !matches!(item.value, Value::Unreadable)) else { return false };
        let flag = convert::lax_boolean(&item.value);
        match flag {
            Some(_) if matches!(item.value, Value::Boolean(_)) => {}
            Some(flag) => self.odd(item, key, &flag.to_string()),
            None => {
                let message = format!("`{key}` must be `true` or `false`, not {}.", quoted(self.raw(item)));
                self.report(&rule::WRONG_TYPE, &item.span, message, "Write `true` or `false`, without quotes.");
            }
        }
        flag.unwrap_or(false)
    }

    pub fn too_long(&mut self, span: &Span, subject: &str, limit: usize) {
        let message = format!("{subject} is longer than the {limit} characters that Smarter's database stores.");
        self.report(&rule::TOO_LONG_TO_STORE, span, message, "Shorten it.");
    }

    /// Advises on a value that Smarter converts to `plain`.
    pub fn odd(&mut self, item: &Item, key: &str, plain: &str) {
        let message = format!("Smarter reads {} as {}.", quoted(&format!("{key} = {}", self.raw(item))), quoted(plain));
        self.report(
            &rule::ODD_VALUE,
            &item.span,
            message,
            format!("If that is what you mean, write {}.", quoted(plain)),
        );
    }
}
