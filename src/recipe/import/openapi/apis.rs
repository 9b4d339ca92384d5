//! Adds an API, with its settings, for each base URL and set of credentials that the imported operations use.

use std::collections::{BTreeMap, BTreeSet};

use super::security::{Scheme, Security};
use super::servers::{is_complete, resolve};
use crate::finding::words::quoted;
use crate::recipe::design::url::without_credentials;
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

/// Adds the tools to the design, each with its API. APIs share the settings that they have in common.
pub fn add_tools(
    title: &str,
    tools: Vec<Tool>,
    destinations: &[Destination],
    design: &mut Design,
    notes: &mut Vec<String>,
) {
    let ApiBuilder { design: imported, remarks, .. } = build(title, tools, destinations);
    let (earlier, apis) = (design.apis.clone(), imported.apis.clone());
    // Names are final only once the two designs are one.
    let ids = design.append(imported);
    for (id, remark) in remarks {
        notes.extend(design.setting(ids.get(&id).copied()).map(|setting| remark.about(&setting.name)));
    }
    for api in &apis {
        let Some(used) = design.api(ids.get(&api.id).copied()) else { continue };
        let name = quoted(&used.name);
        if earlier.contains(used) {
            notes.push(format!("The new tools share the API {name} and its settings: it has the same title and URL."));
        } else if let Some(similar) = earlier.iter().find(|own| own.has_title_of(api)) {
            let similar = quoted(&similar.name);
            notes.push(format!(
                "The API {name} has settings of its own, since it may not be the same service as {similar}. \
                 If it is, have its tools call {similar}."
            ));
        }
    }
    if apis.iter().all(|api| api.auth == Auth::None) {
        notes.push("The document asks for no authentication here. If the API needs some, add it.".into());
    }
}

fn build(title: &str, mut tools: Vec<Tool>, destinations: &[Destination]) -> ApiBuilder {
    let mut builder = ApiBuilder::default();
    for (index, destination) in destinations.iter().enumerate() {
        let has_same_url = |other: &Destination| other.base_url == destination.base_url;
        let has_same_keys = |other: &Destination| other.security.has_same_keys(&destination.security);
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
    builder.design.tools = tools;
    builder
}

/// The document's title, with whatever sets this API apart from the first.
fn name(title: &str, destination: &Destination, first: &Destination) -> String {
    let title = shortened(title.split(" - ").next().unwrap_or(title), NAME_LENGTH);
    let difference = match destination.security.names.keys().next() {
        _ if destination.base_url != first.base_url => destination.base_url.rsplit("://").next().unwrap_or_default(),
        _ if destination.security.has_same_keys(&first.security) => return title,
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

/// What the author is told about a setting.
enum Remark {
    AccessToken,
    IncompleteUrl { hint: String },
}

impl Remark {
    fn about(&self, setting: &str) -> String {
        let name = quoted(setting);
        match self {
            Self::AccessToken => format!("A tool cannot sign in with OAuth. It sends the access token in {name}."),
            Self::IncompleteUrl { hint } => format!("An administrator must enter the whole URL in {name}.{hint}"),
        }
    }
}

#[derive(Default)]
struct ApiBuilder {
    design: Design,
    remarks: Vec<(Id, Remark)>,
    /// The user, secret and token URL settings of each credential, by the document's name for it.
    credentials: BTreeMap<String, [Option<Id>; 3]>,
}

impl ApiBuilder {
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
        let [main, others @ ..] = &schemes[..] else { return self.add(api, base_url) };
        authenticate(&mut api, main, security);
        let known = self.credentials.get(security.name_of(main)).copied();
        [api.user_setting, api.secret_setting, api.token_url_setting] = known.unwrap_or_default();
        let id = self.add(api, base_url);
        let Some(api) = self.design.api(Some(id)).cloned() else { return id };
        for credential in [api.user_setting, api.secret_setting] {
            if let Some(setting) = self.design.setting_mut(credential) {
                setting.required = !security.is_optional || (known.is_some() && setting.required);
            }
        }
        if known.is_none() {
            self.describe_credential(&api, main, base_url);
            let settings = [api.user_setting, api.secret_setting, api.token_url_setting];
            self.credentials.insert(security.name_of(main).into(), settings);
        }
        others.iter().for_each(|key| self.add_key(id, key, security));
        id
    }

    fn describe_credential(&mut self, api: &Api, scheme: &Scheme, base_url: &str) {
        let token_name = self.unused_name("access_token");
        if let Some(secret) = self.design.setting_mut(api.secret_setting) {
            secret.description = sentences([&secret.description, scheme.description()]);
            if *scheme == Scheme::SignIn {
                (secret.name, secret.description) = (token_name, "An OAuth access token for the API.".into());
                self.remarks.extend(secret.id.map(|id| (id, Remark::AccessToken)));
            }
        }
        if let Some(token_url) = scheme.token_url() {
            self.set_url(api.token_url_setting, &resolve(base_url, &without_credentials(token_url)));
        }
    }

    fn add_key(&mut self, api: Id, key: &Scheme, security: &Security) {
        let (location, name) = key.carrier();
        let prefix = if let Scheme::Header { prefix, .. } = key { prefix.as_str() } else { "" };
        // Here the setting holds the prefix too, so it is not the one that an API's authentication has for this key.
        let credential = format!("{prefix}{}", security.name_of(key));
        let setting = self.credentials.get(&credential).and_then(|&[_, secret, _]| secret);
        let setting = Some(setting.unwrap_or_else(|| self.add_secret(key, prefix)));
        self.credentials.entry(credential).or_insert([None, setting, None]);
        self.design.setting_mut(setting).into_iter().for_each(|it| it.required |= !security.is_optional);
        if let Some(api) = self.design.api_mut(Some(api)) {
            let parameters = if location == Location::Query { &mut api.query } else { &mut api.headers };
            parameters.push(Parameter { name: name.into(), setting, ..Parameter::default() });
        }
    }

    fn add_secret(&mut self, key: &Scheme, prefix: &str) -> Id {
        let (_, name) = key.carrier();
        let stem = derive::snake_case(name, NAME_LENGTH).filter(|stem| !reserved::is_setting(stem));
        let start = if prefix.is_empty() { String::new() } else { format!(" Start it with {prefix}") };
        self.design.settings.push(Setting {
            name: self.unused_name(stem.as_deref().unwrap_or("key")),
            kind: SettingType::Secret,
            description: sentences([&format!("Sent as {name}.{start}"), key.description()]),
            ..Setting::default()
        });
        self.design.setting_id(self.design.settings.len() - 1)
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
        self.remarks.extend(setting.id.map(|id| (id, Remark::IncompleteUrl { hint })));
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
