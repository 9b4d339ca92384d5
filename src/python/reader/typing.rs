//! Type expressions: `list[int]`, `A | B`, `Literal[...]`, `Annotated[...]` and `type` statements.

use std::cell::Cell;

use ruff_python_ast as ast;

use super::{Outcome, Reader};
use crate::finding::rules::code as rules;
use crate::finding::words::count;
use crate::python::problem::{Problem, TYPE_ERROR};
use crate::python::tables;
use crate::python::values::{Annotation, Arguments, Family, Frame, Generic, ScopeKind, Value, first_part, last_part};

const GENERIC_BUILTINS: [&str; 7] = ["list", "dict", "set", "frozenset", "tuple", "type", "enumerate"];

fn invalid(message: String, help: &str) -> Problem {
    Problem::new(TYPE_ERROR, &rules::TYPE_INVALID, message, help)
}

impl<'a> Reader<'a> {
    /// The frame in which the parameters of `class Box[T]` are visible, and their values.
    pub(super) fn type_parameters(&self, written: Option<&'a ast::TypeParams>) -> (Frame<'a>, Vec<Value<'a>>) {
        let Some(written) = written else { return (self.frame, Vec::new()) };
        let frame = self.inner_frame(ScopeKind::Plain);
        let declare = |parameter: &'a ast::TypeParam| {
            let mut arguments = Arguments::of([Value::Str(parameter.name())]);
            let is_free = parameter.as_type_var().is_some_and(|it| it.bound.is_none() && it.default.is_none());
            arguments.keywords.extend((!is_free).then_some(("bound", Value::Opaque)));
            let variable = self.store.made("typing.TypeVar", arguments, None, self.here);
            frame.scope.define(parameter.name(), variable, self.here);
            variable
        };
        (frame, written.iter().map(declare).collect())
    }

    pub(super) fn type_alias(&mut self, it: &'a ast::StmtTypeAlias) -> Outcome<'a, ()> {
        let name = it.name.as_name_expr().map_or("", |name| name.id.as_str());
        let (frame, site) = (self.type_parameters(it.type_params.as_deref()).0, self.here.with(&*it.name));
        let alias =
            Annotation { name, expression: Some(&it.value), value: Cell::new(None), frame, site, docstring: None };
        self.assign(&it.name, Value::Alias(self.store.annotations.alloc(alias)))
    }

    /// `origin[key]`, where the origin is a class or comes from outside the package.
    pub(super) fn parametrise(&mut self, origin: Value<'a>, key: Value<'a>) -> Outcome<'a> {
        let mut parts = if let Value::Tuple(parts) = key { parts.to_vec() } else { vec![key] };
        let path = match origin {
            Value::Named("os.environ") => return Ok(self.reach_outside("reads the environment")),
            Value::Named(path) => path,
            Value::Class(class) if class.own("__class_getitem__").is_some() => {
                return self.call(Value::Unknown, Arguments::default());
            }
            Value::Class(class) => {
                let has_generic_base =
                    class.bases.iter().any(|base| matches!(base, Value::Generic(_)) || base.is_vague());
                let is_generic = class.type_parameters.len() == parts.len()
                    || has_generic_base && class.type_parameters.is_empty()
                    || class.family == Family::Plain
                        && class.has_foreign_base()
                        && !class.inherits(tables::smarter::TOOL);
                return match class.type_parameters.len() {
                    _ if is_generic => Ok(self.store.generic(origin, parts)),
                    0 => self
                        .fail(invalid(format!("`{}` takes no types in square brackets.", class.name), "Remove them.")),
                    _ => Ok(self.doubt(format!("Reading cannot tell whether `{}` takes these types.", class.name))),
                };
            }
            _ => return Ok(self.store.generic(origin, parts)),
        };
        let (top, name) = (first_part(path), last_part(path));
        let wanted = match path {
            "typing.Optional" | "typing.List" | "typing.Set" | "typing.FrozenSet" | "typing.Sequence"
            | "typing.Type" => 1,
            "typing.Dict" | "typing.Mapping" | "typing.Callable" => 2,
            "typing.Annotated" => parts.len().max(2),
            _ => parts.len(),
        };
        let is_plain = top == "builtins" && !GENERIC_BUILTINS.contains(&name)
            || ["smarter", "datetime", "decimal"].contains(&top)
            || ["typing.Any", "pydantic.BaseModel", "pydantic.Field"].contains(&path)
            || tables::module(path).is_some();
        if is_plain {
            let help = "Remove the square brackets, or use round ones if a call was meant.";
            return self.fail(invalid(format!("`{name}` takes nothing in square brackets."), help));
        }
        if parts.len() != wanted && !key.is_vague() {
            let help =
                if name == "Optional" { "For several types, write `A | B | None`." } else { "Correct the type." };
            return self.fail(invalid(
                format!("`{name}` takes {} in its brackets, not {}.", count(wanted, "type"), parts.len()),
                help,
            ));
        }
        Ok(match path {
            "typing.Optional" => self.union([parts[0], Value::None]),
            "typing.Union" => self.union(parts),
            "typing.Literal" => {
                let nested = |part: &Value<'a>| part.parts_of(path).map_or(vec![*part], <[_]>::to_vec);
                self.store.generic(origin, self.distinct(parts.iter().flat_map(nested)))
            }
            "typing.Annotated" => {
                if let Some(inner) = parts[0].parts_of(path) {
                    parts.splice(..1, inner.iter().copied());
                }
                self.store.generic(origin, parts)
            }
            _ if ["builtins", "typing", "collections", "pydantic", "dataclasses", "re"].contains(&top) => {
                self.store.generic(origin, parts)
            }
            _ => Value::Opaque,
        })
    }

    fn distinct(&self, values: impl Iterator<Item = Value<'a>>) -> Vec<Value<'a>> {
        let (mut kept, mut texts) = (Vec::<Value>::new(), rustc_hash::FxHashSet::default());
        for value in values {
            let is_new = match value {
                Value::Str(text) => texts.insert(text),
                _ => self.store.budget.spend(kept.len() / 16) && !kept.iter().any(|it| self.is_same_type(*it, value)),
            };
            kept.extend(is_new.then_some(value));
        }
        kept
    }

    fn is_same_type(&self, a: Value<'a>, b: Value<'a>) -> bool {
        match (a, b) {
            _ if a.is_same(b) => true,
            (Value::Generic(a), Value::Generic(b)) if a.origin.is_same(b.origin) && a.parts.len() == b.parts.len() => {
                self.store
                    .budget
                    .descend()
                    .is_some_and(|_level| a.parts.iter().zip(b.parts).all(|(a, b)| self.is_same_type(*a, *b)))
            }
            _ => false,
        }
    }

    pub fn union(&self, choices: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        let nested = |choice: Value<'a>| choice.parts_of("typing.Union").map_or(vec![choice], <[_]>::to_vec);
        match &self.distinct(choices.into_iter().flat_map(nested))[..] {
            [only] => *only,
            several => self.store.generic(Value::Named("typing.Union"), several.to_vec()),
        }
    }

    /// `left | right`, if the two are types.
    pub(super) fn union_operator(&self, left: Value<'a>, right: Value<'a>) -> Option<Result<Value<'a>, Problem>> {
        let is_type = |value| match value {
            Value::Made(made) => made.by.starts_with("typing."),
            _ => matches!(value, Value::Named(_) | Value::Class(_) | Value::Generic(_) | Value::Alias(_)),
        };
        let takes_text = |value| match value {
            Value::Named(path) | Value::Generic(&Generic { origin: Value::Named(path), .. }) => {
                !path.starts_with("builtins.") && tables::leaf_type(path).is_none()
            }
            _ => matches!(value, Value::Made(_)),
        };
        Some(match (left, right) {
            (Value::Str(_), other) | (other, Value::Str(_))
                if !takes_text(other) && (is_type(other) || matches!(other, Value::None | Value::Str(_))) =>
            {
                let help = "Put the whole type between one pair of quotes, as in `\"Node | None\"`.";
                Err(invalid("`|` cannot join a type that is written between quotes.".into(), help))
            }
            (Value::Named(path), other) | (other, Value::Named(path))
                if tables::module(path).is_some() && !other.is_vague() =>
            {
                Err(invalid(
                    format!("`{path}` is a module, not a type."),
                    "Name the class inside it, as in `datetime.date`.",
                ))
            }
            (Value::None, Value::None) if self.annotation_scopes.is_some() => Err(hidden_type()),
            (Value::Made(made), _) | (_, Value::Made(made)) if made.by == "pydantic.Field" => Err(hidden_type()),
            (Value::Named("builtins.any" | "builtins.callable"), Value::None) => Err(invalid(
                format!("{} is a function, not a type.", left.describe()),
                "Use the capitalised name from `typing`.",
            )),
            _ if [left, right].iter().all(|it| is_type(*it) || matches!(it, Value::None | Value::Str(_)))
                && (is_type(left) || is_type(right)) =>
            {
                Ok(self.union([left, right]))
            }
            _ => return None,
        })
    }
}

/// `date: date = ...`.
pub fn hidden_type() -> Problem {
    let help =
        "Inside the class the name means the field. Write `import datetime` and `datetime.date`, or rename the field.";
    invalid("A field has the same name as a type that the class uses, and hides it.".into(), help)
}
