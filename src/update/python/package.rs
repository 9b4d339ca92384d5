//! Finds where a module names a package that it imports whole.

use std::ops::Range;

use ruff_python_ast::visitor::source_order::{self, SourceOrderVisitor};
use ruff_python_ast::{Expr, Stmt};

use super::outline::with_syntax_tree;

/// Where the name stands in `import package` and in the code that uses that import, in order.
pub fn package_references(text: &str, package: &str) -> Vec<Range<usize>> {
    let mut found = References { package, is_bound: false, imports: Vec::new(), uses: Vec::new() };
    with_syntax_tree(text, |statements| found.visit_body(statements));
    let mut ranges = found.imports;
    if found.is_bound {
        ranges.extend(found.uses);
    }
    ranges.sort_by_key(|range| range.start);
    ranges
}

struct References<'a> {
    package: &'a str,
    /// Without such an import, the name is a variable's.
    is_bound: bool,
    imports: Vec<Range<usize>>,
    uses: Vec<Range<usize>>,
}

impl<'a> SourceOrderVisitor<'a> for References<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        for alias in statement.as_import_stmt().iter().flat_map(|import| import.names.iter()) {
            if alias.name.split('.').next() == Some(self.package) {
                let start = usize::from(alias.name.range.start());
                self.imports.push(start..start + self.package.len());
                self.is_bound |= alias.asname.is_none();
            }
        }
        source_order::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let Some(name) = expression.as_name_expr().filter(|name| name.id == self.package) {
            self.uses.push(name.range.into());
        }
        source_order::walk_expr(self, expression);
    }
}
