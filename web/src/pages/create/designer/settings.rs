//! The Settings tab.

use toolsmith::recipe::design::{MAX_ROWS, Setting, SettingType, Step};
use yew::prelude::*;

use super::scope::Scope;
use crate::components::basics::hint;
use crate::pages::create::elements::{div, group, icon_button, span, tag, text, when};

pub fn view(root: &Scope) -> Html {
    let (list, settings) = (root.child(Step::Settings), &root.design().settings);
    let children = vec![
        hint("An administrator fills these in. The LLM never sees them."),
        list.rows(settings, &panel),
        list.messages(),
        list.add_button("Add setting", settings.len(), MAX_ROWS),
    ];
    div("stack", children)
}

fn panel(scope: &Scope, setting: &Setting) -> Html {
    let Setting { id, name, kind, description, required, default, choices } = setting;
    let apis = scope.design().apis.iter().filter(|api| api.settings().any(|used| Some(used) == *id));
    let apis: Vec<_> = apis.map(|api| api.name.as_str()).collect();
    let head = vec![
        text("h2", "mono", if name.trim().is_empty() { "Unnamed setting" } else { name }),
        span("hint push", &if apis.is_empty() { String::new() } else { format!("Used by {}", apis.join(", ")) }),
        scope.move_buttons(name, scope.design().settings.len()),
        icon_button("trash", format!("Remove {name}"), scope.on_remove()),
    ];
    let is_secret = *kind == SettingType::Secret;
    let no_default = if is_secret { "Secrets have no default" } else { "" };
    let fields = vec![
        scope.field(Step::Name, "Name").code(name),
        scope.field(Step::Description, "Description").words(description),
        scope.field(Step::Kind, "Type").select(kind),
        scope.field(Step::Default, "Default").enabled(!is_secret).placeholder(no_default).code(default),
    ];
    let body = vec![
        div("fields short-long", fields),
        when(*kind == SettingType::Choice, || {
            scope.field(Step::Choices, "Choices").placeholder("a, b, c").code(choices)
        }),
        scope.field(Step::Required, "Required").checkbox(*required),
        scope.messages(),
    ];
    group("panel", name, vec![tag("header", "panel-head", head), div("panel-body stack", body)])
}
