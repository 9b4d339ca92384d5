//! Statements, and the choices among them.

use ruff_python_ast::{self as ast, ExceptHandler, Expr, Pattern, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::branches::{Exit, Flow};
use super::failure::catches;
use super::{Failure, Outcome, Reader};
use crate::finding::rules::code as rules;
use crate::python::problem::{IMPORT_ERROR, MODULE_NOT_FOUND, Problem};
use crate::python::source::bare_string;
use crate::python::values::{Value, last_part};

impl<'a> Reader<'a> {
    /// Reads a module's or class's body. Each statement is read, even after one that fails.
    pub(super) fn body(&mut self, statements: &'a [Stmt]) -> Outcome<'a, Flow<'a>> {
        let mut rest = statements;
        self.sequence(&mut |this| {
            let Some(statement) = rest.split_off_first() else { return Ok(Some(Flow::Next)) };
            if this.frame.scope.parent.is_none() {
                this.store.budget.start_statement();
            }
            this.statement(statement, rest.first().and_then(bare_string))?;
            Ok(None)
        })
    }

    pub(super) fn block(&mut self, statements: &'a [Stmt]) -> Outcome<'a, Flow<'a>> {
        let mut rest = statements.iter();
        self.sequence(&mut |this| match rest.next() {
            Some(statement) => Ok(Some(this.statement(statement, None)?).filter(|flow| !matches!(flow, Flow::Next))),
            None => Ok(Some(Flow::Next)),
        })
    }

    /// `docstring` is the string that follows the statement.
    pub fn statement(&mut self, statement: &'a Stmt, docstring: Option<&'a str>) -> Outcome<'a, Flow<'a>> {
        let Some(_level) = self.store.budget.descend() else { return Ok(Flow::Failed) };
        self.at(statement);
        let flow = self.dispatch(statement, docstring);
        self.at(statement).note_exceeded_budget();
        flow
    }

    fn dispatch(&mut self, statement: &'a Stmt, docstring: Option<&'a str>) -> Outcome<'a, Flow<'a>> {
        match statement {
            Stmt::If(it) => return self.choose(Some(&it.test), &it.body, &it.elif_else_clauses),
            Stmt::For(it) => return self.for_loop(it),
            Stmt::While(it) => return self.while_loop(it),
            Stmt::Try(it) => return self.try_statement(it),
            Stmt::With(it) => return self.with_statement(it),
            Stmt::Match(it) => return self.match_statement(it),
            Stmt::Raise(it) => return self.raise_statement(it),
            Stmt::Break(_) => return Ok(Flow::Leave(Exit::Break)),
            Stmt::Continue(_) => return Ok(Flow::Leave(Exit::Continue)),
            Stmt::Return(it) => {
                let value = it.value.as_ref().map_or(Ok(Value::None), |value| self.evaluate(value))?;
                return Ok(Flow::Leave(Exit::Return(value)));
            }
            Stmt::Expr(it) => _ = self.evaluate(&it.value)?,
            Stmt::Assert(it) => self.assertion(it)?,
            Stmt::Assign(it) => {
                let value = self.evaluate(&it.value)?;
                it.targets.iter().try_for_each(|target| self.assign(target, value))?;
            }
            Stmt::AugAssign(it) => self.augmented_assignment(it)?,
            Stmt::AnnAssign(it) => self.annotated_assignment(it, docstring)?,
            Stmt::Delete(it) => it.targets.iter().try_for_each(|target| self.delete(target))?,
            Stmt::TypeAlias(it) => self.type_alias(it)?,
            Stmt::FunctionDef(it) => self.define_function(it)?,
            Stmt::ClassDef(it) => self.define_class(it)?,
            Stmt::Import(it) => it.names.iter().try_for_each(|alias| self.import(it, alias))?,
            Stmt::ImportFrom(it) => self.import_from(it)?,
            Stmt::Global(it) => it.names.iter().for_each(|name| self.redirect(name, true)),
            Stmt::Nonlocal(it) => it.names.iter().for_each(|name| self.redirect(name, false)),
            Stmt::Pass(_) | Stmt::IpyEscapeCommand(_) => {}
        }
        Ok(Flow::Next)
    }

    /// Reports, once, that the work went past the reader's limits.
    pub fn note_exceeded_budget(&mut self) {
        if self.store.budget.is_exceeded() {
            self.is_lost |= !self.has_loaded;
            let message = "Following this takes more steps, depth or memory than Toolsmith allows itself.";
            self.report(self.here.finding(
                &rules::CODE_TOO_LARGE,
                message,
                "Use \"Run to confirm\", or do less work on import.",
            ));
        }
    }

    fn choose(
        &mut self,
        mut test: Option<&'a Expr>,
        mut body: &'a [Stmt],
        mut rest: &'a [ast::ElifElseClause],
    ) -> Outcome<'a, Flow<'a>> {
        let Some(_level) = self.store.budget.descend() else { return Ok(Flow::Failed) };
        loop {
            let truth = test.map_or(Ok(Some(true)), |test| self.evaluate(test).map(Value::truth))?;
            match (truth, rest.split_off_first()) {
                (Some(true), _) => return self.block(body),
                (Some(false), None) => return Ok(Flow::Next),
                (Some(false), Some(next)) => (test, body) = (next.test.as_ref(), &next.body),
                (None, next) => {
                    self.either(2, &mut |this, index| match (index, next) {
                        (0, _) => this.block(body),
                        (_, Some(next)) => this.choose(next.test.as_ref(), &next.body, rest),
                        (_, None) => Ok(Flow::Next),
                    });
                    return Ok(Flow::Next);
                }
            }
        }
    }

    fn match_statement(&mut self, it: &'a ast::StmtMatch) -> Outcome<'a, Flow<'a>> {
        let subject = self.evaluate(&it.subject)?;
        for case in &it.cases {
            match self.matches(&case.pattern, subject)? {
                Some(false) => {}
                Some(true) if case.guard.is_none() => return self.block(&case.body),
                _ => {
                    self.at(&*it.subject).lose("Reading cannot tell which case of this `match` is taken.");
                    return Ok(Flow::Failed);
                }
            }
        }
        Ok(Flow::Next)
    }

    fn matches(&mut self, pattern: &'a Pattern, subject: Value<'a>) -> Outcome<'a, Option<bool>> {
        Ok(match pattern {
            Pattern::MatchValue(it) => self.evaluate(&it.value).map(|value| self.store.equal(subject, value))?,
            Pattern::MatchAs(ast::PatternMatchAs { pattern: None, name: None, .. }) => Some(true),
            Pattern::MatchOr(it) => {
                let answers: Outcome<Vec<_>> = it.patterns.iter().map(|it| self.matches(it, subject)).collect();
                answers?.into_iter().find(|answer| *answer != Some(false)).unwrap_or(Some(false))
            }
            _ => None,
        })
    }

    fn assertion(&mut self, it: &'a ast::StmtAssert) -> Outcome<'a, ()> {
        let value = self.evaluate(&it.test)?;
        let problem = || Problem::raises("builtins.AssertionError", "This `assert` stops the import when it is false.");
        match value.truth() {
            Some(false) => _ = self.at(it).fail(problem())?,
            None if !matches!(value, Value::Broken) => _ = self.perhaps_value(&mut |this| this.at(it).fail(problem())),
            _ => {}
        }
        Ok(())
    }

    fn raise_statement(&mut self, it: &'a ast::StmtRaise) -> Outcome<'a, Flow<'a>> {
        let failure = match (&it.exc, self.caught.clone()) {
            (None, Some(caught)) => caught,
            (exception, _) => {
                // Unless it may be caught, the statement is one failure whatever its arguments are.
                if let Some(call) =
                    exception.as_ref().and_then(|it| it.as_call_expr()).filter(|_| !self.handlers.is_empty())
                {
                    self.arguments(&call.arguments)?;
                }
                let class = exception.as_deref().map(|it| it.as_call_expr().map_or(it, |call| &call.func));
                let error = match class.map_or(Ok(Value::Opaque), |class| self.evaluate(class))? {
                    Value::Broken => return Ok(Flow::Failed),
                    Value::Instance(instance) => Value::Class(instance.class),
                    Value::Made(made) => Value::Named(made.by),
                    error => error,
                };
                let name = match error {
                    Value::Named(path) => format!("`{}`", last_part(path)),
                    Value::Class(class) => format!("`{}`", class.name),
                    _ => "an exception".into(),
                };
                let message = format!("This raises {name} while Smarter imports the package.");
                let help = "Nothing may be raised on import. Remove the cause, or make the check inside `call`.";
                Failure { error, finding: Box::new(self.here.with(it).finding(&rules::FAILS_ON_IMPORT, message, help)) }
            }
        };
        Ok(if matches!(self.raise(failure)?, Value::Broken) { Flow::Failed } else { Flow::Next })
    }

    fn try_statement(&mut self, it: &'a ast::StmtTry) -> Outcome<'a, Flow<'a>> {
        let flow = self.try_and_handle(it);
        match self.block(&it.finalbody)? {
            Flow::Next => flow,
            last => Ok(last),
        }
    }

    fn try_and_handle(&mut self, it: &'a ast::StmtTry) -> Outcome<'a, Flow<'a>> {
        let mut handlers = Vec::new();
        for ExceptHandler::ExceptHandler(handler) in &it.handlers {
            // Python looks at these only after an exception, so a mistake in one is no failure yet.
            let caught =
                handler.type_.as_ref().map(|it| self.attempt(|this| this.evaluate(it)).unwrap_or(Value::Unknown));
            handlers.push(match caught {
                Some(Value::Tuple(classes)) => (classes.to_vec(), handler),
                other => (vec![other.unwrap_or(Value::Named("builtins.BaseException"))], handler),
            });
        }
        let all = handlers.iter().flat_map(|(classes, _)| classes).copied().collect();
        let carries_on = |(classes, handler): &(Vec<Value>, &ast::ExceptHandlerExceptHandler)| {
            let is_for_imports = classes.iter().all(|it| it.is_named(IMPORT_ERROR) || it.is_named(MODULE_NOT_FOUND));
            !is_for_imports && !handler.body.last().is_some_and(Stmt::is_raise_stmt)
        };
        let has_fallback = !handlers.is_empty() && handlers.iter().all(carries_on);
        let (result, may_have_failed) = self.guarded(all, |this| {
            this.handlers.last_mut().into_iter().for_each(|handler| handler.has_fallback = has_fallback);
            this.block(&it.body)
        });
        if may_have_failed {
            self.either(handlers.len() + 1, &mut |this, index| match (handlers.get(index), &result) {
                (Some((_, handler)), _) => this.handle(handler, None),
                (None, Ok(Flow::Next)) => this.block(&it.orelse),
                (None, Ok(flow)) => Ok(*flow),
                (None, Err(failure)) => this.raise(failure.clone()).map(|_| Flow::Next),
            });
            return Ok(Flow::Next);
        }
        match result {
            Ok(Flow::Next) => self.block(&it.orelse),
            Ok(flow) => Ok(flow),
            Err(failure) => match handlers.iter().find(|(classes, _)| catches(classes, failure.error) == Some(true)) {
                Some((_, handler)) => self.handle(handler, Some(failure)),
                None => Err(failure),
            },
        }
    }

    fn handle(
        &mut self,
        handler: &'a ast::ExceptHandlerExceptHandler,
        failure: Option<Failure<'a>>,
    ) -> Outcome<'a, Flow<'a>> {
        handler.name.iter().for_each(|name| self.at(name).bind(name, Value::Opaque));
        let outer = std::mem::replace(&mut self.caught, failure);
        let flow = self.block(&handler.body);
        self.caught = outer;
        handler.name.iter().for_each(|name| self.put(self.home_of(name), name, None));
        flow
    }

    fn with_statement(&mut self, it: &'a ast::StmtWith) -> Outcome<'a, Flow<'a>> {
        let mut suppressed = Vec::new();
        for item in &it.items {
            let manager = self.evaluate(&item.context_expr)?;
            self.at(TextRange::new(it.start(), item.context_expr.end()));
            let entered = match self.store.summarise([manager]) {
                _ if let Some(made) = manager.made_by("contextlib.suppress") => {
                    suppressed.extend(&made.arguments.positional);
                    Value::None
                }
                Value::Unknown => self.lose("Reading does not follow a context manager of the extension's own."),
                _ if manager.builtin_type().is_some() => self.doubt("This is not a context manager."),
                vague => vague,
            };
            item.optional_vars.iter().try_for_each(|target| self.assign(target, entered))?;
        }
        match self.guarded(suppressed.clone(), |this| this.block(&it.body)).0 {
            Err(failure) if catches(&suppressed, failure.error) == Some(true) => Ok(Flow::Next),
            result => result,
        }
    }
}
