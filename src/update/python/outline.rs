//! A module as a list of top-level statements, each with the comments above it.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use ruff_python_ast::visitor::source_order::{self, SourceOrderVisitor};
use ruff_python_ast::{Alias, Expr, Identifier, Parameter, Stmt};
use ruff_text_size::Ranged;

use super::import::Import;
use crate::python;
use crate::update::text::with_final_newline;

#[derive(Clone, Default)]
pub struct Outline {
    pub blocks: Vec<Block>,
    /// What follows the last statement.
    tail: String,
}

#[derive(Clone)]
pub struct Block {
    pub key: Key,
    /// The blank lines above it.
    gap: String,
    pub text: String,
    pub import: Option<Import>,
    pub names: Names,
    /// Whether it assigns a number literal.
    pub is_number: bool,
}

/// What makes a block the same one in another version of the module.
#[derive(Clone, PartialEq)]
pub enum Key {
    Docstring,
    /// Its text up to the names, or all of a plain `import`.
    Import(String),
    Definition(String),
    /// Its text.
    Other(String),
}

/// The names in a statement, at any depth.
#[derive(Clone, Default)]
pub struct Names {
    loaded: BTreeSet<String>,
    bound: BTreeSet<String>,
    /// Each `name.attribute`.
    pub attributes: BTreeSet<(String, String)>,
    pub imports: Vec<Import>,
    ranges: Vec<Range<usize>>,
    /// Where each name is read, in the module's text.
    loads: Vec<Range<usize>>,
}

impl Outline {
    pub fn of(text: &str) -> Option<Self> {
        let text = &with_final_newline(text);
        with_syntax_tree(text, |statements| {
            let (mut blocks, mut done) = (Vec::<Block>::new(), 0);
            for statement in statements {
                let range = Range::<usize>::from(statement.range());
                let end = end_of_block(text, range.end).max(done);
                let is_string = statement.as_expr_stmt().is_some_and(|it| it.value.is_string_literal_expr());
                match blocks.last_mut() {
                    // A constant's docstring, or the statement after a semicolon.
                    Some(last) if is_string || range.start < done => {
                        last.text += &text[done..end];
                        last.names.visit_stmt(statement);
                    }
                    _ => blocks.push(Block::new(statement, &text[range], &text[done..end], is_string)),
                }
                done = end;
            }
            Self { blocks, tail: text[done..].into() }
        })
    }

    /// The module with another name for something that it imports or defines.
    pub fn renamed(&self, name: &str, alias: &str) -> Option<Self> {
        let mut text = self.to_string();
        let users = self.blocks.iter().filter(|block| block.used_names().any(|used| used == name));
        let mut uses = Vec::from_iter(users.flat_map(|block| &block.names.loads).cloned());
        uses.retain(|range| text.get(range.clone()) == Some(name));
        uses.into_iter().rev().for_each(|range| text.replace_range(range, alias));
        let mut renamed = Self::of(&text)?;
        for block in renamed.blocks.iter_mut().filter(|block| block.binds(name)) {
            match identifiers(&block.text).into_iter().find(|range| block.text[range.clone()] == *name) {
                Some(range) if block.import.is_none() => block.text.replace_range(range, alias),
                _ => block.rewrite(|import| import.aliasing(name, alias)),
            }
        }
        Self::of(&renamed.to_string())
    }

    /// Every block but the imports.
    pub fn definitions(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| block.import.is_none())
    }

    pub fn position(&self, key: &Key) -> Option<usize> {
        self.blocks.iter().position(|block| block.key == *key)
    }

    pub fn find(&self, key: &Key) -> Option<&Block> {
        self.position(key).map(|index| &self.blocks[index])
    }

    pub fn binder(&self, name: &str) -> Option<&Block> {
        self.blocks.iter().find(|block| block.binds(name))
    }

    pub fn binds(&self, name: &str) -> bool {
        self.binder(name).is_some()
    }

    /// The names that some block takes from the module.
    pub fn used_names(&self) -> impl Iterator<Item = &String> {
        self.blocks.iter().flat_map(Block::used_names)
    }

    pub fn uses(&self, name: &str) -> bool {
        self.blocks.iter().any(|block| block.names.loaded.contains(name))
    }

    pub fn imported_names(&self) -> impl Iterator<Item = &String> {
        self.blocks.iter().filter(|block| block.import.is_some()).flat_map(|block| &block.names.bound)
    }

    /// Adds a block of `source`, after the nearest one that comes before it there.
    pub fn insert(&mut self, block: Block, source: &Self) {
        let earlier = source.blocks.iter().take_while(|other| other.key != block.key);
        let after_earlier = earlier.filter_map(|other| self.position(&other.key)).max().map_or(0, |index| index + 1);
        let docstrings = self.blocks.iter().take_while(|other| other.key == Key::Docstring).count();
        let header = self.blocks.iter().take_while(|it| it.key == Key::Docstring || it.import.is_some()).count();
        let index = match block.key {
            Key::Docstring => 0,
            Key::Import(_) => {
                let futures = self.position(&Key::Import("from __future__".into())).map_or(0, |index| index + 1);
                after_earlier.min(header).max(docstrings).max(futures)
            }
            _ => after_earlier.max(header),
        };
        if let Some(next) = self.blocks.get_mut(index)
            && let Some(in_source) = source.find(&next.key)
        {
            next.gap.clone_from(&in_source.gap);
        }
        self.blocks.insert(index, block);
    }

    pub fn remove(&mut self, index: usize) {
        let removed = self.blocks.remove(index);
        if let Some(next) = self.blocks.get_mut(index).filter(|next| next.gap.len() < removed.gap.len()) {
            next.gap = removed.gap;
        }
    }

    /// Imports a name as `source` does.
    pub fn add_import(&mut self, name: &str, binder: &Block, source: &Self) {
        let Some(import) = binder.import.as_ref().map(|import| import.keeping(|other| other == name)) else { return };
        match self.blocks.iter_mut().find(|block| block.key == binder.key && block.can_be_rewritten()) {
            Some(block) => block.rewrite(|own| own.joined(&import)),
            None => {
                let mut block = Block { text: format!("{import}\n"), import: Some(import), ..binder.clone() };
                block.rewrite(Import::clone);
                self.insert(block, source);
            }
        }
    }

    pub fn remove_import(&mut self, name: &str) {
        let is_it = |block: &Block| block.can_be_rewritten() && block.names.bound.contains(name);
        let Some(index) = self.blocks.iter().position(is_it) else { return };
        if self.blocks[index].names.bound.len() > 1 || !self.blocks[index].text.contains('#') {
            self.unbind(index, name);
        }
    }

    /// Removes a block, or only the name if the block imports others too.
    pub fn unbind(&mut self, index: usize, name: &str) {
        let block = &mut self.blocks[index];
        if block.import.is_some() && block.names.bound.len() > 1 {
            block.rewrite(|import| import.keeping(|other| other != name));
        } else {
            self.remove(index);
        }
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.blocks.iter().try_for_each(|block| write!(f, "{}{}", block.gap, block.text))?;
        f.write_str(&self.tail)
    }
}

impl Block {
    fn new(statement: &Stmt, source: &str, lines: &str, is_docstring: bool) -> Self {
        let import = Import::of(statement).map(|import| Import { source: source.into(), ..import });
        let key = match (&import, defined_name(statement)) {
            _ if is_docstring => Key::Docstring,
            (Some(import), _) => Key::Import(import.key()),
            (_, Some(name)) => Key::Definition(name.into()),
            _ => Key::Other(source.into()),
        };
        let gap = lines.split_inclusive('\n').take_while(|line| line.trim().is_empty()).map(str::len).sum();
        let mut names = Names::default();
        names.visit_stmt(statement);
        let is_number = match statement {
            Stmt::Assign(assignment) => assignment.value.is_number_literal_expr(),
            Stmt::AnnAssign(assignment) => assignment.value.as_deref().is_some_and(Expr::is_number_literal_expr),
            _ => false,
        };
        Self { key, gap: lines[..gap].into(), text: lines[gap..].into(), import, names, is_number }
    }

    pub fn binds(&self, name: &str) -> bool {
        match &self.key {
            Key::Definition(defined) => defined == name,
            _ => self.names.bound.contains(name),
        }
    }

    /// The code that binds the name, without the other names of an import.
    pub fn binding(&self, name: &str) -> String {
        let import = self.import.as_ref().map(|import| import.keeping(|other| other == name));
        import.map_or_else(|| self.text.clone(), |import| format!("{import}\n"))
    }

    pub fn imported_path(&self, name: &str) -> Option<String> {
        self.names.imports.iter().find_map(|import| import.path_of(name))
    }

    /// The names that it takes from its module.
    pub fn used_names(&self) -> impl Iterator<Item = &String> {
        self.names.loaded.difference(&self.names.bound)
    }

    /// Whether it is an import that can be written afresh without losing a comment or a second statement.
    fn can_be_rewritten(&self) -> bool {
        self.import.as_ref().is_some_and(|import| !import.source.contains(['#', '*']) && !self.text.contains(';'))
    }

    fn rewrite(&mut self, change: impl FnOnce(&Import) -> Import) {
        let Some(old) = &self.import else { return };
        let mut new = change(old);
        new.source = new.to_string();
        if let Some(start) = self.text.rfind(&old.source) {
            self.text.replace_range(start..start + old.source.len(), &new.source);
        }
        self.names = Names { bound: new.bound_names().collect(), imports: vec![new.clone()], ..Names::default() };
        self.import = Some(new);
    }
}

/// `None` if the module does not parse, or if its coding line makes Python read another text.
pub fn with_syntax_tree<T>(text: &str, look: impl FnOnce(&[Stmt]) -> T) -> Option<T> {
    python::inspect("", text.as_bytes(), |source| (source.text() == text).then(|| look(&source.body)))?
}

/// Where each identifier of a module is, in order.
pub fn identifiers(text: &str) -> Vec<Range<usize>> {
    let mut names = Names::default();
    with_syntax_tree(text, |statements| names.visit_body(statements));
    names.ranges.sort_by_key(|range| range.start);
    names.ranges.dedup();
    names.ranges
}

/// The end of a statement's last line, and of the indented comments below it.
fn end_of_block(text: &str, statement_end: usize) -> usize {
    let mut offset = text[statement_end..].find('\n').map_or(text.len(), |length| statement_end + length + 1);
    let mut end = offset;
    for line in text[offset..].split_inclusive('\n') {
        offset += line.len();
        if line.starts_with([' ', '\t']) && line.trim_start().starts_with('#') {
            end = offset;
        } else if !line.trim().is_empty() {
            break;
        }
    }
    end
}

fn defined_name(statement: &Stmt) -> Option<&str> {
    let target = match statement {
        Stmt::ClassDef(class) => return Some(class.name.as_str()),
        Stmt::FunctionDef(function) => return Some(function.name.as_str()),
        Stmt::Assign(assignment) => assignment.targets.first()?,
        Stmt::AnnAssign(assignment) => &assignment.target,
        Stmt::TypeAlias(alias) => &alias.name,
        _ => return None,
    };
    Some(target.as_name_expr()?.id.as_str())
}

impl<'a> SourceOrderVisitor<'a> for Names {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        if let Some(import) = Import::of(statement) {
            self.bound.extend(import.bound_names());
            self.imports.push(import);
        } else if let Stmt::FunctionDef(function) = statement {
            self.bound.insert(function.name.to_string());
        } else if let Stmt::ClassDef(class) = statement {
            self.bound.insert(class.name.to_string());
        }
        source_order::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let Expr::Name(name) = expression {
            let names = if name.ctx.is_load() { &mut self.loaded } else { &mut self.bound };
            names.insert(name.id.to_string());
            self.ranges.push(name.range.into());
            self.loads.extend(name.ctx.is_load().then(|| name.range.into()));
        } else if let Expr::Attribute(attribute) = expression
            && let Expr::Name(owner) = &*attribute.value
        {
            self.attributes.insert((owner.id.to_string(), attribute.attr.to_string()));
        }
        source_order::walk_expr(self, expression);
    }

    fn visit_parameter(&mut self, parameter: &'a Parameter) {
        self.bound.insert(parameter.name.to_string());
        source_order::walk_parameter(self, parameter);
    }

    fn visit_alias(&mut self, alias: &'a Alias) {
        self.ranges.push(alias.name.range.into());
    }

    fn visit_identifier(&mut self, identifier: &'a Identifier) {
        self.ranges.push(identifier.range.into());
    }
}
