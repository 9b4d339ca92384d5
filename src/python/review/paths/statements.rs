//! Which statements of a function are reached, and what they bind.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, ExceptHandler, Expr, Stmt};
use ruff_text_size::TextSize;

use super::{Reach, Role, Walk, is_bound_once, is_catch_all, kept_role};
use crate::finding::rules::code as rules;
use crate::python::problem::Failure;
use crate::python::reader::catches;
use crate::python::source::mentions;
use crate::python::values::{Value, last_part};

/// Code that catches one of these finds out whether something exists.
const LOOKUP_ERRORS: [&str; 4] = ["ImportError", "ModuleNotFoundError", "NameError", "AttributeError"];

impl<'a> Visitor<'a> for Walk<'_, 'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let Some(_level) = self.reader.store.budget.descend().filter(|_| self.path.reach > Reach::Never) else {
            return;
        };
        match statement {
            Stmt::If(it) => {
                let others = it.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body[..]));
                self.choose([(Some(&*it.test), &it.body[..])].into_iter().chain(others));
            }
            Stmt::Match(it) => {
                self.is_probed |= self.role(&it.subject).is_some_and(|role| !matches!(role, Role::Input));
                let reach = self.controlled_by(&it.subject);
                it.cases.iter().for_each(|case| self.branch(reach, |this| this.visit_body(&case.body)));
            }
            Stmt::For(it) => {
                self.assign(&it.target, &it.iter, false);
                self.branch(Reach::Certain, |this| this.visit_body(&it.body));
                self.branch(Reach::Certain, |this| this.visit_body(&it.orelse));
            }
            Stmt::While(it) => {
                let [reach, _] = self.condition(&it.test);
                self.branch(reach, |this| this.visit_body(&it.body));
            }
            Stmt::Try(it) => self.try_statement(it),
            Stmt::With(it) => self.with_statement(it),
            Stmt::FunctionDef(it) => self
                .branch(Reach::Maybe, |this| this.inner_function(it.range.start(), |this| this.visit_body(&it.body))),
            Stmt::ClassDef(_) | Stmt::TypeAlias(_) => {}
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.import(statement),
            Stmt::Assign(ast::StmtAssign { targets, value, .. }) if let [target] = &targets[..] => {
                self.assign(target, value, true);
                self.assignments
                    .extend(target.as_name_expr().filter(|it| is_bound_once(self.function, &it.id)).map(|_| statement));
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => self.assign(target, value, true),
            Stmt::Raise(ast::StmtRaise { exc: Some(exception), .. }) if self.path.is_validating => {
                self.visit_expr(exception);
                self.check_validator_error(exception);
            }
            _ => visitor::walk_stmt(self, statement),
        }
        if matches!(statement, Stmt::Return(_) | Stmt::Raise(_) | Stmt::Break(_) | Stmt::Continue(_)) {
            self.path.reach = Reach::Never;
        }
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.paths.uses_any_setting |= matches!(self.role(expression), Some(Role::Settings));
    }
}

impl<'a> Walk<'_, 'a> {
    /// `is_whole` is false for a target that gets one item of the value.
    pub(super) fn assign(&mut self, target: &'a Expr, value: &'a Expr, is_whole: bool) {
        let role = self.role(value).filter(|_| is_whole && target.is_name_expr());
        let role = role.or((self.controlled_by(value) == Reach::Certain).then_some(Role::Input));
        for part in target.as_tuple_expr().map_or(std::slice::from_ref(target), |tuple| &tuple.elts) {
            match (part, role) {
                (Expr::Name(name), Some(role)) if self.roles.len() < 100 => {
                    self.roles.push((&name.id, kept_role(self.function, &name.id, role)));
                }
                _ => self.visit_expr(part),
            }
        }
    }

    /// Walks a lambda or a nested function, whose variables hide those around it.
    pub(super) fn inner_function(&mut self, start: TextSize, visit: impl FnOnce(&mut Self)) {
        let locals = self.function.frame.module.outline().and_then(|outline| outline.functions.get(&start));
        self.hiding(locals.into_iter().flat_map(|locals| locals.names.keys().copied()).collect(), visit);
    }

    pub(super) fn hiding(&mut self, names: Vec<&'a str>, visit: impl FnOnce(&mut Self)) {
        let (roles, count) = (self.roles.clone(), self.inner_names.len());
        self.roles.retain(|(name, _)| !names.contains(name));
        self.inner_names.extend(names);
        visit(self);
        self.roles = roles;
        self.inner_names.truncate(count);
    }

    fn import(&mut self, statement: &'a Stmt) {
        let known = self.reader.modules.outside.len();
        if let Err(failure) = self.reader.attempt(|reader| reader.statement(statement, None).map(|_| Value::None)) {
            self.report(&rules::IMPORT_FAILS_LATER, failure);
        }
        if !self.path.caught.is_empty() || self.path.reach < Reach::Certain {
            self.reader.modules.outside.values_mut().skip(known).for_each(|site| *site = None);
        }
    }

    fn try_statement(&mut self, it: &'a ast::StmtTry) {
        let (before, outer) = (self.path.reach, self.path.caught.len());
        let handlers: Vec<_> = it.handlers.iter().map(|ExceptHandler::ExceptHandler(handler)| handler).collect();
        let mut swallows_all = false;
        for handler in &handlers {
            let classes = self.reader.caught_classes(handler);
            swallows_all |=
                classes.iter().any(|it| is_catch_all(*it)) && !handler.body.last().is_some_and(Stmt::is_raise_stmt);
            self.path.caught.extend(classes);
        }
        let is_lookup = |class: &Value| class.path().is_some_and(|path| LOOKUP_ERRORS.contains(&last_part(path)));
        let is_lookup = self.path.caught[outer..].iter().any(is_lookup);
        self.branch(if swallows_all { Reach::Maybe } else { Reach::Certain }, |this| this.visit_body(&it.body));
        // After a failed lookup, a fallback may be one that this platform never needs.
        self.path.caught.truncate(if is_lookup { usize::MAX } else { outer });
        for handler in &handlers {
            handler.type_.iter().for_each(|class| self.branch(Reach::Certain, |this| this.visit_expr(class)));
            let reach = if is_lookup { Reach::Maybe } else { Reach::Certain };
            self.branch(reach, |this| this.visit_body(&handler.body));
        }
        self.path.caught.truncate(outer);
        self.path.reach = if is_lookup { before.min(Reach::Maybe) } else { before };
        self.branch(Reach::Certain, |this| this.visit_body(&it.orelse));
        self.visit_body(&it.finalbody);
    }

    fn with_statement(&mut self, it: &'a ast::StmtWith) {
        let outer = self.path.caught.len();
        for item in &it.items {
            match (&item.optional_vars, &item.context_expr) {
                (Some(target), manager) => self.assign(target, manager, false),
                (_, Expr::Call(call)) if mentions(&call.func, &["suppress"]) => {
                    let classes: Vec<_> = call.arguments.args.iter().filter_map(|class| self.resolve(class)).collect();
                    self.path.caught.extend(classes);
                }
                (_, manager) => self.visit_expr(manager),
            }
        }
        self.visit_body(&it.body);
        self.path.caught.truncate(outer);
    }

    /// Pydantic turns only two kinds of exception into a message for the LLM.
    fn check_validator_error(&mut self, exception: &'a Expr) {
        let Some(class) = self.resolve(exception.as_call_expr().map_or(exception, |call| &call.func)) else { return };
        let handled =
            [&[Value::Named("builtins.ValueError"), Value::Named("builtins.AssertionError")], &self.path.caught[..]];
        if class.is_exception() && catches(&handled.concat(), class) == Some(false) {
            let name = class.as_class().map_or(last_part(class.path().unwrap_or_default()), |class| class.name);
            let message =
                format!("A validator raises `{name}`, which Smarter does not turn into an error for the LLM.");
            let help = "Raise `ValueError` here. `ExtensionToolError` is for `call`.";
            let finding = Box::new(self.function.site.with(exception).finding(&rules::VALIDATOR_RAISES, message, help));
            self.report(&rules::VALIDATOR_RAISES, Failure { error: class, finding });
        }
    }
}
