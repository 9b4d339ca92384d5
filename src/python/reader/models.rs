//! Where the reader meets `pydantic`: it lends that module its evaluation, and raises what Pydantic would.

use ruff_python_ast::Expr;

use super::failure::recover;
use super::{Outcome, Reader};
use crate::finding::rules::code as rules;
use crate::python::problem::Failure;
use crate::python::pydantic::{self, Gap, Interpreter};
use crate::python::source::Site;
use crate::python::values::{Arguments, Class, Frame, Scope, Store, Value};

impl<'a> Interpreter<'a> for Reader<'a> {
    fn position(&self) -> (&'a Store<'a>, Frame<'a>, Site<'a>) {
        (self.store, self.frame, self.here)
    }

    fn annotation(
        &mut self,
        expression: &'a Expr,
        (frame, site): (Frame<'a>, Site<'a>),
        scopes: Vec<&'a Scope<'a>>,
    ) -> Result<Value<'a>, Failure<'a>> {
        self.within(frame, site, |this| {
            this.diagnostics.is_consequence = false;
            this.annotation_scopes = Some(scopes);
            this.attempt(|this| this.evaluate(expression))
        })
    }

    fn apply(&mut self, function: Value<'a>, argument: Value<'a>) -> Option<Value<'a>> {
        self.attempt(|this| this.call(function, Arguments::of([argument]))).ok()
    }
}

impl<'a> Reader<'a> {
    /// Raises or reports each thing that Pydantic objects to.
    pub fn raise_gaps(&mut self, gaps: impl IntoIterator<Item = Gap<'a>>) -> Outcome<'a, ()> {
        for gap in gaps {
            self.diagnostics.is_consequence = false;
            match gap {
                Gap::Undefined(failure) | Gap::Unreadable(failure) | Gap::Invalid(failure) | Gap::NoSchema(failure) => {
                    recover(Err(self.raise(failure)))?;
                }
                Gap::Postponed(failure) => self.suspect(*failure.finding),
                Gap::Unsure(site, message) => self.unsure_at(site, message),
                Gap::Unknown(site, message) => {
                    let help = "The tool loads, but its schema cannot be shown. Run it to see the schema.";
                    self.report(site.finding(&rules::SCHEMA_UNKNOWN, message, help));
                }
                Gap::Reported => {}
            }
        }
        Ok(())
    }

    /// `None` for a call that is not worked out.
    pub(super) fn call_pydantic(&mut self, path: &'a str, arguments: &Arguments<'a>) -> Outcome<'a, Option<Value<'a>>> {
        match (path, &arguments.positional[..]) {
            ("pydantic.ConfigDict", _) => self.call(Value::Named("builtins.dict"), arguments.clone()).map(Some),
            ("pydantic.TypeAdapter", [kind]) if arguments.keywords.is_empty() => {
                let gaps = pydantic::check_type(self, *kind);
                self.raise_gaps(gaps).map(|()| Some(self.store.call(path, Arguments::default(), self.here)))
            }
            _ => self.settle(pydantic::call(self.store, path, arguments, self.here)),
        }
    }

    pub(super) fn call_model_method(
        &mut self,
        class: &'a Class<'a>,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Outcome<'a> {
        let Some(record) =
            class.record.get().filter(|_| name == "model_rebuild" && arguments.values().next().is_none())
        else {
            return Err(self.unsure(format!("Reading cannot tell whether `{}.{name}` succeeds.", class.name)));
        };
        record.rebuilt_in.set(Some(self.frame.scope));
        let mut gaps = pydantic::schema(self, Value::Class(class)).gaps;
        gaps.retain(|gap| !matches!(gap, Gap::NoSchema(_) | Gap::Unknown(..)));
        record.is_broken.update(|is_broken| is_broken || !gaps.is_empty());
        self.raise_gaps(gaps).map(|()| Value::OBJECT)
    }

    /// Only `Model()` is followed, which validates nothing, since every field keeps its default.
    pub(super) fn instantiate_model(&mut self, class: &'a Class<'a>, arguments: &Arguments<'a>) -> Outcome<'a> {
        let Some(defaults) = pydantic::defaults(class).filter(|_| arguments.values().next().is_none()) else {
            return Err(self.unsure(format!("Reading cannot tell whether `{}` accepts these values.", class.name)));
        };
        let defaults = defaults.map_err(|problem| self.fail(problem))?;
        let instance = self.store.instance(class, None);
        defaults.into_iter().for_each(|(name, value)| instance.attributes.define(name, value, self.here));
        Ok(Value::Instance(instance))
    }
}
