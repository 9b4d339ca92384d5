//! Which patterns Pydantic can compile. Its default engine is Rust's `regex`, whose parser this uses.

use std::error::Error;
use std::fmt;

use regex_syntax::ast::{self, Ast};

use super::names::is_among;

/// Pydantic refuses a pattern that compiles to more than this many bytes.
const COMPILED_BYTES: u64 = 10_000_000;

/// Why a pattern is not known to compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PatternError {
    Syntax(ast::ErrorKind),
    TooLarge,
    /// Only compiling the pattern could tell whether it is too large.
    MaybeTooLarge,
    /// It turns Unicode off or names a rare Unicode property, and only compiling it could tell whether that works.
    UnusualUnicode,
}

impl fmt::Display for PatternError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Syntax(kind) => write!(formatter, "Pydantic refuses this pattern: {kind}."),
            Self::TooLarge => formatter.write_str("Pydantic refuses this pattern: it repeats `\\w` too often."),
            Self::MaybeTooLarge => formatter.write_str("This pattern may repeat too often for Pydantic to compile."),
            Self::UnusualUnicode => formatter.write_str("Pydantic may not know this pattern's Unicode class or flag."),
        }
    }
}

impl Error for PatternError {}

/// The syntax tree of a field's `pattern`, if Pydantic is certain to compile it.
pub fn parse(pattern: &str) -> Result<Ast, PatternError> {
    let tree = ast::parse::Parser::new().parse(pattern).map_err(|error| PatternError::Syntax(error.kind().clone()))?;
    if size(&tree, 44_000, 0) > COMPILED_BYTES * 11 / 10 {
        Err(PatternError::TooLarge)
    } else if size(&tree, 50_000, 1) > COMPILED_BYTES {
        Err(PatternError::MaybeTooLarge)
    } else if has_unusual_property(pattern) || pattern.contains("(?-u") {
        Err(PatternError::UnusualUnicode)
    } else {
        Ok(tree)
    }
}

/// Whether the text is certain to be shorter than any match of the pattern.
pub fn is_too_short(text: &str, pattern: &str) -> bool {
    let parsed = regex_syntax::ParserBuilder::new().unicode(false).utf8(false).build().parse(pattern);
    parsed.is_ok_and(|it| it.properties().minimum_len() > Some(text.len()))
}

/// An estimate of the compiled size, given that of `\w` and a factor for everything else.
fn size(tree: &Ast, word: u64, others: u64) -> u64 {
    let perl = |class: &ast::ClassPerl| if class.kind == ast::ClassPerlKind::Word { word } else { 5000 * others };
    let item = |item: &ast::ClassSetItem| match item {
        ast::ClassSetItem::Perl(class) => perl(class),
        ast::ClassSetItem::Unicode(_) | ast::ClassSetItem::Bracketed(_) => word * others,
        _ => 100 * others,
    };
    let sum = |trees: &[Ast]| trees.iter().map(|tree| size(tree, word, others)).fold(0, u64::saturating_add);
    match tree {
        Ast::ClassPerl(class) => perl(class),
        Ast::ClassUnicode(_) => word * others,
        Ast::ClassBracketed(class) => match &class.kind {
            ast::ClassSet::Item(ast::ClassSetItem::Union(union)) => union.items.iter().map(item).max().unwrap_or(0),
            ast::ClassSet::Item(only) => item(only),
            ast::ClassSet::BinaryOp(_) => word * others,
        }
        .max(if class.negated { 1000 * others } else { 0 }),
        Ast::Dot(_) => 1000 * others,
        Ast::Group(group) => size(&group.ast, word, others),
        Ast::Alternation(choices) => sum(&choices.asts),
        Ast::Concat(parts) => sum(&parts.asts),
        Ast::Repetition(repetition) => {
            use ast::RepetitionRange::{AtLeast, Bounded, Exactly};
            let times = match repetition.op.kind {
                ast::RepetitionKind::Range(Exactly(times) | AtLeast(times) | Bounded(_, times)) => times.max(1),
                _ => 1,
            };
            size(&repetition.ast, word, others).saturating_mul(times.into())
        }
        _ => 100 * others,
    }
}

/// Only Unicode's whole tables could tell whether a rare `\p{...}` exists.
fn has_unusual_property(pattern: &str) -> bool {
    const USUAL: &str = "L Lu Ll M N Nd P S Z Zs Letter Alphabetic Latin Greek Cyrillic Han";
    let names = pattern.split('\\').skip(1).filter_map(|escape| escape.strip_prefix(['p', 'P']));
    let mut names = names.map(|rest| rest.strip_prefix('{').map_or(rest.get(..1), |rest| rest.split('}').next()));
    names.any(|name| name.is_none_or(|name| !is_among(USUAL, name)))
}
