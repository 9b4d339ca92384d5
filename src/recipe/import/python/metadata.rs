//! What `Annotated`, `Field(…)` and a default say about a value.

use ruff_python_ast::{self as ast, Expr};
use serde_json::{Value, json};

use super::constants::Constants;
use super::symbols::Symbol;
use crate::recipe::design::{Argument, ArgumentKind, typed};
use crate::recipe::text::tidy;

#[derive(Default)]
pub struct Metadata {
    pub has_default: bool,
    /// `None` too where only a run can tell.
    pub default: Option<Value>,
    pub alias: Option<String>,
    description: Option<String>,
    example: Option<Value>,
    /// In the order given, so that a later one wins.
    constraints: Vec<(Constraint, Value)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Constraint {
    Min { exclusive: bool },
    Max { exclusive: bool },
    MultipleOf,
    MinLength,
    MaxLength,
    Pattern,
}

impl Metadata {
    pub fn has_description(&self) -> bool {
        self.description.is_some()
    }

    /// Reads one of the things after the type in `Annotated`.
    pub fn read(&mut self, extra: &Expr, constants: &Constants) {
        match (extra, constants.symbols.get(extra)) {
            _ if let Some(text) = constants.prose(extra) => self.description = Some(text),
            (_, Some(Symbol::Value(value))) => constants.nested(|| self.read(value, constants)).unwrap_or_default(),
            (Expr::Call(call), _) => self.read_call(call, constants),
            _ => {}
        }
    }

    pub fn read_default(&mut self, default: &Expr, constants: &Constants) {
        match (default, constants.symbols.get(default)) {
            (Expr::Call(call), _) | (_, Some(Symbol::Value(Expr::Call(call))))
                if matches!(constants.symbols.external_name(&call.func), "Field" | "field") =>
            {
                self.read_call(call, constants);
            }
            _ => self.set("default", default, constants),
        }
    }

    fn read_call(&mut self, call: &ast::ExprCall, constants: &Constants) {
        let positional: &[&str] = match constants.symbols.external_name(&call.func) {
            "Field" => &["default"],
            "Doc" | "doc" => &["description"],
            "Ge" => &["ge"],
            "Gt" => &["gt"],
            "Le" => &["le"],
            "Lt" => &["lt"],
            "MultipleOf" => &["multiple_of"],
            "Len" | "MinLen" => &["min_length", "max_length"],
            "MaxLen" => &["max_length"],
            _ => &[],
        };
        let keywords = call.arguments.keywords.iter().filter_map(|it| Some((it.arg.as_deref()?, &it.value)));
        for (keyword, value) in positional.iter().copied().zip(&call.arguments.args).chain(keywords) {
            self.set(keyword, value, constants);
        }
    }

    fn set(&mut self, keyword: &str, value: &Expr, constants: &Constants) {
        match keyword {
            "default" => {
                self.has_default = !value.is_ellipsis_literal_expr();
                // A list or a dictionary with a name may be filled elsewhere.
                let is_fixed = |default: &Value| !value.is_name_expr() || !(default.is_array() || default.is_object());
                self.default = constants.value(value).filter(is_fixed);
            }
            "default_factory" => {
                self.has_default = true;
                self.default = match constants.symbols.external_name(value) {
                    "list" | "set" | "tuple" => Some(json!([])),
                    "dict" => Some(json!({})),
                    _ => None,
                };
            }
            "description" => self.description = constants.prose(value),
            "title" => self.description = self.description.take().or_else(|| constants.prose(value)),
            "alias" => self.alias = self.alias.take().or_else(|| constants.text(value)),
            "validation_alias" => self.alias = constants.text(value),
            "examples" => self.example = constants.value(value).and_then(|examples| examples.get(0).cloned()),
            _ => self
                .constraints
                .extend(Constraint::of(keyword).zip(constants.value(value).filter(|value| !value.is_null()))),
        }
    }

    pub fn apply_to(&self, argument: &mut Argument) {
        if let Some(description) = &self.description {
            argument.description = tidy(description);
        }
        if let Some(example) = &self.example {
            argument.example = typed::write(example);
        }
        for (constraint, value) in &self.constraints {
            constraint.apply_to(argument, value);
            argument.options.iter_mut().for_each(|option| constraint.apply_to(option, value));
        }
    }
}

impl Constraint {
    fn of(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "ge" | "gt" => Self::Min { exclusive: keyword == "gt" },
            "le" | "lt" => Self::Max { exclusive: keyword == "lt" },
            "multiple_of" => Self::MultipleOf,
            "min_length" | "min_items" => Self::MinLength,
            "max_length" | "max_items" => Self::MaxLength,
            "pattern" => Self::Pattern,
            _ => return None,
        })
    }

    fn apply_to(self, argument: &mut Argument, value: &Value) {
        let is_number = matches!(argument.kind, ArgumentKind::Integer | ArgumentKind::Number);
        let has_length = matches!(argument.kind, ArgumentKind::Text | ArgumentKind::List);
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        match self {
            Self::Min { exclusive } if is_number => (argument.min, argument.exclusive_min) = (text, exclusive),
            Self::Max { exclusive } if is_number => (argument.max, argument.exclusive_max) = (text, exclusive),
            Self::MultipleOf if is_number => argument.multiple_of = text,
            Self::MinLength if has_length => argument.min = text,
            Self::MaxLength if has_length => argument.max = text,
            Self::Pattern if argument.kind == ArgumentKind::Text => argument.pattern = text,
            _ => {}
        }
    }
}
