//! Code that may or may not run. Each way is read on its own and undone; then what the ways agree on is kept.

use super::{Outcome, Reader};
use crate::python::OrderedMap;
use crate::python::values::{Binding, Scope, ScopeKind, Value};

/// How a statement ends, when that is certain.
#[derive(Clone, Copy)]
pub enum Flow<'a> {
    Next,
    Leave(Exit<'a>),
    /// With an exception that has been reported.
    Failed,
}

/// A way out of a block. The reader keeps a list of those that may, but need not, have been taken.
#[derive(Clone, Copy)]
pub enum Exit<'a> {
    Break,
    Continue,
    Return(Value<'a>),
    /// To the handler with this index.
    Raise(usize),
}

type Write<'a> = (&'a Scope<'a>, &'a str, Option<Binding<'a>>);

/// The last binding that a way through the code gave each name, by the scope's address and the name.
type Writes<'a> = OrderedMap<(usize, &'a str), Write<'a>>;

pub struct Branch<'a> {
    /// The bindings that were replaced.
    journal: Vec<Write<'a>>,
    outer_start: u32,
}

impl<'a> Reader<'a> {
    /// Binds or deletes a name, so that a branch can undo it.
    pub fn put(&mut self, scope: &'a Scope<'a>, name: &'a str, binding: Option<Binding<'a>>) {
        let replaced = scope.replace(name, binding);
        if let Some(branch) = self.branches.last_mut().filter(|_| scope.born < self.store.branch_start.get()) {
            branch.journal.push((scope, name, replaced));
        }
    }

    pub fn set(&mut self, scope: &'a Scope<'a>, name: &'a str, value: Value<'a>) {
        self.put(scope, name, Some(Binding { value, is_sure: true, site: self.here }));
    }

    /// Whether an object is older than a branch that may not run.
    pub(super) fn is_in_doubt(&self, scope: &Scope) -> bool {
        scope.born < self.store.branch_start.get()
    }

    fn begin(&mut self) {
        self.store.clock.update(|time| time + 1);
        let outer_start = self.store.branch_start.replace(self.store.clock.get());
        self.branches.push(Branch { journal: Vec::new(), outer_start });
    }

    /// Undoes the innermost branch, and returns what it had written.
    fn end(&mut self, flow: Flow<'a>) -> Writes<'a> {
        let mut writes = Writes::default();
        let Some(branch) = self.branches.pop() else { return writes };
        self.store.branch_start.set(branch.outer_start);
        self.store.budget.spend(branch.journal.len());
        for (scope, name, before) in branch.journal.into_iter().rev() {
            let written = scope.replace(name, before);
            writes.entry((std::ptr::from_ref(scope).addr(), name)).or_insert((scope, name, written));
        }
        if let Flow::Leave(exit) = flow {
            self.exits.push(exit);
        }
        writes
    }

    /// Keeps what holds whichever way was taken. Returns whether less is known about some name than before.
    fn merge(&mut self, ways: &[(Writes<'a>, Flow<'a>)]) -> bool {
        let mut has_changed = false;
        let names: Writes =
            ways.iter().flat_map(|(writes, _)| writes.iter().rev()).map(|(key, it)| (*key, *it)).collect();
        self.store.budget.spend(names.len() * ways.len());
        for (key, (scope, name, _)) in names {
            let before = scope.get(name);
            let is_local = matches!(scope.kind, ScopeKind::Call(_)) && std::ptr::eq(scope, self.frame.scope);
            let goes_on = |flow: &Flow| match flow {
                Flow::Failed => false,
                Flow::Leave(Exit::Return(_)) => !is_local,
                _ => true,
            };
            let living = ways.iter().filter(|(_, flow)| goes_on(flow));
            let bindings = living.map(|(writes, _)| writes.get(&key).map_or(before, |(_, _, written)| *written));
            let Some(after) = bindings.reduce(|a, b| self.join(a, b)) else { continue };
            has_changed |= match (before, after) {
                (Some(a), Some(b)) => a.is_sure != b.is_sure || !a.value.is_same(b.value),
                (a, b) => a.is_some() != b.is_some(),
            };
            self.put(scope, name, after);
        }
        has_changed
    }

    fn join(&self, a: Option<Binding<'a>>, b: Option<Binding<'a>>) -> Option<Binding<'a>> {
        match (a, b) {
            (Some(a), Some(b)) => {
                Some(Binding { value: self.one_of(a.value, b.value), is_sure: a.is_sure && b.is_sure, ..a })
            }
            _ => a.or(b).map(|only| Binding { is_sure: false, ..only }),
        }
    }

    pub(super) fn one_of(&self, a: Value<'a>, b: Value<'a>) -> Value<'a> {
        if a.is_same(b) { a } else { self.store.blur([a, b]) }
    }

    /// Reads `count` ways, of which exactly one is taken. Returns whether less is known than before.
    pub(super) fn either(
        &mut self,
        count: usize,
        way: &mut dyn FnMut(&mut Self, usize) -> Outcome<'a, Flow<'a>>,
    ) -> bool {
        let mut ways = Vec::new();
        for index in 0..count {
            self.begin();
            // Nothing unwinds out of a branch: see `raise`.
            let flow = way(self, index).unwrap_or(Flow::Failed);
            ways.push((self.end(flow), flow));
        }
        self.merge(&ways)
    }

    /// Reads code that may be skipped.
    pub(super) fn perhaps(&mut self, read: &mut dyn FnMut(&mut Self) -> Outcome<'a, Flow<'a>>) -> bool {
        self.either(2, &mut |this, index| if index == 0 { read(this) } else { Ok(Flow::Next) })
    }

    /// Reads an expression that may be skipped.
    pub(super) fn perhaps_value(&mut self, read: &mut dyn FnMut(&mut Self) -> Outcome<'a>) -> Value<'a> {
        let mut value = Value::Broken;
        self.perhaps(&mut |this| {
            value = read(this)?;
            Ok(Flow::Next)
        });
        value
    }

    /// Takes steps until one returns `Some`. Once a step may have left, those that follow may be skipped.
    pub(super) fn sequence(
        &mut self,
        step: &mut dyn FnMut(&mut Self) -> Outcome<'a, Option<Flow<'a>>>,
    ) -> Outcome<'a, Flow<'a>> {
        let start = self.exits.len();
        while self.exits.len() == start {
            if let Some(flow) = step(self)? {
                return Ok(flow);
            }
        }
        self.perhaps(&mut |this| {
            loop {
                if let Some(flow) = step(this)? {
                    return Ok(flow);
                }
            }
        });
        Ok(Flow::Next)
    }

    /// Removes and returns the exits since `start` that end at the construct being read.
    pub(super) fn absorb(&mut self, start: usize, ends_here: impl Fn(&Exit<'a>) -> bool) -> Vec<Exit<'a>> {
        self.store.budget.spend((self.exits.len() - start) / 8);
        self.exits.extract_if(start.., |exit| ends_here(exit)).collect()
    }
}
