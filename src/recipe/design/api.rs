//! The web APIs that tools call, and the settings that hold their URLs and credentials.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Design, Setting, SettingType, Tool, Work, unset, url};
use crate::recipe::derive;

/// The identity of an API or a setting. References use it, so that they survive reordering and renaming.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Api {
    pub id: Id,
    pub name: String,
    /// The `url` setting whose value is the base URL.
    #[serde(skip_serializing_if = "unset")]
    pub url_setting: Option<Id>,
    #[serde(skip_serializing_if = "unset")]
    pub auth: Auth,
    /// The header or query parameter that carries the key.
    #[serde(skip_serializing_if = "unset")]
    pub auth_name: String,
    /// What comes before the key in its header. A space is added after a word, such as `Token`, but not after `id=`.
    #[serde(skip_serializing_if = "unset")]
    pub auth_prefix: String,
    /// The key, token, password or client secret.
    #[serde(skip_serializing_if = "unset")]
    pub secret_setting: Option<Id>,
    /// The user name or client ID.
    #[serde(skip_serializing_if = "unset")]
    pub user_setting: Option<Id>,
    /// The `url` setting for OAuth's token endpoint.
    #[serde(skip_serializing_if = "unset")]
    pub token_url_setting: Option<Id>,
    /// OAuth's scopes, separated by spaces.
    #[serde(skip_serializing_if = "unset")]
    pub scopes: String,
    /// Sent with every request.
    #[serde(skip_serializing_if = "unset")]
    pub headers: Vec<Parameter>,
    /// Sent with every request.
    #[serde(skip_serializing_if = "unset")]
    pub query: Vec<Parameter>,
}

options! {
    Auth {
        #[default]
        None = "None",
        Bearer = "Bearer token",
        Header = "API key in header",
        Query = "API key in query",
        Basic = "Basic",
        #[serde(rename = "oauth2")]
        OAuth2 = "OAuth 2 client credentials",
    }
}

/// A header or query parameter that the LLM does not fill in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameter {
    pub name: String,
    #[serde(skip_serializing_if = "unset")]
    pub value: String,
    /// The setting whose value is sent instead of `value`.
    #[serde(skip_serializing_if = "unset")]
    pub setting: Option<Id>,
}

/// A setting that is added for an API.
#[derive(Clone, Copy)]
struct SettingTemplate {
    name: &'static str,
    kind: SettingType,
    description: &'static str,
}

impl SettingTemplate {
    const BASE_URL: Self = Self::new("api_url", SettingType::Url, "The API's base URL.");
    const KEY: Self = Self::new("api_key", SettingType::Secret, "Your key for the service.");
    const USER: Self = Self::new("api_user", SettingType::String, "Your user name for the API.");
    const PASSWORD: Self = Self::new("api_password", SettingType::Secret, "Your password for the API.");
    const CLIENT_ID: Self = Self::new("client_id", SettingType::String, "Your OAuth client ID.");
    const CLIENT_SECRET: Self = Self::new("client_secret", SettingType::Secret, "Your OAuth client secret.");
    const TOKEN_URL: Self = Self::new("token_url", SettingType::Url, "The URL that issues OAuth tokens.");
    const CREDENTIALS: [Self; 6] =
        [Self::KEY, Self::USER, Self::PASSWORD, Self::CLIENT_ID, Self::CLIENT_SECRET, Self::TOKEN_URL];

    const fn new(name: &'static str, kind: SettingType, description: &'static str) -> Self {
        Self { name, kind, description }
    }

    /// For each of [`Api::own_settings`], the setting that this kind of authentication needs there.
    fn needed_by(auth: Auth) -> [Option<Self>; 4] {
        let [user, secret, token_url] = match auth {
            Auth::None => [None; 3],
            Auth::Bearer | Auth::Header | Auth::Query => [None, Some(Self::KEY), None],
            Auth::Basic => [Some(Self::USER), Some(Self::PASSWORD), None],
            Auth::OAuth2 => [Self::CLIENT_ID, Self::CLIENT_SECRET, Self::TOKEN_URL].map(Some),
        };
        [user, secret, Some(Self::BASE_URL), token_url]
    }

    /// Whether the setting is still as this template made it, so that removing it loses nothing.
    fn is_unchanged(self, setting: &Setting) -> bool {
        setting.description == self.description
            && setting.default.is_empty()
            && setting.name.ends_with(self.name.trim_start_matches("api_"))
    }
}

impl Api {
    fn own_settings(&mut self) -> [&mut Option<Id>; 4] {
        [&mut self.user_setting, &mut self.secret_setting, &mut self.url_setting, &mut self.token_url_setting]
    }

    /// Every setting that it refers to, whether or not its kind of authentication uses it.
    pub fn settings(&self) -> impl Iterator<Item = Id> {
        let own = [self.user_setting, self.secret_setting, self.url_setting, self.token_url_setting];
        own.into_iter().chain(self.headers.iter().chain(&self.query).map(|parameter| parameter.setting)).flatten()
    }

    /// Whether it is named like `new`, apart from a number or a remark that tells a service's APIs apart, as in
    /// `Tides 2` and `Tides (public)`.
    pub(in crate::recipe) fn has_title_of(&self, new: &Self) -> bool {
        let [own, new] = [self, new].map(|api| api.name.split(" (").next().unwrap_or_default());
        own == new || own.rsplit_once(' ').is_some_and(|(title, number)| title == new && number.parse::<u8>().is_ok())
    }

    fn replace_settings(&mut self, replace: &mut dyn FnMut(Id) -> Id) {
        for setting in self.own_settings() {
            *setting = setting.map(&mut *replace);
        }
        for parameter in self.headers.iter_mut().chain(&mut self.query) {
            parameter.setting = parameter.setting.map(&mut *replace);
        }
    }
}

impl Design {
    pub fn api(&self, id: Option<Id>) -> Option<&Api> {
        self.apis.iter().find(|api| Some(api.id) == id)
    }

    pub fn api_mut(&mut self, id: Option<Id>) -> Option<&mut Api> {
        self.apis.iter_mut().find(|api| Some(api.id) == id)
    }

    pub fn setting(&self, id: Option<Id>) -> Option<&Setting> {
        self.settings.iter().find(|setting| id.is_some() && setting.id == id)
    }

    pub fn setting_mut(&mut self, id: Option<Id>) -> Option<&mut Setting> {
        self.settings.iter_mut().find(|setting| id.is_some() && setting.id == id)
    }

    pub fn tools_calling(&self, api: Id) -> impl Iterator<Item = &Tool> {
        self.tools.iter().filter(move |tool| tool.work == Work::Api && tool.request.api == Some(api))
    }

    /// Empty if an administrator must enter it.
    pub fn base_url(&self, api: &Api) -> &str {
        self.setting(api.url_setting).map_or("", |setting| &setting.default)
    }

    /// The ID of the setting at this index, which is given one if it has none yet.
    pub fn setting_id(&mut self, index: usize) -> Id {
        let unused = self.unused_id();
        *self.settings[index].id.get_or_insert(unused)
    }

    /// Adds an API under a new ID and an unused name, with each setting that it needs and does not refer to yet.
    ///
    /// ```
    /// use toolsmith::recipe::design::{Api, Auth, Design};
    ///
    /// let mut design = Design::default();
    /// design.add_api(Api { name: "Tides".into(), auth: Auth::Bearer, ..Api::default() }, "https://tides.example");
    /// assert!(design.settings.iter().map(|setting| &setting.name).eq(["api_key", "api_url"]));
    /// ```
    pub fn add_api(&mut self, api: Api, base_url: &str) -> Id {
        let (id, has_url) = (self.unused_id(), api.url_setting.is_some());
        let name = self.unused_api_name(&api.name);
        self.apis.push(Api { id, name, ..api });
        self.update_settings_of(self.apis.len() - 1);
        let url_setting = self.api(Some(id)).and_then(|api| api.url_setting);
        if let Some(setting) = self.setting_mut(url_setting).filter(|_| !has_url) {
            setting.default = base_url.into();
            setting.required = base_url.is_empty();
        }
        id
    }

    /// Adds the settings that each API's authentication needs, and removes the unchanged ones that it no longer does.
    pub fn add_api_settings(&mut self) {
        (0..self.apis.len()).for_each(|index| self.update_settings_of(index));
    }

    /// Removes an API, and the settings that only it uses. Its tools then have an error until they are given another.
    pub fn remove_api(&mut self, id: Id) {
        let its_settings: Vec<Id> = self.api(Some(id)).into_iter().flat_map(Api::settings).collect();
        self.apis.retain(|api| api.id != id);
        its_settings.into_iter().for_each(|setting| self.remove_setting_if_unused(setting));
    }

    pub fn remove_unused_apis(&mut self) {
        let is_used = |id| self.tools_calling(id).next().is_some();
        let unused: Vec<Id> = self.apis.iter().map(|api| api.id).filter(|&id| !is_used(id)).collect();
        unused.into_iter().for_each(|id| self.remove_api(id));
    }

    /// Moves in the other design's tools, APIs, settings and modules, and returns the ID that each of its IDs became.
    /// An API that is certainly here already is used again, and any other gets settings of its own. The names of tools
    /// and modules may still clash afterwards.
    pub fn append(&mut self, mut other: Self) -> BTreeMap<Id, Id> {
        let mut new_ids = BTreeMap::new();
        let same_as = |api: &Api| {
            let is_same = |own: &&Api| own.has_title_of(api) && self.connection(own) == other.connection(api);
            self.apis.iter().find(is_same).filter(|_| url::identifies_service(other.base_url(api)))
        };
        // A setting that a new API also reads is not shared, or an existing key would be sent to another host.
        let of_new_apis: BTreeSet<Id> =
            other.apis.iter().filter(|api| same_as(api).is_none()).flat_map(Api::settings).collect();
        for api in other.apis.iter().filter(|api| !api.settings().any(|id| of_new_apis.contains(&id))) {
            if let Some(same) = same_as(api) {
                new_ids.insert(api.id, same.id);
                new_ids.extend(api.settings().zip(same.settings()));
            }
        }
        other.apis.retain(|api| !new_ids.contains_key(&api.id));
        other.settings.retain(|setting| setting.id.is_none_or(|id| !new_ids.contains_key(&id)));
        let taken = self.ids();
        let mut unused = (1..).map(Id).filter(|id| !taken.contains(id));
        let mut renumber = |id| *new_ids.entry(id).or_insert_with(|| unused.next().expect("IDs do not run out"));
        for mut setting in std::mem::take(&mut other.settings) {
            let owner = other.apis.iter().find(|api| api.settings().any(|id| Some(id) == setting.id));
            setting.name = self.unused_setting_name(&setting.name, owner.map_or("", |api| &api.name));
            setting.id = setting.id.map(&mut renumber);
            self.settings.push(setting);
        }
        for mut api in other.apis {
            api.replace_settings(&mut renumber);
            self.apis.push(Api { id: renumber(api.id), name: self.unused_api_name(&api.name), ..api });
        }
        for mut tool in other.tools {
            tool.request.api = tool.request.api.map(&mut renumber);
            tool.request.headers.iter_mut().for_each(|header| header.setting = header.setting.map(&mut renumber));
            self.tools.push(tool);
        }
        self.modules.append(&mut other.modules);
        new_ids
    }

    /// Where an API's requests go and how they authenticate: all but its name and its IDs.
    fn connection(&self, api: &Api) -> (Api, Vec<&str>) {
        let default = |id| self.setting(id).map_or("", |setting| setting.default.as_str());
        let mut anonymous = Api { id: Id::default(), name: String::new(), ..api.clone() };
        anonymous.replace_settings(&mut |_| Id::default());
        (anonymous, api.settings().map(|id| default(Some(id))).collect())
    }

    fn update_settings_of(&mut self, api: usize) {
        for (slot, needed) in SettingTemplate::needed_by(self.apis[api].auth).into_iter().enumerate() {
            let current = *self.apis[api].own_settings()[slot];
            let origin = self
                .setting(current)
                .and_then(|it| SettingTemplate::CREDENTIALS.into_iter().find(|t| t.is_unchanged(it)));
            let is_outdated = origin.is_some_and(|origin| needed.is_none_or(|needed| needed.name != origin.name));
            if let Some(outdated) = self.apis[api].own_settings()[slot].take_if(|_| is_outdated) {
                self.remove_setting_if_unused(outdated);
            }
            if let Some(SettingTemplate { name, kind, description }) =
                needed.filter(|_| current.is_none() || is_outdated)
            {
                let (id, name) = (Some(self.unused_id()), self.unused_setting_name(name, &self.apis[api].name));
                let description = description.into();
                self.settings.push(Setting { id, name, kind, description, required: true, ..Setting::default() });
                *self.apis[api].own_settings()[slot] = id;
            }
        }
    }

    fn remove_setting_if_unused(&mut self, id: Id) {
        if !self.referenced_settings().any(|used| used == id) {
            self.settings.retain(|setting| setting.id != Some(id));
        }
    }

    fn referenced_settings(&self) -> impl Iterator<Item = Id> {
        let headers = self.tools.iter().flat_map(|tool| &tool.request.headers);
        self.apis.iter().flat_map(Api::settings).chain(headers.filter_map(|header| header.setting))
    }

    /// Includes IDs that are only referred to. If one of those were given out again, a tool would change its API.
    fn ids(&self) -> BTreeSet<Id> {
        let apis = self.apis.iter().map(|api| api.id).chain(self.tools.iter().filter_map(|tool| tool.request.api));
        apis.chain(self.settings.iter().filter_map(|setting| setting.id)).chain(self.referenced_settings()).collect()
    }

    pub(in crate::recipe) fn unused_id(&self) -> Id {
        let taken = self.ids();
        (1..).map(Id).find(|id| !taken.contains(id)).expect("IDs do not run out")
    }

    fn unused_api_name(&self, wanted: &str) -> String {
        let wanted = if wanted.trim().is_empty() { "API" } else { wanted };
        derive::numbered(wanted, " ", &|name| self.apis.iter().any(|api| api.name == name))
    }

    /// `api_key` if that is free, else one like `tides_key`.
    fn unused_setting_name(&self, wanted: &str, api_name: &str) -> String {
        let is_taken = |name: &str| self.settings.iter().any(|setting| setting.name == name);
        let stem = match derive::snake_case(api_name, 24).filter(|_| is_taken(wanted)) {
            Some(api) => format!("{api}_{}", wanted.trim_start_matches("api_")),
            None => wanted.into(),
        };
        derive::numbered(&stem, "_", &is_taken)
    }
}
