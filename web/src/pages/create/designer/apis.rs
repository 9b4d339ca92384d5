//! The APIs tab.

use toolsmith::recipe::design::{Api, Auth, Id, MAX_ROWS, SettingType, Step};
use yew::prelude::*;

use super::parameters;
use super::scope::Scope;
use crate::components::basics::{count, hint};
use crate::pages::create::elements::{div, group, icon_button, span, tag, text};

pub fn view(root: &Scope) -> Html {
    let (list, apis) = (root.child(Step::Apis), &root.design().apis);
    let children = vec![
        hint("Define each API once. Every tool that uses it shares these values."),
        list.rows(apis, &panel),
        list.messages(),
        list.add_button("Add API", apis.len(), MAX_ROWS),
    ];
    div("stack", children)
}

fn panel(scope: &Scope, api: &Api) -> Html {
    let tools = scope.design().tools_calling(api.id);
    let head = vec![
        text("h2", "", if api.name.trim().is_empty() { "Unnamed API" } else { &api.name }),
        span("hint push", &format!("Used by {}", count(tools.count(), "tool"))),
        icon_button("trash", format!("Remove {}", api.name), scope.on_remove()),
    ];
    let (base_url, base_url_messages) = url_field(scope, Step::UrlSetting, "Base URL", api.url_setting);
    let body = vec![
        div("fields short-long", vec![scope.field(Step::Name, "Name").words(&api.name), base_url]),
        base_url_messages,
        authentication(scope, api),
        scope.messages(),
        parameters::headers(scope, "Fixed headers", "sent with every request", &api.headers),
        parameters::query(scope, &api.query),
    ];
    group("panel", &format!("API {}", api.name), vec![tag("header", "panel-head", head), div("panel-body stack", body)])
}

/// Edits the default of a `url` setting in place, and gives that setting's messages too.
fn url_field(scope: &Scope, step: Step, label: &str, id: Option<Id>) -> (Html, Html) {
    let mut settings = scope.design().settings.iter().enumerate();
    let found = settings.find(|(_, setting)| id.is_some() && setting.id == id && setting.kind == SettingType::Url);
    let Some((row, setting)) = found else {
        return (scope.field(step, label).select_setting(id, &[SettingType::Url], None), Html::default());
    };
    let (setting_scope, _) = scope.at(&[Step::Settings, Step::Row(row)]).split(&[Step::Default]);
    let hint = format!("default of `{}`", setting.name);
    let field = setting_scope.field(Step::Default, label).hint(&hint).placeholder("https://").code(&setting.default);
    (field, setting_scope.messages())
}

fn authentication(scope: &Scope, api: &Api) -> Html {
    let secret = |label| {
        let field = scope.field(Step::SecretSetting, label).hint("an administrator enters the value");
        field.select_setting(api.secret_setting, &[SettingType::Secret], None)
    };
    let user = |label| {
        let types = [SettingType::String, SettingType::Secret];
        scope.field(Step::UserSetting, label).select_setting(api.user_setting, &types, None)
    };
    let name = |label, example| scope.field(Step::AuthName, label).placeholder(example).code(&api.auth_name);
    let details = match api.auth {
        Auth::None => vec![],
        Auth::Bearer => vec![secret("Secret setting")],
        Auth::Header => vec![
            secret("Secret setting"),
            name("Header name", "X-API-Key"),
            scope.field(Step::AuthPrefix, "Prefix").hint("a word before the key, if any").code(&api.auth_prefix),
        ],
        Auth::Query => vec![secret("Secret setting"), name("Parameter name", "api_key")],
        Auth::Basic => vec![secret("Password setting"), user("User name setting")],
        Auth::OAuth2 => {
            let (token_url, messages) = url_field(scope, Step::TokenUrlSetting, "Token URL", api.token_url_setting);
            let scopes = scope.field(Step::Scopes, "Scopes").hint("separated by spaces").code(&api.scopes);
            vec![secret("Client secret setting"), user("Client ID setting"), token_url, scopes, messages]
        }
    };
    let select = scope.field(Step::Auth, "Authentication").select(&api.auth);
    div("fields short-long", vec![select, details.into_iter().collect()])
}
