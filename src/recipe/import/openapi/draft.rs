//! Makes one operation into a tool.

use std::collections::BTreeSet;

use super::apis::Connection;
use super::error::Unsupported;
use super::operation::Operation;
use super::path::PathTemplate;
use super::security::Security;
use super::{responses, servers};
use crate::finding::words::quoted;
use crate::recipe::derive;
use crate::recipe::design::{Argument, ArgumentKind, Location, MAX_ARGUMENTS, MAX_DEPTH, Tool, Work, typed};
use crate::recipe::import::convert::{Converter, Purpose};
use crate::recipe::import::ledger::{Ledger, Notes};
use crate::recipe::import::{SchemaError, estimate_tokens};
use crate::recipe::text::ascii_words;

/// Nested objects are described level by level while the definition stays under this.
const MAX_TOKENS: usize = 3000;
/// Providers take 64 characters, and a clash adds a number.
const ARGUMENT_NAME_LENGTH: usize = 58;

/// A tool that is not yet given its API.
pub struct Draft {
    pub tool: Tool,
    pub connection: Connection,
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
        let connection = Connection { base_url: servers::base_url(operation), security: best.security };
        Ok(Self { tool: best.tool, connection, notes: best.converter.ledger.notes })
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
        drafter.tool.arguments.iter_mut().for_each(|argument| limit_depth(argument, 1));
        drafter.name_arguments();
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

    /// Gives each argument a name that every provider accepts. One that can keep the API's name does.
    fn name_arguments(&mut self) {
        let arguments = &mut self.tool.arguments;
        let api_names = Vec::from_iter(arguments.iter().map(|argument| typed::text(&argument.name)));
        let mut taken = BTreeSet::new();
        let can_stay = Vec::from_iter(api_names.iter().map(|name| is_portable(name) && taken.insert(name.clone())));
        for (index, argument) in arguments.iter_mut().enumerate().filter(|&(index, _)| !can_stay[index]) {
            let mut stem = portable(&api_names[index]);
            if taken.contains(&stem) {
                stem = portable(&format!("{} {stem}", argument.location.label().to_lowercase()));
            }
            argument.api_name = std::mem::take(&mut argument.name);
            argument.name = derive::numbered(&stem, "_", &|name| taken.contains(name));
            taken.insert(argument.name.clone());
        }
        let names = Vec::from_iter(arguments.iter().map(|argument| typed::text(&argument.name)));
        let in_path = |api_name: &str| {
            let is_it = |&index: &usize| arguments[index].location == Location::Path && api_names[index] == api_name;
            (0..names.len()).find(is_it).map_or("", |index| names[index].as_str())
        };
        self.tool.request.path = self.path.write(in_path, |name| taken.contains(name));
    }
}

fn is_portable(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// A comparison is spelled out, since `Date<` and `Date>` are two parameters.
fn portable(name: &str) -> String {
    let spelled = name.replace("<=", " lte ").replace(">=", " gte ").replace('<', " lt ").replace('>', " gt ");
    let words = ascii_words(&spelled).join(" ");
    derive::snake_case(&words, ARGUMENT_NAME_LENGTH).unwrap_or_else(|| "value".into())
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
