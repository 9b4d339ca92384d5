//! The starters' designs, and the rows that the designer adds.

use super::{Argument, Auth, Design, Document, Request, Setting, SettingKind, Switch, Tool, Work};
use crate::recipe::derive::numbered;
use crate::recipe::{Key, Resolved, Starter};

/// The design of the chosen starter. "Design my own" begins with one tool that computes.
pub fn preset(resolved: &Resolved) -> Design {
    let class = resolved.answer(Key::ToolClass);
    let mut tool = Tool {
        name: resolved.value(Key::ToolName).into(),
        class: if class.value == class.default { String::new() } else { class.value.clone() },
        description: resolved.value(Key::Description).into(),
        cache_ttl: resolved.value(Key::CacheTtl).into(),
        ..Tool::default()
    };
    let mut design = Design::default();
    match resolved.starter() {
        Starter::WebApi => {
            tool.arguments.push(Argument { min: "1".into(), ..required_text("query", "What to look up.") });
            tool.work = Work::Api;
            tool.request = Request { auth: Auth::Bearer, ..Request::default() };
            design.settings = vec![key_setting(), url_setting("https://api.example.com/v1/search")];
        }
        Starter::PureFunction => tool.arguments.push(required_text("text", "The text to measure.")),
        Starter::Custom => tool.arguments.push(required_text("text", "The text to work on.")),
    }
    design.tools.push(tool);
    design
}

fn required_text(name: &str, description: &str) -> Argument {
    Argument { name: name.into(), description: description.into(), required: true, ..Argument::default() }
}

fn key_setting() -> Setting {
    Setting {
        name: "api_key".into(),
        kind: SettingKind::Secret,
        description: "Your key for the service.".into(),
        required: true,
        ..Setting::default()
    }
}

fn url_setting(default: &str) -> Setting {
    Setting {
        name: "api_url".into(),
        kind: SettingKind::Url,
        description: "Where the service answers.".into(),
        default: default.into(),
        ..Setting::default()
    }
}

impl Argument {
    /// A required text, named unlike any of its siblings.
    pub fn beside(siblings: &[Self]) -> Self {
        required_text(&numbered("argument", "_", &|name| siblings.iter().any(|other| other.name == name)), "")
    }
}

impl Tool {
    pub fn beside(siblings: &[Self]) -> Self {
        let name = numbered("new_tool", "_", &|name| siblings.iter().any(|other| other.name == name));
        Self { name, ..Self::default() }
    }
}

impl Setting {
    pub fn beside(siblings: &[Self]) -> Self {
        let name = numbered("setting", "_", &|name| siblings.iter().any(|other| other.name == name));
        Self { name, ..Self::default() }
    }
}

impl Switch {
    pub fn beside(siblings: &[Self]) -> Self {
        let name = numbered("feature", "_", &|name| siblings.iter().any(|other| other.name == name));
        Self { name, ..Self::default() }
    }
}

impl Document {
    /// An empty file named like `stem.ending`.
    pub fn beside(siblings: &[Self], stem: &str, ending: &str) -> Self {
        let is_taken = |stem: &str| siblings.iter().any(|other| other.name == format!("{stem}.{ending}"));
        Self { name: format!("{}.{ending}", numbered(stem, "-", &is_taken)), text: String::new() }
    }
}

impl Design {
    /// Adds the address and the secret that the tools' requests need, unless there are such settings already.
    pub fn add_api_settings(&mut self) {
        let requests = || self.tools.iter().filter(|tool| tool.work == Work::Api).map(|tool| &tool.request);
        let address = requests().next().map(|_| url_setting("https://api.example.com/v1"));
        let secret = requests().find(|request| request.auth != Auth::None).map(|_| key_setting());
        for mut setting in address.into_iter().chain(secret) {
            if !self.settings.iter().any(|other| other.kind == setting.kind) {
                setting.name =
                    numbered(&setting.name, "_", &|name| self.settings.iter().any(|other| other.name == name));
                self.settings.push(setting);
            }
        }
    }
}
