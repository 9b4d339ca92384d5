//! Works out defaults, bounds and descriptions as JSON, where that takes no run.

use std::cell::Cell;

use ruff_python_ast::{self as ast, Expr, Operator, UnaryOp};
use serde_json::{Number, Value};

use super::classes;
use super::symbols::{Symbol, Symbols};

/// Names can refer to each other in a circle, or double a value at each step.
const MAX_DEPTH: usize = 32;
const MAX_WORK: usize = 5_000_000;
/// A value costs this much work, and a string one more for each byte.
const VALUE_COST: usize = 10;

pub struct Constants<'a> {
    pub symbols: &'a Symbols<'a>,
    depth: Cell<usize>,
    work: Cell<usize>,
}

impl<'a> Constants<'a> {
    pub fn new(symbols: &'a Symbols<'a>) -> Self {
        Self { symbols, depth: Cell::new(0), work: Cell::new(0) }
    }

    /// `None` if only a run can tell.
    pub fn value(&self, expression: &Expr) -> Option<Value> {
        let value = self.nested(|| self.evaluate(expression))??;
        self.charge(value.as_str().map_or(0, str::len));
        Some(value)
    }

    pub fn text(&self, expression: &Expr) -> Option<String> {
        self.value(expression)?.as_str().map(String::from)
    }

    /// As `text`, for prose, in which white space does not count.
    pub fn prose(&self, expression: &Expr) -> Option<String> {
        let inner = match expression {
            Expr::Name(_) if let Symbol::Value(value) = self.symbols.get(expression)? => value,
            Expr::Call(call) => match (&*call.func, &call.arguments.args[..]) {
                (Expr::Attribute(method), []) if method.attr.as_str() == "strip" => &*method.value,
                (function, [text]) if matches!(self.symbols.external_name(function), "dedent" | "cleandoc") => text,
                _ => return None,
            },
            _ => return self.text(expression),
        };
        self.nested(|| self.prose(inner))?
    }

    /// One option of `Options(key=value)` or of `{"key": value}`.
    pub fn entry(&self, options: &Expr, key: &str) -> Option<Value> {
        match options {
            Expr::Name(_) if let Symbol::Value(value) = self.symbols.get(options)? => {
                self.nested(|| self.entry(value, key))?
            }
            Expr::Call(call) => self.value(&call.arguments.find_keyword(key)?.value),
            _ => self.value(options)?.get(key).cloned(),
        }
    }

    pub fn texts(&self, expression: &Expr) -> Option<Vec<String>> {
        self.value(expression)?.as_array()?.iter().map(|item| item.as_str().map(String::from)).collect()
    }

    /// Takes one step of a recursion, unless that would be too deep or too much.
    pub fn nested<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        self.charge(VALUE_COST);
        if self.depth.get() == MAX_DEPTH || self.is_exhausted() {
            return None;
        }
        self.depth.update(|depth| depth + 1);
        let result = step();
        self.depth.update(|depth| depth - 1);
        Some(result)
    }

    pub fn charge(&self, work: usize) {
        self.work.update(|done| done.saturating_add(work));
    }

    pub fn is_exhausted(&self) -> bool {
        self.work.get() > MAX_WORK
    }

    fn evaluate(&self, expression: &Expr) -> Option<Value> {
        match expression {
            Expr::NoneLiteral(_) => Some(Value::Null),
            Expr::BooleanLiteral(it) => Some(it.value.into()),
            Expr::StringLiteral(it) => Some(it.value.to_str().into()),
            Expr::FString(it) => self.formatted(it).map(Value::from),
            Expr::NumberLiteral(it) => match &it.value {
                ast::Number::Int(whole) => whole.as_i64().map(Value::from),
                ast::Number::Float(float) => Number::from_f64(*float).map(Value::from),
                ast::Number::Complex { .. } => None,
            },
            Expr::UnaryOp(it) if it.op == UnaryOp::USub => operate(&0.into(), Operator::Sub, &self.value(&it.operand)?),
            Expr::BinOp(it) => operate(&self.value(&it.left)?, it.op, &self.value(&it.right)?),
            Expr::List(ast::ExprList { elts, .. })
            | Expr::Tuple(ast::ExprTuple { elts, .. })
            | Expr::Set(ast::ExprSet { elts, .. }) => elts.iter().map(|item| self.value(item)).collect(),
            Expr::Dict(it) => {
                it.iter().map(|it| Some((self.text(it.key.as_ref()?)?, self.value(&it.value)?))).collect()
            }
            Expr::Name(_) if let Symbol::Value(value) = self.symbols.get(expression)? => self.value(value),
            Expr::Attribute(it) => match self.symbols.get(&it.value) {
                Some(Symbol::Class(class)) => {
                    let members = classes::enum_members(class, self)?;
                    members.into_iter().find(|(name, _)| *name == it.attr.as_str())?.1
                }
                _ => self.value(&it.value).filter(|_| it.attr.as_str() == "value"),
            },
            Expr::Call(call) => self.called(call),
            _ => None,
        }
    }

    fn formatted(&self, string: &ast::ExprFString) -> Option<String> {
        let element = |element: &ast::InterpolatedStringElement| match element {
            ast::InterpolatedStringElement::Literal(literal) => {
                self.charge(literal.value.len());
                Some(literal.value.to_string())
            }
            ast::InterpolatedStringElement::Interpolation(field) => {
                let is_plain = field.format_spec.is_none() && field.debug_text.is_none() && field.conversion.is_none();
                match self.value(&field.expression).filter(|_| is_plain && !field.expression.is_attribute_expr())? {
                    Value::String(text) => Some(text),
                    Value::Number(number) => Some(number.to_string()),
                    _ => None,
                }
            }
        };
        let part = |part: &ast::FStringPart| match part {
            ast::FStringPart::Literal(literal) => Some(literal.value.to_string()),
            ast::FStringPart::FString(inner) => inner.elements.iter().map(element).collect(),
        };
        string.value.iter().map(part).collect()
    }

    fn called(&self, call: &ast::ExprCall) -> Option<Value> {
        if !call.arguments.keywords.is_empty() {
            return None;
        }
        match (self.symbols.external_name(&call.func), &call.arguments.args[..]) {
            ("Decimal" | "Path" | "UUID", [text]) => self.text(text).map(Value::from),
            ("date", [year, month, day]) => {
                let [year, month, day] = [year, month, day].map(|part| self.value(part)?.as_u64());
                Some(format!("{:04}-{:02}-{:02}", year?, month?, day?).into())
            }
            _ => None,
        }
    }
}

fn operate(left: &Value, operator: Operator, right: &Value) -> Option<Value> {
    if let (Some(left), Operator::Add, Some(right)) = (left.as_str(), operator, right.as_str()) {
        return Some([left, right].concat().into());
    }
    if let (Some(left), Some(right)) = (left.as_i64(), right.as_i64()) {
        let whole = match operator {
            Operator::Add => left.checked_add(right),
            Operator::Sub => left.checked_sub(right),
            Operator::Mult => left.checked_mul(right),
            Operator::Pow => left.checked_pow(right.try_into().ok()?),
            _ => None,
        };
        return whole.map(Value::from);
    }
    let (left, right) = (left.as_f64()?, right.as_f64()?);
    let float = match operator {
        Operator::Add => left + right,
        Operator::Sub => left - right,
        Operator::Mult => left * right,
        _ => return None,
    };
    Number::from_f64(float).map(Value::from)
}
