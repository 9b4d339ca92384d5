//! Writes a model's JSON schema, and notes each place where it cannot or where Pydantic would not.

use ruff_python_ast::Expr;
use ruff_python_ast::helpers::any_over_expr;
use rustc_hash::FxHashSet;

use super::definitions::Definitions;
use crate::finding::Finding;
use crate::finding::rules::code as rules;
use crate::python::problem::{NAME_ERROR, Problem};
use crate::python::reader::{Failure, Outcome, Reader};
use crate::python::source::{Site, mentions, parse_annotation};
use crate::python::values::{Annotation, Class, Family, Frame, Record, Scope, ScopeKind, Value};
use crate::python::{Json, JsonMap};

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

/// What decides how a constraint is applied: the kind of Pydantic's core schema.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Int,
    Float,
    Decimal,
    Str,
    Bytes,
    /// Dates, times and durations.
    Moment,
    List,
    /// Tuples and sets.
    Array,
    Dict,
    Union,
    /// Another kind that takes `strict`.
    Scalar,
    /// `Any` or a `Literal`, which do not.
    Loose,
    /// A list behind a validator.
    WrappedList,
    /// Anything else behind a validator.
    Wrapped,
    Reference,
    /// A gap stands here.
    #[default]
    Missing,
}

/// The schema of one type.
#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    pub json: JsonMap,
    /// `None` is allowed too. Constraints pass through to `json`.
    pub is_nullable: bool,
    /// Set last, outside the choice of `None`.
    pub notes: JsonMap,
    /// It is a reference to a definition, which has a title of its own.
    pub is_titled: bool,
}

pub fn object<const N: usize>(entries: [(&str, Json); N]) -> JsonMap {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

impl Node {
    pub fn new<const N: usize>(kind: Kind, entries: [(&str, Json); N]) -> Self {
        Self { kind, json: object(entries), ..Self::default() }
    }

    pub fn finish(self) -> JsonMap {
        let null = || object([("type", "null".into())]);
        let mut json = if self.is_nullable { any_of(vec![self.json, null()]) } else { self.json };
        json.extend(self.notes);
        json
    }

    /// Puts a validator around it.
    pub fn wrap(self) -> Self {
        let kind = match self.kind {
            Kind::List | Kind::WrappedList if !self.is_nullable => Kind::WrappedList,
            Kind::Missing | Kind::Reference => self.kind,
            _ => Kind::Wrapped,
        };
        Self { kind, is_titled: self.is_titled, json: self.finish(), ..Self::default() }
    }
}

pub fn any_of(choices: Vec<JsonMap>) -> JsonMap {
    let mut distinct = Vec::new();
    for mut choice in choices {
        let nested = if choice.len() == 1 {
            choice.get_mut("anyOf").and_then(Json::as_array_mut).map(std::mem::take)
        } else {
            None
        };
        for member in nested.unwrap_or_else(|| vec![choice.into()]) {
            if !distinct.contains(&member) {
                distinct.push(member);
            }
        }
    }
    match &mut distinct[..] {
        [Json::Object(only)] => std::mem::take(only),
        _ => object([("anyOf", distinct.into())]),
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

    /// The type in an annotation, with any quotes around it resolved.
    pub fn annotation(&mut self, annotation: &'a Annotation<'a>) -> Value<'a> {
        let value = match (annotation.value.get(), annotation.expression) {
            (None, Some(expression)) => {
                let value = self.resolve(annotation.frame, |reader| reader.evaluate(expression));
                if matches!(value, Value::Broken) {
                    self.doubt_placeholder(annotation, expression);
                }
                value
            }
            (value, _) => value.unwrap_or(Value::Unknown),
        };
        annotation.value.set(Some(value).filter(|it| !matches!(it, Value::Broken)));
        if let Value::Str(text) = value { self.quoted(annotation.frame, text) } else { value }
    }

    /// Python 3.14 puts a placeholder for an undefined name. Pydantic resolves it later only where a type belongs.
    fn doubt_placeholder(&mut self, annotation: &'a Annotation<'a>, expression: &'a Expr) {
        let Some((_, outline)) = annotation.frame.module.code.as_ref().filter(|(_, it)| !it.has_future_annotations)
        else {
            return;
        };
        let Some(Gap::Undefined(failure)) = self.gaps.last() else { return };
        let holds_name = |part: &Expr| {
            let (outer, inner) =
                (annotation.site.with(part).place().1, failure.finding.span.clone().unwrap_or_default());
            outer.start <= inner.start && inner.end <= outer.end
        };
        let is_value = |part: &Expr| match part {
            Expr::Call(call) => call.arguments.iter_source_order().any(|it| holds_name(it.value())),
            Expr::Subscript(it) if mentions(&it.value, &["Annotated"]) => {
                it.slice.as_tuple_expr().is_some_and(|it| it.iter().skip(1).any(holds_name))
            }
            Expr::Subscript(it) if mentions(&it.value, &["Literal"]) => {
                holds_name(&it.slice)
                    && it.slice.as_name_expr().is_some_and(|it| outline.top.names.contains_key(it.id.as_str()))
            }
            _ => false,
        };
        if any_over_expr(expression, &is_value) {
            let message =
                format!("{} Pydantic may then refuse the field, or drop its limits.", failure.finding.message);
            self.gaps.pop();
            self.unsure(message);
        }
    }

    pub fn quoted(&mut self, frame: Frame<'a>, text: &'a str) -> Value<'a> {
        let key = (text.as_ptr().addr(), std::ptr::from_ref(frame.scope).addr());
        if let Some(known) = self.reader.quoted_types.get(&key) {
            return *known;
        }
        let (site, store) = (self.reader.here, self.reader.store);
        let Some(expression) = store.budget.spend(20 + text.len()).then(|| parse_annotation(text)).flatten() else {
            let problem = Problem::in_model(
                "The text between these quotes is no type.",
                "A description belongs in `Field(description=...)`.",
            );
            self.gap(Gap::Unreadable(self.failure(problem)));
            return Value::Broken;
        };
        let expression = &*store.expressions.alloc(expression);
        let value = self.resolve(frame, |reader| {
            // Its offsets count from the quotes, and mean nothing in the file.
            reader.here = site.pinned();
            reader.evaluate(expression)
        });
        self.reader.quoted_types.extend((!matches!(value, Value::Broken)).then_some((key, value)));
        value
    }

    pub fn resolve(&mut self, frame: Frame<'a>, evaluate: impl FnOnce(&mut Reader<'a>) -> Outcome<'a>) -> Value<'a> {
        let names = self.reader.store.scope(ScopeKind::Plain, None);
        self.classes.iter().for_each(|class| names.define(class.name, Value::Class(class), class.site));
        let rebuilt = self.classes.iter().filter_map(|class| class.record.get()?.rebuilt_in.get());
        // While a class is being defined, Pydantic also sees the bodies of the classes around it.
        let around = frame.scope.chain().filter(|it| !self.is_deep && matches!(it.kind, ScopeKind::Class));
        let scopes = [names].into_iter().chain(around).chain(rebuilt.flat_map(Scope::chain)).collect();
        let result = self.reader.within(frame, self.reader.here, |reader| {
            reader.annotation_scopes = Some(scopes);
            reader.attempt(evaluate)
        });
        result.unwrap_or_else(|failure| {
            // In a circle of imports, a name may not exist until the other module has loaded.
            let is_early = failure.finding.rule == rules::CIRCULAR_IMPORT.name;
            let gap = match failure.error {
                _ if is_early => Gap::Invalid(failure),
                error if error.is_named(NAME_ERROR) => Gap::Undefined(failure),
                _ => Gap::Unreadable(failure),
            };
            self.is_whole &= matches!(gap, Gap::Unreadable(_));
            self.gap(gap);
            Value::Broken
        })
    }
}
