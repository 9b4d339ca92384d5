//! Measures how deep and large a syntax tree would be, with the lexer alone: parsing, walking and dropping all recurse.

use ruff_python_ast::token::TokenKind as Token;
use ruff_python_parser::{Mode, lexer};

use crate::python::limits;

const CPYTHON_BRACKETS: usize = 200;
const CPYTHON_INDENTS: usize = 99;

pub enum Excess {
    Brackets,
    Indents,
    /// CPython may take it, but the reader does not.
    Ours,
    Tokens,
}

/// What has been seen inside one pair of brackets, or outside all of them.
#[derive(Default)]
struct Group {
    /// Since the last comma: the operators, and the deepest brackets that were closed.
    operators: usize,
    inner: usize,
    /// The depth of the deepest item before that comma.
    deepest: usize,
    /// Lambdas whose parameters are being read, where a comma ends no item.
    lambdas: usize,
}

impl Group {
    fn depth(&self) -> usize {
        self.deepest.max(self.operators + self.inner)
    }

    fn end_item(&mut self) {
        *self = Self { deepest: self.depth(), ..Self::default() };
    }
}

/// Adds the tokens of the text to `tokens`.
pub fn excess(text: &str, tokens: &mut usize) -> Option<Excess> {
    let mut lexer = lexer::lex(text, Mode::Module);
    let (mut group, mut outer, mut indents) = (Group::default(), Vec::<Group>::new(), 0_usize);
    // The operators of the groups in `outer`.
    let mut above = 0;
    loop {
        let token = lexer.next_token();
        *tokens += 1;
        match token {
            _ if *tokens > limits::TOKENS => return Some(Excess::Tokens),
            Token::EndOfFile => break,
            Token::Name | Token::Int | Token::Float | Token::String | Token::True | Token::False | Token::None => {
                continue;
            }
            Token::Comment | Token::NonLogicalNewline | Token::FStringMiddle | Token::TStringMiddle => continue,
            Token::Indent if indents == CPYTHON_INDENTS => return Some(Excess::Indents),
            Token::Indent => indents += 1,
            Token::Dedent => indents = indents.saturating_sub(1),
            Token::Newline => (group, above, outer) = (Group::default(), 0, Vec::new()),
            Token::Lpar | Token::Lsqb | Token::Lbrace if outer.len() == CPYTHON_BRACKETS => {
                return Some(Excess::Brackets);
            }
            Token::Lpar | Token::Lsqb | Token::Lbrace => {
                // The fields of an f-string stand side by side, whereas each call or subscript wraps the last.
                group.operators += usize::from(token != Token::Lbrace || group.operators == 0);
                above += group.operators;
                outer.push(std::mem::take(&mut group));
            }
            Token::Rpar | Token::Rsqb | Token::Rbrace => {
                let Some(parent) = outer.pop() else { continue };
                above -= parent.operators;
                group = Group { inner: parent.inner.max(group.depth()), ..parent };
            }
            // The keywords matter after a bracket that is never closed, where no line ends.
            Token::Comma | Token::Equal | Token::Semi | Token::Def | Token::Class | Token::Return | Token::Import
                if group.lambdas == 0 =>
            {
                group.end_item();
            }
            Token::Lambda => (group.operators, group.lambdas) = (group.operators + 1, group.lambdas + 1),
            Token::Colon => (group.operators, group.lambdas) = (group.operators + 1, group.lambdas.saturating_sub(1)),
            Token::FStringStart | Token::FStringEnd | Token::TStringStart | Token::TStringEnd => {}
            _ => group.operators += 1,
        }
        if indents + above + group.operators + group.inner > limits::NESTING {
            return Some(Excess::Ours);
        }
    }
    // The parser recovers from an unclosed bracket, and then meets blocks that the lexer did not count.
    let is_far_indented = |line: &str| line.len() - line.trim_start().len() > limits::NESTING;
    (!outer.is_empty() && text.lines().any(is_far_indented)).then_some(Excess::Ours)
}
