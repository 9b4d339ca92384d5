//! What a URL gives away: credentials, and whether it stands for one service. The URL may be half typed.

use std::net::IpAddr;

use super::secrets::is_credential_name;
use crate::credentials;
use crate::platform::is_url;

/// The documents of unrelated services name these hosts, and their subdomains.
const PLACEHOLDER_HOSTS: [&str; 5] = ["localhost", "host.docker.internal", "example.com", "example.net", "example.org"];

/// Without a user name, a password, a service's token, and the query parameters that hold credentials.
pub(in crate::recipe) fn without_credentials(url: &str) -> String {
    let (scheme, rest) = split_scheme(url);
    without_tokens("", &format!("{scheme}{}", after_user_info(rest)))
}

/// The same for a tool's path, into which a whole URL may have been pasted.
pub(in crate::recipe) fn path_without_credentials(base_url: &str, path: &str) -> String {
    if path.trim_start().starts_with("http") { without_credentials(path) } else { without_tokens(base_url, path) }
}

/// Some tokens, such as a webhook's, are known only by the host before them.
fn without_tokens(base_url: &str, rest: &str) -> String {
    let base_url = base_url.trim_end_matches('/');
    let mut url = format!("{base_url}{}", without_credential_parameters(rest));
    for token in credentials::tokens(&url).into_iter().rev().filter(|token| token.start >= base_url.len()) {
        let rest = &url[token.start..];
        let length = rest.find(['/', '?', '&', '#', '{']).unwrap_or(rest.len());
        url.replace_range(token.start..token.start + length, "");
    }
    url.split_off(base_url.len())
}

fn without_credential_parameters(url: &str) -> String {
    let Some((address, query)) = url.split_once('?') else { return url.into() };
    let is_credential = |pair: &str| {
        let (name, value) = pair.split_once('=').unwrap_or_default();
        // A value in braces is an argument's.
        !value.is_empty() && !pair.contains('{') && is_credential_name(name)
    };
    let kept = Vec::from_iter(query.split('&').filter(|pair| !is_credential(pair)));
    format!("{address}{}{}", if kept.is_empty() { "" } else { "?" }, kept.join("&"))
}

/// Whether it is a whole URL that only one service can have, unlike `http://localhost:8080`.
pub fn identifies_service(url: &str) -> bool {
    let authority = authority(after_user_info(split_scheme(url).1)).to_ascii_lowercase();
    let host = authority.split(':').next().unwrap_or_default();
    let is_local = matches!(host.parse(), Ok(IpAddr::V4(ip)) if ip.is_loopback() || ip.is_unspecified());
    let is_placeholder = PLACEHOLDER_HOSTS.iter().any(|it| format!(".{host}").ends_with(&format!(".{it}")));
    is_url(url) && host.contains('.') && !is_local && !is_placeholder
}

fn split_scheme(url: &str) -> (&str, &str) {
    let slashes = url.find('/').filter(|&at| url[at..].starts_with("//"));
    url.split_at(slashes.map_or(0, |at| at + 2))
}

fn authority(after_scheme: &str) -> &str {
    after_scheme.split(['/', '?', '#']).next().unwrap_or_default()
}

fn after_user_info(after_scheme: &str) -> &str {
    let authority = authority(after_scheme);
    // What looks like a port but is no number is the start of a password with an unescaped `/`, `?` or `#`.
    let port = authority.rsplit_once(':').map_or("", |(_, port)| port);
    let is_cut_short = !port.contains(['@', '{', ']']) && port.contains(|c: char| !c.is_ascii_digit());
    let end = if is_cut_short { after_scheme.rfind('@') } else { authority.rfind('@') };
    end.map_or(after_scheme, |at| &after_scheme[at + 1..])
}
