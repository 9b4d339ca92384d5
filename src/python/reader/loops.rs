//! Loops and comprehensions: unrolled while their items are known and few, and otherwise summarised.

use ruff_python_ast::{self as ast, Expr};

use super::branches::{Exit, Flow};
use super::{Outcome, Reader};
use crate::python::problem::{Problem, TYPE_ERROR};
use crate::python::tables;
use crate::python::values::{Arguments, Collection, Family, ScopeKind, Shape, Value};

/// Each pass over a summarised loop makes some name vaguer; real code settles in two or three.
const SUMMARY_PASSES: usize = 8;

#[derive(Clone)]
pub enum Items<'a> {
    Exact(Vec<Value<'a>>),
    /// Any number of items like this vague one.
    Like(Value<'a>),
}

type Step<'s, 'a> = &'s mut dyn FnMut(&mut Reader<'a>, Value<'a>) -> Outcome<'a, Flow<'a>>;

impl<'a> Reader<'a> {
    pub fn iterate(&mut self, value: Value<'a>) -> Outcome<'a, Items<'a>> {
        let store = self.store;
        Ok(match value.plain() {
            Value::Tuple(items) if store.budget.spend(items.len()) => Items::Exact(items.to_vec()),
            Value::Str(text) if store.budget.spend(text.len()) => {
                Items::Exact(text.split_inclusive(|_| true).map(Value::Str).collect())
            }
            Value::Collection(collection) => {
                // The order of a set changes from one run to the next.
                let items = collection.items(store).filter(|items| !collection.shape.is_set() || items.len() < 2);
                let items = items.map_or_else(|| Items::Like(store.derive([value])), Items::Exact);
                if collection.shape == Shape::Iterator {
                    collection.clear(store);
                }
                items
            }
            Value::Class(class) if class.family == Family::Enum && class.frame.scope.others.get().is_none() => {
                let members = class.members.borrow();
                store.budget.spend(members.len());
                let is_canonical = |name: &str, member: Value| match member {
                    Value::Instance(member) => member.attributes.value("name").and_then(Value::as_str) == Some(name),
                    _ => false,
                };
                let all = members.iter().map(|(name, member)| (*name, Value::Instance(member)));
                Items::Exact(all.filter(|(name, member)| is_canonical(name, *member)).map(|(_, it)| it).collect())
            }
            Value::None | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Function(_) | Value::Module(_) => {
                let message = format!("Python cannot go through {} item by item.", value.describe());
                Items::Like(self.fail(Problem::raises(TYPE_ERROR, message))?)
            }
            Value::Named(path) if path.starts_with("builtins.") || tables::module(path).is_some() => {
                Items::Like(self.doubt(format!("Python may not be able to go through {}.", value.describe())))
            }
            Value::Instance(it)
                if it.class.own("__iter__").is_some()
                    && let Some(_level) = store.budget.descend() =>
            {
                return self.call_method(value, "__iter__", Arguments::default()).and_then(|items| self.iterate(items));
            }
            Value::Class(class)
                if let Some(vague @ (Value::Opaque | Value::Broken)) = class.frame.scope.others.get() =>
            {
                Items::Like(vague)
            }
            Value::Unknown | Value::Class(_) | Value::Instance(_) => {
                Items::Like(self.doubt("Reading cannot tell which items this has."))
            }
            _ => Items::Like(store.blur([value])),
        })
    }

    /// Like `iterate`, for a use that the order of a set does not affect.
    pub fn members(&mut self, value: Value<'a>) -> Outcome<'a, Items<'a>> {
        match value {
            Value::Collection(set)
                if set.shape.is_set()
                    && let Some(items) = set.items(self.store) =>
            {
                Ok(Items::Exact(items))
            }
            _ => self.iterate(value),
        }
    }

    pub(super) fn gather(&self, shape: Shape, items: Items<'a>) -> Value<'a> {
        if matches!(items, Items::Like(Value::Broken)) {
            return Value::Broken;
        }
        let collection = self.store.empty(shape);
        self.extend(collection, items);
        Value::Collection(collection)
    }

    pub(super) fn extend(&self, collection: &Collection<'a>, items: Items<'a>) {
        match items {
            Items::Exact(items) => items.into_iter().for_each(|item| collection.add(self.store, item)),
            Items::Like(item) => collection.absorb(self.store, item),
        }
    }

    /// Reads one turn of a loop. `Some` ends the loop.
    fn turn(&mut self, step: Step<'_, 'a>, item: Value<'a>) -> Outcome<'a, Option<Flow<'a>>> {
        let start = self.exits.len();
        let flow = step(self, item)?;
        let may_continue = !self.absorb(start, |exit| matches!(exit, Exit::Continue)).is_empty();
        Ok(match flow {
            Flow::Next | Flow::Leave(Exit::Continue) => None,
            Flow::Leave(exit) if may_continue => {
                self.exits.push(exit);
                None
            }
            _ => Some(flow),
        })
    }

    /// Reads any number of turns, until another would teach nothing.
    fn summarise(&mut self, step: Step<'_, 'a>, item: Value<'a>) -> Option<Flow<'a>> {
        let mut pass = |this: &mut Self| Ok(this.turn(step, item)?.unwrap_or(Flow::Next));
        // A turn can also forget a collection, which shows only in the turn after it.
        if (0..SUMMARY_PASSES).all(|index| self.perhaps(&mut pass) || index == 0) {
            self.lose("Reading cannot tell what this loop leaves behind.");
        }
        Some(Flow::Next)
    }

    fn for_each(&mut self, items: Items<'a>, step: Step<'_, 'a>) -> Outcome<'a, Flow<'a>> {
        let mut items = match items {
            Items::Exact(items) => items.into_iter(),
            Items::Like(item) => return Ok(self.summarise(step, item).unwrap_or(Flow::Next)),
        };
        let mut is_first = true;
        self.sequence(&mut |this| match items.next() {
            None => Ok(Some(Flow::Next)),
            Some(item) if std::mem::take(&mut is_first) || this.store.budget.can_unroll() => this.turn(step, item),
            Some(item) => Ok(this.summarise(step, this.store.blur(items.by_ref().chain([item])))),
        })
    }

    /// Reads the `else` of a loop that began when `start` exits were noted.
    fn finish_loop(&mut self, start: usize, flow: Flow<'a>, otherwise: &'a [ast::Stmt]) -> Outcome<'a, Flow<'a>> {
        let may_break = !self.absorb(start, |exit| matches!(exit, Exit::Break)).is_empty();
        match flow {
            Flow::Leave(Exit::Break) => Ok(Flow::Next),
            Flow::Leave(exit) if may_break => {
                self.exits.push(exit);
                Ok(Flow::Next)
            }
            Flow::Next if may_break || self.exits.len() > start => {
                self.perhaps(&mut |this| this.block(otherwise));
                Ok(Flow::Next)
            }
            Flow::Next => self.block(otherwise),
            _ => Ok(flow),
        }
    }

    pub(super) fn for_loop(&mut self, it: &'a ast::StmtFor) -> Outcome<'a, Flow<'a>> {
        let iterable = self.evaluate(&it.iter)?;
        let items = self.at(&*it.iter).iterate(iterable)?;
        let length = || if let Value::Collection(collection) = iterable { collection.len() } else { None };
        let (start, length_before) = (self.exits.len(), length());
        let flow = self.for_each(items, &mut |this, item| {
            this.assign(&it.target, item)?;
            this.block(&it.body)
        })?;
        if length() != length_before {
            self.at(&*it.iter).lose("This loop changes the collection that it goes through.");
        }
        self.finish_loop(start, flow, &it.orelse)
    }

    pub(super) fn while_loop(&mut self, it: &'a ast::StmtWhile) -> Outcome<'a, Flow<'a>> {
        let start = self.exits.len();
        let mut body = |this: &mut Self, _| this.block(&it.body);
        let flow = self.sequence(&mut |this| match this.evaluate(&it.test)?.truth() {
            Some(false) => Ok(Some(Flow::Next)),
            Some(true) if this.store.budget.can_unroll() && this.exits.len() == start => {
                this.turn(&mut body, Value::None)
            }
            _ => {
                this.summarise(&mut body, Value::None);
                if this.evaluate(&it.test)?.truth() == Some(true) && this.exits.len() == start {
                    this.at(&*it.test).doubt("Reading cannot tell whether this loop ever ends.");
                }
                Ok(Some(Flow::Next))
            }
        })?;
        self.finish_loop(start, flow, &it.orelse)
    }

    /// `key` is that of a dictionary comprehension.
    pub(super) fn comprehension(
        &mut self,
        shape: Shape,
        clauses: &'a [ast::Comprehension],
        key: Option<&'a Expr>,
        item: &'a Expr,
    ) -> Outcome<'a> {
        let Some(first) = clauses.first() else { return Ok(Value::Broken) };
        let iterable = self.evaluate(&first.iter)?;
        let (result, was_lazy) = (self.store.empty(shape), self.is_lazy);
        let flow = self.within(self.inner_frame(ScopeKind::Comprehension), self.here, |this| {
            this.clauses(clauses, iterable, shape.is_set(), &mut |this| {
                match key.map(|key| this.evaluate(key)).transpose()? {
                    Some(key) => result.put(this.store, key, this.evaluate(item)?),
                    None => result.add(this.store, this.evaluate(item)?),
                }
                this.is_lazy |= shape == Shape::Iterator;
                Ok(Flow::Next)
            })
        });
        self.is_lazy = was_lazy;
        flow.map(|_| if matches!(iterable, Value::Broken) { iterable } else { Value::Collection(result) })
    }

    fn clauses(
        &mut self,
        clauses: &'a [ast::Comprehension],
        iterable: Value<'a>,
        is_unordered: bool,
        produce: &mut dyn FnMut(&mut Self) -> Outcome<'a, Flow<'a>>,
    ) -> Outcome<'a, Flow<'a>> {
        let (Some((clause, rest)), Some(_level)) = (clauses.split_first(), self.store.budget.descend()) else {
            return Ok(Flow::Next);
        };
        self.at(&clause.iter);
        let items = if is_unordered { self.members(iterable)? } else { self.iterate(iterable)? };
        let mut inner = |this: &mut Self| match rest.first() {
            Some(next) => this.evaluate(&next.iter).and_then(|it| this.clauses(rest, it, is_unordered, produce)),
            None => produce(this),
        };
        self.for_each(items, &mut |this, item| {
            this.assign(&clause.target, item)?;
            let mut tests = clause.ifs.iter();
            while let Some(test) = tests.next() {
                match this.evaluate(test)?.truth() {
                    Some(true) => {}
                    Some(false) => return Ok(Flow::Next),
                    None => {
                        this.perhaps(&mut |this| {
                            tests.try_for_each(|test| this.evaluate(test).map(drop))?;
                            inner(this)
                        });
                        return Ok(Flow::Next);
                    }
                }
            }
            inner(this)
        })
    }
}
