//! Checks a request's path, and finds the arguments in it.

use super::Model;
use crate::recipe::design::url::path_without_credentials;
use crate::recipe::problem::InvalidInput;

#[derive(Clone, Debug, PartialEq)]
pub enum PathPart {
    /// Only characters that a URL may hold, so no quote, brace or backslash.
    Text(String),
    /// The index of an argument.
    Argument(usize),
}

pub fn path(base_url: &str, typed: &str, arguments: &Model) -> Result<Vec<PathPart>, InvalidInput> {
    let stripped = path_without_credentials(base_url, typed);
    if stripped != typed {
        let rule = "This path holds a credential, which is neither saved nor shared. Send it as the API's \
                    authentication, or have the administrator enter it as part of the base URL.";
        return Err(InvalidInput::new(rule).with_correction(stripped));
    }
    if let Some((_, address)) = typed.split_once("://").filter(|(scheme, _)| scheme.starts_with("http")) {
        let path = address.find('/').map_or("", |start| &address[start..]);
        return Err(InvalidInput::new("The base URL belongs to the API. Give only what follows it.")
            .with_correction(path.to_owned()));
    }
    if !typed.is_empty() && !typed.starts_with(['/', '?']) {
        return Err(InvalidInput::new("A path starts with /.").with_correction(format!("/{typed}")));
    }
    let mut parts = Vec::new();
    let mut rest = typed;
    while !rest.is_empty() {
        let (text, after) = rest.split_at(rest.find('{').unwrap_or(rest.len()));
        parts.push(path_text(text, typed, arguments)?);
        let Some(after) = after.strip_prefix('{') else { break };
        let (name, after) = after.split_once('}').ok_or_else(|| InvalidInput::new("A { is never closed."))?;
        parts.push(path_argument(name, arguments)?);
        rest = after;
    }
    Ok(parts)
}

fn path_text(text: &str, path: &str, arguments: &Model) -> Result<PathPart, InvalidInput> {
    if let Some(c) = text.chars().find(|&c| !c.is_ascii_alphanumeric() && !"-._~!$&'()*+,;=:@/?%".contains(c)) {
        let encoded: String = c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect();
        return Err(InvalidInput::new(format!("A path cannot hold {c:?}. Remove it, or write it as {encoded}.")));
    }
    let mut after_colon = text.split('/').filter_map(|segment| segment.strip_prefix(':'));
    if let Some(name) = after_colon.find(|name| arguments.field(name).is_some()) {
        let braced = path.replacen(&format!("/:{name}"), &format!("/{{{name}}}"), 1);
        return Err(InvalidInput::new("An argument in the path goes in braces.").with_correction(braced));
    }
    Ok(PathPart::Text(text.into()))
}

fn path_argument(name: &str, arguments: &Model) -> Result<PathPart, InvalidInput> {
    let mistake = match arguments.fields.iter().position(|field| field.name == name) {
        None => "is not one of the arguments",
        Some(index) if arguments.fields[index].of.nullable => {
            "is in the path, so it must be required or have a default, and cannot be null"
        }
        Some(index) => return Ok(PathPart::Argument(index)),
    };
    Err(InvalidInput::new(format!("{{{name}}} {mistake}.")))
}
