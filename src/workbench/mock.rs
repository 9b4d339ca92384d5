//! The response that an author gives to a request, in the place of the real service.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::recipe::Design;

/// A pasted body has been decoded already, so these no longer describe it.
const OUTDATED_HEADERS: [&str; 3] = ["content-encoding", "content-length", "transfer-encoding"];

/// As it was typed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MockResponse {
    /// Empty if the connection is to fail.
    pub status: String,
    /// One on each line.
    pub headers: String,
    pub body: String,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

#[derive(Debug, PartialEq)]
pub enum MockError {
    Status(String),
    Header(String),
}

impl MockResponse {
    /// A success with the sample that a design has for a tool, or with an empty object.
    pub fn of_design(design: &Design, tool_name: &str) -> Self {
        let tools = design.tools.iter().filter(|tool| tool.name.trim() == tool_name);
        let mut samples = tools.flat_map(|tool| [&tool.response.sample, &tool.response.schema_sample]);
        let sample = samples.find(|sample| !sample.trim().is_empty()).map_or("{}", String::as_str);
        // A stored sample is on one line, where it is hard to edit.
        let indented = serde_json::from_str::<Value>(sample).ok().filter(|_| !sample.contains('\n'));
        Self::of_json(&indented.map_or_else(|| sample.into(), |json| format!("{json:#}")))
    }

    pub fn of_json(body: &str) -> Self {
        Self { status: "200".into(), headers: "Content-Type: application/json".into(), body: body.into() }
    }

    /// What an OAuth 2 token endpoint answers.
    pub fn of_token() -> Self {
        Self::of_json(r#"{"access_token": "example-token", "token_type": "Bearer", "expires_in": 3600}"#)
    }

    /// `None` if the connection is to fail.
    pub fn parse(&self) -> Result<Option<Response>, MockError> {
        let status = match self.status.trim() {
            "" => return Ok(None),
            typed => typed.parse().ok().filter(|it| (200..600).contains(it)).ok_or(MockError::Status(typed.into()))?,
        };
        let header = |line: &str| {
            let is_name = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic());
            let (name, value) = line.split_once(':').filter(|(name, _)| is_name(name.trim()))?;
            Some((name.trim().to_owned(), value.trim().to_owned()))
        };
        let lines = self.headers.lines().map(str::trim).filter(|line| !line.is_empty());
        let mut headers: Vec<(String, String)> =
            lines.map(|line| header(line).ok_or_else(|| MockError::Header(line.into()))).collect::<Result<_, _>>()?;
        headers.retain(|(name, _)| !OUTDATED_HEADERS.contains(&name.to_ascii_lowercase().as_str()));
        Ok(Some(Response { status, headers, body: self.body.clone() }))
    }

    /// The values of the cookies that it sets, which are often a session's credentials.
    pub(super) fn cookie_values(&self) -> impl Iterator<Item = &str> {
        let headers = self.headers.lines().filter_map(|line| line.split_once(':'));
        let cookies = headers.filter(|(name, _)| name.trim().eq_ignore_ascii_case("set-cookie"));
        cookies.filter_map(|(_, cookie)| Some(cookie.split(';').next()?.split_once('=')?.1.trim()))
    }

    pub(super) fn map_texts(&self, change: impl Fn(&str) -> String) -> Self {
        Self { status: self.status.clone(), headers: change(&self.headers), body: change(&self.body) }
    }
}

impl fmt::Display for MockError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Status(typed) => write!(formatter, "The status must be a number from 200 to 599, not `{typed}`."),
            Self::Header(line) => write!(formatter, "Write each header as `Name: value`, unlike `{line}`."),
        }
    }
}

impl std::error::Error for MockError {}
