//! One module for each route.

mod check;
mod create;
mod publish;
mod rules;
mod try_it;

pub use check::Check;
pub use create::Create;
pub use publish::Publish;
pub use rules::Rules;
pub use try_it::Try;
