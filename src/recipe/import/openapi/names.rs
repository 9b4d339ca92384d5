//! Names tools and arguments in ways that every provider accepts.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::operation::Operation;
use crate::platform::limits::TOOL_NAME_LENGTH;
use crate::platform::names::is_among;
use crate::recipe::derive;
use crate::recipe::design::{Argument, typed};
use crate::recipe::import::naming::unique_names;

const FILLER_WORDS: &str = "a an and api by for from in of on the to with";
/// The longest id or path that is read for a name.
const SOURCE_LENGTH: usize = 250;
const ARGUMENT_NAME_LENGTH: usize = 64;

/// A name comes from the id. With none, or one that several operations have, it is like `get_pets_by_id`.
pub fn tool_names(operations: &[Operation]) -> Vec<String> {
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    operations.iter().for_each(|operation| *uses.entry(operation.id()).or_default() += 1);
    let name = |operation: &Operation| {
        let source = match operation.id() {
            id if uses[id] == 1 && id.contains(|c: char| c.is_ascii_alphabetic()) => id.into(),
            _ => operation.endpoint.to_string().replace('{', " by "),
        };
        shortened(derive::snake_case(&source, SOURCE_LENGTH).unwrap_or_default())
    };
    let wanted = Vec::from_iter(operations.iter().map(name));
    unique_names(&Vec::from_iter(wanted.iter().map(String::as_str)), &[])
}

/// Long names differ at their ends, so the words that go are fillers, and then those in the middle.
fn shortened(name: String) -> String {
    if name.len() <= TOOL_NAME_LENGTH {
        return name;
    }
    let mut words = Vec::from_iter(name.split('_').filter(|word| !is_among(FILLER_WORDS, word)));
    while words.len() > 3 && words.iter().map(|word| word.len() + 1).sum::<usize>() > TOOL_NAME_LENGTH + 1 {
        words.remove(2);
    }
    words.join("_")
}

/// Renames the arguments that cannot keep the API's names. They are still sent under those.
pub fn rename_arguments(arguments: &mut [Argument]) {
    let mut taken = BTreeSet::new();
    let can_stay = Vec::from_iter(arguments.iter().map(api_name).map(|name| is_portable(&name) && taken.insert(name)));
    for (argument, _) in arguments.iter_mut().zip(can_stay).filter(|(_, can_stay)| !can_stay) {
        let mut stem = portable(&api_name(argument));
        if taken.iter().any(|name| name.eq_ignore_ascii_case(&stem)) {
            stem = portable(&format!("{} {stem}", argument.location.label()));
        }
        let name = derive::numbered(&stem, "_", &|name| taken.contains(name));
        taken.insert(name.clone());
        argument.api_name = mem::replace(&mut argument.name, name);
    }
}

pub fn api_name(argument: &Argument) -> String {
    typed::text(if argument.api_name.is_empty() { &argument.name } else { &argument.api_name })
}

/// Vertex AI's rule, which is the strictest.
fn is_portable(name: &str) -> bool {
    name.len() <= ARGUMENT_NAME_LENGTH
        && name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// A comparison is spelled out, since `Date<` and `Date>` are two parameters. There is room left for a number.
fn portable(name: &str) -> String {
    let spelled = name.replace("<=", " lte ").replace(">=", " gte ").replace('<', " lt ").replace('>', " gt ");
    derive::snake_case(&spelled, ARGUMENT_NAME_LENGTH - 5).unwrap_or_else(|| "value".into())
}
