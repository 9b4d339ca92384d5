//! The More tab: the parts that few extensions need.

use toolsmith::recipe::design::{DesignEdit, Document, Hook, MAX_ROWS, Step, Switch};
use yew::prelude::*;

use super::assets;
use super::libraries::Libraries;
use super::scope::Scope;
use crate::components::basics::hint;
use crate::pages::create::elements::{div, errors_badge, fold, group, is_checked, span, when};

pub fn view(root: &Scope) -> Html {
    let design = root.design();
    let section = |step, title, names: Vec<&str>, draw: fn(&Scope) -> Vec<Html>| {
        let scope = root.child(step);
        let summary = vec![span("hint", &summary(&names)), errors_badge(scope.errors())];
        fold(title, summary, [draw(&scope), vec![scope.messages()]].concat())
    };
    let libraries = |scope: &Scope| vec![html! { <Libraries editor={scope.editor.clone()} /> }];
    let sections = vec![
        when(!design.modules.is_empty(), || {
            section(Step::Modules, "Python modules", names(&design.modules), assets::modules)
        }),
        section(Step::Switches, "Switches", design.switches.iter().map(|switch| &*switch.name).collect(), switches),
        section(Step::Hooks, "Lifecycle hooks", design.hooks.iter().map(|hook| hook.name()).collect(), hooks),
        section(Step::Dependencies, "Libraries", design.dependencies.iter().map(String::as_str).collect(), libraries),
        section(Step::Icon, "Icon", design.icon.iter().map(|_| "Chosen").collect(), assets::icon),
        section(Step::Docs, "Documentation pages", names(&design.docs), assets::pages),
        section(Step::Manifests, "SAM manifests", names(&design.manifests), assets::manifests),
    ];
    div("panel divided more", sections)
}

fn names(documents: &[Document]) -> Vec<&str> {
    documents.iter().map(|document| document.name.as_str()).collect()
}

fn summary(names: &[&str]) -> String {
    match names.len() {
        0 => "None".into(),
        1..=3 => names.join(", "),
        count => format!("{} and {} more", names[..2].join(", "), count - 2),
    }
}

fn switches(list: &Scope) -> Vec<Html> {
    let switches = &list.design().switches;
    vec![
        hint("An administrator turns these on and off. A tool asks `context.switch_is_active`."),
        list.rows(switches, &switch),
        list.add_button("Add switch", switches.len(), MAX_ROWS),
    ]
}

fn switch(scope: &Scope, Switch { name, description, default }: &Switch) -> Html {
    let fields = vec![
        scope.field(Step::Name, "Name").code(name),
        scope.field(Step::Description, "Description").words(description),
    ];
    let buttons = vec![scope.move_buttons(name, scope.design().switches.len()), scope.remove_button(name)];
    let foot = vec![scope.field(Step::Default, "On by default").checkbox(*default), div("row-buttons push", buttons)];
    group("stack", name, vec![div("fields short-long", fields), div("row", foot), scope.messages()])
}

fn hooks(scope: &Scope) -> Vec<Html> {
    let checkbox = |&hook: &Hook| {
        let oninput = scope.on_edit(move |_, event: InputEvent| DesignEdit::SetHook(hook, is_checked(&event)));
        let checked = scope.design().hooks.contains(&hook);
        html! { <label class="option mono"><input type="checkbox" {checked} {oninput} />{ hook.name() }</label> }
    };
    vec![
        hint("Run your code on install, enable or removal. `on_enable` is the first to see secrets."),
        div("fields", Hook::ALL.iter().map(checkbox).collect()),
    ]
}
