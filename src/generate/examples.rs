//! What only the tests and the docs say of a tool. It is slow to write, so a preview of another file does not.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::Object;
use serde_json::Value as Json;

use super::{escape, python, sample};
use crate::recipe::blueprint::{Blueprint, Field, RequestSpec, ToolSpec};

#[derive(Debug)]
pub struct Examples {
    pub blueprint: Arc<Blueprint>,
    pub tool: usize,
}

impl Object for Examples {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let tool = &self.blueprint.tools[self.tool];
        let arguments = &tool.arguments;
        let code = |code: String, levels| Value::from(python::indented(&code, levels));
        Some(match key.as_str()? {
            "signature" => signature(tool).into(),
            "json" => arguments.example().unwrap_or_else(|| Json::Object(Default::default())).to_string().into(),
            "arguments" => code(python::literal(&sample::arguments(arguments).into()), 1),
            "required" => code(python::text_list(arguments.required().map(|field| &field.name)), 2),
            "keywords" => code(python::text_list(sample::names_sent(arguments)), 3),
            "request" => code(sample::expected_request(tool.request()?, arguments, &self.blueprint.settings), 3),
            "settings" => self.settings(tool).into(),
            _ => return None,
        })
    }
}

impl Examples {
    /// The keyword arguments that give the tool's tests each setting that its request reads.
    fn settings(&self, tool: &ToolSpec) -> Vec<String> {
        let sent: Vec<&String> = tool.request().into_iter().flat_map(RequestSpec::settings).collect();
        let settings = self.blueprint.settings.iter().filter(|setting| sent.contains(&&setting.name));
        settings.map(|setting| python::indented(&sample::setting_code(setting), 1)).collect()
    }
}

fn signature(tool: &ToolSpec) -> String {
    let parameters: Vec<String> = tool.arguments.fields.iter().map(parameter).collect();
    format!("{}({})", tool.name, parameters.join(", "))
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
