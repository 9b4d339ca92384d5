//! Upgrades a stored design from format 1, in which each tool named its own URL setting and secret.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::derive;
use super::design::{Api, Auth, Design, Id, MAX_TOOLS, SettingType, Work};
use super::text::tidy;

/// The keys of a request that format 2 moved to its API. An empty setting name meant the first of its type.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ApiFields {
    url_setting: String,
    auth: Auth,
    auth_name: String,
    secret_setting: String,
}

pub fn from_format_1(mut stored: Value) -> Result<Design, serde_json::Error> {
    let mut connections = Vec::new();
    for tool in items(&mut stored, "tools") {
        items(tool, "arguments").for_each(rename_place);
        let request = tool.get_mut("request").and_then(Value::as_object_mut);
        connections.push(request.map_or_else(|| Ok(ApiFields::default()), take_api_fields)?);
    }
    // Reading from text again spares the page a second copy of the deserializer.
    let mut design = serde_json::from_str::<Design>(&stored.to_string())?;
    for (index, connection) in connections.iter().enumerate().take(MAX_TOOLS) {
        if design.tools[index].work == Work::Api {
            design.tools[index].request.api = Some(api_for(connection, &mut design));
        }
    }
    Ok(design)
}

fn items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// `place` became `location`, where `usual` is called `auto`.
fn rename_place(argument: &mut Value) {
    let Some(members) = argument.as_object_mut() else { return };
    if let Some(place) = members.remove("place").filter(|place| place != "usual") {
        members.insert("location".into(), place);
    }
    members.get_mut("item").into_iter().for_each(rename_place);
    items(argument, "fields").for_each(rename_place);
    items(argument, "options").for_each(rename_place);
}

fn take_api_fields(request: &mut Map<String, Value>) -> Result<ApiFields, serde_json::Error> {
    let keys = ["url_setting", "auth", "auth_name", "secret_setting"];
    ApiFields::deserialize(Value::Object(keys.into_iter().filter_map(|key| request.remove_entry(key)).collect()))
}

/// Tools that connect in the same way share one API.
fn api_for(connection: &ApiFields, design: &mut Design) -> Id {
    let ApiFields { url_setting, auth, auth_name, secret_setting } = connection;
    let mut api = Api { url_setting: setting(url_setting, SettingType::Url, design), auth: *auth, ..Api::default() };
    if *auth != Auth::None {
        api.secret_setting = setting(secret_setting, SettingType::Secret, design);
    }
    if matches!(auth, Auth::Header | Auth::Query) {
        api.auth_name.clone_from(auth_name);
    }
    let is_same = |other: &&Api| **other == Api { id: other.id, name: other.name.clone(), ..api.clone() };
    if let Some(same) = design.apis.iter().find(is_same) {
        return same.id;
    }
    // `tides_url` names the API "tides". A missing setting stays missing, since adding one would change the project.
    let name = design.setting(api.url_setting).map(|setting| setting.name.trim().trim_end_matches("_url"));
    let name = name.filter(|name| !["", "api", "url"].contains(name)).unwrap_or("API");
    api.name = derive::numbered(name, " ", &|name| design.apis.iter().any(|other| other.name == name));
    api.id = design.unused_id();
    design.apis.push(api.clone());
    api.id
}

fn setting(name: &str, kind: SettingType, design: &mut Design) -> Option<Id> {
    let name = tidy(name);
    let index = design.settings.iter().position(|it| it.kind == kind && (name.is_empty() || tidy(&it.name) == name))?;
    Some(design.setting_id(index))
}
