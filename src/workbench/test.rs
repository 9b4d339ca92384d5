//! Writes a call as a test, on Smarter's own testing helpers, so that it runs wherever the project's tests do.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::secrets::PLACEHOLDER;
use super::{ConfusableSecret, MockError, MockResponse, Request, Response, SavedCall, Secrets};
use crate::files::Files;
use crate::generate::python::{bracketed, entry, literal, one_per_line};
use crate::manifest::{self, Manifest};
use crate::recipe::derive;

const MOCK_HTTP_PATH: &str = "tests/mock_http.py";
/// The parameters that `tool_context` has besides the settings.
const CONTEXT_PARAMETERS: [&str; 4] = ["slug", "version", "caller", "switches"];
const SIGNATURE_LENGTH: usize = 12;
const NAME_LENGTH: usize = 50;

/// What the sandbox saw of a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub ending: CallEnding,
    /// JSON, as the LLM gets it. Empty if it is too long, or may differ in the next call.
    pub result: String,
    /// The value of each setting that is not secret, as JSON.
    pub settings: BTreeMap<String, String>,
    /// The secret settings that had a value.
    pub secrets: Vec<String>,
    pub switches: BTreeMap<String, bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallEnding {
    Returned,
    /// The tool raised `ExtensionToolError`.
    ToolError,
    InvalidArguments,
    /// The tool raised something else, or returned what is not JSON.
    Crashed,
}

#[derive(Debug)]
pub enum TestError {
    Crashed,
    ToolGone,
    Secret(ConfusableSecret),
    Mock(MockError),
    SettingName(String),
}

impl Recording {
    /// The files to add to the project, the test first.
    pub fn test_files(
        &self,
        project: &Files,
        call: &SavedCall,
        requests: &[Request],
        secrets: &Secrets,
    ) -> Result<Vec<(String, String)>, TestError> {
        if secrets.are_confusable_in(call.texts().chain(self.settings.values())) {
            return Err(TestError::Secret(ConfusableSecret));
        }
        let manifest = manifest::read(project.bytes(manifest::PATH).unwrap_or_default()).0;
        let secrets = &secrets.with_credentials_in(call, self.settings.values().chain([&self.result]));
        let stem = derive::snake_case(&call.name, NAME_LENGTH).unwrap_or_else(|| "saved_call".into());
        let is_taken = |name: &str| project.contains(&format!("tests/test_{name}.py"));
        let name = derive::numbered(&stem, "_", &is_taken);

        let test = Test { recording: self, manifest: &manifest, call, requests, secrets };
        let mut files = vec![(format!("tests/test_{name}.py"), test.source(&name)?)];
        if !requests.is_empty() && !project.contains(MOCK_HTTP_PATH) {
            files.push((MOCK_HTTP_PATH.into(), include_str!("python/mock_http.py").into()));
        }
        Ok(files)
    }
}

struct Test<'a> {
    recording: &'a Recording,
    manifest: &'a Manifest,
    call: &'a SavedCall,
    requests: &'a [Request],
    secrets: &'a Secrets,
}

impl Test<'_> {
    fn source(&self, name: &str) -> Result<String, TestError> {
        let tool = self.manifest.tools.iter().find(|entry| entry.to_string() == self.call.tool);
        let tool = tool.ok_or(TestError::ToolGone)?;
        let mut own_imports = vec![format!("from {} import {}", tool.module, tool.class)];
        let mut constants =
            vec![("ARGUMENTS", literal(&self.json(&self.call.arguments))), ("CONTEXT", self.context()?)];
        let mut steps = vec![format!("result = call_tool({}, ARGUMENTS, tool_context(**CONTEXT))", tool.class)];
        if !self.requests.is_empty() {
            let libraries = json!(BTreeSet::from_iter(self.requests.iter().map(|request| request.library)));
            own_imports.push("from tests import mock_http".into());
            constants.push(("RESPONSES", self.responses()?));
            steps[0].insert_str(0, "    ");
            steps.insert(0, format!("with mock_http.responding(RESPONSES, {}) as sent:", literal(&libraries)));
        }
        let (expected, assertions) = self.expectations()?;
        if !expected.is_empty() {
            constants.push(("EXPECTED", literal(&expected.into())));
        }
        steps.extend(assertions.into_iter().map(String::from));
        own_imports.sort();

        let secret_import = if self.recording.secrets.is_empty() { "" } else { "from pydantic import SecretStr\n" };
        let constants: String = constants.iter().map(|(name, code)| format!("{name}: Any = {code}\n")).collect();
        let (own_imports, steps) = (own_imports.join("\n"), steps.join("\n        "));
        Ok(format!(
            r#""""A call that was saved as a test."""

import unittest
from typing import Any

{secret_import}from smarter.apps.llmtool.extension.testing import call_tool, tool_context

{own_imports}

{constants}

class SavedCallTests(unittest.TestCase):
    """The tool still does what it did when the call was saved."""

    def test_{name}(self):
        """The same arguments and responses lead to the same outcome."""
        {steps}
"#
        ))
    }

    /// The value of a JSON text without its secrets, or the text itself if it is not JSON.
    fn json(&self, text: &str) -> Value {
        let text = self.secrets.scrub(text);
        serde_json::from_str(&text).unwrap_or(text.into())
    }

    fn context(&self) -> Result<String, TestError> {
        let Recording { settings, secrets, switches, .. } = self.recording;
        if let Some(name) = settings.keys().chain(secrets).find(|name| CONTEXT_PARAMETERS.contains(&name.as_str())) {
            return Err(TestError::SettingName(name.clone()));
        }
        let identity = [("slug", &self.manifest.slug), ("version", &self.manifest.version)].into_iter();
        let mut entries: Vec<_> =
            identity.filter_map(|(key, it)| Some(entry(key, &literal(&json!(it.as_ref()?.value))))).collect();
        entries.extend((!switches.is_empty()).then(|| entry("switches", &literal(&json!(switches)))));
        entries.extend(settings.iter().map(|(name, json)| entry(name, &literal(&self.json(json)))));
        entries.extend(secrets.iter().map(|name| entry(name, &format!("SecretStr(\"{PLACEHOLDER}\")"))));
        Ok(bracketed("{", &entries, "}"))
    }

    fn responses(&self) -> Result<String, TestError> {
        let code = |mock: &MockResponse| {
            let parsed = mock.map_texts(|text| self.secrets.scrub(text)).parse().map_err(TestError::Mock)?;
            let Some(Response { status, headers, body }) = parsed else { return Ok("None".into()) };
            let headers = Value::from_iter(headers);
            let body = match Vec::from_iter(body.split('\n'))[..] {
                [line] => literal(&json!(line)),
                ref lines => bracketed(r#""\n".join("#, &[literal(&json!(lines))], ")"),
            };
            Ok(one_per_line("mock_http.Response(", &[status.to_string(), literal(&headers), body], ")"))
        };
        Ok(bracketed("[", &self.call.responses.iter().map(code).collect::<Result<Vec<_>, _>>()?, "]"))
    }

    /// Whether a URL has a long word of unknown origin, which may be computed from a secret and so must not be saved.
    fn has_signed_url(&self) -> bool {
        let known = String::from_iter(self.call.texts().chain(self.recording.settings.values()).map(String::as_str));
        let is_signature =
            |word: &str| word.len() >= SIGNATURE_LENGTH && word.contains(char::is_numeric) && !known.contains(word);
        let is_signed = |request: &Request| {
            self.secrets.scrub(&request.url).split(|c: char| !c.is_alphanumeric()).any(is_signature)
        };
        !self.recording.secrets.is_empty() && self.requests.iter().any(is_signed)
    }

    /// The members of `EXPECTED`, and the assertions on them.
    fn expectations(&self) -> Result<(Map<String, Value>, Vec<&'static str>), TestError> {
        let (mut expected, mut assertions) = (Map::new(), Vec::new());
        let is_repeatable = !self.recording.result.is_empty();
        if is_repeatable && !self.requests.is_empty() && !self.has_signed_url() {
            let line = |request: &Request| self.secrets.scrub(&format!("{} {}", request.method, request.url));
            expected.insert("requests".into(), self.requests.iter().map(line).collect());
            assertions
                .push(r#"self.assertEqual([f"{each.method} {each.url}" for each in sent], EXPECTED["requests"])"#);
        } else if !self.requests.is_empty() {
            assertions.push("self.assertEqual(len(sent), len(RESPONSES))");
        }
        assertions.extend(match self.recording.ending {
            CallEnding::Crashed => return Err(TestError::Crashed),
            // Smarter's testing helper words this error differently from a platform.
            CallEnding::InvalidArguments => vec![r#"self.assertIn("Invalid arguments", result["error"])"#],
            _ if is_repeatable => {
                expected.insert("result".into(), self.json(&self.recording.result));
                vec![r#"self.assertEqual(result, EXPECTED["result"])"#]
            }
            CallEnding::ToolError => vec![r#"self.assertEqual(list(result), ["error"])"#],
            CallEnding::Returned => vec![
                "# The result is too long to repeat here, or depends on the time or on chance.",
                r#"self.assertFalse(isinstance(result, dict) and list(result) == ["error"], result)"#,
            ],
        });
        Ok((expected, assertions))
    }
}

impl fmt::Display for TestError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Crashed => write!(formatter, "A test of this call would fail. Fix the tool, and call it again."),
            Self::ToolGone => write!(formatter, "`pyproject.toml` no longer lists the tool that was called."),
            Self::Mock(error) => error.fmt(formatter),
            Self::Secret(error) => error.fmt(formatter),
            Self::SettingName(name) => {
                write!(
                    formatter,
                    "A test cannot give the setting `{name}`, since `tool_context` uses that name itself."
                )
            }
        }
    }
}

impl std::error::Error for TestError {}
