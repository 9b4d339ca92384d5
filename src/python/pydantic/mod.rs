//! What Pydantic makes of a model: the mistakes that it refuses, and the JSON schema that it writes.

mod aliases;
mod annotations;
mod bodies;
mod calls;
mod constraints;
mod definitions;
mod fields;
mod instances;
mod json;
mod model;
mod node;
mod rust_regex;
mod tagged;
mod types;
mod writer;

pub use writer::{Gap, schema};
