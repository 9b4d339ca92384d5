//! The variables of the templates.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use minijinja::{Value, context};
use serde_json::Value as Json;

use super::models::ToolsModule;
use super::{ToolsmithRelease, apis, python, tools};
use crate::platform::text::toml_string;
use crate::platform::version::Version;
use crate::platform::{Library, Platform, SettingType};
use crate::recipe::blueprint::{RequestSpec, SettingSpec, ToolSpec};
use crate::recipe::design::Switch;
use crate::recipe::text::tidy;
use crate::recipe::{Key, QUESTIONS, Resolved};

static PLATFORM: LazyLock<Value> = LazyLock::new(|| {
    let Platform { smarter_version, python_version, libraries, .. } = Platform::newest();
    let pin = |Library { name, version, imports, .. }: &Library| {
        let modules = if *imports == [name.replace('-', "_")] { String::new() } else { imports.join(" ") };
        context! { name, version, modules }
    };
    context! { smarter_version, python_version, libraries => Value::from_iter(libraries.iter().map(pin)) }
});

pub fn context(resolved: &Resolved, toolsmith: Option<ToolsmithRelease>) -> Value {
    let blueprint = &resolved.blueprint;
    let module = ToolsModule::of(blueprint);
    let starter_tool = resolved.starter_tool();
    let starter_of = |index| starter_tool.filter(|&(_, at)| at == index).map(|(starter, _)| starter);
    let bodies = Vec::from_iter(blueprint.tools.iter().enumerate().map(|(at, tool)| tools::body(tool, starter_of(at))));
    let tools = bodies.iter().enumerate().map(|(index, body)| tools::tool(index, body, resolved, &module));
    let tools: Vec<Value> = tools.collect();
    let (owner, repository) = (resolved.value(Key::GithubOwner), resolved.value(Key::RepositoryName));
    let sent: BTreeSet<&String> =
        blueprint.tools.iter().filter_map(ToolSpec::request).flat_map(RequestSpec::settings).collect();
    let sends_secret = blueprint.settings.iter().any(|it| it.kind == SettingType::Secret && sent.contains(&it.name));
    let derived = [
        ("homepage", format!("https://github.com/{owner}/{repository}").into()),
        ("apis", blueprint.apis.iter().map(apis::api).collect()),
        ("modules", blueprint.modules.iter().map(String::as_str).collect()),
        ("starter_tool", starter_tool.map(|(_, index)| tools[index].clone()).into()),
        ("tools", tools.into()),
        ("bodies", bodies.into()),
        ("sends_secret", sends_secret.into()),
        ("imports", module.imports.iter().copied().collect()),
        ("settings", blueprint.settings.iter().map(|each| setting(each, resolved)).collect()),
        ("switches", blueprint.switches.iter().map(switch).collect()),
        ("hooks", blueprint.hooks.iter().map(|hook| hook.name()).collect()),
        ("requirements", blueprint.libraries.iter().map(|library| requirement(library)).collect()),
        ("constraints_toml", constraints(&blueprint.libraries).into()),
        ("icon", blueprint.icon.as_deref().into()),
        ("platform", PLATFORM.clone()),
        ("toolsmith", toolsmith.map(|ToolsmithRelease { repository, tag }| context! { repository, tag }).into()),
    ];
    let answers = QUESTIONS.iter().map(|question| (question.name, Value::from(resolved.value(question.key))));
    Value::from_pairs(answers.chain(derived))
}

fn setting(setting: &SettingSpec, resolved: &Resolved) -> Value {
    let default_toml = setting.default.as_ref().map(|default| match default {
        Json::String(text) => toml_string(text),
        other => other.to_string(),
    });
    let choices: Vec<String> = setting.choices.iter().map(|choice| toml_string(choice)).collect();
    context! {
        name => setting.name.as_str(),
        variable => format!("{}_{}", resolved.value(Key::ExtensionSlug), setting.name).replace('-', "_").to_ascii_uppercase(),
        type => setting.kind.name(),
        description => setting.description.as_str(),
        explanation => explanation(setting),
        required => setting.required,
        default_toml,
        choices_toml => choices.join(", "),
    }
}

/// A setting's description, choices and default, for administrators.
fn explanation(SettingSpec { description, choices, default, .. }: &SettingSpec) -> String {
    let choices = if choices.is_empty() { String::new() } else { format!("One of: {}.", choices.join(", ")) };
    let default = default.as_ref().map(|default| format!("The default is {default}.")).unwrap_or_default();
    tidy(&format!("{description} {choices} {default}"))
}

fn switch(Switch { name, description, default }: &Switch) -> Value {
    context! { name, description, default => *default }
}

/// The platform's versions of Pydantic and of these libraries, as a list.
fn constraints(libraries: &[&Library]) -> String {
    let all = Platform::newest().libraries.iter();
    let used = all.filter(|library| library.name == "pydantic" || libraries.contains(library));
    let pins: Vec<String> = used.map(|Library { name, version, .. }| format!("\"{name}<={version}\"")).collect();
    python::bracketed("[", &pins, "]")
}

/// Asks for the platform's major version, which older platforms are likely to have too.
fn requirement(Library { name, version, .. }: &Library) -> String {
    match Version::parse(version).filter(|version| !version.is_prerelease()).map(|version| version.part(0)) {
        _ if name == "requests" => "requests>=2.31".into(),
        None | Some(0) => name.clone(),
        Some(major) => format!("{name}>={major}"),
    }
}
