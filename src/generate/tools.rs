//! What the templates know of each tool.

use minijinja::{Value, context};

use super::examples::Examples;
use super::models::ToolsModule;
use super::{python, request};
use crate::platform::names;
use crate::recipe::blueprint::{Implementation, ToolSpec};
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

pub fn tool(index: usize, body: &str, resolved: &Resolved, module: &ToolsModule) -> Value {
    let tool = &resolved.blueprint.tools[index];
    let (arguments_class, definitions) = module.models[index].clone();
    context! {
        name => tool.name.as_str(),
        class => tool.class.as_str(),
        function_name => names::function_name(resolved.value(Key::ExtensionSlug), &tool.name),
        description => tool.description.as_str(),
        cache_ttl => tool.cache_ttl,
        arguments_class,
        definitions,
        has_required => tool.arguments.required().next().is_some(),
        example => Value::from_object(Examples { blueprint: resolved.blueprint.clone(), tool: index }),
        body,
        function => function(tool),
        request => tool.request().map(|each| request::request(each, &tool.arguments)),
    }
}

fn function(tool: &ToolSpec) -> Option<Value> {
    let Implementation::Function(function) = &tool.implementation else { return None };
    let items = [format!("{}.{}", function.module, function.name), "arguments".into()];
    Some(context! {
        module => function.module.as_str(),
        name => function.name.as_str(),
        call_code => python::indented(&python::bracketed_after("        return ".len(), "functions.call(", &items, ")"), 2),
    })
}
