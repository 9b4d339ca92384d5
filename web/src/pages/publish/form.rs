//! What the user types on this page. It outlasts a visit to another step, and a reload.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use toolsmith::publish::{PreparedRelease, Release};
use yew::prelude::*;

use crate::browser::storage::Scope;
use crate::browser::{focus, typed_value};
use crate::components::basics::{Tone, prose};

const STORAGE_KEY: &str = "toolsmith.publish";

/// A field that is `None` follows the project.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Overrides {
    project: String,
    /// What the project was like when the fields were typed.
    basis: Option<Basis>,
    pub version: Option<String>,
    pub url: Option<String>,
    pub publisher: Option<String>,
    pub name: Option<String>,
    pub website: Option<String>,
    pub branch: Option<String>,
    previous: Option<Rc<Release>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Basis {
    version: Option<String>,
    slug: Option<String>,
    /// The GitHub account, or else the author.
    owner: Option<String>,
}

impl Overrides {
    /// Forgets what was typed for another version, extension or owner.
    fn follow(&mut self, new: Basis) {
        let Some(old) = self.basis.replace(new.clone()) else { return };
        if old.version != new.version {
            (self.version, self.url) = Default::default();
        }
        if old.slug != new.slug {
            self.previous = None;
        }
        // Without an owner, only the slug shows that it is the same project.
        if old.owner != new.owner || (new.owner.is_none() && old.slug != new.slug) {
            (self.publisher, self.name, self.website, self.branch, self.url) = Default::default();
        }
    }
}

impl Reducible for Overrides {
    type Action = Box<dyn FnOnce(&mut Self)>;

    fn reduce(self: Rc<Self>, change: Self::Action) -> Rc<Self> {
        let mut next = Rc::unwrap_or_clone(self);
        change(&mut next);
        Scope::ThisTab.set(STORAGE_KEY, &serde_json::to_string(&next).unwrap_or_default());
        next.into()
    }
}

type Accessor = fn(&mut Overrides) -> &mut Option<String>;

pub struct PublishForm(UseReducerHandle<Overrides>);

#[hook]
pub fn use_form(project: &str) -> PublishForm {
    PublishForm(use_reducer(|| {
        let kept: Overrides =
            Scope::ThisTab.get(STORAGE_KEY).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        // The publisher may be the same for the next project, but the release is not.
        if kept.project == project {
            kept
        } else {
            Overrides { project: project.into(), version: None, url: None, branch: None, ..kept }
        }
    }))
}

/// Lets a change in the project win over what was typed before it.
#[hook]
pub fn use_following(form: &PublishForm, prepared: Option<&PreparedRelease>) {
    let basis = prepared.map(|PreparedRelease { release, project_version, .. }| Basis {
        version: project_version.clone(),
        slug: release.slug.clone(),
        owner: release.likely_publisher().or(release.author.clone()),
    });
    let overrides = form.0.dispatcher();
    use_effect_with(basis, move |basis| {
        if let Some(basis) = basis.clone() {
            overrides.dispatch(Box::new(|overrides| overrides.follow(basis)));
        }
    });
}

impl PublishForm {
    pub fn version(&self) -> Option<String> {
        self.0.version.as_ref().map(|version| version.trim().into())
    }

    /// The release to compare with.
    pub fn previous(&self) -> Option<Rc<Release>> {
        self.0.previous.clone()
    }

    pub fn previous_setter(&self) -> Callback<Option<Rc<Release>>> {
        let overrides = self.0.dispatcher();
        Callback::from(move |release| overrides.dispatch(Box::new(|overrides| overrides.previous = release)))
    }

    fn setter(&self, accessor: Accessor) -> Callback<String> {
        let overrides = self.0.dispatcher();
        Callback::from(move |text| overrides.dispatch(Box::new(move |overrides| *accessor(overrides) = Some(text))))
    }

    /// `derived` fills the field until the user types there.
    pub fn field(&self, name: &'static str, accessor: Accessor, derived: Option<String>) -> TextField {
        let text = accessor(&mut (*self.0).clone()).take().or(derived).unwrap_or_default();
        TextField { name, text, onchange: self.setter(accessor) }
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
