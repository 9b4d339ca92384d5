//! The code in `services.py` that describes each API.

use minijinja::{Value, context};

use super::{escape, python};
use crate::recipe::blueprint::{ApiSpec, ParameterSpec, ParameterValue};
use crate::recipe::text::tidy;

pub fn api(api: &ApiSpec) -> Value {
    let mut items = vec![setting(&api.url_setting), "TIMEOUT_SECONDS".into()];
    for (keyword, parameters) in [("headers={", &api.headers), ("query={", &api.query)] {
        let entries: Vec<String> = parameters.iter().map(entry).collect();
        items.extend((!entries.is_empty()).then(|| python::bracketed_after("        ,".len(), keyword, &entries, "}")));
    }
    let name = api.name.strip_suffix("API").unwrap_or(&api.name);
    context! {
        function => api.function.as_str(),
        title => tidy(&format!("the {name} API")),
        code => python::indented(&python::one_per_line("client.Api(", &items, ")"), 1),
    }
}

/// A header or a query parameter, as a member of a dictionary.
pub fn entry(ParameterSpec { name, value }: &ParameterSpec) -> String {
    let call = |open: &str, items: &[String]| python::bracketed_after(name.len() + 24, open, items, ")");
    let code = match value {
        ParameterValue::Text(text) => escape::python(text),
        ParameterValue::Setting(name) => setting(name),
        ParameterValue::Token { prefix, secret } => call("client.Token(", &[escape::python(prefix), setting(secret)]),
        ParameterValue::Basic { user, secret } => call("client.Basic(", &[setting(user), setting(secret)]),
        ParameterValue::OAuth2 { token_url, user, secret, scopes } => {
            let mut items = vec![setting(token_url), setting(user), setting(secret)];
            items.extend((!scopes.is_empty()).then(|| format!("scopes={}", escape::python(scopes))));
            call("client.OAuth2(", &items)
        }
    };
    python::entry(name, &code)
}

fn setting(name: &str) -> String {
    format!("context.settings.{name}")
}
