//! One Python file: its text, its syntax tree, and whether CPython would compile it.

mod decode;
mod mistakes;
mod nesting;
mod outline;
mod outliner;
mod syntax;

use ruff_python_ast::{Expr, Stmt, Suite};
use ruff_text_size::{Ranged, TextRange};

use crate::finding::{Finding, Rule, Span};
use crate::python::limits::MESSAGE_BYTES;

pub use outline::{Locals, Outline, mentions};
pub use syntax::{compile, parse, parse_annotation};

pub struct Source<'a> {
    pub path: &'a str,
    text: decode::Text<'a>,
    pub body: Suite,
    /// Syntax that the platform's Python reads and an older one does not, with the parser's explanation.
    pub newer_syntax: Vec<(TextRange, String)>,
}

impl Source<'_> {
    pub fn text(&self) -> &str {
        &self.text.content
    }

    /// The bytes of a node in the file as it is stored.
    pub fn span(&self, range: TextRange) -> Span {
        self.text.stored_span(range)
    }
}

/// A place in a file.
#[derive(Clone, Copy)]
pub enum Site<'a> {
    Code(&'a Source<'a>, TextRange),
    /// A string whose content is being read as code.
    Quoted(&'a Source<'a>, TextRange),
    Manifest(&'a Span),
}

impl<'a> Site<'a> {
    /// Another place in the same file.
    pub fn with(self, node: impl Ranged) -> Self {
        match self {
            Self::Code(source, _) => Self::Code(source, node.range()),
            Self::Quoted(..) | Self::Manifest(_) => self,
        }
    }

    /// The same place, which `with` no longer moves.
    pub fn pinned(self) -> Self {
        if let Self::Code(source, range) = self { Self::Quoted(source, range) } else { self }
    }

    /// The file, and the bytes in it as it is stored.
    pub fn location(self) -> (&'a str, Span) {
        match self {
            Self::Code(source, range) | Self::Quoted(source, range) => (source.path, source.text.stored_span(range)),
            Self::Manifest(span) => (crate::manifest::PATH, span.clone()),
        }
    }

    pub fn finding(self, rule: &Rule, message: impl Into<String>, help: impl Into<String>) -> Finding {
        let (file, span) = self.location();
        // A name in the code can be as long as the file.
        let cut = |text: String| {
            if text.len() > MESSAGE_BYTES {
                format!("{}…", &text[..text.floor_char_boundary(MESSAGE_BYTES)])
            } else {
                text
            }
        };
        Finding::new(rule, cut(message.into()), cut(help.into())).at(file, span)
    }
}

/// The string that a statement consists of, if that is all it is.
pub fn bare_string(statement: &Stmt) -> Option<&str> {
    match statement.as_expr_stmt()?.value.as_ref() {
        Expr::StringLiteral(literal) => Some(literal.value.to_str()),
        _ => None,
    }
}

/// The `c` of `a.b.c`, or of `c`.
pub fn last_name(expression: &Expr) -> Option<&str> {
    expression.as_attribute_expr().map(|it| it.attr.as_str()).or(expression.as_name_expr().map(|it| it.id.as_str()))
}
