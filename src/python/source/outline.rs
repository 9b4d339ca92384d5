//! What a file's functions would do when called, as far as their text shows it.

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{Arguments, ExceptHandler, Expr, ExprName, Identifier, Stmt, StmtTry};
use ruff_text_size::TextSize;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Outline<'a> {
    /// The names that the module binds at its top level.
    pub top: Locals<'a>,
    /// By the offset at which the function or lambda starts.
    pub functions: FxHashMap<TextSize, Locals<'a>>,
    pub references: Vec<Reference<'a>>,
    pub late_imports: Vec<LateImport<'a>>,
    /// Names that a function declares `global`, and so may create.
    pub late_globals: FxHashSet<&'a str>,
    /// Names in the annotations of functions, which Python before 3.14 looks up at once.
    pub signature_names: Vec<&'a ExprName>,
    /// Names that are read under `if __name__ == "__main__"`.
    pub script_names: FxHashSet<&'a str>,
    pub has_future_annotations: bool,
}

#[derive(Default)]
pub struct Locals<'a> {
    /// Each with the number of places that bind it.
    pub names: FxHashMap<&'a str, u32>,
    pub is_generator: bool,
}

/// A name of the module, or a built-in one, that a function reads: `name.attribute(call)`.
pub struct Reference<'a> {
    pub name: &'a ExprName,
    pub attributes: Vec<&'a Identifier>,
    pub call: Option<&'a Arguments>,
    /// The outermost function that it stands in.
    pub function: TextSize,
}

/// An import inside a function.
pub struct LateImport<'a> {
    pub statement: &'a Stmt,
    pub function: TextSize,
    /// The function expects that it may fail.
    pub is_guarded: bool,
}

/// Whether an expression has one of these words as a name or an attribute.
pub fn mentions(expression: &Expr, words: &[&str]) -> bool {
    any_over_expr(expression, &|part: &Expr| match part {
        Expr::Name(name) => words.contains(&name.id.as_str()),
        Expr::Attribute(attribute) => words.contains(&attribute.attr.as_str()),
        _ => false,
    })
}

/// Whether a `try` names one of these errors.
pub fn guards_against(statement: &StmtTry, errors: &[&str]) -> bool {
    let mut types = statement.handlers.iter().map(|ExceptHandler::ExceptHandler(handler)| handler.type_.as_deref());
    types.any(|caught| caught.map_or(errors.contains(&"Exception"), |caught| mentions(caught, errors)))
}
