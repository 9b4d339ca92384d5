//! Headers and query parameters that the LLM does not fill in.

use toolsmith::recipe::design::{MAX_ROWS, Parameter, SettingType, Step};
use yew::prelude::*;

use super::scope::Scope;
use crate::pages::create::elements::{div, group, span, tag};

pub fn headers(owner: &Scope, title: &str, hint: &str, headers: &[Parameter]) -> Html {
    list(&owner.child(Step::Headers), title, hint, "Add header", headers)
}

pub fn query(owner: &Scope, parameters: &[Parameter]) -> Html {
    list(&owner.child(Step::Query), "Fixed query parameters", "", "Add query parameter", parameters)
}

fn list(scope: &Scope, title: &str, hint: &str, add: &str, parameters: &[Parameter]) -> Html {
    let children = vec![
        tag("span", "field-label", vec![title.into(), " ".into(), span("hint", hint)]),
        scope.rows(parameters, &row),
        scope.add_button(add, parameters.len(), MAX_ROWS),
    ];
    group("field", title, children)
}

fn row(scope: &Scope, parameter: &Parameter) -> Html {
    let Parameter { name, value, setting } = parameter;
    let cells = vec![
        scope.field(Step::Name, "Name").placeholder("Name").code(name),
        scope.field(Step::Setting, "Value from").select_setting(*setting, &SettingType::ALL, Some("Fixed value")),
        scope.field(Step::Value, "Value").enabled(setting.is_none()).placeholder("Value").code(value),
        scope.remove_button(name),
    ];
    [div("parameter", cells), scope.messages()].into_iter().collect()
}
