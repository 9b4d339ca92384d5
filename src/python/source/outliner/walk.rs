//! What each kind of node binds, reads or guards.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Pattern, Stmt};
use ruff_text_size::Ranged;

use super::{Kind, Outliner, Place, is_comprehension};
use crate::python::source::{guards_against, mentions, mistakes};

impl<'a> Visitor<'a> for Outliner<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.check(|checker, this| checker.visit_stmt(statement, this));
        self.note(mistakes::in_statement(statement));
        match statement {
            Stmt::FunctionDef(definition) => self.function_definition(definition),
            Stmt::ClassDef(class) => {
                self.bind(&class.name);
                class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.with_type_parameters(class.type_params.as_deref(), |this| {
                    class.arguments.iter().for_each(|arguments| this.visit_arguments(arguments));
                    this.inside(Kind::Class, |this| this.visit_body(&class.body));
                });
            }
            Stmt::TypeAlias(alias) => {
                self.visit_expr(&alias.name);
                self.visit_annotation(&alias.value);
            }
            Stmt::Import(import) => self.import(statement, &import.names),
            Stmt::ImportFrom(import) => {
                let is_future = import.module.as_deref() == Some("__future__");
                self.outline.has_future_annotations |=
                    is_future && import.names.iter().any(|it| &it.name == "annotations");
                self.import(statement, &import.names);
            }
            Stmt::AnnAssign(it)
                if it.simple
                    && self.scope.kind != Kind::Module
                    && it.target.as_name_expr().is_some_and(|name| self.scope.is_declared(&name.id)) =>
            {
                self.refuse(it.target.range(), "A `global` or `nonlocal` name cannot be given a type here".into());
            }
            Stmt::Global(global) => self.declare(&global.names, true),
            Stmt::Nonlocal(nonlocal) => self.declare(&nonlocal.names, false),
            Stmt::For(it) => {
                self.visit_expr(&it.iter);
                self.visit_expr(&it.target);
                self.loop_body(it.target.range(), &it.body);
                self.visit_body(&it.orelse);
            }
            Stmt::While(it) => {
                self.visit_expr(&it.test);
                self.loop_body(it.test.range(), &it.body);
                self.visit_body(&it.orelse);
            }
            Stmt::If(it) if mentions(&it.test, &["__name__"]) && self.scope.kind == Kind::Module => {
                self.at(Place { in_script: true, ..self.place }, |this| visitor::walk_stmt(this, statement));
            }
            Stmt::If(it)
                if self.function.is_some()
                    && mentions(&it.test, &["TYPE_CHECKING", "version_info", "platform", "hasattr"]) =>
            {
                let place = Place { guards_names: true, guards_imports: true, ..self.place };
                self.at(place, |this| visitor::walk_stmt(this, statement));
            }
            Stmt::With(it) if it.items.iter().any(|item| mentions(&item.context_expr, &["suppress"])) => {
                self.at(Place { guards_imports: true, ..self.place }, |this| visitor::walk_stmt(this, statement));
            }
            Stmt::Try(it) => {
                let mut place = self.place;
                place.guards_names |= guards_against(it, &["NameError", "AttributeError"]);
                place.guards_imports |= guards_against(it, &["ImportError", "ModuleNotFoundError", "Exception"]);
                self.at(place, |this| this.visit_body(&it.body));
                for ast::ExceptHandler::ExceptHandler(handler) in &it.handlers {
                    handler.name.iter().for_each(|name| self.bind(name));
                    handler.type_.iter().for_each(|caught| self.visit_expr(caught));
                    // A fallback runs only when the first choice fails.
                    self.at(Place { guards_imports: place.guards_imports, ..self.place }, |this| {
                        this.visit_body(&handler.body)
                    });
                }
                self.visit_body(&it.orelse);
                self.visit_body(&it.finalbody);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_annotation(&mut self, annotation: &'a Expr) {
        self.at(Place { in_annotation: true, ..self.place }, |this| this.visit_expr(annotation));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.check(|checker, this| checker.visit_expr(expression, this));
        self.note(mistakes::in_expression(expression));
        match expression {
            Expr::Name(_) | Expr::Attribute(_) if self.read(expression, None) => {}
            Expr::Name(name) => self.bind(&name.id),
            Expr::Call(call) if self.read(&call.func, Some(&call.arguments)) => self.visit_arguments(&call.arguments),
            Expr::Named(named) => {
                self.visit_expr(&named.value);
                let mut scopes = [&mut self.scope].into_iter().chain(self.outer.iter_mut().rev());
                if let (Some(host), Expr::Name(name)) = (scopes.find(|it| !is_comprehension(it.kind)), &*named.target) {
                    *host.locals.names.entry(&name.id).or_default() += 1;
                }
            }
            Expr::Lambda(it) => {
                self.function(it.start(), Kind::Function, it.parameters.as_deref(), |this| this.visit_expr(&it.body));
            }
            Expr::ListComp(it) => self.comprehension(Kind::Comprehension, &it.generators, [Some(&it.elt), None]),
            Expr::SetComp(it) => self.comprehension(Kind::Comprehension, &it.generators, [Some(&it.elt), None]),
            Expr::DictComp(it) => {
                self.comprehension(Kind::Comprehension, &it.generators, [it.key.as_deref(), Some(&it.value)])
            }
            Expr::Generator(it) => self.comprehension(Kind::Generator, &it.generators, [Some(&it.elt), None]),
            _ => {
                self.scope.locals.is_generator |= matches!(expression, Expr::Yield(_) | Expr::YieldFrom(_));
                visitor::walk_expr(self, expression);
            }
        }
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        self.note(mistakes::in_pattern(pattern));
        match pattern {
            Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
            | Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. })
            | Pattern::MatchMapping(ast::PatternMatchMapping { rest: Some(name), .. }) => self.bind(name),
            _ => {}
        }
        visitor::walk_pattern(self, pattern);
    }
}
