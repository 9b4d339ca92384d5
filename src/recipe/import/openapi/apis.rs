//! Adds an API, with its settings, for each base URL and set of credentials that the imported operations use.

use std::collections::BTreeSet;

use super::security::{Scheme, Security};
use super::servers::{is_complete, resolve};
use crate::finding::words::quoted;
use crate::recipe::design::{Api, Auth, Design, Id, Location, Parameter, Setting, SettingType, Tool};
use crate::recipe::import::prose::{sentences, shortened};
use crate::recipe::text::{cut, tidy};
use crate::recipe::{derive, reserved};

const NAME_LENGTH: usize = 40;

/// Where an operation's requests go, and with which credentials.
#[derive(Clone)]
pub struct Destination {
    pub base_url: String,
    pub security: Security,
}

/// A design of these tools, in which each names its API. APIs share the settings that they have in common.
pub fn design(title: &str, mut tools: Vec<Tool>, destinations: &[Destination], notes: &mut Vec<String>) -> Design {
    let mut builder = ApiBuilder { design: Design::default(), notes };
    for (index, destination) in destinations.iter().enumerate() {
        let has_same_url = |other: &Destination| other.base_url == destination.base_url;
        let has_same_keys = |other: &Destination| other.security.names == destination.security.names;
        let earlier = |is_same: &dyn Fn(&Destination) -> bool| {
            let same = destinations[..index].iter().position(is_same)?;
            builder.design.api(tools[same].request.api).cloned()
        };
        let id = match earlier(&|other| has_same_url(other) && has_same_keys(other)) {
            Some(same) => same.id,
            None => {
                let url_setting = earlier(&has_same_url).and_then(|api| api.url_setting);
                let name = name(title, destination, &destinations[0]);
                match earlier(&has_same_keys) {
                    Some(api) => builder.add(Api { name, url_setting, ..api }, &destination.base_url),
                    None => {
                        let users = destinations.iter().filter(|other| has_same_keys(other));
                        let security = combined(&destination.security, users.map(|user| &user.security));
                        let api = Api { name, url_setting, ..Api::default() };
                        builder.add_with_credentials(api, &destination.base_url, &security)
                    }
                }
            }
        };
        tools[index].request.api = Some(id);
    }
    Design { tools, ..builder.design }
}

/// The document's title, with whatever sets this API apart from the first.
fn name(title: &str, destination: &Destination, first: &Destination) -> String {
    let title = shortened(title.split(" - ").next().unwrap_or(title), NAME_LENGTH);
    let difference = match destination.security.names.first() {
        _ if destination.base_url != first.base_url => destination.base_url.rsplit("://").next().unwrap_or_default(),
        _ if destination.security.names == first.security.names => return title,
        Some(scheme) => scheme,
        None => "public",
    };
    tidy(&format!("{title} ({})", cut(difference, NAME_LENGTH)))
}

/// Merges the scopes of all the operations that share credentials.
fn combined<'a>(first: &Security, users: impl Iterator<Item = &'a Security> + Clone) -> Security {
    let scopes = BTreeSet::from_iter(users.clone().flat_map(|user| user.scopes.clone()));
    let is_optional = users.into_iter().all(|user| user.is_optional);
    Security { scopes: Vec::from_iter(scopes), is_optional, ..first.clone() }
}

struct ApiBuilder<'a> {
    design: Design,
    notes: &'a mut Vec<String>,
}

impl ApiBuilder<'_> {
    fn add(&mut self, api: Api, base_url: &str) -> Id {
        let has_url = api.url_setting.is_some();
        let id = self.design.add_api(api, "");
        if !has_url {
            self.set_url(self.design.api(Some(id)).and_then(|api| api.url_setting), base_url);
        }
        id
    }

    fn add_with_credentials(&mut self, mut api: Api, base_url: &str, security: &Security) -> Id {
        // An API has one kind of authentication, and any other credential is a header or a query parameter.
        let mut schemes = Vec::from_iter(&security.schemes);
        schemes.sort_by_key(|scheme| !scheme.carrier().1.eq_ignore_ascii_case("Authorization"));
        schemes.first().inspect(|main| authenticate(&mut api, main, security));
        let id = self.add(api, base_url);
        let Some((api, [main, others @ ..])) = self.design.api(Some(id)).cloned().map(|api| (api, &schemes[..])) else {
            return id;
        };
        for credential in [api.user_setting, api.secret_setting] {
            self.design.setting_mut(credential).into_iter().for_each(|it| it.required = !security.is_optional);
        }
        let token_name = self.unused_name("access_token");
        if let Some(secret) = self.design.setting_mut(api.secret_setting) {
            secret.description = sentences([&secret.description, main.description()]);
            if **main == Scheme::SignIn {
                let name = quoted(&token_name);
                (secret.name, secret.description) = (token_name, "An OAuth access token for the API.".into());
                self.notes.push(format!("A tool cannot sign in with OAuth. It sends the access token in {name}."));
            }
        }
        if let Scheme::ClientCredentials { token_url } = main {
            self.set_url(api.token_url_setting, &resolve(base_url, token_url));
        }
        others.iter().for_each(|key| self.add_key(id, key, !security.is_optional));
        id
    }

    fn add_key(&mut self, api: Id, key: &Scheme, required: bool) {
        let (location, name) = key.carrier();
        let stem = derive::snake_case(name, NAME_LENGTH).filter(|stem| !reserved::is_setting(stem));
        let purpose = match key {
            Scheme::Header { prefix, .. } if !prefix.is_empty() => format!("Sent as {name}. Start it with {prefix}"),
            _ => format!("Sent as {name}."),
        };
        self.design.settings.push(Setting {
            name: self.unused_name(stem.as_deref().unwrap_or("key")),
            kind: SettingType::Secret,
            description: sentences([&purpose, key.description()]),
            required,
            ..Setting::default()
        });
        let setting = Some(self.design.setting_id(self.design.settings.len() - 1));
        if let Some(api) = self.design.api_mut(Some(api)) {
            let parameters = if location == Location::Query { &mut api.query } else { &mut api.headers };
            parameters.push(Parameter { name: name.into(), setting, ..Parameter::default() });
        }
    }

    fn unused_name(&self, stem: &str) -> String {
        derive::numbered(stem, "_", &|name| self.design.settings.iter().any(|setting| setting.name == name))
    }

    fn set_url(&mut self, setting: Option<Id>, url: &str) {
        let Some(setting) = self.design.setting_mut(setting) else { return };
        setting.required = !is_complete(url);
        if !setting.required {
            return setting.default = url.into();
        }
        let hint = if url.is_empty() { String::new() } else { format!(" The document gives only {}.", quoted(url)) };
        setting.description += &hint;
        self.notes.push(format!("An administrator must enter the whole URL in {}.{hint}", quoted(&setting.name)));
    }
}

fn authenticate(api: &mut Api, scheme: &Scheme, security: &Security) {
    match scheme.clone() {
        Scheme::Bearer | Scheme::SignIn => api.auth = Auth::Bearer,
        Scheme::Basic => api.auth = Auth::Basic,
        Scheme::ClientCredentials { .. } => (api.auth, api.scopes) = (Auth::OAuth2, security.scopes.join(" ")),
        Scheme::Header { name, prefix, .. } => {
            (api.auth, api.auth_name, api.auth_prefix) = (Auth::Header, name, prefix)
        }
        Scheme::Query { name, .. } => (api.auth, api.auth_name) = (Auth::Query, name),
    }
}
