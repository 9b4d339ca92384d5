//! A request that a tool would have sent.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::secrets::{Piece, Secrets};

/// Whichever program sends a request writes these for itself.
const TRANSPORT_HEADERS: [&str; 5] = ["accept-encoding", "connection", "content-length", "host", "transfer-encoding"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub library: HttpLibrary,
    pub method: String,
    pub url: String,
    pub headers: Vec<(String, String)>,
    pub body: String,
    /// The body is not text, or is too long, so `body` only resembles it.
    pub is_inexact: bool,
    /// It asks for an OAuth 2 access token.
    pub is_for_token: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HttpLibrary {
    #[default]
    Requests,
    Httpx,
    Urllib,
}

impl Request {
    /// The headers and the body, with a variable for each secret.
    pub fn details(&self, secrets: &Secrets) -> String {
        let header = |(name, value): &(String, String)| match basic_credentials(name, value) {
            Some(credentials) => format!("{name}: Basic base64({credentials})\n"),
            None => format!("{name}: {value}\n"),
        };
        let headers: String = self.own_headers().map(header).collect();
        secrets.mask(format!("{headers}\n{}", self.body).trim_end())
    }

    /// A command for a POSIX shell, with a variable for each secret. `None` if no command can send the same.
    pub fn curl(&self, secrets: &Secrets) -> Option<String> {
        // A real secret in the host's name would go to whoever owns that name.
        if secrets.are_in(self.url.split(['/', '?']).nth(2)?.rsplit('@').next()?) {
            return None;
        }
        let option = |name: &str, value: &str| format!("{name} {}", shell_word(value, secrets));
        let method = match self.method.as_str() {
            "GET" if self.body.is_empty() => String::new(),
            "HEAD" => "--head ".into(),
            method => option("--request", method) + " ",
        };
        let mut lines = vec![format!("curl --globoff {method}{}", option("--url", &self.url))];
        lines.extend(self.own_headers().map(|(name, value)| match basic_credentials(name, value) {
            Some(credentials) => option("--user", &credentials),
            None if value.is_empty() => option("--header", &format!("{name};")),
            None => option("--header", &format!("{name}: {value}")),
        }));
        if !self.body.is_empty() {
            lines.push(option("--data-raw", &self.body));
        }
        let command = lines.join(" \\\n  ");
        // curl reads a file for a header that starts with `@`, and a terminal obeys the control characters in a paste.
        let is_safe = (self.url.starts_with("https://") || self.url.starts_with("http://"))
            && self.headers.iter().all(|(name, _)| !name.starts_with('@'))
            && !command.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t'));
        (is_safe && !self.is_inexact).then_some(command)
    }

    fn own_headers(&self) -> impl Iterator<Item = &(String, String)> {
        self.headers.iter().filter(|(name, _)| !TRANSPORT_HEADERS.contains(&name.to_ascii_lowercase().as_str()))
    }
}

/// The `user:password` of Basic authentication, whose Base64 would hide a secret from the mask but not from a reader.
fn basic_credentials(name: &str, value: &str) -> Option<String> {
    let encoded = value.strip_prefix("Basic ").filter(|_| name.eq_ignore_ascii_case("authorization"))?;
    let bytes = BASE64_STANDARD.decode(encoded).ok()?;
    // `requests` encodes the pair as Latin-1.
    Some(String::from_utf8(bytes).unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect()))
}

fn shell_word(text: &str, secrets: &Secrets) -> String {
    let quoted = |piece| match piece {
        Piece::Text("") if !text.is_empty() => String::new(),
        // A shell may turn a pasted carriage return into a line feed, and a multipart body needs it.
        Piece::Text(text) => format!("'{}'", text.replace('\'', r"'\''").replace('\r', r#"'"$(printf '\r')"'"#)),
        Piece::Secret(secret) => format!("\"{}\"", secret.expression),
    };
    secrets.split(text).into_iter().map(quoted).collect()
}
