//! Parses each header and each `key = value` alone.

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::{Token, TokenKind as Kind};

use super::depth::Depth;
use super::split::{self, is_blank, span};
use super::value::{DefinedBy, Entry, Table, Value};
use super::{pasted, strict, syntax};
use crate::finding::{Finding, Span};
use crate::manifest::{PATH, Spanned};

pub struct Statement {
    /// The whole lines, with the line ending.
    pub lines: Span,
    pub body: Body,
}

pub enum Body {
    Header(Header),
    Pair {
        path: Vec<Spanned<String>>,
        value: Spanned<Value>,
    },
    /// Not even its key could be read.
    Broken {
        is_header: bool,
    },
}

pub struct Header {
    pub path: Vec<Spanned<String>>,
    /// `[[doubled]]` brackets.
    pub is_list: bool,
    pub span: Span,
}

/// One statement's text. It is masked: see `pasted`.
pub(super) struct StatementSource<'a> {
    pub original: &'a str,
    pub masked: &'a str,
    pub lines: Span,
    /// The tokens without the blanks and comments at either end.
    pub content: &'a [Token],
}

pub fn parse(original: &str, findings: &mut Vec<Finding>) -> Vec<Statement> {
    let masked = &pasted::mask(original, findings);
    let tokens = toml_parser::Source::new(masked).lex().into_vec();
    let mut statements = Vec::new();
    let (mut above, mut table) = (0, String::new());
    for tokens in split::statements(&tokens) {
        let source = StatementSource::new(original, masked, tokens);
        let top = if above == 0 || source.is_header() { source.first_word() } else { &table };
        let is_in_project = top == "project";
        let body = match Depth::of(source.measured()).problem(if source.is_header() { 0 } else { above }, is_in_project)
        {
            Some(finding) => {
                findings.push(finding.at(PATH, source.original_span(span(&source.content[0]))));
                Some(Body::Broken { is_header: source.is_header() })
            }
            None => source.parse(findings),
        };
        if let Some(Body::Header(header)) = &body {
            (above, table) = (header.path.len(), header.path[0].value.clone());
        }
        statements.extend(body.map(|body| Statement { lines: source.lines, body }));
    }
    statements
}

impl<'a> StatementSource<'a> {
    fn new(original: &'a str, masked: &'a str, tokens: &'a [Token]) -> Self {
        let start = tokens.iter().position(|token| !is_blank(token)).unwrap_or(0);
        let end = tokens.iter().rposition(|token| !is_blank(token)).map_or(0, |last| last + 1);
        Self { original, masked, lines: whole(tokens), content: &tokens[start..end] }
    }

    pub fn is_header(&self) -> bool {
        self.content.first().is_some_and(|token| token.kind() == Kind::LeftSquareBracket)
    }

    /// The tokens of the key: up to the `=`, or inside a header's brackets.
    pub fn key(&self) -> &'a [Token] {
        let start = self.content.iter().take(2).take_while(|token| token.kind() == Kind::LeftSquareBracket).count();
        let mut pieces =
            self.content[start..].split(|token| matches!(token.kind(), Kind::Equals | Kind::RightSquareBracket));
        pieces.next().unwrap_or_default()
    }

    fn measured(&self) -> &'a [Token] {
        let brackets = self.content.iter().filter(|token| split::nesting(token) > 0).count();
        if self.is_header() && brackets <= 2 { self.key() } else { self.content }
    }

    fn first_word(&self) -> &'a str {
        self.key().iter().find(|token| !is_blank(token)).map_or("", |token| self.text(token).trim_matches(['"', '\'']))
    }

    pub fn text(&self, token: &Token) -> &'a str {
        &self.masked[span(token)]
    }

    /// Widens a span of the masked text to whole characters of the original.
    pub fn original_span(&self, span: Span) -> Span {
        self.original.floor_char_boundary(span.start)..self.original.ceil_char_boundary(span.end)
    }

    /// The position in the file of a span that counts from the statement's start.
    pub fn absolute_span(&self, span: Span) -> Span {
        self.original_span(self.lines.start + span.start..self.lines.start + span.end)
    }

    /// `None` for lines that hold only blanks and comments.
    fn parse(&self, findings: &mut Vec<Finding>) -> Option<Body> {
        let text = &self.masked[self.lines.clone()];
        let error = match DeTable::parse(text) {
            Ok(table) => {
                strict::check(self, findings);
                return self.body(table.get_ref(), findings);
            }
            Err(error) => error,
        };
        findings.push(syntax::explain(self, &error));
        if self.content.is_empty() {
            return None;
        }
        // The key may still be readable, and then it is not reported missing as well.
        let key = format!("{}= 0", &self.masked[self.lines.start..whole(self.key()).end.max(self.lines.start)]);
        let body = DeTable::parse(&key).ok().and_then(|table| self.body(table.get_ref(), findings));
        Some(match body {
            Some(Body::Pair { path, .. }) => Body::Pair {
                path,
                value: Spanned { value: Value::Unreadable, span: self.original_span(whole(self.content)) },
            },
            _ => Body::Broken { is_header: self.is_header() },
        })
    }

    /// Unwraps the chain of tables that a dotted key made.
    fn body(&self, table: &DeTable, findings: &mut Vec<Finding>) -> Option<Body> {
        let (mut key, mut value) = table.iter().next()?;
        let mut path = Vec::new();
        for _ in self.key().iter().filter(|token| token.kind() == Kind::Dot) {
            path.push(Spanned { value: key.get_ref().to_string(), span: self.absolute_span(key.span()) });
            (key, value) = value.get_ref().as_table()?.iter().next()?;
        }
        path.push(Spanned { value: key.get_ref().to_string(), span: self.absolute_span(key.span()) });
        Some(if self.is_header() {
            Body::Header(Header {
                path,
                is_list: value.get_ref().is_array(),
                span: self.original_span(whole(self.content)),
            })
        } else {
            Body::Pair { path, value: self.value(value, findings) }
        })
    }

    fn value(&self, parsed: &toml::Spanned<DeValue>, findings: &mut Vec<Finding>) -> Spanned<Value> {
        let span = self.absolute_span(parsed.span());
        findings.extend(strict::scalar(parsed.get_ref(), &self.original[span.clone()], span.clone()));
        let value = match parsed.get_ref() {
            // Python turns the file's CRLF into LF before it parses.
            DeValue::String(text) if self.original[span.clone()].contains("\r\n") => {
                Value::Text(text.replace("\r\n", "\n"))
            }
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(integer) => Value::Integer { digits: integer.as_str().into(), radix: integer.radix() },
            DeValue::Float(float) => float.as_str().parse().map_or(Value::Unreadable, Value::Float),
            DeValue::Boolean(boolean) => Value::Boolean(*boolean),
            DeValue::Datetime(_) => Value::DateTime,
            DeValue::Array(items) => Value::List(items.iter().map(|item| self.value(item, findings)).collect()),
            DeValue::Table(entries) => {
                let mut table = Table { defined_by: DefinedBy::Inline, ..Table::default() };
                for (key, value) in entries {
                    let entry =
                        Entry { key: self.absolute_span(key.span()), value: self.value(value, findings), lines: None };
                    table.entries.insert(key.get_ref().to_string(), entry);
                }
                Value::Table(table)
            }
        };
        Spanned { value, span }
    }
}

/// From the first token's start to the last one's end.
pub(super) fn whole(tokens: &[Token]) -> Span {
    tokens.first().map_or(0, |first| span(first).start)..tokens.last().map_or(0, |last| span(last).end)
}
