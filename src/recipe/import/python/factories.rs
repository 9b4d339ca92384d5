//! Moves the body of a function that defines tools, such as `create_server()`, to the top level of the module.

use std::collections::BTreeSet;

use ruff_python_ast::helpers::{body_without_leading_docstring, is_docstring_stmt};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::server::Server;
use super::symbols::Symbols;
use super::usage::Usage;
use crate::finding::words::quoted;

/// The new text, which may not compile, and a note on each factory. `None` if there is no factory to unwrap.
pub fn unwrapped(text: &str, body: &[Stmt]) -> Option<(String, Vec<String>)> {
    let symbols = Symbols::new(body);
    let server = Server::find(body, &symbols);
    let (mut new_text, mut notes, mut start, mut moved) = (String::new(), Vec::new(), 0, BTreeSet::new());
    for factory in body.iter().filter_map(Stmt::as_function_def_stmt) {
        let inner = factory.body.iter().filter_map(Stmt::as_function_def_stmt);
        let Some(variable) = inner.flat_map(|it| &it.decorator_list).find_map(|it| server.variable_of(it)) else {
            continue;
        };
        let mut locals = Usage::of(&factory.body, &symbols, &server).defines;
        locals.extend(factory.parameters.iter().map(|parameter| parameter.name().to_string()));
        locals.retain(|name| !server.variables.contains(name.as_str()));
        let has_clash = locals.iter().any(|name| symbols.named(name).is_some() || moved.contains(name));
        let Some(defaults) = defaults(text, factory, &server).filter(|_| !has_clash) else { continue };
        moved.extend(locals);
        new_text.extend([&text[start..factory.start().into()], &defaults]);
        new_text.push_str(&dedented_body(text, factory, &symbols, &server));
        // Its name now needs the server, so that its callers are left out with the rest of the scaffolding.
        new_text.push_str(&format!("{} = {variable}", factory.name));
        start = factory.end().into();
        let defaults = if defaults.is_empty() { "" } else { ", with the defaults of its parameters" };
        notes.push(format!("The body of {} was moved to the top level{defaults}.", quoted(&factory.name)));
    }
    (!notes.is_empty()).then(|| (new_text + &text[start..], notes))
}

/// An assignment for each parameter other than the server. `None` if one has no default.
fn defaults(text: &str, factory: &StmtFunctionDef, server: &Server) -> Option<String> {
    let parameters = factory.parameters.iter().filter(|it| !server.variables.contains(it.name().as_str()));
    parameters.map(|it| Some(format!("{} = {}\n", it.name(), &text[it.default()?.range()]))).collect()
}

/// Without the docstring, and without the statements that run or return the server.
fn dedented_body<'a>(text: &str, factory: &'a StmtFunctionDef, symbols: &Symbols<'a>, server: &Server<'a>) -> String {
    let line_start = |at: TextSize| text[..at.into()].rfind('\n').map_or(0, |end| end + 1);
    let line_end =
        |at: TextSize| text[at.into()..].find('\n').map_or(text.len(), |length| usize::from(at) + length + 1);
    let runs_server = |statement: &'a Stmt| {
        let awaits = statement.as_expr_stmt().is_some_and(|it| it.value.is_await_expr());
        let uses = || Usage::of(std::slice::from_ref(statement), symbols, server).uses;
        (awaits || matches!(statement, Stmt::Return(_) | Stmt::Try(_) | Stmt::With(_)))
            && uses().iter().any(|name| server.variables.contains(name.as_str()))
    };
    let statements = body_without_leading_docstring(&factory.body);
    let indentation = &text[line_start(statements[0].start())..statements[0].start().into()];
    let mut strings = Strings::default();
    strings.visit_body(statements);
    let (mut dedented, mut offset) = (String::new(), line_start(statements[0].start()));
    for statement in statements {
        let is_kept = !runs_server(statement);
        for line in text[offset..line_end(statement.end()).max(offset)].split_inclusive('\n') {
            if is_kept {
                dedented.push_str(line.strip_prefix(indentation).filter(|_| !strings.cover(offset)).unwrap_or(line));
            }
            offset += line.len();
        }
    }
    dedented
}

/// The strings whose white space is data, which is all but the docstrings.
#[derive(Default)]
struct Strings(BTreeSet<(usize, usize)>);

impl Strings {
    fn cover(&self, offset: usize) -> bool {
        self.0.range(..(offset, 0)).next_back().is_some_and(|&(_, end)| offset < end)
    }

    fn add(&mut self, range: TextRange) {
        self.0.insert((range.start().into(), range.end().into()));
    }
}

impl<'a> Visitor<'a> for Strings {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        if !is_docstring_stmt(statement) {
            visitor::walk_stmt(self, statement);
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::StringLiteral(it) => it.value.iter().for_each(|part| self.add(part.range())),
            Expr::BytesLiteral(_) | Expr::FString(_) | Expr::TString(_) => self.add(expression.range()),
            _ => visitor::walk_expr(self, expression),
        }
    }
}
