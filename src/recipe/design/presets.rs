//! The starters' designs, and the rows that the designer adds.

use super::{Api, Argument, Auth, Design, Document, Setting, Switch, Tool, Work};
use crate::recipe::derive::numbered;
use crate::recipe::{Key, Resolved, Starter};

/// The design of a starter. "Design my own" begins with one tool that computes.
pub fn preset(starter: Starter, resolved: &Resolved) -> Design {
    let class = resolved.answer(Key::ToolClass);
    let mut tool = Tool {
        name: resolved.value(Key::ToolName).into(),
        class: if class.value == class.default { String::new() } else { class.value.clone() },
        inherits_description: true,
        cache_ttl: resolved.value(Key::CacheTtl).into(),
        ..Tool::default()
    };
    let mut design = Design::default();
    match starter {
        Starter::WebApi => {
            let query =
                Argument { min: "1".into(), api_name: "q".into(), ..required_text("query", "What to look up.") };
            tool.arguments.push(query);
            tool.work = Work::Api;
            tool.response.schema_sample =
                r#"{"results": [{"title": "An example", "url": "https://example.com/1"}]}"#.into();
            let api = Api { auth: Auth::Bearer, ..Api::default() };
            tool.request.api = Some(design.add_api(api, "https://api.example.com/v1/search"));
            // A stored recipe names only its starter, so the starter's settings must stay as they were released.
            design.setting_mut(design.apis[0].url_setting).expect("the API has a base URL").description =
                "Where the service answers.".into();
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

    pub(super) fn copy_beside(&self, siblings: &[Self]) -> Self {
        let name = numbered(&self.name, "_", &|name| siblings.iter().any(|other| other.name == name));
        Self { name, class: String::new(), ..self.clone() }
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
