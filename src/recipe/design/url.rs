//! What a URL gives away: credentials, and whether it stands for one service. The URL may be half typed.

use std::net::IpAddr;

use super::secrets::is_credential_name;
use crate::platform::is_url;
use crate::platform::names::is_among;

/// Query parameters that hold a credential, beyond those that say so by their names' endings.
const CREDENTIAL_PARAMETERS: &str = "appid auth pass passwd pwd sig signature";
/// The documents of unrelated services name these hosts, and their subdomains.
const PLACEHOLDER_HOSTS: [&str; 5] = ["localhost", "host.docker.internal", "example.com", "example.net", "example.org"];

/// Without a user name, a password, and the query parameters that hold credentials.
pub(in crate::recipe) fn without_credentials(url: &str) -> String {
    let (scheme, rest) = split_scheme(url);
    let rest = after_user_info(rest);
    let Some((address, query)) = rest.split_once('?') else { return format!("{scheme}{rest}") };
    let is_credential = |pair: &str| {
        let (name, value) = pair.split_once('=').unwrap_or_default();
        !value.is_empty() && (is_credential_name(name) || is_among(CREDENTIAL_PARAMETERS, &name.to_ascii_lowercase()))
    };
    let kept = Vec::from_iter(query.split('&').filter(|pair| !is_credential(pair)));
    format!("{scheme}{address}{}{}", if kept.is_empty() { "" } else { "?" }, kept.join("&"))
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
