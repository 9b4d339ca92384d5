//! Keeps secrets out of links, drafts and repositories.

use serde_json::Value;

use super::{Design, Document, Parameter, Request, SettingType, Tool, typed, url};
use crate::credentials;
use crate::platform::names::is_among;
use crate::recipe::response::{SampleError, parse_sample};

/// The names of credentials, and how others end. All are in lowercase, without `_` or `-`.
const CREDENTIAL_NAMES: &str = "appid auth pass passwd pwd sig signature";
const CREDENTIAL_ENDINGS: &str = "authorization cookie key password secret token";
const HARMLESS_ENDINGS: &str = "cachekey idempotencykey pagetoken partitionkey projectkey sortkey";

impl Design {
    /// Without whatever could be a secret's value: a secret setting's default, a `Secret` manifest, a credential that
    /// was typed into a URL, a path or a fixed parameter, and the strings of a pasted response.
    pub(in crate::recipe) fn without_secrets(&self) -> Self {
        let mut design = self.clone();
        for setting in design.settings.iter_mut().filter(|setting| setting.kind == SettingType::Secret) {
            setting.default.clear();
        }
        for setting in design.settings.iter_mut().filter(|setting| setting.kind == SettingType::Url) {
            let given = typed::text(&setting.default);
            let stripped = url::without_credentials(&given);
            if stripped != given {
                setting.default = stripped;
            }
        }
        for manifest in design.manifests.iter_mut().filter(|manifest| manifest.declares_secret()) {
            manifest.text.clear();
        }
        let of_apis = design.apis.iter_mut().flat_map(|api| api.headers.iter_mut().chain(&mut api.query));
        let of_tools = design.tools.iter_mut().flat_map(|tool| &mut tool.request.headers);
        for parameter in of_apis.chain(of_tools).filter(|parameter| parameter.is_credential()) {
            parameter.value.clear();
        }
        for Tool { request, response, .. } in &mut design.tools {
            request.path = self.path_without_credentials(request);
            response.sample = match parse_sample(&response.sample) {
                Ok(sample) => masked(sample).to_string(),
                Err(SampleError::TooLarge) => String::new(),
                Err(_) => masked_text(&response.sample),
            };
        }
        design
    }

    pub(in crate::recipe) fn path_without_credentials(&self, request: &Request) -> String {
        url::path_without_credentials(self.api(request.api).map_or("", |api| self.base_url(api)), &request.path)
    }
}

/// Keeps the shape and the size, which are all that the designer needs of a sample.
fn masked(sample: Value) -> Value {
    match sample {
        Value::String(text) => masked_text(&text).into(),
        Value::Array(items) => items.into_iter().map(masked).collect(),
        Value::Object(members) => members.into_iter().map(|(key, value)| (key, masked(value))).collect(),
        other => other,
    }
}

fn masked_text(text: &str) -> String {
    let mask = |c: char| if c.is_ascii() { 'x' } else { '×' };
    text.chars().map(|c| if c.is_alphanumeric() { mask(c) } else { c }).collect()
}

impl Parameter {
    /// Whether its name or the form of its value says that this is a secret.
    pub(in crate::recipe) fn is_credential(&self) -> bool {
        is_credential_name(&self.name) || !credentials::tokens(&self.value).is_empty()
    }
}

pub(super) fn is_credential_name(name: &str) -> bool {
    let name = name.trim().to_ascii_lowercase().replace(['_', '-'], "");
    let ends_with = |endings: &str| endings.split(' ').any(|ending| name.ends_with(ending));
    is_among(CREDENTIAL_NAMES, &name) || (ends_with(CREDENTIAL_ENDINGS) && !ends_with(HARMLESS_ENDINGS))
}

impl Document {
    /// Looks at words, not structure, so that it also recognizes a manifest that is half typed or does not parse.
    pub(in crate::recipe) fn declares_secret(&self) -> bool {
        self.text.match_indices("kind").any(|(start, key)| {
            let value =
                self.text[start + key.len()..].trim_start_matches(|c: char| c.is_whitespace() || "\"':".contains(c));
            value.split(|c: char| !c.is_alphanumeric()).next().is_some_and(|kind| kind.eq_ignore_ascii_case("secret"))
        })
    }
}
