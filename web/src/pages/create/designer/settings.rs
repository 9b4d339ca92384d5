//! What a platform's administrator controls: settings, switches, and the hooks that their actions run.

use toolsmith::recipe::design::{Hook, MAX_ROWS, Setting, SettingType, Switch};
use yew::prelude::*;

use super::buttons::row_buttons;
use super::fields::{At, div, group};
use super::rows::headings;
use crate::components::basics::hint;

pub fn settings(at: &At) -> Vec<Html> {
    let settings = &at.resolved.design.settings;
    let list = vec![
        headings(&["Setting", "Type", "Required", "Default", "Choices"], settings.len()),
        at.rows(settings.len(), &|at, index| setting(&at, &settings[index])),
        at.problems(),
        at.adder("Add a setting", "", settings.len(), MAX_ROWS),
    ];
    vec![hint("An administrator fills these in. The LLM never sees them."), div("spec-list", list)]
}

fn setting(at: &At, setting: &Setting) -> Html {
    let is_choice = setting.kind == SettingType::Choice;
    let default = at.field("default", "Default").class(if is_choice { "" } else { "spec-wide" });
    let choices = at.field("choices", "Choices").class("spec-bounds").placeholder("a, b, c");
    let mut cells = vec![
        at.field("name", "Name").class("spec-name").code(&setting.name),
        at.field("kind", "Type").pick(&setting.kind),
        at.field("required", "Required").class("spec-required").flag(setting.required),
        default.applies(setting.kind != SettingType::Secret).code(&setting.default),
        if is_choice { choices.code(&setting.choices) } else { Html::default() },
    ];
    cells.extend(foot(at, &setting.name, &setting.description));
    group("spec-item spec-row", &setting.name, cells)
}

pub fn switches(at: &At) -> Vec<Html> {
    let switches = &at.resolved.design.switches;
    let list = vec![
        at.rows(switches.len(), &|at, index| switch(&at, &switches[index])),
        at.problems(),
        at.adder("Add a switch", "", switches.len(), MAX_ROWS),
    ];
    vec![
        hint("An administrator turns these on and off. A tool asks `context.switch_is_active`."),
        div("spec-list", list),
    ]
}

fn switch(at: &At, switch: &Switch) -> Html {
    let mut cells = vec![
        at.field("name", "Name").class("spec-name").code(&switch.name),
        at.field("default", "On at first").flag(switch.default),
    ];
    cells.extend(foot(at, &switch.name, &switch.description));
    group("spec-item spec-row spec-switch", &switch.name, cells)
}

fn foot(at: &At, name: &str, description: &str) -> [Html; 2] {
    let field = at.field("description", "Description").class("spec-description");
    let field = field.placeholder("What it is for, for the administrator").words(description);
    [div("spec-foot", vec![field, row_buttons(&at.path, name)]), at.problems()]
}

pub fn hooks(at: &At) -> Vec<Html> {
    let chosen = &at.resolved.design.hooks;
    let option = |hook: &Hook| at.field(hook.name(), hook.name()).class("mono").flag(chosen.contains(hook));
    vec![
        hint(
            "Run your code when the extension is installed, enabled or removed. `on_enable` is the first to see secrets.",
        ),
        div("fields", Hook::ALL.iter().map(option).collect()),
        at.problems(),
    ]
}
