//! Iteration: loops and comprehensions, which are followed item by item.

use ruff_python_ast::{self as ast, Expr};

use super::control::{Flow, Guard};
use super::{Outcome, Reader};
use crate::python::problem::{Problem, TYPE_ERROR};
use crate::python::values::{Collection, Contents, Family, ScopeKind, Shape, Value};

/// What a comprehension builds.
struct Building<'a> {
    result: &'a Collection<'a>,
    key: Option<&'a Expr>,
    item: &'a Expr,
}

impl<'a> Reader<'a> {
    /// The items of an iterable, in their order.
    pub fn iterate(&mut self, value: Value<'a>) -> Outcome<'a, Vec<Value<'a>>> {
        match self.members(value)? {
            (items, Contents::Exact) => Ok(items),
            _ => Err(self.unsure("The order of these items comes from a set, so it changes from one run to the next.")),
        }
    }

    /// The items of an iterable, and whether their order is known.
    pub fn members(&mut self, value: Value<'a>) -> Outcome<'a, (Vec<Value<'a>>, Contents)> {
        let store = self.store;
        let items = match value.plain() {
            Value::Tuple(items) if store.budget.spend(items.len()) => items.to_vec(),
            Value::Str(text) if store.budget.spend(text.len()) => {
                text.split_inclusive(|_| true).map(Value::Str).collect()
            }
            Value::Collection(collection) if let Some(items) = collection.members(store) => {
                let contents = collection.contents();
                if collection.shape == Shape::Iterator {
                    collection.clear(store);
                }
                return Ok((items, contents));
            }
            Value::Class(class) if class.family == Family::Enum && !class.is_reported() => {
                let mut seen = rustc_hash::FxHashSet::default();
                let members: Vec<_> = class.members.borrow().values().map(|member| Value::Instance(member)).collect();
                store.budget.spend(members.len());
                members.into_iter().filter(|member| seen.insert(member.address())).collect()
            }
            Value::None | Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Function(_) | Value::Module(_) => {
                let message = format!("Python cannot iterate over {}.", value.describe());
                return self.type_error(message);
            }
            _ => return Err(self.unsure("Reading cannot tell which items this has.")),
        };
        Ok((items, Contents::Exact))
    }

    /// A new list, set or iterator with the items of an iterable.
    pub(super) fn copy_as(&mut self, shape: Shape, iterable: Value<'a>) -> Outcome<'a> {
        let collection = self.store.empty(shape);
        self.extend(collection, iterable).map(|()| Value::Collection(collection))
    }

    pub(super) fn extend(&mut self, collection: &Collection<'a>, iterable: Value<'a>) -> Outcome<'a, ()> {
        let (items, contents) = self.members(iterable)?;
        collection.limit(contents);
        items.into_iter().try_for_each(|item| self.add(collection, item, None))
    }

    /// Adds an item, or a dictionary's key with its value.
    pub(super) fn add(&mut self, to: &Collection<'a>, item: Value<'a>, value: Option<Value<'a>>) -> Outcome<'a, ()> {
        if to.shape.is_set() || to.shape == Shape::Dict {
            self.require_hashable(item)?;
        }
        match value {
            Some(value) => to.put(self.store, item, value),
            None => _ = to.add(self.store, item),
        }
        Ok(())
    }

    pub(super) fn require_hashable(&mut self, key: Value<'a>) -> Outcome<'a, ()> {
        let message = || format!("This uses {} as a key, or as an item of a set.", key.describe());
        match self.store.is_hashable(key) {
            Some(true) => Ok(()),
            Some(false) => Err(self.fail(Problem::raises(TYPE_ERROR, message()))),
            None => Err(self.unsure(message() + " Reading cannot tell whether it is hashable.")),
        }
    }

    pub(super) fn for_loop(&mut self, it: &'a ast::StmtFor) -> Outcome<'a, Flow<'a>> {
        let iterable = self.evaluate(&it.iter)?;
        let items = self.at(&*it.iter).iterate(iterable)?;
        let length = || if let Value::Collection(collection) = iterable { collection.len() } else { None };
        let length_before = length();
        for item in items {
            self.assign(&it.target, item)?;
            match self.block(&it.body)? {
                _ if length() != length_before => {
                    return Err(self
                        .at(&*it.iter)
                        .unsure("This loop may change the collection that it iterates over."));
                }
                Flow::Next | Flow::Continue => {}
                Flow::Break => return Ok(Flow::Next),
                flow => return Ok(flow),
            }
        }
        self.block(&it.orelse)
    }

    /// `key` is that of a dictionary comprehension.
    pub(super) fn comprehension(
        &mut self,
        shape: Shape,
        clauses: &'a [ast::Comprehension],
        key: Option<&'a Expr>,
        item: &'a Expr,
    ) -> Outcome<'a> {
        let iterable = clauses.first().map_or(Ok(Value::None), |first| self.evaluate(&first.iter))?;
        let building = Building { result: self.store.empty(shape), key, item };
        let frame = self.inner_frame(ScopeKind::Comprehension);
        self.within(frame, self.here, |this| this.clauses(clauses, iterable, &building))?;
        Ok(Value::Collection(building.result))
    }

    fn clauses(
        &mut self,
        clauses: &'a [ast::Comprehension],
        iterable: Value<'a>,
        building: &Building<'a>,
    ) -> Outcome<'a, ()> {
        let (_level, result) = (self.descend()?, building.result);
        let Some((clause, rest)) = clauses.split_first() else { return Ok(()) };
        let (items, contents) = self.at(&clause.iter).members(iterable)?;
        result.limit(contents);
        let turn = |this: &mut Self, item| {
            this.assign(&clause.target, item)?;
            for test in &clause.ifs {
                if !this.condition(test)? {
                    return Ok(());
                }
            }
            match (rest.first(), building.key) {
                (Some(next), _) => this.evaluate(&next.iter).and_then(|it| this.clauses(rest, it, building)),
                (None, Some(key)) => {
                    let (key, value) = (this.evaluate(key)?, this.evaluate(building.item)?);
                    this.add(result, key, Some(value))
                }
                (None, None) => this.evaluate(building.item).and_then(|item| this.add(result, item, None)),
            }
        };
        for item in items {
            // Whatever takes a generator's items may stop after the first.
            if result.shape == Shape::Iterator && result.len() != Some(0) {
                self.guarded(Vec::new(), Guard::InDoubt, |this| turn(this, item))?;
            } else {
                turn(self, item)?;
            }
        }
        Ok(())
    }
}
