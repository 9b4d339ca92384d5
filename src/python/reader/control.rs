//! How a statement ends, and which handler an exception reaches.

use crate::python::problem::Failure;
use crate::python::tables;
use crate::python::values::Value;

pub enum Flow<'a> {
    Next,
    Break,
    Continue,
    Return(Value<'a>),
}

/// Why reading does not go on from here.
pub enum Stop<'a> {
    /// An exception is on its way to a handler that is certain to catch it.
    Raised(Failure<'a>),
    /// A finding says why. The nearest expression, function call or top-level statement is skipped.
    GaveUp,
}

pub type Outcome<'a, T = Value<'a>> = Result<T, Stop<'a>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Guard {
    /// A `try` or `suppress` in the code.
    Written,
    /// The reader itself wants to see the exception.
    Probe,
    /// The code inside may not run: an earlier step may have left it, or it is a lazy generator.
    InDoubt,
}

pub enum Handling {
    Caught,
    Uncaught,
    Unknown,
}

#[derive(Default)]
pub struct Control<'a> {
    /// The classes that each open handler catches, outermost first.
    handlers: Vec<(Vec<Value<'a>>, Guard)>,
    /// The exception that a bare `raise` would raise again.
    pub caught: Option<Failure<'a>>,
}

impl<'a> Control<'a> {
    pub fn enter(&mut self, classes: Vec<Value<'a>>, guard: Guard) {
        self.handlers.push((classes, guard));
    }

    pub fn leave(&mut self) -> Option<Guard> {
        self.handlers.pop().map(|(_, guard)| guard)
    }

    pub fn has_handlers(&self) -> bool {
        !self.handlers.is_empty()
    }

    /// Notes that a step may have raised anything.
    pub fn note_unsure(&mut self) {
        let written =
            self.handlers.iter_mut().filter(|(classes, guard)| *guard == Guard::Written && !classes.is_empty());
        written.for_each(|(_, guard)| *guard = Guard::InDoubt);
    }

    pub fn handling(&self, error: Value<'a>) -> Handling {
        for (classes, guard) in self.handlers.iter().rev() {
            match catches(classes, error).filter(|_| *guard != Guard::InDoubt) {
                Some(true) => return Handling::Caught,
                Some(false) => {}
                None => return Handling::Unknown,
            }
        }
        Handling::Uncaught
    }
}

/// Whether `except classes` catches an exception of this class.
pub fn catches(classes: &[Value], error: Value) -> Option<bool> {
    any(classes.iter().map(|class| is_subclass(error, *class)))
}

/// The first answer that is not a certain no.
fn any(mut answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    answers.find(|answer| *answer != Some(false)).unwrap_or(Some(false))
}

fn is_subclass(error: Value, class: Value) -> Option<bool> {
    match (error, class) {
        (_, Value::Named("builtins.BaseException")) => Some(true),
        _ if !class.is_exception() => None,
        (Value::Class(error), Value::Class(_)) => Some(error.order().any(|it| it.is_same(class))),
        (Value::Class(error), _) => any(error.foreign_bases().map(|base| is_subclass(Value::Named(base), class))),
        (Value::Named(_), Value::Class(_)) => Some(false),
        (Value::Named(error), Value::Named(class)) if error == class => Some(true),
        // The table has only the built-in bases of a library's exception.
        (Value::Named(error), Value::Named(class)) => tables::exception_bases(error)
            .map(|bases| bases.contains(&class))
            .filter(|_| error.starts_with("builtins.") || class.starts_with("builtins.")),
        _ => None,
    }
}
