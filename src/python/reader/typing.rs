//! Type expressions: `list[int]`, `A | B`, `Literal[...]`, `Annotated[...]` and `type` statements.

use std::cell::Cell;

use ruff_python_ast as ast;

use super::{Outcome, Reader};
use crate::finding::words::count;
use crate::python::problem::Problem;
use crate::python::tables::{self, Kind};
use crate::python::values::{
    Annotation, Arguments, Class, Family, Frame, Generic, ScopeKind, Value, first_part, last_part,
};
use crate::python::{allowed, pydantic};

impl<'a> Reader<'a> {
    /// The frame in which the parameters of `class Box[T]` are visible, and their values.
    pub(super) fn type_parameters(&self, written: Option<&'a ast::TypeParams>) -> (Frame<'a>, Vec<Value<'a>>) {
        let Some(written) = written else { return (self.frame, Vec::new()) };
        let frame = self.inner_frame(ScopeKind::Plain);
        let declare = |parameter: &'a ast::TypeParam| {
            let is_free = parameter.as_type_var().is_some_and(|it| it.bound.is_none() && it.default.is_none());
            let arguments = Arguments::of(vec![Value::OBJECT; if is_free { 1 } else { 2 }]);
            let variable = self.store.call("typing.TypeVar", arguments, self.here);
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
    pub(super) fn parametrize(&mut self, origin: Value<'a>, key: Value<'a>) -> Outcome<'a> {
        let mut parts = if let Value::Tuple(parts) = key { parts.to_vec() } else { vec![key] };
        // This builds a model. Inside an annotation, that happens when the field is checked.
        let is_model =
            origin.is_named("pydantic.RootModel") || origin.as_class().is_some_and(|it| it.family == Family::Model);
        if is_model
            && self.annotation_scopes.is_none()
            && parts.iter().any(|it| !pydantic::check_type(self, *it).is_empty())
        {
            return Err(self.unsure("Reading cannot tell whether Pydantic takes these types."));
        }
        let path = match origin {
            Value::Class(class) => {
                return self.check_type_arguments(class, &parts).map(|()| self.store.generic(origin, parts));
            }
            _ => origin.path().unwrap_or_default(),
        };
        if allowed::call(self.store, &format!("{path}[]"), None, &Arguments::of(&parts[..]), self.here).is_none() {
            return Err(match subscript_problem(path, &parts) {
                Some(problem) => self.fail(problem),
                None => self.unproven(path, format!("Reading cannot prove that `{}[...]` succeeds.", last_part(path))),
            });
        }
        let repeats = || (1..parts.len()).any(|index| parts[..index].iter().any(|it| it.is_same(parts[index])));
        Ok(match path {
            "typing.Generic" | "typing.Protocol" if repeats() => {
                return Err(self.unsure("A type variable is repeated."));
            }
            "typing.Optional" => self.store.union([parts[0], Value::None]),
            "typing.Union" => self.store.union(parts),
            "typing.Literal" => self.store.generic(origin, self.store.flattened(path, parts)),
            _ => {
                if let Some(inner) =
                    parts.first().and_then(|it| it.parts_of(path)).filter(|_| path == "typing.Annotated")
                {
                    parts.splice(..1, inner.iter().copied());
                }
                self.store.generic(origin, parts)
            }
        })
    }

    fn check_type_arguments(&mut self, class: &'a Class<'a>, parts: &[Value<'a>]) -> Outcome<'a, ()> {
        let may_be_generic = class.own("__class_getitem__").is_some()
            || class.is_reported()
            || class.lineage().any(|it| it.bases.iter().any(|base| matches!(base, Value::Generic(_))))
            || !class.has_only_bases_from(&["smarter", "pydantic", "abc", "builtins"])
            || class.foreign_bases().any(|base| base.starts_with("builtins.") || base == "pydantic.RootModel");
        let are_types = allowed::call(self.store, "typing.Union[]", None, &Arguments::of(parts), self.here).is_some();
        let message = format!("`{}` takes no types in square brackets.", class.name);
        match class.type_parameters.len() {
            0 if !may_be_generic => Err(self.fail(Problem::in_type(message, "Remove them."))),
            wanted if wanted == parts.len() && are_types && class.own("__class_getitem__").is_none() => Ok(()),
            _ => Err(self.unsure(format!("Reading cannot tell whether `{}` takes these types.", class.name))),
        }
    }

    /// `left | right`, if the two are types.
    pub(super) fn union_operator(&self, left: Value<'a>, right: Value<'a>) -> Option<Result<Value<'a>, Problem>> {
        let is_type = |value: Value| match value {
            Value::CallResult(call) => matches!(call.class, "typing.TypeVar" | "typing.NewType"),
            Value::Named(path) => {
                value.is_class()
                    || tables::leaf_type(path).is_some()
                    || ["pydantic.JsonValue", "typing.Self", "typing.Callable", "typing.List", "typing.Dict"]
                        .contains(&path)
            }
            _ => matches!(value, Value::Class(_) | Value::Generic(_) | Value::Alias(_)),
        };
        let takes_text = |value| match value {
            Value::Named(path) | Value::Generic(&Generic { origin: Value::Named(path), .. }) => {
                path.starts_with("typing.") || !Value::Named(path).is_class()
            }
            _ => matches!(value, Value::CallResult(_)),
        };
        Some(match (left, right) {
            (Value::Str(_), other) | (other, Value::Str(_))
                if !takes_text(other) && (is_type(other) || matches!(other, Value::None | Value::Str(_))) =>
            {
                let help = "Put the whole type between one pair of quotes, as in `\"Node | None\"`.";
                Err(Problem::in_type("`|` cannot join a type that is written between quotes.", help))
            }
            (Value::Named(path), other) | (other, Value::Named(path))
                if tables::kind(path) == Kind::Module && !other.is_vague() =>
            {
                let help = "Name the class inside it, as in `datetime.date`.";
                Err(Problem::in_type(format!("`{path}` is a module, not a type."), help))
            }
            (Value::None, Value::None) if self.annotation_scopes.is_some() => Err(Problem::hidden_type()),
            (Value::CallResult(call), _) | (_, Value::CallResult(call)) if call.by == "pydantic.Field" => {
                Err(Problem::hidden_type())
            }
            _ if [left, right].iter().all(|it| is_type(*it) || matches!(it, Value::None))
                && (is_type(left) || is_type(right)) =>
            {
                Ok(self.store.union([left, right]))
            }
            _ => return None,
        })
    }
}

/// What is certain to be raised by a subscript that is not on the allow-list.
fn subscript_problem(path: &str, parts: &[Value]) -> Option<Problem> {
    let (top, name) = (first_part(path), last_part(path));
    let wanted = match path {
        "typing.Optional" | "typing.List" | "typing.Set" | "typing.FrozenSet" | "typing.Sequence" | "typing.Type" => 1,
        "typing.Dict" | "typing.Mapping" | "typing.Callable" => 2,
        "typing.Annotated" => parts.len().max(2),
        _ => parts.len(),
    };
    if ["builtins.str", "builtins.int", "builtins.float", "builtins.bool", "typing.Any", "pydantic.BaseModel"]
        .contains(&path)
        || ["smarter", "datetime", "decimal"].contains(&top)
        || matches!(tables::kind(path), Kind::Module)
        || path == "pydantic.Field"
    {
        let help = "Remove the square brackets, or use parentheses if a call was meant.";
        return Some(Problem::in_type(format!("`{name}` takes nothing in square brackets."), help));
    }
    let help = if name == "Optional" { "For several types, write `A | B | None`." } else { "Correct the type." };
    let message = format!("`{name}` takes {} in its brackets, not {}.", count(wanted, "type"), parts.len());
    (parts.len() != wanted && !parts.iter().any(|it| it.is_vague())).then(|| Problem::in_type(message, help))
}
