//! The ways in which reading stops: an exception is caught, it refuses the extension, or only running can tell.

use super::control::{Guard, Handling};
use super::{Outcome, Reader, Stop};
use crate::finding::rules::code as rules;
use crate::finding::{Finding, Rule};
use crate::python::fold::Folded;
use crate::python::limits::Level;
use crate::python::problem::{Failure, Problem, restated};
use crate::python::source::Site;
use crate::python::values::Value;

const RUN_IT: &str = "Run it to find out";

impl<'a> Reader<'a> {
    pub fn report(&mut self, finding: Finding) {
        self.diagnostics.report(finding);
    }

    /// Says that only running can tell whether the code here works.
    pub fn unsure(&mut self, message: impl Into<String>) -> Stop<'a> {
        self.needs_run(&rules::CODE_NOT_FOLLOWED, message.into(), "write this out more plainly")
    }

    pub fn unsure_at(&mut self, site: Site<'a>, message: String) {
        self.within(self.frame, site, |this| this.unsure(message));
    }

    /// Like `unsure`, for code that may also change any name or object.
    pub fn lose_track(&mut self, message: impl Into<String>) -> Stop<'a> {
        self.diagnostics.lose_track();
        self.unsure(message)
    }

    pub(super) fn needs_run(&mut self, rule: &Rule, message: String, alternative: &str) -> Stop<'a> {
        self.control.note_unsure();
        if !self.store.budget.is_exceeded() {
            self.report(self.here.finding(rule, message, format!("{RUN_IT}, or {alternative}.")));
        }
        Stop::GaveUp
    }

    /// Reports what makes Smarter refuse the extension, unless earlier code may have changed that.
    pub fn refuse(&mut self, finding: Finding) {
        match self.diagnostics.is_lost() && finding.rule != rules::SYNTAX_ERROR.id {
            _ if self.store.budget.is_exceeded() => {}
            true => self.suspect(finding),
            false => self.report(finding),
        }
    }

    /// Reports a refusal that may or may not happen.
    pub fn suspect(&mut self, finding: Finding) {
        self.control.note_unsure();
        let caveat = format!("Reading cannot tell whether it comes to that. {RUN_IT}. ");
        self.report(restated(finding, &rules::MAY_FAIL_ON_IMPORT, &caveat));
    }

    pub fn type_error<T>(&mut self, message: impl Into<String>) -> Outcome<'a, T> {
        Err(self.fail(Problem::type_error(message)))
    }

    pub fn fail(&mut self, problem: Problem) -> Stop<'a> {
        self.raise(problem.at(self.here))
    }

    /// Like `fail`, but reading goes on here unless a handler catches the exception.
    pub fn fail_and_go_on(&mut self, problem: Problem) -> Outcome<'a, ()> {
        recover(Err(self.fail(problem))).map(drop)
    }

    pub fn raise(&mut self, failure: Failure<'a>) -> Stop<'a> {
        // Its message needed a search for the intended name, which costs budget.
        self.store.budget.spend(if self.annotation_scopes.is_some() { 20 } else { 400 });
        match self.control.handling(failure.error) {
            Handling::Caught => return Stop::Raised(failure),
            Handling::Uncaught => self.refuse(*failure.finding),
            Handling::Unknown => self.suspect(*failure.finding),
        }
        Stop::GaveUp
    }

    /// The value of an operation that is worked out without the reader, if it is.
    pub fn settle(&mut self, result: Folded<'a>) -> Outcome<'a, Option<Value<'a>>> {
        result.map_err(|problem| self.fail(problem))
    }

    /// Reads code under a handler for these classes, and gives up unless it is certain whether that is reached.
    pub(super) fn guarded<T>(
        &mut self,
        classes: Vec<Value<'a>>,
        guard: Guard,
        read: impl FnOnce(&mut Self) -> Outcome<'a, T>,
    ) -> Outcome<'a, T> {
        self.control.enter(classes, guard);
        let result = read(self);
        if self.control.leave() == Some(guard) { result } else { Err(Stop::GaveUp) }
    }

    /// Reads code, and hands back its exception instead of reporting it.
    pub fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Outcome<'a>) -> Result<Value<'a>, Failure<'a>> {
        match self.guarded(vec![Value::Named("builtins.BaseException")], Guard::Probe, read) {
            Ok(value) => Ok(value),
            Err(Stop::Raised(failure)) => Err(failure),
            Err(Stop::GaveUp) => Ok(Value::Reported),
        }
    }

    /// Goes one level deeper, unless that is past the reader's limits.
    pub(super) fn descend(&self) -> Outcome<'a, Level<'a>> {
        self.store.budget.descend().ok_or(Stop::GaveUp)
    }

    /// Reports, once, that the work went past the reader's limits.
    pub fn note_exceeded_budget(&mut self) {
        if self.store.budget.is_exceeded() {
            self.diagnostics.lose_track();
            self.diagnostics.is_consequence = false;
            let message = "Following this takes more steps, depth or memory than Toolsmith allows itself.";
            let help = format!("{RUN_IT}, or do less work on import.");
            self.report(self.here.finding(&rules::CODE_TOO_LARGE, message, help));
        }
    }
}

/// Goes on after giving up, with `Value::Reported` for the result.
pub(super) fn recover(outcome: Outcome) -> Outcome {
    if let Err(Stop::GaveUp) = outcome { Ok(Value::Reported) } else { outcome }
}
