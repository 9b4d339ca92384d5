//! Makes one operation into a tool.

use super::apis::Destination;
use super::error::Unsupported;
use super::operation::Operation;
use super::path::PathTemplate;
use super::security::{Scheme, Security};
use super::{names, responses, servers};
use crate::finding::words::quoted;
use crate::recipe::derive;
use crate::recipe::design::url::without_credentials;
use crate::recipe::design::{Argument, ArgumentKind, Location, MAX_ARGUMENTS, MAX_DEPTH, Tool, Work};
use crate::recipe::import::convert::{Converter, Purpose};
use crate::recipe::import::ledger::{Ledger, Notes};
use crate::recipe::import::{SchemaError, estimate_tokens};

/// Nested objects are described level by level while the definition stays under this.
const MAX_TOKENS: usize = 3000;
/// How much of a name is read to tell whether it is an ID's.
const NAME_LENGTH: usize = 250;

/// A tool that is not yet given its API.
pub struct Draft {
    pub tool: Tool,
    pub destination: Destination,
    pub notes: Notes,
}

impl Draft {
    /// `budget` bounds the work on schemas, and `security` is what the operation's requirements come to.
    pub fn new(operation: Operation, name: &str, security: &Security, budget: usize) -> Result<Self, Unsupported> {
        let mut best = Drafter::run(operation, name, security, 1, budget)?;
        for levels in 2..=MAX_DEPTH {
            if !best.converter.has_abridged {
                break;
            }
            match Drafter::run(operation, name, security, levels, best.converter.ledger.budget) {
                Ok(deeper) if estimate_tokens(&deeper.tool) <= MAX_TOKENS => best = deeper,
                _ => break,
            }
        }
        if best.converter.has_abridged {
            best.note(
                "to keep the definition small, some optional keys of nested objects are named but not described.",
            );
        }
        let server_url = servers::server_url(operation);
        let token_urls = best.security.schemes.iter().filter_map(Scheme::token_url);
        if token_urls.chain([&*server_url]).any(|url| without_credentials(url) != url) {
            best.note("a credential in the document's URL was left out. Send it as the API's authentication.");
        }
        let destination = Destination { base_url: servers::base_url(&server_url), security: best.security };
        Ok(Self { tool: best.tool, destination, notes: best.converter.ledger.notes })
    }
}

/// One attempt at a tool. `parameters.rs` and `body.rs` add its arguments, under the API's own names.
pub struct Drafter<'a> {
    pub operation: Operation<'a>,
    pub converter: Converter,
    pub tool: Tool,
    pub security: Security,
    pub path: PathTemplate,
}

impl<'a> Drafter<'a> {
    fn run(
        operation: Operation<'a>,
        name: &str,
        security: &Security,
        levels: usize,
        budget: usize,
    ) -> Result<Self, Unsupported> {
        let ledger = Ledger { budget, ..Ledger::default() };
        let converter = Converter { ledger, purpose: Purpose::Request { levels }, has_abridged: false };
        let tool = Tool { name: name.into(), description: operation.description(), work: Work::Api, ..Tool::default() };
        let mut drafter =
            Self { operation, converter, tool, security: security.clone(), path: PathTemplate::default() };
        drafter.tool.request.method = operation.method()?;
        let parameters = operation.parameters()?;
        drafter.add_parameters(&parameters)?;
        drafter.add_body(&parameters)?;
        drafter.tool.request.headers.extend(responses::accept_header(operation)?);
        for scheme in &security.undefined {
            drafter.note(&format!("the document does not define {}, so that credential is not sent.", quoted(scheme)));
        }
        if drafter.tool.arguments.len() > MAX_ARGUMENTS {
            return Err(SchemaError::TooManyProperties(name.into()).into());
        }
        for argument in &mut drafter.tool.arguments {
            keep_digits_of_ids(argument, argument.location == Location::Path);
            limit_depth(argument, 1);
        }
        names::rename_arguments(&mut drafter.tool.arguments);
        drafter.tool.request.path = drafter.path.write(&drafter.tool.arguments);
        Ok(drafter)
    }

    pub fn note(&mut self, message: &str) {
        self.converter.ledger.notes.add(&self.tool.name, message);
    }

    /// The name of an argument in a note.
    pub fn subject(&self, argument: &str) -> String {
        format!("{}.{argument}", self.tool.name)
    }

    pub fn note_left_out(&mut self, argument: &str, reason: &str) {
        self.converter.ledger.notes.add(&self.subject(argument), format!("it was left out, because {reason}."));
    }
}

/// A float would round a long ID, so an ID of the type `number` becomes an integer or a number.
fn keep_digits_of_ids(argument: &mut Argument, is_id: bool) {
    let may_hold_number = argument.kind == ArgumentKind::Number || argument.item.is_some();
    let is_id = may_hold_number && (is_id || names_id(&argument.name));
    argument.item.iter_mut().for_each(|item| keep_digits_of_ids(item, is_id));
    argument.fields.iter_mut().for_each(|field| keep_digits_of_ids(field, false));
    let suits_integer = [&argument.min, &argument.max].iter().all(|it| it.is_empty() || it.parse::<i128>().is_ok());
    if is_id && argument.kind == ArgumentKind::Number && suits_integer && argument.multiple_of.is_empty() {
        let Argument { min, max, exclusive_min, exclusive_max, .. } = argument.clone();
        let number = Argument { kind: argument.kind, min, max, exclusive_min, exclusive_max, ..Argument::default() };
        argument.options = vec![Argument { kind: ArgumentKind::Integer, ..number.clone() }, number];
        argument.kind = ArgumentKind::OneOf;
    }
}

fn names_id(name: &str) -> bool {
    derive::snake_case(name, NAME_LENGTH).is_some_and(|name| matches!(name.rsplit('_').next(), Some("id" | "ids")))
}

/// What is deeper than a design can hold takes any JSON.
fn limit_depth(argument: &mut Argument, depth: usize) {
    if depth > MAX_DEPTH && matches!(argument.kind, ArgumentKind::List | ArgumentKind::Object | ArgumentKind::OneOf) {
        (argument.kind, argument.item) = (ArgumentKind::Any, None);
        argument.fields.clear();
        argument.options.clear();
    }
    let parts = argument.item.as_deref_mut().into_iter().chain(&mut argument.fields).chain(&mut argument.options);
    parts.for_each(|part| limit_depth(part, depth + 1));
}
