//! Builds a document from the parser's events, and refuses what PyYAML refuses beyond that parser.

use std::collections::BTreeMap;
use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Tag};

use super::scalar::{self, Kind};
use super::{Document, Stored};

#[derive(Debug)]
pub struct Error {
    /// A clause, to follow a colon.
    pub cause: String,
    pub span: Range<usize>,
    /// False where our parser is stricter than PyYAML, which may well read the file.
    pub is_certain: bool,
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

fn error<T>(cause: impl Into<String>, span: Range<usize>) -> Result<T, Error> {
    Err(Error { cause: cause.into(), span, is_certain: true })
}

pub(super) fn parse(text: &str) -> Result<Document, Error> {
    if let Some((at, character)) = text.char_indices().find(|(_, character)| !is_printable(*character)) {
        return error(
            format!("it holds the control character U+{:04X}", character as u32),
            at..at + character.len_utf8(),
        );
    }
    let body = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut loader = Loader { text, cursor: (0, text.len() - body.len()), ..Loader::default() };
    let mut has_started = false;
    for event in Parser::new_from_str(body) {
        let (event, place) = event.map_err(|failure| loader.syntax_error(&failure))?;
        let span = loader.offset(place.start.index())..loader.offset(place.end.index());
        match event {
            Event::DocumentStart(_) if has_started => return error("it holds a second document", span),
            Event::DocumentStart(_) => has_started = true,
            Event::Scalar(value, style, anchor, tag) => {
                loader.refuse_tabs(if style == ScalarStyle::Plain { span.end } else { span.start })?;
                loader.checked = loader.checked.max(span.end);
                if style == ScalarStyle::Plain
                    && loader.is_in_brackets()
                    && (value.contains('?') || value.starts_with(['|', '>', ':']))
                {
                    return error("inside brackets, this text needs quotes", span);
                }
                let kind = if style == ScalarStyle::Plain { scalar::kind(&value) } else { Kind::Text };
                loader.add(
                    Stored {
                        kind: tagged(kind, tag.as_deref(), &span)?,
                        text: value.into(),
                        children: Vec::new(),
                        span,
                    },
                    anchor,
                )?;
            }
            Event::SequenceStart(anchor, tag) => loader.open(Kind::List, anchor, tag.as_deref(), span)?,
            Event::MappingStart(anchor, tag) => loader.open(Kind::Mapping, anchor, tag.as_deref(), span)?,
            Event::SequenceEnd | Event::MappingEnd => drop(loader.open.pop()),
            Event::Alias(anchor) => match loader.anchors.get(&anchor) {
                Some(&index) => loader.attach(index)?,
                None => return error("this alias has no anchor", span),
            },
            _ => {}
        }
    }
    loader.refuse_tabs(text.len())?;
    Ok(Document { nodes: loader.nodes })
}

#[derive(Default)]
struct Loader<'a> {
    text: &'a str,
    nodes: Vec<Stored>,
    /// The lists and mappings that are being filled.
    open: Vec<usize>,
    anchors: BTreeMap<usize, usize>,
    /// The parser counts characters: this is the last place converted, in characters and in bytes.
    cursor: (usize, usize),
    /// How far the text has been searched for tabs.
    checked: usize,
}

impl Loader<'_> {
    fn offset(&mut self, characters: usize) -> usize {
        let (known, at) = self.cursor;
        let bytes = |run: &mut dyn Iterator<Item = char>| {
            run.take(characters.abs_diff(known)).map(char::len_utf8).sum::<usize>()
        };
        let offset = if characters >= known {
            at + bytes(&mut self.text[at..].chars())
        } else {
            at - bytes(&mut self.text[..at].chars().rev())
        };
        self.cursor = (characters, offset);
        offset
    }

    fn syntax_error(&mut self, failure: &ScanError) -> Error {
        let at = self.offset(failure.marker().index());
        let stricter = ["invalid indentation", "comments must be separated", "recursion limit"];
        let is_certain = !stricter.iter().any(|cause| failure.info().contains(cause));
        let cause = if self.text[at..].starts_with("```") {
            "it has a Markdown code fence, copied along with the text"
        } else if self.text.contains(":\u{a0}") {
            "a colon is followed by a no-break space, where an ordinary one belongs"
        } else {
            failure.info()
        };
        Error { cause: cause.into(), span: at..self.text.ceil_char_boundary(at + 1), is_certain }
    }

    /// PyYAML takes a tab only in quotes, a block of text or a comment.
    fn refuse_tabs(&mut self, end: usize) -> Result<(), Error> {
        let mut at = self.checked;
        for line in self.text.get(at..end).unwrap_or_default().split_inclusive(['\n', '\r']) {
            let comment = if line.starts_with('#') { Some(0) } else { line.find(" #") };
            if let Some(tab) = line[..comment.unwrap_or(line.len())].find('\t') {
                return error("it has a tab, where only spaces work", at + tab..at + tab + 1);
            }
            at += line.len();
        }
        Ok(())
    }

    fn is_in_brackets(&self) -> bool {
        self.open.last().is_some_and(|parent| self.text[self.nodes[*parent].span.clone()].starts_with(['[', '{']))
    }

    fn open(&mut self, kind: Kind, anchor: usize, tag: Option<&Tag>, span: Range<usize>) -> Result<(), Error> {
        tagged(kind, tag, &span)?;
        self.add(Stored { kind, text: String::new(), children: Vec::new(), span }, anchor)?;
        self.open.push(self.nodes.len() - 1);
        Ok(())
    }

    fn add(&mut self, node: Stored, anchor: usize) -> Result<(), Error> {
        self.anchors.insert(anchor, self.nodes.len());
        self.nodes.push(node);
        self.attach(self.nodes.len() - 1)
    }

    fn attach(&mut self, index: usize) -> Result<(), Error> {
        let parent = self.open.last().copied();
        let mapping = parent.map(|parent| &self.nodes[parent]).filter(|parent| parent.kind == Kind::Mapping);
        let is_key = mapping.is_some_and(|mapping| mapping.children.len().is_multiple_of(2));
        let key = mapping.and_then(|mapping| mapping.children.last()).filter(|_| !is_key);
        let is_merged = key.is_some_and(|key| self.nodes[*key].kind == Kind::Merge);
        let Stored { kind, text, span, .. } = &self.nodes[index];
        let cause = match kind {
            Kind::List | Kind::Mapping if is_key => {
                "a list or a `{ }` stands where a key belongs; text that starts with `{{` needs quotes"
            }
            Kind::List | Kind::Mapping => "",
            _ if is_merged => "`<<` must be given a mapping",
            Kind::Merge | Kind::Default if !is_key => "this value needs quotes",
            Kind::Date if !scalar::is_real_date(text) => "this looks like a date, but is none; put it in quotes",
            _ => "",
        };
        if !cause.is_empty() {
            return error(cause, span.clone());
        }
        if let Some(parent) = parent {
            self.nodes[parent].children.push(index);
        }
        Ok(())
    }
}

fn tagged(kind: Kind, tag: Option<&Tag>, span: &Range<usize>) -> Result<Kind, Error> {
    let Some(tag) = tag.filter(|tag| !matches!((tag.handle.as_str(), tag.suffix.as_str()), ("", "!") | ("!", "")))
    else {
        return Ok(kind);
    };
    match tag.suffix.as_str() {
        "str" if tag.is_yaml_core_schema() => Ok(Kind::Text),
        "int" | "float" if tag.is_yaml_core_schema() => Ok(Kind::Number),
        "bool" | "null" | "timestamp" | "binary" | "seq" | "map" | "set" | "omap" | "pairs"
            if tag.is_yaml_core_schema() =>
        {
            Ok(kind)
        }
        _ => error("it has a tag that is not standard; text that starts with `!` needs quotes", span.clone()),
    }
}

pub(super) fn is_printable(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | '\u{85}')
        || !(character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'))
}
