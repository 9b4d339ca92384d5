//! Searches a text with `regex-lite`, since the Unicode tables of the full engine are too large for the page.
//!
//! `regex-lite` knows only ASCII classes, so each Unicode class is first replaced by its members in the text.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt::Write;
use std::ops::Range;

use regex_lite::RegexBuilder;
use regex_syntax::ast::{self, Ast, ClassPerlKind, ClassSetItem, ClassUnicodeKind};

/// A search takes time in proportion to the compiled pattern's bytes times the text's, so that is held to this.
const MAX_WORK: usize = 400_000_000;

#[derive(Debug, PartialEq)]
pub enum SearchResult {
    Match(Range<usize>),
    NoMatch,
    /// The search would take too long, or needs Unicode's tables.
    Unknown,
}

type Membership = fn(char) -> bool;

pub fn find(source: &str, tree: &Ast, text: &str) -> SearchResult {
    let rewriter = Rewriter { source, characters: text.chars().collect(), pattern: Some(String::new()), copied: 0 };
    let Ok(pattern) = ast::visit(tree, rewriter);
    let build = |pattern: String| RegexBuilder::new(&pattern).size_limit(MAX_WORK / (text.len() + 100)).build().ok();
    match pattern.and_then(build).map(|regex| regex.find(text)) {
        Some(Some(found)) => SearchResult::Match(found.range()),
        Some(None) => SearchResult::NoMatch,
        None => SearchResult::Unknown,
    }
}

fn perl_class(class: &ast::ClassPerl) -> (Option<Membership>, bool) {
    let membership: Membership = match class.kind {
        ClassPerlKind::Digit => is_decimal,
        ClassPerlKind::Space => char::is_whitespace,
        ClassPerlKind::Word => unicode_ident::is_xid_continue,
    };
    (Some(membership), class.negated)
}

fn is_decimal(c: char) -> bool {
    c.is_numeric() && !c.is_alphabetic() && unicode_ident::is_xid_continue(c)
}

fn unicode_class(class: &ast::ClassUnicode) -> (Option<Membership>, bool) {
    let name = match &class.kind {
        ClassUnicodeKind::OneLetter(letter) => letter.to_string(),
        ClassUnicodeKind::Named(name) | ClassUnicodeKind::NamedValue { value: name, .. } => name.clone(),
    };
    let membership: Option<Membership> = match name.as_str() {
        "L" | "Letter" | "Alphabetic" => Some(char::is_alphabetic),
        "Lu" => Some(char::is_uppercase),
        "Ll" => Some(char::is_lowercase),
        "N" => Some(char::is_numeric),
        "Nd" => Some(is_decimal),
        "Z" | "Zs" => Some(|c| c.is_whitespace() && !c.is_control()),
        "Latin" => Some(|c| c.is_alphabetic() && matches!(c, 'A'..='ʸ' | 'Ḁ'..='ỿ') && c != 'µ'),
        "Greek" => Some(|c| c.is_alphabetic() && matches!(c, 'Ͱ'..='Ͽ' | 'ἀ'..='ῼ')),
        "Cyrillic" => Some(|c| matches!(c, 'Ѐ'..='ԯ')),
        "Han" => Some(|c| matches!(c, '々' | '㐀'..='䶵' | '一'..='\u{9fff}' | '\u{20000}'..='\u{2a6df}')),
        _ => None,
    };
    (membership, class.is_negated())
}

struct Rewriter<'a> {
    source: &'a str,
    characters: BTreeSet<char>,
    /// `None` after a class whose members are not known.
    pattern: Option<String>,
    /// How much of the source is in `pattern`.
    copied: usize,
}

impl Rewriter<'_> {
    fn replace(&mut self, span: Range<usize>, replacement: &str) {
        if let Some(pattern) = &mut self.pattern {
            pattern.extend([&self.source[self.copied..span.start], replacement]);
        }
        self.copied = span.end;
    }

    fn replace_class(&mut self, span: &ast::Span, class: (Option<Membership>, bool), [open, close]: [&str; 2]) {
        let (Some(is_member), negated) = class else {
            self.pattern = None;
            return;
        };
        // A class cannot be empty, so it starts with a character that no text has.
        let mut members = String::from(r"\x{10FFFF}");
        for &c in self.characters.iter().filter(|&&c| is_member(c) != negated) {
            write!(members, r"\x{{{:X}}}", u32::from(c)).expect("writing to a string cannot fail");
        }
        self.replace(span.start.offset..span.end.offset, &format!("{open}{members}{close}"));
    }
}

impl ast::Visitor for Rewriter<'_> {
    type Output = Option<String>;
    type Err = Infallible;

    fn visit_pre(&mut self, tree: &Ast) -> Result<(), Infallible> {
        match tree {
            Ast::ClassPerl(class) => self.replace_class(&class.span, perl_class(class), ["[", "]"]),
            Ast::ClassUnicode(class) => self.replace_class(&class.span, unicode_class(class), ["[", "]"]),
            // Each capturing group would multiply the search's memory.
            Ast::Group(group) if group.is_capturing() => {
                self.replace(group.span.start.offset..group.ast.span().start.offset, "(?:");
            }
            _ => {}
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Infallible> {
        match item {
            ClassSetItem::Perl(class) => self.replace_class(&class.span, perl_class(class), ["", ""]),
            ClassSetItem::Unicode(class) => self.replace_class(&class.span, unicode_class(class), ["", ""]),
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<Option<String>, Infallible> {
        Ok(self.pattern.map(|pattern| pattern + &self.source[self.copied..]))
    }
}
