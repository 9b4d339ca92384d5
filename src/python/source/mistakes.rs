//! Errors of CPython's compiler that Ruff's checker leaves out.

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{ExceptHandler, Expr, ExprContext, Pattern, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

pub type Mistake = (TextRange, &'static str);

pub fn in_statement(statement: &Stmt) -> Option<Mistake> {
    match statement {
        Stmt::Expr(it) if it.value.is_starred_expr() => Some((it.range, "A starred expression cannot stand alone")),
        Stmt::Try(it) => {
            let mut handlers = it.handlers.iter().map(|ExceptHandler::ExceptHandler(handler)| handler);
            if let Some(bare) = handlers.clone().rev().skip(1).find(|handler| handler.type_.is_none()) {
                return Some((
                    TextRange::at(bare.start(), TextSize::of("except")),
                    "A bare `except:` must be the last one",
                ));
            }
            let jump = handlers.find_map(|handler| it.is_star.then(|| Jumps::first(&handler.body))?)?;
            Some((jump, "`return`, `break` and `continue` cannot leave an `except*` block"))
        }
        _ => None,
    }
}

pub fn in_expression(expression: &Expr) -> Option<Mistake> {
    let name = match expression {
        Expr::Attribute(it) if it.ctx == ExprContext::Store => Some(&it.attr).filter(|name| *name == "__debug__"),
        Expr::Call(it) => it.arguments.find_keyword("__debug__")?.arg.as_ref(),
        _ => None,
    };
    Some((name?.range, "Nothing can be assigned to `__debug__`"))
}

pub fn in_pattern(pattern: &Pattern) -> Option<Mistake> {
    let value = &pattern.as_match_value()?.value;
    (value.is_f_string_expr() || value.is_t_string_expr()).then(|| (value.range(), "A `case` cannot match an f-string"))
}

/// Finds a statement that leaves a block.
#[derive(Default)]
struct Jumps {
    found: Option<TextRange>,
    is_in_loop: bool,
}

impl Jumps {
    fn first(body: &[Stmt]) -> Option<TextRange> {
        let mut jumps = Self::default();
        jumps.visit_body(body);
        jumps.found
    }
}

impl StatementVisitor<'_> for Jumps {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let was_in_loop = self.is_in_loop;
        match statement {
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => return,
            Stmt::Break(_) | Stmt::Continue(_) if was_in_loop => {}
            Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_) => _ = self.found.get_or_insert(statement.range()),
            _ => self.is_in_loop |= matches!(statement, Stmt::For(_) | Stmt::While(_)),
        }
        walk_stmt(self, statement);
        self.is_in_loop = was_in_loop;
    }
}
