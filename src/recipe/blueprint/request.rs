//! Checks how a tool calls its web API.

use serde_json::Value;

use super::review::Review;
use super::{Field, Model, Setting, Shape};
use crate::recipe::design::{self, Auth, Method, Place, SettingKind, Step};
use crate::recipe::problem::Refusal;
use crate::recipe::text::tidy;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub method: Method,
    pub url_setting: String,
    pub path: Vec<PathPart>,
    /// The names of the arguments that go in the query.
    pub query: Vec<String>,
    /// Those that go in the JSON body.
    pub body: Vec<String>,
    pub secret: Option<Secret>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PathPart {
    /// Only characters that a URL may hold, so no quote, brace or backslash.
    Text(String),
    /// The name of an argument.
    Argument(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Secret {
    pub setting: String,
    pub auth: Auth,
    /// The header or query parameter.
    pub name: String,
}

pub fn request(tool: &design::Tool, arguments: &Model, settings: &[Setting], review: &mut Review) -> Request {
    let designed = &tool.request;
    let url_setting =
        review.accept_or(Step::UrlSetting, setting(&designed.url_setting, SettingKind::Url, settings), "api_url");
    let path = review.accept(Step::Path, path(&tidy(&designed.path), arguments)).unwrap_or_default();
    let address =
        settings.iter().find(|setting| setting.name == url_setting).and_then(|setting| setting.default.as_ref());
    if !path.is_empty() && address.and_then(Value::as_str).is_some_and(|address| address.contains(['?', '#'])) {
        review.error(
            Step::Path,
            "Nothing can follow an address that has a query. Move the query to the end of this path.",
        );
    }
    let (mut query, mut body) = (Vec::new(), Vec::new());
    for (argument, Field { name, .. }) in tool.arguments.iter().zip(&arguments.fields) {
        match argument.place.with(designed.method) {
            _ if path.iter().any(|part| matches!(part, PathPart::Argument(used) if used == name)) => {}
            Place::Query => query.push(name.clone()),
            _ => body.push(name.clone()),
        }
    }
    if designed.method == Method::Get && !body.is_empty() {
        review.note(Step::Method, "Many services ignore the body of a GET request.");
    }
    let secret = secret(designed, &query, settings, review);
    Request { method: designed.method, url_setting, path, query, body, secret }
}

fn secret(designed: &design::Request, query: &[String], settings: &[Setting], review: &mut Review) -> Option<Secret> {
    let typed = tidy(&designed.auth_name);
    let is_token = !typed.is_empty() && typed.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let refusal = |message, correction: &str| Err(Refusal::new(message).offering(correction.to_owned()));
    let name = match designed.auth {
        Auth::None => return None,
        Auth::Bearer => Ok("Authorization".into()),
        Auth::Header if !is_token => refusal("Name the header, in letters, digits and hyphens.", "X-API-Key"),
        Auth::Query if typed.is_empty() => refusal("Name the query parameter.", "api_key"),
        Auth::Query if query.contains(&typed) => Err(Refusal::new("An argument in the query has this name too.")),
        Auth::Header | Auth::Query => Ok(typed),
    };
    let name = review.accept_or(Step::AuthName, name, "key");
    if designed.auth == Auth::Query {
        review.note(Step::Auth, "Servers and proxies often log a query. Prefer a header, if the service takes one.");
    }
    let setting = setting(&designed.secret_setting, SettingKind::Secret, settings);
    Some(Secret { setting: review.accept_or(Step::SecretSetting, setting, "api_key"), auth: designed.auth, name })
}

/// The setting of this kind that is named, or the first if none is.
fn setting(typed: &str, kind: SettingKind, settings: &[Setting]) -> Result<String, Refusal> {
    let typed = tidy(typed);
    let names = || settings.iter().filter(|setting| setting.kind == kind).map(|setting| setting.name.clone());
    names().find(|name| typed.is_empty() || *name == typed).ok_or_else(|| match names().next() {
        Some(first) => Refusal::new(format!("No {} setting has this name.", kind.label())).offering(first),
        None => Refusal::new(format!("Add a setting of type {} for this request to use.", kind.label())),
    })
}

fn path(typed: &str, arguments: &Model) -> Result<Vec<PathPart>, Refusal> {
    if let Some((_, address)) = typed.split_once("://").filter(|(scheme, _)| scheme.starts_with("http")) {
        let path = address.find('/').map_or("", |start| &address[start..]);
        return Err(Refusal::new("The address belongs in the url setting. Give only what follows it.")
            .offering(path.to_owned()));
    }
    if !typed.is_empty() && !typed.starts_with(['/', '?']) {
        return Err(Refusal::new("A path starts with /.").offering(format!("/{typed}")));
    }
    let mut parts = Vec::new();
    let mut rest = typed;
    while !rest.is_empty() {
        let (text, after) = rest.split_at(rest.find('{').unwrap_or(rest.len()));
        parts.push(path_text(text, typed, arguments)?);
        let Some(after) = after.strip_prefix('{') else { break };
        let (name, after) = after.split_once('}').ok_or_else(|| Refusal::new("A { is never closed."))?;
        parts.push(path_argument(name, arguments)?);
        rest = after;
    }
    Ok(parts)
}

fn path_text(text: &str, path: &str, arguments: &Model) -> Result<PathPart, Refusal> {
    if let Some(c) = text.chars().find(|&c| !c.is_ascii_alphanumeric() && !"-._~!$&'()*+,;=:@/?%".contains(c)) {
        let encoded: String = c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect();
        return Err(Refusal::new(format!("A path cannot hold {c:?}. Remove it, or write it as {encoded}.")));
    }
    let mut after_colon = text.split('/').filter_map(|segment| segment.strip_prefix(':'));
    if let Some(name) = after_colon.find(|name| arguments.field(name).is_some()) {
        let braced = path.replacen(&format!("/:{name}"), &format!("/{{{name}}}"), 1);
        return Err(Refusal::new("An argument in the path goes in braces.").offering(braced));
    }
    Ok(PathPart::Text(text.into()))
}

fn path_argument(name: &str, arguments: &Model) -> Result<PathPart, Refusal> {
    let fault = match arguments.field(name).map(|field| &field.of) {
        None => "is not one of the arguments",
        Some(of) if of.nullable => "is in the path, so it must be required or have a default, and cannot be null",
        Some(of) if matches!(of.shape, Shape::List { .. } | Shape::Map(_) | Shape::Object(_)) => {
            "is in the path, so it cannot be a list or an object"
        }
        Some(_) => return Ok(PathPart::Argument(name.into())),
    };
    Err(Refusal::new(format!("{{{name}}} {fault}.")))
}
