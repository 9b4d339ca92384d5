//! The value of an expression.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, ConversionFlag, Expr, FStringPart, Number, Operator};
use ruff_text_size::Ranged;

use super::loops::Items;
use super::{Outcome, Reader};
use crate::python::fold::{self, Conversion};
use crate::python::problem::{Problem, TYPE_ERROR};
use crate::python::values::{Arguments, Body, Collection, Family, Frame, ScopeKind, Shape, Value};

impl<'a> Reader<'a> {
    pub fn evaluate(&mut self, expression: &'a Expr) -> Outcome<'a> {
        let Some(_level) = self.store.budget.descend() else { return Ok(Value::Broken) };
        match expression {
            Expr::Name(name) => self.at(name).look_up(&name.id),
            Expr::Attribute(it) => self.evaluate(&it.value).and_then(|owner| self.at(it).attribute(owner, &it.attr)),
            Expr::Call(call) => self.call_expression(call),
            Expr::Subscript(it) => {
                let (owner, key) = (self.evaluate(&it.value)?, self.evaluate(&it.slice)?);
                self.at(it).item(owner, key)
            }
            Expr::BinOp(it) => {
                let (left, right) = (self.evaluate(&it.left)?, self.evaluate(&it.right)?);
                self.at(it).operate(left, it.op, right)
            }
            Expr::UnaryOp(it) => {
                let operand = self.evaluate(&it.operand)?;
                let result = fold::unary(it.op, operand);
                self.at(it).settle(result)
            }
            Expr::BoolOp(it) => self.short_circuit(it.op, &it.values),
            Expr::Compare(it) => self.comparison(it),
            Expr::If(it) => self.conditional(it),
            Expr::Named(it) => self.named(it),
            Expr::Yield(it) => self.yield_value(it.value.as_deref(), false),
            Expr::YieldFrom(it) => self.yield_value(Some(&it.value), true),
            Expr::FString(it) => self.f_string(it),
            Expr::Lambda(it) => {
                self.at(it).function("lambda", it.start(), it.parameters.as_deref(), Body::Lambda(&it.body))
            }
            Expr::ListComp(it) => self.comprehension(Shape::List, &it.generators, None, &it.elt),
            Expr::SetComp(it) => self.comprehension(Shape::Set, &it.generators, None, &it.elt),
            Expr::DictComp(it) => self.comprehension(Shape::Dict, &it.generators, it.key.as_deref(), &it.value),
            // Only one that is passed to a call is certain to start now.
            Expr::Generator(it) => Ok(self.perhaps_value(&mut |this| {
                let items = this.comprehension(Shape::Iterator, &it.generators, None, &it.elt)?;
                Ok(this.store.blur([items]))
            })),
            _ => self.literal(expression),
        }
    }

    fn literal(&mut self, expression: &'a Expr) -> Outcome<'a> {
        let store = self.store;
        Ok(match expression {
            Expr::NoneLiteral(_) => Value::None,
            Expr::EllipsisLiteral(_) => Value::Ellipsis,
            Expr::BooleanLiteral(it) => Value::Bool(it.value),
            // The parser puts this character for half of a surrogate pair.
            Expr::StringLiteral(it) if it.value.to_str().contains('\u{fffd}') => Value::Opaque,
            Expr::StringLiteral(it) => Value::Str(it.value.to_str()),
            Expr::NumberLiteral(it) => match &it.value {
                Number::Int(number) => number.as_i64().map_or(Value::Opaque, Value::Int),
                Number::Float(number) => Value::Float(*number),
                Number::Complex { .. } => Value::Opaque,
            },
            Expr::Tuple(it) => match self.spread(&it.elts)? {
                Items::Exact(items) => store.tuple(items),
                Items::Like(item) => item,
            },
            Expr::List(it) => self.spread(&it.elts).map(|items| self.gather(Shape::List, items))?,
            Expr::Set(it) => {
                let items = self.spread(&it.elts)?;
                if let Items::Exact(items) = &items {
                    items.iter().try_for_each(|item| self.at(it).require_hashable(*item))?;
                }
                self.gather(Shape::Set, items)
            }
            Expr::Dict(it) => self.dict(it)?,
            Expr::Slice(it) => {
                let bounds = [&it.lower, &it.upper, &it.step]
                    .map(|it| it.as_ref().map_or(Ok(Value::None), |it| self.evaluate(it)));
                store.made(
                    "builtins.slice",
                    Arguments::of(bounds.into_iter().collect::<Outcome<Vec<_>>>()?),
                    None,
                    self.here,
                )
            }
            Expr::TString(it) => {
                let fields = it.value.elements().filter_map(|element| element.as_interpolation());
                store.summarise(fields.map(|field| self.evaluate(&field.expression)).collect::<Outcome<Vec<_>>>()?)
            }
            Expr::BytesLiteral(_) => Value::Opaque,
            _ => self.at(expression).doubt("Reading does not follow this kind of expression."),
        })
    }

    /// The items of a list of expressions, some of which may be starred.
    pub(super) fn spread(&mut self, expressions: &'a [Expr]) -> Outcome<'a, Items<'a>> {
        let (mut values, mut is_exact) = (Vec::with_capacity(expressions.len()), true);
        for expression in expressions {
            match expression {
                Expr::Starred(it) => match self.evaluate(&it.value).and_then(|value| self.at(it).iterate(value))? {
                    Items::Exact(items) => values.extend(items),
                    Items::Like(item) => {
                        values.push(item);
                        is_exact = false;
                    }
                },
                Expr::Generator(it) if !it.parenthesized => {
                    values.push(self.comprehension(Shape::Iterator, &it.generators, None, &it.elt)?);
                }
                _ => values.push(self.evaluate(expression)?),
            }
        }
        Ok(if is_exact { Items::Exact(values) } else { Items::Like(self.store.blur(values)) })
    }

    fn dict(&mut self, it: &'a ast::ExprDict) -> Outcome<'a> {
        let dict = self.store.empty(Shape::Dict);
        for item in &it.items {
            match &item.key {
                Some(place) => {
                    let (key, value) = (self.evaluate(place)?, self.evaluate(&item.value)?);
                    self.at(place).require_hashable(key)?;
                    dict.put(self.store, key, value);
                }
                None => self.evaluate(&item.value).and_then(|other| self.at(&item.value).merge_into(dict, other))?,
            }
        }
        Ok(Value::Collection(dict))
    }

    /// `**other`.
    pub(super) fn merge_into(&mut self, dict: &'a Collection<'a>, other: Value<'a>) -> Outcome<'a, ()> {
        match (fold::entries(self.store, other), other.builtin_type()) {
            (Some(entries), _) => entries.into_iter().for_each(|(key, value)| dict.put(self.store, key, value)),
            (None, None | Some("dict")) => dict.absorb(self.store, self.store.derive([other])),
            (None, Some(_)) => {
                let problem =
                    Problem::raises(TYPE_ERROR, format!("`**` needs a dict, and this is {}.", other.describe()));
                dict.absorb(self.store, self.fail(problem)?);
            }
        }
        Ok(())
    }

    fn require_hashable(&mut self, key: Value<'a>) -> Outcome<'a, ()> {
        if key.is_unhashable() {
            let message = format!("This uses {} as a key, or as an item of a set.", key.describe());
            self.fail(Problem::raises(TYPE_ERROR, message))?;
        }
        Ok(())
    }

    pub(super) fn operate(&mut self, left: Value<'a>, operator: Operator, right: Value<'a>) -> Outcome<'a> {
        if operator == Operator::BitOr
            && let Some(union) = self.union_operator(left, right)
        {
            return self.settle(union);
        }
        if matches!(left, Value::Instance(it) if it.class.own(operator.dunder()).is_some()) {
            let result = self.call_method(left, operator.dunder(), Arguments::of([right]))?;
            if !result.is_named("builtins.NotImplemented") {
                return Ok(result);
            }
        }
        if [left, right].iter().any(|it| {
            matches!(it.plain(), Value::Instance(it) if it.class.family == Family::Enum || !it.class.has_foreign_base())
                && !(left.as_str().is_some() && operator == Operator::Mod)
        }) {
            return Ok(self.doubt("Reading does not follow an operator on the extension's own objects."));
        }
        // `%s` writes a member of an enum by its name.
        let is_formatted =
            left.as_str().is_some() && operator == Operator::Mod && !matches!(right.plain(), Value::Tuple(_));
        let result = fold::binary(self.store, left.plain(), operator, if is_formatted { right } else { right.plain() });
        self.settle(result)
    }

    pub(super) fn item(&mut self, owner: Value<'a>, key: Value<'a>) -> Outcome<'a> {
        match owner {
            Value::Class(class) if class.family == Family::Enum => match key.as_str() {
                Some(_) => self.attribute(owner, "__members__").and_then(|members| self.item(members, key)),
                None => Ok(self.store.summarise([owner, key])),
            },
            Value::Named(_) | Value::Class(_) | Value::Generic(_) | Value::Alias(_) => self.parametrise(owner, key),
            Value::Instance(instance) if instance.class.own("__getitem__").is_some() => {
                self.call_method(owner, "__getitem__", Arguments::of([key]))
            }
            _ => {
                let result = fold::item(self.store, owner.plain(), key);
                self.settle(result)
            }
        }
    }

    fn short_circuit(&mut self, operator: BoolOp, mut operands: &'a [Expr]) -> Outcome<'a> {
        let Some(_level) = self.store.budget.descend() else { return Ok(Value::Broken) };
        while let Some(operand) = operands.split_off_first() {
            let value = self.evaluate(operand)?;
            match value.truth() {
                _ if operands.is_empty() => return Ok(value),
                Some(truth) if truth == (operator == BoolOp::Or) => return Ok(value),
                Some(_) => {}
                None => {
                    let rest = self.perhaps_value(&mut |this| this.short_circuit(operator, operands));
                    return Ok(self.store.blur([value, rest]));
                }
            }
        }
        Ok(Value::Broken)
    }

    fn comparison(&mut self, it: &'a ast::ExprCompare) -> Outcome<'a> {
        let (mut left, mut result) = (self.evaluate(&it.left)?, Value::Bool(true));
        for (operator, right) in it.ops.iter().zip(&it.comparators) {
            let right = match right {
                _ if result.truth() == Some(false) => break,
                right => self.evaluate(right)?,
            };
            let is_membership = matches!(operator, CmpOp::In | CmpOp::NotIn);
            let answer = match right {
                Value::Class(class) if is_membership && class.family == Family::Enum => Ok(Value::Opaque),
                _ => fold::compare(self.store, left, *operator, right),
            };
            let answer = self.at(it).settle(answer)?;
            if answer.truth() != Some(true) {
                result = answer;
            }
            left = right;
        }
        Ok(result)
    }

    fn conditional(&mut self, it: &'a ast::ExprIf) -> Outcome<'a> {
        match self.evaluate(&it.test)?.truth() {
            Some(truth) => self.evaluate(if truth { &it.body } else { &it.orelse }),
            None => {
                let [a, b] = [&it.body, &it.orelse].map(|side| self.perhaps_value(&mut |this| this.evaluate(side)));
                Ok(self.one_of(a, b))
            }
        }
    }

    fn named(&mut self, it: &'a ast::ExprNamed) -> Outcome<'a> {
        let value = self.evaluate(&it.value)?;
        let host = self.frame.scope.chain().find(|scope| !matches!(scope.kind, ScopeKind::Comprehension));
        let frame = Frame { scope: host.unwrap_or(self.frame.scope), ..self.frame };
        self.within(frame, self.here, |this| this.assign(&it.target, value))?;
        Ok(value)
    }

    fn f_string(&mut self, it: &'a ast::ExprFString) -> Outcome<'a> {
        let mut pieces = Vec::new();
        for part in &it.value {
            match part {
                FStringPart::Literal(literal) => pieces.push(Value::Str(literal.as_str())),
                FStringPart::FString(string) => pieces.push(self.interpolate(&string.elements)?),
            }
        }
        Ok(fold::join(self.store, "", &pieces))
    }

    /// What an object's own `__str__` returns, and any other value as it is.
    pub(super) fn own_text(&mut self, value: Value<'a>) -> Outcome<'a> {
        match value {
            Value::Instance(it)
                if it.class.own("__format__").is_none()
                    && let Some(method) = it.class.own("__str__") =>
            {
                self.call(method.value, Arguments::of([value]))
            }
            _ => Ok(value),
        }
    }

    fn interpolate(&mut self, elements: &'a [ast::InterpolatedStringElement]) -> Outcome<'a> {
        let mut pieces = Vec::new();
        for element in elements {
            pieces.push(match element {
                ast::InterpolatedStringElement::Literal(literal) => Value::Str(&literal.value),
                ast::InterpolatedStringElement::Interpolation(field) => {
                    let value = match self.evaluate(&field.expression)? {
                        value if field.conversion == ConversionFlag::Repr => value,
                        value => self.own_text(value)?,
                    };
                    let spec =
                        field.format_spec.as_ref().map_or(Ok(Value::Str("")), |it| self.interpolate(&it.elements))?;
                    let conversion = match field.conversion {
                        _ if field.debug_text.is_some() => None,
                        ConversionFlag::None => Some(Conversion::Format),
                        ConversionFlag::Str => Some(Conversion::Str),
                        ConversionFlag::Repr => Some(Conversion::Repr),
                        ConversionFlag::Ascii => None,
                    };
                    let text = match conversion.zip(spec.as_str()) {
                        Some((conversion, spec)) => fold::format(self.store, value, conversion, spec),
                        None => Ok(Value::Opaque),
                    };
                    self.at(field).settle(text)?
                }
            });
        }
        Ok(fold::join(self.store, "", &pieces))
    }
}
