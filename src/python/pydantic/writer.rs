//! Writes a model's JSON schema, and notes each place where it cannot or where Pydantic would not.

use rustc_hash::FxHashSet;

use super::definitions::Definitions;
use super::node::Node;
use crate::finding::Finding;
use crate::finding::rules::code as rules;
use crate::python::JsonMap;
use crate::python::problem::Problem;
use crate::python::reader::{Failure, Reader};
use crate::python::source::Site;
use crate::python::values::{Class, Family, Frame, Record, Value};

pub enum Gap<'a> {
    /// The cause has a finding already.
    Reported,
    /// Pydantic accepts it, but what it writes is not known.
    Unknown(Site<'a>, String),
    /// Whether Pydantic accepts it is not known.
    Unsure(Site<'a>, String),
    /// A name is not defined, which Pydantic bears until the model is used.
    Undefined(Failure<'a>),
    /// Python cannot work out the annotation.
    Unreadable(Failure<'a>),
    /// Pydantic cannot validate it.
    Invalid(Failure<'a>),
    /// Pydantic can validate it, but not describe it.
    NoSchema(Failure<'a>),
}

impl Gap<'_> {
    pub(super) fn stops_definition(&self, is_complete: bool) -> bool {
        matches!(self, Self::Unsure(..) | Self::Unreadable(_)) || is_complete && matches!(self, Self::Invalid(_))
    }
}

pub struct Schema<'a> {
    /// Right only if there is no gap.
    pub json: JsonMap,
    pub gaps: Vec<Gap<'a>>,
    /// What Pydantic accepts, and fails later.
    pub findings: Vec<Finding>,
}

/// `model.model_json_schema()`.
pub fn schema<'a>(reader: &mut Reader<'a>, model: Value<'a>) -> Schema<'a> {
    let mut long_names = FxHashSet::default();
    loop {
        let mut writer =
            Writer { is_deep: true, definitions: Definitions::new(long_names.clone()), ..Writer::shallow(reader) };
        let root = writer.node(model).finish();
        let clashes = writer.definitions.clashes();
        if clashes.is_empty() || !writer.gaps.is_empty() {
            return Schema { json: writer.definitions.attach(root), gaps: writer.gaps, findings: writer.findings };
        }
        if clashes.iter().any(|name| long_names.contains(name)) {
            writer.unknown("Two classes in the model have the same name in the same file.");
            return Schema { json: JsonMap::new(), gaps: writer.gaps, findings: writer.findings };
        }
        long_names.extend(clashes);
    }
}

pub struct Writer<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    /// When false, other models are not looked into: they were checked when they were defined.
    pub is_deep: bool,
    /// Every name in the types is defined.
    pub is_whole: bool,
    pub gaps: Vec<Gap<'a>>,
    pub findings: Vec<Finding>,
    pub definitions: Definitions,
    /// The classes being written, outermost first.
    pub classes: Vec<&'a Class<'a>>,
    /// What each type variable stands for.
    pub variables: Vec<(Value<'a>, Value<'a>)>,
    /// The class being written has had a finding about its aliases, which one line cures.
    pub has_alias_fault: bool,
    pub depth: usize,
}

impl<'r, 'a> Writer<'r, 'a> {
    pub fn shallow(reader: &'r mut Reader<'a>) -> Self {
        let (gaps, findings, definitions, classes, variables) = Default::default();
        Self {
            reader,
            is_deep: false,
            is_whole: true,
            gaps,
            findings,
            definitions,
            classes,
            variables,
            has_alias_fault: false,
            depth: 0,
        }
    }

    pub fn unknown(&mut self, message: impl Into<String>) -> Node {
        self.gap(Gap::Unknown(self.reader.here, message.into()))
    }

    pub fn unsure(&mut self, message: impl Into<String>) -> Node {
        self.gap(Gap::Unsure(self.reader.here, message.into()))
    }

    pub fn invalid(&mut self, problem: Problem) -> Node {
        self.gap(Gap::Invalid(self.failure(problem)))
    }

    /// Notes a value that should have been known.
    pub fn not_known(&mut self, value: Value<'a>, what: &str) -> Node {
        match value {
            Value::Broken => self.gap(Gap::Reported),
            _ => self.unknown(format!("Reading cannot work out {what}.")),
        }
    }

    pub fn gap(&mut self, gap: Gap<'a>) -> Node {
        self.reader.store.budget.spend(10);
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
                && failure.finding.rule == rules::TYPE_INVALID.name
            {
                *gap = Gap::Unsure(
                    self.reader.here,
                    "Reading cannot tell whether Pydantic takes this field's type.".into(),
                );
            }
        }
    }

    pub fn failure(&self, problem: Problem) -> Failure<'a> {
        let finding = self.reader.here.finding(problem.rule, problem.message, problem.help);
        Failure { error: Value::Named(problem.error), finding: Box::new(finding) }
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
        let before = (self.reader.frame, self.reader.here);
        (self.reader.frame, self.reader.here) = (frame, site);
        let result = write(self);
        (self.reader.frame, self.reader.here) = before;
        result
    }
}
