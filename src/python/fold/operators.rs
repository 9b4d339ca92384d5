//! Arithmetic, comparison and the operators of collections.

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use super::{Folded, formatting};
use crate::python::limits;
use crate::python::problem::Problem;
use crate::python::values::{Collection, Shape, Store, Value};

pub fn unary<'a>(operator: UnaryOp, operand: Value<'a>) -> Folded<'a> {
    Ok(match (operator, operand.plain()) {
        (UnaryOp::USub, Value::Float(number)) => Some(Value::Float(-number)),
        (
            _,
            Value::Str(_) | Value::None | Value::Tuple(_) | Value::Class(_) | Value::Function(_) | Value::Module(_),
        ) => {
            return Err(Problem::type_error(format!(
                "`{}` does not work on {}.",
                operator.as_str(),
                operand.describe()
            )));
        }
        (UnaryOp::USub, number) => number.as_int().and_then(i64::checked_neg).map(Value::Int),
        (UnaryOp::UAdd, number @ (Value::Int(_) | Value::Float(_))) => Some(number),
        _ => None,
    })
}

pub fn binary<'a>(store: &'a Store<'a>, left: Value<'a>, operator: Operator, right: Value<'a>) -> Folded<'a> {
    let is_sequence = |value: Value| matches!(value.builtin_type(), Some("str" | "tuple" | "list"));
    Ok(match (left, operator, right) {
        _ if left.as_float().is_some() && right.as_float().is_some() => {
            return arithmetic(left, operator, right);
        }
        (Value::Str(a), Operator::Add, Value::Str(b)) => Some(store.string(&[a, b].concat())),
        (Value::Str(template), Operator::Mod, _) => return formatting::format_percent(store, template, right),
        (_, Operator::Add, _) if is_sequence(left) && left.builtin_type() == right.builtin_type() => {
            sequence(store, left).zip(sequence(store, right)).map(|(a, b)| like(store, left, [a, b].concat()))
        }
        (_, Operator::Mult, _)
            if is_sequence(left)
                && let Some(times) = right.as_int() =>
        {
            repeat(store, left, times)
        }
        (_, Operator::Mult, _)
            if is_sequence(right)
                && let Some(times) = left.as_int() =>
        {
            repeat(store, right, times)
        }
        (Value::Collection(a), Operator::BitOr, Value::Collection(b)) if [a.shape, b.shape] == [Shape::Dict; 2] => {
            a.entries(store).zip(b.entries(store)).map(|(a, b)| store.dict([a, b].concat()))
        }
        (
            Value::Collection(a),
            Operator::BitOr | Operator::BitAnd | Operator::Sub | Operator::BitXor,
            Value::Collection(b),
        ) if a.shape.is_set() && b.shape.is_set() => combine_sets(store, a, operator, b),
        _ if left.builtin_type().is_some() && right.builtin_type().is_some() => {
            return Err(mismatch(left, operator.as_str(), right));
        }
        _ => None,
    })
}

fn mismatch(left: Value, symbol: &str, right: Value) -> Problem {
    Problem::type_error(format!("`{symbol}` does not work between {} and {}.", left.describe(), right.describe()))
}

fn arithmetic<'a>(left: Value<'a>, operator: Operator, right: Value<'a>) -> Folded<'a> {
    let (a, b) = (left.as_float().unwrap_or_default(), right.as_float().unwrap_or_default());
    if b == 0.0 && matches!(operator, Operator::Div | Operator::FloorDiv | Operator::Mod) {
        return Err(Problem::raises("builtins.ZeroDivisionError", "This divides by zero."));
    }
    if let (Some(a), Some(b), false) = (left.as_int(), right.as_int(), operator == Operator::Div) {
        let floored = || a.checked_div(b).map(|quotient| quotient - i64::from(a % b != 0 && (a < 0) != (b < 0)));
        let is_boolean = matches!((left, right), (Value::Bool(_), Value::Bool(_)));
        let number = match operator {
            Operator::Add => a.checked_add(b),
            Operator::Sub => a.checked_sub(b),
            Operator::Mult => a.checked_mul(b),
            Operator::FloorDiv => floored(),
            Operator::Mod => floored().and_then(|quotient| a.checked_sub(quotient.checked_mul(b)?)),
            Operator::Pow => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            Operator::LShift => u32::try_from(b).ok().and_then(|b| a.checked_mul(2_i64.checked_pow(b)?)),
            Operator::BitAnd if !is_boolean => Some(a & b),
            Operator::BitOr if !is_boolean => Some(a | b),
            _ => None,
        };
        return Ok(number.map(Value::Int));
    }
    let is_exact = |value: Value| value.as_int().is_none_or(|number| number.unsigned_abs() < 1 << 53);
    Ok(Some(match operator {
        Operator::Add | Operator::Sub | Operator::Mult | Operator::Div if !is_exact(left) || !is_exact(right) => {
            Value::Opaque("float")
        }
        Operator::Add => Value::Float(a + b),
        Operator::Sub => Value::Float(a - b),
        Operator::Mult => Value::Float(a * b),
        Operator::Div => Value::Float(a / b),
        Operator::Mod | Operator::FloorDiv => Value::Opaque("float"),
        // The last digit of a power depends on the C library.
        Operator::Pow => return Ok((a > 0.0 && a.powf(b) < 1e300).then_some(Value::Opaque("float"))),
        _ => return Err(mismatch(left, operator.as_str(), right)),
    }))
}

pub(super) fn sequence<'a>(store: &Store<'a>, value: Value<'a>) -> Option<Vec<Value<'a>>> {
    match value {
        Value::Tuple(items) => store.budget.spend(items.len()).then(|| items.to_vec()),
        Value::Collection(list) if list.shape == Shape::List => list.items(store),
        _ => None,
    }
}

/// A tuple or a list, whichever the given value is.
pub(super) fn like<'a>(store: &'a Store<'a>, model: Value<'a>, items: Vec<Value<'a>>) -> Value<'a> {
    match model {
        _ if !store.budget.require(items.len() <= limits::ITEMS) => Value::Reported,
        Value::Tuple(_) => store.tuple(items),
        _ => store.collection(Shape::List, items),
    }
}

fn repeat<'a>(store: &'a Store<'a>, value: Value<'a>, times: i64) -> Option<Value<'a>> {
    let times = usize::try_from(times.max(0)).unwrap_or(usize::MAX);
    if let Value::Str(text) = value {
        let fits = store.budget.require(text.len().saturating_mul(times) <= limits::TEXT_BYTES);
        return fits.then(|| store.string(&text.repeat(times)));
    }
    let items = sequence(store, value)?;
    let fits = store.budget.require(items.len().saturating_mul(times) <= limits::ITEMS);
    fits.then(|| like(store, value, items.repeat(times)))
}

fn combine_sets<'a>(
    store: &'a Store<'a>,
    a: &Collection<'a>,
    operator: Operator,
    b: &Collection<'a>,
) -> Option<Value<'a>> {
    let mut kept = Vec::new();
    for item in [a.members(store)?, b.members(store)?].concat() {
        let is_kept = match (a.find(store, item)?.is_some(), b.find(store, item)?.is_some()) {
            (true, true) => matches!(operator, Operator::BitOr | Operator::BitAnd),
            (true, false) => operator != Operator::BitAnd,
            (false, _) => matches!(operator, Operator::BitOr | Operator::BitXor),
        };
        kept.extend(is_kept.then_some(item));
    }
    Some(store.collection(a.shape, kept))
}

pub fn compare<'a>(store: &'a Store<'a>, left: Value<'a>, operator: CmpOp, right: Value<'a>) -> Folded<'a> {
    let order = || store.order(left, right);
    let answer = match operator {
        CmpOp::Eq => store.equal(left, right),
        CmpOp::NotEq => store.equal(left, right).map(|it| !it),
        CmpOp::Is => left.is_identical(right),
        CmpOp::IsNot => left.is_identical(right).map(|it| !it),
        CmpOp::In | CmpOp::NotIn if right.as_float().is_some() || matches!(right, Value::None) => {
            return Err(mismatch(left, "in", right));
        }
        CmpOp::In => contains(store, right, left),
        CmpOp::NotIn => contains(store, right, left).map(|it| !it),
        _ if is_unordered(left, right) => return Err(mismatch(left, operator.as_str(), right)),
        CmpOp::Lt => order().map(|it| it.is_lt()),
        CmpOp::LtE => order().map(|it| it.is_le()),
        CmpOp::Gt => order().map(|it| it.is_gt()),
        CmpOp::GtE => order().map(|it| it.is_ge()),
    };
    let cannot_fail = || match operator {
        CmpOp::Is | CmpOp::IsNot => true,
        CmpOp::Eq | CmpOp::NotEq => store.is_passive(left) && store.is_passive(right),
        CmpOp::In | CmpOp::NotIn => {
            matches!(right.builtin_type(), Some("tuple" | "list")) && store.is_passive(left) && store.is_passive(right)
        }
        _ => false,
    };
    Ok(answer.map(Value::Bool).or_else(|| cannot_fail().then_some(Value::Opaque("bool"))))
}

fn is_unordered(left: Value, right: Value) -> bool {
    let kind = |value: Value| match value.builtin_type()? {
        "bool" | "float" => Some("int"),
        "frozenset" => Some("set"),
        other => Some(other),
    };
    kind(left).zip(kind(right)).is_some_and(|(a, b)| a != b || a == "NoneType")
}

fn contains<'a>(store: &'a Store<'a>, container: Value<'a>, wanted: Value<'a>) -> Option<bool> {
    let items = match container.plain() {
        Value::Str(text) => return store.budget.spend(text.len() / 64).then_some(text.contains(wanted.as_str()?)),
        Value::Collection(it) if it.shape.is_set() || it.shape == Shape::Dict => {
            return Some(it.find(store, wanted)?.is_some());
        }
        Value::Collection(it) if it.shape != Shape::Iterator => it.members(store),
        other => sequence(store, other),
    };
    items?.into_iter().map(|item| store.equal(item, wanted)).find(|it| *it != Some(false)).unwrap_or(Some(false))
}
