//! Picks the host out of a text in the code.

use super::{Access, CapabilityKind, Risk};

/// The host of a URL, or of the start of one, without its user and port.
pub fn in_url(text: &str) -> Option<&str> {
    let (scheme, rest) = text.split_once("://")?;
    let is_scheme = !scheme.is_empty() && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+');
    // HTTP libraries end the host at a backslash too.
    let authority = rest.split(['/', '\\', '?', '#']).next()?.rsplit('@').next()?;
    let host = authority.split_inclusive(']').next().filter(|host| host.starts_with('['));
    let host = host.or(authority.split(':').next())?;
    (is_scheme && !host.is_empty() && !host.contains(char::is_whitespace)).then_some(host)
}

/// A host given alone, as to a socket, or else the host of a URL.
pub fn in_argument(text: &str) -> Option<&str> {
    let name = text.split(':').next()?;
    let is_name = name.chars().all(|character| character.is_alphanumeric() || ".-".contains(character));
    in_url(text).or((is_name && (name.contains('.') || name == "localhost")).then_some(name))
}

/// Naming a host is ordinary, except for the service from which a cloud server gets its credentials.
pub(super) fn access(host: &str, effect: &'static str) -> Access {
    if host.starts_with("169.254.") || host == "metadata.google.internal" {
        Access(CapabilityKind::Network, Risk::High, "Is the cloud metadata service of the server")
    } else {
        Access(CapabilityKind::Network, Risk::Ordinary, effect)
    }
}
