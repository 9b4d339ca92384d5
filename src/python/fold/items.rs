//! Indexing, slicing and sorting.

use std::cmp::Ordering;

use super::Folded;
use super::operators::{like, sequence};
use crate::finding::words::quoted;
use crate::python::problem::{INDEX_ERROR, KEY_ERROR, Problem};
use crate::python::values::{Shape, Store, Value};

/// The keys and values of a dictionary that is known exactly.
pub fn entries<'a>(store: &Store<'a>, value: Value<'a>) -> Option<Vec<(Value<'a>, Value<'a>)>> {
    if let Value::Collection(dict) = value { dict.entries(store) } else { None }
}

/// `owner[key]`.
pub fn item<'a>(store: &'a Store<'a>, owner: Value<'a>, key: Value<'a>) -> Folded<'a> {
    Ok(match (owner, owner.builtin_type()) {
        (_, Some("dict")) if store.is_hashable(key) == Some(false) => {
            return Err(Problem::type_error(format!("This uses {} as a key.", key.describe())));
        }
        (Value::Collection(dict), Some("dict")) => match dict.find(store, key) {
            Some(None) => {
                let name = key.as_str().map_or("this key".into(), |key| format!("the key {}", quoted(key)));
                return Err(Problem::raises(KEY_ERROR, format!("The dict does not have {name}.")));
            }
            found => found.flatten(),
        },
        (_, Some("str" | "tuple" | "list")) => match (key.result_of("builtins.slice"), key.as_int()) {
            (Some(slice), _) => cut(store, owner, &slice.arguments.positional),
            (_, Some(index)) => at_index(store, owner, index)?,
            _ if key.plain().builtin_type().is_some() => {
                return Err(Problem::type_error(format!(
                    "An index must be an integer, and this is {}.",
                    key.describe()
                )));
            }
            _ => None,
        },
        (Value::Collection(it), _) if it.shape == Shape::Iterator || it.shape == Shape::View => {
            return Err(Problem::type_error("Square brackets do not work on this. Put `list(...)` around it first."));
        }
        _ if owner.builtin_type().is_some() || matches!(owner, Value::Function(_) | Value::Module(_)) => {
            return Err(Problem::type_error(format!("Square brackets do not work on {}.", owner.describe())));
        }
        _ => None,
    })
}

/// The place that an index means, counting a negative one from the end.
pub fn position(index: i64, length: usize) -> Result<usize, Problem> {
    let position = usize::try_from(if index < 0 { index + length as i64 } else { index }).ok();
    let message = || format!("There is no item {index} among {length}.");
    position.filter(|position| *position < length).ok_or_else(|| Problem::raises(INDEX_ERROR, message()))
}

fn at_index<'a>(store: &'a Store<'a>, owner: Value<'a>, index: i64) -> Folded<'a> {
    Ok(match owner {
        Value::Tuple(items) => Some(items[position(index, items.len())?]),
        Value::Collection(list) if let Some(length) = list.len() => list.item(position(index, length)?),
        Value::Str(text) if store.budget.spend(text.len() / 16) => {
            text.split_inclusive(|_| true).nth(position(index, text.chars().count())?).map(Value::Str)
        }
        _ => None,
    })
}

fn cut<'a>(store: &'a Store<'a>, owner: Value<'a>, bounds: &[Value<'a>]) -> Option<Value<'a>> {
    let items = match owner {
        Value::Str(text) => {
            store.budget.spend(text.len()).then(|| text.split_inclusive(|_| true).map(Value::Str).collect())?
        }
        _ => sequence(store, owner)?,
    };
    let bound = |bound: Value, default: usize| match bound {
        Value::None => Some(default),
        _ => bound
            .as_int()
            .map(|it| (if it < 0 { it + items.len() as i64 } else { it }).clamp(0, items.len() as i64) as usize),
    };
    let part: Vec<_> = match *bounds {
        [Value::None, Value::None, Value::Int(-1)] => items.iter().rev().copied().collect(),
        [start, end, step] => {
            let step = if matches!(step, Value::None) {
                1
            } else {
                usize::try_from(step.as_int()?).ok().filter(|it| *it > 0)?
            };
            items.iter().take(bound(end, items.len())?).skip(bound(start, 0)?).step_by(step).copied().collect()
        }
        _ => return None,
    };
    Some(if matches!(owner, Value::Str(_)) { super::join(store, "", &part) } else { like(store, owner, part) })
}

/// A stable sort that gives up when two items have no known order, which the standard one cannot.
pub fn merge_sort<T: Copy>(mut items: Vec<T>, order: &dyn Fn(&T, &T) -> Option<Ordering>) -> Option<Vec<T>> {
    if items.len() < 2 {
        return Some(items);
    }
    let (right, left) = (merge_sort(items.split_off(items.len() / 2), order)?, merge_sort(items, order)?);
    let (mut left, mut right, mut merged) = (&left[..], &right[..], Vec::new());
    while let (Some(a), Some(b)) = (left.first(), right.first()) {
        merged.extend(if order(a, b)?.is_le() { left.split_off_first() } else { right.split_off_first() });
    }
    Some([&merged, left, right].concat())
}
