//! A labeled control for one field of the design. Its `name` is the field's path.

use toolsmith::recipe::design::{DesignEdit, DesignPath, Id, Selectable, SettingType};
use yew::prelude::*;

use super::scope::Scope;
use crate::browser::typed_value;
use crate::pages::create::elements::{is_checked, labeled, options, selected_index, span};

/// Set what differs from the usual, and then draw it as one kind of control.
pub struct Field<'a> {
    scope: Scope<'a>,
    label: &'a str,
    hint: &'a str,
    class: &'static str,
    placeholder: &'a str,
    is_enabled: bool,
}

impl<'a> Field<'a> {
    pub fn new(scope: Scope<'a>, label: &'a str) -> Self {
        Self { scope, label, hint: "", class: "", placeholder: "", is_enabled: true }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn placeholder(self, placeholder: &'a str) -> Self {
        Self { placeholder, ..self }
    }

    /// A disabled text field looks empty. The design keeps its text.
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn code(&self, text: &str) -> Html {
        self.text_control("input", "input mono", text)
    }

    pub fn words(&self, text: &str) -> Html {
        self.text_control("input", "input", text)
    }

    pub fn paragraph(&self, text: &str) -> Html {
        self.text_control("textarea", "input paragraph", text)
    }

    pub fn source(&self, text: &str) -> Html {
        self.text_control("textarea", "input mono", text)
    }

    pub fn select(&self, value: &dyn Selectable) -> Html {
        self.select_among(&value.labels(), value.position(), DesignEdit::Select)
    }

    /// `edit` is given the field's path, and the index of the label that was chosen.
    pub fn select_among(
        &self,
        labels: &[&str],
        selected: usize,
        edit: impl Fn(DesignPath, usize) -> DesignEdit + 'static,
    ) -> Html {
        let oninput = self.scope.on_edit(move |path, event: InputEvent| edit(path, selected_index(&event)));
        self.control("select", "input", "", options(labels, selected), oninput)
    }

    /// A choice among the settings of these types. `none` labels the choice of no setting, if that is allowed.
    pub fn select_setting(&self, current: Option<Id>, types: &[SettingType], none: Option<&str>) -> Html {
        let settings = &self.scope.design().settings;
        let mut choices: Vec<_> =
            (0..settings.len()).filter(|&row| types.contains(&settings[row].kind)).map(Some).collect();
        let current_row = settings.iter().position(|setting| current.is_some() && setting.id == current);
        if none.is_some() || !choices.contains(&current_row) {
            choices.insert(0, None);
        }
        let label = |row: &Option<usize>| row.map_or(none.unwrap_or("Choose a setting"), |row| &settings[row].name);
        let labels: Vec<&str> = choices.iter().map(label).collect();
        let selected = choices.iter().position(|row| *row == current_row).unwrap_or(0);
        self.select_among(&labels, selected, move |path, index| DesignEdit::SetSetting(path, choices[index]))
    }

    pub fn checkbox(&self, is_set: bool) -> Html {
        let oninput = self.scope.on_edit(|path, event: InputEvent| DesignEdit::SetFlag(path, is_checked(&event)));
        html! {
            <label class={classes!("option", self.class)}>
                <input type="checkbox" name={self.scope.path.to_string()} checked={is_set} {oninput} />
                { span("option-label", self.label) }
            </label>
        }
    }

    fn text_control(&self, element: &'static str, class: &'static str, text: &str) -> Html {
        let oninput = self.scope.on_edit(|path, event: InputEvent| DesignEdit::SetText(path, typed_value(&event)));
        self.control(element, class, if self.is_enabled { text } else { "" }, Html::default(), oninput)
    }

    fn control(
        &self,
        element: &'static str,
        class: &'static str,
        text: &str,
        children: Html,
        oninput: Callback<InputEvent>,
    ) -> Html {
        let name = self.scope.path.to_string();
        let problem_id = self.scope.has_problems().then(|| format!("{name}-problem"));
        let placeholder = (!self.placeholder.is_empty()).then(|| self.placeholder.to_owned());
        let children = (element == "select").then_some(children);
        let control = html! {
            <@{element} {class} {name} value={text.to_owned()} {placeholder} disabled={!self.is_enabled} {oninput}
                autocomplete="off" autocapitalize="off" spellcheck={class.ends_with("mono").then_some("false")}
                aria-invalid={(self.scope.errors() > 0).then_some("true")} aria-describedby={problem_id}>
                { for children }
            </@>
        };
        labeled(self.class, self.label, self.hint, control)
    }
}
