//! What each top-level name of a module stands for.

use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use rustc_hash::FxHashMap;

use super::imports::{self, ImportedName};

pub enum Symbol<'a> {
    Import(ImportedName<'a>),
    Class(&'a ast::StmtClassDef),
    Function(&'a ast::StmtFunctionDef),
    /// A constant or a type alias.
    Value(&'a Expr),
    /// It is assigned more than once, so only a run can tell its value.
    Variable,
}

impl Symbol<'_> {
    /// A function stays one, since `f = decorator(f)` is how a decorator is applied by hand.
    fn reassign(&mut self) {
        if !matches!(self, Self::Function(_)) {
            *self = Self::Variable;
        }
    }
}

/// Something that the module does not define.
#[derive(Clone, Copy)]
pub struct External<'a> {
    /// The last part of its own name, whatever the module calls it.
    pub name: &'a str,
    /// `None` for a built-in, and for a name that nothing imports.
    pub import: Option<&'a ImportedName<'a>>,
}

impl External<'_> {
    /// A paste may lack its imports.
    pub fn may_be_from_mcp(self) -> bool {
        self.import.is_none_or(|import| imports::is_mcp(import.package()))
    }
}

/// Holds the last binding of each name.
#[derive(Default)]
pub struct Symbols<'a>(FxHashMap<&'a str, Symbol<'a>>);

impl<'a> Symbols<'a> {
    pub fn new(body: &'a [Stmt]) -> Self {
        let mut symbols = Self::default();
        symbols.visit_body(body);
        symbols
    }

    pub fn named(&self, name: &str) -> Option<&Symbol<'a>> {
        self.0.get(name)
    }

    pub fn get(&self, expression: &Expr) -> Option<&Symbol<'a>> {
        self.named(&expression.as_name_expr()?.id)
    }

    pub fn function(&self, name: &str) -> Option<&'a ast::StmtFunctionDef> {
        if let Symbol::Function(function) = self.named(name)? { Some(function) } else { None }
    }

    pub fn external<'e>(&'e self, expression: &'e Expr) -> Option<External<'e>> {
        match (expression, self.get(expression)) {
            (_, Some(Symbol::Import(import))) => Some(External { name: import.name(), import: Some(import) }),
            (Expr::Name(name), None) => Some(External { name: &name.id, import: None }),
            (Expr::Attribute(member), _) => Some(External { name: &member.attr, ..self.external(&member.value)? }),
            _ => None,
        }
    }

    /// As [`External::name`]. It is empty for anything that the module defines.
    pub fn external_name<'e>(&'e self, expression: &'e Expr) -> &'e str {
        self.external(expression).map_or("", |external| external.name)
    }

    /// Whether an annotation is an MCP server's `Context`, or a union with it.
    pub fn is_context(&self, annotation: &Expr) -> bool {
        match annotation {
            Expr::BinOp(union) => self.is_context(&union.left) || self.is_context(&union.right),
            Expr::Tuple(members) => members.iter().any(|member| self.is_context(member)),
            Expr::Subscript(generic) => match self.external_name(&generic.value) {
                "Annotated" | "Optional" | "Union" => self.is_context(&generic.slice),
                _ => self.is_context(&generic.value),
            },
            Expr::StringLiteral(quoted) => super::parse_quoted(quoted).is_some_and(|inner| self.is_context(&inner)),
            _ => self.external(annotation).is_some_and(|it| it.name == "Context" && it.may_be_from_mcp()),
        }
    }
}

impl<'a> StatementVisitor<'a> for Symbols<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::ClassDef(class) => self.0.extend([(class.name.as_str(), Symbol::Class(class))]),
            Stmt::FunctionDef(function) => self.0.extend([(function.name.as_str(), Symbol::Function(function))]),
            Stmt::Import(_) | Stmt::ImportFrom(_) => {
                self.0.extend(
                    ImportedName::all_in(statement).into_iter().map(|each| (each.bound(), Symbol::Import(each))),
                );
            }
            // The handlers only hold fallbacks.
            Stmt::Try(attempt) => self.visit_body(&attempt.body),
            _ if is_main_block(statement) => {}
            Stmt::AugAssign(it) => self.0.extend(it.target.as_name_expr().map(|it| (it.id.as_str(), Symbol::Variable))),
            _ if let Some((name, value)) = assignment(statement) => {
                let symbol = self.0.entry(name).and_modify(Symbol::reassign);
                symbol.or_insert(Symbol::Value(value));
            }
            _ => statement_visitor::walk_stmt(self, statement),
        }
    }
}

/// The name and the value of `name = value`, with or without a type.
pub fn assignment(statement: &Stmt) -> Option<(&str, &Expr)> {
    let (target, value) = match statement {
        Stmt::Assign(it) => (it.targets.first()?, &it.value),
        Stmt::AnnAssign(it) => (&*it.target, it.value.as_ref()?),
        Stmt::TypeAlias(it) => (&*it.name, &it.value),
        _ => return None,
    };
    Some((&target.as_name_expr()?.id, value))
}

/// Whether this is `if __name__ == "__main__":`.
pub fn is_main_block(statement: &Stmt) -> bool {
    let is_module_name = |side: &Expr| side.as_name_expr().is_some_and(|name| name.id == "__name__");
    statement.as_if_stmt().and_then(|block| block.test.as_compare_expr()).is_some_and(|test| {
        matches!(*test.ops, [ast::CmpOp::Eq | ast::CmpOp::In])
            && (is_module_name(&test.left) || test.comparators.iter().any(is_module_name))
    })
}
