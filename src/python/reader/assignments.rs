//! Assignments and `del`.

use std::cell::Cell;

use ruff_python_ast::{self as ast, Expr, Operator};

use super::loops::Items;
use super::{Outcome, Reader};
use crate::python::problem::{Problem, TYPE_ERROR, VALUE_ERROR};
use crate::python::values::{Annotation, Arguments, ScopeKind, Shape, Value};

impl<'a> Reader<'a> {
    pub(super) fn assign(&mut self, target: &'a Expr, value: Value<'a>) -> Outcome<'a, ()> {
        match target {
            Expr::Name(name) => self.at(name).bind(&name.id, value),
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                let values = self.at(target).unpack(elts, value)?;
                elts.iter().zip(values).try_for_each(|(target, value)| self.assign(target, value))?;
            }
            Expr::Starred(starred) => self.assign(&starred.value, value)?,
            Expr::Attribute(it) => {
                let owner = self.evaluate(&it.value)?;
                self.at(target).set_attribute(owner, &it.attr, Some(value))?;
            }
            Expr::Subscript(it) => {
                let (owner, key) = (self.evaluate(&it.value)?, self.evaluate(&it.slice)?);
                self.at(target).set_item(owner, key, Some(value))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// One value for each target.
    fn unpack(&mut self, targets: &[Expr], value: Value<'a>) -> Outcome<'a, Vec<Value<'a>>> {
        let mut items = match self.iterate(value)? {
            Items::Exact(items) => items,
            Items::Like(item) => return Ok(vec![item; targets.len()]),
        };
        let count = items.len();
        if let Some(star) = targets.iter().position(Expr::is_starred_expr).filter(|_| count + 1 >= targets.len()) {
            let rest = self.store.collection(Shape::List, items.drain(star..star + count + 1 - targets.len()));
            items.insert(star, rest);
        }
        if items.len() == targets.len() {
            return Ok(items);
        }
        let message = format!("The names here number {}, but the values for them number {count}.", targets.len());
        Ok(vec![self.fail(Problem::raises(VALUE_ERROR, message))?; targets.len()])
    }

    /// `None` deletes the item.
    fn set_item(&mut self, owner: Value<'a>, key: Value<'a>, value: Option<Value<'a>>) -> Outcome<'a, ()> {
        match (owner, value) {
            (Value::Collection(dict), Some(value)) if dict.shape == Shape::Dict => dict.put(self.store, key, value),
            (Value::Collection(it), _) if matches!(it.shape, Shape::Dict | Shape::List) => {
                if !matches!(key, Value::Opaque) {
                    self.item(owner, key)?;
                }
                it.absorb(self.store, value.unwrap_or(Value::None));
            }
            _ if owner.builtin_type().is_some() => {
                self.fail(Problem::raises(
                    TYPE_ERROR,
                    format!("The items of {} cannot be changed.", owner.describe()),
                ))?;
            }
            _ => self.store_unseen(owner, value),
        }
        Ok(())
    }

    /// Stores a value in an object that the reader does not look into.
    pub(super) fn store_unseen(&mut self, owner: Value<'a>, value: Option<Value<'a>>) {
        if matches!(owner, Value::Unknown | Value::Instance(_) | Value::Class(_)) {
            self.lose("Reading cannot tell what this assignment changes.");
        }
        self.store.blur(value);
    }

    pub(super) fn delete(&mut self, target: &'a Expr) -> Outcome<'a, ()> {
        match target {
            Expr::Name(name) => {
                self.at(name).look_up(&name.id)?;
                self.put(self.home_of(&name.id), &name.id, None);
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                elts.iter().try_for_each(|target| self.delete(target))?;
            }
            Expr::Attribute(it) => {
                let owner = self.evaluate(&it.value)?;
                self.at(target).attribute(owner, &it.attr)?;
                self.set_attribute(owner, &it.attr, None)?;
            }
            Expr::Subscript(it) => {
                let (owner, key) = (self.evaluate(&it.value)?, self.evaluate(&it.slice)?);
                self.at(target).set_item(owner, key, None)?;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn augmented_assignment(&mut self, it: &'a ast::StmtAugAssign) -> Outcome<'a, ()> {
        let (left, right) = (self.evaluate(&it.target)?, self.evaluate(&it.value)?);
        self.at(it);
        if matches!(left, Value::Instance(instance) if instance.class.own(it.op.in_place_dunder()).is_some()) {
            let value = self.call_method(left, it.op.in_place_dunder(), Arguments::of([right]))?;
            return self.assign(&it.target, value);
        }
        let Value::Collection(collection) = left else {
            let value = self.operate(left, it.op, right)?;
            return self.assign(&it.target, value);
        };
        match (collection.shape, it.op) {
            (Shape::List, Operator::Add) => _ = self.call_method(left, "extend", Arguments::of([right]))?,
            (Shape::Dict | Shape::Set, Operator::BitOr) => {
                _ = self.call_method(left, "update", Arguments::of([right]))?
            }
            (shape, operator) => {
                let value = self.operate(left, operator, right)?;
                if shape != Shape::FrozenSet {
                    collection.forget();
                }
                self.assign(&it.target, value)?;
            }
        }
        Ok(())
    }

    pub(super) fn annotated_assignment(
        &mut self,
        it: &'a ast::StmtAnnAssign,
        docstring: Option<&'a str>,
    ) -> Outcome<'a, ()> {
        if let (ScopeKind::Class, Expr::Name(name)) = (self.frame.scope.kind, &*it.target) {
            if self.is_in_doubt(self.frame.scope) {
                self.lose("Reading cannot tell whether the class gets this field.");
            }
            let (name, site, expression) = (name.id.as_str(), self.here.with(name), Some(&*it.annotation));
            let annotation =
                Annotation { name, expression, value: Cell::new(None), frame: self.frame, site, docstring };
            self.annotations.insert(name, self.store.annotations.alloc(annotation));
        }
        match &it.value {
            Some(value) => self.evaluate(value).and_then(|value| self.assign(&it.target, value)),
            None => Ok(()),
        }
    }
}
