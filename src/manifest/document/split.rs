//! Cuts a file into statements: each a header or a `key = value`, with its comment and line ending.

use toml_parser::lexer::{Token, TokenKind as Kind};

use crate::finding::Span;

pub fn span(token: &Token) -> Span {
    token.span().start()..token.span().end()
}

pub fn is_blank(token: &Token) -> bool {
    matches!(token.kind(), Kind::Whitespace | Kind::Comment | Kind::Newline | Kind::Eof)
}

/// How a token changes the number of open brackets.
pub fn nesting(token: &Token) -> isize {
    match token.kind() {
        Kind::LeftSquareBracket | Kind::LeftCurlyBracket => 1,
        Kind::RightSquareBracket | Kind::RightCurlyBracket => -1,
        _ => 0,
    }
}

pub fn statements(tokens: &[Token]) -> Vec<&[Token]> {
    let lines: Vec<_> = tokens.split_inclusive(|token| token.kind() == Kind::Newline).collect();
    let closing = closing_lines(&lines);
    let mut statements = Vec::new();
    let (mut rest, mut first) = (tokens, 0);
    while first < lines.len() {
        // A bracket that is never closed affects only the lines before the next statement.
        let next = closing[first].map_or_else(
            || (first + 1..lines.len()).find(|&line| starts_statement(lines[line])).unwrap_or(lines.len()),
            |last| last + 1,
        );
        let (statement, after) = rest.split_at(lines[first..next].iter().map(|line| line.len()).sum());
        statements.push(statement);
        (rest, first) = (after, next);
    }
    statements
}

/// For each line, the first one at whose end all the brackets opened since are closed.
fn closing_lines(lines: &[&[Token]]) -> Vec<Option<usize>> {
    let mut closing = vec![None; lines.len()];
    let mut open: Vec<(usize, isize)> = Vec::new();
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate() {
        open.push((index, depth));
        depth += line.iter().map(nesting).sum::<isize>();
        while let Some((first, _)) = open.pop_if(|(_, before)| depth <= *before) {
            closing[first] = Some(index);
        }
    }
    closing
}

fn starts_statement(line: &[Token]) -> bool {
    let mut kinds = line.iter().filter(|token| !is_blank(token)).map(Token::kind);
    match kinds.next() {
        Some(Kind::LeftSquareBracket) => kinds.find(|kind| *kind != Kind::LeftSquareBracket) == Some(Kind::Atom),
        Some(Kind::Atom) => kinds.any(|kind| kind == Kind::Equals),
        _ => false,
    }
}
