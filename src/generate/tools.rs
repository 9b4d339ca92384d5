//! What the templates know of each tool.

use minijinja::{Value, context};
use serde_json::Value as Json;

use super::models::ToolsModule;
use super::{escape, python, request, sample};
use crate::platform::names;
use crate::recipe::blueprint::{Field, Implementation, RequestSpec, ToolSpec};
use crate::recipe::{Key, Resolved, Starter};

/// The name of the partial that holds the tool's `call`, and of the one that tests it.
pub fn body(tool: &ToolSpec, starter: Option<Starter>) -> &'static str {
    match (starter, &tool.implementation) {
        (Some(Starter::WebApi), _) => "search",
        (Some(Starter::PureFunction), _) => "count",
        (_, Implementation::Request(_)) => "request",
        (_, Implementation::Function(_)) => "function",
        (_, Implementation::Unwritten) => "unwritten",
    }
}

pub fn tool(tool: &ToolSpec, body: &str, resolved: &Resolved, module: &mut ToolsModule) -> Value {
    let (arguments_class, definitions) = module.define_arguments(tool);
    let example = tool.arguments.example().unwrap_or_else(|| Json::Object(serde_json::Map::new()));
    let parameters: Vec<String> = tool.arguments.fields.iter().map(parameter).collect();
    context! {
        name => tool.name.as_str(),
        class => tool.class.as_str(),
        function_name => names::function_name(resolved.value(Key::ExtensionSlug), &tool.name),
        description => tool.description.as_str(),
        cache_ttl => tool.cache_ttl,
        signature => format!("{}({})", tool.name, parameters.join(", ")),
        arguments_class,
        definitions,
        has_required => tool.arguments.required().next().is_some(),
        required_code => python::indented(&python::text_list(tool.arguments.required().map(|field| &field.name)), 2),
        example_code => python::indented(&python::literal(&sample::arguments(&tool.arguments).into()), 1),
        example_json => example.to_string(),
        body,
        test_settings => test_settings(tool, resolved),
        function => function(tool),
        request => tool.request().map(|each| request::request(each, &tool.arguments, &resolved.blueprint.settings)),
    }
}

/// The keyword arguments that give the tool's tests each setting that its request reads.
fn test_settings(tool: &ToolSpec, resolved: &Resolved) -> Vec<String> {
    let sent: Vec<&String> = tool.request().into_iter().flat_map(RequestSpec::settings).collect();
    let settings = resolved.blueprint.settings.iter().filter(|setting| sent.contains(&&setting.name));
    settings.map(|setting| python::indented(&sample::setting_code(setting), 1)).collect()
}

fn function(tool: &ToolSpec) -> Option<Value> {
    let Implementation::Function(function) = &tool.implementation else { return None };
    let items = [format!("{}.{}", function.module, function.name), "arguments".into()];
    Some(context! {
        module => function.module.as_str(),
        name => function.name.as_str(),
        call_code => python::indented(&python::bracketed_after("        return ".len(), "functions.call(", &items, ")"), 2),
        keywords_code => python::indented(&python::text_list(sample::names_sent(&tool.arguments)), 3),
    })
}

/// An argument as the package's docstring shows it, between backticks.
fn parameter(field: &Field) -> String {
    let can_be_shown = |text: &str| text.len() <= 40 && !text.contains(|c| c == '`' || escape::is_unprintable(c));
    let name = if can_be_shown(&field.name) { &field.name } else { &field.attribute };
    match field.default.as_ref().map(python::literal) {
        None => name.clone(),
        Some(default) if can_be_shown(&default) => format!("{name}={default}"),
        Some(_) => format!("{name}=..."),
    }
}
