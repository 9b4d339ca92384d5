//! Checks the APIs, and the headers and query parameters that the LLM does not fill in.

use super::SettingSpec;
use super::review::Review;
use crate::platform::SettingType;
use crate::recipe::design::{self, Auth, Id, MAX_ROWS, Step};
use crate::recipe::problem::InvalidInput;
use crate::recipe::text::{is_blank, tidy};
use crate::recipe::{derive, reserved};

const FUNCTION_LENGTH: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct ApiSpec {
    pub id: Id,
    pub name: String,
    /// Its function in `services.py`.
    pub function: String,
    pub url_setting: String,
    /// The credential is among these or the query's.
    pub headers: Vec<ParameterSpec>,
    pub query: Vec<ParameterSpec>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ParameterSpec {
    pub name: String,
    pub value: ParameterValue,
}

/// Every field but a prefix, the scopes and `Text` is the name of a setting.
#[derive(Clone, Debug, PartialEq)]
pub enum ParameterValue {
    Text(String),
    Setting(String),
    Token { prefix: String, secret: String },
    Basic { user: String, secret: String },
    OAuth2 { token_url: String, user: String, secret: String, scopes: String },
}

impl ParameterValue {
    pub fn settings(&self) -> Vec<&String> {
        match self {
            Self::Text(_) => vec![],
            Self::Setting(name) | Self::Token { secret: name, .. } => vec![name],
            Self::Basic { user, secret } => vec![user, secret],
            Self::OAuth2 { token_url, user, secret, .. } => vec![token_url, user, secret],
        }
    }
}

pub fn apis(designed: &[design::Api], settings: &[SettingSpec], review: &mut Review) -> Vec<ApiSpec> {
    let mut apis: Vec<ApiSpec> = Vec::new();
    review.each(Step::Apis, designed, MAX_ROWS, &mut |api, review| {
        if apis.iter().any(|other| other.id == api.id) {
            review.reject(None, InvalidInput::new("An API above has the same ID. Give each its own in the recipe."));
        }
        if is_blank(&api.name) {
            review.error(Step::Name, "Give the API a name.");
        }
        let stem = derive::snake_case(&api.name, FUNCTION_LENGTH).unwrap_or_else(|| "api".into());
        let stem = if reserved::is_service(&stem) { stem + "_api" } else { stem };
        let function = derive::numbered(&stem, "_", &|name| apis.iter().any(|other| other.function == name));
        let url_setting = setting(Step::UrlSetting, api.url_setting, &[SettingType::Url], settings, review);
        let (mut headers, mut query) = (Vec::new(), Vec::new());
        let credential = credential(api, settings, review);
        if api.auth == Auth::Query { &mut query } else { &mut headers }.extend(credential);
        add_parameters(Step::Headers, &api.headers, &mut headers, settings, review);
        add_parameters(Step::Query, &api.query, &mut query, settings, review);
        apis.push(ApiSpec { id: api.id, name: tidy(&api.name), function, url_setting, headers, query });
    });
    apis
}

fn credential(api: &design::Api, settings: &[SettingSpec], review: &mut Review) -> Option<ParameterSpec> {
    let name = match api.auth {
        Auth::None => return None,
        Auth::Header => header_name(&api.auth_name).map_err(|invalid| invalid.with_correction("X-API-Key".to_owned())),
        Auth::Query => query_name(&api.auth_name).map_err(|invalid| invalid.with_correction("api_key".to_owned())),
        Auth::Bearer | Auth::Basic | Auth::OAuth2 => Ok("Authorization".into()),
    };
    let name = review.accept_or(Step::AuthName, name, "key");
    let secret = setting(Step::SecretSetting, api.secret_setting, &[SettingType::Secret], settings, review);
    let mut user =
        || setting(Step::UserSetting, api.user_setting, &[SettingType::String, SettingType::Secret], settings, review);
    let value = match api.auth {
        Auth::Bearer => ParameterValue::Token { prefix: "Bearer ".into(), secret },
        Auth::Basic => ParameterValue::Basic { user: user(), secret },
        Auth::OAuth2 => ParameterValue::OAuth2 {
            user: user(),
            token_url: setting(Step::TokenUrlSetting, api.token_url_setting, &[SettingType::Url], settings, review),
            secret,
            scopes: tidy(&api.scopes),
        },
        Auth::Header if !is_blank(&api.auth_prefix) => {
            let prefix = review.accept_or(Step::AuthPrefix, header_value(&api.auth_prefix), "Token");
            let space = if prefix.ends_with(char::is_alphanumeric) { " " } else { "" };
            ParameterValue::Token { prefix: prefix + space, secret }
        }
        _ => ParameterValue::Setting(secret),
    };
    if api.auth == Auth::Query {
        review.note(Step::Auth, "Servers and proxies often log a query. Prefer a header, if the API accepts one.");
    }
    Some(ParameterSpec { name, value })
}

/// `list` is [`Step::Headers`] or [`Step::Query`].
pub fn add_parameters(
    list: Step,
    designed: &[design::Parameter],
    parameters: &mut Vec<ParameterSpec>,
    settings: &[SettingSpec],
    review: &mut Review,
) {
    let is_header = list == Step::Headers;
    review.each(list, designed, MAX_ROWS, &mut |parameter, review| {
        let name = if is_header { header_name(&parameter.name) } else { query_name(&parameter.name) };
        let Some(name) = review.accept(Step::Name, name) else { return };
        if parameters.iter().any(|other| other.name.eq_ignore_ascii_case(&name)) {
            return review.error(Step::Name, "This name is already sent, above or by the authentication.");
        }
        let value = match parameter.setting {
            Some(_) => Ok(ParameterValue::Setting(setting(
                Step::Setting,
                parameter.setting,
                &SettingType::ALL,
                settings,
                review,
            ))),
            None if parameter.is_credential() => Err(InvalidInput::new(
                "This looks like a credential, so its value is neither saved nor shared. Take it from a setting.",
            )),
            None if is_header => header_value(&parameter.value).map(ParameterValue::Text),
            None => Ok(ParameterValue::Text(tidy(&parameter.value))),
        };
        parameters.extend(review.accept(Step::Value, value).map(|value| ParameterSpec { name, value }));
    });
}

/// The name of the setting with this ID, which must have one of these types.
fn setting(
    field: Step,
    id: Option<Id>,
    types: &[SettingType],
    settings: &[SettingSpec],
    review: &mut Review,
) -> String {
    let found = settings.iter().find(|setting| id.is_some() && setting.id == id && types.contains(&setting.kind));
    let invalid = || match types {
        [kind] | [kind, _] => InvalidInput::new(format!("Choose a setting of type {}.", kind.name())),
        _ => InvalidInput::new("This setting was removed. Choose another."),
    };
    review.accept_or(field, found.map(|setting| setting.name.clone()).ok_or_else(invalid), "missing_setting")
}

pub(in crate::recipe) fn header_name(typed: &str) -> Result<String, InvalidInput> {
    let name = tidy(typed);
    if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.!#$%&'*+^`|~".contains(c)) {
        return Ok(name);
    }
    Err(InvalidInput::new("Name the header, in letters, digits and hyphens.")
        .with_correction(derive::hyphenated(&name, 64)))
}

fn query_name(typed: &str) -> Result<String, InvalidInput> {
    Some(tidy(typed)).filter(|name| !name.is_empty()).ok_or_else(|| InvalidInput::new("Name the query parameter."))
}

pub fn header_value(typed: &str) -> Result<String, InvalidInput> {
    Some(tidy(typed))
        .filter(|value| value.is_ascii())
        .ok_or_else(|| InvalidInput::new("A header can hold only ASCII text."))
}
