//! A sample call of a designed tool, and the request that its generated test expects for it.
//!
//! `None` stands for a part that only Pydantic or Python could work out, such as which of two objects a value becomes.
//! The test accepts anything there.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::{escape, python};
use crate::platform::SettingType;
use crate::recipe::blueprint::{
    Field, Model, ParameterSpec, ParameterValue, PathPart, RequestSpec, SettingSpec, Shape, Type,
};
use crate::recipe::design::{BodyFormat, Location, Others, Style};

const ANYTHING: &str = "mock.ANY";
/// The token in the response that the test gives to every request.
const ACCESS_TOKEN: &str = "access-token-1";

/// The values of each parameter of a query or a form.
type Parameters = IndexMap<String, Option<Vec<String>>>;

/// A value for each argument that would not be sent otherwise.
pub fn arguments(model: &Model) -> Map<String, Json> {
    let given = model.fields.iter().filter(|field| field.default.as_ref().is_none_or(Json::is_null));
    given.filter_map(|field| Some((field.name.clone(), distinct_example(field)?))).collect()
}

/// The names under which the sample call's arguments are passed on.
pub fn names_sent(model: &Model) -> impl Iterator<Item = &String> {
    let given = arguments(model);
    model.fields.iter().filter(move |field| sent_member(field, &given).is_some()).map(|field| &field.api_name)
}

/// A string is its argument's name where it may be, so that the test notices if two are swapped.
fn distinct_example(Field { attribute, of, .. }: &Field) -> Option<Json> {
    let named = Json::from(format!("my-{attribute}"));
    of.example.clone().map(|example| if example == "example" && of.accepts(&named) { named } else { example })
}

/// The keyword argument that gives a setting its value in the tests.
pub fn setting_code(setting: &SettingSpec) -> String {
    let value = escape::python(&setting_value(setting));
    match setting.kind {
        SettingType::Secret => python::bracketed_after(9, &format!("{}=SecretStr(", setting.name), &[value], ")"),
        _ => format!("{}={value}", setting.name),
    }
    .replace('\n', "\n    ")
}

/// Each setting has its own, so that the test notices a key that is sent to the wrong API.
fn setting_value(SettingSpec { name, kind, .. }: &SettingSpec) -> String {
    if *kind == SettingType::Url { format!("https://example.com/{name}") } else { format!("not-a-real-{name}") }
}

/// A dictionary of what `requests.request` should get.
pub fn expected_request(request: &RequestSpec, model: &Model, settings: &[SettingSpec]) -> String {
    let call = SampleCall { request, model, settings, given: arguments(model) };
    let mut query = call.parameters(Location::Query, Style::Auto);
    if let Some(query) = &mut query {
        query.extend(request.api.query.iter().map(|it| (it.name.clone(), Some(vec![call.fixed(it)]))));
    }
    let mut entries = vec![
        python::entry("method", &escape::python(request.method.label())),
        python::entry("url", &code(call.url().map(Json::from))),
        python::entry("params", &parameters_code(query)),
        python::entry("headers", &dictionary(call.headers().into_iter().map(|(name, it)| (name, it.map(Json::from))))),
    ];
    entries.extend(call.body());
    python::one_per_line("{", &entries, "}")
}

struct SampleCall<'a> {
    request: &'a RequestSpec,
    model: &'a Model,
    settings: &'a [SettingSpec],
    given: Map<String, Json>,
}

impl SampleCall<'_> {
    /// The name, value and style of each argument that is sent in this location.
    fn sent_in(&self, location: Location) -> impl Iterator<Item = (String, Option<Json>, Style)> {
        self.request.arguments_in(location).filter_map(|index| {
            let field = &self.model.fields[index];
            Some((field.api_name.clone(), sent_member(field, &self.given)?, self.request.placements[index].style))
        })
    }

    fn setting(&self, name: &str) -> String {
        self.settings.iter().find(|setting| setting.name == name).map(setting_value).unwrap_or_default()
    }

    fn fixed(&self, parameter: &ParameterSpec) -> String {
        match &parameter.value {
            ParameterValue::Text(text) => text.clone(),
            ParameterValue::Setting(name) => self.setting(name),
            ParameterValue::Token { prefix, secret } => format!("{prefix}{}", self.setting(secret)),
            ParameterValue::Basic { user, secret } => {
                format!("Basic {}", STANDARD.encode(format!("{}:{}", self.setting(user), self.setting(secret))))
            }
            ParameterValue::OAuth2 { .. } => format!("Bearer {ACCESS_TOKEN}"),
        }
    }

    fn url(&self) -> Option<String> {
        let part = |part: &PathPart| match *part {
            PathPart::Text(ref text) => Some(text.clone()),
            PathPart::Argument(index) => {
                let value = sent_member(&self.model.fields[index], &self.given)??;
                let text = joined(&value, self.request.placements[index].style)?;
                Some(match self.request.placements[index].style {
                    Style::Slashes => percent_encoded(text.trim_matches('/'), "/"),
                    _ => percent_encoded(&text, if value.is_array() || value.is_object() { ",=" } else { "" }),
                })
            }
        };
        Some(
            self.setting(&self.request.api.url_setting)
                + &self.request.path.iter().map(part).collect::<Option<String>>()?,
        )
    }

    fn headers(&self) -> IndexMap<String, Option<String>> {
        let texts = |location| {
            let sent = self.sent_in(location).filter(|(_, value, _)| *value != Some(Json::Null));
            sent.map(|(name, value, style)| (name, value.and_then(|value| joined(&value, style))))
        };
        let mut headers = IndexMap::from([("Accept".to_owned(), Some("application/json".to_owned()))]);
        let fixed = self.request.api.headers.iter().chain(&self.request.headers);
        headers
            .extend(fixed.map(|header| (header.name.clone(), Some(self.fixed(header)))).chain(texts(Location::Header)));
        if let Some(body) = self.request.body.as_ref().filter(|_| self.body().is_some()) {
            let usual = (body.format == BodyFormat::Text).then(|| "text/plain; charset=utf-8".to_owned());
            let media_type = Some(body.media_type.clone()).filter(|it| !it.is_empty()).or(usual);
            headers.extend(media_type.map(|media_type| ("Content-Type".into(), Some(media_type))));
        }
        let cookies = texts(Location::Cookie).map(|(name, it)| Some(format!("{name}={}", percent_encoded(&it?, ","))));
        let cookies: Vec<Option<String>> = headers.get("Cookie").cloned().into_iter().chain(cookies).collect();
        if !cookies.is_empty() {
            headers.insert("Cookie".into(), cookies.into_iter().collect::<Option<Vec<_>>>().map(|it| it.join("; ")));
        }
        headers
    }

    /// Those with a style come last, as they do in the tool's code.
    fn parameters(&self, location: Location, nested: Style) -> Option<Parameters> {
        let (plain, styled): (Vec<_>, Vec<_>) = self.sent_in(location).partition(|(.., style)| *style == Style::Auto);
        parameters(plain.into_iter().chain(styled), nested)
    }

    /// The entry for the body, if one is sent.
    fn body(&self) -> Option<String> {
        let format = self.request.body.as_ref().filter(|body| !body.is_optional)?.format;
        let whole = match self.request.main_location() {
            Location::Body => None,
            _ => Some(self.sent_in(Location::WholeBody).next().filter(|(_, it, _)| *it != Some(Json::Null))?.1),
        };
        let form = |nested| match &whole {
            Some(whole) => {
                let members = whole.as_ref()?.as_object()?.iter();
                parameters(members.map(|(name, value)| (name.clone(), Some(value.clone()), Style::Auto)), nested)
            }
            None => self.parameters(Location::Body, nested),
        };
        Some(match (format, &whole) {
            (BodyFormat::Json, Some(whole)) => python::entry("json", &code(whole.clone())),
            (BodyFormat::Json, None) => {
                python::entry("json", &dictionary(self.sent_in(Location::Body).map(|(name, value, _)| (name, value))))
            }
            (BodyFormat::Form, _) => python::entry("data", &parameters_code(form(Style::DeepObject))),
            (BodyFormat::Multipart, _) => python::entry("files", &parts_code(form(Style::Auto))),
            (BodyFormat::Text, _) => {
                let text = whole
                    .flatten()
                    .as_ref()
                    .and_then(text)
                    .filter(|text| text.is_ascii() && !text.contains(char::is_control));
                python::entry("data", &text.map_or(ANYTHING.into(), |text| format!("b{}", escape::python(&text))))
            }
        })
    }
}

fn code(value: Option<Json>) -> String {
    value.as_ref().map_or_else(|| ANYTHING.into(), python::literal)
}

fn dictionary(members: impl Iterator<Item = (String, Option<Json>)>) -> String {
    python::bracketed("{", &members.map(|(name, value)| python::entry(&name, &code(value))).collect::<Vec<_>>(), "}")
}

fn parameters_code(parameters: Option<Parameters>) -> String {
    parameters.map_or(ANYTHING.into(), |it| dictionary(it.into_iter().map(|(name, it)| (name, it.map(Json::from)))))
}

fn parts_code(parameters: Option<Parameters>) -> String {
    let part = |name: &str, text: &String| {
        let content = python::bracketed("(", &["None".into(), escape::python(text)], ")");
        python::bracketed("(", &[escape::python(name), content], ")")
    };
    let parts = |(name, texts): (String, Option<Vec<String>>)| Some(texts?.iter().map(|it| part(&name, it)).collect());
    let parts: Option<Vec<Vec<String>>> = parameters.and_then(|it| it.into_iter().map(parts).collect());
    parts.map_or(ANYTHING.into(), |parts| python::bracketed("[", &parts.concat(), "]"))
}

/// `nested` is the usual style for objects. If a value is not known, neither are the names that it is sent under.
fn parameters(sent: impl Iterator<Item = (String, Option<Json>, Style)>, nested: Style) -> Option<Parameters> {
    let mut parameters = Parameters::new();
    for (name, value, style) in sent {
        let value = value?;
        let is_nested = items(&value).iter().any(|item| item.is_array() || item.is_object());
        add_parameter(name, &value, if style == Style::Auto && is_nested { nested } else { style }, &mut parameters);
    }
    Some(parameters)
}

fn add_parameter(name: String, value: &Json, style: Style, parameters: &mut Parameters) {
    let texts = match (value, style) {
        (Json::Null, _) => return,
        (Json::Object(members), Style::DeepObject) => {
            return members.iter().for_each(|(key, it)| add_parameter(format!("{name}[{key}]"), it, style, parameters));
        }
        (Json::Object(members), Style::Exploded) => {
            return members.iter().for_each(|(key, it)| add_parameter(key.clone(), it, Style::Auto, parameters));
        }
        (Json::Array(items), Style::DeepObject) => {
            return (0..).zip(items).for_each(|(at, it)| add_parameter(format!("{name}[{at}]"), it, style, parameters));
        }
        (Json::Array(items), _) if items.is_empty() && style != Style::Json => return,
        (_, Style::Auto | Style::Exploded | Style::DeepObject) => items(value).iter().map(text).collect(),
        _ => joined(value, style).map(|text| vec![text]),
    };
    // An exploded object may repeat a name, in an order that is not worked out here.
    parameters.entry(name).and_modify(|earlier| *earlier = None).or_insert(texts);
}

fn joined(value: &Json, style: Style) -> Option<String> {
    let separator = match style {
        Style::Json => return None,
        Style::Space => " ",
        Style::Tab => "\t",
        Style::Pipe => "|",
        _ => ",",
    };
    let texts: Option<Vec<String>> = match value {
        Json::Object(members) => {
            let between = if style == Style::Exploded { "=" } else { separator };
            members.iter().map(|(key, value)| Some(format!("{key}{between}{}", text(value)?))).collect()
        }
        _ => items(value).iter().map(text).collect(),
    };
    Some(texts?.join(separator))
}

/// `None` if the field is left out, and `Some(None)` if its value is not known.
fn sent_member(field: &Field, given: &Map<String, Json>) -> Option<Option<Json>> {
    let value = given.get(&field.name).or(field.default.as_ref())?;
    (!value.is_null() || field.default != Some(Json::Null)).then(|| sent_value(value, &field.of))
}

/// A value once Pydantic has filled in the defaults of its objects.
fn sent_value(value: &Json, of: &Type) -> Option<Json> {
    match (value, &of.shape) {
        (Json::Number(number), _) if number.as_f64()?.abs() >= 1e15 => None,
        (Json::Array(items), Shape::List { item, .. }) => items.iter().map(|each| sent_value(each, item)).collect(),
        (Json::Object(members), Shape::Map(item)) => {
            members.iter().map(|(name, each)| Some((name.clone(), sent_value(each, item)?))).collect()
        }
        (Json::Object(members), Shape::Object(model)) => {
            let others = members.iter().filter(|(name, _)| model.others == Others::Keep && model.field(name).is_none());
            let own = model.fields.iter().filter_map(|field| Some((&field.api_name, sent_member(field, members)?)));
            let all = others.map(|(name, each)| (name, Some(each.clone()))).chain(own);
            all.map(|(name, each)| Some((name.clone(), each?))).collect()
        }
        (Json::Array(_) | Json::Object(_), Shape::OneOf(_)) => None,
        _ => Some(value.clone()),
    }
}

fn items(value: &Json) -> &[Json] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn text(value: &Json) -> Option<String> {
    match value {
        Json::String(text) => Some(text.clone()),
        Json::Bool(_) | Json::Null => Some(value.to_string()),
        // Python gives any other number an exponent.
        Json::Number(number) => {
            number.as_f64().filter(|n| *n == 0.0 || (1e-4..1e15).contains(&n.abs())).map(|n| n.to_string())
        }
        Json::Array(_) | Json::Object(_) => None,
    }
}

/// As Python's `quote`.
fn percent_encoded(text: &str, safe: &str) -> String {
    let is_plain =
        |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) || safe.as_bytes().contains(&byte);
    text.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}
