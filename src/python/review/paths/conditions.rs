//! Whether some call takes each way out of a condition.

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{BoolOp, Expr, Stmt, UnaryOp};

use super::{Reach, Role, Walk};
use crate::python::source::mentions;

/// A test that uses one of these asks about the platform, even if it also reads the arguments.
const PROBES: [&str; 7] = ["hasattr", "getattr", "find_spec", "exists", "is_file", "isfile", "environ"];

impl<'a> Walk<'_, 'a> {
    /// Walks a branch with its reachability capped at `reach`, and then restores that.
    pub(super) fn branch(&mut self, reach: Reach, visit: impl FnOnce(&mut Self)) {
        let before = self.path.reach;
        self.path.reach = before.min(reach);
        visit(self);
        self.path.reach = before;
    }

    /// Walks the clauses of an `if`. A clause that leaves the function makes what follows depend on its test.
    pub(super) fn choose(&mut self, clauses: impl Iterator<Item = (Option<&'a Expr>, &'a [Stmt])>) {
        let (before, mut after, mut has_left) = (self.path.reach, Reach::Never, false);
        for (test, body) in clauses {
            let [taken, passed] = test.map_or([Reach::Certain, Reach::Never], |test| self.condition(test));
            let (entry, next) = (self.path.reach.min(taken), self.path.reach.min(passed));
            self.path.reach = entry;
            self.visit_body(body);
            has_left |= self.path.reach < entry;
            after = after.max(std::mem::replace(&mut self.path.reach, next));
        }
        self.path.reach = if has_left { after.max(self.path.reach) } else { before };
    }

    /// Walks a test, and says whether some call finds it true, and whether some call finds it false.
    pub(super) fn condition(&mut self, test: &'a Expr) -> [Reach; 2] {
        match test {
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => {
                let [when_true, when_false] = self.condition(&it.operand);
                [when_false, when_true]
            }
            Expr::BoolOp(it) => {
                let (is_or, mut goes_on, mut stops) = (it.op == BoolOp::Or, Reach::Certain, Reach::Never);
                for operand in &it.values {
                    let mut ways = [Reach::Never; 2];
                    self.branch(goes_on, |this| ways = this.condition(operand));
                    stops = stops.max(goes_on.min(ways[usize::from(!is_or)]));
                    goes_on = goes_on.min(ways[usize::from(is_or)]);
                }
                if is_or { [stops, goes_on] } else { [goes_on, stops] }
            }
            _ => {
                self.visit_expr(test);
                self.is_conditional = true;
                let is_fixed = !any_over_expr(test, &|part: &Expr| self.can_change(part));
                let value = is_fixed.then(|| self.reader.attempt(|reader| reader.evaluate(test)).ok()).flatten();
                match value.and_then(|value| value.truth()) {
                    Some(true) => [Reach::Certain, Reach::Never],
                    Some(false) => [Reach::Never, Reach::Certain],
                    None => [self.controlled_by(test); 2],
                }
            }
        }
    }

    /// `Certain` for an expression that the LLM or an administrator can make come out either way.
    pub(super) fn controlled_by(&self, expression: &'a Expr) -> Reach {
        // The type of a validated argument is fixed.
        let needs_raw_input = mentions(expression, &["isinstance", "type"]);
        let steers = |part: &Expr| match part.as_name_expr().and_then(|name| self.role_of(&name.id)) {
            None | Some(Role::This(_)) => false,
            Some(role) => !needs_raw_input || matches!(role, Role::RawInput),
        };
        if any_over_expr(expression, &steers) && !mentions(expression, &PROBES) { Reach::Certain } else { Reach::Maybe }
    }
}
