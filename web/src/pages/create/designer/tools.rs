//! The tools. Only the unfolded ones are drawn in full, which keeps a large design quick.

use toolsmith::recipe::design::{Auth, MAX_TOOLS, Request, SettingKind, Tool, Work};
use yew::prelude::*;

use super::arguments::{self, Role};
use super::buttons::{Button, row_buttons};
use super::fields::{At, div, errors_badge, group, span, tag};
use crate::components::basics::hint;

pub fn section(at: &At) -> Vec<Html> {
    let tools = &at.resolved.design.tools;
    vec![
        at.rows(tools.len(), &|at, index| editor(&at, &tools[index], index)),
        at.problems(),
        at.adder("Add a tool", "", tools.len(), MAX_TOOLS),
    ]
}

fn editor(at: &At, tool: &Tool, index: usize) -> Html {
    let is_open = at.editing.is_open(&at.path);
    let header = html! { <Header {index} name={tool.name.clone()} {is_open} errors={at.errors()} /> };
    let body = if is_open { body(at, tool) } else { Html::default() };
    group("tool-editor", &format!("Tool {}", tool.name), vec![header, body])
}

#[derive(Properties, PartialEq)]
struct HeaderProps {
    index: usize,
    name: String,
    is_open: bool,
    errors: usize,
}

/// A component, so that a keystroke does not draw a hundred of them again.
#[component]
fn Header(&HeaderProps { index, ref name, is_open, errors }: &HeaderProps) -> Html {
    let path = format!("tools.{index}");
    let title = vec![span("", &format!("Tool {}", index + 1)), " ".into(), span("hint mono", name)];
    let toggle = Button::toggle(&path, "small quiet tool-toggle", is_open, errors).view(title);
    tag("header", "", vec![toggle, errors_badge(if is_open { 0 } else { errors }), row_buttons(&path, name)])
}

fn body(at: &At, tool: &Tool) -> Html {
    let names = vec![
        at.field("name", "Name").code(&tool.name),
        at.field("class", "Class").placeholder("follows the name").code(&tool.class),
        at.field("cache_ttl", "Cache").hint("seconds").placeholder("0").code(&tool.cache_ttl),
    ];
    let choices = vec![
        at.field("work", "What it does").pick(&tool.work),
        at.field("others", "If the LLM sends more").pick(&tool.others),
    ];
    let role = Role::Argument { request: (tool.work == Work::Api).then_some(&tool.request) };
    let work = match tool.work {
        Work::Api => request(&at.child("request"), &tool.request),
        Work::Compute => {
            hint("You write the body of `call`, where the code says TODO. Until then it returns an error.")
        }
    };
    div(
        "stack",
        vec![
            div("fields", names),
            at.field("description", "Description").hint("tells the LLM when to call it").words(&tool.description),
            at.problems(),
            div("fields", choices),
            work,
            arguments::list(&at.child("arguments"), &tool.arguments, role, 1),
        ],
    )
}

fn request(at: &At, request: &Request) -> Html {
    let path = at.field("path", "Path").hint("with {argument} parts").placeholder("/items/{id}");
    let line = vec![at.field("method", "Method").pick(&request.method), address(at, request), path.code(&request.path)];
    let name = |label, example| at.field("auth_name", label).placeholder(example).code(&request.auth_name);
    let mut secret = vec![at.field("auth", "Secret").pick(&request.auth)];
    match request.auth {
        Auth::Header => secret.push(name("Header", "X-API-Key")),
        Auth::Query => secret.push(name("Query parameter", "api_key")),
        Auth::None | Auth::Bearer => {}
    }
    if request.auth != Auth::None {
        secret.extend(setting_list(
            at,
            "secret_setting",
            "Secret's setting",
            SettingKind::Secret,
            &request.secret_setting,
        ));
    }
    secret.extend(setting_list(at, "url_setting", "Address's setting", SettingKind::Url, &request.url_setting));
    group("spec-request stack", "Request", vec![div("spec-request-line", line), div("fields", secret), at.problems()])
}

/// The default of the setting that holds the API's address, which would otherwise have to be sought among the settings.
fn address(at: &At, request: &Request) -> Html {
    let wanted = &request.url_setting;
    let mut settings = at.resolved.design.settings.iter().enumerate();
    let found = settings.find(|(_, each)| each.kind == SettingKind::Url && (wanted.is_empty() || each.name == *wanted));
    let Some((index, setting)) = found else { return hint("Add a `url` setting for the address.") };
    let at = At::new(at.resolved, at.editing, &format!("settings.{index}"));
    at.field("default", "Address").hint(&setting.name).placeholder("https://").code(&setting.default)
}

/// A choice among the settings of one kind, where there is anything to choose.
fn setting_list(at: &At, field: &str, label: &'static str, kind: SettingKind, picked: &str) -> Option<Html> {
    let settings = at.resolved.design.settings.iter().filter(|setting| setting.kind == kind);
    let mut names: Vec<&str> = settings.map(|setting| setting.name.as_str()).collect();
    if !picked.is_empty() && !names.contains(&picked) {
        names.push(picked);
    }
    (names.len() > 1).then(|| at.field(field, label).list(&names, if picked.is_empty() { names[0] } else { picked }))
}
