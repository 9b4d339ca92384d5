//! Splits a module into the pieces that are kept or left out as a whole.

use std::collections::BTreeSet;
use std::ops::Range;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::docstring;
use super::imports::{Availability, ImportedName, is_mcp};
use super::server::Server;
use super::symbols::{Symbols, is_main_block};
use super::usage::Usage;
use crate::platform::Library;

/// The variable in which the generated `functions.py` looks for a server's lifespan.
pub const LIFESPAN: &str = "LIFESPAN";

/// A top-level statement with the comments above it, or one name of an import.
#[derive(Default)]
pub struct Piece {
    /// Without the server's decorators.
    pub text: String,
    pub kind: PieceKind,
    pub defines: BTreeSet<String>,
    pub uses: BTreeSet<String>,
    /// The names that the text used before it lost those decorators.
    pub used_before: BTreeSet<String>,
    pub blocker: Option<Blocker>,
    pub libraries: Vec<&'static Library>,
    pub environment_variables: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum PieceKind {
    /// The module's docstring and its `__future__` imports, which must come first.
    Preamble,
    Import,
    Function,
    #[default]
    Other,
}

/// Why a piece is left out, the worst first. The first two can never work. A piece with another stays if a tool needs it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blocker {
    MainBlock,
    /// Holds the name of something that only a server has.
    Server(String),
    /// Holds the module that Smarter does not have.
    Missing(String),
    Startup,
}

impl Blocker {
    pub fn is_fatal(&self) -> bool {
        matches!(self, Self::Server(_) | Self::MainBlock)
    }
}

pub fn split<'a>(text: &str, body: &'a [Stmt], symbols: &Symbols<'a>, server: &Server<'a>) -> Vec<Piece> {
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length + 1);
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let mut start = body.first().map_or(0, |first| line_start(first.start().into()));
    let mut pieces = vec![Piece { text: text[..start].into(), kind: PieceKind::Preamble, ..Piece::default() }];
    // Statements with a semicolon between them stay together.
    let share_a_line = |a: &Stmt, b: &Stmt| !text[a.end().into()..b.start().into()].replace("\\\n", "").contains('\n');
    for (index, statements) in body.chunk_by(share_a_line).enumerate() {
        let range = start..line_end(statements[statements.len() - 1].end().into());
        start = range.end;
        if let Some(imports) = imports_to_rewrite(statements, symbols, server) {
            let above = &text[range.start..line_start(statements[0].start().into()).max(range.start)];
            pieces.push(Piece { text: above.into(), ..Piece::default() });
            pieces.extend(imports.iter().map(|import| import_piece(import, server)));
        } else {
            let usage = Usage::of(statements, symbols, server);
            let is_docstring = index == 0 && !docstring::text(statements).is_empty();
            let piece = code_piece(without_cuts(text, range, &usage), &statements[0], usage, symbols, server);
            pieces.push(if is_docstring { Piece { kind: PieceKind::Preamble, ..piece } } else { piece });
        }
    }
    pieces.push(Piece { text: text[start..].into(), ..Piece::default() });
    pieces.extend(server.lifespan.map(|function| Piece {
        text: format!("\n\n{LIFESPAN} = {function}\n"),
        defines: [LIFESPAN.into()].into(),
        uses: [function.into()].into(),
        ..Piece::default()
    }));
    add_usual_imports(&mut pieces, server);
    pieces
}

/// The imports of a statement that cannot stay as it is written.
fn imports_to_rewrite<'a>(statements: &'a [Stmt], symbols: &Symbols, server: &Server) -> Option<Vec<ImportedName<'a>>> {
    let only_imports = |body: &'a [Stmt]| {
        let are_imports = body.iter().all(|it| it.is_import_stmt() || it.is_import_from_stmt());
        are_imports.then(|| Vec::from_iter(body.iter().flat_map(ImportedName::all_in)))
    };
    match statements {
        // Servers try one MCP package after another.
        [Stmt::Try(attempt)] => only_imports(&attempt.body).filter(|all| all.iter().any(|it| is_mcp(it.package()))),
        // The type hints convert the arguments, so their names must exist when the code runs.
        [Stmt::If(it)] if symbols.external_name(&it.test) == "TYPE_CHECKING" && it.elif_else_clauses.is_empty() => {
            let mut imports = only_imports(&it.body)?;
            imports.retain(|import| !matches!(import.availability(), Availability::Missing));
            Some(imports)
        }
        _ => only_imports(statements).filter(|imports| {
            let is_replaced = |it: &ImportedName| matches!(it.availability(), Availability::Replaced(_));
            let blockers = BTreeSet::from_iter(imports.iter().map(|import| import_blocker(import, server)));
            blockers.len() > 1 || imports.iter().any(is_replaced)
        }),
    }
}

fn import_piece(import: &ImportedName, server: &Server) -> Piece {
    let (text, library) = match import.availability() {
        Availability::Replaced(statement) => (statement, None),
        _ => (import.statement(), import.library()),
    };
    Piece {
        text,
        kind: PieceKind::Import,
        defines: [import.bound().into()].into(),
        blocker: import_blocker(import, server),
        libraries: Vec::from_iter(library),
        ..Piece::default()
    }
}

fn import_blocker(import: &ImportedName, server: &Server) -> Option<Blocker> {
    match import.availability() {
        _ if server.variables.contains(import.bound()) => Some(Blocker::Server(import.bound().into())),
        Availability::Available | Availability::Replaced(_) => None,
        Availability::Startup => Some(Blocker::Startup),
        Availability::ServerOnly => Some(Blocker::Server(import.name().into())),
        Availability::Missing => Some(Blocker::Missing(import.origin())),
    }
}

fn code_piece(text: String, first: &Stmt, usage: Usage, symbols: &Symbols, server: &Server) -> Piece {
    let kind = match first {
        Stmt::ImportFrom(import) if import.module.as_deref() == Some("__future__") => PieceKind::Preamble,
        _ if usage.uses.is_empty() && !ImportedName::all_in(first).is_empty() => PieceKind::Import,
        Stmt::FunctionDef(_) => PieceKind::Function,
        _ => PieceKind::Other,
    };
    // This would change the logging of the whole platform.
    let configures_logging = first.as_expr_stmt().is_some_and(
        |statement| matches!(&*statement.value, Expr::Call(call) if symbols.external_name(&call.func) == "basicConfig"),
    );
    let is_handler = first.as_function_def_stmt().is_some_and(|function| server.has_handler(function));
    let server_variable = usage.uses.iter().chain(&usage.defines).find(|it| server.variables.contains(it.as_str()));
    let unguarded = usage.imports.iter().filter(|(_, is_in_try)| !is_in_try);
    let blockers = unguarded
        .filter_map(|(import, _)| import_blocker(import, server))
        .chain(server_variable.cloned().or(usage.server_feature).map(Blocker::Server))
        .chain((configures_logging || is_handler).then_some(Blocker::Startup));
    Piece {
        text,
        kind,
        blocker: if is_main_block(first) { Some(Blocker::MainBlock) } else { blockers.min() },
        libraries: usage.imports.iter().filter_map(|(import, _)| import.library()).collect(),
        environment_variables: usage.environment_variables.into_iter().map(String::from).collect(),
        defines: usage.defines,
        uses: usage.uses,
        used_before: usage.cuts_use,
    }
}

fn without_cuts(text: &str, range: Range<usize>, usage: &Usage) -> String {
    let mut cuts = Vec::from_iter(usage.cuts.iter().map(|&cut| Range::<usize>::from(cut)));
    cuts.sort_by_key(|cut| cut.start);
    let (mut kept, mut start) = (String::new(), range.start);
    for cut in cuts {
        kept.push_str(&text[start..cut.start]);
        start = cut.end;
        // A decorator takes its whole line with it.
        if text[cut.start..].starts_with('@') {
            kept.truncate(kept.trim_end_matches([' ', '\t']).len());
            start += text[start..].find('\n').map_or(0, |length| length + 1);
        }
    }
    kept + &text[start..range.end]
}

fn add_usual_imports(pieces: &mut Vec<Piece>, server: &Server) {
    let defined = BTreeSet::from_iter(pieces.iter().flat_map(|piece| &piece.defines).map(String::as_str));
    let used = BTreeSet::from_iter(pieces.iter().flat_map(|piece| &piece.uses).map(String::as_str));
    let imports =
        used.difference(&defined).filter_map(|name| ImportedName::usual(name)).filter(|_| !defined.contains("*"));
    let added = Vec::from_iter(imports.map(|import| import_piece(&import, server)));
    let position = pieces.iter().take_while(|piece| piece.kind == PieceKind::Preamble).count();
    pieces.splice(position..position, added);
}
