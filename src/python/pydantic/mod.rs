//! What Pydantic makes of a model: the mistakes that it refuses, and the JSON schema that it writes.
//!
//! Pydantic evaluates annotations late, so this module needs an `Interpreter`. It knows nothing else of the reader.

mod aliases;
mod annotations;
mod bodies;
mod calls;
mod constraints;
mod decorators;
mod definitions;
mod fields;
mod json;
mod model;
mod node;
mod round_trip;
mod tagged;
mod types;
mod writer;

use ruff_python_ast::Expr;

use super::problem::Failure;
use super::source::Site;
use super::values::{Frame, Scope, Store, Value};
pub use annotations::check_annotations;
pub use calls::{bounded_number, call};
pub use decorators::decorate;
pub use model::{check_type, defaults, define_model};
pub use writer::{Gap, Validator, schema};

/// The top-level modules that come with Pydantic.
pub const MODULES: [&str; 4] = ["pydantic", "pydantic_core", "annotated_types", "typing_extensions"];

pub trait Interpreter<'a> {
    /// Where Pydantic is asked to work.
    fn position(&self) -> (&'a Store<'a>, Frame<'a>, Site<'a>);

    /// Evaluates a type. A name that its frame lacks is looked up in `scopes`.
    fn annotation(
        &mut self,
        expression: &'a Expr,
        place: (Frame<'a>, Site<'a>),
        scopes: Vec<&'a Scope<'a>>,
    ) -> Result<Value<'a>, Failure<'a>>;

    /// Calls a function with one argument. `None` if that raises an exception.
    fn apply(&mut self, function: Value<'a>, argument: Value<'a>) -> Option<Value<'a>>;
}
