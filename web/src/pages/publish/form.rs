//! What the user types on this page. It outlasts a visit to another step, and a reload.

use serde::{Deserialize, Serialize};
use yew::prelude::*;

use crate::browser::storage::Scope;
use crate::browser::{focus, typed_value};
use crate::components::basics::{Tone, prose};

const STORAGE_KEY: &str = "toolsmith.publish";

/// A field that is `None` follows the project.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Overrides {
    project: String,
    pub version: Option<String>,
    pub url: Option<String>,
    pub publisher: Option<String>,
    pub name: Option<String>,
    pub website: Option<String>,
}

type Accessor = fn(&mut Overrides) -> &mut Option<String>;

pub struct PublishForm(UseStateHandle<Overrides>);

#[hook]
pub fn use_form(project: &str) -> PublishForm {
    PublishForm(use_state(|| {
        let kept: Overrides =
            Scope::ThisTab.get(STORAGE_KEY).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        // The publisher is the same for the next project, but the release is not.
        if kept.project == project {
            kept
        } else {
            Overrides { project: project.into(), version: None, url: None, ..kept }
        }
    }))
}

impl PublishForm {
    pub fn version(&self) -> Option<String> {
        self.0.version.as_ref().map(|version| version.trim().into())
    }

    fn setter(&self, slot: Accessor) -> Callback<String> {
        let state = self.0.clone();
        Callback::from(move |text| {
            let mut typed = (*state).clone();
            *slot(&mut typed) = Some(text);
            Scope::ThisTab.set(STORAGE_KEY, &serde_json::to_string(&typed).unwrap_or_default());
            state.set(typed);
        })
    }

    /// `derived` stands in the field until the user types there.
    pub fn field(&self, name: &'static str, slot: Accessor, derived: Option<String>) -> TextField {
        let text = slot(&mut (*self.0).clone()).take().or(derived).unwrap_or_default();
        TextField { name, text, onchange: self.setter(slot) }
    }
}

pub struct TextField {
    name: &'static str,
    text: String,
    onchange: Callback<String>,
}

impl TextField {
    pub fn value(&self) -> &str {
        self.text.trim()
    }

    pub fn set_to(&self, text: &'static str) -> Callback<MouseEvent> {
        self.chooser().reform(|_| text.into())
    }

    /// For a button that fills the field and then goes, so the focus moves to the field.
    pub fn chooser(&self) -> Callback<String> {
        let name = self.name;
        self.onchange.reform(move |text| {
            focus(&format!("#{name}"));
            text
        })
    }

    pub fn view(&self, label: &str, hint: &str, problem: Option<&str>) -> Html {
        html! { <div class="field">{ self.label(label, hint) }{ self.input(problem) }{ self.problem(problem) }</div> }
    }

    pub fn label(&self, label: &str, hint: &str) -> Html {
        html! { <label class="field-label" for={self.name}>{ label }{ " " }<span class="hint">{ hint }</span></label> }
    }

    pub fn input(&self, problem: Option<&str>) -> Html {
        let Self { name, .. } = *self;
        html! {
            <input id={name} {name} class="input mono" value={self.text.clone()} autocomplete="off" autocapitalize="off"
                spellcheck="false" aria-invalid={problem.filter(|_| !self.text.is_empty()).map(|_| "true")}
                aria-describedby={format!("{name}-problem")}
                oninput={self.onchange.reform(|event: InputEvent| typed_value(&event))} />
        }
    }

    pub fn problem(&self, problem: Option<&str>) -> Html {
        // An empty field is not a mistake yet.
        let tone = if self.text.is_empty() { Tone::Info } else { Tone::Fail };
        html! {
            <div id={format!("{}-problem", self.name)} class="field-problems" aria-live="polite">
                if let Some(problem) = problem {
                    <p class={classes!("field-error", tone.class())}><span>{ tone.icon() }{ " " }{ prose(problem) }</span></p>
                }
            </div>
        }
    }
}
