//! The value of an expression.

use ruff_python_ast::{self as ast, BoolOp, ConversionFlag, Expr, FStringPart, Number, Operator};
use ruff_text_size::Ranged;

use super::{Outcome, Reader, Stop};
use crate::python::fold::{self, Conversion};
use crate::python::values::{Arguments, Body, Collection, Family, Shape, Value};

impl<'a> Reader<'a> {
    /// Never gives up: an expression that is not followed is skipped, and its value is `Reported`.
    pub fn evaluate(&mut self, expression: &'a Expr) -> Outcome<'a> {
        match self.descend().and_then(|_level| self.expression(expression)) {
            Ok(value) if !value.is_reported() => return Ok(value),
            Err(Stop::Raised(failure)) => return Err(Stop::Raised(failure)),
            Err(Stop::GaveUp) => self.skip_expression(expression),
            Ok(_) => {}
        }
        self.control.note_unsure();
        self.diagnostics.is_consequence = true;
        Ok(Value::Reported)
    }

    fn expression(&mut self, expression: &'a Expr) -> Outcome<'a> {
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
            Expr::UnaryOp(it) if it.op.is_not() => self.condition(&it.operand).map(|truth| Value::Bool(!truth)),
            Expr::UnaryOp(it) => {
                let operand = self.evaluate(&it.operand)?;
                let folded = self.at(it).settle(fold::unary(it.op, operand))?;
                let method = if it.op.is_u_sub() { "__neg__" } else { it.op.as_str() };
                folded.map_or_else(|| self.special_method(operand, method, &[], it.op.as_str()), Ok)
            }
            Expr::BoolOp(it) => self.short_circuit(it.op, &it.values),
            Expr::Compare(it) => self.comparison(it),
            Expr::If(it) => {
                self.condition(&it.test).and_then(|truth| self.evaluate(if truth { &it.body } else { &it.orelse }))
            }
            Expr::FString(it) => self.f_string(it),
            Expr::Lambda(it) => {
                self.at(it).function("<lambda>", it.start(), it.parameters.as_deref(), Body::Lambda(&it.body))
            }
            Expr::ListComp(it) => self.comprehension(Shape::List, &it.generators, None, &it.elt),
            Expr::SetComp(it) => self.comprehension(Shape::Set, &it.generators, None, &it.elt),
            Expr::DictComp(it) => self.comprehension(Shape::Dict, &it.generators, it.key.as_deref(), &it.value),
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
            Expr::StringLiteral(it) if it.value.to_str().contains('\u{fffd}') => Value::OBJECT,
            Expr::StringLiteral(it) => Value::Str(it.value.to_str()),
            Expr::BytesLiteral(_) => Value::Opaque("bytes"),
            Expr::NumberLiteral(it) => match &it.value {
                Number::Int(number) if let Some(number) = number.as_i64() => Value::Int(number),
                Number::Int(_) if it.range.len() < 80.into() => Value::Opaque("int"),
                Number::Float(number) => Value::Float(*number),
                _ => Value::OBJECT,
            },
            Expr::Tuple(it) => store.tuple(self.spread(&it.elts, false)?),
            Expr::List(it) => store.collection(Shape::List, self.spread(&it.elts, false)?),
            Expr::Set(it) => {
                let items = store.tuple(self.spread(&it.elts, false)?);
                self.at(it).copy_as(Shape::Set, items)?
            }
            Expr::Dict(it) => self.dict(it)?,
            Expr::Slice(it) => {
                let bounds = [&it.lower, &it.upper, &it.step].map(Option::as_deref);
                let bounds = bounds.into_iter().map(|it| it.map_or(Ok(Value::None), |it| self.evaluate(it)));
                store.call("builtins.slice", Arguments::of(bounds.collect::<Outcome<Vec<_>>>()?), self.here)
            }
            _ => return Err(self.at(expression).unsure("Reading does not follow this kind of expression.")),
        })
    }

    /// The values of a list of expressions, some of which may be starred. A generator is taken to start only in a call.
    pub(super) fn spread(&mut self, expressions: &'a [Expr], is_call: bool) -> Outcome<'a, Vec<Value<'a>>> {
        let mut values = Vec::with_capacity(expressions.len());
        for expression in expressions {
            match expression {
                Expr::Starred(it) => {
                    values.extend(self.evaluate(&it.value).and_then(|value| self.at(it).iterate(value))?)
                }
                Expr::Generator(it) if is_call => {
                    values.push(self.comprehension(Shape::Iterator, &it.generators, None, &it.elt)?);
                }
                _ => values.push(self.evaluate(expression)?),
            }
        }
        Ok(values)
    }

    fn dict(&mut self, it: &'a ast::ExprDict) -> Outcome<'a> {
        let dict = self.store.empty(Shape::Dict);
        for item in &it.items {
            match &item.key {
                Some(place) => {
                    let (key, value) = (self.evaluate(place)?, self.evaluate(&item.value)?);
                    self.at(place).add(dict, key, Some(value))?;
                }
                None => self.evaluate(&item.value).and_then(|other| self.at(&item.value).merge_into(dict, other))?,
            }
        }
        Ok(Value::Collection(dict))
    }

    /// `**other`.
    pub(super) fn merge_into(&mut self, dict: &'a Collection<'a>, other: Value<'a>) -> Outcome<'a, ()> {
        match (other, other.builtin_type()) {
            (Value::Collection(other), _) if let Some(pairs) = other.pairs(self.store) => {
                dict.limit(other.contents());
                pairs.into_iter().for_each(|(key, value)| dict.put(self.store, key, value));
                Ok(())
            }
            (_, None | Some("dict")) => Err(self.unsure("Reading cannot tell which keys this has.")),
            _ => self.type_error(format!("`**` needs a dict, and this is {}.", other.describe())),
        }
    }

    /// An operation that was not folded: the object's own method, or one on the allow-list.
    pub(super) fn special_method(
        &mut self,
        owner: Value<'a>,
        name: &'a str,
        others: &[Value<'a>],
        what: &str,
    ) -> Outcome<'a> {
        let result = match owner {
            Value::Instance(it) if it.class.own(name).is_some() => {
                Some(self.call_method(owner, name, Arguments::of(others))?)
            }
            _ => self.allowed_method(owner, name, &Arguments::of(others)),
        };
        let result = result.filter(|it| !it.is_named("builtins.NotImplemented"));
        result.ok_or_else(|| match owner.path() {
            Some(path) => self.unproven(path, format!("Reading cannot prove that `{what}` succeeds on `{path}`.")),
            None => self.unsure(format!("Reading cannot prove that `{what}` succeeds on {}.", owner.describe())),
        })
    }

    pub(super) fn operate(&mut self, left: Value<'a>, operator: Operator, right: Value<'a>) -> Outcome<'a> {
        let has_own = |value, name| matches!(value, Value::Instance(it) if it.class.own(name).is_some());
        // `%s` writes a member of an enum by its name.
        let is_formatted =
            left.as_str().is_some() && operator == Operator::Mod && !matches!(right.plain(), Value::Tuple(_));
        let folded = match operator {
            _ if has_own(left, operator.dunder()) || has_own(right, operator.reflected_dunder()) => Ok(None),
            Operator::BitOr if let Some(union) = self.union_operator(left, right) => union.map(Some),
            _ => fold::binary(self.store, left.plain(), operator, if is_formatted { right } else { right.plain() }),
        };
        self.settle(folded)?
            .map_or_else(|| self.special_method(left, operator.dunder(), &[right], operator.as_str()), Ok)
    }

    pub(super) fn item(&mut self, owner: Value<'a>, key: Value<'a>) -> Outcome<'a> {
        let folded = match owner {
            Value::Class(class) if class.family == Family::Enum => {
                return self.attribute(owner, "__members__").and_then(|members| self.item(members, key));
            }
            Value::Named(_) | Value::Class(_) => return self.parametrize(owner, key),
            // A path inside the archive has at least these parents.
            Value::CallResult(call)
                if let ("pathlib.Path#parents", &[path], Value::Int(count @ 0..3)) =
                    (call.by, &call.arguments.positional[..], key)
                    && matches!(fold::location(path), Some(fold::Location::Archive(inside)) if inside.contains('/')) =>
            {
                return (0..=count).try_fold(path, |path, _| self.attribute(path, "parent"));
            }
            Value::Instance(instance) if instance.class.own("__getitem__").is_some() => None,
            _ => self.settle(fold::item(self.store, owner.plain(), key))?,
        };
        folded.map_or_else(|| self.special_method(owner, "__getitem__", &[key], "[...]"), Ok)
    }

    fn short_circuit(&mut self, operator: BoolOp, operands: &'a [Expr]) -> Outcome<'a> {
        let mut value = Value::None;
        for (index, operand) in operands.iter().enumerate() {
            value = self.evaluate(operand)?;
            if index + 1 < operands.len() && self.at(operand).truth(value)? == (operator == BoolOp::Or) {
                break;
            }
        }
        Ok(value)
    }

    fn comparison(&mut self, it: &'a ast::ExprCompare) -> Outcome<'a> {
        let (mut left, mut result) = (self.evaluate(&it.left)?, Value::Bool(true));
        for (operator, right) in it.ops.iter().zip(&it.comparators) {
            if !self.truth(result)? {
                break;
            }
            let right = self.evaluate(right)?;
            let answer = fold::compare(self.store, left, *operator, right);
            let answer = self.at(it).settle(answer)?;
            result = answer.ok_or_else(|| self.unsure("Reading cannot prove that this comparison succeeds."))?;
            left = right;
        }
        Ok(result)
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

    fn interpolate(&mut self, elements: &'a [ast::InterpolatedStringElement]) -> Outcome<'a> {
        let mut pieces = Vec::new();
        for element in elements {
            let field = match element {
                ast::InterpolatedStringElement::Literal(literal) => {
                    pieces.push(Value::Str(&literal.value));
                    continue;
                }
                ast::InterpolatedStringElement::Interpolation(field) => field,
            };
            let value = self.evaluate(&field.expression)?;
            let spec = field.format_spec.as_ref().map_or(Ok(Value::Str("")), |it| self.interpolate(&it.elements))?;
            let conversion = match field.conversion {
                ConversionFlag::None => Conversion::Format,
                ConversionFlag::Str => Conversion::Str,
                ConversionFlag::Repr | ConversionFlag::Ascii => Conversion::Repr,
            };
            let text = spec.as_str().map_or(Ok(None), |spec| fold::format(self.store, value, conversion, spec));
            let text = self.at(field).settle(text)?;
            let text =
                text.ok_or_else(|| self.unsure("Reading cannot prove that this value can be formatted in this way."))?;
            let is_exact = field.debug_text.is_none() && field.conversion != ConversionFlag::Ascii;
            pieces.push(if is_exact { text } else { Value::SOME_TEXT });
        }
        Ok(fold::join(self.store, "", &pieces))
    }
}
