//! What becomes of an exception: it is caught, or it refuses the extension, or only running can tell.

use super::Reader;
use super::branches::Exit;
use crate::finding::rules::code as rules;
use crate::finding::{Finding, Rule, Severity};
use crate::platform::names::is_among;
use crate::python::limits;
use crate::python::problem::{MODULE_NOT_FOUND, Problem};
use crate::python::values::{Value, last_part};

/// An exception on its way to the handler that is certain to catch it.
#[derive(Clone)]
pub struct Failure<'a> {
    /// Its class.
    pub error: Value<'a>,
    pub finding: Box<Finding>,
}

pub type Outcome<'a, T = Value<'a>> = Result<T, Failure<'a>>;

/// A `try` whose body is being read.
pub struct Handler<'a> {
    classes: Vec<Value<'a>>,
    /// How many branches were open when it began.
    depth: usize,
    /// Its handlers carry on in another way, so its author expects that a call in it may fail.
    pub has_fallback: bool,
}

const RUN_IT: &str = "Use \"Run to confirm\" to find out";

impl<'a> Reader<'a> {
    /// Adds a finding, unless its cause has one already.
    pub fn report(&mut self, finding: Finding) {
        let is_moot = self.has_loaded && finding.severity == Severity::NeedsRun;
        let has_room = self.findings.len() < limits::FINDINGS
            || self.findings.iter().all(|earlier| earlier.severity > finding.severity);
        if !is_moot && has_room && self.reported.insert(cause(&finding)) {
            self.findings.push(finding);
        }
    }

    /// Says that only running can tell whether the code here works.
    pub fn doubt(&mut self, message: impl Into<String>) -> Value<'a> {
        self.needs_run(&rules::CODE_NOT_FOLLOWED, message.into(), "or write this out more plainly");
        Value::Broken
    }

    /// Like `doubt`, for code that may also change any name or object.
    pub fn lose(&mut self, message: impl Into<String>) -> Value<'a> {
        self.is_lost |= !self.has_loaded;
        self.doubt(message)
    }

    /// Says that the code depends on a file, the environment or the network.
    pub fn reach_outside(&mut self, what: &str) -> Value<'a> {
        let message = format!("This {what} while Smarter imports the package.");
        self.needs_run(&rules::WORK_ON_IMPORT, message, "or move the work into the function that needs it");
        let handlers = (0..self.handlers.len()).map(Exit::Raise);
        self.exits.extend(handlers);
        Value::Opaque
    }

    fn needs_run(&mut self, rule: &Rule, message: String, alternative: &str) {
        if !self.store.budget.is_exceeded() {
            self.report(self.here.finding(rule, message, format!("{RUN_IT}, {alternative}.")));
        }
    }

    /// Reports what makes Smarter refuse the extension, if the code is certain to get there.
    pub fn refuse(&mut self, finding: Finding) {
        if self.store.budget.is_exceeded() {
            return;
        }
        let is_settled = !self.is_lost || finding.rule == rules::SYNTAX_ERROR.name;
        if self.branches.is_empty() && !self.is_lazy && is_settled {
            self.report(finding);
        } else {
            self.suspect(finding);
        }
    }

    /// Reports a refusal that may or may not come about.
    pub fn suspect(&mut self, finding: Finding) {
        let help = format!("Reading cannot tell whether it comes to that. {RUN_IT}. {}", finding.help);
        let doubt = Finding::new(&rules::MAY_FAIL_ON_IMPORT, finding.message, help);
        self.report(Finding { file: finding.file, span: finding.span, edit: finding.edit, ..doubt });
    }

    pub fn fail(&mut self, problem: Problem) -> Outcome<'a> {
        let finding = self.here.finding(problem.rule, problem.message, problem.help);
        self.raise(Failure { error: Value::Named(problem.error), finding: Box::new(finding) })
    }

    /// The value of an operation that is worked out without the reader, or its exception.
    pub fn settle(&mut self, result: Result<Value<'a>, Problem>) -> Outcome<'a> {
        result.or_else(|problem| self.fail(problem))
    }

    /// Unwinds if a handler is certain to catch the exception. Otherwise reading goes on, with a vague value.
    pub fn raise(&mut self, failure: Failure<'a>) -> Outcome<'a> {
        // Wording it took a search for the name that was meant, unless it is a type that is defined further down.
        self.store.budget.spend(if self.annotation_scopes.is_some() { 20 } else { 400 });
        for (index, handler) in self.handlers.iter().enumerate().rev() {
            match catches(&handler.classes, failure.error) {
                Some(false) => {}
                Some(true) if handler.depth == self.branches.len() && !self.is_lazy => return Err(failure),
                Some(true) => {
                    self.exits.push(Exit::Raise(index));
                    return Ok(Value::Unknown);
                }
                None => {
                    self.is_lost = true;
                    break;
                }
            }
        }
        self.refuse(*failure.finding);
        Ok(Value::Broken)
    }

    /// Reads code under a handler for these classes. Also says whether it may, but need not, have caught something.
    pub(super) fn guarded<T>(&mut self, classes: Vec<Value<'a>>, read: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let (index, start) = (self.handlers.len(), self.exits.len());
        self.handlers.push(Handler { classes, depth: self.branches.len(), has_fallback: false });
        let was_lazy = std::mem::take(&mut self.is_lazy);
        let result = read(self);
        self.is_lazy = was_lazy;
        self.handlers.pop();
        (result, !self.absorb(start, |exit| matches!(exit, Exit::Raise(to) if *to == index)).is_empty())
    }

    /// Reads code, and hands back its exception instead of reporting it.
    pub fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Outcome<'a>) -> Outcome<'a> {
        let (result, may_have_failed) = self.guarded(vec![Value::Named("builtins.BaseException")], read);
        result.map(|value| if may_have_failed { Value::Unknown } else { value })
    }

    /// Notes that a call which is otherwise assumed to succeed may lead to the fallback around it.
    pub(super) fn expect_failure(&mut self) {
        if self.handlers.last().is_some_and(|handler| handler.has_fallback) {
            self.exits.push(Exit::Raise(self.handlers.len() - 1));
        }
    }

    /// Whether a missing module would be caught here.
    pub(super) fn expects_import_error(&self) -> bool {
        let error = Value::Named(MODULE_NOT_FOUND);
        self.handlers.iter().any(|handler| catches(&handler.classes, error) == Some(true))
    }
}

/// What tells one cause from another. It is usually the place.
fn cause(finding: &Finding) -> String {
    let Finding { rule, file, span, message, .. } = finding;
    match () {
        () if rule == rules::CODE_TOO_LARGE.name => rule.clone(),
        () if rule == rules::UNDEFINED_NAME.name => format!("{file:?} {message}"),
        () => format!("{rule} {file:?} {span:?}"),
    }
}

pub(super) fn catches(classes: &[Value], error: Value) -> Option<bool> {
    let answers: Vec<_> = classes.iter().map(|class| is_subclass(error, *class)).collect();
    if answers.contains(&Some(true)) { Some(true) } else { (!answers.contains(&None)).then_some(false) }
}

fn is_subclass(error: Value, class: Value) -> Option<bool> {
    match (error, class) {
        (_, Value::Named("builtins.BaseException")) => Some(true),
        (Value::Class(error), Value::Class(_)) => Some(error.order().any(|it| it.is_same(class))),
        (Value::Class(error), _) => {
            let bases = error.ancestors.iter().filter(|it| it.as_class().is_none() && !it.is_named("builtins.object"));
            bases.map(|base| is_subclass(*base, class)).find(|it| *it != Some(false)).unwrap_or(Some(false))
        }
        (Value::Named(_), Value::Class(_)) => Some(false),
        (Value::Named(error), Value::Named(class)) => {
            let mut lineage = std::iter::successors(Some(error), |error| parent(error));
            let is_charted =
                error.starts_with("importlib.") || error.starts_with("builtins.") && is_charted(last_part(error));
            let is_unrelated = is_charted || matches!(last_part(class), "ImportError" | "ModuleNotFoundError");
            if lineage.any(|it| it == class) { Some(true) } else { is_unrelated.then_some(false) }
        }
        _ => None,
    }
}

/// Whether `parent` knows all the bases of a built-in exception.
fn is_charted(name: &str) -> bool {
    const PLAIN: &str = "ArithmeticError AssertionError AttributeError ImportError LookupError NameError OSError \
        RuntimeError StopIteration SyntaxError TypeError ValueError";
    parent(name) != Some("builtins.Exception") || is_among(PLAIN, name)
}

fn parent(error: &str) -> Option<&'static str> {
    Some(match last_part(error) {
        "Exception" | "BaseException" | "SystemExit" | "KeyboardInterrupt" => return None,
        "PackageNotFoundError" => "builtins.ModuleNotFoundError",
        "ModuleNotFoundError" => "builtins.ImportError",
        "KeyError" | "IndexError" => "builtins.LookupError",
        "ZeroDivisionError" | "OverflowError" => "builtins.ArithmeticError",
        "UnboundLocalError" => "builtins.NameError",
        "NotImplementedError" | "RecursionError" => "builtins.RuntimeError",
        "FileNotFoundError" | "PermissionError" | "TimeoutError" | "ConnectionError" => "builtins.OSError",
        "UnicodeError" | "ValidationError" => "builtins.ValueError",
        _ => "builtins.Exception",
    })
}
