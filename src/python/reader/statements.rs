//! Statements, and the choices among them.

use ruff_python_ast::{self as ast, ExceptHandler, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::control::{Flow, Guard, catches};
use super::{Outcome, Reader, Stop};
use crate::finding::rules::code as rules;
use crate::python::problem::{Failure, Problem};
use crate::python::source::bare_string;
use crate::python::values::{Arguments, Value, last_part};

impl<'a> Reader<'a> {
    /// Reads a module's or class's body. Each statement is read, even after one that fails.
    pub(super) fn body(&mut self, statements: &'a [Stmt]) -> Outcome<'a, ()> {
        for (index, statement) in statements.iter().enumerate() {
            match self.statement(statement, statements.get(index + 1).and_then(bare_string)) {
                Err(Stop::GaveUp) => self.at(statement).skip_statements(std::slice::from_ref(statement)),
                flow => _ = flow?,
            }
            self.at(statement).note_exceeded_budget();
        }
        Ok(())
    }

    pub(super) fn block(&mut self, statements: &'a [Stmt]) -> Outcome<'a, Flow<'a>> {
        for statement in statements {
            match self.statement(statement, None)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    /// `docstring` is the string that follows the statement.
    pub fn statement(&mut self, statement: &'a Stmt, docstring: Option<&'a str>) -> Outcome<'a, Flow<'a>> {
        let _level = self.descend()?;
        self.at(statement).diagnostics.is_consequence = false;
        match statement {
            Stmt::If(it) => return self.if_statement(it),
            Stmt::For(it) => return self.for_loop(it),
            Stmt::While(it) => return Err(self.at(&*it.test).unsure("Reading does not follow `while` on import.")),
            Stmt::Try(it) => return self.try_statement(it),
            Stmt::With(it) => return self.with_statement(it),
            Stmt::Match(it) => {
                return Err(self.at(&*it.subject).unsure("Reading does not follow `match` on import."));
            }
            Stmt::Raise(it) => return self.raise_statement(it),
            Stmt::Break(_) => return Ok(Flow::Break),
            Stmt::Continue(_) => return Ok(Flow::Continue),
            Stmt::Return(it) => {
                return it.value.as_ref().map_or(Ok(Value::None), |it| self.evaluate(it)).map(Flow::Return);
            }
            Stmt::Expr(it) => _ = self.evaluate(&it.value)?,
            Stmt::Assert(it) if self.condition(&it.test)? => {}
            Stmt::Assert(it) => {
                let problem = Problem::raises("builtins.AssertionError", "This `assert` is false.");
                return Err(self.at(it).fail(problem));
            }
            Stmt::Assign(it) => {
                let value = self.evaluate(&it.value)?;
                it.targets.iter().try_for_each(|target| self.assign(target, value))?;
            }
            Stmt::AugAssign(it) => self.augmented_assignment(it)?,
            Stmt::AnnAssign(it) => self.annotated_assignment(it, docstring)?,
            Stmt::Delete(_) => return Err(self.unsure("Reading does not follow `del` on import.")),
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

    pub(super) fn condition(&mut self, test: &'a Expr) -> Outcome<'a, bool> {
        let value = self.evaluate(test)?;
        self.at(test).truth(value)
    }

    pub(super) fn truth(&mut self, value: Value<'a>) -> Outcome<'a, bool> {
        value.truth().ok_or_else(|| {
            let message = "Reading cannot tell whether this is true, and so what runs next.";
            self.needs_run(&rules::MAY_FAIL_ON_IMPORT, message.into(), "make the choice inside a function")
        })
    }

    fn if_statement(&mut self, it: &'a ast::StmtIf) -> Outcome<'a, Flow<'a>> {
        let others = it.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        for (test, body) in [(Some(&*it.test), &it.body)].into_iter().chain(others) {
            if test.map_or(Ok(true), |test| self.condition(test))? {
                return self.block(body);
            }
        }
        Ok(Flow::Next)
    }

    fn raise_statement(&mut self, it: &'a ast::StmtRaise) -> Outcome<'a, Flow<'a>> {
        let error = match (it.exc.as_deref(), self.control.caught.clone()) {
            (None, Some(caught)) => return Err(self.raise(caught)),
            (None, None) => Value::Named("builtins.RuntimeError"),
            // Unless it may be caught, the statement is one failure whatever its arguments are.
            (Some(Expr::Call(call)), _) if !self.control.has_handlers() => self.evaluate(&call.func)?,
            (Some(exception), _) => match self.evaluate(exception)? {
                Value::Instance(instance) => Value::Class(instance.class),
                Value::CallResult(call) => Value::Named(call.by),
                error => error,
            },
        };
        let name = match error {
            Value::Reported => return Err(Stop::GaveUp),
            Value::Named(path) => format!("`{}`", last_part(path)),
            Value::Class(class) => format!("`{}`", class.name),
            _ => "an exception".into(),
        };
        let help = "Nothing may be raised on import. Remove the cause, or make the check inside `call`.";
        let finding =
            self.here.with(it).finding(&rules::FAILS_ON_IMPORT, format!("This raises {name} on import."), help);
        Err(self.raise(Failure { error, finding: Box::new(finding) }))
    }

    fn try_statement(&mut self, it: &'a ast::StmtTry) -> Outcome<'a, Flow<'a>> {
        match self.try_and_handle(it) {
            Err(Stop::GaveUp) => Err(Stop::GaveUp),
            flow => self.block(&it.finalbody).and_then(|last| if let Flow::Next = last { flow } else { Ok(last) }),
        }
    }

    /// The classes that an `except` names. Python looks at them only after an exception, so a mistake is no failure yet.
    pub fn caught_classes(&mut self, handler: &'a ast::ExceptHandlerExceptHandler) -> Vec<Value<'a>> {
        match handler.type_.as_ref().map(|it| self.attempt(|this| this.evaluate(it)).unwrap_or(Value::OBJECT)) {
            Some(Value::Tuple(classes)) => classes.to_vec(),
            class => vec![class.unwrap_or(Value::Named("builtins.BaseException"))],
        }
    }

    fn try_and_handle(&mut self, it: &'a ast::StmtTry) -> Outcome<'a, Flow<'a>> {
        let handlers = it.handlers.iter().map(|ExceptHandler::ExceptHandler(it)| (self.caught_classes(it), it));
        let handlers: Vec<_> = handlers.collect();
        let all = handlers.iter().flat_map(|(classes, _)| classes).copied().collect();
        let failure = match self.guarded(all, Guard::Written, |this| this.block(&it.body)) {
            Ok(Flow::Next) => return self.block(&it.orelse),
            Err(Stop::Raised(failure)) => failure,
            flow => return flow,
        };
        let Some((_, handler)) = handlers.iter().find(|(classes, _)| catches(classes, failure.error) == Some(true))
        else {
            return Err(Stop::Raised(failure));
        };
        handler.name.iter().for_each(|name| self.at(name).bind(name, Value::OBJECT));
        let outer = self.control.caught.replace(failure);
        let flow = self.block(&handler.body);
        self.control.caught = outer;
        handler.name.iter().for_each(|name| self.frame.scope.home_of(name).remove(name));
        flow
    }

    fn with_statement(&mut self, it: &'a ast::StmtWith) -> Outcome<'a, Flow<'a>> {
        let mut suppressed = Vec::new();
        for item in &it.items {
            let manager = self.evaluate(&item.context_expr)?;
            self.at(TextRange::new(it.start(), item.context_expr.end()));
            let entered = self.allowed_method(manager, "__enter__", &Arguments::default());
            let entered = entered.ok_or_else(|| self.unsure("Reading does not follow this context manager."))?;
            suppressed
                .extend(manager.result_of("contextlib.suppress").into_iter().flat_map(|it| it.arguments.values()));
            item.optional_vars.iter().try_for_each(|target| self.assign(target, entered))?;
        }
        match self.guarded(suppressed.clone(), Guard::Written, |this| this.block(&it.body)) {
            Err(Stop::Raised(failure)) if catches(&suppressed, failure.error) == Some(true) => Ok(Flow::Next),
            flow => flow,
        }
    }
}
