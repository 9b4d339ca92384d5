//! The tools. Only the unfolded ones are drawn in full, which keeps a large design quick.

use toolsmith::recipe::design::{Api, Auth, MAX_TOOLS, Request, Tool, Work};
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
        Work::Function => hint("It calls a function of an imported Python module."),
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
    let apis = &at.resolved.design.apis;
    let Some(index) = apis.iter().position(|api| Some(api.id) == request.api) else { return at.problems() };
    let (api, at_api) = (&apis[index], At::new(at.resolved, at.editing, &format!("apis.{index}")));
    let path = at.field("path", "Path").hint("with {argument} parts").placeholder("/items/{id}");
    let line = vec![at.field("method", "Method").pick(&request.method), base_url(at, api), path.code(&request.path)];
    let mut auth = vec![at_api.field("auth", "Authentication").pick(&api.auth)];
    if matches!(api.auth, Auth::Header | Auth::Query) {
        auth.push(at_api.field("auth_name", "Name of the key").code(&api.auth_name));
    }
    let children = vec![div("spec-request-line", line), div("fields", auth), at_api.problems(), at.problems()];
    group("spec-request stack", "Request", children)
}

/// The default of the API's `url` setting.
fn base_url(at: &At, api: &Api) -> Html {
    let mut settings = at.resolved.design.settings.iter().enumerate();
    let found = settings.find(|(_, each)| each.id.is_some() && each.id == api.url_setting);
    let Some((index, setting)) = found else { return Html::default() };
    let at = At::new(at.resolved, at.editing, &format!("settings.{index}"));
    at.field("default", "Base URL").hint(&setting.name).placeholder("https://").code(&setting.default)
}
