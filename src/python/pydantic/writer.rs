//! Writes a model's JSON schema, and notes each place where it cannot or where Pydantic would not.

use super::Interpreter;
use super::definitions::Definitions;
use super::node::Node;
use crate::finding::Finding;
use crate::finding::rules::code as rules;
use crate::python::JsonMap;
use crate::python::problem::{Failure, Problem};
use crate::python::source::Site;
use crate::python::values::{Class, Family, Frame, Function, Record, Store, Value};

pub enum Gap<'a> {
    /// The cause has a finding already.
    Reported,
    /// Pydantic accepts it, but what it writes is not known.
    Unknown(Site<'a>, String),
    /// Whether Pydantic accepts it is not known.
    Unsure(Site<'a>, String),
    /// A name is not defined, which Pydantic tolerates until the model is used.
    Undefined(Failure<'a>),
    /// Python cannot work out the annotation.
    Unreadable(Failure<'a>),
    /// Pydantic cannot validate it.
    Invalid(Failure<'a>),
    /// Pydantic can validate it, but not describe it.
    NoSchema(Failure<'a>),
    /// Pydantic puts off this check, because the model names a type that is not defined yet.
    Postponed(Failure<'a>),
}

/// A function that validation calls.
pub struct Validator<'a> {
    pub function: &'a Function<'a>,
    /// It gets the value before its type is checked.
    pub is_early: bool,
}

pub struct Schema<'a> {
    /// Right only if there is no gap.
    pub json: JsonMap,
    pub gaps: Vec<Gap<'a>>,
    /// What Pydantic accepts, and fails later.
    pub findings: Vec<Finding>,
    pub validators: Vec<Validator<'a>>,
}

/// `model.model_json_schema()`.
pub fn schema<'a>(interpreter: &mut dyn Interpreter<'a>, model: Value<'a>) -> Schema<'a> {
    let mut writer = Writer { is_deep: true, ..Writer::shallow(interpreter) };
    let root = writer.node(model).finish();
    if let Some(name) = writer.definitions.clash().filter(|_| writer.gaps.is_empty()) {
        writer.unknown(format!("Two classes are named `{name}`, and Pydantic's longer names for them are not known."));
    }
    let Writer { definitions, gaps, findings, validators, .. } = writer;
    Schema { json: definitions.attach(root), gaps, findings, validators }
}

pub struct Writer<'r, 'a> {
    pub interpreter: &'r mut dyn Interpreter<'a>,
    pub store: &'a Store<'a>,
    pub frame: Frame<'a>,
    pub here: Site<'a>,
    /// When false, other models are not looked into: they were checked when they were defined.
    pub is_deep: bool,
    /// Every name in the types is defined.
    pub is_whole: bool,
    pub gaps: Vec<Gap<'a>>,
    pub findings: Vec<Finding>,
    pub validators: Vec<Validator<'a>>,
    pub definitions: Definitions,
    /// The classes being written, outermost first.
    pub classes: Vec<&'a Class<'a>>,
    /// The class being written has had a finding about its aliases, which one line fixes.
    pub has_alias_fault: bool,
    pub depth: usize,
}

impl<'r, 'a> Writer<'r, 'a> {
    pub fn shallow(interpreter: &'r mut dyn Interpreter<'a>) -> Self {
        let (store, frame, here) = interpreter.position();
        let (gaps, findings, validators, definitions, classes) = Default::default();
        Self {
            interpreter,
            store,
            frame,
            here,
            validators,
            is_deep: false,
            is_whole: true,
            gaps,
            findings,
            definitions,
            classes,
            has_alias_fault: false,
            depth: 0,
        }
    }

    pub fn unknown(&mut self, message: impl Into<String>) -> Node {
        self.gap(Gap::Unknown(self.here, message.into()))
    }

    pub fn unsure(&mut self, message: impl Into<String>) -> Node {
        self.gap(Gap::Unsure(self.here, message.into()))
    }

    pub fn invalid(&mut self, problem: Problem) -> Node {
        self.gap(Gap::Invalid(problem.at(self.here)))
    }

    /// Notes a value that Pydantic accepts, and that should have been known.
    pub fn not_known(&mut self, value: Value<'a>, what: &str) -> Node {
        match value {
            Value::Reported => self.gap(Gap::Reported),
            _ => self.unknown(format!("Reading cannot work out {what}.")),
        }
    }

    pub fn gap(&mut self, gap: Gap<'a>) -> Node {
        self.store.budget.spend(10);
        self.gaps.push(gap);
        Node::default()
    }

    /// What is not followed in a field may be just what makes Pydantic accept its type.
    pub fn soften_gaps(&mut self, start: usize) {
        if !self.gaps[start..].iter().any(|gap| matches!(gap, Gap::Unknown(..) | Gap::Unsure(..))) {
            return;
        }
        for gap in &mut self.gaps[start..] {
            if let Gap::Invalid(failure) | Gap::NoSchema(failure) = gap
                && failure.finding.rule == rules::TYPE_INVALID.id
            {
                *gap = Gap::Unsure(self.here, "Reading cannot tell whether Pydantic takes this field's type.".into());
            }
        }
    }

    /// The innermost model, whose options are in force.
    pub fn model(&self) -> Option<&'a Record<'a>> {
        self.classes.iter().rev().find(|class| class.family == Family::Model)?.record.get()
    }

    pub fn option(&self, name: &str) -> Option<Value<'a>> {
        self.model()?.option(name)
    }

    /// Writes something that stands in another place.
    pub fn within<T>(&mut self, frame: Frame<'a>, site: Site<'a>, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.frame, self.here);
        (self.frame, self.here) = (frame, site);
        let result = write(self);
        (self.frame, self.here) = before;
        result
    }
}
