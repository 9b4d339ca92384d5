//! Works out an operation's base URL.

use serde_json::Value;

use super::operation::{Operation, list, members, scalar_text, text};
use crate::platform::is_url;
use crate::recipe::design::url::without_credentials;
use crate::recipe::text::tidy;

/// The longest URL whose variables are filled in.
const MAX_LENGTH: usize = 2000;
/// How many servers are compared, and how many variables of each are filled in.
const MAX_SERVERS: usize = 20;

/// The URL as the document gives it, with its variables filled in.
pub fn server_url(operation: Operation) -> String {
    let owners = [operation.fields, operation.path_item, operation.document];
    let servers = owners.into_iter().map(|owner| list(owner.get("servers"))).find(|servers| !servers.is_empty());
    servers.map_or_else(|| swagger_url(operation), preferred_url)
}

/// Without credentials, a query or a slash at its end. It is not a whole URL if the document gives only a path, or
/// leaves a variable open.
pub fn base_url(server_url: &str) -> String {
    let url = tidy(without_credentials(server_url).split(['?', '#']).next().unwrap_or_default());
    match url.trim_end_matches('/') {
        url if url.starts_with("//") => format!("https:{url}"),
        url => url.into(),
    }
}

pub fn is_complete(url: &str) -> bool {
    is_url(url) && !url.contains(['{', '}', '<', '>', ' '])
}

/// The first server, unless a later one is the same with TLS, or the first is not a whole URL.
fn preferred_url(servers: &[Value]) -> String {
    let urls = Vec::from_iter(servers.iter().take(MAX_SERVERS).map(with_defaults));
    let first = urls.iter().find(|url| is_complete(url)).unwrap_or(&urls[0]);
    let secure = first.replacen("http://", "https://", 1);
    if urls.contains(&secure) { secure } else { first.clone() }
}

fn with_defaults(server: &Value) -> String {
    let mut url = text(&server["url"]).to_owned();
    for (name, variable) in members(&server["variables"]).take(MAX_SERVERS) {
        let value = scalar_text(&variable["default"]).or_else(|| scalar_text(&variable["enum"][0]));
        if let Some(value) = value.filter(|value| url.len().max(value.len()) <= MAX_LENGTH) {
            url = url.replace(&format!("{{{name}}}"), &value);
        }
    }
    url
}

fn swagger_url(operation: Operation) -> String {
    let [host, base_path] = ["host", "basePath"].map(|key| text(operation.document.get(key)).trim_matches('/'));
    let has_scheme = |scheme: &str| list(operation.inherited("schemes")).iter().any(|listed| listed == scheme);
    let scheme = match host {
        "" => "",
        _ if host.contains("://") => "",
        _ if has_scheme("http") && !has_scheme("https") => "http://",
        _ => "https://",
    };
    format!("{scheme}{host}/{base_path}")
}

/// A URL such as `/oauth/token` is relative to the base URL.
pub fn resolve(base_url: &str, url: &str) -> String {
    if url.contains("://") || !is_complete(base_url) {
        return url.into();
    }
    let origin_end = base_url.match_indices('/').nth(2).map_or(base_url.len(), |(slash, _)| slash);
    if url.starts_with('/') { format!("{}{url}", &base_url[..origin_end]) } else { format!("{base_url}/{url}") }
}
